"""The way in to the reader of long working. It is slow to load, and most texts plainly hold none."""

import re
from typing import TYPE_CHECKING

from toolkit.kinds.alphametic.words import WordMaker

if TYPE_CHECKING:
    from toolkit.kinds.alphametic.working.reading import Found

_LINE_WITH_NO_TIMES_OR_ROOT = re.compile(r"""[\w +\-=?;<>,.'"!]*""")


def _may_hold_working(text: str) -> bool:
    line = text.strip().lower()
    return not _LINE_WITH_NO_TIMES_OR_ROOT.fullmatch(line) or "root" in line or ("x" in line and "=" in line)


def is_working(text: str) -> bool:
    if not _may_hold_working(text):
        return False
    from toolkit.kinds.alphametic.working.reading import looks_like_working

    return looks_like_working(text)


def find_working(text: str, words: WordMaker, distinct: bool) -> "Found | None":
    if not _may_hold_working(text):
        return None
    from toolkit.kinds.alphametic.working.reading import read_working

    return read_working(text, words, distinct)
