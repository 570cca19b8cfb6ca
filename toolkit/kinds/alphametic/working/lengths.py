"""Whether the rows of a working can be as long as they are.

Each check bounds the numbers by their lengths alone, so it never turns away a working with a solution.
"""

from typing import Literal, NamedTuple

from toolkit.kinds.alphametic.expression import Word
from toolkit.kinds.alphametic.working.model import Placement, Working
from toolkit.kinds.alphametic.working.school import root_row

Part = Literal["total", "stepped", "remainder", "row", "above"]


class Misshapen(Exception):
    def __init__(self, message: str, part: Part, step: int = 0) -> None:
        super().__init__(message)
        self.part, self.step = part, step


class _Span(NamedTuple):
    low: int
    high: int


def _span(working: Working, word: Word | None, dropped: int = 0) -> _Span:
    """The values that a number of this length can have, with its last digits dropped."""
    if word is None:
        return _Span(0, 0)
    length, base = len(word.places), working.base
    zeros = next((at for at, place in enumerate(word.places) if place != 0), length)
    low = base ** (length - 1) if length > 1 and word.places[0] in working.initials else 0
    return _Span(low // base**dropped, (base ** (length - zeros) - 1) // base**dropped)


def fault_in_numbers(working: Working) -> Misshapen | None:
    total, stepped, left = (_span(working, x) for x in (working.total, working.stepped, working.remainder))
    names, degree = working.names, working.degree
    if working.factor:
        factor = _span(working, working.factor)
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


def fault_in_step(working: Working, at: int, place: int) -> Misshapen | None:
    """Why step `at` cannot belong to the digit at this place."""
    step, base, names = working.steps[at], working.base, working.names
    higher = _span(working, working.stepped, place + 1)
    if higher.low and at == (len(working.steps) - 1 if working.multiplies else 0):
        message = f"the first digit of the {names.stepped} has no row: one is missing, or this is out of line"
        return Misshapen(message, "row", at)
    if working.factor:
        factor = _span(working, working.factor)
        least, most, past = factor.low, factor.high * (base - 1), factor.high * base
        source = f"the {names.factor} times one digit"
    else:
        least = root_row(higher.low, 1, working.degree, base)
        most, past = (root_row(higher.high, digit, working.degree, base) for digit in (base - 1, base))
        source = "this step of the root"
    row = _span(working, step.row, working.padding(step, place))
    if row.high < max(least, 1) and not step.may_be_zero:
        return Misshapen(f"this row is too short to be {source}", "row", at)
    if row.low > most:
        return Misshapen(f"this row is too long to be {source}", "row", at)
    if not working.multiplies and row.low > _above(working, at, place).high:
        return Misshapen("this row is longer than the number that it is subtracted from", "row", at)
    if _span(working, step.above).low >= past > 0:
        return Misshapen("this row is too long to be a difference with its digits brought down", "above", at)
    return None


def fault_in_totals(working: Working, placement: Placement) -> Misshapen | None:
    """Why the rows cannot add up to the product, or leave the rows under them."""
    placed = list(zip(working.steps, placement, strict=True))
    if working.multiplies:
        rows = [(_span(working, step.row, working.padding(step, place)), place) for step, place in placed]
        least = sum(row.low * working.base**place for row, place in rows)
        most = sum(row.high * working.base**place for row, place in rows)
        total = _span(working, working.total)
        if total.low > most or total.high < least:
            return Misshapen("the rows above cannot add up to a product of this length", "total")
        return None
    for at, (step, place) in enumerate(placed):
        below, lower = working.row_below(at, placement)
        left = _span(working, below, (place - lower) * working.degree)
        above, row = _above(working, at, place), _span(working, step.row)
        if left.low > above.high - row.low or left.high < above.low - row.high:
            if not below:
                return Misshapen("this row is too short to leave nothing; a remainder is missing", "row", at)
            message = "the subtraction above cannot leave a row of this length"
            return Misshapen(message, "above" if at + 1 < len(placed) else "remainder", at + 1)
    return None


def _above(working: Working, at: int, place: int) -> _Span:
    above = working.steps[at].above
    return _span(working, above) if above else _span(working, working.total, place * working.degree)
