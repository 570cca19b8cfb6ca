"""The job `compare`: plan the runs, carry them out, and have them judged."""

import os
import platform
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from toolkit.backends.listing import list_backends
from toolkit.backends.table import BACKENDS, backend_named, is_installed
from toolkit.core.checks import require_positive
from toolkit.core.errors import PuzzleError, Unsupported, brief
from toolkit.core.puzzle import Problem
from toolkit.core.results import Result
from toolkit.core.settings import Settings
from toolkit.encodings.table import encoding_names, encodings_for
from toolkit.inputs.batches import Entry, read_input
from toolkit.inputs.sources import Source, load
from toolkit.jobs.compare import files
from toolkit.jobs.compare.judging import faults, standings
from toolkit.jobs.compare.records import Comparison, Run
from toolkit.jobs.compare.timing import timed_run
from toolkit.jobs.enumeration import choose_encoding
from toolkit.runtime.tasks import Pool

_USUAL_BACKENDS = ("z3", "cadical195", "glucose42", "kissat404", "cpsat", "search")
_WANTED = {"first": 1, "unique": 2, "all": None}
_PUZZLE_SUFFIXES = (".txt", ".in", ".dlx", ".jsonl")
_SOLUTIONS_COMPARED = 50
_LONGEST_STATEMENT = 200


@dataclass(frozen=True)
class Rules:
    backends: tuple[str, ...]
    encodings: tuple[str, ...]
    task: str
    repeat: int
    timeout: float
    memory: float
    seed: int
    prune: bool

    def __post_init__(self) -> None:
        require_positive("repeat", self.repeat, whole=True)
        require_positive("timeout", self.timeout)
        require_positive("memory", self.memory)
        if self.task not in _WANTED:
            raise PuzzleError(f"the task is first, unique or all, not {brief(self.task)}")
        if unknown := set(self.encodings) - encoding_names():
            raise PuzzleError(f"no encoding is called {brief(min(unknown))}")
        for name in self.backends:
            backend_named(name)

    def settings(self, backend: str, encoding: str | None) -> Settings:
        wanted, listed = _WANTED[self.task], _SOLUTIONS_COMPARED
        common: dict[str, Any] = {"seed": self.seed, "prune": self.prune, "timeout": self.timeout}
        return Settings(backend=backend, encoding=encoding, wanted=wanted, listed=listed, **common)


def compare(
    puzzles: str | Path | Iterable[str | Path],
    *,
    backends: Sequence[str] = (),
    encodings: Sequence[str] = (),
    task: str = "unique",
    repeat: int = 1,
    timeout: float = 60,
    memory: float = 4096,
    seed: int = 0,
    prune: bool = True,
    plot: str | Path | None = None,
    csv: str | Path | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    **options: Any,
) -> Comparison:
    """Time each backend on each puzzle. A `Path` is a puzzle file, a batch or a folder; `memory` is in MB."""
    destinations = [None if path is None else Path(path) for path in (plot, csv)]
    files.check_destinations(*destinations)
    rules = Rules(tuple(backends), tuple(encodings), task, repeat, timeout, memory, seed, prune)
    defaults = load("", **options)
    given = [puzzles] if isinstance(puzzles, str | Path) else puzzles
    contest = Contest([entry for each in given for entry in entries_of(each, defaults)], rules)
    for _ in contest.run(Pool(jobs, scheduler)):
        pass
    comparison = contest.outcome()
    files.write(comparison, *destinations)
    return comparison


def entries_of(given: str | Path | Source | Iterator[Entry], defaults: Source) -> Iterator[tuple[str, Entry]]:
    """Each puzzle, with where it came from."""
    if isinstance(given, Path) and given.is_dir():
        for path in sorted(given.rglob("*")):
            if path.suffix.lower() in _PUZZLE_SUFFIXES and path.is_file() and not path.name.startswith("."):
                yield from entries_of(path, defaults)
        return
    name = str(given) if isinstance(given, Path) else "standard input"
    opened = read_input(given, defaults) if isinstance(given, Path) else given
    opened = replace(defaults, text=opened) if isinstance(opened, str) else opened
    if isinstance(opened, Source):
        yield "", Entry(1, opened, id=opened.file)
    else:
        yield from ((f"{name}, line {entry.line}: ", entry) for entry in opened)


class Contest:
    def __init__(self, entries: Sequence[tuple[str, Entry]], rules: Rules) -> None:
        self._rules = rules
        self._entries = {number: entry for number, (_, entry) in enumerate(entries, 1)}
        self._planned: list[Run] = []
        self._finished: list[tuple[Run, Result | None]] = []
        self._errors: list[str] = []
        self.notes: list[str] = []
        for number, (place, entry) in enumerate(entries, 1):
            try:
                self.notes += [place + note for note in self._plan(number, entry)]
            except PuzzleError as error:
                self._errors.append(f"{place}{error}")
        if not self._planned and not self._finished:
            raise PuzzleError(self._errors[0] if self._errors else "there is no puzzle to compare")

    def _plan(self, number: int, entry: Entry) -> tuple[str, ...]:
        """Add the puzzle's runs. Returns any warnings from reading it."""
        puzzle = entry.puzzle().read()
        for backend, encoding, refusal in self._entrants(puzzle.problems()[0]):
            statement = puzzle.statement[:_LONGEST_STATEMENT]
            run = Run(
                number=number, puzzle=statement, id=entry.id, backend=backend, encoding=encoding, repeat=1
            )
            if refusal:
                self._finished.append((replace(run, status="unsupported", detail=refusal), None))
            else:
                self._planned += [replace(run, repeat=at + 1) for at in range(self._rules.repeat)]
        return puzzle.notes

    def _entrants(self, problem: Problem) -> Iterator[tuple[str, str | None, str | None]]:
        """Each backend and encoding, with the reason if one that was asked for cannot take the problem."""
        rules = self._rules
        usual = [name for name in _USUAL_BACKENDS if is_installed(BACKENDS[name])]
        asked: list[str | None] = [
            each.name for each in encodings_for(problem) if each.name in rules.encodings
        ]
        for backend in dict.fromkeys(rules.backends or usual):
            for encoding in asked or [None]:
                try:
                    yield backend, choose_encoding(problem, rules.settings(backend, encoding))[0].name, None
                except Unsupported as refusal:
                    if rules.backends:
                        yield backend, encoding, str(refusal)

    def run(self, pool: Pool) -> Iterator[tuple[int, int]]:
        """Carry out the runs, yielding how many of how many are done."""
        rules = self._rules
        # Repeats go round by round, so that a slow spell of the machine hits every backend alike.
        tasks = (
            partial(
                timed_run,
                run,
                self._entries[run.number].puzzle(),
                rules.settings(run.backend, run.encoding),
                rules.memory,
            )
            for run in sorted(self._planned, key=lambda run: run.repeat)
        )
        yield 0, len(self._planned)
        with closing(pool.run(tasks, ordered=False)) as outcomes:
            for done, outcome in enumerate(outcomes, 1):
                self._finished.append(outcome)
                yield done, len(self._planned)

    def outcome(self) -> Comparison:
        """The verdict on the runs that have finished."""
        runs = [run for run, result in self._finished if result is None]
        answered: dict[int, list[tuple[Run, Result]]] = defaultdict(list)
        for run, result in self._finished:
            if result is not None:
                answered[run.number].append((run, result))
        for number, pairs in answered.items():
            found = faults([result for _, result in pairs], self._entries[number].expected_count)
            for (run, _), fault in zip(pairs, found, strict=True):
                runs.append(replace(run, status="wrong", detail=fault) if fault else run)
        order = {name: at for at, name in enumerate(self._rules.backends or _USUAL_BACKENDS)}
        runs.sort(key=lambda run: (run.number, order[run.backend], run.encoding or "", run.repeat))
        rules = self._rules
        return Comparison(
            agree=all(run.status != "wrong" for run in runs),
            **{name: getattr(rules, name) for name in ("task", "timeout", "memory", "seed", "prune")},
            machine=machine(),
            versions=_versions({run.backend for run in runs}),
            summary=tuple(standings(runs, rules.timeout)),
            runs=tuple(runs),
            errors=tuple(self._errors),
        )


def machine() -> dict[str, Any]:
    import psutil

    processor = platform.machine()
    with suppress(OSError, StopIteration):
        lines = Path("/proc/cpuinfo").read_text().splitlines()
        processor = next(line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return {
        "host": platform.node(),
        "system": platform.platform(),
        "processor": processor,
        "cores": os.cpu_count(),
        "memory_mb": psutil.virtual_memory().total >> 20,
    }


def _versions(backends: set[str]) -> dict[str, str | None]:
    versions: dict[str, str | None] = {"python": platform.python_version()}
    for name in ("puzzlesat", "z3-solver", "python-sat", "ortools", "numba"):
        with suppress(PackageNotFoundError):
            versions[name] = version(name)
    if programs := {name for name in backends if ":" in name}:
        versions |= dict.fromkeys(sorted(programs)) | {
            x.name: x.version for x in list_backends() if x.name in programs
        }
    return versions
