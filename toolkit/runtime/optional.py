"""Packages that only add speed or accuracy, and are left out where they would need a compiler."""

from importlib.util import find_spec
from typing import NamedTuple


class Helper(NamedTuple):
    module: str
    without_it: str
    how_to_get: str


_HELPERS = (
    Helper(
        "pocketsphinx",
        "English cryptograms are read without weighing neighbouring words",
        'pip install ".[context]" in the clone, which may need a C compiler',
    ),
    Helper("cdclkit_native", "`verify` is slower", "pip install cdclkit-native, which may need Rust"),
    Helper("numba", "`search` is slower on long work", 'pip install ".[fast]" in the clone'),
)


def missing() -> list[str]:
    """A sentence for each that is not installed."""
    return [
        f"Without {each.module.replace('_', '-')}, {each.without_it}: {each.how_to_get}."
        for each in _HELPERS
        if find_spec(each.module) is None
    ]
