"""Run a kernel as plain Python or, once that has proved slow and Numba is installed, compiled."""

import time
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import Any

from toolkit.backends.search import kernel

# Loading Numba takes about this long, so waiting for it sooner could not pay.
_PATIENCE_SECONDS = 0.4
WORTH_COMPILING = 200  # puzzles to screen in one call


class Accelerator:
    def __init__(self) -> None:
        self._plain_seconds = 0.0

    @property
    def compiling(self) -> bool:
        return self._plain_seconds >= _PATIENCE_SECONDS and has_numba() and _numba_loads()

    def lose_patience(self) -> None:
        """Compile from now on: the work ahead is known to be long."""
        self._plain_seconds = _PATIENCE_SECONDS

    def call(self, function: Callable[..., int], *arguments: Any, fits_64_bits: bool = True) -> int:
        """The arguments are integers, lists of them and frames. Changes to them are kept."""
        if not (fits_64_bits and self.compiling):
            start = time.perf_counter()
            result = function(*arguments)
            self._plain_seconds += time.perf_counter() - start
            return result
        arrays = [_as_arrays(argument) for argument in arguments]
        result = _compiled(function)(*arrays)
        _copy_back(arguments, arrays)
        return result


ACCELERATOR = Accelerator()


@cache
def has_numba() -> bool:
    return find_spec("numba") is not None


@cache
def _numba_loads() -> bool:
    try:
        from numba.extending import register_jitable
    except ImportError:  # such as a NumPy that is too new for it
        return False
    for helper in (kernel.begin, kernel.advance):
        register_jitable(helper)
    return True


@cache
def _compiled(function: Callable[..., int]) -> Callable[..., int]:
    from numba import njit

    try:
        compiled: Callable[..., int] = njit(cache=True)(function)
    except RuntimeError:  # nowhere to keep the cache
        compiled = njit(function)
    return compiled


def _as_arrays(argument: Any) -> Any:
    import numpy

    if isinstance(argument, tuple):
        return tuple([numpy.array(each, numpy.int64) for each in argument])
    return numpy.array(argument, numpy.int64) if isinstance(argument, list) else argument


def _copy_back(arguments: Any, arrays: Any) -> None:
    for argument, array in zip(arguments, arrays, strict=True):
        if isinstance(argument, tuple):
            _copy_back(argument, array)
        elif isinstance(argument, list):
            argument[:] = array.tolist()
