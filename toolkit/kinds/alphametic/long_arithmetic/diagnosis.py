"""Why a working has no solution."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from toolkit.kinds.alphametic.long_arithmetic.placement import Misshapen, cell_facts, clash, shaped_placements
from toolkit.kinds.alphametic.long_arithmetic.working import Working


def reasons(working: Working, distinct: bool, solvable: Callable[[Working], bool]) -> Iterator[str]:
    """`solvable` says whether the puzzle has a solution with another working in this one's place."""
    clashes = [clash(working, cell_facts(working, each), distinct) for each in shaped_placements(working)]
    if all(clashes):
        unplaced = f"with fewer steps than digits the {working.names.stepped} has a 0, and no place fits one"
        yield str(clashes[0]) if len(set(clashes)) == 1 else unplaced
    for other, reason in _near_misses(working):
        with suppress(Misshapen):
            shaped_placements(other)
            if solvable(other):
                yield reason
                return


def _near_misses(working: Working) -> Iterator[tuple[Working, str]]:
    steps = tuple(replace(x, may_be_zero=x.may_be_zero or len(x.row.places) == 1) for x in working.steps)
    if working.stated_placement and steps != working.steps:
        reason = (
            f"it has a solution only if a 0 of the {working.names.stepped} has a step; write its row as 0"
        )
        yield replace(working, steps=steps), reason
    if not working.leading_zeros:
        placement = working.stated_placement if working.in_columns and not working.padded else None
        as_typed = working.placed(placement) if placement else working
        relaxed = replace(as_typed, leading_zeros=True).with_rows_of_zeros()
        yield relaxed, "it has a solution only if a row may start with zero; --leading-zeros allows that"
    if working.multiplies and working.steps[0].edge is None and not working.in_columns:
        padded = replace(working.placed([0] * len(working.steps)), padded=True)
        reason = "it has a solution only if its partial products end in padding; on one line, leave that out"
        yield padded.with_rows_of_zeros(), reason
