"""Read a codeword's grid as people type or save it, with its starters, comments and title."""

import re
from collections import Counter
from typing import NamedTuple
from unicodedata import normalize

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.options import Options
from toolkit.core.text import DASHES
from toolkit.kinds.codeword.puzzle import Codeword, ExactCodeword, Squares, grid_fields
from toolkit.kinds.cryptogram.clues import take_number_clues
from toolkit.kinds.cryptogram.given import read_given
from toolkit.kinds.cryptogram.numbers import symbol_for
from toolkit.kinds.cryptogram.puzzle import with_register

_SURELY_BLACK = {"x", "#", "■", "█", "⬛", "-1", "null", "none"}
_BLACK = {*_SURELY_BLACK, ".", "-", ""}
_NUMBER = re.compile("[0-9]{1,3}")
_INNER_LIST = re.compile(r"\[([^\[\]]*)\]")
_FEWEST_ROWS = 3  # of one width, to take a text with none of the sure marks for a grid


class _Line(NamedTuple):
    text: str
    fields: list[str]

    def is_row(self) -> bool:
        """Most of its fields are squares; any other is then a slip, and no reason to drop the line."""
        squares = sum(field in _BLACK or bool(_NUMBER.fullmatch(field)) for field in self.fields if field)
        filled = sum(map(bool, self.fields))
        return len(self.fields) > 1 and (2 * squares > filled or not filled)


def is_grid(text: str) -> bool:
    """Whether it has rows of numbers with black squares among them. A list of words has none."""
    if not re.search(r"\d", text):
        return False
    lines = _lines(take_number_clues(text).message)
    rows = [line.fields for line in lines if line.is_row()]
    fields = {field for row in rows for field in row}
    if len(rows) < max(2, len(lines) // 2) or sum(map(_is_number, fields)) < 2:
        return False
    if fields & _SURELY_BLACK:
        return True
    # The other marks could part the words of a message, or pad a list of words to one length.
    inner = {field for row in rows for field in _before_last_number(row)}
    _, alike = Counter(map(len, rows)).most_common(1)[0]
    rectangular = alike == len(rows) >= _FEWEST_ROWS or alike >= max(len(rows) - 2, _FEWEST_ROWS + 1)
    return rectangular and bool(inner & {*_BLACK, "0", "00"} or (fields & {"-", "."} and alike == len(rows)))


def read_codeword(text: str, options: Options) -> Codeword:
    message, starters, unread = take_number_clues(text)
    lines = _lines(message)
    places = [place for place, line in enumerate(lines) if line.is_row()]
    if not places:
        raise PuzzleError("a codeword is rows of numbers, with a mark such as # for each black square")
    squares, notes = _squares(lines[places[0] : places[-1] + 1])
    aside = [line.text.strip() for line in lines[: places[0]] + lines[places[-1] + 1 :]]
    if stray := [line for line in aside if not any(map(str.isalpha, line))]:
        raise PuzzleError(f"{brief(stray[0])} is neither a row nor a starter such as 5=F")
    fields = grid_fields(squares)
    given, unused = read_given(fields["text"], options.given, starters)
    notes += [f"this starter names no letter, and is not used: {brief(line, 80)}" for line in unread]
    codeword = Codeword(
        **fields,
        given=given,
        language=options.language,
        keep_all=True,
        set_aside=tuple(aside),
        notes=(*notes, *unused),
    )
    return (
        codeword if options.register is None else ExactCodeword(**with_register(codeword, options.register))
    )


def _lines(text: str) -> list[_Line]:
    text = re.sub(f"[{DASHES}]", "-", re.sub(r"\Asep=.\n|(?m:^```.*)", "", normalize("NFKC", text)))
    if len(_INNER_LIST.findall(text)) > 1:
        text = _INNER_LIST.sub(lambda row: "\n" + " ".join(row[1].split()).removesuffix(",") + "\n", text)
        text = re.sub(r"(?m)^(?:[\w ]+= *)?[\[\],; \t]*$", "", text)
    # A border or a table's rule, such as +---+---+, has no squares.
    texts = [
        line for line in text.split("\n") if line.strip(" ") and not re.fullmatch(r"[-+|: ]*---.*", line)
    ]
    lines = [_Line(line, _fields(line)) for line in texts]
    widths = Counter(len(line.fields) for line in lines if line.is_row())
    width = widths.most_common(1)[0][0] if widths else 0
    return [line for line in lines if not (line.text.startswith("#") and 2 * len(line.fields) < width)]


def _fields(line: str) -> list[str]:
    line = line.strip(" ")
    if line.startswith("|") and line.endswith("|"):
        fields = line[1:-1].split("|")
    else:
        fields = line.split(next((mark for mark in ",;|\t" if mark in line), None))
    # A table with empty fields is often saved with its numbers as 12.0.
    return [re.sub(r"(?<=[0-9])\.0+$", "", field.strip(" \t\"'").lower()) for field in fields]


def _is_number(field: str) -> bool:
    return bool(_NUMBER.fullmatch(field)) and symbol_for(field) != "0"


def _before_last_number(row: list[str]) -> list[str]:
    return row[: max((place for place, field in enumerate(row) if _is_number(field)), default=0)]


def _squares(lines: list[_Line]) -> tuple[Squares, list[str]]:
    rows = [line.fields for line in lines]
    for number, row in enumerate(rows, 1):
        for place, field in enumerate(row, 1):
            if field not in _BLACK and not _NUMBER.fullmatch(field):
                raise PuzzleError(
                    f"row {number}, square {place}: {brief(field)} is neither a number nor a black square;"
                    " write a starter on a line of its own, as 5=F"
                )
    marks = {field for row in rows for field in row if field and field in _BLACK}
    if marks:
        rows = [_without_trailing_blanks(row) for row in rows if any(row)]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for number, row in enumerate(rows, 1):
        if marks and "" in row:
            square = f"row {number}, square {row.index('') + 1}"
            raise PuzzleError(f"{square} is empty; give its number, or mark it black with {min(marks)}")
        if len(row) != width:
            raise PuzzleError(f"row {number} has {len(row)} squares, and the other rows have {width}")
    squares = tuple(tuple(None if field in _BLACK else symbol_for(field) for field in row) for row in rows)
    numbers = {square for row in squares for square in row}
    if "0" in numbers and marks and "26" not in numbers:
        return squares, [f"0 is taken as a number, because {min(marks)} marks the black squares"]
    return tuple(tuple(None if square == "0" else square for square in row) for row in squares), []


def _without_trailing_blanks(row: list[str]) -> list[str]:
    """Where black squares have a mark, a blank at the end is only a comma too many."""
    return row[: max(place for place, field in enumerate(row) if field) + 1]
