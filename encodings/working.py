"""Long working as bounded arithmetic. It is a part of `bitvector`, and no encoding by itself.

Each line of the working's arithmetic is one constraint. Where the text leaves the zeros open, each
placement of them has a switch, which is 1 just when the digits that it skips are all 0. Exactly one
switch is on, and a constraint that only some placements have is multiplied by their switches, added.
No unknown is added, so models stay solutions one for one.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

from toolkit.formulas.integer.functions import is_zero
from toolkit.formulas.integer.terms import Constraint, Term, linear, minus, times
from toolkit.kinds.alphametic.ast import Comparison, Expression, Word
from toolkit.kinds.alphametic.long_arithmetic.constraints import relations_at
from toolkit.kinds.alphametic.long_arithmetic.placement import placements
from toolkit.kinds.alphametic.long_arithmetic.working import Placement, Working


def constraints(working: Working, distinct: bool, lowered: Callable[[Expression], Term]) -> list[Constraint]:
    term = cache(lowered)  # placements share their multipliers
    options = placements(working, distinct)
    holders: dict[Comparison, dict[Placement, None]] = defaultdict(dict)
    for placement in options:
        for relation in relations_at(working, placement):
            holders[relation.comparison][placement] = None
    if len(options) == 1:
        return [_constraint(comparison, term) for comparison in holders]

    def switch(placement: Placement) -> Term:
        skipped = [Word((working.digit_at(place),)) for place in working.places if place not in placement]
        return is_zero(linear((1, term(digit)) for digit in skipped))

    switches = {placement: switch(placement) for placement in options}
    stated = [Constraint(linear([(1, each) for each in switches.values()], -1), "==")]
    for comparison, held in holders.items():
        constraint = _constraint(comparison, term)
        if len(held) < len(options):
            guard = linear((1, switches[placement]) for placement in held)
            constraint = Constraint(times(guard, constraint.term), constraint.sense)
        stated.append(constraint)
    return stated


def _constraint(comparison: Comparison, term: Callable[[Expression], Term]) -> Constraint:
    """One that a factor of 0 switches off."""
    left, right = term(comparison.left), term(comparison.right)
    if comparison.relation == "=":
        return Constraint(minus(left, right), "==")
    smaller, larger = (left, right) if comparison.relation == "<" else (right, left)  # `x != 0` is `0 < x`
    return Constraint(linear([(1, larger), (-1, smaller)], -1), ">=")
