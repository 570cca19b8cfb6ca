"""A cover as rows of 0s and 1s: an option a row, and a primary item a column."""

import re
from typing import NamedTuple

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.text import listing
from toolkit.kinds.cover.puzzle import Cover, Option

_CELLS = re.compile(r"""[01\s,;"'\[\](){}]+""")
_WRAPPER = re.compile(r"\s*(?:(?:np|numpy)\.)?array(?=\s*\()")
_INNERMOST_LIST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_SEPARATOR = re.compile(r"\s*[,;]\s*|\s+")
_NAME = re.compile(r"[^\s:|/]+")


class _Row(NamedTuple):
    place: str
    cells: list[str]


def looks_like_matrix(text: str) -> bool:
    """Whether the text is two or more equally long rows of 0s and 1s."""
    try:
        matrix = read_matrix(text)
    except PuzzleError:
        return False
    return matrix is not None and len(matrix.primary) > 1 and len(matrix.options) > 1


def read_matrix(text: str) -> Cover | None:
    """None if there is more to the text than 0s and 1s, perhaps under a line that names the columns."""
    names, body = _without_heading(text)
    if not _CELLS.fullmatch(body) or not re.search("[01]", body):
        return None
    rows = _rows(body)
    names = names or [f"c{column}" for column in range(1, len(rows[0].cells) + 1)]
    options: dict[int, Option] = {}
    uses = [(name, None) for name in names]
    for position, (place, cells) in enumerate(rows, 1):
        if strays := [cell for cell in cells if cell not in ("0", "1")]:
            raise PuzzleError(f"{place}: a cell of the matrix is 0 or 1, not {brief(strays[0])}")
        if len(cells) != len(names):
            raise PuzzleError(f"{place}: the matrix has {len(names)} columns, but this row has {len(cells)}")
        if "1" in cells:
            options[position] = tuple(use for use, cell in zip(uses, cells, strict=True) if cell == "1")
    empty = [str(position) for position in range(1, len(rows) + 1) if position not in options]
    notes = (f"row {listing(empty)}: a row with no 1 is dropped",) if empty else ()
    return Cover(dict.fromkeys(names, (1, 1)), [], options, notes)


def _without_heading(text: str) -> tuple[list[str], str]:
    """The columns' names, if there are any, and the rest with its line numbers kept."""
    if wrapper := _WRAPPER.match(text):
        return [], text[wrapper.end() :]
    heading = text.lstrip().partition("\n")[0]
    names = _cells(heading)
    if any(re.fullmatch(r"[\d\W]*", name) or not _NAME.fullmatch(name) for name in names):
        return [], text
    return (names, text.replace(heading, "", 1)) if len(set(names)) == len(names) else ([], text)


def _rows(body: str) -> list[_Row]:
    if not re.search(r"[\[\](){}]", body):
        lines = enumerate(body.split("\n"), 1)
        return [_Row(f"line {number}", _digits(line)) for number, line in lines if line.strip()]
    outside = _INNERMOST_LIST.sub("", body)
    if re.search("[01]", outside):
        raise PuzzleError("the matrix has cells outside its rows' brackets")
    lists = _INNERMOST_LIST.findall(body)
    if len(lists) == 1 and "\n" in lists[0].strip():
        raise PuzzleError("the matrix needs brackets round each row, or none at all")
    return [_Row(f"row {number}", _digits(row)) for number, row in enumerate(lists, 1)]


def _cells(line: str) -> list[str]:
    return [cell.strip("\"'") for cell in _SEPARATOR.split(line.strip().rstrip(",; "))]


def _digits(line: str) -> list[str]:
    cells = _cells(line)
    return list(cells[0]) if len(cells) == 1 else cells
