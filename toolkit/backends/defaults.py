"""Which backend takes a formula when none is named. docs/benchmarks.md has the measurements."""

from math import gcd, inf, perm, prod

from toolkit.backends.table import BACKENDS, USUAL, Backend
from toolkit.core.errors import PuzzleError
from toolkit.formulas.arithmetic import Arithmetic, Binary, Linear
from toolkit.formulas.cnf import Cnf

_LONG_PRODUCT = 1_000_000  # below this, Z3 took at most half a second
_FEW_SOLUTIONS, _MANY_SOLUTIONS = 50, 500
_SMALL_SPACE = perm(10)  # direct search gets through this many assignments even with no pruning
_TRIAL_CONFLICTS = 3000


def default_backend(formula: Arithmetic | Cnf, wanted: int | None) -> tuple[Backend, str | None]:
    """The backend for finding `wanted` models (None: all), and why if it is not the usual one."""
    if isinstance(formula, Arithmetic) and (trouble := _beyond_z3(formula, wanted)):
        why = f"solved by direct search, as Z3 is slow on {trouble}; -b z3 overrides that"
        return BACKENDS["search"], why
    return USUAL[type(formula)], None


def _beyond_z3(formula: Arithmetic, wanted: int | None) -> str | None:
    equations = formula.equations()
    letters, wildcards = len(formula.distinct), len(formula.unknowns) - len(formula.distinct)
    fixed = len(formula.fixed().keys() & set(formula.distinct))
    space = perm(formula.base - fixed, letters - fixed) * formula.base**wildcards
    # Pruning narrows the equations' ranges, so the estimate must count only the digits that it left.
    sizes = sorted(letter.high - letter.low + 1 for letter in formula.distinct)
    left = prod(min(size, formula.base - taken) for taken, size in enumerate(sizes))
    expected = min(space, left * formula.base**wildcards)
    for term in equations:  # take each to hit its values evenly
        step = gcd(*term.weights.values()) if isinstance(term, Linear) and term.weights else 1
        expected //= (term.high - term.low) // step + 1
    many = not formula.score and min(expected, wanted or expected) >= _MANY_SOLUTIONS
    products = [term.reach for term in formula.terms() if isinstance(term, Binary)]
    trouble = "long products" if equations and max(products, default=0) >= _LONG_PRODUCT else None
    if space > _SMALL_SPACE:
        # Here direct search can be the hopeless one: it sees an inequality only once its letters are set.
        by_weights = len(equations) == 1 and not products and not wildcards and not formula.score
        if any(sense == ">=" for _, sense in formula.constraints) and not trouble:
            return None
        trouble = trouble or ("large bases" if by_weights else None)
        models = _trial(formula) if equations and (trouble or many) else 0
        if models is not None and (models < 2 or (wanted or inf) <= _FEW_SOLUTIONS):
            return None
    return "so many solutions" if many else trouble


def _trial(formula: Arithmetic) -> int | None:
    """How many models, up to 2, Z3 finds in a short run; None if it does not finish."""
    from toolkit.backends.z3 import quick_count

    try:
        return quick_count(formula, 2, _TRIAL_CONFLICTS)
    except PuzzleError:  # too large to turn into circuits
        return None
