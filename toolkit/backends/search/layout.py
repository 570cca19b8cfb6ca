"""Partial assignments as arrays, and what is known of each term at each depth of the search."""

from itertools import accumulate
from math import gcd
from typing import NamedTuple, assert_never, cast

import numpy as np

from toolkit.core.answers import Array
from toolkit.formulas.arithmetic import Arithmetic, Computed, Linear, Power, Product, Term, Variable

AnyTerm = Variable | Linear | Product | Power | Computed
EXACT, UNKNOWN = 0, 1  # as moduli

# Two such values can be added or subtracted without overflow.
_LARGEST_MACHINE_VALUE = 1 << 62


class Rows(NamedTuple):
    """Partial assignments. `newest` is either one digit for each, or a column of digits to try on each."""

    used: Array  # a bit for each digit that a letter has
    older: Array  # a line for each earlier unknown
    newest: Array

    @property
    def depth(self) -> int:
        """The newest unknown's place in the order."""
        return len(self.older)


class Sum(NamedTuple):
    """A linear term, with its unknowns by their places."""

    weights: list[int]
    vector: Array  # the same
    first: int  # place with a weight
    others: list[tuple[int, Term]]  # weighted parts that are not unknowns
    floor: list[int]  # by depth: the constant, and the later unknowns at their least


class Layout:
    """`moduli[term][depth]`: whatever the later unknowns become, the term stays the same modulo this."""

    def __init__(self, formula: Arithmetic, terms: list[Term], unknowns: list[Variable]) -> None:
        self.unknowns = unknowns
        self.place: dict[Term, int] = {unknown: at for at, unknown in enumerate(unknowns)}
        self.wide = {term for term in terms if not fits_64_bits(term)}
        self.sums = {term: self._sum(term) for term in terms if isinstance(term, Linear)}
        self.moduli: dict[Term, list[int]] = {}
        for term in terms:
            self.moduli[term] = self._moduli(cast(AnyTerm, term))
        letters = set(formula.distinct)
        self.is_letter = [unknown in letters for unknown in unknowns]
        self.bits = np.left_shift(1, np.arange(formula.base))

    def _sum(self, term: Linear) -> Sum:
        weights = [term.weights.get(unknown, 0) for unknown in self.unknowns]
        lows = [weight * unknown.low for weight, unknown in zip(weights, self.unknowns, strict=True)]
        return Sum(
            weights,
            np.array(weights, object if term in self.wide else np.int64),
            next((at for at, weight in enumerate(weights) if weight), len(weights)),
            [(weight, part) for part, weight in term.weights.items() if part not in self.place],
            list(accumulate(lows[:0:-1], initial=term.constant))[::-1],
        )

    def _moduli(self, term: AnyTerm) -> list[int]:
        match term:
            case Variable():
                return [UNKNOWN] * self.place[term] + [EXACT] * (len(self.unknowns) - self.place[term])
            case Linear():
                weights, _, _, others, _ = self.sums[term]
                moduli = list(accumulate(weights[:0:-1], gcd, initial=EXACT))[::-1]
                for weight, part in others:
                    moduli = [gcd(a, weight * b) for a, b in zip(moduli, self.moduli[part], strict=True)]
                return moduli
            case Product():
                return list(map(gcd, self.moduli[term.left], self.moduli[term.right]))
            case Power():
                pairs = zip(self.moduli[term.left], self.moduli[term.right], strict=True)
                return [base if exponent == EXACT else UNKNOWN for base, exponent in pairs]
            case Computed():
                by_depth = zip(*(self.moduli[part] for part in term.operands), strict=True)
                return [UNKNOWN if any(moduli) else EXACT for moduli in by_depth]
            case _:
                assert_never(term)


def fits_64_bits(term: Term) -> bool:
    """Whether the term, and each step towards it, is safe in NumPy's integers. The rest use Python's."""
    if isinstance(term, Linear):
        largest = abs(term.constant) + sum(abs(w) * (part.reach or 1) for part, w in term.weights.items())
    else:
        largest = max(each.reach for each in (term, *term.operands))
    return largest < _LARGEST_MACHINE_VALUE
