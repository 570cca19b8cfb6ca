"""`generate division` and `generate multiplication`: long workings whose letters spell a keyword.

The keyword's ten letters stand for 0 to 9, so each word that they spell is a number. Two such words are
worked out as at school, and the rows are written back in letters.
"""

import re
from abc import abstractmethod
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cache
from random import Random
from string import digits
from typing import Any, ClassVar

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.options import Option
from toolkit.core.results import BatchLine
from toolkit.core.text import listing, tidy, upper
from toolkit.generators.generator import GROUP, Oracle, Rejected
from toolkit.generators.setter import AlphameticSetter, RandomSetter, in_columns
from toolkit.generators.vocabulary import are_related, common_words, looks_rude
from toolkit.kinds.alphametic.options import DigitOptions

_DRAWS = 600  # for one candidate, as most pairs of words make a poor working


def multiplication(multiplicand: int, multiplier: int) -> str | None:
    """Its working on one line. None if it has a step for a 0, or the same step twice.

    >>> multiplication(123, 45)
    '123 * 45 = 615 + 492 = 5535'
    """
    if not _has_good_steps(multiplier):
        return None
    rows = " + ".join(str(multiplicand * int(digit)) for digit in reversed(str(multiplier)))
    return f"{multiplicand} * {multiplier} = {rows} = {multiplicand * multiplier}"


def division(dividend: int, divisor: int) -> str | None:
    """As `multiplication`.

    >>> division(5536, 123)
    '5536 / 123 = 45; - 492 = 616; - 615 = 1'
    """
    if not _has_good_steps(quotient := dividend // divisor):
        return None
    text, left = f"{dividend} / {divisor} = {quotient}", dividend
    for place in reversed(range(len(str(quotient)))):
        row = divisor * (quotient // 10**place % 10)
        left -= row * 10**place
        text += f"; - {row} = {left // 10 ** max(place - 1, 0)}"
    return text


def is_trivial(working: str, fewest_steps: int) -> bool:
    """Whether it has too few steps, or one for a 1, which only copies a row."""
    stepped = re.findall(r"\d+", working)[1 if "*" in working else 2]
    return len(stepped) < fewest_steps or "1" in stepped


def _has_good_steps(number: int) -> bool:
    return 1 < len(str(number)) == len(set(str(number)) - {"0"})


@cache
def _spelled_with(keyword: str) -> list[str]:
    """The common words that are numbers: none starts with the letter for 0."""
    letters = set(keyword)
    return [word for word in common_words() if letters.issuperset(word) and word[0] != keyword[0]]


@dataclass(kw_only=True)
class KeywordWorkings(AlphameticSetter, RandomSetter[DigitOptions]):
    lengths: ClassVar[tuple[range, range]]  # of the first word and of the second

    keyword: str | None = Option(
        None, str, "Ten different letters, for 0 to 9. By default, one for each puzzle.", GROUP, "WORD"
    ).field()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.keyword is None:
            self._keywords = [word for word in common_words() if len(word) == len(set(word)) == len(digits)]
            Random(self.own_seed).shuffle(self._keywords)
            return
        typed, self.keyword = self.keyword, re.sub(r"[\s'’-]", "", upper(tidy(self.keyword, "the keyword")))
        if not (self.keyword.isascii() and self.keyword.isalpha()):
            raise PuzzleError(f"the keyword must be in the letters A to Z, not {brief(typed)}")
        if len(self.keyword) != len(digits):
            raise PuzzleError(
                f"the keyword needs 10 letters, one for each digit, and has {len(self.keyword)}"
            )
        if twice := [letter for letter in dict.fromkeys(self.keyword) if self.keyword.count(letter) > 1]:
            raise PuzzleError(f"the keyword's letters must all differ, and it repeats {listing(twice)}")
        if not all(self._operands(self.keyword)):
            raise PuzzleError(
                f"the letters of {self.keyword} spell too few common words; try another keyword"
            )
        self._keywords = [self.keyword]

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"keyword": self.keyword}

    def _operands(self, keyword: str) -> list[list[str]]:
        return [[word for word in _spelled_with(keyword) if len(word) in sizes] for sizes in self.lengths]

    @abstractmethod
    def worked(self, first: int, second: int) -> str | None: ...

    def draw(self, number: int, chance: Random, oracle: Oracle) -> BatchLine:
        keyword = self._keywords[number % len(self._keywords)]
        operands = self._operands(keyword)
        for draws in range(_DRAWS if all(operands) else 0):
            words = list(map(chance.choice, operands))
            text = self.worked(*(int(word.translate(str.maketrans(keyword, digits))) for word in words))
            # A keyword that spells few words may have to make do with a trivial one.
            may_be_trivial = self.grade == "easy" or draws > _DRAWS // 2
            if (
                text
                and set(text) >= set(digits)
                and (may_be_trivial or not is_trivial(text, 3))
                and not are_related(*words)
            ):
                text = text.translate(str.maketrans(digits, keyword))
                rows = [row for row in re.findall(r"\w+", text) if row not in words]
                if not any(map(looks_rude, rows)):
                    line = self.batch_line(text, oracle)
                    line["expect"]["keyword"] = keyword
                    return line
        raise Rejected("with no two words that bring in all ten letters")

    def twin_keys(self, line: BatchLine) -> Iterable[Hashable]:
        return [(line["expect"]["keyword"], word) for word in re.findall(r"\w+", line["puzzle"])[:2]]

    def laid_out(self, line: BatchLine, oracle: Oracle) -> str:
        return in_columns(line, oracle)


@dataclass(kw_only=True)
class Divisions(KeywordWorkings):
    """Make long divisions of one word by another, whose letters spell a keyword.

    \b
    Examples:
      puzzlesat generate division --keyword pathfinder
      puzzlesat generate division --grade medium --limit 6 -o divisions.jsonl
    """

    name = "division"
    lengths = (range(5, 9), range(3, 6))

    def worked(self, first: int, second: int) -> str | None:
        return division(first, second) if first // second < 10_000 else None


@dataclass(kw_only=True)
class Multiplications(KeywordWorkings):
    """Make long multiplications of two words, whose letters spell a keyword.

    \b
    Examples:
      puzzlesat generate multiplication --keyword downstream
      puzzlesat generate multiplication --grade easy --reveal --limit 6 -o multiplications.jsonl
    """

    name = "multiplication"
    lengths = (range(4, 7), range(3, 5))

    def worked(self, first: int, second: int) -> str | None:
        return multiplication(first, second)
