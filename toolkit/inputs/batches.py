"""Batches: JSON Lines files with one puzzle a line. A bad line spoils only itself."""

import io
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from toolkit.core import limits
from toolkit.core.errors import BackendError, PuzzleError, brief
from toolkit.core.options import NAMES
from toolkit.core.results import Result
from toolkit.core.text import decode, wide_encoding
from toolkit.inputs.sources import Source, from_record, from_stream
from toolkit.runtime.files import explained

FORMAT_VERSION = 1  # a line may say so with "version"; one that does not is version 1

_KEYS = {"puzzle", "id", "source", "expect", "version", *NAMES}
_STARTS_AN_OBJECT = re.compile(r'\s*\{\s*"\w+"\s*:')


@dataclass(frozen=True)
class Entry:
    """One line: a puzzle, or why it is not one."""

    line: int
    source: Source | None = None
    error: str | None = None
    id: Any = None
    expected_count: int | None = None

    def puzzle(self) -> Source:
        if self.source is None:
            raise PuzzleError(self.error)
        return self.source


def read_input(place: Path | io.BufferedReader, defaults: Source) -> Source | Iterator[Entry]:
    """One puzzle, or a batch: a file named as one, or anything that starts with a JSON object."""
    name = str(place) if isinstance(place, Path) else "standard input"
    with explained("read", name):
        stream = place.open("rb") if isinstance(place, Path) else place
        start = stream.peek(256)[:256]
        text = start.decode(wide_encoding(start) or "utf-8", "ignore")
        if name.lower().endswith((".jsonl", ".ndjson")) or _STARTS_AN_OBJECT.match(text):
            return _read_batch(stream, name, defaults)
        with stream:
            return from_stream(stream, name, defaults)


def _read_batch(stream: io.BufferedReader, name: str, defaults: Source) -> Iterator[Entry]:
    encoding = wide_encoding(stream.peek(4096)) or "utf-8"
    narrow = encoding.startswith("utf-8")
    number, empty = 0, True
    with io.TextIOWrapper(stream, encoding, "surrogateescape" if narrow else "replace") as lines:
        while line := lines.readline(limits.FILE_BYTES + 1):
            number += 1
            rest = line
            while rest and not rest.endswith("\n"):  # skip what remains of a line that is past the limit
                rest = lines.readline(limits.MEGABYTE)
            if line.strip("\ufeff\x1a").strip():
                empty = False
                yield _entry(number, line, defaults)
    if empty:
        raise PuzzleError(f"{name} holds no puzzles")


def _entry(number: int, line: str, defaults: Source) -> Entry:
    entry = Entry(number)
    try:
        data = line.encode("utf-8", "surrogateescape")
        limits.check_bytes(len(data), limits.FILE_BYTES, "the line")
        text, notes = decode(data, "the line")
        record = _parse(text.strip("\ufeff\x1a").strip())
        entry = replace(entry, id=record.get("id"))
        if record.get("version", FORMAT_VERSION) != FORMAT_VERSION:
            raise PuzzleError(
                f"this release reads batch version {FORMAT_VERSION}, not {brief(record['version'])}"
            )
        notes += tuple(f"the key {brief(key)} is unknown, and ignored" for key in record if key not in _KEYS)
        source = from_record(record, defaults)
        count = record["expect"].get("count") if isinstance(record.get("expect"), dict) else None
        return replace(
            entry,
            source=replace(source, notes=source.notes + notes),
            expected_count=count if type(count) is int else None,
        )
    except PuzzleError as error:
        return replace(entry, error=str(error))


def _parse(line: str) -> dict[str, Any]:
    try:
        record = json.loads(line, parse_constant=str)
    except json.JSONDecodeError as error:
        raise PuzzleError(f"not JSON: {error.msg} at column {error.colno}") from None
    except (ValueError, RecursionError):
        raise PuzzleError("the JSON is nested too deeply, or has too long a number") from None
    if not isinstance(record, dict):
        raise PuzzleError('a line must be one JSON object, such as {"puzzle": "A + A = B"}')
    return record


def run_entry(job: Callable[[Source], Result], entry: Entry) -> tuple[Entry, Result | Exception]:
    """A line's result, or its failure, which must not stop the lines after it."""
    try:
        return replace(entry, source=None), job(entry.puzzle())
    except (PuzzleError, BackendError, TimeoutError, MemoryError) as error:
        return replace(entry, source=None), error
