"""A plan names arguments and not their results, so it can be played again with some of them left out."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from math import inf
from operator import itemgetter
from typing import Any, NamedTuple

from toolkit.core.deduction import Board, Deduction, Rule, State

# A plan's cost is the effort of its steps, and this much more for having to read each.
STEP_COST = 6.0
_ROUNDING = 1e-6

# Work is counted in looks at what a tactic made of a state before.
_WORK_OF_A_MOVE = 3
_WORK_OF_DEDUCING = 15


class Move(NamedTuple):
    rule: Rule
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
        self.rules = sorted(board.rules, key=lambda rule: rule.least_effort)  # those in use
        self._refutations: dict[Hashable, tuple[Plan, Played | None]] = {}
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

    def deduction(self, move: Move, state: State) -> Deduction | None:
        found = self.deductions(move.rule, state)
        deduction = found.get(move.key)
        if deduction is None:
            return next((each for each in found.values() if is_contradiction(each)), None)
        if move.unsaid and not is_contradiction(deduction):
            leaves = {name: values for name, values in deduction.leaves.items() if name not in move.unsaid}
            return deduction._replace(leaves=leaves) if leaves else None
        return deduction

    def moves(self, state: State) -> Iterator[Move]:
        return (Move(rule, key) for rule in self.rules for key in self.deductions(rule, state))

    def play(self, plan: Plan, state: State, most: float = inf) -> Played | None:
        """None if a supposition no longer ends in a contradiction, or the plan costs more than `most`."""
        kept: list[Move | Supposition] = []
        cost = 0.0
        for move in plan:
            self.work += _WORK_OF_A_MOVE
            if isinstance(move, Move):
                if not (deduction := self.deduction(move, state)):
                    continue
                cost += STEP_COST + deduction.effort
                leaves = deduction.leaves
            else:
                if not (values := state[move.name] & move.values):
                    continue
                supposed = self.board.narrowed(state, {move.name: values})
                inner = self._refutation(move.plan, supposed) if supposed else Played((), None, 0)
                if not inner:
                    return None
                if values == state[move.name]:  # the last case needs no supposing
                    whole = Played((*kept, *inner.plan), None, cost + inner.cost)
                    return whole if whole.cost <= most + _ROUNDING else None
                move = Supposition(move.name, values, inner.plan)
                cost += STEP_COST + inner.cost
                leaves = {move.name: ~values}
            if cost > most + _ROUNDING:
                return None
            kept.append(move)
            if not (after := self.board.narrowed(state, leaves)):
                return Played(tuple(kept), None, cost)
            state = after
        return Played(tuple(kept), state, cost)

    def _refutation(self, plan: Plan, state: State) -> Played | None:
        # A plan is known by its identity, which is quick; keeping it here stops that being used again.
        key = (id(plan), *state.values())
        if key not in self._refutations:
            played = self.play(plan, state)
            if played and played.plan == plan:
                played = played._replace(plan=plan)
            self._refutations[key] = plan, played if played and not played.end else None
        return self._refutations[key][1]


def is_contradiction(deduction: Deduction) -> bool:
    return not all(deduction.leaves.values())


def length(plan: Plan) -> int:
    return sum(1 if isinstance(move, Move) else 1 + length(move.plan) for move in plan)
