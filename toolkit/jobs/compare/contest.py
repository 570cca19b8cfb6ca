"""Plan a comparison's runs, carry out those that are not done yet, and have them all judged."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial

from toolkit.backends.registry import backend_named
from toolkit.core.errors import PuzzleError, Unsupported
from toolkit.core.puzzle import Problem
from toolkit.encodings.table import encodings_for
from toolkit.formulas.cnf import Cnf
from toolkit.jobs.compare.journal import Journal, Setup
from toolkit.jobs.compare.judging import judged
from toolkit.jobs.compare.own_cnf import CnfFile
from toolkit.jobs.compare.ranking import standings, virtual_best
from toolkit.jobs.compare.records import Comparison, Entrant, Finished, Run
from toolkit.jobs.compare.rules import Rules
from toolkit.jobs.compare.setups import machine, versions
from toolkit.jobs.compare.subjects import Subject
from toolkit.jobs.compare.timing import timed_run
from toolkit.jobs.planning import choose_encoding
from toolkit.runtime.tasks import Pool

_LONGEST_STATEMENT = 200

Refusals = dict[Entrant, str | None]  # each entrant, and the reason if it cannot take the puzzle


class Contest:
    def __init__(self, subjects: Sequence[Subject], rules: Rules, journal: Journal) -> None:
        self._rules, self._journal = rules, journal
        self._backends = rules.backend_names()
        self._subjects = dict(enumerate(subjects, 1))
        self._digests: dict[int, str] = {}
        self._waiting: list[Run] = []
        self._finished: list[Finished] = []
        self._setups: list[Setup] = []  # of the runs that an earlier command finished
        self._errors: list[str] = []
        self.notes: list[str] = []
        for number, subject in self._subjects.items():
            try:
                self._plan(number, subject)
            except PuzzleError as error:
                self._errors.append(f"{subject.place}{error}")
        if not self.runs:
            raise PuzzleError(self._errors[0] if self._errors else "there is no puzzle to compare")
        only_reports = self._setups and not self._waiting
        self._setup = self._setups[-1] if only_reports else Setup(machine(), versions(self._backends))
        self.notes += self._remarks()

    @property
    def runs(self) -> list[Run]:
        """Finished or not."""
        return [*(each.run for each in self._finished), *self._waiting]

    def _plan(self, number: int, subject: Subject) -> None:
        digest = self._digests[number] = subject.digest()
        source = subject.posed()
        if isinstance(source, CnfFile):
            if digest not in self._journal.digests:
                source.read()  # so that a bad file is one error, and not one for each run
            statement, entrants = source.name, self._entrants_for_cnf()
        else:
            puzzle = source.read()
            self.notes += [subject.place + note for note in puzzle.notes]
            statement, entrants = puzzle.statement, self._entrants(puzzle.problems()[0])
        first_seed = self._rules.settings.seed
        for entrant, refusal in entrants.items():
            shown = statement[:_LONGEST_STATEMENT]
            run = Run(
                number=number, puzzle=shown, id=subject.id, repeat=1, seed=first_seed, **entrant._asdict()
            )
            if refusal is None:
                for seed in range(first_seed, first_seed + self._rules.seeds):
                    for repeat in range(1, self._rules.repeat + 1):
                        self._enter(replace(run, seed=seed, repeat=repeat))
            elif self._rules.backends:  # only a backend that was asked for is missed
                self._finished.append(Finished(replace(run, status="unsupported", detail=refusal)))

    def _enter(self, run: Run) -> None:
        if stored := self._journal.take(self._digests[run.number], run):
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
        rules = self._rules
        asked: list[str | None] = [
            each.name for each in encodings_for(problem) if each.name in rules.encodings
        ]
        entrants: Refusals = {}
        for entrant in (Entrant(backend, name) for backend in self._backends for name in asked or [None]):
            try:
                encoding, _ = choose_encoding(problem, rules.settings_for(entrant))
            except Unsupported as refusal:
                entrants[entrant] = str(refusal)
                continue
            methods = rules.at_most_one if encoding.makes is Cnf else ()
            for method in methods or [None]:
                entrants[Entrant(entrant.backend, encoding.name, method)] = None
        return entrants

    def _remarks(self) -> Iterator[str]:
        runs = self.runs
        for name in sorted(set(self._rules.encodings) - {run.encoding for run in runs}):
            yield f"the encoding {name} is in no run, as it fits none of these puzzles and backends"
        if self._rules.at_most_one and not any(run.at_most_one for run in runs):
            yield "--at-most-one is in no run, as none of them encodes a puzzle as CNF"
        if self._setups:
            yield f"the run file has {len(self._setups):,} of these runs, and {len(self._waiting):,} are left"
        if any(_differs(setup, self._setup) for setup in self._setups):
            yield "not all of these runs are timed on the same machine and versions"

    def run(self, pool: Pool, show_progress: Callable[[int, int], None]) -> None:
        # Round by round, so that a slow spell of the machine hits every backend alike.
        waiting = sorted(self._waiting, key=lambda run: (run.repeat, run.seed))
        if not waiting:
            return
        earlier = len(self._setups)
        show_progress(earlier, earlier + len(waiting))
        with closing(pool.run(map(self._task, waiting), ordered=False)) as outcomes:
            for done, finished in enumerate(outcomes, earlier + 1):
                self._finished.append(finished)
                self._journal.add(self._digests[finished.run.number], finished, self._setup)
                show_progress(done, earlier + len(waiting))

    def _task(self, run: Run) -> Callable[[], Finished]:
        source = self._subjects[run.number].posed()
        if isinstance(source, CnfFile):
            source = source.loaded()
            if source.digest() != self._digests[run.number]:
                raise PuzzleError(f"{source.name} has changed since the comparison began")
        settings = self._rules.settings_for(run.entrant, run.seed)
        return partial(timed_run, run, source, settings, self._rules.memory)

    def outcome(self) -> Comparison:
        """The verdict on the runs that have finished."""
        by_puzzle: dict[int, list[Finished]] = defaultdict(list)
        for finished in self._finished:
            by_puzzle[finished.run.number].append(finished)
        runs = [
            run
            for number, finished in by_puzzle.items()
            for run in judged(finished, self._subjects[number].expected_count)
        ]
        runs.sort(key=self._place_of)
        rules = self._rules
        return Comparison(
            agree=all(run.status != "wrong" for run in runs),
            **rules.conditions(),
            seed=rules.settings.seed,
            seeds=rules.seeds,
            machine=self._setup.machine,
            versions=self._setup.versions,
            summary=tuple(standings(runs, rules.timeout)),
            virtual_best=tuple(virtual_best(runs, rules.timeout)),
            runs=tuple(runs),
            errors=tuple(self._errors),
        )

    def _place_of(self, run: Run) -> tuple[int | str, ...]:
        entrant = self._backends.index(run.backend), run.encoding or "", run.at_most_one or ""
        return run.number, *entrant, run.seed, run.repeat


def _differs(one: Setup, other: Setup) -> bool:
    shared = one.versions.keys() & other.versions.keys()
    return one.machine != other.machine or any(one.versions[name] != other.versions[name] for name in shared)
