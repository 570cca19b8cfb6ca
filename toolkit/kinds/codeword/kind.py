"""The kind `codeword`. It is solved as a cryptogram is, so it has no encoding of its own."""

from dataclasses import replace
from typing import TYPE_CHECKING

from toolkit.core.deferring import deferred
from toolkit.kinds.cryptogram.kind import CRYPTOGRAM

if TYPE_CHECKING:
    from toolkit.kinds.codeword import canonical, reader, report
else:
    canonical, reader, report = deferred(__package__, "canonical", "reader", "report")

CODEWORD = replace(
    CRYPTOGRAM,
    name="codeword",
    read=reader.read_codeword,
    options=("given", "register", "language"),
    store=canonical.store,
    restore=canonical.restore,
    describe=report.describe,
    figure=report.figure,
    formats={},
)
