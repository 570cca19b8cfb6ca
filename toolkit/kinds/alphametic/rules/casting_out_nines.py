"""Casting out nines: a number and the sum of its digits leave the same remainder on division by 9.

So in a sum, the digits above the line and those below it leave the same remainder. In another base the
same holds for the base less 1.
"""

from collections import Counter
from functools import partial
from typing import NamedTuple

from toolkit.core.deduction import (
    Compares,
    Deductions,
    Fact,
    Polynomial,
    Rule,
    State,
    Table,
    Wording,
    Worksheet,
    led_in,
)
from toolkit.kinds.alphametic.rules.case_analysis import by_cases
from toolkit.kinds.alphametic.rules.notation import Notation
from toolkit.kinds.alphametic.rules.polynomials import Side, combined, single, substituted
from toolkit.kinds.alphametic.rules.premises import Congruence, Premise, Reduced, balanced, facts_of

_MOST_LETTERS_LEFT = 2  # it is worth doing only if it leaves so few
_EFFORT = 14  # besides adding up the digits


class _Cast(NamedTuple):
    difference: Polynomial  # the digits above the line, less those below
    shift: int  # how many times the total of the open letters is taken from that
    premise: Congruence


class CastingOutNines(Rule):
    """If the letters use up the digits their total is known, and with its help most of them cancel."""

    name = "remainder"
    advanced = True

    def __init__(self, whole: Premise, total_of_letters: int | None) -> None:
        self._whole, self._total, self.names = whole, total_of_letters, whole.names
        self._modulus = whole.notation.base - 1
        self._sums = [digit_sum(side, whole.notation) for side in (whole.left, whole.right)]
        self.least_effort = _EFFORT + sum(len(side.terms) for side in self._sums)
        self._casts: dict[Reduced, _Cast | None] = {}

    def deduce(self, state: State) -> Deductions:
        reduced = self._whole.reduced(state)
        if reduced not in self._casts:
            self._casts[reduced] = self._cast(reduced)
        if not (cast := self._casts[reduced]):
            return {}
        return led_in(
            by_cases(cast.premise, state), self.least_effort, partial(self._lead, reduced, cast), self.name
        )

    def _cast(self, reduced: Reduced) -> _Cast | None:
        above, below = self._sums
        difference = substituted(combined((1, above.polynomial), (-1, below.polynomial)), reduced.known)
        counts = Counter(difference.get((name,), 0) for name in reduced.unknown)
        shift = counts.most_common(1)[0][0] if self._total is not None and counts else 0
        multiple = as_multiple(self._shifted(difference, shift, reduced), self._modulus, self._whole.notation)
        return (
            _Cast(difference, shift, multiple) if 0 < len(multiple.own_names) <= _MOST_LETTERS_LEFT else None
        )

    def _shifted(self, difference: Polynomial, shift: int, reduced: Reduced) -> Polynomial:
        nothing: Polynomial = {**{(name,): 1 for name in reduced.unknown}, (): -self._rest(reduced)}
        return combined((1, difference), (-shift, nothing))

    def _rest(self, reduced: Reduced) -> int:
        """What the open letters add up to."""
        return (self._total or 0) - sum(reduced.known.values())

    def _lead(self, reduced: Reduced, cast: _Cast, sheet: Worksheet) -> Wording:
        modulus, notation = self._modulus, self._whole.notation
        claim = (
            f"Cast out {'nines' if modulus == 9 else f'{modulus}s'}: the digits above the line and those"
            f" below it have totals that differ by a multiple of {modulus}."
        )
        above, below = (side.written(reduced.known) for side in self._sums)
        table: Table = [("above", above), ("below", below), ("difference", signed(cast.difference, notation))]
        said = []
        if cast.shift:
            shifted = signed(self._shifted(cast.difference, cast.shift, reduced), notation)
            total = f"{' + '.join(reduced.unknown)} = {self._rest(reduced)}"
            said.append(f"Every digit is used, so {total}. That makes the difference {shifted}.\n")
        return Wording(claim, [table, *said, f"Give or take some {modulus}s, {cast.premise.written({})}."])

    def facts(self, state: State) -> tuple[Fact, ...]:
        _, differ = facts_of(self._whole)
        return Compares(self._whole.polynomial, "==", self._modulus), differ


def digit_sum(side: Side, notation: Notation) -> Side:
    return Side([single(place) for number in side.numbers for place in number], notation)


def as_multiple(polynomial: Polynomial, modulus: int, notation: Notation) -> Congruence:
    """That the modulus divides a linear polynomial, with coefficients that are small and not negative."""
    sign = min((1, -1), key=lambda sign: sum(sign * k % modulus for names, k in polynomial.items() if names))
    terms, _ = balanced({names: sign * k % modulus for names, k in polynomial.items()}, notation)
    return Congruence(terms, [], modulus, notation)


def signed(polynomial: Polynomial, notation: Notation) -> str:
    """`E + 10 - N`, with what is taken away last."""
    added, taken = balanced(polynomial, notation)
    return " - ".join(Side(terms, notation).written({}) for terms in (added, *([x] for x in taken)))
