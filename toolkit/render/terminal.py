"""A figure as lines of text."""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import assert_never

from toolkit.core.figures import BLANK, Cell, Figure, HorizontalRule, Row
from toolkit.core.text import width

Highlight = Callable[[str], str]

_GAP = 6
_BLACK_SQUARE = "█"


def drawn(figure: Figure, room: int = 78, highlight: Highlight = str) -> list[str]:
    """`room` is the width at which a message wraps, and `highlight` colours what is marked."""
    match figure.style:
        case "columns":
            return _columns(figure.rows, highlight)
        case "lines":
            return ["".join(_shown(cell, 0, highlight) for cell in row) for row in figure.cell_rows]
        case "message":
            return _message(figure.cell_rows, room, highlight)
        case "squares":
            return _squares(figure.cell_rows, highlight)
        case _:
            assert_never(figure.style)


def side_by_side(figures: Sequence[Figure], room: int = 78, highlight: Highlight = str) -> list[str]:
    """As many beside each other as have room, and the rest below."""
    bands: list[list[list[str]]] = []
    used = room
    for figure in figures:
        plain = drawn(figure, room)
        widest = max(map(width, plain), default=0)
        if used + _GAP + widest > room:
            bands.append([])
            used = -_GAP
        used += _GAP + widest
        padding = (" " * (widest - width(line)) for line in plain)
        bands[-1].append([a + b for a, b in zip(drawn(figure, room, highlight), padding, strict=True)])
    lines: list[str] = []
    for band in bands:
        lines += ["", *((" " * _GAP).join(row).rstrip() for row in zip_longest(*band, fillvalue=""))]
    return lines[1:]


def _padded(text: str, size: int) -> str:
    return " " * (size - width(text)) + text


def _shown(cell: Cell, size: int, highlight: Highlight) -> str:
    text = _padded(cell.value or cell.text, size)
    return highlight(text) if cell.marked else text


def _columns(rows: Sequence[Row], highlight: Highlight) -> list[str]:
    columns = zip_longest(*(row for row in rows if not isinstance(row, HorizontalRule)), fillvalue=BLANK)
    sizes = [max(1, *(width(cell.value or cell.text) for cell in column)) for column in columns]
    lines = []
    for row in rows:
        if isinstance(row, HorizontalRule):
            lines.append(" " * sum(sizes[: row.start]) + "-" * sum(sizes[row.start : row.end]))
        else:
            cells = (_shown(cell, size, highlight) for cell, size in zip(row, sizes, strict=False))
            lines.append("".join(cells).rstrip())
    return lines


def _message(rows: list[tuple[Cell, ...]], room: int, highlight: Highlight) -> list[str]:
    """Each line of cipher, its plain text under it, and a caret under each marked cell."""
    symbols = [cell for row in rows for cell in row if cell.unknown]
    # Symbols such as 12 and 5 would run together.
    size = 1 + max(width(cell.text) for cell in symbols) if any(len(c.text) > 1 for c in symbols) else 0
    lines: list[str] = []
    for row in (line for whole in rows if whole for line in _wrapped(whole, room, size)):
        sizes = [_size(cell, size) for cell in row]
        cipher, plain, marks = (
            "".join(map(_padded, texts, sizes)).rstrip()
            for texts in (
                [cell.text for cell in row],
                [cell.value or ("_" if cell.unknown else cell.text) for cell in row],
                ["^" if cell.marked else "" for cell in row],
            )
        )
        lines += ["", cipher, plain, *([highlight(marks)] if marks else [])]
    return lines[1:]


def _size(cell: Cell, least: int) -> int:
    return max(width(cell.text), width(cell.value or ""), least if cell.unknown else 0)


def _wrapped(row: tuple[Cell, ...], room: int, size: int) -> Iterator[tuple[Cell, ...]]:
    start = used = 0
    after_space = None
    for at, cell in enumerate(row):
        if used + _size(cell, size) > room and at > start and cell.text != " ":
            yield row[start : (end := after_space or at)]
            start, after_space = end, None
            used = sum(_size(each, size) for each in row[start:at])
        used += _size(cell, size)
        if cell.text == " ":
            after_space = at + 1
    yield row[start:]


def _squares(rows: list[tuple[Cell, ...]], highlight: Highlight) -> list[str]:
    size = max((width(cell.value or cell.text) for row in rows for cell in row), default=1)

    def square(cell: Cell) -> str:
        return _BLACK_SQUARE * size if cell == BLANK else _shown(cell, size, highlight)

    return [" ".join(map(square, row)) for row in rows]
