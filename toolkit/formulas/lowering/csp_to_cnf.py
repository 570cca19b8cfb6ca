"""A CSP's clauses, as far as they are the same in the order and the direct encoding.

Certificates depend on the exact clauses made here: see `toolkit.jobs.certificates.claims`.
"""

from collections.abc import Mapping
from typing import Protocol

from toolkit.formulas.cnf import Cnf
from toolkit.formulas.lowering.bdd import write_diagram
from toolkit.formulas.lowering.csp import ZERO, Csp, IntVar, Lookup, Sum, Times, factor_pairs


class IntEncoding(Protocol):
    """A way to write integer variables in clauses."""

    cnf: Cnf

    def declare(self, var: IntVar, facts: Mapping[int, int]) -> None:
        """Give it exactly one value. An unknown comes with a literal for each of its values."""

    def equals(self, var: IntVar, value: int) -> int:
        """The literal that holds just when `var` has this value."""

    def add(self, addition: Sum) -> None: ...

    def carry(self, times: Times, base: int) -> None:
        """Make the two factors give the high digit of their product."""


def csp_to_cnf(csp: Csp, encoding: IntEncoding) -> Cnf:
    cnf = encoding.cnf
    facts = {var: {value: cnf.fresh((var.name, value)) for value in var.values} for var in csp.unknowns}
    for var in (ZERO, *csp.unknowns, *csp.helpers):
        encoding.declare(var, facts.get(var, {}))

    # No two letters share a digit. With as many letters as digits, each digit is taken.
    digits = sorted({value for var in csp.distinct for value in var.values})
    for digit in digits:
        takers = [facts[var][digit] for var in csp.distinct if digit in facts[var]]
        cnf.at_most_one(takers)
        if len(csp.distinct) == len(digits):
            cnf.add(takers)  # implied, but out of reach of short proofs

    for times in csp.products:
        _low_digit(encoding, times, csp.base)
        encoding.carry(times, csp.base)
    for addition in csp.sums:
        encoding.add(addition)
    for lookup in csp.lookups:
        _look_up(encoding, lookup)
    for values in csp.forbidden:
        cnf.require([-encoding.equals(var, value) for var, value in values.items()])
    cnf.score_bits = [encoding.equals(var, 1) for var in csp.score_bits]
    cnf.score_offset = csp.score_offset
    return cnf


def _low_digit(encoding: IntEncoding, times: Times, base: int) -> None:
    """It does not grow with the factors, so it is written value by value."""
    require = encoding.cnf.require
    x, y, low = ({a: encoding.equals(var, a) for a in var.values} for var in (times.x, times.y, times.low))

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


def _look_up(encoding: IntEncoding, lookup: Lookup) -> None:
    root = write_diagram(encoding.cnf, lookup.diagram, [encoding.equals(var, 1) for var in lookup.bits])
    found = encoding.equals(lookup.found, 1)
    encoding.cnf.require((-root, found))
    encoding.cnf.require((root, -found))
