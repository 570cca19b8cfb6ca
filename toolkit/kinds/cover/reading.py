"""Which of its two notations a cover is written in."""

from dataclasses import replace

from toolkit.core.errors import PuzzleError
from toolkit.core.options import Options
from toolkit.kinds.cover.dlx import read_dlx
from toolkit.kinds.cover.matrix import read_matrix
from toolkit.kinds.cover.puzzle import Cover

_ALSO_DLX = "read as a matrix; for DLX whose first line names the items, start with a comment line: '|'"


def read_cover(text: str, options: Options) -> Cover:
    try:
        matrix = read_matrix(text)
    except PuzzleError:
        if dlx := _as_dlx(text, options):
            return dlx
        raise
    if matrix is None:
        return read_dlx(text, options)
    return replace(matrix, notes=(*matrix.notes, _ALSO_DLX)) if _as_dlx(text, options) else matrix


def _as_dlx(text: str, options: Options) -> Cover | None:
    """DLX items may be named 0, 1, 10, … Any one line would pass for items, so it must have options too."""
    try:
        cover = read_dlx(text, options)
    except PuzzleError:
        return None
    return cover if cover.options else None
