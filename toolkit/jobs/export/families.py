"""Export a batch as a family of formulas: a folder with a file for each puzzle, and an index."""

import csv
import json
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from toolkit.core.errors import BackendError, PuzzleError
from toolkit.inputs.batches import Entry
from toolkit.jobs.export.formats import format_named, names_a_file
from toolkit.jobs.export.writing import Formulas, Request, formulas_of, write_formula
from toolkit.runtime.files import explained, whole_folder, write_whole
from toolkit.runtime.plain import as_csv

INDEX = "index.csv"
FORMAT_VERSION = 1
_LONGEST_ID_IN_A_NAME = 60


class Row(NamedTuple):
    """A line of the index: a file, or why a puzzle has none."""

    file: str | None
    id: str | None
    line: int
    kind: str | None = None
    encoding: str | None = None
    variables: int | None = None
    constraints: int | None = None
    count: int | None = None  # type: ignore[assignment]
    error: str | None = None
    version: int = FORMAT_VERSION


class Member(NamedTuple):
    """What became of one entry."""

    entry: Entry
    files: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    error: Exception | None = None


def export_family(entries: Iterable[Entry], request: Request, tell: Callable[[Member], None]) -> int:
    """Returns how many formulas were written. A bad entry spoils only itself."""
    folder = request.output
    if folder is None or (names_a_file(folder) and not folder.is_dir()):
        raise PuzzleError("a batch is written to a folder: give -o FOLDER, and --format if not dimacs")
    format_named(request.format)
    _require_replaceable(folder)
    request = replace(request, in_family=True)
    rows: list[Row] = []
    with whole_folder(folder) as draft:
        for entry in entries:
            try:
                formulas = formulas_of(entry.puzzle(), request)
            except (PuzzleError, BackendError, TimeoutError, MemoryError) as error:
                cause = str(error).partition("\n")[0] or type(error).__name__
                rows.append(Row(None, _id(entry), entry.line, error=cause))
                tell(Member(entry, error=error))
                continue
            written = _write_member(draft, entry, formulas, whole=not request.part)
            rows += written
            tell(Member(entry, tuple(str(row.file) for row in written), formulas.notes))
        if not (files := sum(row.file is not None for row in rows)):
            raise PuzzleError(f"no puzzle of the batch could be exported, so {folder} is left as it was")
        write_whole(draft / INDEX, as_csv([Row._fields, *rows]))
        _require_replaceable(folder)  # this can take long, and the folder may have been used meanwhile
    return files


def _write_member(folder: Path, entry: Entry, formulas: Formulas, whole: bool) -> list[Row]:
    # The line's number keeps names apart, even where ids are the same or differ only in case.
    words = re.findall(r"[A-Za-z0-9_]+", (_id(entry) or "")[:_LONGEST_ID_IN_A_NAME])
    stem = "-".join([f"{entry.line:04}", *words])
    alone = len(formulas.written) == 1
    rows = []
    for name, (text, encoding, variables, constraints, _) in formulas.written.items():
        file = (stem if alone else f"{stem}-{name}") + formulas.format.ending
        write_formula(folder / file, text, formulas.format)
        count = entry.expected_count if alone and whole else None
        rows.append(Row(file, _id(entry), entry.line, formulas.kind, encoding, variables, constraints, count))
    return rows


def _id(entry: Entry) -> str | None:
    return entry.id if isinstance(entry.id, str | None) else json.dumps(entry.id)


def _require_replaceable(folder: Path) -> None:
    """Only an empty folder, or one that holds an earlier family and nothing else, may be replaced."""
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
        with (folder / INDEX).open(encoding="utf-8-sig", newline="") as file:
            heading, *rows = csv.reader(file)
    except (OSError, ValueError, csv.Error):
        return set()
    return {INDEX, *(row[0] for row in rows if row)} if tuple(heading) == Row._fields else set()
