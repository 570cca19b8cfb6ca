"""`generate skeleton`: arithmetic with as many of its digits hidden as can be.

It starts from a whole working, and hides one digit after another while there is still just one solution.
"""

import re
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import Any, NamedTuple

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.irredundant import irredundant
from toolkit.core.options import Option
from toolkit.core.results import Answer, BatchLine
from toolkit.core.steps import Grade
from toolkit.core.text import listing
from toolkit.generators.clues import enough_for_grade
from toolkit.generators.generator import GROUP, Oracle, Rejected
from toolkit.generators.setter import SEARCH, RandomSetter, in_columns, problem_in
from toolkit.generators.workings import division, is_trivial, multiplication
from toolkit.kinds.alphametic.options import DigitOptions


class _Sizes(NamedTuple):
    least: int
    usual: int
    most: int


_SIZES = {
    "addition": _Sizes(2, 4, 12),
    "subtraction": _Sizes(2, 4, 12),
    "multiplication": _Sizes(2, 3, 6),
    "division": _Sizes(3, 5, 8),
}
_OPERATIONS = listing(list(_SIZES), joiner="or")


@dataclass(kw_only=True)
class Skeletons(RandomSetter[DigitOptions]):
    """Make arithmetic with missing digits, and no digit to spare.

    \b
    Examples:
      puzzlesat generate skeleton --operation division
      puzzlesat generate skeleton --operation multiplication --size 4 --grade easy --limit 6 -o gaps.jsonl
    """

    name = "skeleton"
    patience = 40

    operation: str = Option("multiplication", str, f"{_OPERATIONS}.", GROUP, "NAME").field()
    size: int | None = Option(None, int, "The number of digits in the longest operand.", GROUP, "N").field()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.operation not in _SIZES:
            raise PuzzleError(f"the operation is {_OPERATIONS}, not {brief(self.operation)}")
        least, usual, most = _SIZES[self.operation]
        self._size = usual if self.size is None else self.size
        if not least <= self._size <= most:
            raise PuzzleError(f"for {self.operation} the size is from {least} to {most}, not {self.size}")

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"operation": self.operation, "size": self._size}

    def draw(self, number: int, chance: Random, oracle: Oracle) -> BatchLine:
        chance.seed(f"{self.operation} {chance.random()}")  # or a sum and a difference would share numbers
        text = next(filter(None, (_working(self.operation, self._size, chance) for _ in count())))
        numbers = [range(*found.span()) for found in re.finditer(r"[1-9]\d*", text)]
        places = [place for each in numbers for place in each]

        def hiding(shown: Collection[int]) -> BatchLine:
            hidden = set(places).difference(shown)
            return {"puzzle": "".join("?" if at in hidden else x for at, x in enumerate(text))}

        def is_unique(shown: Collection[int]) -> bool:
            return oracle.solve(problem_in(hiding(shown), oracle), SEARCH).verdict == "unique"

        def answer(shown: Collection[int]) -> Answer:
            return {f"?{n}": int(text[at]) for n, at in enumerate(sorted(set(places).difference(shown)), 1)}

        # A digit of each operand goes first, or the puzzle might be just a sum to work out.
        order = dict.fromkeys([*map(chance.choice, numbers[:2]), *chance.sample(places, len(places))])
        shown = irredundant(places, is_unique, order)
        if any(set(each).issubset(shown) for each in numbers[:2]):
            raise Rejected("too plain")
        if wanted := self.grade:

            def grade_with(more: Iterable[int]) -> Grade | None:
                if len(both := [*shown, *more]) == len(places):
                    return None
                return oracle.grade(problem_in(hiding(both), oracle), answer(both), wanted)

            shown += enough_for_grade([at for at in reversed(order) if at not in shown], grade_with, wanted)
        line = hiding(shown)
        solution = self.confirmed(problem_in(line, oracle), oracle, answer(shown))
        return line | {"expect": {"count": 1, "text": solution.text}}

    def twin_keys(self, line: BatchLine) -> Iterable[Hashable]:
        return [frozenset(re.findall(r"\d+", line["expect"]["text"]))]

    def as_text(self, line: BatchLine, oracle: Oracle) -> str:
        return in_columns(line, oracle) + "\n"


def _working(operation: str, size: int, chance: Random) -> str | None:
    """With every digit shown. None if these numbers would make a dull one."""

    def number(length: int) -> int:
        return chance.randrange(10 ** (length - 1), 10**length)

    first = number(size)
    if operation == "multiplication":
        text = multiplication(first, number(2 if size < 4 else chance.choice((2, 3))))
        return text if text and first % 10 and not is_trivial(text, 2) else None
    if operation == "division":
        divisor = number(1 if size == 3 else 2 if size < 6 else chance.choice((2, 3)))
        dividend = first - first % divisor
        text = division(dividend, divisor) if divisor % 10 > 1 and len(str(dividend)) == size else None
        return text if text and not is_trivial(text, 2) else None
    second = number(size if size < 4 else chance.choice((size - 1, size)))
    if operation == "addition":
        return f"{first} + {second} = {first + second}" if _carries(first, second) >= size // 2 else None
    is_fit = first - second >= 10 ** max(size - 2, 1) and _carries(first - second, second) >= size // 2
    return f"{first} - {second} = {first - second}" if is_fit else None


def _carries(first: int, second: int) -> int:
    """Each carry takes 9 from the sum of the digits.

    >>> _carries(958, 47)
    3
    """
    return (sum(map(int, f"{first}{second}")) - sum(map(int, str(first + second)))) // 9
