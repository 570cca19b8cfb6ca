"""Implied constraints for a crowded sum: its total is at least zero, and at most zero.

Adders hide from a solver that a heavy letter is already too large. Pseudo-Boolean constraints on the
literals `letter >= digit` show it. Weights are scaled down and rounded up, which only weakens them.
"""

from collections.abc import Iterator
from typing import NamedTuple

from toolkit.formulas.integer.presolve import balanced_digits
from toolkit.formulas.integer.terms import Arithmetic, Linear, Variable

_CROWDED_COLUMN = 9
_LARGEST_COEFFICIENT = 100_000
_LARGEST_TOTAL = (1 << 31) - 1  # Z3 adds coefficients in 32 bits


class Step(NamedTuple):
    """Counts its coefficient if `letter >= digit` is as true as `holds`."""

    coefficient: int
    letter: Variable
    digit: int
    holds: bool


class AtLeast(NamedTuple):
    needed: int
    steps: list[Step]


def crowding(total: Linear, base: int) -> float:
    """How many digits an average column of the sum adds up."""
    columns = [balanced_digits(weight, base) for weight in total.weights.values()]
    return sum(abs(digit) for column in columns for digit in column) / max(map(len, columns), default=1)


def implied_bounds(formula: Arithmetic) -> Iterator[AtLeast]:
    for total in formula.equations():
        if not isinstance(total, Linear) or crowding(total, formula.base) <= _CROWDED_COLUMN:
            continue
        weights = {letter: total.weights[letter] for letter in formula.unknowns if letter in total.weights}
        if len(weights) == len(total.weights):
            opposite = {letter: -weight for letter, weight in weights.items()}
            for bound in (_not_negative(weights, total.constant), _not_negative(opposite, -total.constant)):
                if 0 < bound.needed <= sum(step.coefficient for step in bound.steps) <= _LARGEST_TOTAL:
                    yield bound


def _not_negative(weights: dict[Variable, int], constant: int) -> AtLeast:
    scale = max(1, max(map(abs, weights.values())) // _LARGEST_COEFFICIENT)
    needed, steps = -constant // scale, []
    for letter, weight in weights.items():
        if rounded_up := -(-weight // scale):
            needed -= rounded_up * (letter.low if rounded_up > 0 else letter.high)
            digits = range(letter.low + 1, letter.high + 1)
            steps += [Step(abs(rounded_up), letter, digit, rounded_up > 0) for digit in digits]
    return AtLeast(needed, steps)
