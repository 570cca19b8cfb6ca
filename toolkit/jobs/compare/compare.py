"""The job `compare`: plan the runs, carry out those that are not done yet, and cross-check their answers."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from toolkit.backends.registry import BACKENDS, backend_named, is_installed
from toolkit.core.errors import PuzzleError, Unsupported, brief, require_positive
from toolkit.core.own_encoding import OwnEncoding, checked_encoding, files_of
from toolkit.core.progress import Progress, silent
from toolkit.core.puzzle import Problem
from toolkit.core.settings import Settings
from toolkit.core.text import listing
from toolkit.encodings.own import require_loadable
from toolkit.formulas.cnf import Cnf
from toolkit.inputs.sources import files_among, load
from toolkit.jobs.certificates.drat import require_working
from toolkit.jobs.certificates.verify import checker_command
from toolkit.jobs.compare.cross_check import cross_checked
from toolkit.jobs.compare.foreign_cnf import CnfFile
from toolkit.jobs.compare.instances import Given, Instance, instances_in, without_folders
from toolkit.jobs.compare.machine import Setup, machine, versions
from toolkit.jobs.compare.reports import Destinations
from toolkit.jobs.compare.results import Comparison, Entrant, Finished, Run, standings, virtual_best
from toolkit.jobs.compare.run_file import RunFile, Stored
from toolkit.jobs.compare.runner import Trial, timed_run
from toolkit.jobs.planning import choose_encoding, encodings_for
from toolkit.jobs.reading import read_source
from toolkit.kinds.registry import KINDS
from toolkit.runtime.pool import Pool
from toolkit.runtime.worker import call

_WANTED = {"first": 1, "unique": 2, "all": None}
_SOLUTIONS_COMPARED = 50
_LONGEST_STATEMENT = 200
_LOADING_SECONDS = 120

Refusals = dict[Entrant, str | None]  # each entrant, and the reason if it cannot take the puzzle


@dataclass(frozen=True, kw_only=True)
class Design:
    settings: Settings  # what all runs share, and the first seed
    backends: tuple[str, ...]
    encodings: dict[str, str | OwnEncoding]  # by the name that it has in the report
    at_most_one: tuple[str, ...]
    task: str
    repeat: int
    seeds: int
    timeout: float
    memory: float
    checker: tuple[str, ...] | None  # if proofs are checked, any outside checker's command

    def __post_init__(self) -> None:
        require_positive("repeat", self.repeat, whole=True)
        require_positive("seeds", self.seeds, whole=True)
        require_positive("timeout", self.timeout)
        require_positive("memory", self.memory)
        if self.task not in _WANTED:
            raise PuzzleError(f"the task is first, unique or all, not {brief(self.task)}")
        built_in = {each.name for kind in KINDS.values() for each in kind.encodings()}
        if unknown := self.encodings.keys() - self.own.keys() - built_in:
            raise PuzzleError(f"no encoding is called {brief(min(unknown))}; your own is a .py file")
        for method in self.at_most_one:
            replace(self.settings, at_most_one=method)  # which checks it
        for name in self.backends:
            if not backend_named(name).lists and self.task != "all":
                raise PuzzleError(f"{name} only counts, so it is compared with --task all")

    @property
    def own(self) -> dict[str, OwnEncoding]:
        return {name: each for name, each in self.encodings.items() if isinstance(each, OwnEncoding)}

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
            backend=entrant.backend,
            encoding=self.encodings.get(entrant.encoding or "", entrant.encoding),
            at_most_one=entrant.at_most_one,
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
        self._stored: list[Stored] = []  # the runs that an earlier command finished
        self._errors: list[str] = []
        self.notes: list[str] = []
        for number, instance in self._instances.items():
            try:
                self._plan(number, instance)
            except PuzzleError as error:
                self._errors.append(f"{instance.place}{error}")
        if not self.runs:
            raise PuzzleError(self._errors[0] if self._errors else "there is no puzzle to compare")
        only_reports = self._stored and not self._waiting
        self._setup = self._stored[-1].setup if only_reports else Setup(machine(), versions(self._backends))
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
            self.notes += [instance.note] if instance.note and instance.note not in self.notes else []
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
            if own := self._design.own.get(entrant.encoding or ""):
                run = replace(run, encoding_digest=own.digest)
            if refusal is None:
                for seed in range(first_seed, first_seed + self._design.seeds):
                    for repeat in range(1, self._design.repeat + 1):
                        self._enter(replace(run, seed=seed, repeat=repeat))
            elif self._design.backends or (own and Cnf in backend_named(entrant.backend).takes):
                # Only what was asked for is missed.
                self._finished.append(Finished(replace(run, status="unsupported", detail=refusal)))

    def _enter(self, run: Run) -> None:
        if stored := self._run_file.take(self._digests[run.number], run):
            self._finished.append(stored.finished)
            self._stored.append(stored)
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
        asked += design.own
        entrants: Refusals = {}
        for entrant in (Entrant(backend, name) for backend in self._backends for name in asked or [None]):
            try:
                encoding, _ = choose_encoding(problem, design.settings_for(entrant))
                if entrant.encoding in design.own:
                    KINDS[problem.kind].offer(problem)
            except Unsupported as refusal:
                entrants[entrant] = str(refusal)
                continue
            methods = design.at_most_one if encoding.makes is Cnf and encoding.name not in design.own else ()
            for method in methods or [None]:
                entrants[Entrant(entrant.backend, encoding.name, method)] = None
        return entrants

    def _remarks(self) -> Iterator[str]:
        runs = self.runs
        for name in sorted(set(self._design.encodings) - {run.encoding for run in runs}):
            yield f"the encoding {name} is in no run, as it fits none of these puzzles and backends"
        if self._design.at_most_one and not any(run.at_most_one for run in runs):
            yield "--at-most-one is in no run, as none of them encodes a puzzle as CNF"
        if self._stored:
            yield f"the run file has {len(self._stored):,} of these runs, and {len(self._waiting):,} are left"

    def _caveats(self, runs: Sequence[Run]) -> Iterator[str]:
        """What bears on the figures, and so belongs in the report."""
        design, solved = self._design, [run for run in runs if run.status == "ok"]
        if design.settings.prune and any(run.encoding for run in runs):
            counted = [run.conflicts for run in solved if run.encoding and run.conflicts is not None]
            idle = f", and {counted.count(0):,} of {len(counted):,} runs then had no conflict" * bool(counted)
            yield f"Puzzles were pruned first{idle}; --no-prune leaves all the work to the solvers."
        if any(run.backend == "cpsat" for run in solved):
            yield "cpsat runs on one thread, without its presolve or linear relaxation."
        if any(run.proof == "unchecked" for run in solved) and design.checker is None:
            yield "An UNSAT is only compared with other runs and known counts; --check-proofs checks it."
        if own := sorted({str(run.encoding) for run in solved if run.encoding_digest and run.proof}):
            yield f"A verdict by {listing(own, joiner='or')} rests on its clauses, which may lose a solution."
        if any(each.setup.differs_from(self._setup) for each in self._stored):
            yield "Not all of these runs are timed on the same machine and versions."
        if old := sum(each.version == 1 for each in self._stored):
            is_mixed = old < sum(run.host is not None for run in runs)
            yield (
                f"{old:,} runs are from version 1 of the run file{', mixed with newer ones' * is_mixed}. They"
                " have no CPU time or memory, and their times include more: checking models, and writing an"
                " outside solver's file."
            )

    def run(self, pool: Pool, progress: Progress = silent) -> None:
        # Round by round, so that a slow spell of the machine hits every backend alike.
        waiting = sorted(self._waiting, key=lambda run: (run.repeat, run.seed))
        if not waiting:
            return
        earlier = len(self._stored)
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
        return partial(timed_run, Trial(run, source, settings, self._design.memory, self._design.checker))

    def outcome(self) -> Comparison:
        """The verdict on the runs that have finished."""
        by_puzzle: dict[int, list[Finished]] = defaultdict(list)
        for finished in self._finished:
            by_puzzle[finished.run.number].append(finished)
        runs, errors = [], list(self._errors)
        for number, own in by_puzzle.items():
            instance = self._instances[number]
            disproof = _disproof(instance, [each.run for each in own])
            errors += [disproof] if disproof else []
            runs += cross_checked(own, None if disproof else instance.expected_count, instance.expected_by)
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
            errors=tuple(errors),
            notes=tuple(self._caveats(runs)),
        )

    def _place_of(self, run: Run) -> tuple[int | str, ...]:
        entrant = self._backends.index(run.backend), run.encoding or "", run.at_most_one or ""
        return run.number, *entrant, run.seed, run.repeat


def _disproof(instance: Instance, runs: Iterable[Run]) -> str | None:
    """A checked proof about the very file outweighs its index."""
    expected = instance.expected_count
    if not isinstance(instance.source, CnfFile) or expected is None:
        return None
    for run in runs:
        if run.proof == "valid" and run.count != expected:
            proved = f"a checked proof shows that {instance.source.name} has {run.count} solutions"
            return f"{proved}, but {instance.expected_by} expects {expected}"
    return None


def _by_name(encodings: Iterable[object]) -> dict[str, str | OwnEncoding]:
    """Two functions may have one name, so the later gets a number."""
    named: dict[str, str | OwnEncoding] = {}
    for each in map(checked_encoding, encodings):
        if isinstance(each, OwnEncoding) and named.get(each.name, each) != each:
            each = replace(each, name=f"{each.name} #{len(named) + 1}")
        named[str(each)] = each
    return named


def _try_the_users_code(design: Design) -> None:
    """So that a broken file or checker is one error, and not one for each run."""
    for own in design.own.values():
        require_loadable(own, _LOADING_SECONDS)
    if design.checker:
        call(require_working, list(design.checker), seconds=_LOADING_SECONDS)


@contextmanager
def open_experiment(
    puzzles: Iterable[Given],
    options: dict[str, Any],
    settings: Settings,
    files: Destinations,
    task: str | None,
    encodings: Iterable[object],
    check_proofs: bool,
    checker: str | None,
    **choices: Any,
) -> Iterator[Experiment]:
    """Check all that can be checked before the first run. `choices` are the other fields of `Design`."""
    given, named = without_folders(puzzles), _by_name(encodings)
    files.check([*given, *files_among(options), *files_of(*named.values())])
    defaults = load("", **options)
    instances = list(instances_in(given, defaults))
    are_formulas = [isinstance(instance.source, CnfFile) for instance in instances]
    if task is None:  # people who bring formulas ask only whether they are satisfiable
        task = "first" if are_formulas and all(are_formulas) else "unique"
    command = tuple(checker_command(checker)) if check_proofs or checker is not None else None
    design = Design(settings=settings, task=task, encodings=named, checker=command, **choices)
    _try_the_users_code(design)
    checked_by = None if command is None else " ".join(command) or "dratify"
    with RunFile(files.runs, design.conditions(), checked_by) as run_file:
        experiment = Experiment(instances, design, run_file)
        if any(are_formulas) and (unused := defaults.options.changed()):
            experiment.notes.append(f"the option {min(unused)} is for puzzles, and changes no CNF file")
        files.check_plan(experiment.runs)
        yield experiment
