"""How to solve, as opposed to what."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, TypedDict

from toolkit.core.errors import PuzzleError, brief, require_positive
from toolkit.core.options import Option, check_values, declarations
from toolkit.core.own_encoding import EncodingChoice, OwnEncoding, checked_encoding
from toolkit.core.text import listing

GROUP = "How it is solved"
AT_MOST_ONE = ("pairwise", "seqcounter", "ladder", "bitwise", "totalizer")
_AT_MOST_ONE_CHOICES = listing(list(AT_MOST_ONE), joiner="or")
_SOLUTIONS_BEHIND_A_HINT = 2000


def _checked_timeout(seconds: float) -> float:
    require_positive("timeout", seconds)
    return seconds


def _checked_at_most_one(name: str) -> str:
    if name not in AT_MOST_ONE:
        raise PuzzleError(f"at-most-one is {_AT_MOST_ONE_CHOICES}, not {brief(name)}")
    return name


@dataclass(frozen=True, kw_only=True)
class Settings:
    timeout: float | None = Option(
        None, float, "The time limit for one puzzle.", GROUP, "SECONDS", check=_checked_timeout
    ).field()
    backend: str | None = Option(
        None, str, "The solver; `puzzlesat backends` lists them.", GROUP, "NAME", short="-b"
    ).field()
    encoding: str | OwnEncoding | None = Option(
        None,
        str,
        "bitvector, cnf, order or direct for sums and grids; colouring, exclusion or likelihood for ciphers;"
        " or your own, as a .py file.",
        GROUP,
        "NAME",
        check=checked_encoding,
    ).field()
    at_most_one: str | None = Option(
        None,
        str,
        f"The clauses for that constraint: {_AT_MOST_ONE_CHOICES}.",
        GROUP,
        "NAME",
        check=_checked_at_most_one,
    ).field()
    prune: bool = Option(
        True, bool, "Give the solver the whole encoding, with nothing ruled out.", GROUP
    ).field()
    seed: int = Option(0, int, "Seed for whatever is random.", GROUP, "N").field()

    wanted: int | None = 2  # how many solutions to look for; None for all
    listed: int | None = 2  # how many of those to keep

    def __post_init__(self) -> None:
        check_values(self)

    def with_built_in_encoding(self) -> "Settings":
        """For work whose report could not say that it rests on the user's own clauses."""
        return replace(self, encoding=None) if isinstance(self.encoding, OwnEncoding) else self


class SolverKeywords(TypedDict, total=False):
    """The settings as Python's callers write them, but for two that `compare` has in its own way."""

    backend: str | None
    encoding: EncodingChoice | None
    prune: bool | None
    seed: int | None


class SettingKeywords(SolverKeywords, total=False):
    timeout: float | None
    at_most_one: str | None


SETTINGS = declarations(Settings)


def split_settings(keywords: Mapping[str, Any]) -> tuple[Settings, dict[str, Any]]:
    """The settings among a call's keywords, and the rest, which are the puzzle's options."""
    chosen = {name: value for name, value in keywords.items() if name in SETTINGS and value is not None}
    return Settings(**chosen), {name: value for name, value in keywords.items() if name not in SETTINGS}


def how_many(settings: Settings, limit: int, all: bool, count: bool, hint: int | None) -> Settings:
    require_positive("limit", limit, whole=True)
    require_positive("hint", hint, whole=True)
    if hint:
        return replace(settings, wanted=_SOLUTIONS_BEHIND_A_HINT, listed=None)
    if all or count:
        return replace(settings, wanted=None, listed=0 if count else None)
    return replace(settings, wanted=max(2, min(limit, 1 << 62)), listed=limit)
