"""An alphametic in the order encoding (Tamura, Taga, Kitagawa and Banbara, 2009).

Its arithmetic first becomes a CSP over small integers: digits, carries and partial sums. An integer x has
a variable for x ≥ a, for each of its values but the least, so a solver propagates bounds through every sum.
The variable `S=9` holds just when S ≥ 9 and not S ≥ 10. The letters determine every integer, and an
integer all its variables, so models are solutions one for one.

Certificates depend on the exact clauses made here: see `toolkit.jobs.certificates.claims`.
"""

from bisect import bisect_left
from collections.abc import Mapping
from itertools import pairwise

from toolkit.core.errors import Unsupported
from toolkit.encodings import bitvector
from toolkit.encodings.encoding import CnfEncoding
from toolkit.formulas.cnf import FALSE, TRUE, Cnf
from toolkit.formulas.lowering.csp import Addend, IntVar, Sum, Times, csp_to_cnf, factor_pairs, to_csp
from toolkit.kinds.alphametic.options import LARGEST_BASE
from toolkit.kinds.alphametic.puzzle import Alphametic

# Rising values, and the literals that say each is reached. One more, which is false, stands above them.
Ladder = tuple[list[int], list[int]]

# Past this, as with a large power, writing and checking the clauses outweighs the shorter search.
_MOST_CLAUSES_FOR_A_PROOF = 1_500_000


def encode(puzzle: Alphametic, at_most_one: str | None = None) -> Cnf:
    return csp_to_cnf(to_csp(bitvector.encode(puzzle)), Order(Cnf(at_most_one)))


def suits_a_proof(puzzle: Alphametic) -> bool:
    """Whether a refutation is likely to be found and checked sooner than with `cnf`."""
    if puzzle.ceiling > LARGEST_BASE:  # a wide range needs a variable for each value, but only a few bits
        return False
    try:
        to_csp(bitvector.encode(puzzle), _MOST_CLAUSES_FOR_A_PROOF)
    except Unsupported:
        return False
    return True


class Order:
    def __init__(self, cnf: Cnf) -> None:
        self.cnf = cnf
        self._rungs: dict[IntVar, list[int]] = {}
        self._equal: dict[tuple[IntVar, int], int] = {}

    def declare(self, var: IntVar, facts: Mapping[int, int]) -> None:
        """x ≥ b implies x ≥ a, for the value a below b."""
        rungs = [self.cnf.fresh() for _ in var.values[1:]]
        self.cnf.clauses += [(-higher, lower) for lower, higher in pairwise(rungs)]
        self._rungs[var] = [TRUE, *rungs, FALSE]
        for value, variable in facts.items():
            self._define_equal(var, value, variable)

    def add(self, addition: Sum) -> None:
        """x ≥ a and y ≥ b imply z ≥ a + b. The same for -x, -y and -z gives the upper bounds."""
        for sign in (1, -1):
            (xs, x_reaches), (ys, y_reaches), (zs, z_reaches) = (self._ladder(t, sign) for t in addition)
            with_less_x = [0] * len(ys)
            for i, a in enumerate(xs):
                rungs = [bisect_left(zs, a + b) for b in ys]
                for j, (with_less_y, k) in enumerate(pairwise([0, *rungs])):
                    if k > with_less_y and k > with_less_x[j]:  # or a smaller pair says as much
                        self.cnf.require((-x_reaches[i], -y_reaches[j], z_reaches[k]))
                with_less_x = rungs

    def carry(self, times: Times, base: int) -> None:
        """x ≥ a and y ≥ b imply high ≥ ab div base, and likewise with ≤."""
        x, y, high, _ = times
        highs = {(a, b): a * b // base for a, b in factor_pairs(x, y)}
        for (a, b), c in highs.items():
            # A bound is left out where a neighbour in the table says as much.
            if c not in (highs.get((a - 1, b)), highs.get((a, b - 1))):
                self.cnf.require((-self._at_least(x, a), -self._at_least(y, b), self._at_least(high, c)))
            if c not in (highs.get((a + 1, b)), highs.get((a, b + 1))):
                self.cnf.require((-self._at_most(x, a), -self._at_most(y, b), self._at_most(high, c)))

    def equals(self, var: IntVar, value: int) -> int:
        if (var, value) not in self._equal:
            self._define_equal(var, value, self.cnf.fresh())
        return self._equal[var, value]

    def _define_equal(self, var: IntVar, value: int, variable: int) -> None:
        """x = a just when x ≥ a and x ≤ a."""
        at_least, at_most = self._at_least(var, value), self._at_most(var, value)
        self.cnf.require((-variable, at_least))
        self.cnf.require((-variable, at_most))
        self.cnf.require((-at_least, -at_most, variable))
        self._equal[var, value] = variable

    def _at_least(self, var: IntVar, bound: int) -> int:
        return self._rungs[var][bisect_left(var.values, bound)]

    def _at_most(self, var: IntVar, bound: int) -> int:
        return -self._at_least(var, bound + 1)

    def _ladder(self, addend: Addend, sign: int) -> Ladder:
        """That of sign * addend. A multiple of an integer needs no variables of its own."""
        values, rungs = [sign * value for value in addend.values()], self._rungs[addend.var]
        if sign * addend.weight > 0:
            return values, rungs
        return values[::-1], [-rung for rung in reversed(rungs)]


ENCODING = CnfEncoding("order", encode, pinned_since=2, suits_a_proof=suits_a_proof)
