"""The kind `cover`. It is never guessed from the text."""

from toolkit.core import limits
from toolkit.core.errors import PuzzleError
from toolkit.core.kind import Kind
from toolkit.core.options import Options
from toolkit.kinds.cover.canonical import restore, store
from toolkit.kinds.cover.matrix import looks_like_matrix
from toolkit.kinds.cover.reading import read_cover
from toolkit.kinds.cover.report import describe


def _refuse_a_matrix(text: str, options: Options) -> bool:
    """Asked before any kind guesses, as each would misread the rows in its own way."""
    if looks_like_matrix(text):
        raise PuzzleError("this looks like a matrix of 0s and 1s; for its exact covers, add --kind cover")
    return False


COVER = Kind(
    name="cover",
    read=read_cover,
    options=(),
    owns=_refuse_a_matrix,
    suffixes=(".dlx",),
    most_bytes=limits.FILE_BYTES,
    encodings=("cover",),
    store=store,
    restore=restore,
    describe=describe,
)
