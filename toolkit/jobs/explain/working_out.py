"""From a board and the solutions that a solver found, to steps that lead to them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import NamedTuple

from toolkit.core.deduction import Board, Differ, State
from toolkit.core.errors import Unsupported, WrongAnswer
from toolkit.core.results import Answer
from toolkit.core.steps import Difficulty, Step, every_step
from toolkit.jobs.explain.grading import difficulty
from toolkit.jobs.explain.plans import Player
from toolkit.jobs.explain.search import Search, TooLong
from toolkit.jobs.explain.telling import told
from toolkit.jobs.explain.trimming import is_refuted, tightened, trimmed

MOST_STEPS = 600
_TOO_LONG = "this is too hard to explain usefully: it would take hundreds of steps of trial and error"


class WorkedOut(NamedTuple):
    steps: tuple[Step, ...]
    difficulty: Difficulty
    end: State  # an unknown with no value, if the steps end in a contradiction


def worked_out(board: Board, answers: Sequence[Answer], complete: bool, clash: str | None) -> WorkedOut:
    """`complete` says whether these are all the solutions. `clash` is why there is none, if that is known."""
    player = Player(board)
    start = board.struck(board.start, board.start)
    if not all(start.values()):
        name = next(name for name, values in start.items() if not values)
        text = f"There is nothing to try: {clash or f'no value is left for {board.label(name)}'}."
        step = Step(rule="digits", text=text, leaves={name: ()}, facts=(Differ(board.distinct),))
        return WorkedOut((step,), difficulty((), 1), start)
    possible = _possible(player, start, answers) if answers else None
    try:
        plan = Search(player, possible, complete).solve(start)
    except TooLong:
        raise Unsupported(_TOO_LONG) from None
    played = player.play(plan, start)
    assert played
    reached = played.end

    def is_reached(end: State | None) -> bool:
        return bool(end and reached and all(not end[name] & ~reached[name] for name in board.wanted))

    goal = is_reached if reached else is_refuted
    plan = played.plan and tightened(player, trimmed(player, played.plan, start, goal), start, goal)
    steps, end = told(player, plan, start)
    if steps and board.opening:
        steps = (replace(steps[0], text=f"{board.opening} {steps[0].text}"), *steps[1:])
    count = sum(1 for _ in every_step(steps))
    if count > MOST_STEPS:
        raise Unsupported(_TOO_LONG)
    return WorkedOut(steps, difficulty(plan, count), end)


def _possible(player: Player, start: State, answers: Sequence[Answer]) -> State:
    """The values that each unknown has in some solution. Carries and the like are worked out from the rest."""
    board, search, ends = player.board, Search(player, None), []
    for answer in answers:
        state = board.narrowed(start, {name: 1 << board.symbols.index(answer[name]) for name in board.wanted})
        if not (end := state and search.deduce(state)[1]):
            raise WrongAnswer("the steps would rule out a true solution, so nothing is explained")
        ends.append(end)
    return {name: reduce(or_, (end[name] for end in ends)) for name in start}
