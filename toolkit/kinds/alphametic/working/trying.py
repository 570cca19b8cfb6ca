"""A small search that tells whether one reading of a figure could be meant at all.

It decides only whether to refuse a figure that has lost its indentation. No verdict comes from it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from toolkit.kinds.alphametic.expression import Place, Word
from toolkit.kinds.alphametic.working.cells import cell_facts
from toolkit.kinds.alphametic.working.model import Placement, Working
from toolkit.kinds.alphametic.working.school import root_row

_MOST_TRIES = 400_000  # about half a second

Digits = dict[str, int]


class _TooLong(Exception):
    pass


class Trials:
    """All the searches for one figure share one allowance."""

    def __init__(self, distinct: bool) -> None:
        self._distinct, self._tries = distinct, 0

    def may_have_solution(self, working: Working, placement: Placement) -> bool:
        """False only if there is surely none."""
        zeros = [fact.cell for fact in cell_facts(working, placement) if fact.role == "zero"]
        with suppress(_TooLong):
            if (digits := self._matched(working, zeros, 0, {})) is None:
                return False
            return any(
                self._goes_on(working, placement, working.value(working.remainder, both), both)
                for chosen in self._choices(working, (working.factor or working.stepped).places, digits)
                for both in self._remainders(working, chosen)
            )
        return True

    def _remainders(self, working: Working, digits: Digits) -> Iterator[Digits]:
        past = working.value(working.factor, digits)
        if not working.factor:
            root = working.value(working.stepped, digits)
            past = (root + 1) ** working.degree - root**working.degree
        for chosen in self._choices(working, working.remainder.places if working.remainder else (), digits):
            if working.value(working.remainder, chosen) >= past:
                return
            yield chosen

    def _goes_on(self, working: Working, placement: Placement, total: int, digits: Digits) -> bool:
        """Take the step at the lowest place. `total` is the remainder and the rows below it, added up."""
        if not placement:
            return self._matched(working, working.total.places, total, digits) is not None
        if working.multiplies:
            step, place, others = working.steps[-len(placement)], placement[0], placement[1:]
        else:
            step, place, others = working.steps[len(placement) - 1], placement[-1], placement[:-1]
        base, cell = working.base, Word((working.digit_at(place),))
        factor, scale = working.value(working.factor, digits), base ** (place * working.degree)
        for chosen in self._choices(working, cell.places, digits):
            if not (digit := working.value(cell, chosen)) and not step.may_be_zero:
                continue
            row = factor * digit
            if not working.factor:
                so_far = working.value(working.stepped, digits) // base ** (place + 1)
                row = root_row(so_far, digit, working.degree, base)
            more = self._matched(working, step.row.places, row * base ** working.padding(step, place), chosen)
            if more is not None and step.above:
                more = self._matched(working, step.above.places, total // scale + row, more)
            if more is not None and self._goes_on(working, others, total + row * scale, more):
                return True
        return False

    def _choices(self, working: Working, cells: Sequence[Place], digits: Digits) -> Iterator[Digits]:
        """Each way to fill in the cells, the smallest number first."""
        unset = next((cell for cell in cells if isinstance(cell, str) and cell not in digits), None)
        if unset is None:
            yield digits
            return
        for digit in range(working.base):
            if (more := self._matched(working, [unset], digit, digits)) is not None:
                yield from self._choices(working, cells, more)

    def _matched(
        self, working: Working, cells: Sequence[Place], number: int, digits: Digits
    ) -> Digits | None:
        """The digits, with those added that make the cells spell the number."""
        self._tries += 1
        if self._tries > _MOST_TRIES:
            raise _TooLong
        if number >= working.base ** len(cells):
            return None
        for cell in reversed(cells):
            number, digit = divmod(number, working.base)
            if isinstance(cell, int) or cell in digits:
                if digit != (cell if isinstance(cell, int) else digits[cell]):
                    return None
            elif (not digit and cell in working.initials) or self._is_taken(cell, digit, digits):
                return None
            else:
                digits = {**digits, cell: digit}
        return digits

    def _is_taken(self, name: str, digit: int, digits: Digits) -> bool:
        if not self._distinct or name[0] == "?":
            return False
        return any(taken == digit and other[0] != "?" for other, taken in digits.items())
