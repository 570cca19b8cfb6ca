"""The job `explain`: a puzzle's verdict, with steps to it that a person can follow, and a grade.

A solver finds the solutions first. Then `proof_search` finds a proof of what they share, `minimize`
shortens it, `render` puts it into words, and `check` has Z3 confirm each step.
"""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import NamedTuple

from toolkit.backends.registry import needs_a_worker
from toolkit.core.deduction import Board, Differ, State
from toolkit.core.errors import Unsupported, WrongAnswer, require_positive
from toolkit.core.figures import Figure, HorizontalRule
from toolkit.core.progress import Deadline
from toolkit.core.puzzle import Problem, Puzzle
from toolkit.core.results import Answer, Result
from toolkit.core.settings import Settings
from toolkit.core.steps import GRADES, Difficulty, Grade, Step, every_step
from toolkit.core.text import listing
from toolkit.inputs.sources import Source
from toolkit.jobs.enumeration import explanations, settle
from toolkit.jobs.explain import check
from toolkit.jobs.explain.minimize import is_refuted, tightened, trimmed, with_shortcuts
from toolkit.jobs.explain.proof import Inference, Proof, Replayer, length
from toolkit.jobs.explain.proof_search import CaseSplitter, TooLong, is_finished, propagate
from toolkit.jobs.explain.render import render_steps
from toolkit.jobs.reading import read_source
from toolkit.kinds.registry import KINDS, figure_of, has_exact_verdict
from toolkit.runtime.worker import stream

_LISTED = 2


MOST_SOLUTIONS = 100  # with more, what they share is not worth a supposition
MOST_STEPS = 900
MOST_WORK = 1_000_000
_MOST_UNTRIMMED = 3 * MOST_STEPS
_WORK_FOR_SHORTCUTS = 200_000
_TOO_LONG = "this is too hard to explain usefully: it would take many hundreds of steps of trial and error"


# Past so many steps, a puzzle goes up a grade. docs/explaining.md says how these were chosen.
_MOST_STEPS: dict[Grade, int] = {"easy": 15, "medium": 30, "hard": 60}
_POINTS_PER_GRADE = 100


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
            deadline=Deadline(settings.timeout),
            isolated=isolated or needs_a_worker(settings.backend),
        ):
            result = update
    except TimeoutError:
        result = replace(result, timed_out=True)
    if steps and result.steps is not None:
        reason = result.reason if steps >= len(result.steps) else None
        result = replace(result.without_answers(), steps=result.steps[:steps], reason=reason)
    return replace(result, seconds=round(time.monotonic() - start, 6))


def _attempt(source: Source, settings: Settings) -> Iterator[Result]:
    """The part that runs under the time limit. If that runs out, the puzzle is undecided."""
    puzzle = read_source(source)
    yield Result(kind=puzzle.kind, puzzle=puzzle.statement, notes=puzzle.notes)
    yield explained(puzzle, settings)


def board_of(puzzle: Puzzle) -> Board:
    kind = KINDS[puzzle.kind]
    if not kind.explains or not isinstance(puzzle, Problem):
        kinds = listing([f"{each.name}s" for each in KINDS.values() if each.explains])
        raise Unsupported(f"explain takes {kinds}, not a {puzzle.kind}")
    if not has_exact_verdict(puzzle):
        raise Unsupported(f"explain needs an exact verdict, and so {kind.exact_verdict_needs}")
    return kind.board(puzzle)


def explained(
    puzzle: Puzzle, settings: Settings | None = None, confirm: bool = True, most_work: int = MOST_WORK
) -> Result:
    """Explain in this process, with no time limit. A grade alone needs no `confirm`."""
    board = board_of(puzzle)
    assert isinstance(puzzle, Problem)
    result = settle(puzzle, replace(settings or Settings(), wanted=MOST_SOLUTIONS + 1, listed=None))
    answers = [puzzle.answer_in(solution) for solution in result.solutions[: MOST_SOLUTIONS + 1]]
    reason = None if answers else next(explanations(puzzle), None)
    steps, how_hard, end = _worked_out(board, answers, reason, most_work)
    if confirm:
        end = check.confirm(board, steps)
    kept = all(end[x] >> board.symbols.index(answer[x]) & 1 for answer in answers for x in board.wanted)
    if not kept or all(end.values()) != bool(answers):
        raise WrongAnswer("the steps do not agree with the solver, so nothing is explained")
    if result.verdict == "multiple":
        reason = _parting(board, end, answers, result)
    return replace(
        result,
        solutions=result.solutions[:_LISTED],
        steps=steps,
        difficulty=how_hard,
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


class WorkedOut(NamedTuple):
    steps: tuple[Step, ...]
    difficulty: Difficulty
    end: State  # an unknown has no value, if the steps end in a contradiction


def _worked_out(board: Board, answers: Sequence[Answer], clash: str | None, most_work: int) -> WorkedOut:
    """`clash` is the puzzle's own word on why it has no solution, if it has one."""
    start = board.struck(board.start, board.start)
    if empty := [name for name, values in start.items() if not values]:
        text = f"There is nothing to try: {clash or f'the clues leave no value for {board.label(empty[0])}'}."
        step = Step(rule="digits", text=text, leaves={empty[0]: ()}, facts=(Differ(board.distinct),))
        return WorkedOut((step,), difficulty((), 1), start)
    replayer = Replayer(board)
    proof = _polished(replayer, _found(replayer, start, answers, most_work), start)
    steps, end = render_steps(replayer, proof, start)
    if steps and board.opening:
        steps = (replace(steps[0], text=f"{board.opening} {steps[0].text}"), *steps[1:])
    count = sum(1 for _ in every_step(steps))
    if count > MOST_STEPS:
        raise Unsupported(_TOO_LONG)
    return WorkedOut(steps, difficulty(proof, count), end)


def _found(replayer: Replayer, start: State, answers: Sequence[Answer], most_work: int) -> Proof:
    """Plain steps if they are enough, then advanced ones, and suppositions last.

    Shortcuts come from the rules that the replayer is left with: without supposing, only plain ones.
    """
    everything, plain = replayer.rules, [rule for rule in replayer.rules if not rule.advanced]
    replayer.rules = plain
    proof, end = propagate(replayer, start, gentle=True)
    if len(answers) > MOST_SOLUTIONS:
        return proof
    possible = _possible(replayer, start, answers) if answers else None
    if is_finished(replayer, end, possible):
        return proof
    replayer.rules, replayer.work = everything, 0
    proof, end = propagate(replayer, start, gentle=True)
    if end is None or is_finished(replayer, end, possible):
        replayer.rules = plain
        return proof
    try:
        proof += CaseSplitter(replayer, most_work).proof(end, possible)
    except TooLong:
        raise Unsupported(_TOO_LONG) from None
    if length(proof) > _MOST_UNTRIMMED:
        raise Unsupported(_TOO_LONG)
    return proof


def _possible(replayer: Replayer, start: State, answers: Sequence[Answer]) -> State:
    """The values that each unknown has in some solution. Helpers are worked out from the rest."""
    board, ends = replayer.board, []
    for answer in answers:
        state = board.narrowed(start, {name: 1 << board.symbols.index(answer[name]) for name in board.wanted})
        if not (end := state and propagate(replayer, state).end):
            raise WrongAnswer("the steps would rule out a true solution, so nothing is explained")
        ends.append(end)
    return {name: reduce(or_, (end[name] for end in ends)) for name in start}


def _polished(replayer: Replayer, proof: Proof, start: State) -> Proof:
    played = replayer.replay(proof, start)
    assert played
    reached = played.end

    def is_reached(end: State | None) -> bool:
        return bool(end and reached and all(not end[name] & ~reached[name] for name in replayer.board.wanted))

    goal = is_reached if reached else is_refuted
    proof = trimmed(replayer, played.proof, start, goal)
    proof = with_shortcuts(replayer, proof, start, goal, _WORK_FOR_SHORTCUTS)
    return tightened(replayer, proof, start, goal)


def difficulty(proof: Proof, steps: int) -> Difficulty:
    """The grade of the hardest kind of step, raised if there are many steps."""
    level = max(map(GRADES.index, _grades(proof)), default=0)
    while steps > _MOST_STEPS.get(GRADES[level], steps):
        level += 1
    return Difficulty(level * _POINTS_PER_GRADE + steps, GRADES[level])


def _grades(proof: Proof) -> Iterator[Grade]:
    for inference in proof:
        if isinstance(inference, Inference):
            yield "medium" if inference.rule.advanced else "easy"
        else:
            yield "hard"
