"""A proof is a list of inferences and suppositions, which can be replayed from any state.

An inference names its rule and argument, and not its result. So a proof can be replayed with some of it
left out, to see whether the rest is enough.
"""

from collections.abc import Callable, Hashable, Mapping
from math import inf
from operator import itemgetter
from typing import Any, NamedTuple

from toolkit.core.deduction import Board, Deduction, Rule, State

# A proof's cost is the reader's work: the effort of each step, and this much for finding its place.
STEP_COST = 4
_SUPPOSING = 8
_DEEPER = 1.1  # work counts so much more for each supposition that must be kept in mind
_ROUNDING = 1e-6

# Work stands for time, but is the same on every machine. One unit is a look-up in the cache of deductions.
_WORK_OF_AN_INFERENCE = 3
_WORK_OF_DEDUCING = 15


class Inference(NamedTuple):
    """One of a rule's deductions, by its key."""

    rule: Rule
    key: Hashable
    unsaid: frozenset[str] = frozenset()  # unknowns that it could also narrow, but no later step needs


class Supposition(NamedTuple):
    """A proof by contradiction that an unknown has none of these values."""

    name: str
    values: int
    proof: "Proof"  # it ends in a contradiction


Proof = tuple[Inference | Supposition, ...]


class Replay(NamedTuple):
    proof: Proof  # the inferences that did something
    end: State | None  # None for a contradiction
    cost: float


class Replayer:
    """Applies inferences to a state. It caches each rule's deductions, as the same states recur."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.rules = sorted(board.rules, key=lambda rule: (rule.advanced, rule.least_effort))
        self._refutations: dict[Hashable, tuple[Proof, Replay | None]] = {}
        self.work = 0.0
        self._memory: dict[Rule, tuple[Callable[[State], Any], dict[Any, Mapping[Hashable, Deduction]]]] = {
            rule: (itemgetter(*rule.names), {}) for rule in board.rules
        }

    def deductions(self, rule: Rule, state: State) -> Mapping[Hashable, Deduction]:
        view, known = self._memory[rule]
        key = view(state)
        found = known.get(key)
        self.work += 1
        if found is None:
            self.work += _WORK_OF_DEDUCING * rule.work
            found = known[key] = rule.deduce(state)
        return found

    def deduction(self, inference: Inference, state: State) -> Deduction | None:
        found = self.deductions(inference.rule, state)
        deduction = found.get(inference.key)
        if deduction is None:
            return next((each for each in found.values() if is_contradiction(each)), None)
        if inference.unsaid and not is_contradiction(deduction):
            leaves = {
                name: values for name, values in deduction.leaves.items() if name not in inference.unsaid
            }
            return deduction._replace(leaves=leaves) if leaves else None
        return deduction

    def replay(self, proof: Proof, state: State, most: float = inf) -> Replay | None:
        """None if a supposition no longer ends in a contradiction, or the proof costs more than `most`."""
        kept: list[Inference | Supposition] = []
        cost = 0.0
        for inference in proof:
            self.work += _WORK_OF_AN_INFERENCE
            if isinstance(inference, Inference):
                if not (deduction := self.deduction(inference, state)):
                    continue
                cost += STEP_COST + deduction.effort
                leaves = deduction.leaves
            else:
                if not (values := state[inference.name] & inference.values):
                    continue
                supposed = self.board.narrowed(state, {inference.name: values})
                inner = self._refutation(inference.proof, supposed) if supposed else Replay((), None, 0)
                if not inner:
                    return None
                if values == state[inference.name]:  # the last case needs no supposing
                    whole = Replay((*kept, *inner.proof), None, cost + inner.cost)
                    return whole if whole.cost <= most + _ROUNDING else None
                inference = Supposition(inference.name, values, inner.proof)
                cost += supposing(inner.cost)
                leaves = {inference.name: ~values}
            if cost > most + _ROUNDING:
                return None
            kept.append(inference)
            if not (after := self.board.narrowed(state, leaves)):
                return Replay(tuple(kept), None, cost)
            state = after
        return Replay(tuple(kept), state, cost)

    def _refutation(self, proof: Proof, state: State) -> Replay | None:
        # A proof is keyed by its `id`, which is quick. It is kept here so that the id is not reused.
        key = (id(proof), *state.values())
        if key not in self._refutations:
            played = self.replay(proof, state)
            if played and played.proof == proof:
                played = played._replace(proof=proof)
            self._refutations[key] = proof, played if played and not played.end else None
        return self._refutations[key][1]


def supposing(inner: float) -> float:
    """The cost of a supposition whose own steps cost so much."""
    return _SUPPOSING + _DEEPER * inner


def is_contradiction(deduction: Deduction) -> bool:
    return not all(deduction.leaves.values())


def length(proof: Proof) -> int:
    return sum(1 if isinstance(inference, Inference) else 1 + length(inference.proof) for inference in proof)
