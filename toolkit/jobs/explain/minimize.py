"""Minimise a proof by deletion: leave out each part, and keep it out if the rest still reaches the goal."""

from collections.abc import Callable
from functools import partial

from toolkit.core.deduction import State
from toolkit.jobs.explain.proof import Inference, Proof, Replay, Replayer, Supposition, length

Goal = Callable[[State | None], bool]

_SHORTCUT_EFFORT = 10  # how much harder a shortcut may be than the move that it replaces


def is_refuted(end: State | None) -> bool:
    return end is None


def _states(replayer: Replayer, proof: Proof, state: State) -> list[State]:
    """The state before each move, taking each supposition's own steps on trust."""
    states = [state]
    for move in proof[:-1]:
        leaves: State = {}
        if isinstance(move, Supposition):
            leaves = {move.name: ~move.values}
        elif deduction := replayer.deduction(move, states[-1]):
            leaves = deduction.leaves
        states.append(replayer.board.narrowed(states[-1], leaves) or states[-1])
    return states


def _within(replayer: Replayer, proof: Proof, state: State, change: Callable[[Proof, State], Proof]) -> Proof:
    """Change the plan of each supposition."""
    changed = []
    for move, before in zip(proof, _states(replayer, proof, state), strict=False):
        if isinstance(move, Supposition) and (
            start := replayer.board.narrowed(before, {move.name: move.values})
        ):
            move = move._replace(proof=change(move.proof, start))
        changed.append(move)
    return tuple(changed)


def shortened(replayer: Replayer, proof: Proof, state: State, goal: Goal) -> Replay:
    """Drop each move, from the last back, if the rest reach the goal without it and are not much harder."""
    states = _states(replayer, proof, state)
    tail = Replay((), None, 0)
    for move, before in zip(reversed(proof), reversed(states), strict=False):
        with_it = replayer.replay((move, *tail.proof), before)
        assert with_it
        without = replayer.replay(tail.proof, before, with_it.cost)
        tail = without if without and goal(without.end) else with_it
    return tail


def trimmed(replayer: Replayer, proof: Proof, state: State, goal: Goal) -> Proof:
    """Shorten the plan at every depth, the deepest first, and join like suppositions."""
    proof = _within(replayer, proof, state, partial(trimmed, replayer, goal=is_refuted))
    played = replayer.replay(_joined(replayer, proof, state), state)
    assert played
    return shortened(replayer, played.proof, state, goal).proof


def _joined(replayer: Replayer, proof: Proof, state: State) -> Proof:
    """Where one argument refutes two suppositions about an unknown, make them one."""
    joined: list[Inference | Supposition] = []
    start = state  # before the last of them
    for move, before in zip(proof, _states(replayer, proof, state), strict=False):
        last = joined[-1] if joined else None
        if isinstance(move, Supposition) and isinstance(last, Supposition) and move.name == last.name:
            apart = replayer.replay((last, move), start)
            both = [each._replace(values=last.values | move.values) for each in (last, move)]
            together = (apart and replayer.replay((each,), start, apart.cost) for each in both)
            if better := next((x for x in together if x and x.end and len(x.proof) == 1), None):
                joined[-1] = better.proof[0]
                continue
        joined.append(move)
        start = before
    return tuple(joined)


def with_shortcuts(replayer: Replayer, proof: Proof, state: State, goal: Goal, allowance: float) -> Proof:
    """Put in any deduction that makes the rest shorter or simpler, while the allowance of work lasts."""
    stop, size = replayer.work + allowance, max(1, length(proof))

    def inner(proof: Proof, start: State) -> Proof:
        return with_shortcuts(replayer, proof, start, is_refuted, allowance * length(proof) / size / 2)

    best = replayer.replay(_within(replayer, proof, state, inner), state)
    assert best
    at = len(best.proof) - 1
    while at >= 0 and replayer.work < stop:
        before = _states(replayer, best.proof[: at + 1], state)[-1]
        head, tail = best.proof[:at], replayer.replay(best.proof[at:], before)
        assert tail
        for move in list(replayer.moves(before)):
            if move == tail.proof[0] or replayer.work > stop:
                continue
            # A shortcut must at least take the place of the move that it goes before.
            tried = replayer.replay((move, *tail.proof[1:]), before, tail.cost + _SHORTCUT_EFFORT)
            if tried and goal(tried.end):
                shorter = shortened(replayer, tried.proof, before, goal)
                if shorter.cost < tail.cost and length(shorter.proof) <= length(tail.proof):
                    tail = shorter
        best = Replay(head + tail.proof, None, 0)
        at -= 1
    return shortened(replayer, best.proof, state, goal).proof


def tightened(replayer: Replayer, proof: Proof, state: State, goal: Goal) -> Proof:
    """Let each move conclude only what settles a letter, or what a later move needs."""
    proof = _within(replayer, proof, state, partial(tightened, replayer, goal=is_refuted))
    states = _states(replayer, proof, state)
    for at in reversed(range(len(proof))):
        move = proof[at]
        if not isinstance(move, Inference) or not (deduction := replayer.deduction(move, states[at])):
            continue
        spare = [
            x
            for x, left in deduction.leaves.items()
            if left.bit_count() > 1 or (left and x not in replayer.board.wanted)
        ]
        if not spare or len(deduction.leaves) == 1 or not (best := replayer.replay(proof[at:], states[at])):
            continue
        for name in spare:
            quieter = move._replace(unsaid=move.unsaid | {name})
            played = replayer.replay((quieter, *proof[at + 1 :]), states[at], best.cost)
            if played and goal(played.end) and played.proof[0] == quieter:
                move, proof = quieter, proof[:at] + played.proof
    return proof
