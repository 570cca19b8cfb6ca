"""Solve letter puzzles with SAT and SMT solvers, and prove the answers."""

import os
from importlib import import_module

TYPE_CHECKING = False  # importing `typing` would lengthen the moment in which Ctrl-C gives a traceback

if TYPE_CHECKING:
    from toolkit.core.errors import BackendError, PuzzleError
    from toolkit.core.results import Result, Solution
    from toolkit.jobs.certificates.proving import prove
    from toolkit.jobs.certificates.verifying import verify
    from toolkit.jobs.compare.runs import compare
    from toolkit.jobs.explain.explaining import explain
    from toolkit.jobs.export.decoding import decode
    from toolkit.jobs.export.writing import export
    from toolkit.jobs.generate.cryptograms import generate_cryptogram
    from toolkit.jobs.generate.grids import generate_grids
    from toolkit.jobs.generate.sums import generate_sums
    from toolkit.jobs.listing import list_backends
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
    "compare": "jobs.compare.runs",
    "decode": "jobs.export.decoding",
    "explain": "jobs.explain.explaining",
    "export": "jobs.export.writing",
    "generate_cryptogram": "jobs.generate.cryptograms",
    "generate_grids": "jobs.generate.grids",
    "generate_sums": "jobs.generate.sums",
    "list_backends": "jobs.listing",
    "prove": "jobs.certificates.proving",
    "solve": "jobs.solve",
    "verify": "jobs.certificates.verifying",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
