"""Find a plan: the simplest deduction first, and where there is none, the supposition that fails soonest."""

from math import inf, log2
from typing import NamedTuple

from toolkit.core.deduction import Deduction, State, is_settled, members
from toolkit.jobs.explain.plans import STEP_COST, Move, Plan, Player, Supposition, is_contradiction
from toolkit.jobs.explain.trimming import is_refuted, shortened

_RIVALS = 6
_WORK_FOR_CHOOSING = 300_000
_MOST_WORK = 3_000_000


class TooLong(Exception):
    pass


class Proof(NamedTuple):
    plan: Plan
    cost: float


class Search:
    def __init__(self, player: Player, possible: State | None, suppose: bool = True) -> None:
        self._player, self._board, self._possible, self._suppose = player, player.board, possible, suppose
        self._tactics = sorted(self._board.tactics, key=lambda tactic: tactic.least_effort)
        self._scopes = list(dict.fromkeys(x.names for x in self._tactics if not x.advanced and x.topic))
        self._proofs: dict[tuple[int, ...], Proof] = {}
        self._chains: dict[tuple[int, ...], tuple[Plan, State | None]] = {}

    def deduce(self, state: State) -> tuple[Plan, State | None]:
        """Make the simplest deduction until there is none."""
        key = tuple(state.values())
        if key not in self._chains:
            moves = []
            end: State | None = state
            while end and (found := self._simplest(end)):
                moves.append(found[0])
                end = self._board.narrowed(end, found[1].leaves)
            self._chains[key] = tuple(moves), end
        return self._chains[key]

    def _simplest(self, state: State) -> tuple[Move, Deduction] | None:
        best, least = None, inf
        for tactic in self._tactics:
            if least <= tactic.least_effort - P1:
                break
            for key, deduction in self._player.deductions(tactic, state).items():
                if is_contradiction(deduction):
                    score = deduction.effort - 6
                else:
                    gain = sum(
                        (log2(state[x].bit_count() / left.bit_count()) + (left.bit_count() == 1))
                        * (1 if x in self._board.wanted else P3)
                        for x, left in deduction.leaves.items()
                    )
                    score = deduction.effort - P2 * gain
                if score < least:
                    best, least = (Move(tactic, key), deduction), score
        return best

    def solve(self, state: State) -> Plan:
        if self._possible is None:
            return self._refute_well(state, _WORK_FOR_CHOOSING).plan
        plan, end = self.deduce(state)
        while (
            self._suppose
            and end
            and any(is_settled(self._possible[x]) and not is_settled(end[x]) for x in self._board.wanted)
        ):
            allowance = _WORK_FOR_CHOOSING - self._player.work
            stop = self._player.work + allowance / 2
            best = None
            for name in self._ranked(end, self._possible)[: _RIVALS * 2]:
                if best and self._player.work > stop:
                    break
                proof = self._finish(end, name, best[0].cost if best else inf)
                if proof:
                    best = proof, name
            assert best
            name = best[1]
            wrong = end[name] & ~self._possible[name]
            cases = self._improved(end, name, wrong, (_WORK_FOR_CHOOSING - self._player.work) * 0.7)
            end = self._board.narrowed(end, {name: ~wrong})
            assert end
            more, end = self.deduce(end)
            plan += cases + more
        return plan

    def _finish(self, state: State, name: str, bound: float) -> Proof | None:
        """Rule out this unknown's wrong values, and go on to the end by the first choice each time."""
        assert self._possible
        cost = 0.0
        while True:
            wrong = state[name] & ~self._possible[name]
            cases = self._cases(state, name, wrong, bound - cost)
            if not cases:
                return None
            narrower = self._board.narrowed(state, {name: ~wrong})
            assert narrower
            more, end = self.deduce(narrower)
            assert end
            state = end
            cost += cases.cost + _estimate(more)
            if cost >= bound:
                return None
            if not any(
                is_settled(self._possible[x]) and not is_settled(state[x]) for x in self._board.wanted
            ):
                return Proof((), cost)
            name = self._ranked(state, self._possible)[0]

    def _ranked(self, state: State, possible: State | None = None) -> list[str]:
        """The unknowns to suppose about, likeliest to help first: few values, in lines that are nearly full."""
        pull = {
            x: 0.01
            for x, values in state.items()
            if values & ~(possible[x] if possible else 0) and not is_settled(values)
        }
        for scope in self._scopes:
            room = sum(log2(state[x].bit_count()) for x in scope)
            for name in scope:
                if name in pull:
                    pull[name] += 1 / (1 + room) ** P4
        return sorted(pull, key=lambda x: (state[x].bit_count() ** P5) / pull[x])

    def _cases(self, state: State, name: str, values: int, bound: float) -> Proof | None:
        moves, cost = [], 0.0
        for value in members(values):
            supposed = self._board.narrowed(state, {name: 1 << value})
            proof = self._refute(supposed, bound - cost - STEP_COST) if supposed else Proof((), 0)
            if not proof:
                return None
            moves.append(Supposition(name, 1 << value, proof.plan))
            cost += STEP_COST + proof.cost
        return Proof(tuple(sorted(moves, key=_size)), cost) if cost < bound else None

    def _refute(self, state: State, bound: float) -> Proof | None:
        key = tuple(state.values())
        if key not in self._proofs:
            if self._player.work > _MOST_WORK:
                raise TooLong
            if bound <= STEP_COST:
                return None
            chain, end = self.deduce(state)
            if end is None:
                played = shortened(self._player, chain, state, is_refuted)
                self._proofs[key] = Proof(played.plan, played.cost)
            else:
                name = self._ranked(end)[0]
                if not (cases := self._cases(end, name, end[name], bound - _estimate(chain))):
                    return None
                self._proofs[key] = Proof(chain + cases.plan, _estimate(chain) + cases.cost - STEP_COST)
        return self._proofs[key] if self._proofs[key].cost < bound else None

    def _refute_well(self, state: State, allowance: float) -> Proof:
        chain, end = self.deduce(state)
        first = self._refute(state, inf)
        assert first
        if end is None or allowance <= 0:
            return first
        start = self._player.work
        best, bound = "", inf
        for name in self._ranked(end)[:_RIVALS]:
            if best and self._player.work > start + allowance * 0.6:
                break
            if cases := self._cases(end, name, end[name], bound):
                best, bound = name, cases.cost
        return Proof(
            chain + self._improved(end, best, end[best], start + allowance - self._player.work), bound
        )

    def _improved(self, state: State, name: str, values: int, allowance: float) -> Plan:
        stop = self._player.work + allowance
        cases = self._cases(state, name, values, inf)
        assert cases
        moves = []
        left = sum(map(_size, cases.plan))
        for move in cases.plan:
            assert isinstance(move, Supposition)
            share = (stop - self._player.work) * _size(move) / left
            left -= _size(move)
            supposed = self._board.narrowed(state, {name: move.values})
            moves.append(move._replace(plan=self._refute_well(supposed, share).plan) if supposed else move)
        *others, largest = moves
        if values == state[name]:
            return (*sorted(others, key=lambda move: move.values), largest)
        return tuple(sorted(moves, key=lambda move: move.values))


P1, P2, P3, P4, P5, P6 = 1.5, 0.7, 0.7, 1, 1, 4


def _size(move: Move | Supposition) -> int:
    return 1 if isinstance(move, Move) else 1 + sum(map(_size, move.plan))


def _estimate(chain: Plan) -> float:
    return P6 * len(chain)
