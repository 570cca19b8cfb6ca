"""Which of its two notations a cover is written in."""

from contextlib import suppress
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
        with suppress(PuzzleError):  # DLX items may be named 0, 1, 10, …
            return read_dlx(text, options)
        raise
    if matrix is None:
        return read_dlx(text, options)
    with suppress(PuzzleError):
        if read_dlx(text, options).options:
            return replace(matrix, notes=(*matrix.notes, _ALSO_DLX))
    return matrix
