"""Read stored JSON, taking nothing on trust."""

import json
from collections.abc import Container
from typing import Any, TypeVar

from toolkit.core.errors import PuzzleError

Wanted = TypeVar("Wanted")


def require(holds: object, name: str) -> None:
    if not holds:
        raise PuzzleError(f"{name} is missing or damaged")


def exactly(value: Any, wanted: type[Wanted], name: str) -> Wanted:
    """The value, if it has just this type: `true` is no number."""
    require(type(value) is wanted, name)
    checked: Wanted = value
    return checked


def part(holder: Any, name: str, wanted: type[Wanted]) -> Wanted:
    return exactly(holder.get(name) if isinstance(holder, dict) else None, wanted, name)


def list_of(value: Any, wanted: type[Wanted], name: str) -> list[Wanted]:
    return [exactly(each, wanted, name) for each in exactly(value, list, name)]


def one_of(value: Any, wanted: type[Wanted], allowed: Container[Wanted], name: str) -> Wanted:
    checked = exactly(value, wanted, name)
    require(checked in allowed, name)
    return checked


def digest(value: Any) -> str:
    """The SHA-256 of a value's JSON, with sorted keys and no spaces."""
    import hashlib  # it loads OpenSSL, which solving does not need

    return hashlib.sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
