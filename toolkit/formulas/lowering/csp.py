"""Lower bounded arithmetic to a constraint satisfaction problem (CSP) over small integers.

The variables are digits, carries and partial sums. A constraint is a sum of two terms, a times table or a
look-up. `A + B = 10C + D` becomes a sum for each column: A + B = D + 10 carry, and carry = C.

Every term becomes a weighted total of digits, and every constraint an equation between such totals.
A number is at least 0 if it has digits, and is not 0 if its digits are not those of 0.

Certificates depend on the exact CSP and clauses made here: see `toolkit.jobs.certificates.claims`.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from operator import mul
from typing import NamedTuple, Protocol, assert_never

from toolkit.core import limits
from toolkit.core.errors import Unsupported
from toolkit.formulas.cnf import Cnf
from toolkit.formulas.integer.presolve import balanced_digits, polynomial
from toolkit.formulas.integer.terms import Arithmetic, Constraint, Linear, Product, Table, Term, Variable
from toolkit.formulas.lowering.bdd import Diagram, diagram_of, write_diagram

_CLAUSES_A_TABLE_ROW = 4


# A partial sum with more values than both of these passes a carry on at once. Otherwise the clauses
# would grow with the square of a column's height.
_WIDE_VALUES = 64
_WIDE_CARRIES = 3


@dataclass(frozen=True, eq=False)
class IntVar:
    """An integer with few values, in rising order. Helpers have no name."""

    values: Sequence[int]
    name: str = ""


ZERO = IntVar((0,))


class Addend(NamedTuple):
    """weight * var + offset"""

    var: IntVar
    weight: int = 1
    offset: int = 0

    def values(self) -> list[int]:
        """One for each of the variable's values, so they fall if the weight is negative."""
        return [self.weight * value + self.offset for value in self.var.values]


class _Total(NamedTuple):
    """A weighted sum of variables, plus a constant."""

    weights: Mapping[IntVar, int]
    constant: int = 0


class Sum(NamedTuple):
    """x + y = z"""

    x: Addend
    y: Addend
    z: Addend


class Times(NamedTuple):
    """x * y = base * high + low, for digits x and y"""

    x: IntVar
    y: IntVar
    high: IntVar
    low: IntVar


class Lookup(NamedTuple):
    """`found` is 1 if the diagram says yes to the bits, and otherwise 0."""

    bits: Sequence[IntVar]
    diagram: Diagram
    found: IntVar


@dataclass
class Csp:
    """The unknowns determine every helper."""

    base: int
    unknowns: list[IntVar]
    distinct: list[IntVar]
    most_clauses: int
    helpers: list[IntVar] = field(default_factory=list)
    sums: list[Sum] = field(default_factory=list)
    products: list[Times] = field(default_factory=list)
    lookups: list[Lookup] = field(default_factory=list)
    forbidden: list[Mapping[IntVar, int]] = field(default_factory=list)  # values that may not all hold
    score_bits: list[IntVar] = field(default_factory=list)  # the score less `score_offset`, lowest bit first
    score_offset: int = 0
    clauses: int = 0  # about how many the order encoding takes, which is the smaller of the two

    def helper(self, values: Iterable[int]) -> IntVar:
        self.helpers.append(var := IntVar(sorted(set(values))))
        return var

    def expect(self, clauses: int) -> None:
        """Count clauses as the layout grows, so that a hopeless one stops early."""
        self.clauses += clauses
        self.check_size(self.clauses)

    def check_size(self, clauses: int) -> None:
        if clauses > self.most_clauses:
            raise Unsupported(f"this encoding would have over {self.most_clauses:,} clauses; cnf takes fewer")


def factor_pairs(x: IntVar, y: IntVar) -> Iterator[tuple[int, int]]:
    """The rows of a times table, or of a table of squares."""
    if x is y:
        return ((a, a) for a in x.values)
    return product(x.values, y.values)


def to_csp(formula: Arithmetic, most_clauses: int | None = None) -> Csp:
    """Raises Unsupported if the clauses would be too many."""
    formula = polynomial(formula)
    decomposition = _Decomposition(formula, most_clauses or limits.CLAUSES)
    if any(_out_of_reach(constraint, formula) for constraint in formula.constraints):
        decomposition.csp.forbidden.append({})
        return decomposition.csp
    for term in formula.terms():
        decomposition.total(term)
    for constraint in formula.constraints:
        decomposition.require(constraint)
    if formula.score:
        decomposition.csp.score_offset = formula.score.low
        decomposition.csp.score_bits = decomposition.digits_above(formula.score, formula.score.low, 2)
    return decomposition.csp


def _out_of_reach(constraint: Constraint, formula: Arithmetic) -> bool:
    """Whether the letters fall short even with the best digits on the heaviest of them.

    That is a pigeonhole argument, which no short proof can make, so it is said outright.
    """
    term, sense = constraint
    if sense == "!=" or not isinstance(term, Linear):
        return False
    letters = set(formula.distinct)
    digits = sorted({digit for letter in letters for digit in range(letter.low, letter.high + 1)})

    def most(sign: int) -> int:
        weights = {part: sign * weight for part, weight in term.weights.items()}
        rising = sorted(weight for part, weight in weights.items() if part in letters)
        gains = sum(map(mul, [weight for weight in reversed(rising) if weight > 0], reversed(digits)))
        losses = sum(map(mul, [weight for weight in rising if weight < 0], digits))
        others = sum(max(w * part.low, w * part.high) for part, w in weights.items() if part not in letters)
        return int(gains + losses + others + sign * term.constant)

    return most(1) < 0 or (sense == "==" and most(-1) < 0)


class _Decomposition:
    def __init__(self, formula: Arithmetic, most_clauses: int) -> None:
        vars_of: dict[Term, IntVar] = {x: IntVar(range(x.low, x.high + 1), x.name) for x in formula.unknowns}
        self.csp = Csp(
            formula.base, list(vars_of.values()), [vars_of[x] for x in formula.distinct], most_clauses
        )
        self._base = formula.base
        self._totals = {term: _Total({var: 1}) for term, var in vars_of.items()}
        self._factors: dict[Term, _Total] = {}
        self._products: dict[frozenset[IntVar], _Total] = {}

    def total(self, term: Term) -> _Total:
        if term not in self._totals:
            if isinstance(term, Linear):
                parts = [(weight, self.total(part)) for part, weight in term.weights.items()]
                self._totals[term] = _combined(parts, term.constant)
            elif isinstance(term, Product):
                self._totals[term] = self._product(self._factor(term.left), self._factor(term.right))
            elif isinstance(term, Table):
                self._totals[term] = self._lookup(term)
            else:
                assert isinstance(term, Variable)
                self._totals[term] = self._helper(term)
        return self._totals[term]

    def require(self, constraint: Constraint) -> None:
        term, sense = constraint
        base = self._base
        match sense:
            case "==":
                _equate_to_zero(self.csp, self.total(term), base)
            case ">=":
                if term.low < 0:
                    self._spelt(self.total(term), 0, max(term.high, 0), base)
            case "!=":
                if term.low <= 0 <= term.high:
                    digits = enumerate(self.digits_above(term, term.low, base))
                    self.csp.forbidden.append({x: -term.low // base**place % base for place, x in digits})
            case _:
                assert_never(sense)

    def digits_above(self, term: Term, floor: int, radix: int) -> list[IntVar]:
        """The digits of term - floor, lowest first."""
        excess = _combined([(1, self.total(term))], -floor)
        return self._spelt(excess, term.low - floor, term.high - floor, radix)

    def _spelt(self, total: _Total, low: int, high: int, radix: int) -> list[IntVar]:
        digits = self._new_digits(low, high, radix)
        _equate_to_zero(self.csp, _combined([(1, total), (-1, _number(digits, radix))]), radix)
        return digits

    def _new_digits(self, low: int, high: int, radix: int) -> list[IntVar]:
        """Only the leading digit is kept within the bounds."""
        places = _length(high, radix) - 1
        leading = range(low // radix**places, high // radix**places + 1)
        return [*(self.csp.helper(range(radix)) for _ in range(places)), self.csp.helper(leading)]

    def _helper(self, variable: Variable) -> _Total:
        spread = variable.high - variable.low
        total = _number(self._new_digits(0, spread, self._base), self._base, variable.low)
        if spread >= self._base:
            self._spelt(_combined([(-1, total)], variable.high), 0, spread, self._base)
        return total

    def _factor(self, term: Term) -> _Total:
        """A word is multiplied as it stands. Anything longer than its own value is first worked out."""
        if term not in self._factors:
            total = self.total(term)
            if len(total.weights) > _length(term.reach, self._base):
                floor = min(term.low, 0)
                total = _number(self.digits_above(term, floor, self._base), self._base, floor)
            self._factors[term] = total
        return self._factors[term]

    def _product(self, left: _Total, right: _Total) -> _Total:
        parts = [(left.constant, right), (right.constant, _Total(left.weights))]
        for x, u in left.weights.items():
            parts += [(u * v, self._times(x, y)) for y, v in right.weights.items()]
        return _combined(parts)

    def _times(self, x: IntVar, y: IntVar) -> _Total:
        if (factors := frozenset((x, y))) not in self._products:
            products = [a * b for a, b in factor_pairs(x, y)]
            self.csp.expect(_CLAUSES_A_TABLE_ROW * len(products))
            high = self.csp.helper(each // self._base for each in products)
            low = self.csp.helper(each % self._base for each in products)
            self.csp.products.append(Times(x, y, high, low))
            self._products[factors] = _Total({low: 1, high: self._base})
        return self._products[factors]

    def _lookup(self, table: Table) -> _Total:
        diagram = diagram_of(table)
        self.csp.expect(_CLAUSES_A_TABLE_ROW * len(diagram.branches))
        found = self.csp.helper((0, 1))
        self.csp.lookups.append(Lookup(self.digits_above(diagram.index, 0, 2), diagram, found))
        return _Total({found: 1})


def _number(digits: list[IntVar], radix: int, offset: int = 0) -> _Total:
    return _Total({digit: radix**place for place, digit in enumerate(digits)}, offset)


def _length(value: int, radix: int) -> int:
    length = 1
    while value := value // radix:
        length += 1
    return length


def _combined(parts: Iterable[tuple[int, _Total]], constant: int = 0) -> _Total:
    weights: dict[IntVar, int] = defaultdict(int)
    for factor, total in parts:
        constant += factor * total.constant
        for var, weight in total.weights.items():
            weights[var] += factor * weight
    return _Total({var: weight for var, weight in weights.items() if weight}, constant)


def _equate_to_zero(csp: Csp, total: _Total, radix: int) -> None:
    """Column by column: each, with its carry in, is the radix times its carry out."""
    columns: dict[int, list[Addend]] = defaultdict(list)
    constant = total.constant
    for var, weight in total.weights.items():
        if len(var.values) == 1:
            constant += weight * var.values[0]
            continue
        for place, digit in enumerate(balanced_digits(weight, radix)):
            if digit:
                columns[place].append(Addend(var, digit))
    place = 0
    while True:
        x, y, early_carries = _last_two(csp, columns.pop(place, []), radix)
        if not columns and not early_carries:
            csp.expect(2 * len(x.var.values) * len(y.var.values))
            csp.sums.append(Sum(x, y, Addend(ZERO, offset=-constant)))
            return
        constant, digit = divmod(constant, radix)
        whole = [(value + digit) // radix for value in _outcomes(csp, x, y) if (value + digit) % radix == 0]
        carry = csp.helper(whole or [0])  # if no carry fits, any will do to make the sum fail
        csp.sums.append(Sum(x, y, Addend(carry, radix, -digit)))
        place += 1
        for var in (*early_carries, carry):
            if len(var.values) == 1:
                constant += var.values[0]
            else:
                columns[place].append(Addend(var))


def _last_two(csp: Csp, addends: list[Addend], radix: int) -> tuple[Addend, Addend, list[IntVar]]:
    """Add a column up, smallest ranges first, until two terms and any early carries are left."""
    early_carries = []
    while len(addends) > 2:
        x, y, *addends = sorted(addends, key=lambda addend: len(addend.var.values))
        partial = csp.helper(_outcomes(csp, x, y))
        csp.sums.append(Sum(x, y, Addend(partial)))
        if len(addends) > 1 and len(partial.values) > max(_WIDE_VALUES, _WIDE_CARRIES * radix):
            digit = csp.helper(value % radix for value in partial.values)
            carry = csp.helper(value // radix for value in partial.values)
            csp.expect(2 * len(digit.values) * len(carry.values))
            csp.sums.append(Sum(Addend(digit), Addend(carry, radix), Addend(partial)))
            early_carries.append(carry)
            partial = digit
        addends.append(Addend(partial))
    x, y, *_ = *addends, Addend(ZERO), Addend(ZERO)
    return x, y, early_carries


def _outcomes(csp: Csp, x: Addend, y: Addend) -> set[int]:
    xs, ys = x.values(), y.values()
    csp.expect(2 * len(xs) * len(ys))
    return {a + b for a in xs for b in ys}


class IntEncoding(Protocol):
    """A way to write integer variables in clauses."""

    cnf: Cnf

    def declare(self, var: IntVar, facts: Mapping[int, int]) -> None:
        """Give it exactly one value. An unknown comes with a literal for each of its values."""

    def equals(self, var: IntVar, value: int) -> int:
        """The literal that holds just when `var` has this value."""

    def add(self, addition: Sum) -> None: ...

    def carry(self, times: Times, base: int) -> None:
        """Make the two factors give the high digit of their product."""


def csp_to_cnf(csp: Csp, encoding: IntEncoding) -> Cnf:
    """The clauses, as far as they are the same in the order and the direct encoding."""
    cnf = encoding.cnf
    facts = {var: {value: cnf.fresh((var.name, value)) for value in var.values} for var in csp.unknowns}
    for var in (ZERO, *csp.unknowns, *csp.helpers):
        encoding.declare(var, facts.get(var, {}))

    # No two letters share a digit. With as many letters as digits, each digit is taken.
    digits = sorted({value for var in csp.distinct for value in var.values})
    for digit in digits:
        takers = [facts[var][digit] for var in csp.distinct if digit in facts[var]]
        cnf.at_most_one(takers)
        if len(csp.distinct) == len(digits):
            cnf.add(takers)  # implied, but out of reach of short proofs

    for times in csp.products:
        _low_digit(encoding, times, csp.base)
        encoding.carry(times, csp.base)
    for addition in csp.sums:
        encoding.add(addition)
    for lookup in csp.lookups:
        _look_up(encoding, lookup)
    for values in csp.forbidden:
        cnf.require([-encoding.equals(var, value) for var, value in values.items()])
    cnf.score_bits = [encoding.equals(var, 1) for var in csp.score_bits]
    cnf.score_offset = csp.score_offset
    return cnf


def _low_digit(encoding: IntEncoding, times: Times, base: int) -> None:
    """It does not grow with the factors, so it is written value by value."""
    require = encoding.cnf.require
    x, y, low = ({a: encoding.equals(var, a) for a in var.values} for var in (times.x, times.y, times.low))

    # x = a and y = b give low = ab mod base.
    for a, b in factor_pairs(times.x, times.y):
        require((-x[a], -y[b], low[a * b % base]))

    # One factor and the low digit leave few values for the other. That is implied, but shortens proofs.
    if times.x is not times.y:
        for one, other in ((x, y), (y, x)):
            for a in one:
                fitting: dict[int, list[int]] = {c: [] for c in low}
                for b in other:
                    fitting[a * b % base].append(other[b])
                for c in low:
                    require((-one[a], -low[c], *fitting[c]))


def _look_up(encoding: IntEncoding, lookup: Lookup) -> None:
    root = write_diagram(encoding.cnf, lookup.diagram, [encoding.equals(var, 1) for var in lookup.bits])
    found = encoding.equals(lookup.found, 1)
    encoding.cnf.require((-root, found))
    encoding.cnf.require((root, -found))
