"""Minimise a proof by deletion: leave out each part, and keep it out if the rest still reaches the goal."""

from collections.abc import Callable, Hashable
from functools import partial

from toolkit.core.deduction import State, is_settled
from toolkit.jobs.explain.proof import STEP_COST, Inference, Proof, Replay, Replayer, Supposition, length

Goal = Callable[[State | None], bool]

_ROUNDING = 1e-6
_SHORTCUT_EFFORT = 8  # how much harder a shortcut may be than the inference that it replaces
_WORK_FOR_POLISH = 100_000
_WORTH_OF_A_MOTIVE = 8  # how much more work it is worth, to see beforehand why a value is supposed


def is_refuted(end: State | None) -> bool:
    return end is None


def polished(replayer: Replayer, proof: Proof, state: State, goal: Goal) -> Proof:
    """For a reader. This changes the work too little for a grade to wait for it."""
    proof = _postponed(replayer, proof, state, goal)  # in another order, other shortcuts show
    proof = with_shortcuts(replayer, proof, state, goal, _WORK_FOR_POLISH).proof
    for change in (_hoisted, _postponed, _tightened):
        proof = change(replayer, proof, state, goal)
    return proof


def _leaves(replayer: Replayer, part: Inference | Supposition, state: State) -> State:
    """A supposition's own steps are taken on trust."""
    if isinstance(part, Supposition):
        return {part.name: ~part.values}
    deduction = replayer.deduction(part, state)
    return deduction.leaves if deduction else {}


def _states(replayer: Replayer, proof: Proof, state: State) -> list[State]:
    """The state before each inference."""
    states = [state]
    for part in proof[:-1]:
        states.append(replayer.board.narrowed(states[-1], _leaves(replayer, part, states[-1])) or states[-1])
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
    """Shorten the proof at every depth, the deepest first."""
    proof = _within(replayer, proof, state, partial(trimmed, replayer, goal=is_refuted))
    return shortened(replayer, proof, state, goal).proof


def with_shortcuts(replayer: Replayer, proof: Proof, state: State, goal: Goal, allowance: float) -> Replay:
    """Put in any deduction that makes the rest easier, while the allowance of work lasts."""
    stop, size = replayer.work + allowance, max(1, length(proof))

    def inner(proof: Proof, start: State) -> Proof:
        return with_shortcuts(replayer, proof, start, is_refuted, allowance * length(proof) / size / 2).proof

    played = replayer.replay(_within(replayer, proof, state, inner), state)
    assert played
    proof, states = played.proof, _states(replayer, played.proof, state)
    for at in reversed(range(len(proof))):
        if replayer.work > stop:
            break
        before = states[at]
        tail = replayer.replay(proof[at:], before)
        assert tail
        for inference in _rivals(replayer, proof[at], before, tail.cost - STEP_COST):
            tried = replayer.replay((inference, *tail.proof[1:]), before, tail.cost + _SHORTCUT_EFFORT)
            if tried and goal(tried.end):
                shorter = shortened(replayer, tried.proof, before, goal)
                if shorter.cost < tail.cost:
                    tail = shorter
        proof = proof[:at] + tail.proof
    return shortened(replayer, proof, state, goal)


def _rivals(replayer: Replayer, part: Inference | Supposition, state: State, most: float) -> list[Inference]:
    """The inferences about the same unknowns that might take its place: the easiest, of any that agree."""
    leaves, easiest = _leaves(replayer, part, state), dict[Hashable, tuple[float, Inference]]()
    for rule in replayer.rules:
        if rule.least_effort < most and not (all(leaves.values()) and leaves.keys().isdisjoint(rule.names)):
            for key, (result, effort, _) in replayer.deductions(rule, state).items():
                outcome = all(result.values()) and frozenset(result.items())
                if effort < easiest.get(outcome, (most,))[0]:
                    easiest[outcome] = effort, Inference(rule, key)
    return [inference for _, inference in easiest.values() if inference != part]


def _postponed(replayer: Replayer, proof: Proof, state: State, goal: Goal) -> Proof:
    """Move each inference that settles nothing to just before the step that needs it."""
    proof = _within(replayer, proof, state, partial(_postponed, replayer, goal=is_refuted))
    states = _states(replayer, proof, state)
    for first in reversed(range(len(proof) - 1)):
        inference, before = proof[first], states[first]
        deduction = replayer.deduction(inference, before) if isinstance(inference, Inference) else None
        if not deduction or any(is_settled(deduction.leaves.get(x, 0)) for x in replayer.board.wanted):
            continue
        for at in range(first, len(proof) - 1):
            pair = proof[at : at + 2]
            if isinstance(pair[1], Supposition):
                break
            now, swapped = (replayer.replay(each, before) for each in (pair, pair[::-1]))
            if not (now and swapped and now.end and swapped.end == now.end and swapped.proof == pair[::-1]):
                break
            if swapped.cost > now.cost + _ROUNDING:
                break
            proof, before = (
                (*proof[:at], *swapped.proof, *proof[at + 2 :]),
                _states(replayer, swapped.proof, before)[1],
            )
    return proof


def _hoisted(replayer: Replayer, proof: Proof, state: State, goal: Goal) -> Proof:
    """Move an inference ahead of the suppositions just before it, if it shows why their values are tried."""
    proof = _within(replayer, proof, state, partial(_hoisted, replayer, goal=is_refuted))
    states = _states(replayer, proof, state)
    for at in reversed(range(1, len(proof))):
        last, inference = proof[at - 1 : at + 1]
        if not (isinstance(last, Supposition) and isinstance(inference, Inference)):
            continue
        first = at - 1
        while first and isinstance(before := proof[first - 1], Supposition) and before.name == last.name:
            first -= 1
        if last.name in _leaves(replayer, inference, states[first]):
            now = replayer.replay(proof[first:], states[first])
            moved = replayer.replay((inference, *proof[first:]), states[first])
            if now and moved and goal(moved.end):
                moved = shortened(replayer, moved.proof, states[first], goal)
                if moved.cost <= now.cost + _WORTH_OF_A_MOTIVE:
                    proof = proof[:first] + moved.proof
    return proof


def _tightened(replayer: Replayer, proof: Proof, state: State, goal: Goal) -> Proof:
    """Let each inference conclude only what settles a letter, or what a later one needs."""
    proof = _within(replayer, proof, state, partial(_tightened, replayer, goal=is_refuted))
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
