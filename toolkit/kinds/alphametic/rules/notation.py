"""How the steps name digits, unknowns and carries."""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from toolkit.core.deduction import State, members
from toolkit.core.steps import clauses
from toolkit.core.text import listing

_PLACES = (
    *("units", "tens", "hundreds", "thousands", "ten-thousands", "hundred-thousands"),
    *("millions", "ten-millions", "hundred-millions"),
)
_LONGEST_LIST = 3  # more digits than this read better as a range


class Carry(NamedTuple):
    into: str  # `the tens`
    of: str  # which sum, if the puzzle has several
    most: int


@dataclass
class Notation:
    base: int
    distinct: frozenset[str]
    first: str  # any one unknown
    initials: Container[str | int]
    labels: Mapping[str, str]  # for unknown digits, which have no letter of their own
    carries: dict[str, Carry] = field(default_factory=dict)

    def label(self, name: str) -> str:
        return self.labels.get(name, name)

    def place(self, number: int) -> str:
        """A column's name, counting from 1 at the units."""
        return _PLACES[number - 1] if self._is_named(number) else f"column {number} from the right"

    def the_place(self, number: int) -> str:
        return f"the {self.place(number)}" if self._is_named(number) else f"column {number}"

    def column(self, number: int) -> str:
        return f"the {self.place(number)} column" if self._is_named(number) else self.place(number)

    def _is_named(self, number: int) -> bool:
        return number == 1 or (self.base == 10 and number <= len(_PLACES))

    def says(self, name: str, values: int, before: int = 0) -> str:
        """What is known of an unknown. Given what was open `before`, it may say just what has changed."""
        left, gone, label = members(values), members(before & ~values), self.label(name)
        if name in self.carries:
            return f"{'nothing' if left == (0,) else choices(values)} is carried to {self.carries[name].into}"
        if len(left) == 1:
            return f"{label} = {left[0]}"
        if gone and len(left) > _LONGEST_LIST:
            if gone[0] > left[-1]:
                return f"{label} is at most {left[-1]}"
            if gone != (0,) and gone[-1] < left[0]:
                return f"{label} is at least {left[0]}"
            if len(gone) <= _LONGEST_LIST:
                return f"{label} is not {choices(before & ~values)}"
        return f"{label} is {choices(values)}"

    def owner(self, digit: int, state: State) -> str | None:
        """The letter that has taken a digit."""
        return next((x for x, values in state.items() if values == 1 << digit and x in self.distinct), None)


def candidates(names: Iterable[str], state: State, noun: Callable[[str], str]) -> str:
    """`D and E can each be 2, 3 or 4, and Y can be 5 or 6`."""
    groups: dict[int, list[str]] = {}
    for name in names:
        groups.setdefault(state[name], []).append(noun(name))
    return clauses(
        [
            f"{listing(nouns)} can {'be' if len(nouns) == 1 else 'each be'} {choices(values)}"
            for values, nouns in groups.items()
        ]
    )


def choices(values: int) -> str:
    """
    >>> choices(0b1011111000)
    '3 to 7 or 9'
    """
    runs: list[list[int]] = []
    for value in members(values):
        if runs and runs[-1][-1] == value - 1:
            runs[-1].append(value)
        else:
            runs.append([value])
    parts: list[str] = []
    for run in runs:
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > _LONGEST_LIST else map(str, run)
    return listing(parts, len(parts), "or")


def capital(text: str) -> str:
    """For a sentence that starts with a word. A letter of the puzzle keeps its case."""
    return text[:1].upper() + text[1:] if text[1:3].isalpha() and text[1:3].islower() else text
