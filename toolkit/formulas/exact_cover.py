"""Exact cover with colours, over numbered items: what dancing-links solvers take."""

from collections.abc import Sequence
from dataclasses import dataclass

from toolkit.core.answer_tables import Fact

NO_COLOUR = 0
Use = tuple[int, int]  # an item, and the colour given to it


@dataclass(frozen=True, eq=False)
class ExactCover:
    """A model chooses options that use each primary item once, and agree on the secondary ones.

    Two options agree on an item if both give it the same colour. Each option has a primary item.
    """

    primary: int  # the items below this are primary
    items: int
    options: Sequence[Sequence[Use]]
    facts: Sequence[Sequence[Fact]]  # what choosing each option says about the puzzle

    def size(self) -> dict[str, int]:
        return {"variables": len(self.options), "constraints": self.items}
