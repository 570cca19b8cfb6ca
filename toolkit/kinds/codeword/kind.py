"""The kind `codeword`. It is solved as a cryptogram is, so it has no encoding of its own."""

from dataclasses import replace

from toolkit.core.options import Options
from toolkit.kinds.alphametic.working.reading import looks_like_working
from toolkit.kinds.codeword import canonical
from toolkit.kinds.codeword.reader import is_grid, read_codeword
from toolkit.kinds.codeword.report import describe, figure
from toolkit.kinds.cryptogram.kind import CRYPTOGRAM


def _owns(text: str, options: Options) -> bool:
    """A skeleton division is rows of digits and dots, too."""
    return not options.symbols and is_grid(text) and not looks_like_working(text)


CODEWORD = replace(
    CRYPTOGRAM,
    name="codeword",
    read=read_codeword,
    options=("given", "register", "language"),
    owns=_owns,
    recognise=lambda text, options: None,
    store=canonical.store,
    restore=canonical.restore,
    describe=describe,
    figure=figure,
    formats={},
)
