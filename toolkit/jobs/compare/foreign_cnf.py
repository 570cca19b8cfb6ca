"""Anyone's CNF as a problem, so that it is solved, checked and counted as a puzzle is."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from toolkit.core import limits
from toolkit.core.errors import PuzzleError, WrongAnswer
from toolkit.core.puzzle import Problem
from toolkit.core.results import Answer, Solution
from toolkit.encodings.encoding import CnfEncoding
from toolkit.formulas.cnf import Clause, Cnf
from toolkit.formulas.formats.compression import unpacked
from toolkit.formulas.formats.dimacs import Dimacs, read_dimacs
from toolkit.formulas.formats.solver_output import false_clause
from toolkit.runtime.files import explained

_PROJECTION = re.compile(r"\s*(?:p\s+show|ind)((?:\s+[0-9]{1,18})+)\s*")
_STANDARD_START = re.compile(rb"(?:(?:c[^\r\n]*)?\r?\n)*+p cnf [0-9]+ [0-9]+ *\r?\n")
_NOT_STANDARD = re.compile(rb"\r(?!\n)|\n[ \t]*+%")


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
            data = unpacked(data)
            return ForeignProblem(read_dimacs(data), data if _is_standard(data) else None)
        except PuzzleError as error:
            raise PuzzleError(f"{self.name}: {error}") from None


class ForeignProblem(Problem):
    """Anyone's CNF. Its solutions are its models, projected onto the variables that it shows."""

    kind = "cnf"
    statement = ""

    def __init__(self, dimacs: Dimacs, file: bytes | None) -> None:
        if dimacs.variables > limits.CLAUSES:
            raise PuzzleError(f"it has {dimacs.variables:,} variables; the limit is {limits.CLAUSES:,}")
        self.dimacs, self.shown = dimacs, _shown(dimacs)
        self._file = file
        self.given = {}  # a formula has no clues
        self._names = list(map(str, range(1, dimacs.variables + 1)))
        self._shown_names = list(map(str, self.shown))

    def encoding(self, only_counts: bool) -> CnfEncoding["ForeignProblem"]:
        """It is a formula already, so the encoding has no name, and is made before a run is timed."""
        formula = _ForeignCnf(self.dimacs, self.shown, only_counts)
        formula.file = self._file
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


def _is_standard(data: bytes) -> bool:
    """Whether a strict solver would read it. None takes a byte-order mark, or SATLIB's closing `%`."""
    return bool(_STANDARD_START.match(data)) and not _NOT_STANDARD.search(data)


def _shown(dimacs: Dimacs) -> list[int]:
    """The variables of the `c p show` or `c ind` lines, or else all."""
    lines = [found[1] for found in map(_PROJECTION.fullmatch, dimacs.comments) if found]
    if not lines:
        return list(range(1, dimacs.variables + 1))
    shown = sorted({int(word) for line in lines for word in line.split()} - {0})
    if shown and shown[-1] > dimacs.variables:
        raise PuzzleError(f"it shows variable {shown[-1]}, but its header has only {dimacs.variables}")
    return shown
