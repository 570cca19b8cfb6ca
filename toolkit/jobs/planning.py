"""Which encoding and which backend a problem goes to. docs/backends.md states the rule for the default."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from toolkit.backends.registry import BACKENDS, DEFAULT_SAT_SOLVER, Backend, backend_named
from toolkit.backends.search.solver import is_crowded, takes_cover
from toolkit.core.errors import Unsupported
from toolkit.core.puzzle import Problem
from toolkit.core.settings import Settings
from toolkit.encodings.table import Encoding, as_exact_cover, each_encoding
from toolkit.formulas.cnf import Cnf
from toolkit.formulas.exact_cover import ExactCover
from toolkit.formulas.integer.terms import Arithmetic, Linear, Variable

_ONLY_CLAUSES = "--at-most-one chooses clauses, and"


FOR_CLAUSES = BACKENDS[DEFAULT_SAT_SOLVER]

_MANY_SOLUTIONS = 100
_FEW_UNKNOWNS = 10  # search gets through all their assignments in about a second
_MOST_UNKNOWNS = 250  # past this, search cannot weigh one order of them against another


class Plan(NamedTuple):
    encoding: Encoding
    backend: Backend
    formula: Any


def choose_encoding(problem: Problem, settings: Settings) -> tuple[Encoding, Backend | None]:
    """The backend that the settings name, and an encoding for it. Raises Unsupported if there is none."""
    encodings = each_encoding(problem, settings.encoding)
    if settings.at_most_one:
        as_clauses = [encoding for encoding in encodings if encoding.makes is Cnf]
        if not as_clauses:
            raise Unsupported(f"{_ONLY_CLAUSES} {settings.encoding} has none; use --encoding cnf")
        encodings = iter(as_clauses)
    if settings.backend is None:
        return next(encodings), None
    backend = backend_named(settings.backend)
    if not backend.lists:
        _require_a_bare_count(problem, settings, backend)
    if settings.at_most_one and Cnf not in backend.takes:
        raise Unsupported(f"{_ONLY_CLAUSES} {backend.name} takes none; use a SAT solver")
    if encoding := first_for(backend, encodings):
        return encoding, backend
    if other := first_for(backend, each_encoding(problem)):
        raise Unsupported(f"{backend.name} cannot take the encoding {settings.encoding}; use {other.name}")
    raise Unsupported(f"{backend.name} cannot take this {problem.kind}; `puzzlesat backends` says what can")


def first_for(backend: Backend, encodings: Iterable[Encoding]) -> Encoding | None:
    """The first encoding whose formula the backend takes, as it is or before it becomes CNF."""
    forms = (form for encoding in encodings for form in (encoding, as_exact_cover(encoding)) if form)
    return next((form for form in forms if form.makes in backend.takes), None)


def _require_a_bare_count(problem: Problem, settings: Settings, backend: Backend) -> None:
    if problem.goal or problem.asks:
        raise Unsupported(f"{backend.name} only counts, so it cannot find a best or an asked value")
    if settings.wanted is not None or settings.listed != 0:
        raise Unsupported(f"{backend.name} only counts, and lists no solution: add --count")


def plan_for(problem: Problem, settings: Settings, encoding: Encoding, backend: Backend | None) -> Plan:
    """Encode the problem, given what `choose_encoding` chose. With no backend, the default rule picks."""
    if backend is not None:
        return _plan(problem, settings, encoding, backend)
    if encoding.makes is Arithmetic:
        return _arithmetic_by_default(problem, settings, encoding)
    return _clauses_by_default(problem, settings, encoding)


def _plan(problem: Problem, settings: Settings, encoding: Encoding, backend: Backend) -> Plan:
    prune = settings.prune and not (backend.prunes_itself and encoding.makes is Arithmetic)
    return Plan(encoding, backend, encoding.formula(problem.pruned() if prune else problem, settings))


def _arithmetic_by_default(problem: Problem, settings: Settings, encoding: Encoding) -> Plan:
    formula = encoding.formula(problem, settings)
    backend = for_arithmetic(formula, settings.wanted)
    if backend.prunes_itself or not settings.prune:
        return Plan(encoding, backend, formula)
    return _plan(problem, settings, encoding, backend)


def _clauses_by_default(problem: Problem, settings: Settings, encoding: Encoding) -> Plan:
    problem = problem.pruned() if settings.prune else problem
    direct = as_exact_cover(encoding)
    wants_clauses = settings.encoding or settings.at_most_one
    if direct and not wants_clauses and are_many(settings.wanted):
        with suppress(Unsupported):  # it has multiplicities
            formula = direct.formula(problem, settings)
            if backend := for_cover(formula):
                return Plan(direct, backend, formula)
    return Plan(encoding, FOR_CLAUSES, encoding.formula(problem, settings))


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
