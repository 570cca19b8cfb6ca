"""Which of its two notations a cover is in. DLX comes first, as its items may be named 0, 1 or 10."""

import re
from dataclasses import replace

from toolkit.core.errors import PuzzleError
from toolkit.core.options import Options
from toolkit.kinds.cover.dlx import read_dlx
from toolkit.kinds.cover.matrix import is_mostly_cells, read_matrix
from toolkit.kinds.cover.puzzle import Cover

_NESTED_LISTS = re.compile(r"[\[({]\s*[\[({]")
_ALSO_A_MATRIX = (
    "read as DLX, whose first line names the items; for a matrix, write nested lists such as"
    " [[1, 0], [0, 1]], and to drop this note, start with the comment line '|'"
)


def read_cover(text: str, options: Options) -> Cover:
    try:
        cover = read_dlx(text, options)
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
