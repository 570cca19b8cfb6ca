"""A puzzle's figure, as data: cells, rules and marks. The terminal and a printed sheet both draw it."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, replace
from string import ascii_uppercase, digits
from typing import Literal, NamedTuple, Self

MOST_CELLS = 20_000  # a larger puzzle has no figure, and is shown as text

DIGIT_SYMBOLS = digits + ascii_uppercase


class Cell(NamedTuple):
    text: str  # as the puzzle prints it
    unknown: str | None = None  # its name in an answer, if it is to be filled in
    value: str | None = None
    marked: bool = False  # in doubt, or just found

    @property
    def is_digit(self) -> bool:
        """In arithmetic: whether it is part of a number."""
        return self.unknown is not None or self.text.isdecimal()


class HorizontalRule(NamedTuple):
    """A line under the columns from `start` up to `end`, counted from 0 at the left."""

    start: int
    end: int


Row = tuple[Cell, ...] | HorizontalRule
BLANK = Cell("")


@dataclass(frozen=True)
class Figure:
    """`style` says how the rows are laid out.

    columns: cells stand under each other, from the left, and a value takes its cell's place.
    lines: the same, but each row is as wide as its own cells.
    message: rows wrap at cells that are a space, and a value stands under its cell.
    squares: a crossword, in which a `BLANK` is a black square.
    """

    rows: tuple[Row, ...]
    style: Literal["columns", "lines", "message", "squares"]
    key: tuple[str, ...] = ()  # the unknowns that a key table lists, in order
    in_decimal: bool = False  # whether the values are whole numbers, and not digits

    @property
    def cell_rows(self) -> list[tuple[Cell, ...]]:
        """The rows, without the rules between them."""
        return [row for row in self.rows if not isinstance(row, HorizontalRule)]

    def cells(self) -> Iterator[Cell]:
        return (cell for row in self.cell_rows for cell in row)

    def text_of(self, value: int | str) -> str:
        return str(value) if self.in_decimal else value_text(value)

    def filled(self, answer: Mapping[str, int | str], marked: Container[str] = ()) -> Self:
        """The figure with these unknowns' values written in. The answer may be partial."""

        def fill(cell: Cell) -> Cell:
            if cell.unknown is None or cell.unknown not in answer:
                return cell
            value = self.text_of(answer[cell.unknown])
            small = cell.text.islower() and isinstance(answer[cell.unknown], str)
            return cell._replace(value=value.lower()[0] if small else value, marked=cell.unknown in marked)

        rows = tuple(row if isinstance(row, HorizontalRule) else tuple(map(fill, row)) for row in self.rows)
        return replace(self, rows=rows)


def value_text(value: int | str) -> str:
    """A letter as it is, and a digit as one symbol: 0 to 9, A to Z, and then `[36]`."""
    if isinstance(value, str):
        return value
    return DIGIT_SYMBOLS[value] if value < len(DIGIT_SYMBOLS) else f"[{value}]"
