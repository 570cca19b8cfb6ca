"""The kind `cover`. It is never guessed from the text."""

from typing import TYPE_CHECKING

from toolkit.core import limits
from toolkit.core.deferring import deferred
from toolkit.core.kind import Kind

if TYPE_CHECKING:
    from toolkit.kinds.cover import canonical, reading, report
else:
    canonical, reading, report = deferred(__package__, "canonical", "reading", "report")

COVER = Kind(
    name="cover",
    read=reading.read_cover,
    options=(),
    suffixes=(".dlx",),
    most_bytes=limits.FILE_BYTES,
    encodings=("cover",),
    store=canonical.store,
    restore=canonical.restore,
    describe=report.describe,
)
