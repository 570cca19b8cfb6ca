"""Make the simplest deduction again and again, until there is none."""

from math import inf, log2
from typing import NamedTuple

from toolkit.core.deduction import Deduction, State, is_settled
from toolkit.jobs.explain.plans import Move, Plan, Player, is_contradiction

# Simplest means least effort, less the worth of what it brings. The weights were chosen on made-up sums.
_WORTH_OF_A_HALVING = 2
_WORTH_OF_A_CONTRADICTION = 12
_SHARE_FOR_A_HELPER = 0.7
_SHARE_IF_GENTLE = 0.4
_USUAL_WORTH = 4  # harder tactics are not looked at if they would need more than this to win


class Chain(NamedTuple):
    plan: Plan
    end: State | None  # None for a contradiction


def chain(player: Player, state: State, gentle: bool = False) -> Chain:
    """A `gentle` chain takes an advanced step only where there is no plain one."""
    moves = []
    end: State | None = state
    while end and (found := _simplest(player, end, gentle)):
        move, deduction = found
        moves.append(move)
        end = player.board.narrowed(end, deduction.leaves)
    return Chain(tuple(moves), end)


def _simplest(player: Player, state: State, gentle: bool) -> tuple[Move, Deduction] | None:
    best, least = None, inf
    for rule in player.rules:
        if least <= rule.least_effort - _USUAL_WORTH or (gentle and best and rule.advanced):
            break
        for key, deduction in player.deductions(rule, state).items():
            worth = _worth(player, deduction, state)
            score = deduction.effort - (worth * _SHARE_IF_GENTLE if gentle else worth)
            if score < least:
                best, least = (Move(rule, key), deduction), score
    return best


def _worth(player: Player, deduction: Deduction, state: State) -> float:
    if is_contradiction(deduction):
        return _WORTH_OF_A_CONTRADICTION
    halvings = 0.0
    for name, left in deduction.leaves.items():
        gain = log2(state[name].bit_count() / left.bit_count())
        if is_settled(left):
            gain += 1
        halvings += gain if name in player.board.wanted else gain * _SHARE_FOR_A_HELPER
    return _WORTH_OF_A_HALVING * halvings
