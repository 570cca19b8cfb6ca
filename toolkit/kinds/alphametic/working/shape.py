"""Whether rows of these lengths, at these edges, can be a working at all, and where its steps can stand.

Only the shape counts here. A figure with a sound shape and the wrong digits simply has no solution.
"""

from collections.abc import Iterator

from toolkit.kinds.alphametic.working.lengths import (
    Misshapen,
    fault_in_numbers,
    fault_in_step,
    fault_in_totals,
)
from toolkit.kinds.alphametic.working.model import Placement, Working

MOST_DIGITS = 100  # in a row
MOST_PLACEMENTS = 2000


def shaped_placements(working: Working) -> list[Placement]:
    """Every placement that the lengths and edges allow. Raises `Misshapen` if there is none."""
    if fault := _fault_in_counts(working) or fault_in_numbers(working) or _fault_in_edges(working):
        raise fault
    partial: list[Placement] = [()]
    for at in range(len(working.steps)):
        options = [(*before, place) for before in partial for place in _next_places(working, before)]
        faults = {place: fault_in_step(working, at, place) for place in sorted({x[-1] for x in options})}
        partial = [option for option in options if not faults[option[-1]]]
        if not partial:
            message = f"this row is out of line: no digit of the {working.names.stepped} is left for it there"
            raise next(filter(None, faults.values()), Misshapen(message, "row", at))
        if len(partial) > MOST_PLACEMENTS:
            message = f"its zeros could stand in over {MOST_PLACEMENTS:,} ways; write the working in columns"
            raise Misshapen(message, "stepped")
    last_faults = {placement: fault_in_totals(working, placement) for placement in partial}
    if all(last_faults.values()):
        raise next(filter(None, last_faults.values()))
    return [placement for placement, fault in last_faults.items() if not fault]


def _fault_in_counts(working: Working) -> Misshapen | None:
    digits, name = len(working.places), working.names.stepped
    if len(working.steps) > digits:
        counted = "1 digit" if digits == 1 else f"{digits} digits"
        return Misshapen(f"this row is one too many, as the {name} has {counted}", "row", digits)
    for at, step in enumerate(working.steps):
        if step.may_be_zero and working.stated_placement is None:
            message = f"one 0 of the {name} has this row of zeros, and another has no row; leave it out"
            return Misshapen(message, "row", at)
    return None


def _fault_in_edges(working: Working) -> Misshapen | None:
    """With a row for every digit, it is known just where each belongs."""
    edges = working.stated_placement or ()
    if len(edges) == len(working.places):
        for at, (edge, place) in enumerate(zip(edges, working.places, strict=True)):
            if edge != place:
                far = "one place" if abs(edge - place) == 1 else f"{abs(edge - place)} places"
                side = "right" if edge > place else "left"
                return Misshapen(f"this row is out of line: it should end {far} further {side}", "row", at)
    return None


def _next_places(working: Working, before: Placement) -> Iterator[int]:
    at, order = len(before), working.places
    step, stated = working.steps[at], working.stated_placement
    first = order.index(before[-1]) + 1 if before else 0
    for place in order[first : len(order) - (len(working.steps) - at - 1)]:
        if working.padding(step, place) >= 0 and (stated is None or place == stated[at]):
            yield place
