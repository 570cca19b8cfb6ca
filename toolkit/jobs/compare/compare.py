"""The job `compare`: plan the runs, carry out those that are not done yet, and cross-check their answers."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from toolkit.backends.registry import BACKENDS, backend_named, is_installed
from toolkit.core.errors import PuzzleError, Unsupported, brief, require_positive
from toolkit.core.progress import Progress, silent
from toolkit.core.puzzle import Problem
from toolkit.core.settings import Settings
from toolkit.formulas.cnf import Cnf
from toolkit.inputs.sources import files_among, load
from toolkit.jobs.compare.cross_check import cross_checked
from toolkit.jobs.compare.foreign_cnf import CnfFile
from toolkit.jobs.compare.instances import Given, Instance, instances_in, without_folders
from toolkit.jobs.compare.reports import Destinations
from toolkit.jobs.compare.results import Comparison, Entrant, Finished, Run, standings, virtual_best
from toolkit.jobs.compare.run_file import RunFile, Setup
from toolkit.jobs.compare.runner import machine, timed_run, versions
from toolkit.jobs.planning import choose_encoding, encodings_for
from toolkit.jobs.reading import read_source
from toolkit.kinds.registry import KINDS
from toolkit.runtime.pool import Pool

_WANTED = {"first": 1, "unique": 2, "all": None}
_SOLUTIONS_COMPARED = 50
_LONGEST_STATEMENT = 200

Refusals = dict[Entrant, str | None]  # each entrant, and the reason if it cannot take the puzzle


@dataclass(frozen=True, kw_only=True)
class Design:
    settings: Settings  # what all runs share, and the first seed
    backends: tuple[str, ...]
    encodings: tuple[str, ...]
    at_most_one: tuple[str, ...]
    task: str
    repeat: int
    seeds: int
    timeout: float
    memory: float

    def __post_init__(self) -> None:
        require_positive("repeat", self.repeat, whole=True)
        require_positive("seeds", self.seeds, whole=True)
        require_positive("timeout", self.timeout)
        require_positive("memory", self.memory)
        if self.task not in _WANTED:
            raise PuzzleError(f"the task is first, unique or all, not {brief(self.task)}")
        if unknown := set(self.encodings) - {
            each.name for kind in KINDS.values() for each in kind.encodings()
        }:
            raise PuzzleError(f"no encoding is called {brief(min(unknown))}")
        for method in self.at_most_one:
            replace(self.settings, at_most_one=method)  # which checks it
        for name in self.backends:
            if not backend_named(name).lists and self.task != "all":
                raise PuzzleError(f"{name} only counts, so it is compared with --task all")

    def backend_names(self) -> list[str]:
        usual = (name for name, backend in BACKENDS.items() if backend.compared and is_installed(backend))
        return list(dict.fromkeys(self.backends or usual))

    def conditions(self) -> dict[str, Any]:
        """What must be the same for two runs' times to be compared."""
        return {
            "task": self.task,
            "timeout": self.timeout,
            "memory": self.memory,
            "prune": self.settings.prune,
        }

    def settings_for(self, entrant: Entrant, seed: int = 0) -> Settings:
        return replace(
            self.settings,
            **entrant._asdict(),
            seed=seed,
            timeout=self.timeout,
            wanted=_WANTED[self.task],
            listed=_SOLUTIONS_COMPARED if backend_named(entrant.backend).lists else 0,
        )


class Experiment:
    def __init__(self, instances: Sequence[Instance], design: Design, run_file: RunFile) -> None:
        self._design, self._run_file = design, run_file
        self._backends = design.backend_names()
        self._instances = dict(enumerate(instances, 1))
        self._digests: dict[int, str] = {}
        self._waiting: list[Run] = []
        self._finished: list[Finished] = []
        self._setups: list[Setup] = []  # of the runs that an earlier command finished
        self._errors: list[str] = []
        self.notes: list[str] = []
        for number, instance in self._instances.items():
            try:
                self._plan(number, instance)
            except PuzzleError as error:
                self._errors.append(f"{instance.place}{error}")
        if not self.runs:
            raise PuzzleError(self._errors[0] if self._errors else "there is no puzzle to compare")
        only_reports = self._setups and not self._waiting
        self._setup = self._setups[-1] if only_reports else Setup(machine(), versions(self._backends))
        self.notes += self._remarks()

    @property
    def runs(self) -> list[Run]:
        """Finished or not."""
        return [*(each.run for each in self._finished), *self._waiting]

    def _plan(self, number: int, instance: Instance) -> None:
        digest = self._digests[number] = instance.digest()
        source = instance.require_source()
        if isinstance(source, CnfFile):
            if digest not in self._run_file.digests:
                source.read()  # so that a bad file is one error, and not one for each run
            statement, entrants = source.name, self._entrants_for_cnf()
        else:
            puzzle = read_source(source)
            self.notes += [instance.place + note for note in puzzle.notes]
            statement, entrants = puzzle.statement, self._entrants(puzzle.problems()[0])
        first_seed = self._design.settings.seed
        for entrant, refusal in entrants.items():
            shown = statement[:_LONGEST_STATEMENT]
            run = Run(
                number=number, puzzle=shown, id=instance.id, repeat=1, seed=first_seed, **entrant._asdict()
            )
            if refusal is None:
                for seed in range(first_seed, first_seed + self._design.seeds):
                    for repeat in range(1, self._design.repeat + 1):
                        self._enter(replace(run, seed=seed, repeat=repeat))
            elif self._design.backends:  # only a backend that was asked for is missed
                self._finished.append(Finished(replace(run, status="unsupported", detail=refusal)))

    def _enter(self, run: Run) -> None:
        if stored := self._run_file.take(self._digests[run.number], run):
            self._finished.append(stored[0])
            self._setups.append(stored[1])
        else:
            self._waiting.append(run)

    def _entrants_for_cnf(self) -> Refusals:
        return {
            Entrant(name, None): None if Cnf in backend_named(name).takes else f"{name} cannot take a CNF"
            for name in self._backends
        }

    def _entrants(self, problem: Problem) -> Refusals:
        design = self._design
        asked: list[str | None] = [
            each.name for each in encodings_for(problem) if each.name in design.encodings
        ]
        entrants: Refusals = {}
        for entrant in (Entrant(backend, name) for backend in self._backends for name in asked or [None]):
            try:
                encoding, _ = choose_encoding(problem, design.settings_for(entrant))
            except Unsupported as refusal:
                entrants[entrant] = str(refusal)
                continue
            methods = design.at_most_one if encoding.makes is Cnf else ()
            for method in methods or [None]:
                entrants[Entrant(entrant.backend, encoding.name, method)] = None
        return entrants

    def _remarks(self) -> Iterator[str]:
        runs = self.runs
        for name in sorted(set(self._design.encodings) - {run.encoding for run in runs}):
            yield f"the encoding {name} is in no run, as it fits none of these puzzles and backends"
        if self._design.at_most_one and not any(run.at_most_one for run in runs):
            yield "--at-most-one is in no run, as none of them encodes a puzzle as CNF"
        if self._setups:
            yield f"the run file has {len(self._setups):,} of these runs, and {len(self._waiting):,} are left"
        if any(_differs(setup, self._setup) for setup in self._setups):
            yield "not all of these runs are timed on the same machine and versions"

    def run(self, pool: Pool, progress: Progress = silent) -> None:
        # Round by round, so that a slow spell of the machine hits every backend alike.
        waiting = sorted(self._waiting, key=lambda run: (run.repeat, run.seed))
        if not waiting:
            return
        earlier = len(self._setups)
        total = earlier + len(waiting)
        progress(f"Run {earlier:,} of {total:,}", earlier, total)
        with closing(pool.run(map(self._task, waiting), ordered=False)) as outcomes:
            for done, finished in enumerate(outcomes, earlier + 1):
                self._finished.append(finished)
                self._run_file.add(self._digests[finished.run.number], finished, self._setup)
                progress(f"Run {done:,} of {total:,}", done, total)

    def _task(self, run: Run) -> Callable[[], Finished]:
        source = self._instances[run.number].require_source()
        if isinstance(source, CnfFile):
            source = source.loaded()
            if source.digest() != self._digests[run.number]:
                raise PuzzleError(f"{source.name} has changed since the comparison began")
        settings = self._design.settings_for(run.entrant, run.seed)
        return partial(timed_run, run, source, settings, self._design.memory)

    def outcome(self) -> Comparison:
        """The verdict on the runs that have finished."""
        by_puzzle: dict[int, list[Finished]] = defaultdict(list)
        for finished in self._finished:
            by_puzzle[finished.run.number].append(finished)
        runs = [
            run
            for number, finished in by_puzzle.items()
            for run in cross_checked(finished, self._instances[number].expected_count)
        ]
        runs.sort(key=self._place_of)
        design = self._design
        return Comparison(
            agree=all(run.status != "wrong" for run in runs),
            **design.conditions(),
            seed=design.settings.seed,
            seeds=design.seeds,
            machine=self._setup.machine,
            versions=self._setup.versions,
            summary=tuple(standings(runs, design.timeout)),
            virtual_best=tuple(virtual_best(runs, design.timeout)),
            runs=tuple(runs),
            errors=tuple(self._errors),
        )

    def _place_of(self, run: Run) -> tuple[int | str, ...]:
        entrant = self._backends.index(run.backend), run.encoding or "", run.at_most_one or ""
        return run.number, *entrant, run.seed, run.repeat


def _differs(one: Setup, other: Setup) -> bool:
    shared = one.versions.keys() & other.versions.keys()
    return one.machine != other.machine or any(one.versions[name] != other.versions[name] for name in shared)


@contextmanager
def open_experiment(
    puzzles: Iterable[Given],
    options: dict[str, Any],
    settings: Settings,
    files: Destinations,
    task: str | None,
    **choices: Any,
) -> Iterator[Experiment]:
    """Check all that can be checked before the first run. `choices` are the other fields of `Design`."""
    given = without_folders(puzzles)
    files.check([*given, *files_among(options)])
    defaults = load("", **options)
    instances = [instance for each in given for instance in instances_in(each, defaults)]
    are_formulas = [isinstance(instance.source, CnfFile) for instance in instances]
    if task is None:  # people who bring formulas ask only whether they are satisfiable
        task = "first" if are_formulas and all(are_formulas) else "unique"
    design = Design(settings=settings, task=task, **choices)
    with RunFile(files.runs, design.conditions()) as run_file:
        experiment = Experiment(instances, design, run_file)
        if any(are_formulas) and (unused := defaults.options.changed()):
            experiment.notes.append(f"the option {min(unused)} is for puzzles, and changes no CNF file")
        files.check_plan(experiment.runs)
        yield experiment
