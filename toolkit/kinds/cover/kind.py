"""The kind `cover`. It is never guessed from the text."""

from toolkit.core import limits
from toolkit.core.kind import Kind
from toolkit.kinds.cover.canonical import restore, store
from toolkit.kinds.cover.reading import read_cover
from toolkit.kinds.cover.report import describe

COVER = Kind(
    name="cover",
    read=read_cover,
    options=(),
    suffixes=(".dlx",),
    most_bytes=limits.FILE_BYTES,
    encodings=("cover",),
    store=store,
    restore=restore,
    describe=describe,
)
