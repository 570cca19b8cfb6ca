"""Declare an option once. Its flag, its help, its batch key and its Python keyword all follow."""

from collections.abc import Callable
from dataclasses import field, fields
from typing import Any, NamedTuple

from toolkit.core.errors import require_type


class Declaration(NamedTuple):
    default: Any
    typed: Any  # what the flag takes
    help: str
    group: str  # its heading in the help
    metavar: str | None = None
    short: str | None = None
    from_flag: Callable[[Any], Any] | None = None  # where the flag is written unlike the value
    settle: Callable[[Any], Any] | None = None  # checks a value that is no plain `typed`, and tidies it
    essential: bool = False  # it changes what is asked, so a puzzle that cannot take it is refused


def declare(default: Any, typed: Any, help: str, group: str, metavar: str | None = None, **more: Any) -> Any:
    """A dataclass field. A switch that is on by default gets the flag `--no-NAME`."""
    declaration = Declaration(default, typed, help, group, metavar, **more)
    return field(default_factory=lambda: default, metadata={Declaration: declaration})


def declarations(holder: Any) -> dict[str, Declaration]:
    return {each.name: each.metadata[Declaration] for each in fields(holder) if each.metadata}


def settle_values(holder: Any, declared: dict[str, Declaration]) -> None:
    """Check each value of a new, frozen dataclass against its declaration."""
    for name, declaration in declared.items():
        value = getattr(holder, name)
        if value is declaration.default:
            continue
        if declaration.settle:
            object.__setattr__(holder, name, declaration.settle(value))
        else:
            require_type(name, value, declaration.typed)
