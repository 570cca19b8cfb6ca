"""Every backend: what it takes, where it lives and how to get it."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from toolkit.backends.session import Session
from toolkit.core.errors import NotInstalled, PuzzleError, brief
from toolkit.formulas.cnf import Cnf
from toolkit.formulas.exact_cover import ExactCover
from toolkit.formulas.integer.terms import Arithmetic

Formula = Arithmetic | Cnf | ExactCover


class Backend(NamedTuple):
    name: str
    load: Callable[[], type[Session]]  # imports the solver
    takes: tuple[type, ...]
    distribution: str = "puzzlesat"
    imports: str = "toolkit"
    how_to_get: str = ""
    runs_here: bool = True
    prunes_itself: bool = False  # so that pruning its arithmetic first would only repeat the work
    lists: bool = True  # False if it only counts
    needs_a_worker: bool = False  # it ignores Ctrl-C, or prints whatever it is told
    compared: bool = False  # whether `compare` runs it when no backend is named
    maxsat: bool = False  # whether it gives cores and can be stopped, as MaxSAT needs
    is_program: bool = False  # an outside program, whose command follows the colon in its name

    def open(self, formula: Formula, seed: int = 0) -> Session:
        argument = self.name.partition(":")[2] if self.is_program else self.name
        return self.load()(formula, argument, seed)


DEFAULT_SAT_SOLVER = "glucose42"
# Left out: PySAT's `cryptosat`, which only wraps another package; use exec:cryptominisat5.
_PYSAT = (
    *("cadical103", "cadical153", "cadical195", "cadical300", "ergo", "gluecard3", "gluecard4", "glucose3"),
    *("glucose4", "glucose42", "kissat404", "lingeling", "maplechrono", "maplecm", "maplesat", "mergesat3"),
    *("minicard", "minisat22", "minisatep", "minisatgh"),
)
_GANAK_WHEELS = " (Linux or Apple silicon, Python 3.11 to 3.13)"
_COMPARED = ("cadical195", "glucose42", "kissat404")
_FOR_MAXSAT = ("glucose42", "glucose4", "glucose3", "minisat22")
# PySAT's Windows build leaves out the last, and the other two crash there, under Wine at least.
_NOT_ON_WINDOWS = ("cadical300", "kissat404", "ergo")


def _z3() -> type[Session]:
    from toolkit.backends.z3 import Z3Session

    return Z3Session


def _search() -> type[Session]:
    from toolkit.backends.search.solver import SearchSession

    return SearchSession


def _cpsat() -> type[Session]:
    from toolkit.backends.cpsat import CpSatSession

    return CpSatSession


def _xcover() -> type[Session]:
    from toolkit.backends.xcover import XcoverSession

    return XcoverSession


def _ganak() -> type[Session]:
    from toolkit.backends.ganak import GanakSession

    return GanakSession


def _pysat() -> type[Session]:
    from toolkit.backends.pysat import PysatSession

    return PysatSession


def _dimacs_program() -> type[Session]:
    from toolkit.backends.external import DimacsProgram

    return DimacsProgram


def _smt_program() -> type[Session]:
    from toolkit.backends.external import SmtProgram

    return SmtProgram


def _pysat_row(name: str) -> Backend:
    row = Backend(name, _pysat, (Cnf,), "python-sat", "pysat", "upgrade python-sat")
    if sys.platform == "win32" and name in _NOT_ON_WINDOWS:
        return row._replace(runs_here=False, how_to_get="it needs Linux or macOS")
    return row._replace(compared=name in _COMPARED, maxsat=name in _FOR_MAXSAT)


def _extra(name: str) -> str:
    return f'pip install ".[{name}]" in the clone'


BACKENDS = {
    backend.name: backend
    for backend in (
        Backend("z3", _z3, (Arithmetic, Cnf), "z3-solver", "z3", "pip install z3-solver", compared=True),
        Backend(
            "search",
            _search,
            (Arithmetic, ExactCover),
            prunes_itself=True,
            compared=True,
        ),
        Backend("cpsat", _cpsat, (Arithmetic, Cnf), "ortools", "ortools", _extra("cpsat"), compared=True),
        Backend("xcover", _xcover, (ExactCover,), "xcover", "xcover", _extra("fast"), needs_a_worker=True),
        Backend(
            "ganak",
            _ganak,
            (Cnf,),
            "pyganak",
            "pyganak",
            _extra("count") + _GANAK_WHEELS,
            lists=False,
            needs_a_worker=True,
        ),
        *map(_pysat_row, _PYSAT),
        Backend("exec:", _dimacs_program, (Cnf,), is_program=True),
        Backend("smt:", _smt_program, (Arithmetic, Cnf), is_program=True),
    )
}


def runs_a_program(name: str | None) -> bool:
    prefix, colon, _ = (name or "").partition(":")
    return prefix + colon in BACKENDS and BACKENDS[prefix + colon].is_program


def needs_a_worker(name: str | None) -> bool:
    """Even with no time limit: a worker can be killed, clears up after a program, and prints nothing."""
    return runs_a_program(name) or (name in BACKENDS and BACKENDS[name].needs_a_worker)


def is_installed(backend: Backend) -> bool:
    if not backend.runs_here or find_spec(backend.imports) is None:
        return False
    return backend.load is not _pysat or hasattr(import_module("pysat.solvers").SolverNames, backend.name)


def backend_named(name: str) -> Backend:
    prefix, colon, command = name.partition(":")
    backend = BACKENDS.get(prefix + colon)
    if backend is None:
        from difflib import get_close_matches

        guess = "".join(f" (did you mean {close}?)" for close in get_close_matches(name.lower(), BACKENDS, 1))
        raise PuzzleError(f"no backend is called {brief(name)}{guess}; `puzzlesat backends` lists them")
    if backend.is_program:
        from toolkit.runtime.programs import command_words

        command_words(command)
    elif not is_installed(backend):
        raise NotInstalled(f"the backend {name} is not installed: {backend.how_to_get}")
    return backend._replace(name=name)
