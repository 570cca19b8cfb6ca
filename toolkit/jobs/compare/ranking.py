"""Rank the entrants as the SAT Competition does."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations
from statistics import mean, median
from typing import Any

from toolkit.jobs.compare.records import FIGURES, Entrant, Run, Standing

_VIRTUAL_BEST = Entrant("virtual best", None)
_UNSOLVED_COST = 2  # times the limit: the 2 in PAR-2

League = dict[Entrant, list[Run]]


def by_entrant(runs: Iterable[Run]) -> League:
    entrants: League = defaultdict(list)
    for run in runs:
        entrants[run.entrant].append(run)
    return entrants


def median_times(runs: Iterable[Run], timeout: float) -> dict[int, float]:
    """By each puzzle's number, the median over its seeds and repeats."""
    return {number: median(costs) for number, costs in _costs(runs, timeout).items()}


def _costs(runs: Iterable[Run], timeout: float) -> dict[int, list[float]]:
    costs = defaultdict(list)
    for run in runs:
        is_solved = run.status == "ok"
        costs[run.number].append(run.seconds if is_solved and run.seconds else _UNSOLVED_COST * timeout)
    return costs


def _leagues(runs: Sequence[Run]) -> Iterable[League]:
    """Times are comparable only between entrants that had the same puzzles."""
    leagues: dict[frozenset[int], League] = defaultdict(dict)
    for entrant, own in by_entrant(runs).items():
        leagues[frozenset(run.number for run in own)][entrant] = own
    return leagues.values()


def _convicted(runs: Sequence[Run]) -> set[str]:
    return {run.backend for run in runs if run.status == "wrong"}


def standings(runs: Sequence[Run], timeout: float) -> list[Standing]:
    convicted = _convicted(runs)
    table = []
    for league in _leagues(runs):
        lines = [_standing(each, own, timeout, each.backend in convicted) for each, own in league.items()]
        lines.sort(key=lambda line: (line.wrong, line.par2))
        for rank, line in enumerate(lines, 1):
            is_ranked = line.solved and not line.wrong
            table.append(replace(line, rank=rank, relative=line.par2 / lines[0].par2) if is_ranked else line)
    return table


def virtual_best(runs: Sequence[Run], timeout: float) -> list[Standing]:
    """For each league, a solver that always picks its quickest entrant, leaving out the convicted."""
    convicted = _convicted(runs)
    lines = []
    for league in _leagues(runs):
        trusted = {each: own for each, own in league.items() if each.backend not in convicted}
        if sum(any(run.status != "unsupported" for run in own) for own in trusted.values()) < 2:
            continue
        times = {each: median_times(own, timeout) for each, own in trusted.items()}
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
        by_puzzle = defaultdict(list)
        for run in runs:
            if run.status == "ok":
                by_puzzle[run.number].append(getattr(run, figure))
        if not by_puzzle or any(None in values for values in by_puzzle.values()):
            return None
        return mean(map(median, by_puzzle.values()))

    times = median_times(runs, timeout).values()
    repeated = (costs for costs in _costs(runs, timeout).values() if len(costs) > 1)
    spreads = [(max(costs) - min(costs)) / median(costs) for costs in repeated]
    return Standing(
        **entrant._asdict(),
        wrong=wrong,
        puzzles=len(times),
        solved=sum(seconds <= timeout for seconds in times),
        par2=mean(times),
        spread=median(spreads) if spreads else None,
        **{name: average(name) for name in FIGURES},
    )
