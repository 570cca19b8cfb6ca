"""An alphametic in the direct encoding.

Its arithmetic first becomes a CSP over small integers: digits, carries and partial sums. An integer x has
a variable for x = a, for each of its values, and exactly one of those holds. A letter's are the puzzle's
own, such as `S=9`. The letters determine every integer, so models are solutions one for one.
"""

from collections.abc import Mapping
from itertools import combinations

from toolkit.encodings import bitvector
from toolkit.encodings.encoding import CnfEncoding
from toolkit.formulas.cnf import FALSE, TRUE, Cnf
from toolkit.formulas.lowering.csp import Addend, Csp, IntVar, Sum, Times, csp_to_cnf, factor_pairs, to_csp
from toolkit.kinds.alphametic.puzzle import Alphametic

_MOST_VALUES_IN_PAIRS = 64  # any digit, in any base


def encode(puzzle: Alphametic, at_most_one: str | None = None) -> Cnf:
    csp = to_csp(bitvector.encode(puzzle))
    csp.check_size(_clause_estimate(csp))
    return csp_to_cnf(csp, Direct(Cnf(at_most_one)))


class Direct:
    def __init__(self, cnf: Cnf) -> None:
        self.cnf = cnf
        self._equal: dict[IntVar, Mapping[int, int]] = {}

    def declare(self, var: IntVar, facts: Mapping[int, int]) -> None:
        """Exactly one value holds."""
        if len(var.values) == 1 and not facts:
            self._equal[var] = {var.values[0]: TRUE}
            return
        self._equal[var] = facts or {value: self.cnf.fresh() for value in var.values}
        variables = list(self._equal[var].values())
        self.cnf.add(variables)
        self.cnf.at_most_one(variables, in_pairs=len(variables) <= _MOST_VALUES_IN_PAIRS)

    def add(self, addition: Sum) -> None:
        """In x + y + (-z) = 0, any two values give the third, or else exclude each other."""
        x, y, z = self._choices(addition.x, 1), self._choices(addition.y, 1), self._choices(addition.z, -1)
        for one, other, third in ((x, y, z), (x, z, y), (y, z, x)):
            for a in one:
                for b in other:
                    self.cnf.require((-one[a], -other[b], third.get(-a - b, FALSE)))

    def carry(self, times: Times, base: int) -> None:
        """x = a and y = b give high = ab div base."""
        x, y, high, _ = times
        for a, b in factor_pairs(x, y):
            self.cnf.require((-self.equals(x, a), -self.equals(y, b), self.equals(high, a * b // base)))

    def equals(self, var: IntVar, value: int) -> int:
        return self._equal[var].get(value, FALSE)

    def _choices(self, addend: Addend, sign: int) -> dict[int, int]:
        """The variable for each value of sign * addend."""
        values = [sign * value for value in addend.values()]
        return dict(zip(values, self._equal[addend.var].values(), strict=True))


def _clause_estimate(csp: Csp) -> int:
    pairs = [(x.var, y.var) for addition in csp.sums for x, y in combinations(addition, 2)]
    in_sums = sum(len(x.values) * len(y.values) for x, y in pairs)
    in_products = sum(4 * len(times.x.values) * len(times.y.values) for times in csp.products)
    in_domains = sum(min(len(var.values), _MOST_VALUES_IN_PAIRS) ** 2 // 2 for var in csp.helpers)
    return in_sums + in_products + in_domains


ENCODING = CnfEncoding("direct", encode)
