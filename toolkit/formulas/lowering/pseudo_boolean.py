"""Linear constraints over variables that are 0 or 1, from clauses or straight from bounded arithmetic.

An unknown has one variable for each value, and is their weighted sum, so a column of a sum is one
equation. A helper or a factor is spelt in bits, and a product is the weighted sum of their pairs.
The unknowns determine every other variable.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import Literal, NamedTuple, assert_never

from toolkit.formulas.cnf import KEEP_COUNTS, TRUE, Cnf
from toolkit.formulas.integer.presolve import presolve
from toolkit.formulas.integer.terms import Arithmetic, Constraint, Linear, Product, Table, Term, Variable
from toolkit.formulas.lowering.bdd import diagram_of, write_diagram

Weighted = list[tuple[int, int]]  # (weight, literal) pairs, standing for the sum of the true ones


class Inequality(NamedTuple):
    weighted: Weighted
    relation: Literal["=", ">="]
    bound: int


@dataclass
class PseudoBoolean:
    cnf: Cnf  # the variables and their meanings, the clauses and the counts
    rows: list[Inequality] = field(default_factory=list)
    score: Weighted | None = None  # to maximise

    def all_rows(self) -> Iterator[Inequality]:
        for literals, least, most in self.cnf.counts:
            if least == most:
                yield Inequality([(1, literal) for literal in literals], "=", least)
                continue
            if least > 0:
                yield Inequality([(1, literal) for literal in literals], ">=", least)
            if most < len(literals):
                yield Inequality([(-1, literal) for literal in literals], ">=", -most)
        yield from self.rows
        yield from (Inequality([(1, literal) for literal in clause], ">=", 1) for clause in self.cnf.clauses)


def from_clauses(cnf: Cnf) -> PseudoBoolean:
    return PseudoBoolean(cnf, [], [(cnf.score_offset, TRUE), *_number(cnf.score_bits)])


def from_arithmetic(formula: Arithmetic) -> PseudoBoolean:
    formula = presolve(formula)
    lowering = _Lowering()
    choices = {unknown: lowering.choose(unknown) for unknown in formula.unknowns}
    for digit in range(formula.base):
        takers = [choices[letter][digit] for letter in formula.distinct if digit in choices[letter]]
        lowering.cnf.at_most_one(takers)
    for term in formula.terms():
        lowering.value(term)
    for constraint in formula.constraints:
        lowering.require(constraint)
    return PseudoBoolean(
        lowering.cnf, lowering.rows, lowering.value(formula.score) if formula.score else None
    )


class _Lowering:
    def __init__(self) -> None:
        self.cnf = Cnf(KEEP_COUNTS)
        self.rows: list[Inequality] = []
        self._values: dict[Term, Weighted] = {}
        self._bits: dict[tuple[Term, int], list[int]] = {}

    def choose(self, unknown: Variable) -> dict[int, int]:
        values = {a: self.cnf.fresh((unknown.name, a)) for a in range(unknown.low, unknown.high + 1)}
        self.cnf.between(list(values.values()), 1, 1)
        self._values[unknown] = list(values.items())
        return values

    def value(self, term: Term) -> Weighted:
        if term not in self._values:
            self._values[term] = _merged(self._defined(term))
        return self._values[term]

    def _defined(self, term: Term) -> Weighted:
        if isinstance(term, Linear):
            parts = [_scaled(weight, self.value(part)) for part, weight in term.weights.items()]
            return [(term.constant, TRUE), *(addend for part in parts for addend in part)]
        if isinstance(term, Product):
            pairs = product(self._in_bits(term.left), self._in_bits(term.right))
            return [(u * v, self._both(a, b)) for (u, a), (v, b) in pairs]
        if isinstance(term, Table):
            diagram = diagram_of(term)
            return [(1, write_diagram(self.cnf, diagram, self._bits_above(diagram.index, 0)))]
        assert isinstance(term, Variable)
        bits = self._bits[term, term.low] = self._new_bits(term.high - term.low)
        self.rows.append(Inequality(_scaled(-1, _number(bits)), ">=", term.low - term.high))
        return [(term.low, TRUE), *_number(bits)]

    def require(self, constraint: Constraint) -> None:
        term, sense = constraint
        value = self.value(term)
        match sense:
            case "==":
                self.rows.append(Inequality(value, "=", 0))
            case ">=":
                self.rows.append(Inequality(value, ">=", 0))
            case "!=":
                # The term is 1 or more if it is positive, and -1 or less if it is not.
                positive, slack = self.cnf.fresh(), term.reach + 1
                self.rows.append(Inequality([*value, (slack, -positive)], ">=", 1))
                self.rows.append(Inequality([*_scaled(-1, value), (slack, positive)], ">=", 1))
            case _:
                assert_never(sense)

    def _in_bits(self, term: Term) -> Weighted:
        floor = min(term.low, 0)
        return _merged([(floor, TRUE), *_number(self._bits_above(term, floor))])

    def _bits_above(self, term: Term, floor: int) -> list[int]:
        value = self.value(term)
        if (term, floor) not in self._bits:
            bits = self._bits[term, floor] = self._new_bits(term.high - floor)
            self.rows.append(Inequality([*value, *_scaled(-1, _number(bits))], "=", floor))
        return self._bits[term, floor]

    def _new_bits(self, most: int) -> list[int]:
        return [self.cnf.fresh() for _ in range(max(most.bit_length(), 1))]

    def _both(self, a: int, b: int) -> int:
        if a in (TRUE, b):
            return b
        if b == TRUE:
            return a
        both = self.cnf.fresh()
        self.cnf.clauses += [(-both, a), (-both, b), (-a, -b, both)]
        return both


def _number(bits: Iterable[int]) -> Weighted:
    return [(1 << place, bit) for place, bit in enumerate(bits)]


def _scaled(factor: int, weighted: Weighted) -> Weighted:
    return [(factor * weight, literal) for weight, literal in weighted]


def _merged(weighted: Weighted) -> Weighted:
    weights: Counter[int] = Counter()
    for weight, literal in weighted:
        weights[literal] += weight
    return [(weight, literal) for literal, weight in weights.items() if weight]
