"""Read stored JSON, taking nothing on trust."""

import json
from collections.abc import Container, Mapping
from math import inf
from types import UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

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


def part(holder: Any, name: str, wanted: type[Wanted], default: Wanted | None = None) -> Wanted:
    return exactly(holder.get(name, default) if isinstance(holder, dict) else None, wanted, name)


def record(wanted: type[Wanted], stored: Any) -> Wanted:
    """A dataclass from an object that has each of its fields, of the type that it is annotated with."""
    values = {}
    for name, annotation in get_type_hints(wanted).items():
        require(isinstance(stored, dict) and name in stored and _fits(stored[name], annotation), name)
        values[name] = tuple(stored[name]) if get_origin(annotation) is tuple else stored[name]
    return wanted(**values)


def _fits(value: Any, annotation: Any) -> bool:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return any(_fits(value, each) for each in arguments)
    if origin is Literal:
        return value in arguments
    if origin is tuple:
        return type(value) is list and all(_fits(each, arguments[0]) for each in value)
    if origin in (dict, Mapping):
        return type(value) is dict and all(_fits(each, arguments[1]) for each in value.values())
    if annotation is float:  # each is a time or a size
        return type(value) in (int, float) and 0 <= value < inf
    return annotation is Any or type(value) is annotation


def parsed(data: bytes) -> Any:
    """None if it is not JSON."""
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None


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
