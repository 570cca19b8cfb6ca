"""The kind `cover`. It is never guessed from the text."""

from toolkit.core import limits
from toolkit.core.kind import Kind
from toolkit.kinds.cover.dlx import read_dlx
from toolkit.kinds.cover.report import describe

COVER = Kind(
    name="cover",
    read=read_dlx,
    options=(),
    suffixes=(".dlx",),
    most_bytes=limits.FILE_BYTES,
    encodings=("cover",),
    describe=describe,
)
