"""The job `export`: write a puzzle's formula for another solver, or a batch's as a folder with an index."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from toolkit.backends.registry import needs_a_worker
from toolkit.core.errors import FAILURES, PuzzleError
from toolkit.core.own_encoding import files_of
from toolkit.core.settings import Settings
from toolkit.formulas.formats.compression import packed
from toolkit.inputs.batches import Entry
from toolkit.inputs.sources import Source
from toolkit.jobs.export.formats import Format, format_for_file, format_for_folder, format_named, names_a_file
from toolkit.jobs.export.header import Written
from toolkit.jobs.export.index import INDEX, IndexRow, read_index
from toolkit.jobs.export.writers import WRITERS, Task
from toolkit.jobs.reading import read_source
from toolkit.runtime.escaping import as_csv
from toolkit.runtime.files import check_not_an_input, check_writable, explained, whole_folder, write_whole
from toolkit.runtime.worker import call

_LONGEST_ID_IN_A_NAME = 60


@dataclass(frozen=True)
class Request:
    settings: Settings
    output: Path | None = None
    format: str | None = None
    uniqueness: bool = False
    part: dict[str, Any] = field(default_factory=dict)  # picks one of a puzzle's problems
    isolated: bool = False
    in_batch: bool = False  # then `output` is a folder, however many problems the puzzle has


class Formulas(NamedTuple):
    kind: str
    format: Format
    written: dict[str, Written]  # by the name of the problem
    notes: tuple[str, ...]


def part_chosen(rotation: int | None, mirrored: bool, goal: str | None) -> dict[str, Any]:
    flags = {"rotation": rotation, "mirrored": mirrored or None, "goal": goal}
    return {name: value for name, value in flags.items() if value is not None}


def export_source(source: Source, request: Request, inputs: list[Any]) -> tuple[str | None, tuple[str, ...]]:
    """The text, unless it was written to the output, and any warnings. No input is overwritten."""
    output, inputs = request.output, [*inputs, *files_of(request.settings.encoding)]
    check_not_an_input(output, inputs)
    _, format, written, notes = _formulas_of(source, request)
    texts = {name: each.text for name, each in written.items()}
    if output is None:
        return next(iter(texts.values())), notes
    if len(texts) == 1:
        files = {output: next(iter(texts.values()))}
    else:
        with explained("make the folder", output):
            output.mkdir(exist_ok=True)
        files = {output / (name + format.ending): text for name, text in texts.items()}
    for path in files:
        check_writable(path)
        check_not_an_input(path, inputs)
    for path, text in files.items():
        _write_formula(path, text, format)
    return None, notes


def _write_formula(path: Path, text: str, format: Format) -> None:
    write_whole(path, packed(text.encode("ascii"), format.packing))


def _formulas_of(source: Source, request: Request) -> Formulas:
    settings = request.settings
    isolated = request.isolated or needs_a_worker(settings.backend)
    return call(_formulas, source, request, seconds=settings.timeout, isolated=isolated)


def _formulas(source: Source, request: Request) -> Formulas:
    puzzle = read_source(source)
    problems = puzzle.picked(request.part)
    if request.in_batch:
        format = format_named(request.format)
    elif len(problems) == 1:
        format = format_for_file(request.format, request.output)
        if request.output:
            check_writable(request.output)
    elif request.output:
        format = format_for_folder(request.format, request.output)
    else:
        raise PuzzleError(
            f"a {puzzle.kind} is {len(problems)} puzzles: give -o FOLDER,"
            f" or pick one with {puzzle.how_to_pick}"
        )
    write = WRITERS[format.name]
    written = {each.name: write(Task(each, request.settings, request.uniqueness)) for each in problems}
    notes = puzzle.notes + tuple(note for each in written.values() for note in each.notes)
    return Formulas(puzzle.kind, format, written, notes)


class Member(NamedTuple):
    """What became of one entry."""

    entry: Entry
    files: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    error: Exception | None = None


def export_batch(entries: Iterable[Entry], request: Request, tell: Callable[[Member], None]) -> int:
    """Returns how many formulas were written. A bad entry spoils only itself."""
    folder = request.output
    if folder is None or (names_a_file(folder) and not folder.is_dir()):
        raise PuzzleError("a batch is written to a folder: give -o FOLDER, and --format if not dimacs")
    format_named(request.format)
    _require_replaceable(folder)
    request = replace(request, in_batch=True)
    rows: list[IndexRow] = []
    with whole_folder(folder) as draft:
        for entry in entries:
            try:
                formulas = _formulas_of(entry.puzzle(), request)
            except FAILURES as error:
                cause = str(error).partition("\n")[0] or type(error).__name__
                rows.append(IndexRow(None, _id(entry), entry.line, error=cause))
                tell(Member(entry, error=error))
                continue
            written = _write_member(draft, entry, formulas, whole=not request.part)
            rows += written
            tell(Member(entry, tuple(str(row.file) for row in written), formulas.notes))
        if not (files := sum(row.file is not None for row in rows)):
            raise PuzzleError(f"no puzzle of the batch could be exported, so {folder} is left as it was")
        write_whole(draft / INDEX, as_csv([IndexRow._fields, *rows]))
        _require_replaceable(folder)  # this can take long, and the folder may have been used meanwhile
    return files


def _write_member(folder: Path, entry: Entry, formulas: Formulas, whole: bool) -> list[IndexRow]:
    # The line's number keeps names apart, even where ids are the same or differ only in case.
    words = re.findall(r"[A-Za-z0-9_]+", (_id(entry) or "")[:_LONGEST_ID_IN_A_NAME])
    stem = "-".join([f"{entry.line:04}", *words])
    alone = len(formulas.written) == 1
    rows = []
    for name, (text, encoding, variables, constraints, _) in formulas.written.items():
        file = (stem if alone else f"{stem}-{name}") + formulas.format.ending
        _write_formula(folder / file, text, formulas.format)
        count = entry.expected_count if alone and whole else None
        rows.append(
            IndexRow(file, _id(entry), entry.line, formulas.kind, encoding, variables, constraints, count)
        )
    return rows


def _id(entry: Entry) -> str | None:
    return entry.id if isinstance(entry.id, str | None) else json.dumps(entry.id)


def _require_replaceable(folder: Path) -> None:
    """Only an empty folder, or one that holds an earlier export and nothing else, may be replaced."""
    with explained("write", folder):
        if not folder.exists():
            return
        if folder.resolve() == Path.cwd().resolve():
            raise PuzzleError("a batch needs a folder of its own, not the current one")
        present = {path.name for path in folder.iterdir()}
        if strangers := present - _own_files(folder) - {".DS_Store"}:
            raise PuzzleError(f"{folder} is left alone, as {min(strangers)} is no part of an earlier export")


def _own_files(folder: Path) -> set[str]:
    try:
        rows = read_index(folder).values()
    except PuzzleError:
        return set()
    is_ours = rows and all(tuple(row) == IndexRow._fields for row in rows)
    return {INDEX, *(row["file"] for row in rows)} if is_ours else set()
