"""The easiest proof that can be found quickly, and the grade that its work earns."""

from collections.abc import Sequence
from functools import reduce
from math import inf
from operator import or_
from typing import NamedTuple

from toolkit.core.deduction import Board, State
from toolkit.core.errors import Unsupported, WrongAnswer
from toolkit.core.results import Answer
from toolkit.jobs.explain.minimize import Goal, is_refuted, trimmed, with_shortcuts
from toolkit.jobs.explain.proof import Proof, Replayer, length
from toolkit.jobs.explain.proof_search import CaseSplitter, Propagator, TooLong

MOST_SOLUTIONS = 100  # with more, what they share is not worth a supposition
MOST_STEPS = 3000
MOST_WORK = 3_000_000
_MOST_UNTRIMMED = 3 * MOST_STEPS
_TOO_LONG = "this is too hard to explain usefully: it would take many hundreds of steps of trial and error"

# The search goes on for longer where it has more to gain: by so much work for each unit of the first proof.
_WORK_FOR_CHOOSING = 15
_MOST_WORK_FOR_CHOOSING = 300_000
_WORK_FOR_SHORTCUTS = 25_000
# Tidying makes a first proof easier, but hardly ever by more than this factor and these points.
_MOST_SAVED, _MOST_POINTS_SAVED = 2, 120


class Found(NamedTuple):
    replayer: Replayer
    proof: Proof
    goal: Goal
    cost: float


def easiest_proof(
    board: Board, start: State, answers: Sequence[Answer], most_work: float, top_score: float = inf
) -> Found:
    """Of all that the answers share, or that there is none. The same puzzle always gets the same proof.

    It gives up early on a puzzle that is far above `top_score`.
    """
    replayer = Replayer(board)
    propagator = Propagator(replayer)
    if len(answers) > MOST_SOLUTIONS:
        proof = propagator.propagate(start).proof
    else:
        possible = _possible(propagator, start, answers) if answers else None
        splitter = CaseSplitter(propagator, replayer.work + most_work)
        try:
            proof, cost = splitter.first_proof(start, possible, _MOST_SAVED * top_score + _MOST_POINTS_SAVED)
            allowance = min(
                _WORK_FOR_CHOOSING * cost, _MOST_WORK_FOR_CHOOSING, (most_work - replayer.work) / 4
            )
            proof, _ = splitter.better_proof(start, possible, allowance)
        except TooLong:
            raise Unsupported(_TOO_LONG) from None
    if length(proof) > _MOST_UNTRIMMED:
        raise Unsupported(_TOO_LONG)
    played = replayer.replay(proof, start)
    assert played
    reached = played.end

    def is_reached(end: State | None) -> bool:
        return bool(end and reached and all(not end[name] & ~reached[name] for name in board.wanted))

    goal = is_reached if reached else is_refuted
    proof = trimmed(replayer, played.proof, start, goal)
    if length(proof) > MOST_STEPS:
        raise Unsupported(_TOO_LONG)
    played = with_shortcuts(replayer, proof, start, goal, _WORK_FOR_SHORTCUTS)
    return Found(replayer, played.proof, goal, played.cost)


def _possible(propagator: Propagator, start: State, answers: Sequence[Answer]) -> State:
    """The values that each unknown has in some solution. Helpers are worked out from the rest."""
    board, ends = propagator.replayer.board, []
    for answer in answers:
        state = board.narrowed(start, {name: 1 << board.symbols.index(answer[name]) for name in board.wanted})
        if not (end := state and propagator.propagate(state).end):
            raise WrongAnswer("the steps would rule out a true solution, so nothing is explained")
        ends.append(end)
    return {name: reduce(or_, (end[name] for end in ends)) for name in start}
