"""What `compare` returns, with the fields of its JSON and CSV, and how the entrants are ranked.

As in the SAT Competition, the score is PAR-2: the mean over runs, where an unsolved one costs two limits.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import combinations
from statistics import mean, median
from typing import Any, Literal, NamedTuple

FORMAT_VERSION = 1
_FIGURES = ("cpu_seconds", "encode_seconds", "solve_seconds", "variables", "clauses", "conflicts")

Status = Literal["ok", "timeout", "memout", "error", "wrong", "unsupported"]
ProofStatus = Literal["valid", "invalid", "unchecked"]

_UNSOLVED_COST = 2  # times the limit: the 2 in PAR-2


class Entrant(NamedTuple):
    backend: str
    encoding: str | None
    at_most_one: str | None = None


@dataclass(frozen=True, kw_only=True)
class Run:
    number: int  # of the puzzle, from 1
    puzzle: str
    id: Any
    backend: str
    encoding: str | None
    repeat: int
    host: str | None = None
    status: Status = "ok"
    verdict: str | None = None
    count: int | None = None
    seconds: float | None = None
    encode_seconds: float | None = None
    solve_seconds: float | None = None
    variables: int | None = None
    clauses: int | None = None
    conflicts: int | None = None
    detail: str | None = None
    at_most_one: str | None = None
    seed: int = 0
    cpu_seconds: float | None = None
    peak_megabytes: float | None = None
    proof: ProofStatus | None = None  # None if its answer rests on no UNSAT
    encoding_digest: str | None = None  # of the user's own encoding

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.backend, self.encoding, self.at_most_one)


@dataclass(frozen=True, kw_only=True)
class Finding:
    """What a run says of one problem: enough to check it against the others."""

    count: int
    complete: bool
    goal: str | None = None
    value: int | None = None
    solutions: tuple[str, ...] = ()  # a fingerprint of each of the first few, all of them checked
    is_distinct: bool = False  # whether all were checked to differ; a run file may not say

    @property
    def checked(self) -> int:
        """How many solutions it is known to have found, all different."""
        return self.count if self.is_distinct else len(set(self.solutions))

    @property
    def rests_on_unsat(self) -> bool:
        return self.complete or self.value is not None

    @property
    def has_repeats(self) -> bool:
        return len(set(self.solutions)) < len(self.solutions)


class Finished(NamedTuple):
    run: Run
    findings: tuple[Finding, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Standing:
    """One entrant. Times and sizes are means over the runs that finished."""

    backend: str
    encoding: str | None
    rank: int | None = None  # among those that had the same puzzles
    wrong: bool
    puzzles: int
    solved: int
    par2: float
    relative: float | None = None  # PAR-2 over the best PAR-2
    spread: float | None  # of a puzzle's seeds and repeats: their range over their median
    encode_seconds: float | None
    solve_seconds: float | None
    variables: float | None
    clauses: float | None
    conflicts: float | None
    at_most_one: str | None = None
    timeouts: int = 0
    cpu_seconds: float | None = None
    peak_megabytes: float | None = None  # the most of any run

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.backend, self.encoding, self.at_most_one)


@dataclass(frozen=True, kw_only=True)
class Comparison:
    version: int = FORMAT_VERSION
    agree: bool
    task: str
    timeout: float
    memory: float
    seed: int
    prune: bool
    machine: dict[str, Any]
    versions: dict[str, str | None]
    summary: tuple[Standing, ...]
    runs: tuple[Run, ...]
    errors: tuple[str, ...]  # puzzles that could not be read, and counts that are disproved
    seeds: int = 1
    virtual_best: tuple[Standing, ...] = ()  # one for each group that is ranked together
    notes: tuple[str, ...] = ()  # what a reader of the figures should know

    def to_json(self) -> dict[str, Any]:
        return {
            name: list(value) if isinstance(value, tuple) else value for name, value in asdict(self).items()
        }


_VIRTUAL_BEST = Entrant("virtual best", None)

Group = dict[Entrant, list[Run]]


def by_entrant(runs: Iterable[Run]) -> Group:
    entrants: Group = defaultdict(list)
    for run in runs:
        entrants[run.entrant].append(run)
    return entrants


def median_times(runs: Iterable[Run], timeout: float) -> dict[int, float]:
    """By each puzzle's number, the median over its seeds and repeats."""
    return {number: median(costs) for number, costs in _costs(runs, timeout).items()}


def _mean_times(runs: Iterable[Run], timeout: float) -> dict[int, float]:
    return {number: mean(costs) for number, costs in _costs(runs, timeout).items()}


def _costs(runs: Iterable[Run], timeout: float) -> dict[int, list[float]]:
    costs = defaultdict(list)
    for run in runs:
        is_solved = run.status == "ok"
        costs[run.number].append(run.seconds if is_solved and run.seconds else _UNSOLVED_COST * timeout)
    return costs


def _leagues(runs: Sequence[Run]) -> Iterable[Group]:
    """Times are comparable only between entrants that had the same puzzles.

    Like a built-in encoding, the user's own never had a puzzle that it is not meant for.
    """
    leagues: dict[frozenset[int], Group] = defaultdict(dict)
    for entrant, own in by_entrant(runs).items():
        had = [run for run in own if run.status != "unsupported" or not run.encoding_digest] or own
        leagues[frozenset(run.number for run in had)][entrant] = had
    return leagues.values()


def _convicted(runs: Sequence[Run]) -> set[Entrant]:
    """All of a wrong backend's. With the user's own encoding the fault may be that, so only its entrant."""
    wrong = [run for run in runs if run.status == "wrong"]
    backends = {run.backend for run in wrong if not run.encoding_digest}
    return {run.entrant for run in wrong} | {run.entrant for run in runs if run.backend in backends}


def standings(runs: Sequence[Run], timeout: float) -> list[Standing]:
    convicted = _convicted(runs)
    table = []
    for league in _leagues(runs):
        lines = [_standing(each, own, timeout, each in convicted) for each, own in league.items()]
        lines.sort(key=lambda line: (line.wrong, line.par2))
        for rank, line in enumerate(lines, 1):
            is_ranked = not line.wrong and any(run.status == "ok" for run in league[line.entrant])
            table.append(replace(line, rank=rank, relative=line.par2 / lines[0].par2) if is_ranked else line)
    return table


def virtual_best(runs: Sequence[Run], timeout: float) -> list[Standing]:
    """For each league, a solver that always picks its quickest entrant, leaving out the convicted."""
    convicted = _convicted(runs)
    lines = []
    for league in _leagues(runs):
        trusted = {each: own for each, own in league.items() if each not in convicted}
        if sum(any(run.status != "unsupported" for run in own) for own in trusted.values()) < 2:
            continue
        times = {each: _mean_times(own, timeout) for each, own in trusted.items()}
        numbers = next(iter(times.values()))
        quickest = {number: _quickest(times, number) for number in numbers}
        chosen = [run for each, own in trusted.items() for run in own if quickest[run.number] == each]
        line = _standing(_VIRTUAL_BEST, chosen, timeout, wrong=False)
        if line.solved:
            lines.append(
                replace(line, relative=line.par2 / min(mean(own.values()) for own in times.values()))
            )
    return lines


def _quickest(times: dict[Entrant, dict[int, float]], number: int) -> Entrant:
    return min(times, key=lambda entrant: times[entrant][number])


def rivals(runs: Iterable[Run], order: Sequence[Entrant] = ()) -> tuple[Entrant, Entrant] | None:
    """The two entrants that share the most puzzles, and of several such pairs the first in this order."""
    entrants = by_entrant(run for run in runs if run.status != "unsupported")
    puzzles = {each: {run.number for run in entrants[each]} for each in order or list(entrants)}
    shared = {pair: len(puzzles[pair[0]] & puzzles[pair[1]]) for pair in combinations(puzzles, 2)}
    return max(shared, key=shared.__getitem__) if any(shared.values()) else None


def _standing(entrant: Entrant, runs: list[Run], timeout: float, wrong: bool) -> Standing:
    def average(figure: str) -> Any:
        values = [getattr(run, figure) for run in runs if run.status == "ok"]
        return mean(values) if values and None not in values else None

    times = median_times(runs, timeout).values()
    repeated = (costs for costs in _costs(runs, timeout).values() if len(costs) > 1)
    spreads = [(max(costs) - min(costs)) / median(costs) for costs in repeated]
    return Standing(
        **entrant._asdict(),
        wrong=wrong,
        puzzles=len(times),
        solved=sum(seconds <= timeout for seconds in times),
        timeouts=sum(run.status == "timeout" for run in runs),
        # A puzzle that it cannot take has one run, and must weigh as much as any other.
        par2=mean(_mean_times(runs, timeout).values()),
        peak_megabytes=max((run.peak_megabytes for run in runs if run.peak_megabytes), default=None),
        spread=median(spreads) if spreads else None,
        **{name: average(name) for name in _FIGURES},
    )
