"""Presolve: rewrite arithmetic into simpler arithmetic with the same solutions. `presolve` lists the passes.

Each helper variable that a pass adds is determined by the unknowns, so models stay one for one.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from toolkit.core import limits
from toolkit.formulas.integer.terms import (
    Arithmetic,
    Constraint,
    Helper,
    Linear,
    Power,
    Product,
    Table,
    Term,
    Variable,
    linear,
    minus,
    number,
    times,
    variable,
)

_MOST_DIGIT_PRODUCTS = 400


_CROWDED_COLUMN = 9
_LARGEST_COEFFICIENT = 100_000
_LARGEST_TOTAL = (1 << 31) - 1  # Z3 adds coefficients in 32 bits


def presolve(formula: Arithmetic) -> Arithmetic:
    """The form that adders and multipliers are built from, unless they would be past the limit."""
    rewritten = in_columns(polynomial(formula))
    limits.check_clauses(_clause_estimate(rewritten))
    return rewritten


def polynomial(formula: Arithmetic) -> Arithmetic:
    """Leave only sums, products and tables: a helper becomes a variable, and a power repeated squaring."""
    terms = formula.terms()
    if not any(isinstance(term, Power | Helper) for term in terms):
        return formula
    links: list[Constraint] = []
    new: dict[Term, Term] = {}
    for term in terms:
        if isinstance(term, Linear):
            new[term] = linear(
                [(weight, new[inner]) for inner, weight in term.weights.items()], term.constant
            )
        elif isinstance(term, Product):
            new[term] = times(new[term.left], new[term.right])
        elif isinstance(term, Helper):
            new[term] = variable(term.low, term.high)
            links += term.definition(new[term], *(new[argument] for argument in term.arguments))
        elif isinstance(term, Table):
            new[term] = replace(term, arguments=(new[term.arguments[0]],))
        elif isinstance(term, Power):
            bits = [Variable(0, 1) for _ in range(max(term.right.high, 0).bit_length())]
            exponent = linear((1 << place, bit) for place, bit in enumerate(bits))
            links.append(Constraint(minus(exponent, new[term.right]), "=="))
            new[term] = _raised(new[term.left], bits, term.reach)
        else:
            new[term] = term
    constraints = [Constraint(new[term], sense) for term, sense in formula.constraints]
    return replace(formula, constraints=constraints + links, score=formula.score and new[formula.score])


def _raised(base: Term, bits: list[Variable], reach: int) -> Term:
    """Once the bits spell the exponent, no step is larger than the power itself could be."""

    def bounded(term: Term) -> Term:
        if not isinstance(term, Product):
            return term
        return replace(term, low=min(max(term.low, -reach), reach), high=max(min(term.high, reach), -reach))

    result: Term = number(1)
    for bit in reversed(bits):
        base_or_one = linear([(1, times(bit, linear([(1, base)], -1)))], 1)
        result = bounded(times(bounded(times(result, result)), base_or_one))
    return result


def in_columns(formula: Arithmetic) -> Arithmetic:
    """Split each equation as on paper: column k, plus its carry in, is the base times its carry out.

    Weights are first totalled for each letter and then written in balanced digits, so 2,000 addends
    give columns as small as two do. A product of two words is multiplied out digit by digit.
    """
    digit_product = cache(times)
    order = {term: at for at, term in enumerate(formula.terms())}
    constraints = []
    for term, sense in formula.constraints:
        total = linear([(1, term)])
        weighted: list[tuple[int, Term]] = []
        constant = total.constant
        for part, weight in total.weights.items():
            if isinstance(part, Product) and (factors := _two_words(part)):
                left, right = factors
                weighted += [(weight * left.constant, right), (weight * right.constant, left)]
                constant -= weight * left.constant * right.constant
                weighted += [
                    (weight * u * v, digit_product(*sorted((x, y), key=order.__getitem__)))
                    for x, u in left.weights.items()
                    for y, v in right.weights.items()
                ]
            else:
                weighted.append((weight, part))
        expanded = linear(weighted, constant)
        if sense == "==" and all(part.reach < formula.base**2 for part in expanded.weights):
            constraints += _columns(expanded, formula.base)
        else:
            constraints.append(Constraint(term, sense))
    return replace(formula, constraints=constraints)


def _two_words(product: Product) -> tuple[Linear, Linear] | None:
    left, right = linear([(1, product.left)]), linear([(1, product.right)])
    digits_only = all(isinstance(part, Variable) for part in (*left.weights, *right.weights))
    small = len(left.weights) * len(right.weights) <= _MOST_DIGIT_PRODUCTS
    return (left, right) if digits_only and small else None


def _columns(total: Linear, base: int) -> list[Constraint]:
    columns: dict[int, list[tuple[int, Term]]] = defaultdict(list)
    for term, weight in (*total.weights.items(), (number(1), total.constant)):
        for place, digit in enumerate(balanced_digits(weight, base)):
            columns[place].append((digit, term))
    *lower, top = [linear(columns[place]) for place in range(max(len(columns), 1))]
    equations = []
    carry = number(0)
    for column in lower:
        column = linear([(1, column), (1, carry)])
        least = -(-column.low // base)
        spread = column.high // base - least
        carry = linear([(1, Variable(0, spread))], least) if spread > 0 else number(least)
        equations.append(Constraint(linear([(1, column), (-base, carry)]), "=="))
    return [*equations, Constraint(linear([(1, top), (1, carry)]), "==")]


def balanced_digits(value: int, base: int) -> list[int]:
    """Lowest first, none larger than half the base.

    >>> balanced_digits(-991, 10)
    [-1, 1, 0, -1]
    """
    sign, rest = (-1, -value) if value < 0 else (1, value)
    digits = []
    while rest:
        rest, digit = divmod(rest, base)
        if 2 * digit > base:
            rest, digit = rest + 1, digit - base
        digits.append(sign * digit)
    return digits


def _clause_estimate(formula: Arithmetic) -> int:
    """About how many clauses the adders and multipliers of a polynomial formula come to."""
    adders = 0
    for term in formula.terms():
        if isinstance(term, Product):
            adders += term.left.width * term.right.width
        elif isinstance(term, Linear):
            adders += sum(part.width * abs(weight).bit_count() for part, weight in term.weights.items())
        elif isinstance(term, Table):  # the diagram of a large table shares most of its nodes
            adders += term.arguments[0].width + len(term.runs()) // 8
        else:
            adders += formula.base // 2
    return 17 * adders


class Step(NamedTuple):
    """Counts its coefficient if `letter >= digit` is as true as `holds`."""

    coefficient: int
    letter: Variable
    digit: int
    holds: bool


class AtLeast(NamedTuple):
    needed: int
    steps: list[Step]


def crowding(total: Linear, base: int) -> float:
    """How many digits an average column of the sum adds up."""
    columns = [balanced_digits(weight, base) for weight in total.weights.values()]
    return sum(abs(digit) for column in columns for digit in column) / max(map(len, columns), default=1)


def implied_bounds(formula: Arithmetic) -> Iterator[AtLeast]:
    """Implied constraints for a crowded sum: its total is at least zero, and at most zero.

    Adders hide from a solver that a heavy letter is already too large. Pseudo-Boolean constraints on the
    literals `letter >= digit` show it. Weights are scaled down and rounded up, which only weakens them.
    """
    for total in formula.equations():
        if not isinstance(total, Linear) or crowding(total, formula.base) <= _CROWDED_COLUMN:
            continue
        weights = {letter: total.weights[letter] for letter in formula.unknowns if letter in total.weights}
        if len(weights) == len(total.weights):
            opposite = {letter: -weight for letter, weight in weights.items()}
            for bound in (_not_negative(weights, total.constant), _not_negative(opposite, -total.constant)):
                if 0 < bound.needed <= sum(step.coefficient for step in bound.steps) <= _LARGEST_TOTAL:
                    yield bound


def _not_negative(weights: dict[Variable, int], constant: int) -> AtLeast:
    scale = max(1, max(map(abs, weights.values())) // _LARGEST_COEFFICIENT)
    needed, steps = -constant // scale, []
    for letter, weight in weights.items():
        if rounded_up := -(-weight // scale):
            needed -= rounded_up * (letter.low if rounded_up > 0 else letter.high)
            digits = range(letter.low + 1, letter.high + 1)
            steps += [Step(abs(rounded_up), letter, digit, rounded_up > 0) for digit in digits]
    return AtLeast(needed, steps)
