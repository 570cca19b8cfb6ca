"""Cross-check the answers to each puzzle, and rank the backends as the SAT Competition does."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import mean, median
from typing import Any

from toolkit.core.puzzle import sort_key
from toolkit.core.results import Result
from toolkit.jobs.compare.records import Run, Standing


def faults(results: Sequence[Result], expected_count: int | None) -> list[str | None]:
    """For each result of one puzzle, how it is shown to be wrong.

    Every solution was checked, so it convicts any result that says there is no such solution.
    """
    found: list[str | None] = [None] * len(results)
    for parts in zip(*(result.puzzles or (result,) for result in results), strict=True):
        scores = [
            (part.value or 0) * (-1 if part.goal == "min" else 1) if part.count else None for part in parts
        ]
        best = max((score for score in scores if score is not None), default=None)
        leaders = [part for part, score in zip(parts, scores, strict=True) if score == best]
        seen = {sort_key(solution) for part in leaders for solution in part.solutions}
        known = max(len(seen), *(part.count for part in leaders))
        for at, part in enumerate(parts):
            if not part.count and known:
                found[at] = "it said UNSAT, but another backend found a checked solution"
            elif scores[at] != best:
                found[at] = f"it gave the optimum {part.value}, but another backend found a better solution"
            elif part.complete and part.count < known:
                found[at] = f"it counted {part.count}, but {known} checked solutions are known"
    for at, result in enumerate(results):
        if expected_count is None or result.puzzles or found[at]:
            continue
        if result.count > expected_count or (result.complete and result.count < expected_count):
            found[at] = (
                f"it found {result.count}, but the batch expects {expected_count}; one of them is wrong"
            )
    return found


def median_times(runs: Iterable[Run], timeout: float) -> list[float]:
    """For each puzzle, the median of its repeats, with an unsolved run costing twice the limit."""
    return [median(times) for times in _costs(runs, timeout)]


def _costs(runs: Iterable[Run], timeout: float) -> list[list[float]]:
    costs = defaultdict(list)
    for run in runs:
        costs[run.number].append(
            run.seconds if run.status == "ok" and run.seconds is not None else 2 * timeout
        )
    return list(costs.values())


def standings(runs: Sequence[Run], timeout: float) -> list[Standing]:
    entrants: dict[tuple[str, str | None], list[Run]] = defaultdict(list)
    for run in runs:
        entrants[run.backend, run.encoding].append(run)
    convicted = {run.backend for run in runs if run.status == "wrong"}
    # Times are comparable only between entrants that had the same puzzles.
    leagues: dict[frozenset[int], list[Standing]] = defaultdict(list)
    for own in entrants.values():
        leagues[frozenset(run.number for run in own)].append(
            _standing(own, timeout, own[0].backend in convicted)
        )
    table = []
    for league in leagues.values():
        league.sort(key=lambda line: (line.wrong, line.par2))
        table += [
            line
            if line.wrong or not line.solved
            else replace(line, rank=rank, relative=line.par2 / league[0].par2)
            for rank, line in enumerate(league, 1)
        ]
    return table


def _standing(runs: list[Run], timeout: float, wrong: bool) -> Standing:
    def average(figure: str) -> Any:
        by_puzzle = defaultdict(list)
        for run in runs:
            if run.status == "ok" and (value := getattr(run, figure)) is not None:
                by_puzzle[run.number].append(value)
        return mean(map(median, by_puzzle.values())) if by_puzzle else None

    times = median_times(runs, timeout)
    spreads = [(max(costs) - min(costs)) / median(costs) for costs in _costs(runs, timeout) if len(costs) > 1]
    return Standing(
        backend=runs[0].backend,
        encoding=runs[0].encoding,
        wrong=wrong,
        puzzles=len(times),
        solved=sum(seconds <= timeout for seconds in times),
        par2=mean(times),
        spread=median(spreads) if spreads else None,
        **{
            name: average(name)
            for name in ("encode_seconds", "solve_seconds", "variables", "clauses", "conflicts")
        },
    )
