"""Split a text into rows of squares, and tell whether they make a codeword's grid."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple
from unicodedata import normalize

from toolkit.core.tables import INNER_LIST, counts_from, number_cells, without_separator_note
from toolkit.core.text import DASHES
from toolkit.kinds.cryptogram.clues import take_number_clues

Rows = list[list[str]]

_SURELY_BLACK = {"x", "xx", "#", "##", "###", "■", "█", "██", "⬛", "-1", "null", "none"}
BLACK = {*_SURELY_BLACK, ".", "..", "-", "--", "*", "**", "_", "__", ""}
_BLANKS = {*BLACK, "0", "00"}
_PUNCTUATION = set("/|-.,;:!?")  # which a message in numbers has too
_MARK = re.compile(r"\D{0,5}")  # up to the length of `black`
NUMBER = re.compile("[0-9]{1,3}")
_FEWEST_ROWS = 3  # of one width, to take a text with none of the sure marks for a grid


class TextRow(NamedTuple):
    text: str
    fields: list[str]

    def is_row(self) -> bool:
        """Most of its fields are squares; any other is then a slip, and no reason to drop the line."""
        squares = sum(field in BLACK or bool(NUMBER.fullmatch(field)) for field in self.fields if field)
        filled = sum(map(bool, self.fields))
        return len(self.fields) > 1 and (2 * squares > filled or not filled)


def is_grid(text: str) -> bool:
    """Whether it has rows of numbers with black squares among them. A list of words has none."""
    if not re.search(r"\d", text):
        return False
    lines = lines_of(take_number_clues(text).message)
    # In the equation `A x 1 = 2`, the x is no black square.
    rows, _ = without_labels([line.fields for line in lines if line.is_row() and "=" not in line.fields])
    fields = {field for row in rows for field in row}
    if len(rows) < max(2, len(lines) // 2) or sum(map(_is_number, fields)) < 2:
        return False
    if fields & _SURELY_BLACK:
        return True
    # The other marks could part the words of a message, or pad a list of words to one length.
    inner = {field for row in rows for field in _before_last_number(row)}
    _, alike = Counter(map(len, rows)).most_common(1)[0]
    if alike == len(rows) >= _FEWEST_ROWS and _is_square(rows) and fields & _BLANKS:
        return True
    rectangular = alike == len(rows) >= _FEWEST_ROWS or alike >= max(len(rows) - 2, _FEWEST_ROWS + 1)
    return rectangular and bool(inner & _BLANKS or (fields & {"-", "."} and alike == len(rows)))


def _is_square(rows: Rows) -> bool:
    return all(len(row) == len(rows) for row in rows) and any(row[-1] for row in rows)


def without_labels(rows: Rows) -> tuple[Rows, str | None]:
    """The rows without the 0, 1, 2… that a program put over the columns or before the rows, and a note."""
    lacks_corner = len(rows) > 2 and len(rows[0]) + 1 == len(rows[1])  # as a printed table does
    table = [["", *rows[0]], *rows[1:]] if lacks_corner else rows
    if len(table) < 2 or len(set(map(len, table))) > 1:
        return rows, None
    top, side = table[0], [row[0] for row in table]
    without_side = [row[1:] for row in table]
    if not top[0] and counts_from(top[1:], 0, 1) and counts_from(side[1:], 0, 1):
        return without_side[1:], "the first row and column are taken as labels, and set aside"
    if lacks_corner:
        return rows, None
    for name, labels, rest in (("row", top, rows[1:]), ("column", side, without_side)):
        squares = {field for row in rest for field in row}
        # In a square grid, the 0 may be a black square or a number. It is neither if blanks are black.
        is_odd = len(rows) != len(top) or ("" in squares and "0" not in squares)
        if counts_from(labels, 0) and (
            len(rest) == len(rest[0]) or (is_odd and not _is_numbered_as_met(labels, rest))
        ):
            return rest, f"the first {name} counts from 0, so it is taken as labels, and set aside"
    if counts_from(side, 1) and len(top) == len(rows) + 1:  # a spreadsheet's rows count from 1
        return without_side, "the first column counts from 1, so it is taken as labels, and set aside"
    return rows, None


def may_have_labels(rows: Rows) -> bool:
    """Whether the grid would be square without a first row of 1, 2, 3…"""
    return (
        counts_from(rows[0], 1)
        and len(rows) == len(rows[0]) + 1
        and not _is_numbered_as_met(rows[0], rows[1:])
    )


def _is_numbered_as_met(first: Sequence[str], rest: Rows) -> bool:
    """A real first row counts up too if letters are numbered as they come, and then so does the rest."""
    new = next((field for row in rest for field in row if _is_number(field) and field not in first), None)
    return new == str(int(first[-1]) + 1)


def block_of_squares(text: str) -> Rows:
    """Its rows, if they are equally long, and all numbers and black squares."""
    rows = [line.fields for line in lines_of(text)]
    are_squares = all(field in BLACK or NUMBER.fullmatch(field) for row in rows for field in row)
    return (
        rows if are_squares and len(rows) > 1 and len(set(map(len, rows))) == 1 and len(rows[0]) > 1 else []
    )


def has_short_run(row: Sequence[str]) -> bool:
    """Whether a number stands alone between blanks, as it does in a grid, and seldom in a list of words."""
    runs = [len(list(run)) for is_blank, run in groupby(row, _BLANKS.__contains__) if not is_blank]
    return 1 in runs and not {"-", "."} & set(row)


def mark_in_block(text: str) -> str | None:
    """In equally long rows of numbers, something else that stands where a black square would."""
    rows = [
        line.fields
        for line in lines_of(take_number_clues(text).message)
        if len(line.fields) > 1 and all(NUMBER.fullmatch(x) or _MARK.fullmatch(x) for x in line.fields)
    ]
    if not rows:
        return None
    width, alike = Counter(map(len, rows)).most_common(1)[0]
    fields = [field for row in rows if len(row) == width for field in row if field]
    marks = [field for field in fields if not NUMBER.fullmatch(field)]
    if not marks or 2 * len(marks) >= len(fields):
        return None
    if odd := [mark for mark in marks if mark not in _PUNCTUATION]:
        return odd[0] if 2 * alike > len(rows) > 1 else None
    return marks[0] if alike == len(rows) >= _FEWEST_ROWS else None


def lines_of(text: str) -> list[TextRow]:
    text = re.sub(
        f"[{DASHES}]", "-", re.sub("(?m)^```.*", "", without_separator_note(normalize("NFKC", text)))
    )
    if len(INNER_LIST.findall(text)) > 1:
        text = INNER_LIST.sub(lambda row: "\n" + " ".join(row[1].split()).removesuffix(",") + "\n", text)
        text = re.sub(r"(?m)^(?:[\w ]+= *)?[\[\],; \t]*$", "", text)
    # A border or a table's rule, such as +---+---+, has no squares.
    texts = [
        line for line in text.split("\n") if line.strip(" ") and not re.fullmatch(r"[-+|: ]*---.*", line)
    ]
    lines = [TextRow(line, _fields(line)) for line in texts]
    widths = Counter(len(line.fields) for line in lines if line.is_row())
    width = widths.most_common(1)[0][0] if widths else 0
    return [line for line in lines if not (line.text.startswith("#") and 2 * len(line.fields) < width)]


def _fields(line: str) -> list[str]:
    line = line.strip(" ")
    is_framed = line.startswith("|") and line.endswith("|")
    cells = number_cells(line, "|")[1:-1] if is_framed else number_cells(line, ",;|\t")
    return [_as_whole_number(cell.lower()) for cell in cells]


def _as_whole_number(field: str) -> str:
    """A table is often saved with its numbers as 12.0, or as 1.2e+01."""
    if re.fullmatch(r"-?[0-9](?:\.[0-9]+)?e\+0?[0-2]", field) and float(field).is_integer():
        return str(int(float(field)))
    return re.sub(r"(?<=[0-9])\.0+$", "", field)


def _is_number(field: str) -> bool:
    return bool(NUMBER.fullmatch(field)) and int(field) > 0


def _before_last_number(row: list[str]) -> list[str]:
    return row[: max((place for place, field in enumerate(row) if _is_number(field)), default=0)]
