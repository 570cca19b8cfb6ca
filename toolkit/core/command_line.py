"""A command for people to read, edit and run."""

import re
from collections.abc import Iterator, Mapping
from typing import Any


def command_line(command: str, puzzle: str, options: Mapping[str, Any]) -> str:
    flags = [word for name, value in options.items() for word in _flag(name.replace("_", "-"), value)]
    words = [*flags, "--", _quoted(puzzle)] if puzzle.startswith("-") else [_quoted(puzzle), *flags]
    return " ".join(["puzzlesat", command, *words])


def _flag(name: str, value: Any) -> Iterator[str]:
    if isinstance(value, bool):
        yield f"--{name}" if value else f"--no-{name}"
        return
    if isinstance(value, Mapping):
        value = ",".join(f"{key}={each}" for key, each in value.items())
    elif isinstance(value, list):
        is_a_run = len(value) > 2 and value == list(range(value[0], value[-1] + 1))
        value = f"{value[0]}-{value[-1]}" if is_a_run else ",".join(map(str, value))
    yield from (f"--{name}", _quoted(str(value)))


def _quoted(text: str) -> str:
    """Double quotes work on Windows too, but a Unix shell would expand a `!` in them."""
    if re.fullmatch(r"[\w,=-]+", text):
        return text
    return f"'{text}'" if re.search("![^ =]|!$", text) else f'"{text}"'
