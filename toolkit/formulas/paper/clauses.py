"""The clauses that are the same whichever way a cell is written."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from toolkit.formulas.cnf import FALSE, TRUE, Cnf
from toolkit.formulas.diagrams import Diagram
from toolkit.formulas.paper.cells import ZERO, Cell, Lookup, Paper, Sum, Times, factor_pairs


class Notation(Protocol):
    """A way to write cells in clauses."""

    cnf: Cnf

    def declare(self, cell: Cell, facts: Mapping[int, int]) -> None:
        """Give the cell exactly one value. An unknown comes with a variable for each of its values."""

    def equals(self, cell: Cell, value: int) -> int:
        """The literal that holds just when the cell has this value."""

    def add(self, addition: Sum) -> None: ...

    def carry(self, times: Times, base: int) -> None:
        """Make the two factors give the high digit of their product."""


def write_paper(paper: Paper, notation: Notation) -> Cnf:
    cnf = notation.cnf
    facts = {cell: {value: cnf.fresh((cell.name, value)) for value in cell.values} for cell in paper.unknowns}
    for cell in (ZERO, *paper.unknowns, *paper.helpers):
        notation.declare(cell, facts.get(cell, {}))

    # No two letters share a digit. With as many letters as digits, each digit is taken.
    digits = sorted({value for cell in paper.distinct for value in cell.values})
    for digit in digits:
        takers = [facts[cell][digit] for cell in paper.distinct if digit in facts[cell]]
        cnf.at_most_one(takers)
        if len(paper.distinct) == len(digits):
            cnf.add(takers)  # implied, but out of reach of short proofs

    for times in paper.products:
        _low_digit(notation, times, paper.base)
        notation.carry(times, paper.base)
    for addition in paper.sums:
        notation.add(addition)
    for lookup in paper.lookups:
        _look_up(notation, lookup)
    for values in paper.forbidden:
        cnf.require([-notation.equals(cell, value) for cell, value in values.items()])
    cnf.score_bits = [notation.equals(cell, 1) for cell in paper.score_bits]
    cnf.score_offset = paper.score_offset
    return cnf


def _low_digit(notation: Notation, times: Times, base: int) -> None:
    """It does not grow with the factors, so it is written value by value."""
    require = notation.cnf.require
    x, y, low = ({a: notation.equals(cell, a) for a in cell.values} for cell in (times.x, times.y, times.low))

    # x = a and y = b give low = ab mod base.
    for a, b in factor_pairs(times.x, times.y):
        require((-x[a], -y[b], low[a * b % base]))

    # One factor and the low digit leave few values for the other. That is implied, but shortens proofs.
    if times.x is not times.y:
        for one, other in ((x, y), (y, x)):
            for a in one:
                fitting: dict[int, list[int]] = {c: [] for c in low}
                for b in other:
                    fitting[a * b % base].append(other[b])
                for c in low:
                    require((-one[a], -low[c], *fitting[c]))


def _look_up(notation: Notation, lookup: Lookup) -> None:
    root = write_diagram(notation.cnf, lookup.diagram, [notation.equals(cell, 1) for cell in lookup.bits])
    found = notation.equals(lookup.found, 1)
    notation.cnf.require((-root, found))
    notation.cnf.require((root, -found))


def write_diagram(cnf: Cnf, diagram: Diagram, bits: Sequence[int]) -> int:
    """The root's literal. A node holds just when the one that its bit leads to does."""
    nodes = [FALSE, TRUE]
    for place, if_clear, if_set in diagram.branches:
        nodes.append(node := cnf.fresh())
        for chosen, next_node in ((-bits[place], nodes[if_clear]), (bits[place], nodes[if_set])):
            cnf.require((-chosen, -next_node, node))
            cnf.require((-chosen, next_node, -node))
    return nodes[diagram.root]
