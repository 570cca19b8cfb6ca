"""The job `check`: try the user's own encoding against a brute force, and shrink a puzzle that it fails.

Small puzzles go first, in order of size. Shrinking is greedy: it takes any smaller variant that still has the
same fault, until none does.
"""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field, replace
from operator import attrgetter
from random import Random
from typing import TYPE_CHECKING, Literal, NamedTuple

from toolkit.backends.registry import BACKENDS, DEFAULT_SAT_SOLVER
from toolkit.core.errors import FaultyEncoding, PuzzleError, Unsupported, brief, require_positive
from toolkit.core.own_encoding import OwnEncoding
from toolkit.core.progress import Progress, silent
from toolkit.core.puzzle import Problem
from toolkit.core.results import BatchLine, Fact
from toolkit.core.text import listing
from toolkit.encodings.own import ForAnotherKind, encoding_of, require_loadable
from toolkit.formulas.cnf import Cnf
from toolkit.inputs.sources import from_record
from toolkit.jobs.reading import read_source
from toolkit.kinds.registry import KINDS
from toolkit.runtime.worker import call

if TYPE_CHECKING:
    from toolkit.generators.small_puzzles import SmallPuzzle

_FAILURES_SHRUNK = 5  # greedy shrinking can get stuck, so it starts from several

FaultKind = Literal["lost solution", "false solution", "error"]


@dataclass(frozen=True)
class Fault:
    kind: FaultKind
    puzzle: str
    line: BatchLine
    detail: str  # the solution, or the error
    notes: tuple[str, ...] = ()
    is_pruned: bool = False  # whether it shows only once the puzzle is pruned


@dataclass(frozen=True)
class Checked:
    encoding: str
    passed: dict[str, int]  # how many puzzles of each sort
    declined: dict[str, str]  # for each sort of which it did not take all, why it did not take the first
    fault: Fault | None


class _Outcome(NamedTuple):
    fault: Fault | None = None
    refusal: str | None = None  # if both are set, the fault counts only once it has encoded this sort


@dataclass
class _Trial:
    """How it fared on one sort of puzzle."""

    plural: str
    passed: int = 0
    faults: "list[tuple[SmallPuzzle, Fault]]" = field(default_factory=list)
    slips: "list[tuple[SmallPuzzle, Fault]]" = field(default_factory=list)  # faults, once it has clauses
    refusal: str = ""
    has_clauses: bool = False

    def add(self, puzzle: "SmallPuzzle", outcome: _Outcome) -> None:
        fault, refusal = outcome
        self.passed += not (fault or refusal)
        if fault:
            (self.slips if refusal else self.faults).append((puzzle, fault))
        self.refusal = self.refusal or refusal or ""
        self.has_clauses |= not (refusal or (fault and fault.kind == "error"))
        if self.has_clauses:
            self.faults, self.slips = self.faults + self.slips, []

    @property
    def complaint(self) -> str:
        if self.faults and not self.has_clauses:
            return self.faults[0][1].detail.partition("\n")[0]
        return self.refusal


class Checker:
    def __init__(self, own: OwnEncoding, puzzles: int, seed: int, timeout: float) -> None:
        require_positive("puzzles", puzzles, whole=True)
        require_positive("timeout", timeout)
        self._own, self._puzzles, self._seed, self._timeout = own, puzzles, seed, timeout

    def check(self, kind: str | None, progress: Progress = silent) -> Checked:
        """With no kind named, one for which it never gives clauses is taken not to be meant."""
        sorts = {name: sort for name, each in KINDS.items() if (sort := each.small_puzzles())}
        if kind is not None and kind not in sorts:
            raise PuzzleError(f"--kind is {listing(list(sorts), joiner='or')}, not {brief(kind)}")
        require_loadable(self._own, self._timeout)
        tried = [self._trial(sorts[name], progress) for name in ([kind] if kind else sorts)]
        taken = [trial for trial in tried if trial.has_clauses] or [x for x in tried if x.faults][:1]
        if not taken:
            raise Unsupported(tried[0].complaint or "no puzzle was tried; give more --puzzles")
        faults = next((trial.faults for trial in taken if trial.faults), [])
        shrunk = [self._shrunk(puzzle, fault) for puzzle, fault in faults[:_FAILURES_SHRUNK]]
        return Checked(
            encoding=self._own.name,
            passed={trial.plural: trial.passed for trial in taken},
            declined={trial.plural: trial.complaint for trial in tried if trial.complaint},
            fault=min(shrunk, key=lambda each: each[0].size)[1] if shrunk else None,
        )

    def _trial(self, sort: "type[SmallPuzzle]", progress: Progress) -> _Trial:
        chance, trial = Random(self._seed), _Trial(sort.plural)
        drawn = dict.fromkeys(sort.draw(chance) for _ in range(self._puzzles))
        for done, puzzle in enumerate(sorted(drawn, key=attrgetter("size"))):
            progress(f"Checking {sort.plural}", done, len(drawn))
            if outcome := self._tried(puzzle):
                trial.add(puzzle, outcome)
            if trial.has_clauses and len(trial.faults) >= _FAILURES_SHRUNK:
                break
        return trial

    def _tried(self, puzzle: "SmallPuzzle") -> _Outcome | None:
        try:
            return call(_outcome, self._own, puzzle, seconds=self._timeout)
        except TimeoutError:
            raise TimeoutError(f"{self._own} took over {self._timeout:g} s on {puzzle.described()}") from None

    def _shrunk(self, puzzle: "SmallPuzzle", fault: Fault) -> "tuple[SmallPuzzle, Fault]":
        while True:
            smaller = dict.fromkeys(each for each in puzzle.variants() if each.size < puzzle.size)
            for variant in sorted(smaller, key=attrgetter("size")):
                found, _ = self._tried(variant) or _Outcome()
                if found and found.kind == fault.kind:
                    puzzle, fault = variant, found
                    break
            else:
                return puzzle, fault


def _outcome(own: OwnEncoding, puzzle: "SmallPuzzle") -> _Outcome | None:
    """None if the puzzle so plainly has no solution that the encoding would not be asked."""
    (problem,) = read_source(from_record(puzzle.line())).problems()
    outcome = _outcome_on(own, puzzle, problem)
    if outcome == _Outcome():  # `solve` prunes first, which gives the encoding other views
        fault, _ = _outcome_on(own, puzzle, problem.pruned()) or _Outcome()
        return _Outcome(fault and replace(fault, is_pruned=True))
    return outcome


def _outcome_on(own: OwnEncoding, puzzle: "SmallPuzzle", problem: Problem) -> _Outcome | None:
    line, offer = puzzle.line(), KINDS[problem.kind].offer(problem)
    if offer.view is None:
        return None
    try:
        cnf = encoding_of(own).encode(problem, None)
    except ForAnotherKind as refusal:
        return _Outcome(Fault("error", puzzle.described(), line, str(refusal)), str(refusal))
    except Unsupported as refusal:
        return _Outcome(refusal=str(refusal))
    except FaultyEncoding as error:
        return _Outcome(Fault("error", puzzle.described(), line, str(error)))
    solutions = {frozenset(answer.items()): answer for answer in puzzle.solutions()}
    for facts in _models(cnf):
        if solutions.pop(frozenset(facts), None) is None:
            detail = _unreadable(facts, getattr(offer.view, "letters", ())) or puzzle.shown(dict(facts))
            return _Outcome(Fault("false solution", puzzle.described(), line, detail, cnf.notes))
    for lost in solutions.values():
        return _Outcome(Fault("lost solution", puzzle.described(), line, puzzle.shown(lost), cnf.notes))
    return _Outcome()


def _models(cnf: Cnf) -> Iterable[list[Fact]]:
    """The facts of each model. Unlike in solving, two that differ in any named variable are both found."""
    facts, cnf.nested = cnf.facts, True
    cnf.facts = {variable: (str(variable), 1) for variable in facts}
    cnf.clauses += [(variable, -variable) for variable in facts]  # a solver leaves out an unused variable
    with closing(BACKENDS[DEFAULT_SAT_SOLVER].open(cnf)) as session:
        for answer in session.models():
            yield [facts[int(variable)] for variable in answer]


def _unreadable(facts: list[Fact], letters: Iterable[str]) -> str | None:
    values = defaultdict(list)
    for letter, value in facts:
        values[letter].append(str(value))
    for letter in letters:
        if len(values[letter]) != 1:
            has = f"the values {listing(values[letter])} at once" if values[letter] else "no value"
            return f"a model in which {letter} has {has}"
    return None
