"""The kind `codeword`. It is solved as a cryptogram is, so it has no encoding of its own."""

from dataclasses import replace

from toolkit.kinds.codeword import canonical
from toolkit.kinds.codeword.reader import is_grid, read_codeword
from toolkit.kinds.codeword.report import describe, figure
from toolkit.kinds.cryptogram.kind import CRYPTOGRAM

CODEWORD = replace(
    CRYPTOGRAM,
    name="codeword",
    read=read_codeword,
    options=("given", "register", "language"),
    owns=lambda text, options: not options.symbols and is_grid(text),
    recognise=lambda text, options: None,
    store=canonical.store,
    restore=canonical.restore,
    describe=describe,
    figure=figure,
    formats={},
)
