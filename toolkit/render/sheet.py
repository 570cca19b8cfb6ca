"""A printable page of HTML, with boxes sized to fit A4 or Letter. Lengths are in mm."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from toolkit.core.figures import Cell, Figure
from toolkit.render.exercise import Exercise, has_pictures, rendered, words_of

PUZZLES, ANSWERS, BOTH = ("puzzles",), ("answers",), ("puzzles", "answers")  # what a page has

_WIDTH, _HEIGHT = 176, 175  # what the margins, a title, a caption and a key table leave
_HALF_WIDTH = 82
_LARGEST_BOX = {"columns": 8.5, "lines": 10, "message": 7, "squares": 10}
_SMALLEST_BOX = 4  # a pencil needs this much
_SMALLEST_BOX_BESIDE_ANOTHER = 7.5
_ANSWER_BOX = 5.5
_LINE_HEIGHT = {"lines": 1.4, "message": 2.2}  # in boxes, as the style sheet has it
_GAP = {"lines": 0.4, "message": 1}  # between words
_RULE_HEIGHT = 0.3


class Fit(NamedTuple):
    box: float
    is_wide: bool  # it needs both of the page's columns


def fit(figure: Figure) -> Fit | None:
    """The largest boxes that fit, or None if the figure is too large for a page."""
    boxes = [halves / 2 for halves in range(int(2 * _LARGEST_BOX[figure.style]), 2 * _SMALLEST_BOX - 1, -1)]
    beside_another = [Fit(box, False) for box in boxes if box >= _SMALLEST_BOX_BESIDE_ANOTHER]
    for choice in (*beside_another, *(Fit(box, True) for box in boxes)):
        across, down = _extent(figure, int(_WIDTH / choice.box))
        if (
            across * choice.box <= (_WIDTH if choice.is_wide else _HALF_WIDTH)
            and down * choice.box <= _HEIGHT
        ):
            return choice
    return None


def _extent(figure: Figure, room: int) -> tuple[float, float]:
    """How many boxes across and down, where a line has room for so many."""
    rows = figure.cell_rows
    if figure.style not in _LINE_HEIGHT:
        return max(map(len, rows)), len(rows) + _RULE_HEIGHT * (len(figure.rows) - len(rows))
    sizes = [[sum(map(_size, word)) for word in words_of(row)] for row in rows]
    lines = sum(_lines_taken(row, room) for row in sizes)
    across = max(sum(row) + _GAP[figure.style] * len(row) for row in sizes)
    return min(room, across), lines * _LINE_HEIGHT["message" if has_pictures(figure) else figure.style]


def _size(cell: Cell) -> int:
    return 1 if cell.unknown else ceil(len(cell.text.strip()) / 2)


def _lines_taken(word_sizes: list[int], room: int) -> int:
    lines, used = 1, 0
    for size in word_sizes:
        if used and used + size > room:
            lines, used = lines + 1, 0
        lines += (size - 1) // room
        used += (size - 1) % room + 2
    return lines


def answer_fit(figure: Figure) -> Fit:
    """No one writes in an answer's boxes, so they are small."""
    across, down = _extent(figure, int(_HALF_WIDTH / _ANSWER_BOX))
    if figure.style == "message" or across * _ANSWER_BOX <= _HALF_WIDTH:
        return Fit(min(_ANSWER_BOX, _HEIGHT / down), False)
    return Fit(min(_ANSWER_BOX, _WIDTH / across, _HEIGHT / down), True)


def page(title: str, exercises: Sequence[Exercise], hints: int, worked: bool, parts: Sequence[str]) -> str:
    return rendered(
        "sheet.html",
        title=title,
        exercises=exercises,
        shared_instructions=[
            x for x in exercises[0].instructions if all(x in each.instructions for each in exercises)
        ],
        hints=hints,
        worked=worked,
        parts=parts,
        fit=fit,
        answer_fit=answer_fit,
    )
