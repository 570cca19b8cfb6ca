"""Puzzles as one self-contained page of HTML, with boxes sized to fit A4 or Letter. Lengths are in mm."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from math import ceil
from typing import NamedTuple

from toolkit.core.figures import BLANK, Cell, Figure, HorizontalRule
from toolkit.core.results import Answer
from toolkit.core.steps import Difficulty, Step, parts_of

Word = list[Cell]

_WIDTH, _HEIGHT = 176, 175  # what the margins, a title, a caption and a key table leave
_HALF_WIDTH = 82
_LARGEST_BOX = {"columns": 10, "lines": 10, "message": 7, "squares": 10}
_SMALLEST_BOX = 4  # a pencil needs this much
_SMALLEST_BOX_BESIDE_ANOTHER = 7.5
_LINE_HEIGHT = {"lines": 1.4, "message": 2.2}  # in boxes, as the style sheet has it
_RULE_HEIGHT = 0.3


class Fit(NamedTuple):
    box: float
    is_wide: bool  # it needs both of the page's columns


def fit(figure: Figure) -> Fit | None:
    """The largest boxes that fit, or None if the figure is too large for a page."""
    boxes = [halves / 2 for halves in range(2 * _LARGEST_BOX[figure.style], 2 * _SMALLEST_BOX - 1, -1)]
    beside_another = [Fit(box, False) for box in boxes if box >= _SMALLEST_BOX_BESIDE_ANOTHER]
    for choice in (*beside_another, *(Fit(box, True) for box in boxes)):
        across, down = _extent(figure, int(_WIDTH / choice.box))
        if (
            across * choice.box <= (_WIDTH if choice.is_wide else _HALF_WIDTH)
            and down * choice.box <= _HEIGHT
        ):
            return choice
    return None


def _words_of(row: tuple[Cell, ...]) -> list[Word]:
    """The runs of cells between which a row may wrap."""
    words: list[Word] = [[]]
    for cell in row:
        if cell.text.strip():
            words[-1].append(cell)
        if not cell.text.strip() or cell.text.endswith(" "):
            words.append([])
    return [word for word in words if word]


def _extent(figure: Figure, room: int) -> tuple[float, float]:
    """How many boxes across and down, where a line has room for so many."""
    rows = [row for row in figure.rows if not isinstance(row, HorizontalRule)]
    if figure.style not in _LINE_HEIGHT:
        return max(map(len, rows)), len(rows) + _RULE_HEIGHT * (len(figure.rows) - len(rows))
    sizes = [[sum(map(_size, word)) for word in _words_of(row)] for row in rows]
    lines = sum(_lines_taken(row, room) for row in sizes)
    return min(room, max(sum(row) + len(row) for row in sizes)), lines * _LINE_HEIGHT[figure.style]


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


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise:
    statement: str
    figure: Figure
    fit: Fit
    rules: tuple[str, ...]  # where they are not the usual ones, and any question
    given: Answer
    answer: Answer
    answer_text: str
    conclusion: str = ""  # the answer to its question, if it has one
    is_guess: bool  # the answer is only the likeliest reading
    hints: tuple[tuple[Step, ...] | str, ...]  # the first steps, a few at a time, and then sentences
    steps: tuple[Step, ...] = ()
    difficulty: Difficulty | None = None

    @property
    def is_cipher(self) -> bool:
        return all(isinstance(value, str) for value in self.answer.values())

    @property
    def counts(self) -> Counter[str | None]:
        return Counter(cell.unknown for cell in self.figure.cells())


def page(title: str, exercises: Sequence[Exercise], hints: int, worked: bool) -> str:
    from jinja2 import Environment, StrictUndefined

    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja.tests["rule"] = lambda row: isinstance(row, HorizontalRule)
    jinja.filters.update(words=_words_of, parts=parts_of)
    template, style = (
        files(__package__).joinpath(name).read_text("utf-8") for name in ("sheet.html", "sheet.css")
    )
    return jinja.from_string(template).render(
        title=title, exercises=exercises, hints=hints, worked=worked, style=style, BLANK=BLANK
    )
