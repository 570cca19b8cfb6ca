"""What someone's own encoding is given: a read-only view of a puzzle. The three classes are public API."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral
from typing import Literal

from toolkit.core.results import Fact

Word = Sequence[str]  # a `str`, or a tuple if some letter takes several characters, as a cipher's 12 does


@dataclass(frozen=True)
class PlainSum:
    """The addends add up to the total, with a different digit for each letter.

    A variable's name is a letter and its digit, such as `("S", 9)`.
    """

    addends: tuple[Word, ...]
    total: Word
    letters: tuple[str, ...]
    base: int
    _digits: Mapping[str, tuple[int, ...]] = field(repr=False, compare=False)
    kind: Literal["alphametic"] = "alphametic"

    def digits(self, letter: str) -> tuple[int, ...]:
        """The digits that it may be, in rising order. There is at least one."""
        return self._digits[letter]


@dataclass(frozen=True)
class Cipher:
    """Each word is one of its candidates, with a different plain letter for each cipher letter.

    A variable's name is a cipher letter and its plain letter, such as `("X", "E")`.
    """

    words: tuple[Word, ...]
    letters: tuple[str, ...]
    _candidates: Mapping[Word, tuple[str, ...]] = field(repr=False, compare=False)
    kind: Literal["cryptogram"] = "cryptogram"

    def candidates(self, word: Word) -> tuple[str, ...]:
        """The listed words that have its pattern of letters, and fit the clues. There is at least one."""
        return self._candidates[word]


@dataclass(frozen=True)
class Cover:
    """The chosen options have each of the items exactly once, and each secondary item at most once.

    A variable's name is an option's index in `options`.
    """

    items: tuple[str, ...]
    secondary_items: tuple[str, ...]
    options: tuple[tuple[str, ...], ...]
    kind: Literal["cover"] = "cover"


View = PlainSum | Cipher | Cover


@dataclass(frozen=True)
class Offer:
    """A view, and how the names of its variables are read."""

    view: View | None  # None if the puzzle plainly has no solution, so that there is nothing to encode
    unknowns: Mapping[str, str]  # each must have a variable; with what the user calls it
    fact: Callable[[object], Fact | None]  # None for a helper's name; raises ValueError for a wrong one
    example: str  # of a name


def letter_fact(letters: Sequence[str], value: Callable[[object], int | str], name: object) -> Fact | None:
    """Read a name such as `("S", 9)`. `value` checks its second part."""
    match name:
        case [str(letter), meaning] if letter in letters:
            return letter, value(meaning)
    return None


def whole_number(value: object, stop: int, what: str) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not 0 <= int(value) < stop:
        raise ValueError(f"{what} is a whole number from 0 to {stop - 1}")
    return int(value)


def as_word(letters: Sequence[str]) -> Word:
    return "".join(letters) if all(len(letter) == 1 for letter in letters) else tuple(letters)
