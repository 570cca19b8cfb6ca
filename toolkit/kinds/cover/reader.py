"""Read a cover in Knuth's DLX format, or else as a matrix. DLX comes first, as items may be named 0 or 1."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.text import listing
from toolkit.kinds.cover.matrix import is_mostly_cells, read_matrix
from toolkit.kinds.cover.puzzle import Cover, Option, Use

_NESTED_LISTS = re.compile(r"[\[({]\s*[\[({]")
_ALSO_A_MATRIX = (
    "read as DLX, whose first line names the items; for a matrix, write nested lists such as"
    " [[1, 0], [0, 1]], and to drop this note, start with the comment line '|'"
)


NumberedLine = tuple[int, list[str]]  # its number, and its fields

_PRIMARY = re.compile(r"(?:(?:(\d{1,9}):)?(\d{1,9})\|)?([^:|]+)")
_TELLING_LINES = 200


def read_cover(text: str) -> Cover:
    try:
        cover = read_dlx(text)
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


def read_dlx(text: str) -> Cover:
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
