"""Casting out nines: a number and the sum of its digits leave the same remainder on division by 9.

So in a sum, the digits above the line less those below it make a multiple of 9, or of the base less 1.
"""

from collections import Counter
from collections.abc import Hashable
from functools import partial
from typing import NamedTuple

from toolkit.core.deduction import Compares, Deductions, Fact, Rule, State, led_in, settled
from toolkit.kinds.alphametic.rules.case_analysis import by_cases
from toolkit.kinds.alphametic.rules.polynomials import Term, Values, combined, signed, single, substituted
from toolkit.kinds.alphametic.rules.premises import Premise, facts_of

_MOST_LETTERS_LEFT = 3  # casting out nines is worth it only if it leaves so few letters


class _Multiple(Premise):
    """A sum that the modulus divides."""

    def written(self, known: Values) -> str:
        return f"{self.left.written(known, self.label)} is a multiple of {self.modulus}"

    def shown(self, values: Values, before: State) -> str:
        return self.left.worked(values, before)

    def refuted(self, values: Values, before: State) -> str:
        return f"{self.left.worked(values, before)} is no multiple of {self.modulus}"


class _Cast(NamedTuple):
    shift: int  # how many times the total of all the letters is taken away
    premise: _Multiple


class CastingOutNines(Rule):
    """If the letters use up the digits their total is known, and with its help most of them cancel."""

    name = "remainder"
    least_effort = 10
    advanced = True

    def __init__(self, whole: Premise, total_of_letters: int | None) -> None:
        self._whole, self._total, self.names = whole, total_of_letters, whole.names
        self._modulus = whole.notation.base - 1
        self._counts: Counter[str] = Counter()
        self._constant = 0
        for side, sign in ((whole.left, 1), (whole.right, -1)):
            for place in (place for term in side.terms for place in term.factors[0]):
                if isinstance(place, str):
                    self._counts[place] += sign
                else:
                    self._constant += sign * place
        self._casts: dict[Hashable, _Cast | None] = {}

    def deduce(self, state: State) -> Deductions:
        known = settled(state, self.names)
        key = tuple(known.items())
        if key not in self._casts:
            self._casts[key] = self._cast(known)
        if not (cast := self._casts[key]):
            return {}
        return led_in(by_cases(cast.premise, state), self.least_effort, partial(self._claim, cast), self.name)

    def _cast(self, known: Values) -> _Cast | None:
        modulus = self._modulus
        counts = [count for name, count in self._counts.items() if name not in known]
        shift = Counter(counts).most_common(1)[0][0] if self._total is not None and counts else 0
        shifted = {name: count - shift for name, count in self._counts.items()}
        weights = {name: count for name, count in shifted.items() if count % modulus and name not in known}
        if not 0 < len(weights) <= _MOST_LETTERS_LEFT:
            return None
        constant = self._constant + shift * (self._total or 0) + sum(shifted[x] * k for x, k in known.items())
        sign = min((1, -1), key=lambda sign: sum(sign * count % modulus for count in weights.values()))
        terms = [single(name, sign * count % modulus) for name, count in weights.items()]
        premise = _Multiple([*terms, Term(sign * constant % modulus)], "=", [], self._whole.notation)
        premise.modulus = modulus
        return _Cast(shift, premise)

    def _claim(self, cast: _Cast, state: State) -> str:
        modulus, notation, known = self._modulus, self._whole.notation, settled(state, self.names)
        difference = combined((self._constant, {(): 1}), (1, {(x,): k for x, k in self._counts.items()}))
        sentences = [
            f"Cast out {'nines' if modulus == 9 else f'{modulus}s'}: the digits above the line, less those"
            f" below it, always make a multiple of {modulus}. Here that is {signed(difference, notation)}."
        ]
        if cast.shift:
            nothing = combined((-(self._total or 0), {(): 1}), (1, {(name,): 1 for name in self.names}))
            difference = combined((1, difference), (-cast.shift, nothing))
            sentences.append(
                f"The letters use every digit, so they add up to {self._total},"
                f" and it is the same as {signed(difference, notation)}."
            )
        if known.keys() & {name for names in difference for name in names}:
            sentences.append(
                f"With the digits that we know, it is {signed(substituted(difference, known), notation)}."
            )
        return " ".join([*sentences, f"Give or take some {modulus}s, {cast.premise.written({})}."])

    def facts(self) -> tuple[Fact, ...]:
        _, differ = facts_of(self._whole)
        return Compares(self._whole.polynomial, "==", self._modulus), differ
