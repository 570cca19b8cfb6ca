"""How the steps name digits, unknowns and carries."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from toolkit.core.deduction import State, members
from toolkit.core.text import listing

_PLACES = (
    *("units", "tens", "hundreds", "thousands", "ten-thousands", "hundred-thousands"),
    *("millions", "ten-millions", "hundred-millions"),
)
_SHORTEST_RUN = 4  # three digits read better as a list than as a range


@dataclass
class Notation:
    base: int
    distinct: frozenset[str]
    labels: Mapping[str, str]  # for unknown digits, which have no letter of their own
    carries: dict[str, str] = field(default_factory=dict)  # the column that each goes into
    homes: dict[str, str] = field(default_factory=dict)  # each carry's equation, if there are several

    def label(self, name: str) -> str:
        return self.labels.get(name, name)

    def place(self, number: int) -> str:
        """A column's name, counting from 1 at the units."""
        return _PLACES[number - 1] if self._is_named(number) else f"column {number}"

    def the_place(self, number: int) -> str:
        return f"the {self.place(number)}" if self._is_named(number) else self.place(number)

    def _is_named(self, number: int) -> bool:
        return number == 1 or (self.base == 10 and number <= len(_PLACES))

    def says(self, name: str, values: int, state: State) -> str:
        """What is known of an unknown, or what has just been ruled out if that is much shorter."""
        left, gone = members(values), members(state[name] & ~values)
        if name in self.carries:
            return f"{'nothing' if left == (0,) else choices(values)} is carried to {self.carries[name]}"
        if len(left) == 1:
            return f"{self.label(name)} = {left[0]}"
        if len(left) > 3 and 0 < len(gone) <= 2:
            return f"{self.label(name)} is not {listing(list(map(str, gone)), joiner='or')}"
        return f"{self.label(name)} is {choices(values)}"

    def candidates(self, names: Iterable[str], state: State) -> str:
        """`D and E are each 2, 3 or 4, and Y is 5 or 6`."""
        groups: dict[int, list[str]] = {}
        for name in names:
            groups.setdefault(state[name], []).append(self.label(name))
        parts = [
            f"{listing(labels)} {'is' if len(labels) == 1 else 'are each'} {choices(values)}"
            for values, labels in groups.items()
        ]
        return clauses(parts)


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
        parts += [f"{run[0]} to {run[-1]}"] if len(run) >= _SHORTEST_RUN else map(str, run)
    return listing(parts, len(parts), "or")


def clauses(parts: list[str]) -> str:
    """Statements that may hold commas of their own, as one."""
    comma = "; " if len(parts) > 2 and any("," in part for part in parts) else ", "
    return f"{comma}and ".join([comma.join(parts[:-1]), parts[-1]]) if len(parts) > 1 else "".join(parts)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
