"""Substitution cryptograms: a message whose letters went through an unknown one-to-one table."""

import time
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.options import Options, add_given
from toolkit.core.puzzle import Problem
from toolkit.core.results import Answer, Solution
from toolkit.core.text import error_at, listing, tidy, upper
from toolkit.kinds.cryptogram.clues import take_clues
from toolkit.kinds.cryptogram.narrowing import narrow
from toolkit.kinds.cryptogram.register import Register, read_register, words_in

_EXPLAINING_SECONDS = 1.5


@dataclass(frozen=True, kw_only=True, eq=False)
class Message(Problem):
    """A cryptogram with no register: any table that keeps the clues is a reading of it."""

    kind = "cryptogram"
    statement: str
    words: tuple[str, ...]  # distinct, in upper case, with straight apostrophes
    given: Answer
    no_self: bool = False
    language: str = "en"
    notes: tuple[str, ...] = ()

    @cached_property
    def letters(self) -> tuple[str, ...]:
        """The cipher letters, in order of first appearance."""
        return tuple(dict.fromkeys("".join(self.words).replace("'", "")))

    def allows(self, cipher: str, plain: str) -> bool:
        """Whether the clues let this cipher letter stand for this plain letter."""
        return self.given.get(cipher, plain) == plain and not (self.no_self and cipher == plain)

    def accepts(self, answer: Answer) -> bool:
        return (
            answer.keys() == set(self.letters)
            and len(set(answer.values())) == len(answer)
            and all(_is_letter(plain) and self.allows(cipher, str(plain)) for cipher, plain in answer.items())
        )

    def show(self, answer: Answer) -> Solution:
        return Solution(
            substitute(self.statement, answer), {cipher: answer[cipher] for cipher in self.letters}
        )

    def clashing_clues(self) -> str | None:
        owners: dict[int | str, str] = {}
        for cipher, plain in self.given.items():
            if self.no_self and cipher == plain:
                return f"{cipher} is given as itself, but no letter may stand for itself"
            if owners.setdefault(plain, cipher) != cipher:
                return f"{owners[plain]} and {cipher} are both given as {plain}"
        return None


@dataclass(frozen=True, kw_only=True, eq=False)
class Cryptogram(Message):
    """A message whose every word is in a register, so that its verdict is exact."""

    register: Register
    narrowed: Mapping[str, int] | None = None

    def candidate_set(self, word: str) -> int:
        """The words on this cipher word's shelf that it may still be."""
        if self.narrowed is not None:
            return self.narrowed[word]
        chosen = self.register.shelf(word).everything
        if self.given or self.no_self:
            for cipher, having in self.register.places(word).items():
                chosen &= sum(words for plain, words in having.items() if self.allows(cipher, plain))
        return chosen

    def candidates(self, word: str) -> list[str]:
        return self.register.shelf(word).pick(self.candidate_set(word))

    def choices(self) -> dict[str, list[str]]:
        """The plain letters that some candidate gives to each cipher letter."""
        offered: dict[str, set[str]] = {cipher: set() for cipher in self.letters}
        for word in self.words:
            chosen = self.candidate_set(word)
            for cipher, having in self.register.places(word).items():
                offered[cipher].update(plain for plain, words in having.items() if words & chosen)
        return {cipher: sorted(plains) for cipher, plains in offered.items()}

    def accepts(self, answer: Answer) -> bool:
        if not super().accepts(answer):
            return False
        table = {ord(cipher): str(plain) for cipher, plain in answer.items()}
        return all(self.register.spells(word.translate(table)) for word in self.words)

    def pruned(self) -> Self:
        sets = {word: self.candidate_set(word) for word in self.words}
        return replace(self, narrowed=narrow(sets, self.register))

    def reasons(self, solvable: Callable[[Problem], bool]) -> Iterator[str]:
        if clash := self.clashing_clues():
            yield clash
        elif misfits := [word for word in self.words if not self.candidate_set(word)]:
            clues = ", given the clues" if all(self.register.shelf(word).words for word in misfits) else ""
            yield f"nothing in the register fits {listing(misfits)}{clues}"
        else:
            yield from self._conflicts(solvable)

    def _conflicts(self, solvable: Callable[[Problem], bool]) -> Iterator[str]:
        """Shrink the message to words that conflict, and find those that alone stand in the way."""
        give_up = time.monotonic() + _EXPLAINING_SECONDS

        def holds_without(
            word: str, words: Sequence[str], consistent: Callable[["Cryptogram"], bool]
        ) -> bool | None:
            if time.monotonic() > give_up:
                return None
            return len(words) == 1 or consistent(self._only([other for other in words if other != word]))

        def shrink(consistent: Callable[["Cryptogram"], bool]) -> None:
            for word in conflict[::-1]:
                if word not in suspects and holds_without(word, conflict, consistent) is False:
                    conflict.remove(word)

        def reason() -> str:
            text = f"these words conflict: no one key reads {listing(conflict, 40)} as register words"
            helpful = suspects and len(conflict) < len(self.words)
            return (
                f"{text}; the message can be read without {listing(suspects, joiner='or')}"
                if helpful
                else text
            )

        conflict: list[str] = list(self.words)
        suspects: list[str] = []
        # Pruning is far cheaper than a solver, and mostly finds the conflict by itself.
        shrink(lambda part: all(map(part.pruned().candidate_set, part.words)))
        yield reason()
        suspects += [word for word in conflict if holds_without(word, self.words, solvable)]
        yield reason()
        shrink(solvable)
        yield reason()

    def _only(self, words: list[str]) -> Self:
        return replace(self, words=tuple(words), narrowed=None)


def _is_letter(text: object) -> bool:
    return isinstance(text, str) and len(text) == 1 and text.isalpha()


def substitute(text: str, table: Answer) -> str:
    """Replace each letter through an upper-case table, keeping its case."""
    cased = {}
    capitals = text.replace("ß", "").isupper()  # ß is written small even among capitals
    for each in set(text):
        if (new := table.get(upper(each))) is not None:
            cased[ord(each)] = str(new).lower()[0] if each.islower() and not capitals else str(new)
    return text.translate(cased)


def read_cryptogram(text: str, options: Options) -> Message:
    statement, clues, unread = take_clues(text)
    for mark in sorted(set(statement)):
        if unicodedata.category(mark) in ("Mn", "Mc") and not "\ufe00" <= mark <= "\ufe0f":
            raise error_at(text, text.index(mark), "this accent does not join its letter into one character")
    words = tuple(dict.fromkeys(words_in(statement)))
    if not words:
        raise PuzzleError("the message has no letters")
    letters = set("".join(words))
    given: dict[str, int | str] = {}
    for cipher, plain in options.given.items():
        cipher, plain = upper(tidy(cipher, "given")), upper(tidy(str(plain), "given"))
        if not (_is_letter(cipher) and _is_letter(plain)):
            raise PuzzleError(f"given {brief(f'{cipher}={plain}')}: write cipher=plain, such as X=e")
        if cipher not in letters:
            raise PuzzleError(f"given {cipher}={plain}: {cipher} is not in the message")
        add_given(given, cipher, plain)
    notes = [f"this clue names no letter, and is not used: {brief(line, 80)}" for line in unread]
    for cipher, plain in clues:
        if upper(cipher) in letters:
            add_given(given, upper(cipher), upper(plain))
        else:
            notes.append(f"the clue {cipher}={plain} is not used: {cipher} is not in the message")
    message = Message(
        statement=statement,
        words=words,
        given=given,
        no_self=options.no_self,
        language=options.language or "en",
        notes=tuple(notes),
    )
    if options.register is not None:
        listed = options.register if isinstance(options.register, str) else "\n".join(options.register)
        return Cryptogram(**vars(message), register=read_register(listed))
    _require_word_breaks(statement)
    return message


def _require_word_breaks(statement: str) -> None:
    lengths = [len(word) for word in words_in(statement)]
    if len(lengths) > 4 and set(lengths[:-1]) == {5} and lengths[-1] <= 5:
        raise PuzzleError("text in groups of five letters is not supported: the real word breaks are needed")
    if sum(lengths) > 20 * len(lengths):
        raise PuzzleError("text without word breaks is not supported")
