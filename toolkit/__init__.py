"""Solve letter puzzles with SAT and SMT solvers, and prove the answers."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from toolkit.backends.listing import list_backends
    from toolkit.certificates.proving import prove
    from toolkit.certificates.verifying import verify
    from toolkit.comparing.runs import compare
    from toolkit.decoding import decode
    from toolkit.errors import BackendError, PuzzleError
    from toolkit.exporting import export
    from toolkit.generating.cryptograms import generate_cryptogram
    from toolkit.generating.grids import generate_grids
    from toolkit.generating.sums import generate_sums
    from toolkit.results import Result, Solution
    from toolkit.solving import solve

__all__ = [
    "BackendError",
    "PuzzleError",
    "Result",
    "Solution",
    "compare",
    "decode",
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
    "BackendError": "errors",
    "PuzzleError": "errors",
    "Result": "results",
    "Solution": "results",
    "compare": "comparing.runs",
    "decode": "decoding",
    "export": "exporting",
    "generate_cryptogram": "generating.cryptograms",
    "generate_grids": "generating.grids",
    "generate_sums": "generating.sums",
    "list_backends": "backends.listing",
    "prove": "certificates.proving",
    "solve": "solving",
    "verify": "certificates.verifying",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
