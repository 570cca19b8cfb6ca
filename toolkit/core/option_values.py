"""Read the options whose values are more than a number, a switch or a text."""

import re
from collections.abc import Iterable, Mapping

from toolkit.core.errors import PuzzleError, brief, require_type
from toolkit.core.text import DASHES

LARGEST_BASE = 64

_DIGIT_RUN = re.compile(rf"([0-9]{{1,3}})(?:(?:[-{DASHES}]|\.\.)([0-9]{{1,3}}))?")


def checked_base(base: int) -> int:
    require_type("base", base, int)
    if not 2 <= base <= LARGEST_BASE:
        raise PuzzleError(f"the base must be from 2 to {LARGEST_BASE}, not {brief(base)}")
    return base


def add_given(given: dict[str, int | str], letter: str, value: int | str) -> None:
    if given.setdefault(letter, value) != value:
        raise PuzzleError(f"{letter} is given twice, as {given[letter]} and as {value}")


def given_in_flags(flags: list[str]) -> dict[str, int | str]:
    given: dict[str, int | str] = {}
    for flag in flags:
        spaceless = "=".join(part.strip() for part in flag.split("="))
        # In a lone pair a comma is a cipher symbol, or joins numbers: ,=E and 3,18,1=CAR.
        lone = spaceless.count("=") == 1 and not spaceless.endswith(",")
        for pair in [spaceless] if lone else spaceless.replace(",", " ").split():
            letter, _, value = pair.rpartition("=")
            if not letter or not value:
                raise PuzzleError(f"--given {brief(pair)}: write LETTER=VALUE, such as M=1 or X=e")
            add_given(given, letter, value)
    return given


def checked_given(given: object) -> dict[str, int | str]:
    if not isinstance(given, Mapping) or not all(
        type(letter) is str and type(value) in (int, str) for letter, value in given.items()
    ):
        raise PuzzleError(f"given must map letters to digits or letters, not be {brief(given)}")
    return dict(given)


def digit_set(digits: object) -> tuple[int, ...]:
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


def texts(name: str, value: object) -> tuple[str, ...]:
    listed = list(value) if isinstance(value, Iterable) and not isinstance(value, Mapping) else [None]
    if not all(isinstance(each, str) for each in listed):
        raise PuzzleError(f"{name} must hold only words")
    return tuple(map(str, listed))


def cribs(value: object) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else texts("crib", value)


def words(value: object) -> str | tuple[str, ...]:
    """A file's text, which is read under the time limit, or entries that are taken as they stand."""
    return value if isinstance(value, str) else texts("a word list", value)
