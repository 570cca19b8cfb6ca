"""The kind `cover`. It is never guessed from the text."""

from typing import TYPE_CHECKING

from toolkit.core import limits
from toolkit.core.deferring import deferred
from toolkit.core.kind import Kind

if TYPE_CHECKING:
    from toolkit.kinds.cover import display, reader, serialize
else:
    serialize, reader, display = deferred(__package__, "serialize", "reader", "display")

COVER = Kind(
    name="cover",
    read=reader.read_cover,
    options=(),
    suffixes=(".dlx",),
    most_bytes=limits.FILE_BYTES,
    encodings=("cover",),
    store=serialize.store,
    restore=serialize.restore,
    describe=display.describe,
)
