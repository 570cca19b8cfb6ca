"""Evaluate a constraint on many assignments at once, some of whose unknowns may still be open."""

from collections.abc import Collection, Mapping, Sequence
from itertools import compress
from math import gcd
from operator import mul
from typing import NamedTuple

from toolkit.formulas.arithmetic import Constraint, Linear, Power, Product, Quotient, Term, in_order

Column = Sequence[int]  # one value for each assignment


class Batch(NamedTuple):
    """Assignments that each add one digit to a parent. What they share is computed once a parent."""

    inherited: Mapping[Term, Column]  # by parent
    parents: int
    newest: Term
    parent: Column  # of each assignment
    digit: Column  # that each gives to `newest`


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

    def passes(self, batch: Batch) -> list[bool]:
        """For each assignment, whether the constraint can still hold. An open unknown counts as its least."""
        values: dict[Term, Column] = {batch.newest: batch.digit}

        def column(term: Term) -> Column:
            return values.get(term) or _weighted_sum({term: 1}, 0, batch, values)

        for term in self._terms:
            if isinstance(term, Linear):
                values[term] = _weighted_sum(term.weights, term.constant, batch, values)
            elif isinstance(term, Product):
                values[term] = list(map(mul, *map(column, term.operands)))
            elif isinstance(term, Power):
                values[term] = [a ** max(b, 0) for a, b in zip(*map(column, term.operands), strict=True)]
            elif isinstance(term, Quotient):
                pairs = zip(*map(column, term.operands), strict=True)
                values[term] = [min(max(a // b, 0), term.high) if b else 0 for a, b in pairs]
        results, modulus = column(self._terms[-1]), self.modulus
        if modulus:
            return [not value % modulus for value in results]
        if self._sense == ">=":
            return [value >= 0 for value in results]
        return [not value for value in results] if self._sense == "==" else list(map(bool, results))


def _weighted_sum(
    weights: Mapping[Term, int], constant: int, batch: Batch, values: Mapping[Term, Column]
) -> Column:
    shared = [(weight, batch.inherited[part]) for part, weight in weights.items() if part in batch.inherited]
    own = [(weight, values[part]) for part, weight in weights.items() if part in values]
    constant += sum(
        w * part.low for part, w in weights.items() if part not in values and part not in batch.inherited
    )
    if not shared:
        return _add([constant] * len(batch.digit), own)
    by_parent = _add([constant] * batch.parents, shared)
    return _add(list(map(by_parent.__getitem__, batch.parent)), own)


def _add(total: list[int], weighted: list[tuple[int, Column]]) -> list[int]:
    # Two columns a pass halves the number of lists made.
    for (u, first), (v, second) in zip(weighted[::2], weighted[1::2], strict=False):
        total = [t + u * a + v * b for t, a, b in zip(total, first, second, strict=True)]
    if len(weighted) % 2:
        u, last = weighted[-1]
        total = [t + u * a for t, a in zip(total, last, strict=True)]
    return total


def satisfying(batch: Batch, checks: Sequence[Check]) -> Batch:
    """The assignments that pass every check."""
    for check in checks:
        if batch.digit:
            passed = check.passes(batch)
            batch = batch._replace(
                parent=list(compress(batch.parent, passed)), digit=list(compress(batch.digit, passed))
            )
    return batch
