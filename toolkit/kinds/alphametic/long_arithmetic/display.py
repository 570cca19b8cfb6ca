"""A working drawn in columns, however it was written."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from toolkit.core.figures import BLANK, Cell, Figure, HorizontalRule, Row
from toolkit.kinds.alphametic.ast import Word
from toolkit.kinds.alphametic.long_arithmetic.placement import placements
from toolkit.kinds.alphametic.long_arithmetic.working import Placement, Working


@dataclass(frozen=True, kw_only=True)
class _OpenFigure(Figure):
    """The text does not say where the zeros are, so the rows stand at the left until an answer does."""

    working: Working

    def filled(self, answer: Mapping[str, int | str], marked: Container[str] = ()) -> Self:
        working, placed = self.working, self
        if all(isinstance(cell, int) or cell in answer for cell in working.stepped.places):
            placement = working.placement_in(answer)
            if placement in placements(working, distinct=False):
                drawn = _drawn_rows(working, placement)
                placed = replace(self, rows=drawn + self.rows[len(drawn) :])
        return Figure.filled(placed, answer, marked)


def working_figure(working: Working, distinct: bool, key: Sequence[str]) -> Figure:
    first, *others = placements(working, distinct)
    if others and not working.padded:
        return _OpenFigure(_drawn_rows(working, None), "columns", tuple(key), working=working)
    return Figure(_drawn_rows(working, first), "columns", tuple(key))


def _drawn_rows(working: Working, placement: Placement | None) -> tuple[Row, ...]:
    """With no placement, the steps are set against the left."""
    return _multiplication(working, placement) if working.multiplies else _subtractions(working, placement)


def _multiplication(working: Working, placement: Placement | None) -> tuple[Row, ...]:
    assert working.factor
    edges = [step.edge for step in working.steps] if working.padded else placement or [0] * len(working.steps)
    partials = [
        _cells(step.row) + (BLANK,) * (edge or 0) for step, edge in zip(working.steps, edges, strict=True)
    ]
    top, multiplier, total = map(_cells, (working.factor, working.stepped, working.total))
    end = 1 + max(map(len, (top, multiplier, *partials, total)))
    return (
        _ending(end, top),
        (Cell("x "), *_ending(end - 1, multiplier)),
        HorizontalRule(0, end),
        *(_ending(end, row) if placement else (BLANK, *row) for row in partials),
        HorizontalRule(0, end),
        _ending(end, total),
    )


def _subtractions(working: Working, placement: Placement | None) -> tuple[Row, ...]:
    bracket = (*_cells(working.factor), Cell(")")) if working.factor else (Cell(working.root_sign),)
    total, degree = _cells(working.total), working.degree
    lines = [
        (_cells(row), place * degree)
        for step, place in zip(working.steps, placement or [0] * len(working.steps), strict=True)
        for row in (step.above, step.row)
        if row
    ]
    remainder = _cells(working.remainder) if working.remainder else ()
    end = max([len(bracket) + len(total), len(remainder), *(len(cells) + short for cells, short in lines)])
    start = end - len(total)
    spread = [cell for digit in _cells(working.stepped) for cell in (*[BLANK] * (degree - 1), digit)]
    drawn: list[Row] = [
        _ending(end, spread[degree - 1 :]),
        HorizontalRule(start - 1, end),
        _ending(end, bracket + total),
    ]
    if not working.steps:
        aside = (Cell(" r "), *remainder) if remainder else ()
        return (_ending(end, spread[degree - 1 :]) + aside, *drawn[1:])
    longest = 0
    for at, (cells, short) in enumerate(lines):
        stop = end - short if placement else start + len(cells)
        drawn.append(_ending(stop, cells))
        longest = max(longest, len(cells))
        if at % 2 == 0:
            drawn.append(HorizontalRule(stop - longest if placement else start, stop))
            longest = 0
    if remainder:
        drawn.append(_ending(end if placement else start + len(remainder), remainder))
    return tuple(drawn)


def _ending(end: int, cells: Sequence[Cell]) -> tuple[Cell, ...]:
    return (*[BLANK] * (end - len(cells)), *cells)


def _cells(word: Word) -> tuple[Cell, ...]:
    return tuple(
        Cell("?" if x[0] == "?" else x, x) if isinstance(x, str) else Cell(str(x)) for x in word.places
    )
