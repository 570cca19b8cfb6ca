"""The kind `grid`."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from toolkit.core.deferring import deferred
from toolkit.core.errors import PuzzleError
from toolkit.core.kind import Kind
from toolkit.core.options import Options
from toolkit.kinds.alphametic.kind import ALPHAMETIC
from toolkit.kinds.grid.detection import typed_code, typed_rows

if TYPE_CHECKING:
    from toolkit.kinds.grid import display, gridcode, puzzle, serialize
else:
    serialize, gridcode, puzzle, display = deferred(__package__, "serialize", "gridcode", "puzzle", "display")

_SHORT_CODE = 4


def recognise_grid(text: str, options: Options) -> "puzzle.Grid | None":
    if typed_rows(text):
        return puzzle.read_grid(text, options)
    if not _is_short_code(text):
        return None
    grid = puzzle.read_grid(text, options)
    with suppress(PuzzleError):
        ALPHAMETIC.read(text, Options())
        return replace(grid, notes=("taken as a grid code; for the equation, add --kind alphametic",))
    return grid


def _is_short_code(text: str) -> bool:
    code = typed_code(text)
    if len(code) != _SHORT_CODE or (code.isalpha() and len(text.split()) > 1):
        return False
    try:
        gridcode.decode(code)
    except PuzzleError:
        return False
    return True


GRID = Kind(
    name="grid",
    read=puzzle.read_grid,
    options=("base", "leading_zeros", "case_sensitive", "given"),
    encodings=ALPHAMETIC.encodings,
    store=serialize.store,
    restore=serialize.restore,
    describe=display.describe,
)
