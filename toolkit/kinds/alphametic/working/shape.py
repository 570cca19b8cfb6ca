"""Whether rows of these lengths, at these edges, can be a working at all, and where its steps can stand.

Only the shape counts here. A figure with a sound shape and the wrong digits simply has no solution.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from toolkit.kinds.alphametic.expression import Word
from toolkit.kinds.alphametic.working.model import Placement, Working
from toolkit.kinds.alphametic.working.school import root_row

MOST_DIGITS = 100  # in a row
MOST_PLACEMENTS = 2000

Part = Literal["total", "factor", "stepped", "remainder", "row", "above"]


class Misshapen(Exception):
    def __init__(self, message: str, part: Part, step: int = 0) -> None:
        super().__init__(message)
        self.part, self.step = part, step


class _Span(NamedTuple):
    low: int
    high: int

    def without(self, digits: int, base: int) -> "_Span":
        """What is left when the last digits are dropped."""
        return _Span(self.low // base**digits, self.high // base**digits)


def shaped_placements(working: Working) -> list[Placement]:
    """Every placement that the lengths and edges allow. Raises `Misshapen` if there is none."""
    _check_counts(working)
    _check_numbers(working)
    if working.stated_placement is not None:
        _check_edges(working, working.stated_placement)
    partial: list[Placement] = [()]
    for at in range(len(working.steps)):
        options = [(*before, place) for before in partial for place in _next_places(working, before)]
        faults = {place: _fault(working, at, place) for place in {option[-1] for option in options}}
        partial = [option for option in options if not faults[option[-1]]]
        if not partial:
            raise next(filter(None, faults.values()), _out_of_line(working, at))
        if len(partial) > MOST_PLACEMENTS:
            message = f"its zeros could stand in over {MOST_PLACEMENTS:,} ways; write the working in columns"
            raise Misshapen(message, "stepped")
    return partial


def _check_counts(working: Working) -> None:
    digits, name = len(working.places), working.names.stepped
    if len(working.steps) > digits:
        counted = "1 digit" if digits == 1 else f"{digits} digits"
        raise Misshapen(f"this row is one too many, as the {name} has {counted}", "row", digits)
    for at, step in enumerate(working.steps):
        if step.may_be_zero and working.stated_placement is None:
            message = f"one 0 of the {name} has this row of zeros, and another has no row; leave it out"
            raise Misshapen(message, "row", at)


def _check_numbers(working: Working) -> None:
    total, stepped, left = (_span(working, x) for x in (working.total, working.stepped, working.remainder))
    if working.remainder and len(set(working.remainder.places)) == 1:
        left = _Span(0, left.high)  # it may be a row of zeros
    names, degree = working.names, working.degree
    if working.factor:
        factor = _span(working, working.factor)
        least, most, past = factor.low * stepped.low, factor.high * stepped.high, factor.high
        others = f"this {names.factor} and {names.stepped}"
    else:
        least, most = stepped.low**degree, stepped.high**degree
        past, others = (stepped.high + 1) ** degree - most, "this root"
    if left.low >= past > 0:
        raise Misshapen(f"this remainder is too long for the {names.factor or 'root'}", "remainder")
    if total.low > most + left.high:
        raise Misshapen(f"the {names.total} is too long for {others}", "total")
    groups = -(-len(working.total.places) // degree)
    if total.high < least or (groups < len(working.places) and not working.multiplies):
        raise Misshapen(f"the {names.total} is too short for {others}", "total")


def _check_edges(working: Working, edges: Placement) -> None:
    """With a row for every digit, the first that strays is the one to point at."""
    if len(edges) == len(working.places):
        for at, (edge, place) in enumerate(zip(edges, working.places, strict=True)):
            if edge != place:
                raise _out_of_line(working, at)


def _out_of_line(working: Working, at: int) -> Misshapen:
    message = f"this row is out of line: it ends where the next digit of the {working.names.stepped} cannot"
    return Misshapen(f"{message} put it", "row", at)


def _next_places(working: Working, before: Placement) -> Iterator[int]:
    at, order = len(before), working.places
    step, stated = working.steps[at], working.stated_placement
    first = order.index(before[-1]) + 1 if before else 0
    for place in order[first : len(order) - (len(working.steps) - at - 1)]:
        if working.padding(step, place) >= 0 and (stated is None or place == stated[at]):
            yield place


def _fault(working: Working, at: int, place: int) -> Misshapen | None:
    """Why step `at` cannot belong to the digit at this place."""
    step, base, names = working.steps[at], working.base, working.names
    stepped = _span(working, working.stepped)
    is_highest = at == (len(working.steps) - 1 if working.multiplies else 0)
    if is_highest and stepped.without(place + 1, base).low:
        message = (
            f"the first digit of the {names.stepped} has no row: one is missing, or this one is out of line"
        )
        return Misshapen(message, "row", at)
    if working.factor:
        factor = _span(working, working.factor)
        least, most, past = factor.low, factor.high * (base - 1), factor.high * base
        source = f"the {names.factor} times one digit"
    else:
        so_far = stepped.without(place + 1, base)
        least = root_row(so_far.low, 1, working.degree, base)
        most, past = (root_row(so_far.high, digit, working.degree, base) for digit in (base - 1, base))
        source = "this step of the root"
    row = _span(working, step.row).without(working.padding(step, place), base)
    if step.may_be_zero and (working.leading_zeros or len(set(step.row.places)) == 1):
        row = _Span(0, row.high)
    elif row.high < max(least, 1):
        return Misshapen(f"this row is too short to be {source}", "row", at)
    if row.low > most:
        return Misshapen(f"this row is too long to be {source}", "row", at)
    if working.multiplies:
        return None
    front = _span(working, working.total).without(place * working.degree, base)
    above = _span(working, step.above) if step.above else front
    if row.low > above.high:
        return Misshapen("this row is longer than the number that it is subtracted from", "row", at)
    if step.above and above.low >= past and not step.may_be_zero:
        return Misshapen("this row is too long to be a difference with its digits brought down", "above", at)
    return None


def _span(working: Working, word: Word | None) -> _Span:
    """The values that a number of this length can have."""
    if word is None:
        return _Span(0, 0)
    length = len(word.places)
    zeros = next((at for at, place in enumerate(word.places) if place != 0), length)
    is_full = length > 1 and not zeros and not working.leading_zeros
    return _Span(working.base ** (length - 1) if is_full else 0, working.base ** (length - zeros) - 1)
