"""A plan is a list of moves. It names arguments, not their results, so it can be replayed with moves left out."""

from collections.abc import Callable, Hashable, Mapping
from operator import itemgetter
from typing import Any, NamedTuple

from toolkit.core.deduction import Board, Deduction, State, Tactic

# A plan's cost is the effort of its steps, and this much more for having to read each.
STEP_COST = 4.0


class Move(NamedTuple):
    tactic: Tactic
    key: Hashable
    unsaid: frozenset[str] = frozenset()  # what it could also narrow, to no purpose


class Supposition(NamedTuple):
    name: str
    values: int
    plan: "Plan"  # it ends in a contradiction


Plan = tuple[Move | Supposition, ...]


class Played(NamedTuple):
    plan: Plan  # the moves that did something
    end: State | None  # None for a contradiction
    cost: float


class Player:
    """Plays moves on a board, and remembers what each tactic made of each state."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.work = 0  # a measure of time that is the same on every machine
        self._memory: dict[Tactic, tuple[Callable[[State], Any], dict[Any, Mapping[Hashable, Deduction]]]] = {
            tactic: (itemgetter(*tactic.names), {}) for tactic in board.tactics
        }

    def deductions(self, tactic: Tactic, state: State) -> Mapping[Hashable, Deduction]:
        view, known = self._memory[tactic]
        key = view(state)
        found = known.get(key)
        self.work += 1
        if found is None:
            self.work += 15
            found = known[key] = tactic.deduce(state)
        return found

    def deduction(self, move: Move, state: State) -> Deduction | None:
        found = self.deductions(move.tactic, state)
        deduction = found.get(move.key)
        if deduction is None:
            return next((each for each in found.values() if is_contradiction(each)), None)
        if move.unsaid and not is_contradiction(deduction):
            leaves = {name: values for name, values in deduction.leaves.items() if name not in move.unsaid}
            return deduction._replace(leaves=leaves) if leaves else None
        return deduction

    def play(self, plan: Plan, state: State) -> Played | None:
        """None if a supposition no longer ends in a contradiction."""
        kept: list[Move | Supposition] = []
        cost = 0.0
        for move in plan:
            self.work += 3
            if isinstance(move, Move):
                if not (deduction := self.deduction(move, state)):
                    continue
                cost += STEP_COST + deduction.effort
                leaves = deduction.leaves
            else:
                if not (values := state[move.name] & move.values):
                    continue
                if values == state[move.name]:
                    inner = self.play(move.plan, state)
                    return inner and Played((*kept, *inner.plan), inner.end, cost + inner.cost)
                supposed = self.board.narrowed(state, {move.name: values})
                inner = self.play(move.plan, supposed) if supposed else Played((), None, 0)
                if not inner or inner.end:
                    return None
                move = Supposition(move.name, values, inner.plan)
                cost += STEP_COST + inner.cost
                leaves = {move.name: ~values}
            kept.append(move)
            if not (after := self.board.narrowed(state, leaves)):
                return Played(tuple(kept), None, cost)
            state = after
        return Played(tuple(kept), state, cost)


def is_contradiction(deduction: Deduction) -> bool:
    return not all(deduction.leaves.values())


def length(plan: Plan) -> int:
    return sum(1 if isinstance(move, Move) else 1 + length(move.plan) for move in plan)
