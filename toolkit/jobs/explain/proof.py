"""A proof is a list of inferences and suppositions, which can be replayed from any state.

An inference names its rule and argument, and not its result. So a proof can be replayed with some of it
left out, to see whether the rest is enough.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from math import inf
from operator import itemgetter
from typing import Any, NamedTuple

from toolkit.core.deduction import Board, Deduction, Rule, State

# A plan's cost is the effort of its steps, and this much more for having to read each.
STEP_COST = 6.0
_ROUNDING = 1e-6

# Work is counted in looks at what a tactic made of a state before.
_WORK_OF_AN_INFERENCE = 3
_WORK_OF_DEDUCING = 15


class Inference(NamedTuple):
    rule: Rule
    key: Hashable
    unsaid: frozenset[str] = frozenset()  # what it could also narrow, to no purpose


class Supposition(NamedTuple):
    name: str
    values: int
    proof: "Proof"  # it ends in a contradiction


Proof = tuple[Inference | Supposition, ...]


class Replay(NamedTuple):
    proof: Proof  # the moves that did something
    end: State | None  # None for a contradiction
    cost: float


class Replayer:
    """Plays moves on a board, and remembers what each tactic made of each state."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.rules = sorted(board.rules, key=lambda rule: rule.least_effort)  # those in use
        self._refutations: dict[Hashable, tuple[Proof, Replay | None]] = {}
        self.work = 0.0  # a measure of time that is the same on every machine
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

    def deduction(self, move: Inference, state: State) -> Deduction | None:
        found = self.deductions(move.rule, state)
        deduction = found.get(move.key)
        if deduction is None:
            return next((each for each in found.values() if is_contradiction(each)), None)
        if move.unsaid and not is_contradiction(deduction):
            leaves = {name: values for name, values in deduction.leaves.items() if name not in move.unsaid}
            return deduction._replace(leaves=leaves) if leaves else None
        return deduction

    def moves(self, state: State) -> Iterator[Inference]:
        return (Inference(rule, key) for rule in self.rules for key in self.deductions(rule, state))

    def replay(self, proof: Proof, state: State, most: float = inf) -> Replay | None:
        """None if a supposition no longer ends in a contradiction, or the plan costs more than `most`."""
        kept: list[Inference | Supposition] = []
        cost = 0.0
        for move in proof:
            self.work += _WORK_OF_AN_INFERENCE
            if isinstance(move, Inference):
                if not (deduction := self.deduction(move, state)):
                    continue
                cost += STEP_COST + deduction.effort
                leaves = deduction.leaves
            else:
                if not (values := state[move.name] & move.values):
                    continue
                supposed = self.board.narrowed(state, {move.name: values})
                inner = self._refutation(move.proof, supposed) if supposed else Replay((), None, 0)
                if not inner:
                    return None
                if values == state[move.name]:  # the last case needs no supposing
                    whole = Replay((*kept, *inner.proof), None, cost + inner.cost)
                    return whole if whole.cost <= most + _ROUNDING else None
                move = Supposition(move.name, values, inner.proof)
                cost += STEP_COST + inner.cost
                leaves = {move.name: ~values}
            if cost > most + _ROUNDING:
                return None
            kept.append(move)
            if not (after := self.board.narrowed(state, leaves)):
                return Replay(tuple(kept), None, cost)
            state = after
        return Replay(tuple(kept), state, cost)

    def _refutation(self, proof: Proof, state: State) -> Replay | None:
        # A plan is known by its identity, which is quick; keeping it here stops that being used again.
        key = (id(proof), *state.values())
        if key not in self._refutations:
            played = self.replay(proof, state)
            if played and played.proof == proof:
                played = played._replace(proof=proof)
            self._refutations[key] = proof, played if played and not played.end else None
        return self._refutations[key][1]


def is_contradiction(deduction: Deduction) -> bool:
    return not all(deduction.leaves.values())


def length(proof: Proof) -> int:
    return sum(1 if isinstance(move, Inference) else 1 + length(move.proof) for move in proof)
