"""Which backend takes a formula when none is named. docs/backends.md states the rule."""

from toolkit.backends.search.solver import is_crowded, takes_cover
from toolkit.backends.table import BACKENDS, DEFAULT_SAT_SOLVER, Backend
from toolkit.formulas.arithmetic import Arithmetic, Linear, Variable
from toolkit.formulas.exact_cover import ExactCover

FOR_CLAUSES = BACKENDS[DEFAULT_SAT_SOLVER]

_MANY_SOLUTIONS = 100


def are_many(wanted: int | None) -> bool:
    return wanted is None or wanted > _MANY_SOLUTIONS


def for_arithmetic(formula: Arithmetic, wanted: int | None) -> Backend:
    if _is_small_sum(formula) and not are_many(wanted):
        return BACKENDS["z3"]
    return BACKENDS["search"]


def for_cover(formula: ExactCover) -> Backend | None:
    """The backend for finding many covers, or None for a SAT solver."""
    return BACKENDS["search"] if takes_cover(formula) else None


def _is_small_sum(formula: Arithmetic) -> bool:
    """One linear equation that is not crowded, and otherwise only rules on single unknowns."""
    if not all(isinstance(term, Linear | Variable) for term in formula.terms()):
        return False
    joint = [(term, sense) for term, sense in formula.constraints if len(term.operands) > 1]
    return (
        all(sense == "==" and not is_crowded(term, formula.base) for term, sense in joint) and len(joint) <= 1
    )
