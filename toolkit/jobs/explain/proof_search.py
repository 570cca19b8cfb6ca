"""Search for an easy proof, as DPLL does: propagate while a rule applies, and then split into cases.

Propagation always makes the simplest deduction next. To choose an unknown to split on, a heuristic ranks
them, and the first few are each followed to the end by that heuristic alone (a rollout). The one with the
easiest proof is kept. That is repeated inside its cases, while the budget of work lasts.
"""

from collections.abc import Callable
from math import inf, log2
from operator import itemgetter
from typing import Any, NamedTuple

from toolkit.core.deduction import Board, Fault, Rule, State, is_settled, members
from toolkit.jobs.explain.minimize import is_refuted, shortened
from toolkit.jobs.explain.proof import (
    STEP_COST,
    Inference,
    Proof,
    Replayer,
    Supposition,
    supposing,
)

# The simplest deduction has the least effort, less the worth of what it rules out.
# These weights were chosen on made-up puzzles.
_WORTH_OF_A_HALVING = 2
_HALVINGS_IN_A_CONTRADICTION = 8
_SHARE_FOR_A_HELPER = 0.7
_USUAL_WORTH = 2  # harder rules are not looked at if they would need more than this to win
_FREE_EFFORT = 14  # a harder deduction must gain so many halvings, or it is left to a supposition
_ENOUGH_GAIN = 1.5
_EFFORT_FOR_EACH_BIT = 3  # an advanced step may take so much, for each bit that is still open

_AGAINST_A_HELPER = 2  # supposing a letter is more natural than supposing a carry
_RIVALS = 8  # unknowns that are followed to the end
_SHARE_FOR_THE_OUTERMOST = 0.7  # of the allowance of work; the rest is for the splits inside its cases
_SHARE_KEPT = 0.5  # of the steps before a split, as many will prove needless


class Offer(NamedTuple):
    score: float
    inference: Inference
    leaves: State
    effort: float


class Propagation(NamedTuple):
    proof: Proof
    end: State | None  # None for a contradiction
    cost: float


class Propagator:
    """It caches each rule's simplest deduction, as the same states recur."""

    def __init__(self, replayer: Replayer) -> None:
        self.replayer, self._wanted = replayer, frozenset(replayer.board.wanted)
        self._rules: list[tuple[Rule, Callable[[State], Any], dict[Any, Offer | None]]] = [
            (rule, itemgetter(*rule.names), {}) for rule in replayer.rules
        ]

    def propagate(self, state: State) -> Propagation:
        inferences, cost = [], 0.0
        end: State | None = state
        while end and (offer := self._simplest(end)):
            inferences.append(offer.inference)
            cost += STEP_COST + offer.effort
            end = self.replayer.board.narrowed(end, offer.leaves)
        return Propagation(tuple(inferences), end, cost)

    def _simplest(self, state: State) -> Offer | None:
        best, least, most = None, inf, inf
        for rule, view, offers in self._rules:
            if rule.advanced:
                if best:
                    break
                if most == inf:
                    most = _EFFORT_FOR_EACH_BIT * sum([log2(state[x].bit_count()) for x in self._wanted])
                if rule.least_effort > most:
                    continue
            elif least <= rule.least_effort - _USUAL_WORTH:
                break
            key = view(state)
            if key not in offers:
                offers[key] = self._offer(rule, state)
            if (offer := offers[key]) and offer.score < least and offer.effort <= most:
                best, least = offer, offer.score
        self.replayer.work += len(self._rules) / 4
        return best

    def _offer(self, rule: Rule, state: State) -> Offer | None:
        best = None
        for key, (leaves, effort, _) in self.replayer.deductions(rule, state).items():
            gain = 0.0
            for name, left in leaves.items():
                if not left:
                    gain = _HALVINGS_IN_A_CONTRADICTION
                    break
                count = left.bit_count()
                halvings = log2(state[name].bit_count() / count) + (count == 1)
                gain += halvings if name in self._wanted else halvings * _SHARE_FOR_A_HELPER
            score = effort - _WORTH_OF_A_HALVING * gain
            is_worth_it = effort <= _FREE_EFFORT or gain >= _ENOUGH_GAIN or rule.beats_supposing
            if is_worth_it and (not best or score < best.score):
                best = Offer(score, Inference(rule, key), leaves, effort)
        return best


class TooLong(Exception):
    """The search has done all the work that it may."""


class Costed(NamedTuple):
    proof: Proof
    cost: float


class CaseSplitter:
    """`possible` has the values that occur in some solution. Where it is None, there is no solution."""

    def __init__(self, propagator: Propagator, most_work: float) -> None:
        self._propagator, self._replayer, self._most_work = propagator, propagator.replayer, most_work
        self._board = propagator.replayer.board
        self._propagations: dict[tuple[int, ...], Propagation] = {}
        self._rollouts: dict[tuple[int, ...], Costed] = {}

    def first_proof(self, state: State, possible: State | None, bound: float = inf) -> Costed:
        if not (costed := self._rollout(state, possible, bound)):
            raise TooLong
        return costed

    def better_proof(self, state: State, possible: State | None, allowance: float) -> Costed:
        best = self.first_proof(state, possible)
        proof, end, cost = self._propagated(state)
        if allowance <= 0 or not end or self._is_finished(end, possible):
            return best
        start = self._replayer.work
        name, *rivals = self._ranked(end, possible)[:_RIVALS]
        least = best.cost - _SHARE_KEPT * cost
        for rival in rivals:
            if self._replayer.work > start + allowance * _SHARE_FOR_THE_OUTERMOST:
                break
            if split := self._split(end, rival, possible, least):
                name, least = rival, split.cost
        shares = {
            id(each): self.first_proof(each, mine).cost
            for _, each, mine in self._cases(end, name, possible)
            if each
        }
        left, stop = sum(shares.values()), start + allowance

        def improved(state: State, possible: State | None, bound: float) -> Costed:
            nonlocal left
            share = self.first_proof(state, possible).cost
            allowance, left = (stop - self._replayer.work) * share / max(left, share, 1), left - share
            return self.better_proof(state, possible, allowance)

        split = self._split(end, name, possible, inf, improved)
        assert split
        return Costed(proof + split.proof, _SHARE_KEPT * cost + split.cost)

    def _is_finished(self, end: State, possible: State | None) -> bool:
        """Whether all that the solutions share is settled."""
        return bool(
            possible and all(is_settled(end[x]) for x in self._board.wanted if is_settled(possible[x]))
        )

    def _propagated(self, state: State) -> Propagation:
        key = tuple(state.values())
        if key not in self._propagations:
            if self._replayer.work > self._most_work:
                raise TooLong
            self._propagations[key] = self._propagator.propagate(state)
        return self._propagations[key]

    def _ranked(self, state: State, possible: State | None) -> list[str]:
        """The unknowns with a value to rule out. Best are small domains, in nearly settled premises."""
        pull = {
            x: 0.01
            for x in state
            if not is_settled(state[x]) and state[x] & ~(possible[x] if possible else 0)
        }
        wanted = self._board.wanted
        bits = {name: log2(values.bit_count()) for name, values in state.items()}
        for scope in self._board.scopes:
            room = sum([bits[name] for name in scope])
            for name in scope:
                if name in pull:
                    pull[name] += 1 / (1 + room)
        return sorted(
            pull, key=lambda x: state[x].bit_count() / pull[x] * (1 if x in wanted else _AGAINST_A_HELPER)
        )

    def _cases(
        self, state: State, name: str, possible: State | None
    ) -> list[tuple[int, State | None, State | None]]:
        """Each value that must be refuted, and last all those that cannot be."""
        true = possible[name] if possible else 0
        cases = [(1 << value, None) for value in members(state[name] & ~true)] + [(true, possible)] * bool(
            true
        )
        return [(values, self._board.narrowed(state, {name: values}), mine) for values, mine in cases]

    def _rollout(self, state: State, possible: State | None, bound: float) -> Costed | None:
        """A proof by the heuristic alone. None if it costs more than the bound."""
        key = tuple(state.values())
        if key not in self._rollouts:
            if bound <= STEP_COST:
                return None
            proof, end, cost = self._propagated(state)
            if end is None:
                played = shortened(self._replayer, proof, state, is_refuted)
                self._rollouts[key] = Costed(played.proof, played.cost)
            elif self._is_finished(end, possible):
                self._rollouts[key] = Costed(proof, cost)
            elif not (ranked := self._ranked(end, possible)):
                raise TooLong
            elif split := self._split(end, ranked[0], possible, bound - _SHARE_KEPT * cost):
                self._rollouts[key] = Costed(proof + split.proof, _SHARE_KEPT * cost + split.cost)
            else:
                return None
        return self._rollouts[key] if self._rollouts[key].cost < bound else None

    def _split(
        self,
        state: State,
        name: str,
        possible: State | None,
        bound: float,
        prove: Callable[[State, State | None, float], Costed | None] | None = None,
    ) -> Costed | None:
        cases, found, total = self._cases(state, name, possible), [], 0.0
        for done, (values, supposed, mine) in enumerate(cases):
            ahead = supposing(STEP_COST) * (len(cases) - done - 1)
            costed = (
                (prove or self._rollout)(supposed, mine, bound - total - ahead) if supposed else Costed((), 0)
            )
            if not costed:
                return None
            found.append((values, costed))
            total += costed.cost
        # The last case is all that is left, so it is told with no supposing. In a refutation it may be any.
        _, last = found.pop(
            -1 if possible else max(reversed(range(len(found))), key=lambda at: found[at][1].cost)
        )
        cost = last.cost + sum(supposing(each.cost) for _, each in found)
        proof = (*(Supposition(name, values, each.proof) for values, each in found), *last.proof)
        return Costed(proof, cost) if cost < bound else None


def first_fault(board: Board) -> Fault | None:
    """The first place that fails as it stands, or else the one where the simplest deductions break down."""
    if found := board.fault():
        return found
    if start := board.narrowed(board.start, board.start):
        proof, end, _ = Propagator(Replayer(board)).propagate(start)
        if end is None:
            places = [
                inference.rule
                for inference in proof
                if isinstance(inference, Inference) and inference.rule.where
            ]
            if places:
                return Fault(f"the clues lead to a contradiction in {places[-1].where}", places[-1].names)
    return None
