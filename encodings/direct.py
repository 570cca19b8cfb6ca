"""An alphametic in the direct encoding.

Its arithmetic is laid out on paper, in cells: digits, carries and partial sums. A cell x has a variable
for x = a, for each of its values, and exactly one of those holds. A letter's are the puzzle's own, such
as `S=9`. The letters determine every cell, so models are solutions one for one.
"""

from collections.abc import Mapping
from itertools import combinations

from toolkit.encodings import bitvector
from toolkit.formulas.cnf import FALSE, TRUE, Cnf
from toolkit.formulas.paper.cells import Addend, Cell, Paper, Sum, Times, factor_pairs
from toolkit.formulas.paper.clauses import write_paper
from toolkit.formulas.paper.layout import on_paper
from toolkit.kinds.alphametic.puzzle import Alphametic

_MOST_VALUES_IN_PAIRS = 64  # any digit, in any base


def encode(puzzle: Alphametic, at_most_one: str | None = None) -> Cnf:
    paper = on_paper(bitvector.encode(puzzle))
    paper.check_size(_clause_estimate(paper))
    return write_paper(paper, Direct(Cnf(at_most_one)))


class Direct:
    def __init__(self, cnf: Cnf) -> None:
        self.cnf = cnf
        self._equal: dict[Cell, Mapping[int, int]] = {}

    def declare(self, cell: Cell, facts: Mapping[int, int]) -> None:
        """Exactly one value holds."""
        if len(cell.values) == 1 and not facts:
            self._equal[cell] = {cell.values[0]: TRUE}
            return
        self._equal[cell] = facts or {value: self.cnf.fresh() for value in cell.values}
        variables = list(self._equal[cell].values())
        self.cnf.add(variables)
        self.cnf.at_most_one(variables, in_pairs=len(variables) <= _MOST_VALUES_IN_PAIRS)

    def add(self, addition: Sum) -> None:
        """In x + y + (-z) = 0, any two values give the third, or else exclude each other."""
        x, y, z = self._choices(addition.x, 1), self._choices(addition.y, 1), self._choices(addition.z, -1)
        for one, other, third in ((x, y, z), (x, z, y), (y, z, x)):
            for a in one:
                for b in other:
                    self.cnf.require((-one[a], -other[b], third.get(-a - b, FALSE)))

    def carry(self, times: Times, base: int) -> None:
        """x = a and y = b give high = ab div base."""
        x, y, high, _ = times
        for a, b in factor_pairs(x, y):
            self.cnf.require((-self.equals(x, a), -self.equals(y, b), self.equals(high, a * b // base)))

    def equals(self, cell: Cell, value: int) -> int:
        return self._equal[cell].get(value, FALSE)

    def _choices(self, addend: Addend, sign: int) -> dict[int, int]:
        """The variable for each value of sign * addend."""
        values = [sign * value for value in addend.values()]
        return dict(zip(values, self._equal[addend.cell].values(), strict=True))


def _clause_estimate(paper: Paper) -> int:
    pairs = [(x.cell, y.cell) for addition in paper.sums for x, y in combinations(addition, 2)]
    in_sums = sum(len(x.values) * len(y.values) for x, y in pairs)
    in_products = sum(4 * len(times.x.values) * len(times.y.values) for times in paper.products)
    in_cells = sum(min(len(cell.values), _MOST_VALUES_IN_PAIRS) ** 2 // 2 for cell in paper.helpers)
    return in_sums + in_products + in_cells
