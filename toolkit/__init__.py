"""Solve letter puzzles with SAT and SMT solvers, and prove the answers."""

import os
from importlib import import_module

TYPE_CHECKING = False  # importing `typing` would lengthen the moment in which Ctrl-C gives a traceback

if TYPE_CHECKING:
    from toolkit.api import (
        BackendError,
        Cipher,
        Cover,
        PlainSum,
        PuzzleError,
        Result,
        Solution,
        compare,
        decode,
        explain,
        export,
        generate_cryptogram,
        generate_grids,
        generate_sums,
        list_backends,
        prove,
        solve,
        verify,
    )

__all__ = [
    "BackendError",
    "Cipher",
    "Cover",
    "PlainSum",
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

if not TYPE_CHECKING:  # a type checker would take any misspelt name for one of these

    def __getattr__(name: str) -> object:
        """The API is imported on first use, so that importing the package costs nothing."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.api"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
