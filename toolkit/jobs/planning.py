"""Which encoding and which backend a problem goes to. docs/backends.md states the rule for the default."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

from toolkit.backends.registry import BACKENDS, DEFAULT_SAT_SOLVER, Backend, Formula, backend_named
from toolkit.backends.search.solver import is_crowded, takes_cover
from toolkit.core.errors import Unsupported
from toolkit.core.own_encoding import OwnEncoding
from toolkit.core.puzzle import Problem
from toolkit.core.settings import Settings
from toolkit.core.text import listing
from toolkit.encodings.encoding import ArithmeticEncoding, CnfEncoding, Encoding
from toolkit.formulas.cnf import Cnf
from toolkit.formulas.exact_cover import ExactCover
from toolkit.formulas.integer.terms import Arithmetic, Linear, Variable
from toolkit.kinds.registry import KINDS, has_exact_verdict

_MANY_SOLUTIONS = 100
_FEW_UNKNOWNS = 10  # search gets through all their assignments in about a second
_MOST_UNKNOWNS = 250  # past this, search cannot weigh one order of them against another
_ONLY_CLAUSES = "--at-most-one chooses clauses, and"

AnyEncoding: TypeAlias = Encoding[Any]


class Plan(NamedTuple):
    encoding: AnyEncoding
    backend: Backend
    formula: Formula


def encodings_for(problem: Problem, name: str | OwnEncoding | None = None) -> Iterator[AnyEncoding]:
    """The one that is named, or else all that take the problem, its default first."""
    kind = KINDS[problem.kind]
    if not has_exact_verdict(problem):
        raise Unsupported(f"an exact verdict on a {problem.kind} needs {kind.exact_verdict_needs}")
    if name is None:
        return kind.encodings()
    if isinstance(name, OwnEncoding):
        from toolkit.encodings.own import encoding_of

        return iter([encoding_of(name)])
    if named := next((each for each in kind.encodings() if each.name == name), None):
        return iter([named])
    choices = listing([*(each.name for each in kind.encodings()), "your own .py file"], joiner="or")
    raise Unsupported(f"this {problem.kind} has no encoding {name!r}; use {choices}")


def cnf_encoding(problem: Problem, name: str | OwnEncoding | None = None) -> CnfEncoding[Any]:
    """The named encoding if it makes CNF, else the problem's first that does."""
    choices = chain(encodings_for(problem, name), encodings_for(problem))
    return next(each for each in choices if isinstance(each, CnfEncoding))


def choose_encoding(problem: Problem, settings: Settings) -> tuple[AnyEncoding, Backend | None]:
    """The backend that the settings name, and an encoding for it. Raises Unsupported if there is none."""
    encodings = encodings_for(problem, settings.encoding)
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
    if other := first_for(backend, encodings_for(problem)):
        instead = "a SAT solver" if isinstance(settings.encoding, OwnEncoding) else other.name
        raise Unsupported(f"{backend.name} cannot take the encoding {settings.encoding}; use {instead}")
    raise Unsupported(f"{backend.name} cannot take this {problem.kind}; `puzzlesat backends` says what can")


def first_for(backend: Backend, encodings: Iterable[AnyEncoding]) -> AnyEncoding | None:
    """The first encoding whose formula the backend takes, as it is or before it becomes CNF."""
    for encoding in encodings:
        if encoding.makes in backend.takes:
            return encoding
        if isinstance(encoding, CnfEncoding) and encoding.before_cnf and ExactCover in backend.takes:
            return encoding.before_cnf
    return None


def _require_a_bare_count(problem: Problem, settings: Settings, backend: Backend) -> None:
    if problem.goal or problem.asks:
        raise Unsupported(f"{backend.name} only counts, so it cannot find a best or an asked value")
    if settings.wanted is not None or settings.listed != 0:
        raise Unsupported(f"{backend.name} only counts, and lists no solution: add --count")


def plan_for(problem: Problem, settings: Settings, encoding: AnyEncoding, backend: Backend | None) -> Plan:
    """Encode the problem, given what `choose_encoding` chose. With no backend, the default rule picks."""
    if backend is not None:
        return _plan(problem, settings, encoding, backend)
    if isinstance(encoding, ArithmeticEncoding):
        return _arithmetic_by_default(problem, settings, encoding)
    assert isinstance(encoding, CnfEncoding)
    return _clauses_by_default(problem, settings, encoding)


def _plan(problem: Problem, settings: Settings, encoding: AnyEncoding, backend: Backend) -> Plan:
    if settings.prune and not (backend.prunes_itself and encoding.makes is Arithmetic):
        problem = problem.pruned()
    if isinstance(encoding, CnfEncoding):
        return Plan(encoding, backend, encoding.encode(problem, settings.at_most_one))
    return Plan(encoding, backend, encoding.encode(problem))


def _arithmetic_by_default(problem: Problem, settings: Settings, encoding: ArithmeticEncoding[Any]) -> Plan:
    formula = encoding.encode(problem)
    if len(formula.unknowns) <= _MOST_UNKNOWNS and (_are_many(settings.wanted) or not _suits_z3(formula)):
        return Plan(encoding, BACKENDS["search"], formula)
    return Plan(encoding, BACKENDS["z3"], encoding.encode(problem.pruned()) if settings.prune else formula)


def _suits_z3(formula: Arithmetic) -> bool:
    """A plain sum, or any linear system in many unknowns, unless its columns are crowded."""
    if not all(isinstance(term, Linear | Variable) for term in formula.terms()):
        return False
    joint = [constraint for constraint in formula.constraints if len(constraint.term.operands) > 1]
    if any(is_crowded(term, formula.base) for term, _ in joint):
        return False
    return [sense for _, sense in joint] in ([], ["=="]) or len(formula.unknowns) > _FEW_UNKNOWNS


def _clauses_by_default(problem: Problem, settings: Settings, encoding: CnfEncoding[Any]) -> Plan:
    problem = problem.pruned() if settings.prune else problem
    wants_clauses = settings.encoding or settings.at_most_one
    if encoding.before_cnf and not wants_clauses and _are_many(settings.wanted):
        with suppress(Unsupported):  # it has multiplicities
            cover = encoding.before_cnf.encode(problem)
            if takes_cover(cover):
                return Plan(encoding.before_cnf, BACKENDS["search"], cover)
    return Plan(encoding, BACKENDS[DEFAULT_SAT_SOLVER], encoding.encode(problem, settings.at_most_one))


def _are_many(wanted: int | None) -> bool:
    return wanted is None or wanted > _MANY_SOLUTIONS
