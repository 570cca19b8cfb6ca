"""Bit-blast bounded arithmetic to CNF, with adders and multipliers of our own (Tseitin encoding).

An unknown has one variable for each value, tied to its binary digits. Every other term is a sum of
weighted literals, which full adders reduce to the bits of its value. A table is a decision diagram
over such bits. Each gate is defined in both directions, so the unknowns determine every other
variable.

Certificates depend on the exact clauses made here: see `toolkit.jobs.certificates.claims`.
"""

from collections import deque
from collections.abc import Sequence
from itertools import product

from toolkit.formulas.cnf import FALSE, TRUE, Cnf
from toolkit.formulas.integer.terms import (
    Arithmetic,
    Constraint,
    Linear,
    Product,
    Table,
    Term,
    Variable,
    linear,
)
from toolkit.formulas.lowering.bdd import diagram_of

Weighted = list[tuple[int, int]]  # (weight, literal) pairs, standing for the sum of the true ones


def bitblast(formula: Arithmetic, at_most_one: str | None = None) -> Cnf:
    """The formula holds only variables, sums, products and tables."""
    circuit = _Circuit(Cnf(at_most_one))
    cnf = circuit.cnf
    choices = {unknown: circuit.choose(unknown) for unknown in formula.unknowns}
    for digit in range(formula.base):
        takers = [choices[letter][digit] for letter in formula.distinct if digit in choices[letter]]
        cnf.at_most_one(takers)
        if len(formula.distinct) == formula.base:
            cnf.add(takers)  # implied, but out of reach of short proofs
    for term in formula.terms():
        circuit.define(term)
    for constraint in formula.constraints:
        circuit.require(constraint)
    if formula.score:
        cnf.score_offset = formula.score.low
        above_least = linear([(1, formula.score)], -formula.score.low)
        cnf.score_bits = circuit.reduce(circuit.addends(above_least), above_least.width)
    return cnf


class _Circuit:
    def __init__(self, cnf: Cnf) -> None:
        self.cnf = cnf
        self._bits: dict[Term, list[int]] = {}

    def choose(self, unknown: Variable) -> dict[int, int]:
        """Exactly one value holds, and the bits spell it."""
        cnf = self.cnf
        values = {value: cnf.fresh((unknown.name, value)) for value in range(unknown.low, unknown.high + 1)}
        bits = self._bits[unknown] = [cnf.fresh() for _ in range(unknown.width)]
        cnf.add(values.values())
        for place, bit in enumerate(bits):
            for literal, wanted in ((bit, 1), (-bit, 0)):
                agreeing = [variable for value, variable in values.items() if value >> place & 1 == wanted]
                cnf.clauses += [(-variable, literal) for variable in agreeing]
                cnf.add([-literal, *agreeing])
        for value, variable in values.items():
            cnf.add([variable, *(-bit if value >> place & 1 else bit for place, bit in enumerate(bits))])
        return values

    def define(self, term: Term) -> None:
        if isinstance(term, Product):
            pairs = product(self._value(term.left), self._value(term.right))
            self._bits[term] = self.reduce(
                [(u * v, self._both(a, b)) for (u, a), (v, b) in pairs], term.width
            )
        elif isinstance(term, Table):
            self._bits[term] = [self._looked_up(term)]
        elif isinstance(term, Variable) and term not in self._bits:
            bits = self._bits[term] = [self.cnf.fresh() for _ in range(term.width)]
            for place, bit in enumerate(bits):  # no larger than its bound, from 0
                if not term.high >> place & 1:
                    higher = [-bits[at] for at in range(place + 1, len(bits)) if term.high >> at & 1]
                    self.cnf.add([-bit, *higher])

    def require(self, constraint: Constraint) -> None:
        term, sense = constraint
        if sense == ">=":
            if term.low < 0:
                self.cnf.add([-self.reduce(self.addends(term), term.width)[-1]])
            return
        # Within its bounds, only zero is a multiple of 2 ^ width.
        bits = self.reduce(self.addends(term), max(1, term.reach.bit_length()))
        if sense == "!=":
            self.cnf.add(dict.fromkeys(bits))
        else:
            self.cnf.clauses += [(-bit,) for bit in bits]

    def addends(self, term: Term) -> Weighted:
        if not isinstance(term, Linear):
            return self._value(term)
        parts = term.weights.items()
        return [(term.constant, TRUE), *((u * v, bit) for part, u in parts for v, bit in self._value(part))]

    def _value(self, term: Term) -> Weighted:
        """The term's bits with their place values. A term that can be negative has a sign bit."""
        if term not in self._bits:
            self._bits[term] = self.reduce(self.addends(term), term.width)
        weighted = [(1 << place, bit) for place, bit in enumerate(self._bits[term])]
        if term.low < 0:
            weighted[-1] = -weighted[-1][0], weighted[-1][1]
        return weighted

    def reduce(self, addends: Weighted, width: int) -> list[int]:
        """The bits of the sum, modulo 2 ^ width."""
        constant = 0
        columns: list[deque[int]] = [deque() for _ in range(width + 1)]
        for weight, literal in addends:
            if literal == TRUE:
                constant += weight
            elif literal != FALSE:
                if weight < 0:  # w * x = w + |w| * (not x)
                    constant, weight, literal = constant + weight, -weight, -literal
                for place in _ones(weight % (1 << width)):
                    columns[place].append(literal)
        for place in _ones(constant % (1 << width)):
            columns[place].appendleft(TRUE)
        for place, column in enumerate(columns[:width]):
            while len(column) > 1:
                inputs = [column.popleft(), column.popleft(), column.popleft() if column else FALSE]
                column.append(self._parity(inputs))
                if place + 1 < width:
                    columns[place + 1].append(self._majority(*inputs))
        return [column[0] if column else FALSE for column in columns[:width]]

    def _looked_up(self, table: Table) -> int:
        diagram = diagram_of(table)
        bits = [bit for _, bit in self._value(diagram.index)]
        nodes = [FALSE, TRUE]
        for place, if_clear, if_set in diagram.branches:
            nodes.append(self._either(bits[place], nodes[if_set], nodes[if_clear]))
        return nodes[diagram.root]

    def _either(self, switch: int, then: int, otherwise: int) -> int:
        chosen = self.cnf.fresh()
        for off, source in ((-switch, then), (switch, otherwise)):
            self._add([off, -source, chosen])
            self._add([off, source, -chosen])
        return chosen

    def _both(self, a: int, b: int) -> int:
        return self._majority(a, b, FALSE)

    def _parity(self, inputs: Sequence[int]) -> int:
        odd = self.cnf.fresh()
        live = [literal for literal in inputs if abs(literal) != TRUE]
        for signs in product((1, -1), repeat=len(live)):
            output = odd if (signs.count(-1) + inputs.count(TRUE)) % 2 else -odd
            self._add([*(sign * literal for sign, literal in zip(signs, live, strict=True)), output])
        return odd

    def _majority(self, a: int, b: int, c: int) -> int:
        for x, y, other in ((a, b, c), (a, c, b), (b, c, a)):
            if abs(x) == abs(y):
                return x if x == y else other
        most = self.cnf.fresh()
        for x, y in ((a, b), (a, c), (b, c)):
            self._add([-x, -y, most])
            self._add([x, y, -most])
        return most

    def _add(self, literals: list[int]) -> None:
        """Add a gate's clause, without constants and repeats, unless it always holds."""
        kept = dict.fromkeys(literals)
        kept.pop(FALSE, None)
        if TRUE not in kept and not any(-literal in kept for literal in kept):
            self.cnf.add(kept)


def _ones(value: int) -> list[int]:
    if not value & value - 1:
        return [value.bit_length() - 1] if value else []
    return [place for place in range(value.bit_length()) if value >> place & 1]
