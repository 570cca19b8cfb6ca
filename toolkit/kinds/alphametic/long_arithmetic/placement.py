"""Which digit of the multiplier, quotient or root each row of a working belongs to.

A digit 0 has no row. So with a quotient of three digits and only two steps, the text may not say whether
the 0 is in the tens or the units. Each such choice is a placement.

`shaped_placements` goes by the rows' lengths and edges alone, and bounds each number by its length, so it
never turns away a working with a solution. If none fits, the text is malformed. `placements` also drops
those that the letters plainly contradict. A sound shape with the wrong digits simply has no solution.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest
from math import comb
from typing import Literal, NamedTuple

from toolkit.kinds.alphametic.ast import Place, Word
from toolkit.kinds.alphametic.long_arithmetic.working import Placement, Working

MOST_DIGITS = 100  # in a row
MOST_PLACEMENTS = 2000


Part = Literal["total", "stepped", "remainder", "row", "above"]


class CellFact(NamedTuple):
    """`cell` equals `other`, or for "nonzero" differs from it."""

    role: Literal["brought", "zero", "nonzero"]
    step: int | None
    cell: Place
    other: Place = 0


class Misshapen(Exception):
    def __init__(self, message: str, part: Part, step: int = 0) -> None:
        super().__init__(message)
        self.part, self.step = part, step


class _Range(NamedTuple):
    low: int
    high: int


def shaped_placements(working: Working) -> list[Placement]:
    """Every placement that the lengths and edges allow. Raises `Misshapen` if there is none."""
    if fault := _fault_in_counts(working) or _fault_in_numbers(working) or _fault_in_edges(working):
        raise fault
    partial: list[Placement] = [()]
    for at in range(len(working.steps)):
        options = [(*before, place) for before in partial for place in _next_places(working, before)]
        faults = {place: _fault_in_step(working, at, place) for place in sorted({x[-1] for x in options})}
        partial = [option for option in options if not faults[option[-1]]]
        if not partial:
            message = f"this row is out of line: no digit of the {working.names.stepped} is left for it there"
            raise next(filter(None, faults.values()), Misshapen(message, "row", at))
        if len(partial) > MOST_PLACEMENTS:
            message = f"its zeros could stand in over {MOST_PLACEMENTS:,} ways; write the working in columns"
            raise Misshapen(message, "stepped")
    last_faults = {placement: _fault_in_totals(working, placement) for placement in partial}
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


def placements(working: Working, distinct: bool) -> list[Placement]:
    """Those that might have a solution. If none might, one is kept for the solver to refute."""
    shaped = shaped_placements(working)
    return [each for each in shaped if not clash(working, cell_facts(working, each), distinct)] or shaped[:1]


def front(word: Word | None, dropped: int) -> tuple[Place, ...]:
    """The cells that are left when the last ones are dropped."""
    return word.places[: max(len(word.places) - dropped, 0)] if word else ()


def cell_facts(working: Working, placement: Placement) -> Iterator[CellFact]:
    if not working.steps:
        return
    for place in working.places:
        if place not in placement:
            yield CellFact("zero", None, working.digit_at(place))
    for at, (step, place) in enumerate(zip(working.steps, placement, strict=True)):
        if not step.may_be_zero:
            yield CellFact("nonzero", at, working.digit_at(place))
    yield from padding_facts(working, placement) if working.multiplies else _brought_down(working, placement)


def padding_facts(working: Working, placement: Placement) -> Iterator[CellFact]:
    for at, (step, place) in enumerate(zip(working.steps, placement, strict=True)):
        for cell in step.row.places[::-1][: working.padding(step, place)]:
            yield CellFact("zero", at, cell)


def _brought_down(working: Working, placement: Placement) -> Iterator[CellFact]:
    for at, place in enumerate(placement):
        row, lower = working.row_below(at, placement)
        brought = working.total.places[::-1][lower * working.degree : place * working.degree]
        # A row leaves out the zeros at its front, even those that were brought down.
        for cell, copy in zip_longest(brought, front(row, 0)[::-1][: len(brought)], fillvalue=0):
            if cell != copy:
                yield CellFact("brought", at, cell, copy)


def clash(working: Working, facts: Iterable[CellFact], distinct: bool) -> str | None:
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


def _range(working: Working, word: Word | None, dropped: int = 0) -> _Range:
    """The values that a number of this length can have, with its last digits dropped."""
    if word is None:
        return _Range(0, 0)
    length, base = len(word.places), working.base
    zeros = next((at for at, place in enumerate(word.places) if place != 0), length)
    low = base ** (length - 1) if length > 1 and word.places[0] in working.initials else 0
    return _Range(low // base**dropped, (base ** (length - zeros) - 1) // base**dropped)


def _fault_in_numbers(working: Working) -> Misshapen | None:
    total, stepped, left = (_range(working, x) for x in (working.total, working.stepped, working.remainder))
    names, degree = working.names, working.degree
    if working.factor:
        factor = _range(working, working.factor)
        least, most, past = factor.low * stepped.low, factor.high * stepped.high, factor.high
        others = f"this {names.factor} and {names.stepped}"
    else:
        least, most = stepped.low**degree, stepped.high**degree
        past, others = (stepped.high + 1) ** degree - most, "this root"
    if left.low >= past > 0:
        return Misshapen(f"this remainder is too long for the {names.factor or 'root'}", "remainder")
    if total.low > most + left.high:
        return Misshapen(f"the {names.total} is too long for {others}", "total")
    groups = -(-len(working.total.places) // degree)
    if total.high < least or (groups < len(working.places) and not working.multiplies):
        return Misshapen(f"the {names.total} is too short for {others}", "total")
    return None


def _fault_in_step(working: Working, at: int, place: int) -> Misshapen | None:
    """Why step `at` cannot belong to the digit at this place."""
    step, base, names = working.steps[at], working.base, working.names
    higher = _range(working, working.stepped, place + 1)
    if higher.low and at == (len(working.steps) - 1 if working.multiplies else 0):
        message = f"the first digit of the {names.stepped} has no row: one is missing, or this is out of line"
        return Misshapen(message, "row", at)
    if working.factor:
        factor = _range(working, working.factor)
        least, most, past = factor.low, factor.high * (base - 1), factor.high * base
        source = f"the {names.factor} times one digit"
    else:
        least = _root_row(higher.low, 1, working.degree, base)
        most, past = (_root_row(higher.high, digit, working.degree, base) for digit in (base - 1, base))
        source = "this step of the root"
    row = _range(working, step.row, working.padding(step, place))
    if row.high < max(least, 1) and not step.may_be_zero:
        return Misshapen(f"this row is too short to be {source}", "row", at)
    if row.low > most:
        return Misshapen(f"this row is too long to be {source}", "row", at)
    if not working.multiplies and row.low > _above(working, at, place).high:
        return Misshapen("this row is longer than the number that it is subtracted from", "row", at)
    if _range(working, step.above).low >= past > 0:
        return Misshapen("this row is too long to be a difference with its digits brought down", "above", at)
    return None


def _fault_in_totals(working: Working, placement: Placement) -> Misshapen | None:
    """Why the rows cannot add up to the product, or leave the rows under them."""
    placed = list(zip(working.steps, placement, strict=True))
    if working.multiplies:
        rows = [(_range(working, step.row, working.padding(step, place)), place) for step, place in placed]
        least = sum(row.low * working.base**place for row, place in rows)
        most = sum(row.high * working.base**place for row, place in rows)
        total = _range(working, working.total)
        if total.low > most or total.high < least:
            return Misshapen("the rows above cannot add up to a product of this length", "total")
        return None
    for at, (step, place) in enumerate(placed):
        below, lower = working.row_below(at, placement)
        left = _range(working, below, (place - lower) * working.degree)
        above, row = _above(working, at, place), _range(working, step.row)
        if left.low > above.high - row.low or left.high < above.low - row.high:
            if not below:
                return Misshapen("this row is too short to leave nothing; a remainder is missing", "row", at)
            message = "the subtraction above cannot leave a row of this length"
            return Misshapen(message, "above" if at + 1 < len(placed) else "remainder", at + 1)
    return None


def _root_row(so_far: int, digit: int, degree: int, base: int) -> int:
    """Written out again, as `school.py` checks the answers and must share nothing with their constraints."""
    shifted = so_far * base
    return sum(comb(degree, k) * shifted ** (degree - k) * digit**k for k in range(1, degree + 1))


def _above(working: Working, at: int, place: int) -> _Range:
    above = working.steps[at].above
    return _range(working, above) if above else _range(working, working.total, place * working.degree)


def reasons(working: Working, distinct: bool, solvable: Callable[[Working], bool]) -> Iterator[str]:
    """Why it has no solution. `solvable` says whether the puzzle has one with another working."""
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
