"""Exact cover with colours, as in Knuth's DLX programs.

A model chooses options that use each primary item once, and agree on the secondary ones. Two options agree
on an item if both give it the same colour. Each option has a primary item.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from toolkit.core.errors import Unsupported, brief
from toolkit.core.results import Fact

NO_COLOUR = 0
Use = tuple[str, str | None]  # an item, and the colour given to it
Option = tuple[Use, ...]
NumberedUse = tuple[int, int]


@dataclass(frozen=True, eq=False)
class ExactCover:
    """With its items and colours numbered: what dancing-links solvers take."""

    primary: int  # the items below this are primary
    items: int
    options: Sequence[Sequence[NumberedUse]]
    facts: Sequence[Sequence[Fact]]  # what choosing each option says about the puzzle

    def best_possible(self) -> int:
        return 0  # it has no score

    def size(self) -> dict[str, int]:
        return {"variables": len(self.options), "constraints": self.items}


class NamedCover(NamedTuple):
    """With its items by name. A primary item may have a multiplicity."""

    primary: Mapping[str, tuple[int, int]]  # the least and the most times that each is covered
    secondary: Sequence[str]
    options: Mapping[int, Option]

    def numbered(self, facts: Sequence[Sequence[Fact]]) -> ExactCover:
        for item, times in self.primary.items():
            if times != (1, 1):
                raise Unsupported(
                    f"the item {brief(item)} has a multiplicity, so this cover needs a SAT solver"
                )
        items = {item: at for at, item in enumerate((*self.primary, *self.secondary))}
        colours: dict[str | None, int] = {None: NO_COLOUR}
        uses = dict.fromkeys(chain.from_iterable(self.options.values()))
        numbers = {use: (items[use[0]], colours.setdefault(use[1], len(colours))) for use in uses}
        options = [list(map(numbers.__getitem__, option)) for option in self.options.values()]
        return ExactCover(len(self.primary), len(items), options, facts)
