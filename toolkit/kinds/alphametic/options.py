"""The options of alphametics. Every command loads this file, so it imports little."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypedDict

from toolkit.core.errors import PuzzleError, brief, require_type
from toolkit.core.options import ClueOptions, Option
from toolkit.core.text import DASHES

LARGEST_BASE = 64
LARGEST_IN_RANGE = 10_000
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


def checked_range(ends: object) -> tuple[int, int]:
    """The least and the greatest number, from a pair or from text such as `0-100`."""
    listed: list[object] = list(ends) if isinstance(ends, tuple | list) else []
    if isinstance(ends, str) and (
        found := re.fullmatch(rf" *([0-9]{{1,9}}) *(?:[-{DASHES}]|\.\.) *([0-9]{{1,9}}) *", ends)
    ):
        listed = [int(found[1]), int(found[2])]
    match listed:
        case [int(low), int(high)] if bool not in map(type, listed) and 0 <= low <= high <= LARGEST_IN_RANGE:
            return low, high
    raise PuzzleError(
        f"range {brief(ends)}: write the least and the greatest number, from 0 to {LARGEST_IN_RANGE:,},"
        " such as 0-100"
    )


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
    range: tuple[int, int] | None = Option(
        None,
        str,
        "Each symbol is a whole number in this range, and not a digit.",
        _GROUP,
        "0-100",
        check=checked_range,
        essential=True,
        on_sheet="Here each symbol is a whole number in the range {}, which may have several digits.",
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
        not_for=("explain", "sheet", "play"),
        on_sheet="",
    ).field()
    spell: str | None = Option(
        None,
        str,
        "Write these digits in each solution's letters.",
        _GROUP,
        "DIGITS",
        not_for=("sheet", "play"),
    ).field()

    @property
    def ceiling(self) -> int:
        """Every letter is less than this, unless it is in a word with a base of its own."""
        return self.range[1] + 1 if self.range else self.base


class AlphameticKeywords(TypedDict, total=False):
    """The same options as Python's callers write them."""

    base: int | None
    leading_zeros: bool | None
    case_sensitive: bool | None
    digits: str | Iterable[int] | None
    range: str | tuple[int, int] | None
    distinct: bool | None
    maximize: str | None
    minimize: str | None
    ask: str | None
    spell: str | None
