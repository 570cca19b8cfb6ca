"""Remarks: what the one-line form of a long working adds in brackets, to say what only columns can show.

The printer writes them and the parser reads them, so that a printed working reads back the same.
"""

import re
from collections.abc import Iterable

from toolkit.core.text import listing

WORKING = "as long working"  # the line could otherwise be a plain equation
PADDED = "rows padded with zeros"
ZERO_ROWS = "a row may be all zeros"
NO_ZERO_STEP = "no row of one digit is zero"

_NUMBERS = r"[0-9]{1,3}(?:(?:,|,? and) [0-9]{1,3})*"
_ZEROS = re.compile(rf"0 at digit ({_NUMBERS}) of the (?:multiplier|quotient|root)")
_SHIFTS = re.compile(rf"rows moved left by ({_NUMBERS})")


def zeros_at(digits: Iterable[int], number: str) -> str:
    """The digits count from 1, on the left."""
    return f"0 at digit {_listed(digits)} of the {number}"


def moved_left(places: Iterable[int]) -> str:
    return f"rows moved left by {_listed(places)}"


def zero_digits(remark: str) -> list[int] | None:
    return _numbers(_ZEROS.fullmatch(remark))


def edges(remark: str) -> list[int] | None:
    return _numbers(_SHIFTS.fullmatch(remark))


def is_remark(text: str) -> bool:
    return text in (WORKING, PADDED, ZERO_ROWS, NO_ZERO_STEP) or bool(zero_digits(text) or edges(text))


def _listed(numbers: Iterable[int]) -> str:
    items = list(map(str, numbers))
    return listing(items, len(items))


def _numbers(found: re.Match[str] | None) -> list[int] | None:
    return list(map(int, re.findall("[0-9]+", found[1]))) if found else None
