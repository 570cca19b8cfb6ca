"""Which backend takes a formula when none is named. docs/backends.md states the rule."""

from toolkit.backends.registry import BACKENDS, DEFAULT_SAT_SOLVER, Backend
from toolkit.backends.search.solver import is_crowded, takes_cover
from toolkit.formulas.exact_cover import ExactCover
from toolkit.formulas.integer.terms import Arithmetic, Linear, Variable

FOR_CLAUSES = BACKENDS[DEFAULT_SAT_SOLVER]

_MANY_SOLUTIONS = 100
_FEW_UNKNOWNS = 10  # search gets through all their assignments in about a second
_MOST_UNKNOWNS = 250  # past this, search cannot weigh one order of them against another


def are_many(wanted: int | None) -> bool:
    return wanted is None or wanted > _MANY_SOLUTIONS


def for_arithmetic(formula: Arithmetic, wanted: int | None) -> Backend:
    if len(formula.unknowns) > _MOST_UNKNOWNS or (not are_many(wanted) and _suits_z3(formula)):
        return BACKENDS["z3"]
    return BACKENDS["search"]


def for_cover(formula: ExactCover) -> Backend | None:
    """The backend for finding many covers, or None for a SAT solver."""
    return BACKENDS["search"] if takes_cover(formula) else None


def _suits_z3(formula: Arithmetic) -> bool:
    """A plain sum, or any linear system in many unknowns, unless its columns are crowded."""
    if not all(isinstance(term, Linear | Variable) for term in formula.terms()):
        return False
    joint = [constraint for constraint in formula.constraints if len(constraint.term.operands) > 1]
    if any(is_crowded(term, formula.base) for term, _ in joint):
        return False
    return [sense for _, sense in joint] in ([], ["=="]) or len(formula.unknowns) > _FEW_UNKNOWNS
