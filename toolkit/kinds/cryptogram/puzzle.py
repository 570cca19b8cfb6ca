"""A message whose symbols stand for letters, one for one, by an unknown key.

A `Message` has no word list, so it can only be read by the statistics of its language. A `Cryptogram` has
one, its register, and so an exact verdict.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, pairwise, takewhile
from typing import Any, Self

from toolkit.core.irredundant import irredundant
from toolkit.core.progress import Deadline
from toolkit.core.puzzle import Problem
from toolkit.core.results import Answer, Result, Solution
from toolkit.core.strict_json import digest
from toolkit.core.text import listing
from toolkit.kinds.cryptogram.ciphertext import APOSTROPHE, Ciphertext, Word, is_letter, written
from toolkit.kinds.cryptogram.options import CipherOptions
from toolkit.kinds.cryptogram.presolve import narrow
from toolkit.kinds.cryptogram.register import Register

_EXPLAINING_SECONDS = 1.5


@dataclass(frozen=True)
class Pasted:
    """What a message was read from, so that it can be read again without some lines."""

    lines: tuple[str, ...] = ()
    clues: tuple[tuple[str, str], ...] = ()
    options: CipherOptions = field(default_factory=CipherOptions)
    notes: tuple[str, ...] = ()  # those that would change with the lines


@dataclass(frozen=True, kw_only=True, eq=False)
class Message(Problem):
    """A cryptogram with no register: any key that keeps the clues is a reading of it."""

    kind = "cryptogram"
    is_prose = True
    statement: str
    text: Ciphertext
    words: tuple[Word, ...]  # those of the text, or some of them
    given: Answer
    no_self: bool = False
    language: str | None = None
    cribs: tuple[str, ...] = ()
    key_family: str | None = None
    keep_all: bool = False
    pasted: Pasted = field(default_factory=Pasted)
    set_aside: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def lettered(self) -> str:
        return self.text.lettered

    @property
    def symbol_of(self) -> Mapping[str, str]:
        return self.text.symbol_of

    @property
    def has_breaks(self) -> bool:
        return self.text.has_breaks or not self.is_prose

    @property
    def lines(self) -> tuple[str, ...]:
        return self.pasted.lines

    @cached_property
    def letters(self) -> tuple[str, ...]:
        """The cipher symbols, in order of first appearance."""
        return tuple(dict.fromkeys(symbol for word in self.words for symbol in word if symbol != APOSTROPHE))

    def written(self, word: Word) -> str:
        return written(word, self.text.in_numbers)

    def place_of(self, word: Word) -> str:
        """Where to find a word, in brackets, if that is not plain."""
        return ""

    def stated_options(self) -> dict[str, Any]:
        stated = {
            "given": dict(self.given),
            "no_self": self.no_self,
            "crib": list(self.cribs),
            "key": self.key_family,
        }
        return {name: value for name, value in stated.items() if value}

    def allows(self, cipher: str, plain: str) -> bool:
        """Whether the clues let this cipher symbol stand for this plain letter."""
        return self.given.get(cipher, plain) == plain and not (self.no_self and cipher == plain)

    def accepts(self, answer: Answer) -> bool:
        return (
            answer.keys() == set(self.letters)
            and len(set(answer.values())) == len(answer)
            and all(is_letter(plain) and self.allows(cipher, str(plain)) for cipher, plain in answer.items())
        )

    def show(self, answer: Answer, words: Sequence[int] | None = None) -> Solution:
        """`words` gives the lengths of the words, for a message that was printed without its breaks."""
        text = self.text.deciphered(answer)
        if words is not None:
            run = "".join(filter(str.isalpha, text.replace("ʼ", "")))
            text = " ".join(run[start:end] for start, end in pairwise(accumulate(words, initial=0)))
        return Solution(text, {cipher: answer[cipher] for cipher in self.letters})

    def blank_result(self) -> Result:
        return replace(super().blank_result(), set_aside=self.set_aside)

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
    narrowed: Mapping[Word, int] | None = None

    def candidate_set(self, word: Word) -> int:
        """The words in this cipher word's bucket that it may still be."""
        if self.narrowed is not None:
            return self.narrowed[word]
        chosen = self.register.bucket(word).everything
        if self.given or self.no_self:
            for cipher, having in self.register.places(word).items():
                chosen &= sum(words for plain, words in having.items() if self.allows(cipher, plain))
        return chosen

    def candidates(self, word: Word) -> list[str]:
        return self.register.bucket(word).pick(self.candidate_set(word))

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
        key = {APOSTROPHE: "'"} | {cipher: str(plain) for cipher, plain in answer.items()}
        return all(self.register.spells("".join([key[symbol] for symbol in word])) for word in self.words)

    def stated_options(self) -> dict[str, Any]:
        words = sorted(self.register.words)
        return super().stated_options() | {"register": f"{len(words):,} words, sha256 {digest(words)}"}

    def blank_result(self) -> Result:
        return replace(super().blank_result(), set_aside=self.set_aside or None)

    def pruned(self) -> Self:
        sets = {word: self.candidate_set(word) for word in self.words}
        return replace(self, narrowed=narrow(sets, self.register))

    def reasons(self, solvable: Callable[[Problem], bool]) -> Iterator[str]:
        if clash := self.clashing_clues():
            yield clash
        elif misfits := [word for word in self.words if not self.candidate_set(word)]:
            clues = ", given the clues" if all(self.register.bucket(word).words for word in misfits) else ""
            breaks = "" if self.has_breaks else "; a register needs the message's real word breaks"
            yield f"nothing in the register fits {self._listed(misfits)}{clues}{breaks}"
        else:
            yield from self._conflicts(solvable)

    def _conflicts(self, solvable: Callable[[Problem], bool]) -> Iterator[str]:
        """Shrink the message to words that conflict, and find those that alone stand in the way."""
        deadline = Deadline(_EXPLAINING_SECONDS)

        def is_readable(words: list[Word], test: Callable[["Cryptogram"], bool]) -> bool:
            return not words or test(self._only(words))

        def shrunk(test: Callable[["Cryptogram"], bool]) -> list[Word]:
            order = [word for word in reversed(conflict) if word not in suspects]
            in_time = takewhile(lambda _: not deadline.has_passed, order)
            return irredundant(conflict, lambda words: not is_readable(words, test), in_time)

        def reason() -> str:
            text = f"these words conflict: no one key reads {self._listed(conflict, 40)} as register words"
            helpful = suspects and len(conflict) < len(self.words)
            return (
                f"{text}; the message can be read without {self._listed(suspects, joiner='or')}"
                if helpful
                else text
            )

        conflict: list[Word] = list(self.words)
        suspects: list[Word] = []
        # Pruning is far cheaper than a solver, and mostly finds the conflict by itself.
        conflict = shrunk(lambda part: all(map(part.pruned().candidate_set, part.words)))
        yield reason()
        for word in conflict:
            if not deadline.has_passed and is_readable([x for x in self.words if x != word], solvable):
                suspects.append(word)
        yield reason()
        conflict = shrunk(solvable)
        yield reason()

    def _listed(self, words: list[Word], most: int = 12, joiner: str = "and") -> str:
        return listing([self.written(word) for word in words], most, joiner)

    def _only(self, words: list[Word]) -> Self:
        return replace(self, words=tuple(words), narrowed=None)
