"""Search for a short proof, as DPLL does: propagate while a rule applies, and then split into cases.

Propagation always makes the simplest deduction next. To choose an unknown to split on, a heuristic ranks
them, and the first few are each followed to the end by that heuristic alone (a rollout). The one with the
shortest proof is kept. That is repeated inside its cases, while the budget of work lasts.
"""

from math import inf, log2
from typing import NamedTuple

from toolkit.core.deduction import Board, Deduction, Fault, State, is_settled, members
from toolkit.jobs.explain.minimize import is_refuted, shortened
from toolkit.jobs.explain.proof import (
    STEP_COST,
    Inference,
    Proof,
    Replayer,
    Supposition,
    is_contradiction,
    length,
)

# The simplest deduction has the least effort, less the worth of what it rules out.
# The weights were chosen on made-up sums.
_WORTH_OF_A_HALVING = 2
_WORTH_OF_A_CONTRADICTION = 12
_SHARE_FOR_A_HELPER = 0.7
_SHARE_IF_GENTLE = 0.4
_USUAL_WORTH = 4  # harder rules are not looked at if they would need more than this to win


_RIVALS = 8
_WORK_FOR_CHOOSING = 300_000
_SHARE_FOR_THE_OUTERMOST = 0.6
_COST_OF_AN_UNTRIMMED_INFERENCE = 5  # less than a step's, as many will be dropped


class Propagation(NamedTuple):
    proof: Proof
    end: State | None  # None for a contradiction


def propagate(replayer: Replayer, state: State, gentle: bool = False) -> Propagation:
    """A `gentle` chain takes an advanced step only where there is no plain one."""
    inferences = []
    end: State | None = state
    while end and (found := _simplest(replayer, end, gentle)):
        inference, deduction = found
        inferences.append(inference)
        end = replayer.board.narrowed(end, deduction.leaves)
    return Propagation(tuple(inferences), end)


def _simplest(replayer: Replayer, state: State, gentle: bool) -> tuple[Inference, Deduction] | None:
    best, least = None, inf
    for rule in replayer.rules:
        if least <= rule.least_effort - _USUAL_WORTH or (gentle and best and rule.advanced):
            break
        for key, deduction in replayer.deductions(rule, state).items():
            worth = _worth(replayer, deduction, state)
            score = deduction.effort - (worth * _SHARE_IF_GENTLE if gentle else worth)
            if score < least:
                best, least = (Inference(rule, key), deduction), score
    return best


def _worth(replayer: Replayer, deduction: Deduction, state: State) -> float:
    if is_contradiction(deduction):
        return _WORTH_OF_A_CONTRADICTION
    halvings = 0.0
    for name, left in deduction.leaves.items():
        gain = log2(state[name].bit_count() / left.bit_count())
        if is_settled(left):
            gain += 1
        halvings += gain if name in replayer.board.wanted else gain * _SHARE_FOR_A_HELPER
    return _WORTH_OF_A_HALVING * halvings


class TooLong(Exception):
    """The search has done all the work that it may."""


class _Costed(NamedTuple):
    proof: Proof
    cost: float


def is_finished(replayer: Replayer, end: State | None, possible: State | None) -> bool:
    """Whether all that the solutions share is settled, or with none, whether there is a contradiction."""
    if end is None or possible is None:
        return end is None
    return all(is_settled(end[name]) for name in replayer.board.wanted if is_settled(possible[name]))


class CaseSplitter:
    def __init__(self, replayer: Replayer, most_work: int) -> None:
        self._replayer, self._board, self._most_work = replayer, replayer.board, most_work
        self._scopes = list(dict.fromkeys(x.names for x in replayer.rules if x.topic and not x.advanced))
        self._propagations: dict[tuple[int, ...], Propagation] = {}
        self._refutations: dict[tuple[int, ...], _Costed] = {}

    def proof(self, state: State, possible: State | None) -> Proof:
        """`possible` has the values that occur in some solution, and is None if there is no solution."""
        if possible is None:
            return self._refute_well(state, _WORK_FOR_CHOOSING)
        proof, end = self._propagated(state)
        while end and not is_finished(self._replayer, end, possible):
            stop = self._replayer.work + self._spare() * _SHARE_FOR_THE_OUTERMOST
            best, least = "", inf
            for name in self._ranked(end, possible)[:_RIVALS]:
                if best and self._replayer.work > stop:
                    break
                if (cost := self._cost_to_finish(end, name, possible, least)) < least:
                    best, least = name, cost
            proof += self._good_cases(end, best, ~possible[best], self._spare() * _SHARE_FOR_THE_OUTERMOST)
            more, end = self._propagated(self._board.struck(end, {best: possible[best]}))
            proof += more
        return proof

    def _spare(self) -> float:
        return _WORK_FOR_CHOOSING - self._replayer.work

    def _propagated(self, state: State) -> Propagation:
        key = tuple(state.values())
        if key not in self._propagations:
            if self._replayer.work > self._most_work:
                raise TooLong
            self._propagations[key] = propagate(self._replayer, state)
        return self._propagations[key]

    def _ranked(self, state: State, possible: State | None = None) -> list[str]:
        """The unknowns with a value to rule out. Best are small domains, in nearly settled premises."""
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
            more, end = self._propagated(self._board.struck(state, {name: possible[name]}))
            cost += cases.cost + _COST_OF_AN_UNTRIMMED_INFERENCE * len(more)
            if not end or is_finished(self._replayer, end, possible):
                return cost
            state, name = end, self._ranked(end, possible)[0]
        return inf

    def _cases(self, state: State, name: str, values: int, bound: float) -> _Costed | None:
        """Refute each of these values by the heuristic alone. None if that costs more than the bound."""
        inferences, cost = [], 0.0
        for value in members(state[name] & values):
            supposed = self._board.narrowed(state, {name: 1 << value})
            costed = self._refute(supposed, bound - cost - STEP_COST) if supposed else _Costed((), 0)
            if not costed:
                return None
            inferences.append(Supposition(name, 1 << value, costed.proof))
            cost += STEP_COST + costed.cost
        return _Costed(tuple(inferences), cost) if cost < bound else None

    def _refute(self, state: State, bound: float) -> _Costed | None:
        key = tuple(state.values())
        if key not in self._refutations:
            if bound <= STEP_COST:
                return None
            proof, end = self._propagated(state)
            if end is None:
                played = shortened(self._replayer, proof, state, is_refuted)
                self._refutations[key] = _Costed(played.proof, played.cost)
            else:
                name, cost = self._ranked(end)[0], _COST_OF_AN_UNTRIMMED_INFERENCE * len(proof) - STEP_COST
                if not (cases := self._cases(end, name, end[name], bound - cost)):
                    return None
                self._refutations[key] = _Costed(proof + _longest_last(cases.proof), cost + cases.cost)
        return self._refutations[key] if self._refutations[key].cost < bound else None

    def _refute_well(self, state: State, allowance: float) -> Proof:
        proof, end = self._propagated(state)
        if end is None or allowance <= 0:
            costed = self._refute(state, inf)
            assert costed
            return costed.proof
        start = self._replayer.work
        best, least = "", inf
        for name in self._ranked(end)[:_RIVALS]:
            if best and self._replayer.work > start + allowance * _SHARE_FOR_THE_OUTERMOST:
                break
            if cases := self._cases(end, name, end[name], least):
                best, least = name, cases.cost
        return proof + _longest_last(
            self._good_cases(end, best, end[best], start + allowance - self._replayer.work)
        )

    def _good_cases(self, state: State, name: str, values: int, allowance: float) -> Proof:
        """As `_cases`, with the allowance shared out among them by their length."""
        stop = self._replayer.work + allowance
        cases = self._cases(state, name, values, inf)
        assert cases
        inferences, left = [], length(cases.proof)
        for inference in cases.proof:
            assert isinstance(inference, Supposition)
            share = (stop - self._replayer.work) * length((inference,)) / left
            left -= length((inference,))
            supposed = self._board.narrowed(state, {name: inference.values})
            inferences.append(
                inference._replace(proof=self._refute_well(supposed, share)) if supposed else inference
            )
        return tuple(inferences)


def _longest_last(cases: Proof) -> Proof:
    """The last case is all that is left, so it is told with no supposing, and no deeper indent."""
    longest = max(reversed(cases), key=lambda case: length((case,)))
    return (*(case for case in cases if case is not longest), longest)


def first_fault(board: Board) -> Fault | None:
    """The first place that fails as it stands, or else the one where the simplest deductions break down."""
    if found := board.fault():
        return found
    if start := board.narrowed(board.start, board.start):
        proof, end = propagate(Replayer(board), start)
        if end is None:
            places = [
                inference.rule
                for inference in proof
                if isinstance(inference, Inference) and inference.rule.where
            ]
            if places:
                return Fault(f"the clues lead to a contradiction in {places[-1].where}", places[-1].names)
    return None
