"""Read a cover in Knuth's DLX format, or else as a matrix of 0s and 1s, with an option in each row.

DLX is tried first, as its items may be named 0 or 1.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.tables import INNER_LIST, counts_from, number_cells
from toolkit.core.text import listing
from toolkit.kinds.cover.puzzle import Cover, Option, Use

_NESTED_LISTS = re.compile(r"[\[({]\s*[\[({]")
_ALSO_A_MATRIX = (
    "read as DLX, whose first line names the items; for a matrix, write nested lists such as"
    " [[1, 0], [0, 1]], and to drop this note, start with the comment line '|'"
)


NumberedLine = tuple[int, list[str]]  # its number, and its fields

_PRIMARY = re.compile(r"(?:(?:(\d{1,9}):)?(\d{1,9})\|)?([^:|]+)")
_TELLING_LINES = 200


_ONLY_CELLS = re.compile(r"""[01\s,;"'\[\](){}]+""")
_SPELLED_OUT = re.compile(
    r"(?<![\w.])(?:([01])(?:\.0*(?:e\+?0+)?|e\+0+)|(true)|false)(?![\w.])", re.IGNORECASE
)
_TELLING_ROWS = 50
_SIZE = re.compile(r"\s*+([1-9][0-9]{0,8})(?:[ \t,;x×]++([1-9][0-9]{0,8}))?[ \t,;]*+(?=\n\s*+\S)")
_WRAPPER = re.compile(r"^\s*(?:(?:np|numpy)\.)?array(?=\s*\()")
_NAME = re.compile(r"[^\s:|/]+")


def read_cover(text: str) -> Cover:
    try:
        cover = _read_dlx(text)
    except PuzzleError:
        if matrix := read_matrix(text):
            return matrix
        raise
    if text.lstrip().startswith(("|", "//")):
        return cover
    # Almost any one line would pass for items with no options.
    if "\n" not in text.strip() and _NESTED_LISTS.search(text):
        if matrix := read_matrix(text):
            return matrix
        raise PuzzleError("a matrix in nested lists may have only 0s and 1s, and nothing round the lists")
    return replace(cover, notes=(*cover.notes, _ALSO_A_MATRIX)) if is_mostly_cells(text) else cover


def _heading_and_options(text: str) -> tuple[NumberedLine | None, Iterator[NumberedLine]]:
    lines = ((number, line.split()) for number, line in enumerate(text.split("\n"), 1))
    lines = ((number, fields) for number, fields in lines if fields and not fields[0].startswith("|"))
    return next((line for line in lines if not line[1][0].startswith("//")), None), lines


def looks_like_dlx(text: str) -> bool:
    """Whether its first line names items, and nearly all the next lines are made of those, each once."""
    heading, lines = _heading_and_options(text)
    names = heading[1] if heading else []
    items = {name.rpartition("|")[2] for name in names} - {""}
    options = [[field.partition(":")[0] for field in fields] for _, fields in islice(lines, _TELLING_LINES)]
    fitting = sum(len(items.intersection(option)) == len(option) for option in options)
    has_bars = text.lstrip().startswith("|") or any("|" in name for name in names)
    is_long_enough = len(items) >= 2 and fitting >= (2 if has_bars else 3)
    return is_long_enough and len(items) == len(names) - ("|" in names) and 5 * fitting >= 4 * len(options)


def _read_dlx(text: str) -> Cover:
    heading, lines = _heading_and_options(text)
    if heading is None:
        raise PuzzleError("the DLX file has no line of items")
    primary, secondary = _read_items(*heading)
    known: dict[str, Use] = {item: (item, None) for item in (*primary, *secondary)}
    kept: dict[int, Option] = {}
    dropped = []
    for position, (number, fields) in enumerate(lines, 1):
        for field in fields:
            if field not in known:
                known[field] = _read_colour(field, number, primary, secondary)
        option = tuple(map(known.__getitem__, fields))
        items = dict(option)
        if len(items) < len(option):
            ((repeated, _),) = Counter(item for item, _ in option).most_common(1)
            raise PuzzleError(f"line {number}: the item {brief(repeated)} is repeated")
        if primary.keys().isdisjoint(items):
            dropped.append(str(number))
        else:
            kept[position] = option
    notes = (f"line {listing(dropped)}: an option with no primary item is dropped",) if dropped else ()
    return Cover(primary, list(secondary), kept, notes)


def _read_items(number: int, fields: list[str]) -> tuple[dict[str, tuple[int, int]], dict[str, None]]:
    split = fields.index("|") if "|" in fields else len(fields)
    primary: dict[str, tuple[int, int]] = {}
    secondary: dict[str, None] = {}
    for at, field in enumerate(fields):
        if at == split:
            continue
        found = _PRIMARY.fullmatch(field)
        if not found or (at > split and found[2]):
            raise PuzzleError(
                f"line {number}: {brief(field)} is not an item; primary items come first, as A, 2|A or 2:3|A,"
                " then one '|' between spaces, then the secondary items"
            )
        least, most, item = found.groups()
        if item in primary or item in secondary:
            raise PuzzleError(f"line {number}: the item {brief(item)} is repeated")
        if at > split:
            secondary[item] = None
            continue
        primary[item] = int(least or most or 1), int(most or 1)
        if primary[item][0] > primary[item][1]:
            raise PuzzleError(f"line {number}: in {brief(field)} the least is more than the most")
    return primary, secondary


def _read_colour(field: str, number: int, primary: Iterable[str], secondary: Iterable[str]) -> Use:
    item, _, colour = field.partition(":")
    if item in primary:
        raise PuzzleError(f"line {number}: {brief(item)} is primary, so it cannot have a colour")
    if item not in secondary:
        raise PuzzleError(f"line {number}: {brief(item)} is not in the line of items")
    if not colour or ":" in colour:
        raise PuzzleError(f"line {number}: {brief(field)} needs one colour after its ':'")
    return item, colour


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
    """None unless the text is mostly 0s and 1s, perhaps under its size, or a line that names the columns."""
    size, text = _without_size(text)
    if not is_mostly_cells(text):
        return None
    names, body = _without_heading(_as_digits(text))
    if not (rows := _matrix_rows(body)):
        return None
    shape = len(rows), len(rows[0].cells)
    if size and not Counter(size) <= Counter(shape):
        raise PuzzleError(
            f"the first line gives the size as {' by '.join(map(str, size))},"
            f" but the matrix has {shape[0]} rows and {shape[1]} columns"
        )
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
    notes: tuple[str, ...] = (f"row {listing(empty)}: a row with no 1 is dropped",) if empty else ()
    notes += ("the first line is taken as the matrix's size",) * bool(size)
    return Cover(dict.fromkeys(names, (1, 1)), [], options, notes)


def _without_size(text: str) -> tuple[list[int], str]:
    """The rows, the columns or both, if a first line gives them, and the rest with its line numbers kept."""
    found = _SIZE.match(text)
    if not found or _is_a_row(found, text):
        return [], text
    return [int(number) for number in found.groups() if number], text[: found.start(1)] + text[found.end() :]


def _is_a_row(size: re.Match[str], text: str) -> bool:
    """`10` may be a size, or a row of two cells."""
    following = text[size.end() :].strip().partition("\n")[0]
    return not re.search("[2-9x×]", size[0]) and len(re.findall("[01]", size[0])) == len(
        re.findall("[01]", _as_digits(following))
    )


def _as_digits(text: str) -> str:
    """NumPy and spreadsheets write `1.`, `1.0`, `1.0e+00` and `True`."""
    return _SPELLED_OUT.sub(lambda found: found[1] or ("1" if found[2] else "0"), text)


def is_mostly_cells(text: str) -> bool:
    first_lines = _WRAPPER.sub("", text.lstrip(), count=1).split("\n", _TELLING_ROWS)[:_TELLING_ROWS]
    lines = [_as_digits(line) for line in first_lines if re.search(r"\w", line)]
    return 2 * sum(bool(_ONLY_CELLS.fullmatch(line)) for line in lines) >= max(len(lines), 1)


def _without_heading(text: str) -> tuple[list[str], str]:
    """The columns' names, if there are any, and the rest with its line numbers kept."""
    if wrapper := _WRAPPER.match(text):
        return [], text[wrapper.end() :]
    heading = text.lstrip().partition("\n")[0]
    names = _matrix_cells(heading)
    counts = counts_from(names, 0, 1)
    if not counts and any(re.fullmatch(r"[\d\W]*", name) or not _NAME.fullmatch(name) for name in names):
        return [], text
    return (names, text.replace(heading, "", 1)) if len(set(names)) == len(names) else ([], text)


def _matrix_rows(body: str) -> list[_Row]:
    if not re.search(r"[\[\](){}]", body):
        lines = enumerate(body.split("\n"), 1)
        return [_Row(f"line {number}", _digits(line)) for number, line in lines if line.strip(" \t,;")]
    body = body.translate(str.maketrans("({})", "[[]]"))
    outside = INNER_LIST.sub("", body)
    if re.search("[01]", outside):
        raise PuzzleError("the matrix has cells outside its rows' brackets")
    lists = INNER_LIST.findall(body)
    if len(lists) == 1 and "\n" in lists[0].strip():
        raise PuzzleError("the matrix needs brackets round each row, or none at all")
    return [_Row(f"row {number}", _digits(row)) for number, row in enumerate(lists, 1)]


def _matrix_cells(line: str) -> list[str]:
    """Commas, semicolons and spaces may be mixed."""
    cells = number_cells(line.strip().rstrip(",; ").replace(";", ","), ",") or [""]
    return [piece.strip("\"'") for cell in cells for piece in cell.split() or [""]]


def _digits(line: str) -> list[str]:
    if re.search(r"[01]\s*;\s*[01]", line) and re.search(r"[01][\s,]+[01]", line):
        raise PuzzleError(f"{brief(line.strip())} may be several rows; put each on a line of its own")
    cells = _matrix_cells(line)
    return list(cells[0]) if len(cells) == 1 else cells
