"""Evaluate constraints on many assignments at once, some of whose unknowns may still be open."""

from collections.abc import Collection, Mapping, Sequence
from itertools import compress
from math import gcd
from operator import mul

from toolkit.formulas.arithmetic import Constraint, Linear, Power, Product, Quotient, Term, in_order

Column = Sequence[int]  # one value for each assignment


class Check:
    """As much of a constraint as some of its unknowns decide.

    Whatever the open unknowns become, the term stays the same modulo `modulus`. So 0 means that its
    value is known, and 1 that nothing is.
    """

    def __init__(self, constraint: Constraint, decided: Collection[Term]) -> None:
        self._sense = constraint.sense
        self._terms = list(in_order([constraint.term]))
        moduli: dict[Term, int] = {}
        for term in self._terms:
            if isinstance(term, Linear):
                moduli[term] = gcd(*(weight * moduli[part] for part, weight in term.weights.items()))
            elif isinstance(term, Product):
                moduli[term] = gcd(moduli[term.left], moduli[term.right])
            elif isinstance(term, Power):
                moduli[term] = 1 if moduli[term.right] else moduli[term.left]
            elif isinstance(term, Quotient):
                moduli[term] = 1 if moduli[term.left] or moduli[term.right] else 0
            else:
                moduli[term] = 0 if term in decided else 1
        self.modulus = moduli[constraint.term]
        if self._sense != "==" and self.modulus:
            self.modulus = 1

    def passes(self, digits: Mapping[Term, Column], count: int) -> list[bool]:
        """For each assignment, whether the constraint can still hold. An open unknown counts as its least."""
        values: dict[Term, Column] = dict(digits)
        for term in self._terms:
            if isinstance(term, Linear):
                values[term] = _weighted_sum(term, values, count)
            elif term.operands:
                left, right = (values.get(each) or [each.low] * count for each in term.operands)
                if isinstance(term, Product):
                    values[term] = list(map(mul, left, right))
                elif isinstance(term, Power):
                    values[term] = [a ** max(b, 0) for a, b in zip(left, right, strict=True)]
                else:
                    pairs = zip(left, right, strict=True)
                    values[term] = [min(max(a // b, 0), term.high) if b else 0 for a, b in pairs]
        results, modulus = values[self._terms[-1]], self.modulus
        if modulus:
            return [not value % modulus for value in results]
        if self._sense == ">=":
            return [value >= 0 for value in results]
        return [not value for value in results] if self._sense == "==" else list(map(bool, results))


def _weighted_sum(term: Linear, values: Mapping[Term, Column], count: int) -> Column:
    known = [(weight, values[part]) for part, weight in term.weights.items() if part in values]
    constant = term.constant + sum(w * part.low for part, w in term.weights.items() if part not in values)
    total = [constant] * count
    # Two operands a pass halves the number of lists made.
    while len(known) >= 2:
        (u, first), (v, second) = known.pop(), known.pop()
        total = [t + u * a + v * b for t, a, b in zip(total, first, second, strict=True)]
    for u, only in known:
        total = [t + u * a for t, a in zip(total, only, strict=True)]
    return total


def satisfying(
    rows: list[tuple[int, ...]], unknowns: Sequence[Term], checks: Sequence[Check]
) -> list[tuple[int, ...]]:
    """The assignments that pass every check. A negative value in a row stands for its complement."""
    for check in checks:
        if not rows:
            break
        columns = zip(unknowns, zip(*rows, strict=True), strict=True)
        digits = {unknown: [~x for x in column] if column[0] < 0 else column for unknown, column in columns}
        rows = list(compress(rows, check.passes(digits, len(rows))))
    return rows
