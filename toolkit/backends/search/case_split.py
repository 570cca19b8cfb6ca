"""Split a formula into cases where it has switches: terms that are 0 or 1, of which exactly one is 1.

A constraint that is multiplied by switches prunes nothing until they are decided, and misleads the
choice of order. Within one case it is either a plain constraint or none at all.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace

from toolkit.formulas.integer.terms import Arithmetic, Constraint, Linear, Product, Term, Variable, linear


def cases(formula: Arithmetic) -> Iterator[Arithmetic]:
    """Formulas that have no solution in common, and together have just this one's."""
    switches = next(filter(None, map(_switches_in, formula.constraints)), None)
    if not switches:
        yield formula
        return
    for on in switches:
        kept = [_when(on, switches, constraint) for constraint in formula.constraints]
        yield replace(formula, constraints=[*filter(None, kept), Constraint(linear([(1, on)], -1), "==")])


def _switches_in(constraint: Constraint) -> Collection[Term]:
    total, sense = constraint
    if sense != "==" or not isinstance(total, Linear) or total.constant != -1:
        return ()
    are_switches = all(
        weight == 1 and (part.low, part.high) == (0, 1) and not isinstance(part, Variable)
        for part, weight in total.weights.items()
    )
    return total.weights.keys() if are_switches else ()


def _when(on: Term, switches: Collection[Term], constraint: Constraint) -> Constraint | None:
    """What is left of the constraint when this switch is on. None if it then always holds."""
    whole = linear([(1, constraint.term)])
    if whole.constant or list(whole.weights.values()) != [1] or constraint.sense == "!=":
        return constraint
    (product,) = whole.weights
    if not isinstance(product, Product):
        return constraint
    guard = linear([(1, product.left)])
    if guard.constant or not all(weight == 1 and part in switches for part, weight in guard.weights.items()):
        return constraint
    return Constraint(product.right, constraint.sense) if on in guard.weights else None
