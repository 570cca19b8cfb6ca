"""Whether a text is a grid: four rows of letters, or a short code."""

import re

from toolkit.core.errors import PuzzleError
from toolkit.core.text import DASHES

SIDE = 4
_SHORT_CODE = 4  # characters; a longer code needs --kind grid


def typed_rows(text: str) -> str | None:
    """The 16 letters, if the text is four rows of four, on lines or between slashes."""
    rows = [row for row in re.split(r"[\n/]", text.strip(), maxsplit=99) if row.strip()]
    letters = ["".join(row.split()) for row in rows]
    whole_or_spaced = all(len(row.split()) in (1, SIDE) for row in rows)
    if len(rows) == SIDE and whole_or_spaced and all(len(row) == SIDE and row.isalpha() for row in letters):
        return "".join(letters)
    return None


def typed_code(text: str) -> str:
    return re.sub(f"[{DASHES}]", "-", "".join(text.split()))


def is_short_code(text: str) -> bool:
    code = typed_code(text)
    if len(code) != _SHORT_CODE or (code.isalpha() and len(text.split()) > 1):
        return False
    from toolkit.kinds.grid.gridcode import decode

    try:
        decode(code)
    except PuzzleError:
        return False
    return True
