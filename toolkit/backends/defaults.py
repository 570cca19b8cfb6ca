"""Which backend takes a formula when none is named. docs/benchmarks.md has the measurements."""

from math import gcd, perm

from toolkit.backends.table import BACKENDS, DEFAULT_SAT_SOLVER, Backend
from toolkit.formulas.arithmetic import Arithmetic, Binary, Linear
from toolkit.formulas.cnf import Cnf

_LONG_PRODUCT = 20_000
_LARGE_SEARCH_SPACE = 10**9
_MANY_SOLUTIONS = 500


def default_backend(formula: Arithmetic | Cnf, wanted: int | None) -> tuple[Backend, str | None]:
    """The backend for finding `wanted` models (None: all), and why if it is not the usual one."""
    if isinstance(formula, Cnf):
        return BACKENDS[DEFAULT_SAT_SOLVER], None
    if trouble := _beyond_z3(formula, wanted):
        return BACKENDS[
            "search"
        ], f"solved by direct search, as Z3 is slow on {trouble}; -b z3 overrides that"
    return BACKENDS["z3"], None


def _beyond_z3(formula: Arithmetic, wanted: int | None) -> str | None:
    equations = formula.equations()
    letters, wildcards = len(formula.distinct), len(formula.unknowns) - len(formula.distinct)
    fixed = len(formula.fixed().keys() & set(formula.distinct))
    space = perm(formula.base - fixed, letters - fixed) * formula.base**wildcards
    products = [term for term in formula.terms() if isinstance(term, Binary)]
    if equations and any(term.reach >= _LONG_PRODUCT for term in products):
        return "long products"
    if formula.score:
        return None
    if len(equations) == 1 and not products and not wildcards and space >= _LARGE_SEARCH_SPACE:
        return "large bases"
    # Take each equation to hit its values evenly.
    for term in equations:
        step = gcd(*term.weights.values()) if isinstance(term, Linear) and term.weights else 1
        space //= (term.high - term.low) // step + 1
    return "so many solutions" if min(space, wanted or space) >= _MANY_SOLUTIONS else None
