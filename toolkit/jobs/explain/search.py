"""Where no deduction is left, choose what to suppose.

A rule of thumb ranks the unknowns. The first few are each followed to the end, by that rule alone,
and the one with the shortest argument is kept. That is repeated inside its cases while work allows.
"""

from math import inf, log2
from typing import NamedTuple

from toolkit.core.deduction import State, is_settled, members
from toolkit.jobs.explain.chains import Chain, chain
from toolkit.jobs.explain.plans import STEP_COST, Plan, Player, Supposition, length
from toolkit.jobs.explain.trimming import is_refuted, shortened

_RIVALS = 8
_WORK_FOR_CHOOSING = 300_000
_SHARE_FOR_THE_OUTERMOST = 0.6
_COST_OF_AN_UNTRIMMED_MOVE = 5  # less than a step's, as many will be dropped


class TooLong(Exception):
    """The search has done all the work that it may."""


class _Proof(NamedTuple):
    plan: Plan
    cost: float


def is_finished(player: Player, end: State | None, possible: State | None) -> bool:
    """Whether all that the solutions share is settled, or with none, whether there is a contradiction."""
    if end is None or possible is None:
        return end is None
    return all(is_settled(end[name]) for name in player.board.wanted if is_settled(possible[name]))


class Search:
    def __init__(self, player: Player, most_work: int) -> None:
        self._player, self._board, self._most_work = player, player.board, most_work
        self._scopes = list(dict.fromkeys(x.names for x in player.rules if x.topic and not x.advanced))
        self._chains: dict[tuple[int, ...], Chain] = {}
        self._proofs: dict[tuple[int, ...], _Proof] = {}

    def plan(self, state: State, possible: State | None) -> Plan:
        """`possible` has the values that occur in some solution, and is None if there is no solution."""
        if possible is None:
            return self._refute_well(state, _WORK_FOR_CHOOSING)
        plan, end = self._chain(state)
        while end and not is_finished(self._player, end, possible):
            stop = self._player.work + self._spare() * _SHARE_FOR_THE_OUTERMOST
            best, least = "", inf
            for name in self._ranked(end, possible)[:_RIVALS]:
                if best and self._player.work > stop:
                    break
                if (cost := self._cost_to_finish(end, name, possible, least)) < least:
                    best, least = name, cost
            plan += self._good_cases(end, best, ~possible[best], self._spare() * _SHARE_FOR_THE_OUTERMOST)
            more, end = self._chain(self._board.struck(end, {best: possible[best]}))
            plan += more
        return plan

    def _spare(self) -> float:
        return _WORK_FOR_CHOOSING - self._player.work

    def _chain(self, state: State) -> Chain:
        key = tuple(state.values())
        if key not in self._chains:
            if self._player.work > self._most_work:
                raise TooLong
            self._chains[key] = chain(self._player, state)
        return self._chains[key]

    def _ranked(self, state: State, possible: State | None = None) -> list[str]:
        """The unknowns with a value to rule out. Best are those with few, in lines that are nearly full."""
        pull = {
            x: 0.01 for x in state if not is_settled(state[x]) and not (possible and possible[x] == state[x])
        }
        for scope in self._scopes:
            room = sum(log2(state[name].bit_count()) for name in scope)
            for name in pull.keys() & scope:
                pull[name] += 1 / (1 + room)
        return sorted(pull, key=lambda name: state[name].bit_count() / pull[name])

    def _cost_to_finish(self, state: State, name: str, possible: State, bound: float) -> float:
        cost = 0.0
        while cases := self._cases(state, name, ~possible[name], bound - cost):
            more, end = self._chain(self._board.struck(state, {name: possible[name]}))
            cost += cases.cost + _COST_OF_AN_UNTRIMMED_MOVE * len(more)
            if not end or is_finished(self._player, end, possible):
                return cost
            state, name = end, self._ranked(end, possible)[0]
        return inf

    def _cases(self, state: State, name: str, values: int, bound: float) -> _Proof | None:
        """Refute each of these values by the rule of thumb. None if that costs more than the bound."""
        moves, cost = [], 0.0
        for value in members(state[name] & values):
            supposed = self._board.narrowed(state, {name: 1 << value})
            proof = self._refute(supposed, bound - cost - STEP_COST) if supposed else _Proof((), 0)
            if not proof:
                return None
            moves.append(Supposition(name, 1 << value, proof.plan))
            cost += STEP_COST + proof.cost
        return _Proof(tuple(moves), cost) if cost < bound else None

    def _refute(self, state: State, bound: float) -> _Proof | None:
        key = tuple(state.values())
        if key not in self._proofs:
            if bound <= STEP_COST:
                return None
            plan, end = self._chain(state)
            if end is None:
                played = shortened(self._player, plan, state, is_refuted)
                self._proofs[key] = _Proof(played.plan, played.cost)
            else:
                name, cost = self._ranked(end)[0], _COST_OF_AN_UNTRIMMED_MOVE * len(plan) - STEP_COST
                if not (cases := self._cases(end, name, end[name], bound - cost)):
                    return None
                self._proofs[key] = _Proof(plan + _longest_last(cases.plan), cost + cases.cost)
        return self._proofs[key] if self._proofs[key].cost < bound else None

    def _refute_well(self, state: State, allowance: float) -> Plan:
        plan, end = self._chain(state)
        if end is None or allowance <= 0:
            proof = self._refute(state, inf)
            assert proof
            return proof.plan
        start = self._player.work
        best, least = "", inf
        for name in self._ranked(end)[:_RIVALS]:
            if best and self._player.work > start + allowance * _SHARE_FOR_THE_OUTERMOST:
                break
            if cases := self._cases(end, name, end[name], least):
                best, least = name, cases.cost
        return plan + _longest_last(
            self._good_cases(end, best, end[best], start + allowance - self._player.work)
        )

    def _good_cases(self, state: State, name: str, values: int, allowance: float) -> Plan:
        """As `_cases`, with the allowance shared out among them by their length."""
        stop = self._player.work + allowance
        cases = self._cases(state, name, values, inf)
        assert cases
        moves, left = [], length(cases.plan)
        for move in cases.plan:
            assert isinstance(move, Supposition)
            share = (stop - self._player.work) * length((move,)) / left
            left -= length((move,))
            supposed = self._board.narrowed(state, {name: move.values})
            moves.append(move._replace(plan=self._refute_well(supposed, share)) if supposed else move)
        return tuple(moves)


def _longest_last(cases: Plan) -> Plan:
    """The last case is all that is left, so it is told with no supposing, and no deeper indent."""
    longest = max(reversed(cases), key=lambda case: length((case,)))
    return (*(case for case in cases if case is not longest), longest)
