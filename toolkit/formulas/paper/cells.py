"""Small integers in cells, tied by sums of two terms, times tables and look-ups."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from toolkit.core.errors import Unsupported
from toolkit.formulas.diagrams import Diagram


@dataclass(frozen=True, eq=False)
class Cell:
    """An integer with few values, in rising order. Helpers have no name."""

    values: Sequence[int]
    name: str = ""


ZERO = Cell((0,))


class Addend(NamedTuple):
    """weight * cell + offset"""

    cell: Cell
    weight: int = 1
    offset: int = 0

    def values(self) -> list[int]:
        """One for each of the cell's values, so they fall if the weight is negative."""
        return [self.weight * value + self.offset for value in self.cell.values]


class Sum(NamedTuple):
    """x + y = z"""

    x: Addend
    y: Addend
    z: Addend


class Times(NamedTuple):
    """x * y = base * high + low, for digits x and y"""

    x: Cell
    y: Cell
    high: Cell
    low: Cell


class Lookup(NamedTuple):
    """`found` is 1 if the diagram says yes to the bits, and otherwise 0."""

    bits: Sequence[Cell]
    diagram: Diagram
    found: Cell


@dataclass
class Paper:
    """The unknowns determine every helper."""

    base: int
    unknowns: list[Cell]
    distinct: list[Cell]
    most_clauses: int
    helpers: list[Cell] = field(default_factory=list)
    sums: list[Sum] = field(default_factory=list)
    products: list[Times] = field(default_factory=list)
    lookups: list[Lookup] = field(default_factory=list)
    forbidden: list[Mapping[Cell, int]] = field(default_factory=list)  # values that may not all hold
    score_bits: list[Cell] = field(default_factory=list)  # the score less `score_offset`, lowest bit first
    score_offset: int = 0
    clauses: int = 0  # about how many the order encoding takes, which is the smaller of the two

    def helper(self, values: Iterable[int]) -> Cell:
        self.helpers.append(cell := Cell(sorted(set(values))))
        return cell

    def expect(self, clauses: int) -> None:
        """Count clauses as the layout grows, so that a hopeless one stops early."""
        self.clauses += clauses
        self.check_size(self.clauses)

    def check_size(self, clauses: int) -> None:
        if clauses > self.most_clauses:
            raise Unsupported(f"this encoding would have over {self.most_clauses:,} clauses; cnf takes fewer")


def factor_pairs(x: Cell, y: Cell) -> Iterator[tuple[int, int]]:
    """The rows of a times table, or of a table of squares."""
    if x is y:
        return ((a, a) for a in x.values)
    return product(x.values, y.values)
