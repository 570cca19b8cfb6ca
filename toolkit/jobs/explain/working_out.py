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
from toolkit.jobs.explain.chains import chain
from toolkit.jobs.explain.grading import difficulty
from toolkit.jobs.explain.plans import Plan, Player, length
from toolkit.jobs.explain.search import Search, TooLong, is_finished
from toolkit.jobs.explain.telling import told
from toolkit.jobs.explain.trimming import is_refuted, tightened, trimmed, with_shortcuts

MOST_SOLUTIONS = 100  # with more, what they share is not worth a supposition
MOST_STEPS = 900
MOST_WORK = 1_000_000
_MOST_UNTRIMMED = 3 * MOST_STEPS
_WORK_FOR_SHORTCUTS = 200_000
_TOO_LONG = "this is too hard to explain usefully: it would take many hundreds of steps of trial and error"


class WorkedOut(NamedTuple):
    steps: tuple[Step, ...]
    difficulty: Difficulty
    end: State  # an unknown has no value, if the steps end in a contradiction


def worked_out(board: Board, answers: Sequence[Answer], clash: str | None, most_work: int) -> WorkedOut:
    """`clash` is the puzzle's own word on why it has no solution, if it has one."""
    start = board.struck(board.start, board.start)
    if empty := [name for name, values in start.items() if not values]:
        text = f"There is nothing to try: {clash or f'the clues leave no value for {board.label(empty[0])}'}."
        step = Step(rule="digits", text=text, leaves={empty[0]: ()}, facts=(Differ(board.distinct),))
        return WorkedOut((step,), difficulty((), 1), start)
    player = Player(board)
    plan = _polished(player, _found(player, start, answers, most_work), start)
    steps, end = told(player, plan, start)
    if steps and board.opening:
        steps = (replace(steps[0], text=f"{board.opening} {steps[0].text}"), *steps[1:])
    count = sum(1 for _ in every_step(steps))
    if count > MOST_STEPS:
        raise Unsupported(_TOO_LONG)
    return WorkedOut(steps, difficulty(plan, count), end)


def _found(player: Player, start: State, answers: Sequence[Answer], most_work: int) -> Plan:
    """Plain steps if they are enough, then advanced ones, and suppositions last.

    Shortcuts come from the tactics that the player is left with: without supposing, only plain ones.
    """
    everything, plain = player.rules, [rule for rule in player.rules if not rule.advanced]
    player.rules = plain
    plan, end = chain(player, start, gentle=True)
    if len(answers) > MOST_SOLUTIONS:
        return plan
    possible = _possible(player, start, answers) if answers else None
    if is_finished(player, end, possible):
        return plan
    player.rules, player.work = everything, 0
    plan, end = chain(player, start, gentle=True)
    if end is None or is_finished(player, end, possible):
        player.rules = plain
        return plan
    try:
        plan += Search(player, most_work).plan(end, possible)
    except TooLong:
        raise Unsupported(_TOO_LONG) from None
    if length(plan) > _MOST_UNTRIMMED:
        raise Unsupported(_TOO_LONG)
    return plan


def _possible(player: Player, start: State, answers: Sequence[Answer]) -> State:
    """The values that each unknown has in some solution. Helpers are worked out from the rest."""
    board, ends = player.board, []
    for answer in answers:
        state = board.narrowed(start, {name: 1 << board.symbols.index(answer[name]) for name in board.wanted})
        if not (end := state and chain(player, state).end):
            raise WrongAnswer("the steps would rule out a true solution, so nothing is explained")
        ends.append(end)
    return {name: reduce(or_, (end[name] for end in ends)) for name in start}


def _polished(player: Player, plan: Plan, start: State) -> Plan:
    played = player.play(plan, start)
    assert played
    reached = played.end

    def is_reached(end: State | None) -> bool:
        return bool(end and reached and all(not end[name] & ~reached[name] for name in player.board.wanted))

    goal = is_reached if reached else is_refuted
    plan = trimmed(player, played.plan, start, goal)
    plan = with_shortcuts(player, plan, start, goal, _WORK_FOR_SHORTCUTS)
    return tightened(player, plan, start, goal)
