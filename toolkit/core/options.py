"""Declare an option once, as a field of a dataclass. Its flag, its help and its batch key all follow.

The options here are for any puzzle. Each kind declares its own in its `options.py`, and how a puzzle is
solved is in `settings.py`.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, NamedTuple, TypedDict

from toolkit.core.errors import PuzzleError, brief, require_type

_GROUP = "Any puzzle"


class Option(NamedTuple):
    default: Any
    typed: Any  # what the flag takes; a `Path` is a word list, whose file is read
    help: str
    group: str  # its heading in the help
    metavar: str | None = None
    short: str | None = None
    positional: bool = False  # an argument, and not a flag
    from_flag: Callable[[Any], Any] | None = None  # where the flag is written unlike the value
    check: Callable[[Any], Any] | None = None  # for a value that is no plain `typed`; returns it tidied
    essential: bool = False  # it changes what is asked, so a puzzle that cannot take it is refused
    excludes: str | None = None  # an option that cannot be given with it
    not_for: tuple[str, ...] = ()  # the commands that have no such flag
    on_sheet: str | None = None  # what a sheet tells the solver, with {} for the value; "" for nothing

    def field(self) -> Any:
        """As a dataclass field. A switch that is on by default gets the flag `--no-NAME`."""
        return field(default_factory=lambda: self.default, metadata={Option: self})


def _declarations(holder: Any) -> Mapping[str, Option]:
    """Those of a dataclass, by name."""
    return {each.name: each.metadata[Option] for each in fields(holder) if each.metadata}


declarations: Callable[[type], Mapping[str, Option]] = cache(_declarations)  # each line of a batch asks


def check_values(holder: object) -> None:
    """Check each value of a new, frozen dataclass against its declaration."""
    declared = declarations(type(holder))
    for name, declaration in declared.items():
        value = getattr(holder, name)
        if value is declaration.default:
            continue
        if declaration.check:
            object.__setattr__(holder, name, declaration.check(value))
        else:
            require_type(name, value, declaration.typed)
        if (other := declaration.excludes) and getattr(holder, other) is not declared[other].default:
            raise PuzzleError(f"give {name} or {other}, not both")


def add_given(given: dict[str, int | str], letter: str, value: int | str) -> None:
    if given.setdefault(letter, value) != value:
        raise PuzzleError(f"{letter} is given twice, as {given[letter]} and as {value}")


def _given_in_flags(flags: list[str]) -> dict[str, int | str]:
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


def _checked_given(given: object) -> dict[str, int | str]:
    if not isinstance(given, Mapping) or not all(
        type(letter) is str and type(value) in (int, str) for letter, value in given.items()
    ):
        raise PuzzleError(f"given must map letters to digits or letters, not be {brief(given)}")
    return dict(given)


def checked_texts(name: str, value: object) -> tuple[str, ...]:
    listed = list(value) if isinstance(value, Iterable) and not isinstance(value, Mapping) else [None]
    if not all(isinstance(each, str) for each in listed):
        raise PuzzleError(f"{name} must hold only words")
    return tuple(map(str, listed))


def checked_words(value: object) -> str | tuple[str, ...]:
    """A file's text, which is read under the time limit, or entries that are taken as they stand."""
    return value if isinstance(value, str) else checked_texts("a word list", value)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Options:
    """What is asked of a puzzle, as opposed to how it is solved.

    It and its subclasses have no `==` or `repr`, as generating those would slow every command's start.
    """

    kind: str | None = Option(
        None, str, "alphametic, grid, cryptogram, codeword or cover. Detected if left out.", _GROUP, "KIND"
    ).field()
    lines: bool = Option(False, bool, "Take each line as a puzzle of its own.", _GROUP).field()

    def __post_init__(self) -> None:
        check_values(self)

    def changed(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        declared = declarations(type(self))
        return {name: value for name, value in vars(self).items() if value != declared[name].default}


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ClueOptions(Options):
    """For any kind that has letters."""

    given: Mapping[str, int | str] = Option(
        {},
        list[str],
        "Fix a letter or a word: M=1, SEND=9567, or cipher=plain. Repeat it, or use commas.",
        _GROUP,
        "M=1",
        from_flag=_given_in_flags,
        check=_checked_given,
        essential=True,
        on_sheet="",
    ).field()


class CommonKeywords(TypedDict, total=False):
    """The same options as Python's callers write them. None stands for the default."""

    kind: str | None
    lines: bool | None
    given: Mapping[str, int | str] | None
