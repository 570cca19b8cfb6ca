"""Batches: JSON Lines, a JSON array, or plain lines. A bad entry spoils only itself."""

import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from toolkit.core import limits
from toolkit.core.errors import FAILURES, PuzzleError, brief
from toolkit.core.results import Result
from toolkit.core.text import decode, encoding_of, tidy
from toolkit.inputs.sources import BATCH_SUFFIXES, Source, from_record, from_stream
from toolkit.kinds.options import OPTIONS
from toolkit.runtime.files import explained, read_stream

FORMAT_VERSION = 1  # a line may say so with "version"; one that does not is version 1

_KEYS = {"puzzle", "id", "source", "expect", "version", *OPTIONS}
_STARTS_AN_OBJECT = re.compile(r'\s*\{\s*"\w+"\s*:')
# An array of objects, or an object laid out on several lines.
_STARTS_A_DOCUMENT = re.compile(r'\s*(?:\[\s*\{\s*|\{[ \t]*[\r\n]\s*)"\w+"\s*:')
_PEEKED_BYTES = 1024


@dataclass(frozen=True)
class Entry:
    """One line: a puzzle, or why it is not one."""

    line: int
    source: Source | None = None
    error: str | None = None
    id: Any = None
    expected_count: int | None = None
    expected_text: str | None = None
    expected_keyword: str | None = None
    unit: str = "line"  # what `line` counts

    @property
    def place(self) -> str:
        return f"{self.unit} {self.line}"

    def puzzle(self) -> Source:
        if self.source is None:
            raise PuzzleError(self.error)
        return self.source


def read_input(place: Path | io.BufferedReader, defaults: Source) -> Source | Iterator[Entry]:
    """One puzzle, or a batch: a file named as one, or anything that starts with a JSON object."""
    name = str(place) if isinstance(place, Path) else "standard input"
    with explained("read", name):
        stream = place.open("rb") if isinstance(place, Path) else place
        start = stream.peek(_PEEKED_BYTES)[:_PEEKED_BYTES]
        encoding = encoding_of(start)
        text = start.decode(encoding, "ignore")
        if _STARTS_A_DOCUMENT.match(text):
            with stream:
                return _read_document(stream, name, _for_each(defaults))
        if name.lower().endswith(BATCH_SUFFIXES) or _STARTS_AN_OBJECT.match(text):
            return _read_batch(stream, name, encoding, _for_each(defaults))
        with stream:
            return one_or_many(from_stream(stream, name, defaults))


def one_or_many(source: Source) -> Source | Iterator[Entry]:
    """The puzzle as it is, or with the option `lines`, an entry for each line that is not blank."""
    if not source.options.lines:
        return source
    each = replace(_for_each(source), file=None)
    lines = enumerate(tidy(source.text, source.file or "the puzzle").split("\n"), 1)
    entries = [Entry(number, replace(each, text=line)) for number, line in lines if line.strip()]
    if not entries:
        raise PuzzleError(f"{source.file or 'the text'} holds no puzzles")
    return iter(entries)


def _for_each(source: Source) -> Source:
    return replace(source, options=replace(source.options, lines=False))


def _read_document(stream: io.BufferedReader, name: str, defaults: Source) -> Iterator[Entry]:
    """Arrays and objects, one after another. With no line to go by, broken JSON spoils the whole file."""
    text, notes = read_stream(stream, name, limits.FILE_BYTES)
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", " ").rstrip("\x1a \t\n")
    records: list[Any] = []
    decoder, at, gap = json.JSONDecoder(parse_constant=str), 0, re.compile(r"\s*")
    with _as_json(lambda error: f"{name}, line {error.lineno}, column {error.colno}: not JSON: {error.msg}"):
        while (space := gap.match(text, at)) and space.end() < len(text):
            value, at = decoder.raw_decode(text, space.end())
            records += value if isinstance(value, list) else [value]
    return (
        _with_record(Entry(number, unit="entry"), record, defaults, notes if number == 1 else ())
        for number, record in enumerate(records, 1)
    )


def _read_batch(stream: io.BufferedReader, name: str, encoding: str, defaults: Source) -> Iterator[Entry]:
    """Lines are read as they come. The start cannot tell UTF-8 from Windows-1252, so there each line does."""
    is_wide = encoding.startswith(("utf-16", "utf-32"))
    number, empty = 0, True
    encoding, errors = (encoding, "replace") if is_wide else ("utf-8", "surrogateescape")
    with io.TextIOWrapper(stream, encoding, errors) as lines:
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
    try:
        data = line.encode("utf-8", "surrogateescape")
        limits.check_bytes(len(data), limits.FILE_BYTES, "the line")
        text, notes = (line, ()) if line.isascii() else decode(data, "the line")
        with _as_json(lambda error: f"not JSON: {error.msg} at column {error.colno}"):
            record = json.loads(text.strip("\ufeff\x1a").strip(), parse_constant=str)
    except PuzzleError as error:
        return Entry(number, error=str(error))
    return _with_record(Entry(number), record, defaults, notes)


def _with_record(entry: Entry, record: Any, defaults: Source, notes: tuple[str, ...]) -> Entry:
    if not isinstance(record, dict):
        return replace(entry, error='it must be one JSON object, such as {"puzzle": "A + A = B"}')
    entry = replace(entry, id=record.get("id"))
    if (version := record.get("version", FORMAT_VERSION)) != FORMAT_VERSION:
        return replace(
            entry, error=f"this release reads batch version {FORMAT_VERSION}, not {brief(version)}"
        )
    try:
        source = from_record(record, defaults)
    except PuzzleError as error:
        return replace(entry, error=str(error))
    notes += tuple(f"the key {brief(key)} is unknown, and ignored" for key in record if key not in _KEYS)
    expected = record["expect"] if isinstance(record.get("expect"), dict) else {}
    count, text, keyword = map(expected.get, ("count", "text", "keyword"))
    return replace(
        entry,
        source=replace(source, notes=source.notes + notes),
        expected_count=count if type(count) is int else None,
        expected_text=text if type(text) is str else None,
        expected_keyword=keyword if type(keyword) is str else None,
    )


@contextmanager
def _as_json(message: Callable[[json.JSONDecodeError], str]) -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        raise PuzzleError(message(error)) from None
    except (ValueError, RecursionError):
        raise PuzzleError("the JSON is nested too deeply, or has too long a number") from None


def run_entry(job: Callable[[Source], Result], entry: Entry) -> tuple[Entry, Result | Exception]:
    """A line's result, or its failure, which must not stop the lines after it."""
    try:
        return replace(entry, source=None), job(entry.puzzle())
    except FAILURES as error:
        return replace(entry, source=None), error
