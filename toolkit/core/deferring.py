"""Name a module's functions without importing it, so that a command loads only what it calls.

Import the same modules under `if TYPE_CHECKING:`, and defer them in its `else:`. Types are then checked.
"""

from functools import partial
from importlib import import_module
from typing import Any


class Deferred:
    """Stands for a module's functions, and for nothing else in it. The first call imports it."""

    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, function: str) -> partial[Any]:
        if function.startswith("_"):  # `inspect` and `doctest` probe for such names
            raise AttributeError(function)
        return partial(_call, self._module, function)


def deferred(package: str, *modules: str) -> list[Deferred]:
    return [Deferred(f"{package}.{module}") for module in modules]


def _call(module: str, function: str, /, *arguments: Any, **keywords: Any) -> Any:
    return getattr(import_module(module), function)(*arguments, **keywords)
