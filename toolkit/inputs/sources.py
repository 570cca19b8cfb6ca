"""Where a puzzle comes from: text, a file or a stored record, with its options."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any

from toolkit.core.errors import PuzzleError, brief
from toolkit.kinds.options import OPTIONS, AllOptions
from toolkit.kinds.registry import kind_by_suffix, most_bytes
from toolkit.runtime.files import explained, read_stream, word_list

BATCH_SUFFIXES = (".jsonl", ".ndjson")
PUZZLE_SUFFIXES = (".txt", ".in", ".dlx", *BATCH_SUFFIXES)


@dataclass(frozen=True)
class Source:
    """A puzzle that is not yet read. It is cheap to make and to send to a worker."""

    text: str
    options: AllOptions
    notes: tuple[str, ...] = ()
    file: str | None = None


def from_record(record: Mapping[str, Any], defaults: Source | None = None) -> Source:
    """Read a batch line. It can name no file: in the place of one it has a list of words."""
    if not isinstance(record.get("puzzle"), str):
        raise PuzzleError('"puzzle" is missing' if "puzzle" not in record else '"puzzle" must be text')
    chosen = {name: record[name] for name in OPTIONS if record.get(name) is not None}
    for name in list(chosen):
        if OPTIONS[name].typed is Path and not isinstance(chosen[name], list):
            raise PuzzleError(f'"{name}" must be a list of words')
        if other := OPTIONS[name].excludes:  # a line's own option replaces the command's
            chosen.setdefault(other, OPTIONS[other].default)
    defaults = defaults or Source("", AllOptions())
    return Source(record["puzzle"], replace(defaults.options, **chosen), defaults.notes)


def files_among(options: Mapping[str, Any]) -> list[Path]:
    """The files that these options name, which no output may replace."""
    return [value for value in options.values() if isinstance(value, Path)]


def load(puzzle: str | Path, **options: Any) -> Source:
    """A `str` is the puzzle or the word list itself; only a `Path` is read."""
    if unknown := options.keys() - OPTIONS.keys():
        raise PuzzleError(f"no option is called {brief(min(unknown))}")
    notes: tuple[str, ...] = ()
    chosen = {name: value for name, value in options.items() if value is not None}
    for name in [name for name in chosen if OPTIONS[name].typed is Path]:
        chosen[name], warnings = word_list(chosen[name])
        notes += warnings
    source = Source("", AllOptions(**chosen), notes)
    if isinstance(puzzle, Path):
        if puzzle.suffix.lower() in BATCH_SUFFIXES:
            raise PuzzleError(f"{puzzle} is a batch, and this call takes one puzzle")
        with explained("read", puzzle), puzzle.open("rb") as file:
            return from_stream(file, str(puzzle), source)
    if not isinstance(puzzle, str):
        raise PuzzleError(f"a puzzle is text or a Path, not {brief(puzzle)}")
    return replace(source, text=puzzle)


def from_stream(stream: IO[bytes], name: str, defaults: Source) -> Source:
    options = defaults.options
    options = replace(options, kind=options.kind or kind_by_suffix(name))
    text, notes = read_stream(stream, name, most_bytes(options.kind))
    return Source(text, options, defaults.notes + notes, name)
