"""The kind `codeword`. It is solved as a cryptogram is, so it has no encoding of its own."""

from dataclasses import replace
from typing import TYPE_CHECKING

from toolkit.core.deferring import deferred
from toolkit.kinds.cryptogram.kind import CRYPTOGRAM

if TYPE_CHECKING:
    from toolkit.kinds.codeword import display, reader, serialize
else:
    serialize, reader, display = deferred(__package__, "serialize", "reader", "display")

CODEWORD = replace(
    CRYPTOGRAM,
    name="codeword",
    read=reader.read_codeword,
    options=("given", "register", "language"),
    store=serialize.store,
    restore=serialize.restore,
    describe=display.describe,
    figure=display.figure,
    formats={},
)
