"""Lay bounded arithmetic out on paper.

Every term becomes a weighted total of digits, and every constraint an equation between such totals.
A number is at least 0 if it has digits, and is not 0 if its digits are not those of 0.
"""

from operator import mul
from typing import assert_never

from toolkit.core import limits
from toolkit.formulas.arithmetic import Arithmetic, Constraint, Linear, Product, Table, Term, Variable
from toolkit.formulas.diagrams import diagram_of
from toolkit.formulas.paper.cells import Cell, Lookup, Paper, Times, factor_pairs
from toolkit.formulas.paper.columns import Total, combined, equate_to_zero
from toolkit.formulas.rewriting import polynomial

_CLAUSES_A_TABLE_ROW = 4


def on_paper(formula: Arithmetic, most_clauses: int | None = None) -> Paper:
    """Raises Unsupported if the clauses would be too many."""
    formula = polynomial(formula)
    layout = _Layout(formula, most_clauses or limits.CLAUSES)
    if any(_out_of_reach(constraint, formula) for constraint in formula.constraints):
        layout.paper.forbidden.append({})
        return layout.paper
    for term in formula.terms():
        layout.total(term)
    for constraint in formula.constraints:
        layout.require(constraint)
    if formula.score:
        layout.paper.score_offset = formula.score.low
        layout.paper.score_bits = layout.digits_above(formula.score, formula.score.low, 2)
    return layout.paper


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


class _Layout:
    def __init__(self, formula: Arithmetic, most_clauses: int) -> None:
        cells: dict[Term, Cell] = {x: Cell(range(x.low, x.high + 1), x.name) for x in formula.unknowns}
        self.paper = Paper(
            formula.base, list(cells.values()), [cells[x] for x in formula.distinct], most_clauses
        )
        self._base = formula.base
        self._totals = {term: Total({cell: 1}) for term, cell in cells.items()}
        self._factors: dict[Term, Total] = {}
        self._products: dict[frozenset[Cell], Total] = {}

    def total(self, term: Term) -> Total:
        if term not in self._totals:
            if isinstance(term, Linear):
                parts = [(weight, self.total(part)) for part, weight in term.weights.items()]
                self._totals[term] = combined(parts, term.constant)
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
                equate_to_zero(self.paper, self.total(term), base)
            case ">=":
                if term.low < 0:
                    self._spelt(self.total(term), 0, max(term.high, 0), base)
            case "!=":
                if term.low <= 0 <= term.high:
                    digits = enumerate(self.digits_above(term, term.low, base))
                    self.paper.forbidden.append({x: -term.low // base**place % base for place, x in digits})
            case _:
                assert_never(sense)

    def digits_above(self, term: Term, floor: int, radix: int) -> list[Cell]:
        """The digits of term - floor, lowest first."""
        excess = combined([(1, self.total(term))], -floor)
        return self._spelt(excess, term.low - floor, term.high - floor, radix)

    def _spelt(self, total: Total, low: int, high: int, radix: int) -> list[Cell]:
        digits = self._new_digits(low, high, radix)
        equate_to_zero(self.paper, combined([(1, total), (-1, _number(digits, radix))]), radix)
        return digits

    def _new_digits(self, low: int, high: int, radix: int) -> list[Cell]:
        """Only the leading digit is kept within the bounds."""
        places = _length(high, radix) - 1
        leading = range(low // radix**places, high // radix**places + 1)
        return [*(self.paper.helper(range(radix)) for _ in range(places)), self.paper.helper(leading)]

    def _helper(self, variable: Variable) -> Total:
        spread = variable.high - variable.low
        total = _number(self._new_digits(0, spread, self._base), self._base, variable.low)
        if spread >= self._base:
            self._spelt(combined([(-1, total)], variable.high), 0, spread, self._base)
        return total

    def _factor(self, term: Term) -> Total:
        """A word is multiplied as it stands. Anything longer than its own value is first worked out."""
        if term not in self._factors:
            total = self.total(term)
            if len(total.weights) > _length(term.reach, self._base):
                floor = min(term.low, 0)
                total = _number(self.digits_above(term, floor, self._base), self._base, floor)
            self._factors[term] = total
        return self._factors[term]

    def _product(self, left: Total, right: Total) -> Total:
        parts = [(left.constant, right), (right.constant, Total(left.weights))]
        for x, u in left.weights.items():
            parts += [(u * v, self._times(x, y)) for y, v in right.weights.items()]
        return combined(parts)

    def _times(self, x: Cell, y: Cell) -> Total:
        if (factors := frozenset((x, y))) not in self._products:
            products = [a * b for a, b in factor_pairs(x, y)]
            self.paper.expect(_CLAUSES_A_TABLE_ROW * len(products))
            high = self.paper.helper(product // self._base for product in products)
            low = self.paper.helper(product % self._base for product in products)
            self.paper.products.append(Times(x, y, high, low))
            self._products[factors] = Total({low: 1, high: self._base})
        return self._products[factors]

    def _lookup(self, table: Table) -> Total:
        diagram = diagram_of(table)
        self.paper.expect(_CLAUSES_A_TABLE_ROW * len(diagram.branches))
        found = self.paper.helper((0, 1))
        self.paper.lookups.append(Lookup(self.digits_above(diagram.index, 0, 2), diagram, found))
        return Total({found: 1})


def _number(digits: list[Cell], radix: int, offset: int = 0) -> Total:
    return Total({digit: radix**place for place, digit in enumerate(digits)}, offset)


def _length(value: int, radix: int) -> int:
    length = 1
    while value := value // radix:
        length += 1
    return length
