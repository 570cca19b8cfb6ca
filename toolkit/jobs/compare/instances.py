"""What a comparison runs on: puzzles, batches, anyone's CNF, and folders of them."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from toolkit.core.errors import PuzzleError
from toolkit.core.strict_json import digest
from toolkit.formulas.formats.compression import PACKINGS, without_packing
from toolkit.inputs.batches import Entry, one_or_many, read_input
from toolkit.inputs.sources import Source
from toolkit.jobs.compare.foreign_cnf import CnfFile
from toolkit.jobs.compare.run_file import is_run_file
from toolkit.runtime.files import explained

Given = str | Path | io.BufferedReader  # the text itself, a file or folder, or standard input

_CNF_SUFFIXES = (".cnf", ".dimacs")
_PUZZLE_SUFFIXES = (".txt", ".in", ".dlx", ".jsonl")
_CNF_HEADER = re.compile(rb"^[ \t]*p[ \t]+cnf[ \t]+[0-9]+[ \t]+[0-9]+\s*$", re.MULTILINE)
_PEEKED_BYTES = 1 << 16


@dataclass(frozen=True)
class Instance:
    source: Source | CnfFile | None
    place: str = ""  # where it is in a batch, to start a message with
    id: Any = None
    expected_count: int | None = None
    error: str | None = None  # why there is no source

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
        if (path.suffix.lower() in _PUZZLE_SUFFIXES or _is_named_cnf(path))
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and path.is_file()
        and not is_run_file(path)
    ]


def instances_in(given: Given, defaults: Source) -> Iterator[Instance]:
    if isinstance(given, str):
        name, data = "the text", given.encode(errors="replace")
        formula = CnfFile(name, data) if _CNF_HEADER.search(data) else None
        opened = formula or one_or_many(replace(defaults, text=given))
    elif isinstance(given, Path):
        name = str(given)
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
