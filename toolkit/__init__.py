"""Solve letter puzzles with SAT and SMT solvers, and prove the answers."""

import os
from importlib import import_module

TYPE_CHECKING = False  # importing `typing` would lengthen the moment in which Ctrl-C gives a traceback

if TYPE_CHECKING:
    from toolkit.core.errors import BackendError, PuzzleError
    from toolkit.core.results import Result, Solution
    from toolkit.jobs.certificates.prove import prove
    from toolkit.jobs.certificates.verify import verify
    from toolkit.jobs.compare.compare import compare
    from toolkit.jobs.explain.explain import explain
    from toolkit.jobs.export.decode import decode
    from toolkit.jobs.export.export import export
    from toolkit.jobs.generate.cryptograms import generate_cryptogram
    from toolkit.jobs.generate.grids import generate_grids
    from toolkit.jobs.generate.sums import generate_sums
    from toolkit.jobs.list_backends import list_backends
    from toolkit.jobs.solve import solve

__all__ = [
    "BackendError",
    "PuzzleError",
    "Result",
    "Solution",
    "compare",
    "decode",
    "explain",
    "export",
    "generate_cryptogram",
    "generate_grids",
    "generate_sums",
    "list_backends",
    "prove",
    "solve",
    "verify",
]

# A clone without symbolic links has `encodings/` and `data/` only beside the package.
if not os.path.isdir(os.path.join(__path__[0], "encodings")):
    __path__.append(os.path.dirname(__path__[0]))

# Each name is imported on first use, so that importing the package costs nothing.
_HOMES = {
    "BackendError": "core.errors",
    "PuzzleError": "core.errors",
    "Result": "core.results",
    "Solution": "core.results",
    "compare": "jobs.compare.compare",
    "decode": "jobs.export.decode",
    "explain": "jobs.explain.explain",
    "export": "jobs.export.export",
    "generate_cryptogram": "jobs.generate.cryptograms",
    "generate_grids": "jobs.generate.grids",
    "generate_sums": "jobs.generate.sums",
    "list_backends": "jobs.list_backends",
    "prove": "jobs.certificates.prove",
    "solve": "jobs.solve",
    "verify": "jobs.certificates.verify",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
