"""What a placement says of single cells, and the placements that the letters themselves rule out."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Literal, NamedTuple

from toolkit.kinds.alphametic.expression import Place, Word
from toolkit.kinds.alphametic.working.model import Placement, Working
from toolkit.kinds.alphametic.working.shape import shaped_placements


class Fact(NamedTuple):
    """`cell` equals `other`, or for "nonzero" differs from it."""

    role: Literal["brought", "zero", "nonzero"]
    step: int | None
    cell: Place
    other: Place = 0


def placements(working: Working, distinct: bool) -> list[Placement]:
    """Those that might have a solution. If none might, one is kept for the solver to refute."""
    shaped = shaped_placements(working)
    return [each for each in shaped if not clash(working, cell_facts(working, each), distinct)] or shaped[:1]


def front(word: Word | None, dropped: int) -> tuple[Place, ...]:
    """The cells that are left when the last ones are dropped."""
    return word.places[: max(len(word.places) - dropped, 0)] if word else ()


def cell_facts(working: Working, placement: Placement) -> Iterator[Fact]:
    if not working.steps:
        return
    for place in working.places:
        if place not in placement:
            yield Fact("zero", None, working.digit_at(place))
    for at, (step, place) in enumerate(zip(working.steps, placement, strict=True)):
        if not step.may_be_zero:
            yield Fact("nonzero", at, working.digit_at(place))
    yield from padding_facts(working, placement) if working.multiplies else _brought_down(working, placement)


def padding_facts(working: Working, placement: Placement) -> Iterator[Fact]:
    for at, (step, place) in enumerate(zip(working.steps, placement, strict=True)):
        for cell in step.row.places[::-1][: working.padding(step, place)]:
            yield Fact("zero", at, cell)


def _brought_down(working: Working, placement: Placement) -> Iterator[Fact]:
    for at, place in enumerate(placement):
        row, lower = working.row_below(at, placement)
        brought = working.total.places[::-1][lower * working.degree : place * working.degree]
        # A row leaves out the zeros at its front, even those that were brought down.
        for cell, copy in zip_longest(brought, front(row, 0)[::-1][: len(brought)], fillvalue=0):
            if cell != copy:
                yield Fact("brought", at, cell, copy)


def clash(working: Working, facts: Iterable[Fact], distinct: bool) -> str | None:
    """Why the facts cannot all hold, if that can be seen without any arithmetic."""
    zeros: dict[Place, None] = {}
    nonzero = set(working.initials)
    for role, _, cell, other in facts:
        if role == "nonzero":
            nonzero.add(cell)
        elif role == "brought" and _differ(cell, other, distinct):
            return f"{cell} is brought down, but the row below has {other} in its place"
        elif 0 in (cell, other):
            zeros[cell or other] = None
    if 0 in nonzero:
        return f"a 0 in the {working.names.stepped} has a row that is not zero"
    for zero in zeros:
        if zero in nonzero or _differ(zero, 0, distinct):
            shown = "a '?'" if is_unknown(zero) else zero
            return f"the rows as they stand need {shown} to be 0, which it cannot be"
    letters = [zero for zero in zeros if isinstance(zero, str) and not is_unknown(zero)]
    if distinct and len(letters) > 1:
        return f"the rows as they stand need both {letters[0]} and {letters[1]} to be 0"
    return None


def _differ(cell: Place, other: Place, distinct: bool) -> bool:
    if cell == other or is_unknown(cell) or is_unknown(other):
        return False
    if isinstance(cell, int) and isinstance(other, int):
        return True
    return distinct and isinstance(cell, str) and isinstance(other, str)


def is_unknown(cell: Place) -> bool:
    return isinstance(cell, str) and cell[0] == "?"
