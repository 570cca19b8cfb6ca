"""What a comparison runs on: puzzles, batches, anyone's CNF, and folders of them."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.strict_json import digest
from toolkit.formulas.formats.compression import PACKINGS, without_packing
from toolkit.formulas.formats.dimacs import text_of
from toolkit.inputs.batches import Entry, one_or_many, read_input
from toolkit.inputs.sources import PUZZLE_SUFFIXES, Source
from toolkit.jobs.compare.foreign_cnf import CnfFile
from toolkit.jobs.compare.run_file import is_run_file
from toolkit.jobs.export.header import read_exported
from toolkit.jobs.export.index import INDEX, IndexRow, read_index
from toolkit.runtime.files import explained

Given = str | Path | io.BufferedReader  # the text itself, a file or folder, or standard input

_CNF_SUFFIXES = (".cnf", ".dimacs")
_CNF_HEADER = re.compile(rb"^[ \t]*p[ \t]+cnf[ \t]+[0-9]+[ \t]+[0-9]+\s*$", re.MULTILINE)
_PEEKED_BYTES = 1 << 16


@dataclass(frozen=True)
class Instance:
    source: Source | CnfFile | None
    place: str = ""  # where it is in a batch, to start a message with
    id: Any = None
    expected_count: int | None = None
    error: str | None = None  # why there is no source
    expected_by: str = "the batch"
    note: str | None = None

    def require_source(self) -> Source | CnfFile:
        if self.source is None:
            raise PuzzleError(self.error)
        return self.source

    def digest(self) -> str:
        """The same wherever the puzzle is kept, and whatever it is called."""
        source = self.require_source()
        if isinstance(source, CnfFile):
            return source.digest()
        return digest([source.text, source.options.changed()])


def without_folders(given: Iterable[Given]) -> list[Given]:
    """Each folder gives way to the files in it that look like puzzles or formulas."""
    files: list[Given] = []
    for each in given:
        files += _files_in(each) if isinstance(each, Path) and each.is_dir() else [each]
    return files


def _files_in(folder: Path) -> list[Path]:
    return [
        path
        for path in sorted(folder.rglob("*"))
        if (path.suffix.lower() in PUZZLE_SUFFIXES or _is_named_cnf(path))
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and path.is_file()
        and not is_run_file(path)
    ]


def instances_in(given: Sequence[Given], defaults: Source) -> Iterator[Instance]:
    counts_in = cache(_indexed_counts)
    for each in given:
        for instance in _instances(each, defaults):
            if isinstance(each, Path) and isinstance(instance.source, CnfFile):
                instance = _with_count(instance, instance.source, counts_in(each.parent), each)
            yield instance


def _indexed_counts(folder: Path) -> dict[str, int] | None:
    """By the name of each file, however it has been packed since. None if it is no export's index."""
    counts, rows = {}, read_index(folder)
    if rows and not any(row.keys() >= set(IndexRow._fields) for row in rows.values()):
        return None
    for line, row in rows.items():
        if row.get("file") and (count := row.get("count")):
            if not re.fullmatch("[0-9]{1,4000}", count := count.removesuffix(".0")):
                raise PuzzleError(
                    f"{folder / INDEX}, line {line}: the count {brief(count)} is no whole number"
                )
            counts[str(without_packing(Path(row["file"])))] = int(count)
    return counts


def _with_count(instance: Instance, file: CnfFile, counts: dict[str, int] | None, path: Path) -> Instance:
    """The index counts the puzzle's solutions, and a formula for uniqueness forbids one of them."""
    if counts is None:
        unread = f"{path.with_name(INDEX)} does not start with the headings that `export` writes"
        return replace(instance, note=f"{unread}, so no count in it is checked")
    if (count := counts.get(without_packing(path).name)) is None:
        return instance
    doubt = ""
    with suppress(PuzzleError):  # it is anyone's formula, or so damaged that reading it will say so
        exported = read_exported(text_of(file.data()))
        if not exported.intact:
            return replace(instance, note=f"{path} has changed since its export, so {INDEX} does not apply")
        count -= exported.header.forbidden is not None
        if exported.header.is_own:
            doubt = f" (if the clauses of {exported.header.encoding} are right)"
    return replace(instance, expected_count=count, expected_by=INDEX + doubt)


def _instances(given: Given, defaults: Source) -> Iterator[Instance]:
    if isinstance(given, str):
        name, data = "the text", given.encode(errors="replace")
        formula = CnfFile(name, data) if _CNF_HEADER.search(data) else None
        opened = formula or one_or_many(replace(defaults, text=given))
    elif isinstance(given, Path):
        name = str(given)
        if given.is_file() and given.stat().st_size and is_run_file(given):
            yield Instance(None, error=f"{name} is a run file: give it with -o, beside the puzzles")
            return
        opened = _cnf_at(given) or read_input(given, defaults)
    else:
        name = "standard input"
        formula = CnfFile(name, given.read()) if _starts_cnf(given.peek(_PEEKED_BYTES)) else None
        opened = formula or read_input(given, defaults)
    if isinstance(opened, CnfFile):
        yield Instance(opened, id=name)
    elif isinstance(opened, Source):
        yield Instance(opened, id=opened.file)
    else:
        yield from (_line_of(name, entry) for entry in opened)


def _line_of(batch: str, entry: Entry) -> Instance:
    return Instance(entry.source, f"{batch}, {entry.place}: ", entry.id, entry.expected_count, entry.error)


def _cnf_at(path: Path) -> CnfFile | None:
    with explained("read", path):
        if not path.is_file():  # a pipe can be read only once
            return CnfFile(str(path), path.read_bytes()) if _is_named_cnf(path) else None
        with path.open("rb") as file:
            is_cnf = _is_named_cnf(path) or _starts_cnf(file.read(_PEEKED_BYTES))
    return CnfFile(str(path), path) if is_cnf else None


def _is_named_cnf(path: Path) -> bool:
    return without_packing(path).suffix.lower() in _CNF_SUFFIXES


def _starts_cnf(start: bytes) -> bool:
    is_packed = start.startswith(tuple(PACKINGS.values())) and not start.isascii()
    return is_packed or _CNF_HEADER.search(start) is not None
