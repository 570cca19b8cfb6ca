"""The job `solve`: from a puzzle of any kind to its verdict, within a time limit."""

import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from toolkit.backends.registry import needs_a_worker
from toolkit.core.errors import PuzzleError
from toolkit.core.figures import Figure
from toolkit.core.progress import Deadline, Progress, Tally, Update, silent
from toolkit.core.puzzle import Problem, Puzzle
from toolkit.core.results import Result
from toolkit.core.settings import Settings
from toolkit.inputs.sources import Source
from toolkit.jobs.enumeration import Enumeration, explanations
from toolkit.jobs.reading import read_source
from toolkit.kinds.registry import KINDS, figure_of, has_exact_verdict
from toolkit.runtime.worker import stream


def solve_source(
    source: Source,
    settings: Settings,
    hint: int | None = None,
    suggest: bool = False,
    isolated: bool = False,
    progress: Progress = silent,
    preparing: Progress = silent,  # told of one-off work, such as building an index
    drawn: bool = True,  # whether the result needs its figure
) -> Result:
    if hint and suggest:
        raise PuzzleError("give --hint or --suggest, not both")
    start = time.monotonic()
    tally = Tally(Result(kind=source.options.kind or "unknown"))
    isolated = isolated or needs_a_worker(settings.backend)
    figure, deadline = None, Deadline(settings.timeout)
    is_watched = settings.timeout is not None or progress is not silent
    try:
        for update in stream(
            # A long list is best sent while the search goes on.
            _attempt if is_watched or settings.listed is None else _in_one_update,
            source,
            settings,
            bool(hint),
            suggest,
            drawn,
            deadline=deadline,
            isolated=isolated,
            reserve=tally.time_to_report,
        ):
            if isinstance(update, Figure):
                figure = update
                continue
            tally.add(update)
            deadline.pause_while(bool(status := tally.latest.status))
            if status:
                preparing(status[0].upper() + status[1:])
            else:
                _report(tally.latest, progress)
        result = tally.result()
    except TimeoutError:
        result = _cut_short(tally.result())
    result = result.changed(figure=result.figure or figure, status=None)
    if hint:
        from toolkit.jobs.hints import with_hint

        result = with_hint(result, hint)
    return result.changed(seconds=round(time.monotonic() - start, 6))


def _report(result: Result, progress: Progress) -> None:
    if parts := result.puzzles:
        progress(f"Solving the {result.kind}", sum(part.verdict != "unknown" for part in parts), len(parts))
    elif result.count and not result.complete:
        progress(f"Solving: {result.count:,} found" if result.best is None else f"Best so far: {result.best}")


def _cut_short(result: Result) -> Result:
    parts = result.puzzles and tuple(map(_cut_short, result.puzzles))
    return replace(result, timed_out=not result.complete, puzzles=parts)


def _in_one_update(source: Source, *arguments: Any) -> Iterator[Update | Figure]:
    """`_attempt`, where nobody needs the results along the way. They can cost more to send than to find."""
    tally = Tally(Result(kind=source.options.kind or "unknown"))
    try:
        for update in _attempt(source, *arguments):
            if isinstance(update, Figure):
                yield update
                continue
            tally.add(update)
            if tally.latest.status:
                yield tally.latest
    except TimeoutError:  # a solver gave up
        yield tally.result()
        raise
    yield tally.result()


def _attempt(
    source: Source, settings: Settings, hint: bool = False, suggest: bool = False, drawn: bool = True
) -> Iterator[Update | Figure]:
    """The part that runs under the time limit. The figure is sent once, ahead of the updates."""
    puzzle = read_source(source)
    if drawn and (figure := figure_of(puzzle)):
        yield figure
    problems = puzzle.problems()
    if suggest and len(problems) > 1:
        raise PuzzleError(f"--suggest is for one puzzle, and this {puzzle.kind} is {len(problems)}")
    if len(problems) == 1:
        yield from _problem_updates(problems[0], settings, hint, suggest)
        return
    results = [problem.blank_result() for problem in problems]
    for at, problem in enumerate(problems):
        tally = Tally(results[at])
        for update in _problem_updates(problem, settings):
            tally.add(update)
            results[at] = tally.result()
            yield combined(puzzle, results)


def combined(puzzle: Puzzle, results: list[Result]) -> Result:
    """One result for all of a puzzle's problems, with their statistics added up."""
    if len(results) == 1:
        return results[0]
    stats = {name: sum(result.stats.get(name, 0) for result in results) for name in results[0].stats}
    whole = puzzle.combine(results)
    return replace(
        whole,
        backend=results[0].backend,
        encoding=results[0].encoding,
        stats=stats,
        seconds=sum(result.seconds for result in results),
        timed_out=any(result.timed_out for result in results),
        notes=tuple(dict.fromkeys(note for result in (whole, *results) for note in result.notes)),
    )


def _problem_updates(
    problem: Problem, settings: Settings, hint: bool = False, suggest: bool = False
) -> Iterator[Update]:
    if not has_exact_verdict(problem):
        kind = KINDS[problem.kind]
        if suggest:
            raise PuzzleError(f"--suggest needs an exact verdict, and so {kind.exact_verdict_needs}")
        for reading in kind.rank(problem, settings):
            yield reading
        if hint:
            from toolkit.jobs.hints import along_the_path

            yield along_the_path(problem, reading)
        return
    enumeration = Enumeration(problem, settings)
    yield from enumeration.updates()
    result = enumeration.result
    if result.verdict == "none" and result.rests_on:  # a reason of ours would say more than is known
        yield replace(result, reason=f"the clauses of {result.rests_on} have no model")
    elif result.verdict == "none":
        from toolkit.jobs.minimal_clues import conflicts

        for reason in explanations(problem):
            yield (result := replace(result, reason=reason))
        for reason in conflicts(problem, result.reason):
            yield replace(result, reason=reason)
    elif suggest:
        from toolkit.jobs.minimal_clues import suggestions

        yield from suggestions(problem, result, settings.with_built_in_encoding())
    elif hint:
        from toolkit.jobs.hints import in_order_of_deduction

        yield from in_order_of_deduction(problem, result, settings.with_built_in_encoding())
