"""What a comparison runs on: puzzles, batches, anyone's CNF, and folders of them."""

import hashlib
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from toolkit.core import limits
from toolkit.core.errors import PuzzleError, WrongAnswer
from toolkit.core.puzzle import Problem
from toolkit.core.results import Answer, Solution
from toolkit.core.strict_json import digest
from toolkit.encodings.encoding import CnfEncoding
from toolkit.formulas.cnf import Clause, Cnf
from toolkit.formulas.formats.compression import PACKINGS, without_packing
from toolkit.formulas.formats.dimacs import Dimacs, read_dimacs
from toolkit.formulas.formats.solver_output import false_clause
from toolkit.inputs.batches import Entry, one_or_many, read_input
from toolkit.inputs.sources import Source
from toolkit.jobs.compare.run_file import is_run_file
from toolkit.runtime.files import explained

_PROJECTION = re.compile(r"\s*(?:p\s+show|ind)((?:\s+[0-9]{1,18})+)\s*")


Given = str | Path | io.BufferedReader  # the text itself, a file or folder, or standard input

_CNF_SUFFIXES = (".cnf", ".dimacs")
_PUZZLE_SUFFIXES = (".txt", ".in", ".dlx", ".jsonl")
_CNF_HEADER = re.compile(rb"^[ \t]*p[ \t]+cnf[ \t]+[0-9]+[ \t]+[0-9]+\s*$", re.MULTILINE)
_PEEKED_BYTES = 1 << 16


@dataclass(frozen=True)
class CnfFile:
    """A file is read again for each run, so that a large collection is never in memory at once."""

    name: str
    content: Path | bytes

    def data(self) -> bytes:
        if isinstance(self.content, bytes):
            return self.content
        with explained("read", self.content):
            return self.content.read_bytes()

    def digest(self) -> str:
        return hashlib.sha256(self.data()).hexdigest()

    def loaded(self) -> "CnfFile":
        """For a worker, which may be on another machine."""
        return replace(self, content=self.data())

    def read(self) -> "ForeignProblem":
        data = self.data()
        try:
            return ForeignProblem(read_dimacs(data))
        except PuzzleError as error:
            raise PuzzleError(f"{self.name}: {error}") from None


class ForeignProblem(Problem):
    """Anyone's CNF. Its solutions are its models, projected onto the variables that it shows."""

    kind = "cnf"
    statement = ""

    def __init__(self, dimacs: Dimacs) -> None:
        if dimacs.variables > limits.CLAUSES:
            raise PuzzleError(f"it has {dimacs.variables:,} variables; the limit is {limits.CLAUSES:,}")
        self.dimacs, self.shown, self.given = dimacs, _shown(dimacs), {}
        self._names = list(map(str, range(1, dimacs.variables + 1)))
        self._shown_names = list(map(str, self.shown))

    def encoding(self, only_counts: bool) -> CnfEncoding["ForeignProblem"]:
        """It is a formula already, so that is made now, and not while a run is timed."""
        formula = _ForeignCnf(self.dimacs, self.shown, only_counts)
        return CnfEncoding("", lambda problem, at_most_one: formula)

    def _false_clause(self, answer: Answer) -> int | None:
        model = {variable if name in answer else -variable for variable, name in enumerate(self._names, 1)}
        return false_clause(model, self.dimacs.clauses)

    def accepts(self, answer: Answer) -> bool:
        return self._false_clause(answer) is None

    def require_all(self, answers: Sequence[Answer], solver: str) -> None:
        if number := next(filter(None, map(self._false_clause, answers)), None):
            raise WrongAnswer(f"{solver} gave a model that makes clause {number} false")

    def projected(self, answers: Sequence[Answer]) -> Sequence[Answer]:
        return [{name: 1 for name in self._shown_names if name in answer} for answer in answers]

    def show(self, answer: Answer) -> Solution:
        fingerprint = hashlib.sha256(bytes(name in answer for name in self._shown_names))
        return Solution("", {"model": fingerprint.hexdigest()})


class _ForeignCnf(Cnf):
    """The file's own variables, so 1 is no constant. A solver that lists models gives them whole."""

    def __init__(self, dimacs: Dimacs, shown: list[int], only_counts: bool) -> None:
        super().__init__()
        self._dimacs, self._shown, self.variables = dimacs, shown, dimacs.variables
        # Not every solver takes an empty clause.
        self.clauses = list(dimacs.clauses) if all(dimacs.clauses) else [(1,), (-1,)]
        if not shown:  # all models count as one, as they agree on a constant
            self._shown = [self.fresh()]
            self.add(self._shown)
        named = self._shown if only_counts else range(1, self.variables + 1)
        self.facts = {variable: (str(variable), 1) for variable in named}
        self.nested = True
        self.is_parsimonious = len(self._shown) == self.variables

    def blocking(self, answer: Answer) -> Clause:
        return [-variable if str(variable) in answer else variable for variable in self._shown]

    def size(self) -> dict[str, int]:
        return {"variables": self._dimacs.variables, "clauses": len(self._dimacs.clauses)}


def _shown(dimacs: Dimacs) -> list[int]:
    """The variables of the `c p show` or `c ind` lines, or else all."""
    lines = [found[1] for found in map(_PROJECTION.fullmatch, dimacs.comments) if found]
    if not lines:
        return list(range(1, dimacs.variables + 1))
    shown = sorted({int(word) for line in lines for word in line.split()} - {0})
    if shown and shown[-1] > dimacs.variables:
        raise PuzzleError(f"it shows variable {shown[-1]}, but its header has only {dimacs.variables}")
    return shown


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
