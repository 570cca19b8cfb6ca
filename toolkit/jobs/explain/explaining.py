"""The job `explain`: a puzzle's verdict, with steps to it that a person can follow."""

import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from toolkit.backends.registry import needs_a_worker
from toolkit.core.checks import require_positive
from toolkit.core.deduction import Board, State
from toolkit.core.errors import Unsupported, WrongAnswer
from toolkit.core.figures import Figure, HorizontalRule
from toolkit.core.puzzle import Problem, Puzzle
from toolkit.core.results import Answer, Result
from toolkit.core.settings import Settings, split_settings
from toolkit.core.text import listing
from toolkit.inputs.sources import Source, load
from toolkit.jobs.enumeration import explanations, settle
from toolkit.jobs.explain import confirming
from toolkit.jobs.explain.working_out import MOST_SOLUTIONS, MOST_WORK, worked_out
from toolkit.kinds.registry import KINDS, figure_of, has_exact_verdict, kind_named
from toolkit.runtime.worker import stream

_LISTED = 2


def explain(puzzle: str | Path, *, steps: int | None = None, **keywords: Any) -> Result:
    """Solve a puzzle the way a person would. The result has `steps` and `difficulty`.

    With `steps=N` it has only the first N, and no solution. `keywords` are as for `solve`.
    Raises `PuzzleError` on bad input, and for a puzzle that cannot be explained.

    >>> explain("SEND + MORE = MONEY", steps=1).steps[0].leaves["M"]
    (1,)
    """
    settings, options = split_settings(keywords)
    return explain_source(load(puzzle, **options), settings, steps)


def explain_source(
    source: Source, settings: Settings, steps: int | None = None, isolated: bool = False
) -> Result:
    require_positive("steps", steps, whole=True)
    start = time.monotonic()
    result = Result(kind=source.options.kind or "unknown")
    try:
        for update in stream(
            _attempt,
            source,
            settings,
            seconds=settings.timeout,
            isolated=isolated or needs_a_worker(settings.backend),
        ):
            result = update
    except TimeoutError:
        result = replace(result, timed_out=True)
    if steps and result.steps is not None:
        reason = result.reason if steps >= len(result.steps) else None
        result = replace(result, steps=result.steps[:steps], solutions=(), values=None, reason=reason)
    return replace(result, seconds=round(time.monotonic() - start, 6))


def _attempt(source: Source, settings: Settings) -> Iterator[Result]:
    """The part that runs under the time limit. If that runs out, the puzzle is undecided."""
    puzzle = source.read()
    yield Result(kind=puzzle.kind, puzzle=puzzle.statement, notes=puzzle.notes)
    yield explained(puzzle, settings)


def board_of(puzzle: Puzzle) -> Board:
    steps = kind_named(puzzle.kind).steps
    if steps is None or not isinstance(puzzle, Problem):
        kinds = listing([f"{kind.name}s" for kind in KINDS.values() if kind.steps])
        raise Unsupported(f"explain takes {kinds}, not a {puzzle.kind}")
    if not has_exact_verdict(puzzle):
        raise Unsupported(
            f"explain needs the words that this {puzzle.kind} may use; name them with --register"
        )
    board: Board = steps(puzzle)
    return board


def explained(
    puzzle: Puzzle, settings: Settings | None = None, confirm: bool = True, most_work: int = MOST_WORK
) -> Result:
    """Explain in this process, with no time limit. A grade alone needs no `confirm`."""
    board = board_of(puzzle)
    assert isinstance(puzzle, Problem)
    result = settle(puzzle, replace(settings or Settings(), wanted=MOST_SOLUTIONS + 1, listed=None))
    answers = [puzzle.answer_in(solution) for solution in result.solutions[: MOST_SOLUTIONS + 1]]
    reason = None if answers else next(explanations(puzzle), None)
    steps, difficulty, end = worked_out(board, answers, reason, most_work)
    if confirm:
        end = confirming.confirm(board, steps)
    kept = all(end[x] >> board.symbols.index(answer[x]) & 1 for answer in answers for x in board.wanted)
    if not kept or all(end.values()) != bool(answers):
        raise WrongAnswer("the steps do not agree with the solver, so nothing is explained")
    if result.verdict == "multiple":
        reason = _parting(board, end, answers, result)
    return replace(
        result,
        solutions=result.solutions[:_LISTED],
        steps=steps,
        difficulty=difficulty,
        reason=reason,
        figure=_labelled(figure_of(puzzle), board),
    )


def _parting(board: Board, end: State, answers: list[Answer], result: Result) -> str:
    taken = {name: sorted({answer[name] for answer in answers}) for name in board.wanted}
    name = min((name for name in taken if len(taken[name]) > 1), key=lambda name: end[name].bit_count())
    count = f"{'exactly' if result.complete else 'at least'} {result.count:,}"
    ways = listing([board.says(name, 1 << board.symbols.index(value)) for value in taken[name]], joiner="or")
    return f"there are {count} solutions, and here they part: it may be that {ways}"


def _labelled(figure: Figure | None, board: Board) -> Figure | None:
    """The figure with each unknown under the name that the steps use."""
    if figure is None or all(board.label(name) == name for name in board.wanted):
        return figure
    renamed = {name: board.label(name) for name in board.wanted if board.label(name) != name}
    rows = (
        row
        if isinstance(row, HorizontalRule)
        else tuple(cell._replace(text=renamed.get(cell.unknown or "", cell.text)) for cell in row)
        for row in figure.rows
    )
    return replace(figure, rows=tuple(rows))
