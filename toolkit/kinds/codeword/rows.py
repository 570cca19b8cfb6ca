"""Split a text into rows of squares, and tell whether they make a codeword's grid."""

import re
from collections import Counter
from typing import NamedTuple
from unicodedata import normalize

from toolkit.core.text import DASHES
from toolkit.kinds.cryptogram.clues import take_number_clues

_SURELY_BLACK = {"x", "xx", "#", "##", "###", "■", "█", "██", "⬛", "-1", "null", "none"}
BLACK = {*_SURELY_BLACK, ".", "..", "-", "--", "*", "**", "_", "__", ""}
_PUNCTUATION = set("/|-.,;:!?")  # which a message in numbers has too
_MARK = re.compile(r"\D{0,5}")  # up to the length of `black`
NUMBER = re.compile("[0-9]{1,3}")
_INNER_LIST = re.compile(r"\[([^\[\]]*)\]")
_FEWEST_ROWS = 3  # of one width, to take a text with none of the sure marks for a grid


class Line(NamedTuple):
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
    return rectangular and bool(inner & {*BLACK, "0", "00"} or (fields & {"-", "."} and alike == len(rows)))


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


def lines_of(text: str) -> list[Line]:
    text = re.sub(f"[{DASHES}]", "-", re.sub(r"\Asep=.\n|(?m:^```.*)", "", normalize("NFKC", text)))
    if len(_INNER_LIST.findall(text)) > 1:
        text = _INNER_LIST.sub(lambda row: "\n" + " ".join(row[1].split()).removesuffix(",") + "\n", text)
        text = re.sub(r"(?m)^(?:[\w ]+= *)?[\[\],; \t]*$", "", text)
    # A border or a table's rule, such as +---+---+, has no squares.
    texts = [
        line for line in text.split("\n") if line.strip(" ") and not re.fullmatch(r"[-+|: ]*---.*", line)
    ]
    lines = [Line(line, _fields(line)) for line in texts]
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
    return bool(NUMBER.fullmatch(field)) and int(field) > 0


def _before_last_number(row: list[str]) -> list[str]:
    return row[: max((place for place, field in enumerate(row) if _is_number(field)), default=0)]
