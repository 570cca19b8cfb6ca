"""A message whose symbols stand for letters, one for one, by an unknown key."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

from toolkit.core.options import Options
from toolkit.core.puzzle import Problem
from toolkit.core.results import Answer, Result, Solution
from toolkit.kinds.cryptogram.ciphertext import Ciphertext
from toolkit.kinds.cryptogram.words import APOSTROPHE, Word, is_letter, written


@dataclass(frozen=True)
class Pasted:
    """What a message was read from, so that it can be read again without some lines."""

    lines: tuple[str, ...] = ()
    clues: tuple[tuple[str, str], ...] = ()
    options: Options = field(default_factory=Options)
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

    def terms(self) -> dict[str, Any]:
        terms = {
            "given": dict(self.given),
            "no_self": self.no_self,
            "crib": list(self.cribs),
            "key": self.key_family,
        }
        return {name: value for name, value in terms.items() if value}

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
