"""A cryptogram with a register, whose verdict is exact."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from toolkit.core.errors import PuzzleError
from toolkit.core.options import Options
from toolkit.core.puzzle import Problem
from toolkit.core.results import Answer, Result
from toolkit.core.strict import digest
from toolkit.core.text import listing
from toolkit.kinds.cryptogram.message import Message
from toolkit.kinds.cryptogram.narrowing import narrow
from toolkit.kinds.cryptogram.reader import read_message
from toolkit.kinds.cryptogram.register import Register, read_register
from toolkit.kinds.cryptogram.words import APOSTROPHE, Word

_EXPLAINING_SECONDS = 1.5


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

    def terms(self) -> dict[str, Any]:
        words = sorted(self.register.words)
        return super().terms() | {"register": f"{len(words):,} words, sha256 {digest(words)}"}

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
        give_up = time.monotonic() + _EXPLAINING_SECONDS

        def holds_without(
            word: Word, words: Sequence[Word], consistent: Callable[["Cryptogram"], bool]
        ) -> bool | None:
            if time.monotonic() > give_up:
                return None
            return len(words) == 1 or consistent(self._only([other for other in words if other != word]))

        def shrink(consistent: Callable[["Cryptogram"], bool]) -> None:
            for word in conflict[::-1]:
                if word not in suspects and holds_without(word, conflict, consistent) is False:
                    conflict.remove(word)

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
        shrink(lambda part: all(map(part.pruned().candidate_set, part.words)))
        yield reason()
        suspects += [word for word in conflict if holds_without(word, self.words, solvable)]
        yield reason()
        shrink(solvable)
        yield reason()

    def _listed(self, words: list[Word], most: int = 12, joiner: str = "and") -> str:
        return listing([self.written(word) for word in words], most, joiner)

    def _only(self, words: list[Word]) -> Self:
        return replace(self, words=tuple(words), narrowed=None)


def has_register(message: Message) -> bool:
    return isinstance(message, Cryptogram)


def read_cryptogram(text: str, options: Options) -> Message:
    message = read_message(text, options)
    return message if options.register is None else Cryptogram(**with_register(message, options.register))


def with_register(message: Message, words: str | tuple[str, ...]) -> dict[str, Any]:
    """The fields of the message's exact counterpart."""
    # Both change what is asked, so a verdict without them would answer another question.
    if message.cribs:
        raise PuzzleError("--crib does not go with a register; place the word with --given CIPHER=PLAIN")
    if message.key_family:
        raise PuzzleError("--key does not go with a register, whose verdict is over every key")
    register = read_register(words)
    values = {each.name: getattr(message, each.name) for each in fields(message)}
    return values | {"register": register, "notes": message.notes + register.notes}
