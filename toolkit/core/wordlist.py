"""Word lists as people keep them: tell the entries from the comments, numbers and headings."""

import re

from toolkit.core.errors import PuzzleError
from toolkit.core.text import DASHES, tidy

_COMMENT = re.compile(r"^[ \t]*(?:#|//).*", re.MULTILINE)
# A number with the letters that touch it, as in 2nd or 1e-05. Punctuation parts it from a word.
_PARTING = r"\s!-&(-/:-@\[-_{-~" + DASHES
_WITH_DIGIT = re.compile(rf"(?<![^{_PARTING}])[^{_PARTING}\d]*+\d[^{_PARTING}]*+")
# The usual names of a frequency table's columns, with any title above them.
_NAMED_HEADING = re.compile(
    r"(?:.*\n){0,6}?[^\w\n]*words?[^\w\n]+(?:count|freq)[^\W\d]*[^\w\n]*\n(?=(?:.*\n){0,2}?.*\d)",
    re.IGNORECASE,
)
# A count, and then stems with the flags for their endings: cat/MS.
_HUNSPELL = re.compile(r"\s*\d+[ \t]*\n(?:.*\n){0,200}?[^\s/]+/[A-Za-z]+[ \t]*\n")


def list_entries(text: str, name: str) -> str:
    """A word list without its comment lines, its frequency column and the heading over that."""
    text = re.sub(r"\Asep=.\n", "", tidy(text, name))  # a spreadsheet's note of its separator
    if _HUNSPELL.match(text):
        raise PuzzleError(
            f"{name} is a Hunspell dictionary, which lacks word endings; expand it with unmunch"
        )
    if "#" in text or "//" in text:
        text = _COMMENT.sub("", text)
    if re.search(r"\d", text):
        text = _WITH_DIGIT.sub("", _without_heading(text))
    return text


def _without_heading(text: str) -> str:
    """A heading has no digits, and names each column of the rows under it, which do."""
    if named := _NAMED_HEADING.match(text, 0, 2000):
        return text[named.end() :]
    lines = [line for line in text[:2000].split("\n") if line.strip()][:3]
    columns = {len(re.split(r"[,;|\s]+", line.strip())) for line in lines}
    digits = [bool(re.search(r"\d", line)) for line in lines]
    is_heading = digits in ([False, True], [False, True, True]) and len(columns) == 1 and columns != {1}
    return text.replace(lines[0], "", 1) if is_heading else text
