"""An alphametic as bounded arithmetic, which SMT solvers take as bit-vectors.

Each letter and `?` is a variable from 0 (1 if it starts a word) to base - 1. Each expression is a
fraction of two integer terms, and comparisons are cross-multiplied, so nothing is ever rounded.
A divisor that is zero, and an exponent that is negative or not whole, are ruled out by constraints.
The variables are the puzzle's unknowns and nothing else, so models are solutions one for one.
"""

from typing import NamedTuple

from toolkit.formulas.arithmetic import (
    Arithmetic,
    Constraint,
    Term,
    Variable,
    is_number,
    linear,
    minus,
    number,
    power,
    quotient,
    times,
)
from toolkit.kinds.alphametic.expression import Comparison, Expression, Numeral, Power, Product, Sum, Word
from toolkit.kinds.alphametic.puzzle import Alphametic

_ONE = number(1)


class _Fraction(NamedTuple):
    top: Term
    bottom: Term = _ONE


def encode(puzzle: Alphametic) -> Arithmetic:
    digits = {name: Variable(low, high, name) for name, (low, high) in puzzle.bounds.items()}
    unknowns = list(digits.values())
    # Solvers are slow to find that eleven letters do not fit ten digits, so it is said outright.
    if len(puzzle.letters) > puzzle.base or 0 in puzzle.initials:
        return Arithmetic(unknowns, [], [Constraint(_ONE, "==")], puzzle.base, _ONE if puzzle.goal else None)
    lowering = _Lowering(digits, puzzle.base)
    for comparison in puzzle.comparisons:
        lowering.compare(comparison)
    given = [Constraint(linear([(1, digits[x])], -digit), "==") for x, digit in sorted(puzzle.given.items())]
    score = linear([(puzzle.score(1), lowering.fraction(puzzle.objective).top)]) if puzzle.objective else None
    return Arithmetic(
        unknowns, unknowns[: len(puzzle.letters)], given + lowering.constraints, puzzle.base, score
    )


class _Lowering:
    def __init__(self, digits: dict[str, Variable], base: int) -> None:
        self._digits, self._base = digits, base
        self._words: dict[Word, Term] = {}
        self.constraints: list[Constraint] = []

    def compare(self, comparison: Comparison) -> None:
        left, right = self.fraction(comparison.left), self.fraction(comparison.right)
        if comparison.relation in ("<", "<="):
            left, right = right, left
        excess: Term = minus(times(left.top, right.bottom), times(right.top, left.bottom))
        if comparison.relation in ("=", "!="):
            self.constraints.append(Constraint(excess, "==" if comparison.relation == "=" else "!="))
            return
        for bottom in (left.bottom, right.bottom):
            if bottom.low < 0:  # a negative denominator turns the comparison round
                excess = times(excess, bottom)
        strict = comparison.relation in ("<", ">")
        self.constraints.append(Constraint(linear([(1, excess)], -strict), ">="))

    def fraction(self, expression: Expression) -> _Fraction:
        match expression:
            case Numeral(value):
                return _Fraction(number(value))
            case Word():
                return _Fraction(self._word(expression))
            case Sum(terms):
                return _total([(sign, self.fraction(term)) for sign, term in terms])
            case Product(factors):
                return self._product([(sense, self.fraction(factor)) for sense, factor in factors])
            case Power(base, exponent):
                raised, whole = self.fraction(base), self._natural(self.fraction(exponent))
                return _Fraction(power(raised.top, whole), power(raised.bottom, whole))

    def _word(self, word: Word) -> Term:
        if word not in self._words:
            places = [self._digits[x] if isinstance(x, str) else number(x) for x in reversed(word.places)]
            places = [number(place.low) if place.low == place.high else place for place in places]
            self._words[word] = linear((self._base**at, place) for at, place in enumerate(places))
        return self._words[word]

    def _product(self, factors: list[tuple[int, _Fraction]]) -> _Fraction:
        top: Term = _ONE
        bottom: Term = _ONE
        for sense, (above, below) in factors:
            if sense < 0:
                if above.low <= 0 <= above.high:
                    self.constraints.append(Constraint(above, "!="))
                above, below = below, above
            top, bottom = times(top, above), times(bottom, below)
        return _Fraction(top, bottom)

    def _natural(self, exponent: _Fraction) -> Term:
        whole = exponent.top
        if not _is_whole(exponent):
            whole = quotient(*exponent)
            self.constraints.append(Constraint(minus(times(whole, exponent.bottom), exponent.top), "=="))
        elif whole.low < 0:
            self.constraints.append(Constraint(whole, ">="))
        return whole


def _is_whole(fraction: _Fraction) -> bool:
    return is_number(fraction.bottom) and fraction.bottom.low == 1


def _total(terms: list[tuple[int, _Fraction]]) -> _Fraction:
    top: Term = linear((sign, term.top) for sign, term in terms if _is_whole(term))
    bottom: Term = _ONE
    for sign, term in terms:
        if not _is_whole(term):
            top = linear([(1, times(top, term.bottom)), (sign, times(term.top, bottom))])
            bottom = times(bottom, term.bottom)
    return _Fraction(top, bottom)
