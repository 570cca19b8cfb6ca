"""Minimise a proof by deletion: leave out each part, and keep it out if the rest still reaches the goal."""

from collections.abc import Callable
from functools import partial

from toolkit.core.deduction import State
from toolkit.jobs.explain.proof import Inference, Proof, Replay, Replayer, Supposition, length

Goal = Callable[[State | None], bool]

_SHORTCUT_EFFORT = 10  # how much harder a shortcut may be than the inference that it replaces


def is_refuted(end: State | None) -> bool:
    return end is None


def _states(replayer: Replayer, proof: Proof, state: State) -> list[State]:
    """The state before each inference, taking each supposition's own steps on trust."""
    states = [state]
    for inference in proof[:-1]:
        leaves: State = {}
        if isinstance(inference, Supposition):
            leaves = {inference.name: ~inference.values}
        elif deduction := replayer.deduction(inference, states[-1]):
            leaves = deduction.leaves
        states.append(replayer.board.narrowed(states[-1], leaves) or states[-1])
    return states


def _within(replayer: Replayer, proof: Proof, state: State, change: Callable[[Proof, State], Proof]) -> Proof:
    """Change the proof of each supposition."""
    changed = []
    for inference, before in zip(proof, _states(replayer, proof, state), strict=False):
        if isinstance(inference, Supposition) and (
            start := replayer.board.narrowed(before, {inference.name: inference.values})
        ):
            inference = inference._replace(proof=change(inference.proof, start))
        changed.append(inference)
    return tuple(changed)


def shortened(replayer: Replayer, proof: Proof, state: State, goal: Goal) -> Replay:
    """Drop each inference, from the last back, if the rest reach the goal and are not much harder."""
    states = _states(replayer, proof, state)
    tail = Replay((), None, 0)
    for inference, before in zip(reversed(proof), reversed(states), strict=False):
        with_it = replayer.replay((inference, *tail.proof), before)
        assert with_it
        without = replayer.replay(tail.proof, before, with_it.cost)
        tail = without if without and goal(without.end) else with_it
    return tail


def trimmed(replayer: Replayer, proof: Proof, state: State, goal: Goal) -> Proof:
    """Shorten the proof at every depth, the deepest first, and join like suppositions."""
    proof = _within(replayer, proof, state, partial(trimmed, replayer, goal=is_refuted))
    played = replayer.replay(_joined(replayer, proof, state), state)
    assert played
    return shortened(replayer, played.proof, state, goal).proof


def _joined(replayer: Replayer, proof: Proof, state: State) -> Proof:
    """Where one argument refutes two suppositions about an unknown, make them one."""
    joined: list[Inference | Supposition] = []
    start = state  # before the last of them
    for inference, before in zip(proof, _states(replayer, proof, state), strict=False):
        last = joined[-1] if joined else None
        if (
            isinstance(inference, Supposition)
            and isinstance(last, Supposition)
            and inference.name == last.name
        ):
            apart = replayer.replay((last, inference), start)
            both = [each._replace(values=last.values | inference.values) for each in (last, inference)]
            together = (apart and replayer.replay((each,), start, apart.cost) for each in both)
            if better := next((x for x in together if x and x.end and len(x.proof) == 1), None):
                joined[-1] = better.proof[0]
                continue
        joined.append(inference)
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
        for inference in list(replayer.inferences(before)):
            if inference == tail.proof[0] or replayer.work > stop:
                continue
            # A shortcut must at least take the place of the inference that it goes before.
            tried = replayer.replay((inference, *tail.proof[1:]), before, tail.cost + _SHORTCUT_EFFORT)
            if tried and goal(tried.end):
                shorter = shortened(replayer, tried.proof, before, goal)
                if shorter.cost < tail.cost and length(shorter.proof) <= length(tail.proof):
                    tail = shorter
        best = Replay(head + tail.proof, None, 0)
        at -= 1
    return shortened(replayer, best.proof, state, goal).proof


def tightened(replayer: Replayer, proof: Proof, state: State, goal: Goal) -> Proof:
    """Let each inference conclude only what settles a letter, or what a later one needs."""
    proof = _within(replayer, proof, state, partial(tightened, replayer, goal=is_refuted))
    states = _states(replayer, proof, state)
    for at in reversed(range(len(proof))):
        inference = proof[at]
        if not isinstance(inference, Inference) or not (
            deduction := replayer.deduction(inference, states[at])
        ):
            continue
        spare = [
            x
            for x, left in deduction.leaves.items()
            if left.bit_count() > 1 or (left and x not in replayer.board.wanted)
        ]
        if not spare or len(deduction.leaves) == 1 or not (best := replayer.replay(proof[at:], states[at])):
            continue
        for name in spare:
            quieter = inference._replace(unsaid=inference.unsaid | {name})
            played = replayer.replay((quieter, *proof[at + 1 :]), states[at], best.cost)
            if played and goal(played.end) and played.proof[0] == quieter:
                inference, proof = quieter, proof[:at] + played.proof
    return proof
