"""The options of alphametics. Every command loads this file, so it imports little."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypedDict

from toolkit.core.errors import PuzzleError, brief, require_type
from toolkit.core.options import ClueOptions, Option
from toolkit.core.text import DASHES

LARGEST_BASE = 64
_GROUP = "Sums and other arithmetic"

_DIGIT_RUN = re.compile(rf"([0-9]{{1,3}})(?:(?:[-{DASHES}]|\.\.)([0-9]{{1,3}}))?")


def checked_base(base: int) -> int:
    require_type("base", base, int)
    if not 2 <= base <= LARGEST_BASE:
        raise PuzzleError(f"the base must be from 2 to {LARGEST_BASE}, not {brief(base)}")
    return base


def _digit_set(digits: object) -> tuple[int, ...]:
    """The digits in order, from a list or from text such as `0, 2, 4-8`."""
    listed: list[int] = []
    if isinstance(digits, str):
        for run in re.sub(rf" *([-{DASHES}]) *", r"\1", digits).replace(",", " ").split():
            found = _DIGIT_RUN.fullmatch(run)
            if not found or int(found[1]) > int(found[2] or found[1]):
                raise PuzzleError(f"digits {brief(run)}: write a range or a list, such as 1-9 or 2,3,5,7")
            listed += range(int(found[1]), int(found[2] or found[1]) + 1)
    elif isinstance(digits, Iterable) and not isinstance(digits, Mapping):
        listed = list(digits)
    if not listed or not all(type(digit) is int and 0 <= digit < LARGEST_BASE for digit in listed):
        raise PuzzleError(f"digits must be a list of digits, such as 1-9 or 2,3,5,7, not {brief(digits)}")
    return tuple(sorted(set(listed)))


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class DigitOptions(ClueOptions):
    """The options that alphametics share with grids."""

    base: int = Option(
        10, int, "The base, from 2 to 64.", _GROUP, "N", check=checked_base, on_sheet="The base is {}."
    ).field()
    leading_zeros: bool = Option(
        False, bool, "Let a word start with zero.", _GROUP, on_sheet="Here a number may start with 0."
    ).field()
    case_sensitive: bool = Option(
        False, bool, "Take a and A as different letters.", _GROUP, on_sheet=""
    ).field()


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class AlphameticOptions(DigitOptions):
    """A new one also goes in `AlphameticKeywords`."""

    digits: tuple[int, ...] | None = Option(
        None,
        str,
        "The digits that letters may take.",
        _GROUP,
        "1-9",
        check=_digit_set,
        essential=True,
        on_sheet="The letters take only the digits {}.",
    ).field()
    distinct: bool = Option(
        True,
        bool,
        "Let different letters be the same digit.",
        _GROUP,
        essential=True,
        on_sheet="Here different letters may be the same digit.",
    ).field()
    maximize: str | None = Option(
        None,
        str,
        "Keep the solutions that make this largest.",
        _GROUP,
        "EXPR",
        essential=True,
        excludes="minimize",
        not_for=("explain",),
        on_sheet="Make {} as large as it can be.",
    ).field()
    minimize: str | None = Option(
        None,
        str,
        "Keep the solutions that make this smallest.",
        _GROUP,
        "EXPR",
        essential=True,
        excludes="maximize",
        not_for=("explain",),
        on_sheet="Make {} as small as it can be.",
    ).field()
    ask: str | None = Option(
        None,
        str,
        "List the values that this takes, over all solutions.",
        _GROUP,
        "EXPR",
        essential=True,
        not_for=("explain", "sheet"),
        on_sheet="",
    ).field()
    spell: str | None = Option(
        None, str, "Write these digits in each solution's letters.", _GROUP, "DIGITS", not_for=("sheet",)
    ).field()


class AlphameticKeywords(TypedDict, total=False):
    """The same options as Python's callers write them."""

    base: int | None
    leading_zeros: bool | None
    case_sensitive: bool | None
    digits: str | Iterable[int] | None
    distinct: bool | None
    maximize: str | None
    minimize: str | None
    ask: str | None
    spell: str | None
