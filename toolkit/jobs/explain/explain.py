"""The job `explain`: a puzzle's verdict, with steps to it that a person can follow, and a grade.

A solver finds the solutions first. Then `grading` finds an easy proof of what they share, `minimize` tidies
it, `render` puts it into words, and `check` confirms each step. A puzzle with no exact verdict has no proof,
and its kind gives the steps to its likeliest answer.
"""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from toolkit.backends.registry import needs_a_worker
from toolkit.core.deduction import Board, Differ, State
from toolkit.core.errors import Unsupported, WrongAnswer, require_positive
from toolkit.core.progress import Deadline
from toolkit.core.puzzle import Problem, Puzzle
from toolkit.core.results import Answer, Result
from toolkit.core.settings import Settings
from toolkit.core.steps import TOP_SCORES, Difficulty, Grade, Step
from toolkit.core.text import listing
from toolkit.inputs.sources import Source
from toolkit.jobs.enumeration import explanations, settle
from toolkit.jobs.explain import check
from toolkit.jobs.explain.grading import MOST_SOLUTIONS, MOST_WORK, easiest_proof
from toolkit.jobs.explain.minimize import polished
from toolkit.jobs.explain.render import render_steps
from toolkit.jobs.reading import read_source
from toolkit.kinds.registry import KINDS, figure_of, has_exact_verdict
from toolkit.runtime.worker import stream

_LISTED = 2


def explain_source(
    source: Source, settings: Settings, steps: int | None = None, isolated: bool = False
) -> Result:
    require_positive("steps", steps, whole=True)
    start = time.monotonic()
    result, deadline = Result(kind=source.options.kind or "unknown"), Deadline(settings.timeout)
    try:
        for update in stream(
            _attempt,
            source,
            settings,
            deadline=deadline,
            isolated=isolated or needs_a_worker(settings.backend),
        ):
            result = update
            deadline.pause_while(bool(result.status))
    except TimeoutError:
        result = replace(result, timed_out=True)
    if steps:
        reason = result.reason if steps >= len(result.steps or ()) else None
        result = replace(result.without_answers(), steps=result.steps and result.steps[:steps], reason=reason)
    return replace(result, status=None, seconds=round(time.monotonic() - start, 6))


def _attempt(source: Source, settings: Settings) -> Iterator[Result]:
    """The part that runs under the time limit. If that runs out, the puzzle is undecided."""
    puzzle = read_source(source)
    yield Result(kind=puzzle.kind, puzzle=puzzle.statement, notes=puzzle.notes)
    if not isinstance(puzzle, Problem) or has_exact_verdict(puzzle):
        yield explained(puzzle, settings)
        return
    figure = figure_of(puzzle)
    for update in KINDS[puzzle.kind].rank(puzzle, replace(settings, listed=_LISTED)):
        yield (reading := replace(update, figure=update.figure or figure))
    yield with_path(puzzle, reading)


def with_path(puzzle: Puzzle, reading: Result) -> Result:
    """A likeliest answer with the steps to it. One that is not even readable has none."""
    if not reading.solutions or reading.readable is False:
        return replace(reading, steps=())
    return KINDS[puzzle.kind].solving_path(puzzle, reading)


def board_of(puzzle: Puzzle) -> Board:
    kind = KINDS[puzzle.kind]
    if not kind.explains or not isinstance(puzzle, Problem):
        kinds = listing([f"{each.name}s" for each in KINDS.values() if each.explains])
        raise Unsupported(f"explain takes {kinds}, not a {puzzle.kind}")
    return kind.board(puzzle)


def _solved(problem: Problem, settings: Settings | None) -> tuple[Result, list[Answer]]:
    result = settle(problem, replace(settings or Settings(), wanted=MOST_SOLUTIONS + 1, listed=None))
    return result, [problem.answer_in(solution) for solution in result.solutions[: MOST_SOLUTIONS + 1]]


def graded(problem: Problem, answer: Answer, at_most: Grade | None = None) -> Difficulty | None:
    """What `explain` gives a problem that has this one answer, without the steps.

    None if it cannot be explained, or proves far harder than `at_most`.
    """
    if not has_exact_verdict(problem):
        *_, reading = KINDS[problem.kind].rank(problem, Settings(listed=_LISTED))
        is_right = reading.solutions and problem.answer_in(reading.solutions[0]) == answer
        return with_path(problem, reading).difficulty if is_right else None
    try:
        board = board_of(problem)
        start, top = board.struck(board.start, board.start), TOP_SCORES[at_most or "fiendish"]
        return Difficulty.of(easiest_proof(board, start, [answer], MOST_WORK, top).cost)
    except Unsupported:
        return None


def explained(puzzle: Puzzle, settings: Settings | None = None, most_work: int = MOST_WORK) -> Result:
    """Explain in this process, with no time limit."""
    board = board_of(puzzle)
    assert isinstance(puzzle, Problem)
    result, answers = _solved(puzzle, settings)
    reason = None if answers else next(explanations(puzzle), None)
    steps, how_hard = _worked_out(board, answers, reason, most_work)
    end = check.confirm(board, steps)
    kept = all(end[x] >> board.symbols.index(answer[x]) & 1 for answer in answers for x in board.wanted)
    if not kept or all(end.values()) != bool(answers):
        raise WrongAnswer("the steps do not agree with the solver, so nothing is explained")
    if result.verdict == "multiple":
        reason = _parting(board, end, answers, result)
    figure = figure_of(puzzle)
    return replace(
        result,
        solutions=result.solutions[:_LISTED],
        steps=_without_facts(steps),
        difficulty=how_hard,
        reason=reason,
        figure=figure and board.labelled(figure),
    )


def _without_facts(steps: Sequence[Step]) -> tuple[Step, ...]:
    """A fact may hold a function, which could not be sent back from a worker."""
    return tuple(replace(step, facts=(), steps=step.steps and _without_facts(step.steps)) for step in steps)


def _parting(board: Board, end: State, answers: list[Answer], result: Result) -> str:
    taken = {name: sorted({answer[name] for answer in answers}) for name in board.wanted}
    name = min((name for name in taken if len(taken[name]) > 1), key=lambda name: end[name].bit_count())
    count = f"{'exactly' if result.complete else 'at least'} {result.count:,}"
    ways = listing([board.says(name, 1 << board.symbols.index(value)) for value in taken[name]], joiner="or")
    return f"there are {count} solutions, and here they part: it may be that {ways}"


class WorkedOut(NamedTuple):
    steps: tuple[Step, ...]
    difficulty: Difficulty


def _worked_out(board: Board, answers: Sequence[Answer], clash: str | None, most_work: int) -> WorkedOut:
    """`clash` is the puzzle's own word on why it has no solution, if it has one."""
    start = board.struck(board.start, board.start)
    if empty := [name for name, values in start.items() if not values]:
        text = f"There is nothing to try: {clash or f'the clues leave no value for {board.noun(empty[0])}'}."
        step = Step(rule="digits", text=text, leaves={empty[0]: ()}, facts=(Differ(board.distinct),))
        return WorkedOut((step,), Difficulty.of(0))
    replayer, proof, goal, cost = easiest_proof(board, start, answers, most_work)
    proof = polished(replayer, proof, start, goal)
    return WorkedOut(render_steps(replayer, proof, start).steps, Difficulty.of(cost))
