"""Deletion-based minimisation, as it is used to find minimal unsatisfiable cores."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def irredundant(
    items: Sequence[Item], suffices: Callable[[list[Item]], bool], order: Iterable[Item] | None = None
) -> list[Item]:
    """Drop each item in turn, if the rest still suffice. `order` says which to try; by default, all.

    An item that is needed stays needed as others go, so one pass leaves none to spare. That need not be
    the smallest such set.

    >>> irredundant([5, 1, 4, 2], lambda kept: sum(kept) >= 6)
    [4, 2]
    """
    kept = list(items)
    for item in items if order is None else order:
        if suffices(fewer := [each for each in kept if each != item]):
            kept = fewer
    return kept
