"""Users' text stays text: nothing in it is obeyed by a terminal, or run by a spreadsheet."""

import io
import json
import re
from collections.abc import Iterable

# Control characters other than tab and line feed, line separators, and what reorders or cannot be encoded.
_OBEYED = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_FORMULA_STARTS = ("=", "+", "-", "@")


def visible(text: str) -> str:
    r"""The text, with each such character written out, as in `\x1b`."""
    return _OBEYED.sub(lambda found: ascii(found[0])[1:-1], text)


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    import csv

    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode()


def _cell(value: object) -> object:
    """A spreadsheet would run `-A + B = C` as a formula, unless an apostrophe comes first."""
    if isinstance(value, dict | list):
        return json.dumps(value)
    if not isinstance(value, str):
        return value
    text = visible(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
