"""Anyone's CNF: no puzzle stands behind it, so each model is checked against its clauses."""

import hashlib
import re
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from toolkit.backends.registry import backend_named
from toolkit.backends.session import Session
from toolkit.core import limits
from toolkit.core.errors import PuzzleError, Undecided, WrongAnswer
from toolkit.core.results import Answer, Result, Solution, verdict_for
from toolkit.core.settings import Settings
from toolkit.formulas.cnf import Clause, Cnf
from toolkit.formulas.formats.dimacs import Dimacs, read_dimacs
from toolkit.formulas.formats.solver_output import false_clause
from toolkit.jobs.repeats import RepeatCheck
from toolkit.runtime.files import explained

_PROJECTION = re.compile(r"\s*(?:p\s+show|ind)((?:\s+[0-9]{1,18})+)\s*")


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

    def read(self) -> "ForeignCnf":
        data = self.data()
        try:
            return ForeignCnf(read_dimacs(data))
        except PuzzleError as error:
            raise PuzzleError(f"{self.name}: {error}") from None


class ForeignCnf(Cnf):
    """The file's own variables, so 1 is no constant. Models that agree on `shown` count as one."""

    def __init__(self, dimacs: Dimacs) -> None:
        super().__init__()
        if dimacs.variables > limits.CLAUSES:
            raise PuzzleError(f"it has {dimacs.variables:,} variables; the limit is {limits.CLAUSES:,}")
        self._dimacs = dimacs
        self.variables = max(dimacs.variables, 1)
        # Not every solver takes an empty clause.
        self.clauses = dimacs.clauses if all(dimacs.clauses) else [(1,), (-1,)]
        self.facts = {variable: (str(variable), 1) for variable in range(1, self.variables + 1)}
        self.nested = True
        self.shown = _shown(dimacs)
        self.is_parsimonious = len(self.shown) == self.variables

    def blocking(self, answer: Answer) -> Clause:
        return [-variable if str(variable) in answer else variable for variable in self.shown]

    def size(self) -> dict[str, int]:
        return {"variables": self._dimacs.variables, "clauses": len(self._dimacs.clauses)}

    def check(self, answer: Answer, solver: str) -> None:
        model = {variable if name in answer else -variable for variable, (name, _) in self.facts.items()}
        if number := false_clause(model, self._dimacs.clauses):
            raise WrongAnswer(f"{solver} gave a model that makes clause {number} false")


def _shown(dimacs: Dimacs) -> list[int]:
    """The variables of the `c p show` or `c ind` lines, or else all."""
    lines = [found[1] for found in map(_PROJECTION.fullmatch, dimacs.comments) if found]
    if not lines:
        return list(range(1, dimacs.variables + 1))
    shown = sorted({int(word) for line in lines for word in line.split()} - {0})
    if shown and shown[-1] > dimacs.variables:
        raise PuzzleError(f"it shows variable {shown[-1]}, but its header has only {dimacs.variables}")
    return shown


class Trial:
    """One backend on one formula. Loading it counts as encoding, and checking models is not timed."""

    def __init__(self, formula: ForeignCnf, settings: Settings) -> None:
        self._formula, self._settings = formula, settings
        self._backend = backend_named(str(settings.backend))
        self._solutions: list[Solution] = []
        self._checking_seconds = 0.0

    def result(self) -> Result:
        formula, wanted = self._formula, self._settings.wanted
        if not self._backend.lists:
            formula.facts = {variable: formula.facts[variable] for variable in formula.shown}
        start = time.perf_counter()
        with closing(self._backend.open(formula, self._settings.seed)) as session:
            loaded = time.perf_counter()
            try:
                count = self._count(session)
            except Undecided as stop:
                raise TimeoutError(str(stop)) from None
            seconds = time.perf_counter() - start - self._checking_seconds
            stats: dict[str, int | float] = {**formula.size(), **session.stats()}
        stats |= {"encode_seconds": loaded - start, "solve_seconds": seconds - (loaded - start)}
        return Result(
            kind="cnf",
            verdict=verdict_for(count, count != wanted),
            count=count,
            complete=count != wanted,
            solutions=tuple(self._solutions),
            seconds=seconds,
            stats=stats,
        )

    def _count(self, session: Session) -> int:
        if not self._backend.lists:
            return session.count() if self._formula.shown else min(session.count(), 1)
        wanted = self._settings.wanted if self._formula.shown else 1  # with nothing shown, all models are one
        count, names = 0, list(map(str, self._formula.shown))
        with closing(RepeatCheck(self._backend.name)) as repeats, closing(session.models()) as models:
            for count, answer in enumerate(islice(models, wanted), 1):
                with self._checking():
                    self._formula.check(answer, self._backend.name)
                    repeats.add([{name: 1 for name in names if name in answer}])
                    if count <= (self._settings.listed or 0):
                        fingerprint = hashlib.sha256(bytes(name in answer for name in names))
                        self._solutions.append(Solution("", {"model": fingerprint.hexdigest()}))
            with self._checking():
                repeats.check()
        return count

    @contextmanager
    def _checking(self) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self._checking_seconds += time.perf_counter() - start
