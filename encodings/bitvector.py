"""An alphametic as bounded arithmetic, which SMT solvers take as bit-vectors.

Each letter and `?` is a variable from 0 (1 if it starts a word) to base - 1. Each expression is a
fraction of two integer terms, and comparisons are cross-multiplied, so nothing is ever rounded.
Constraints rule out whatever has no value, such as a zero divisor or the root of a non-square.
The variables are the puzzle's unknowns and nothing else, so models are solutions one for one.
"""

from collections.abc import Callable
from itertools import count
from math import factorial
from typing import NamedTuple, assert_never

from toolkit.encodings.encoding import ArithmeticEncoding
from toolkit.formulas.integer import functions
from toolkit.formulas.integer.terms import (
    Arithmetic,
    Constraint,
    Term,
    Variable,
    is_number,
    linear,
    minus,
    number,
    power,
    times,
)
from toolkit.kinds.alphametic.ast import Call, Comparison, Expression, Numeral, Power, Product, Sum, Word
from toolkit.kinds.alphametic.functions import FUNCTIONS
from toolkit.kinds.alphametic.puzzle import Alphametic

_ONE, _TWO = number(1), number(2)

# The functions that take one whole number, and have a value for each. `_Lowering._call` has the others.
_LOWERINGS: dict[str, Callable[[Term], Term]] = {
    "prime": functions.is_prime,
    "square": lambda x: functions.is_power(x, 2),
    "cube": lambda x: functions.is_power(x, 3),
    "triangular": lambda x: functions.is_power(linear([(8, x)], 1), 2),
    "even": lambda x: minus(_ONE, functions.remainder(x, _TWO)),
    "odd": lambda x: functions.remainder(x, _TWO),
}


class _Fraction(NamedTuple):
    top: Term
    bottom: Term = _ONE


def encode(puzzle: Alphametic) -> Arithmetic:
    digits = {name: Variable(low, high, name) for name, (low, high) in puzzle.bounds.items()}
    unknowns = list(digits.values())
    # Solvers are slow to find that eleven letters do not fit ten digits, so it is said outright.
    if puzzle.too_many_letters or 0 in puzzle.initials:
        return Arithmetic(unknowns, [], [Constraint(_ONE, "==")], puzzle.base, _ONE if puzzle.goal else None)
    lowering = _Lowering(digits, puzzle.base)
    if puzzle.working:
        from toolkit.encodings import working

        steps = working.constraints(puzzle.working, puzzle.distinct, lambda part: lowering.fraction(part).top)
        lowering.constraints += steps
    for comparison in puzzle.comparisons:
        lowering.compare(comparison)
    given = [Constraint(linear([(1, digits[x])], -digit), "==") for x, digit in sorted(puzzle.given.items())]
    score = linear([(puzzle.score(1), lowering.fraction(puzzle.objective).top)]) if puzzle.objective else None
    letters = unknowns[: len(puzzle.letters)]
    barred = [
        Constraint(linear([(1, letter)], -digit), "!=")
        for letter in letters
        for digit in range(letter.low, letter.high + 1)
        if digit not in puzzle.letter_digits
    ]
    constraints = given + barred + lowering.constraints
    return Arithmetic(unknowns, letters if puzzle.distinct else [], constraints, puzzle.base, score)


class _Lowering:
    def __init__(self, digits: dict[str, Variable], base: int) -> None:
        self._digits, self._base = digits, base
        self._words: dict[Word, Term] = {}
        self.constraints: list[Constraint] = []

    def compare(self, comparison: Comparison) -> None:
        """An equation with a root or a factorial alone on one side has a smaller form."""
        match comparison:
            case Comparison(Call("sqrt", (square,)), "=", other) | Comparison(
                other, "=", Call("sqrt", (square,))
            ):
                root = self.fraction(other)
                self._relate(root, ">=", _Fraction(number(0)))
                squared = _Fraction(times(root.top, root.top), times(root.bottom, root.bottom))
                self._relate(squared, "=", self.fraction(square))
            case Comparison(Call("factorial", (n,)), "=", other) | Comparison(
                other, "=", Call("factorial", (n,))
            ):
                value = self.fraction(other)
                most = next(k for k in count() if factorial(k + 1) > value.top.reach)
                self._relate(value, "=", _Fraction(self._factorial(self._whole(self.fraction(n)), most)))
            case _:
                self._relate(
                    self.fraction(comparison.left), comparison.relation, self.fraction(comparison.right)
                )

    def _relate(self, left: _Fraction, relation: str, right: _Fraction) -> None:
        if relation in ("<", "<="):
            left, right = right, left
        excess: Term = minus(times(left.top, right.bottom), times(right.top, left.bottom))
        if relation in ("=", "!="):
            self.constraints.append(Constraint(excess, "==" if relation == "=" else "!="))
            return
        for bottom in (left.bottom, right.bottom):
            if bottom.low < 0:  # a negative denominator turns the comparison round
                excess = times(excess, bottom)
        least = 1 if relation in ("<", ">") else 0
        self.constraints.append(Constraint(linear([(1, excess)], -least), ">="))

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
            case Call(name, arguments):
                return self._call(name, *[self.fraction(argument) for argument in arguments])
            case _:
                assert_never(expression)

    def _call(self, name: str, first: _Fraction, *others: _Fraction) -> _Fraction:
        match name:
            case "abs":
                return _Fraction(functions.absolute(first.top), functions.absolute(first.bottom))
            case "sqrt":  # the root of a / b is the root of a * b, over |b|
                square = times(first.top, first.bottom)
                root = functions.square_root(square)
                self.constraints.append(Constraint(minus(times(root, root), square), "=="))
                return _Fraction(root, functions.absolute(first.bottom))
            case "mod":
                dividend, divisor = self._whole(first), self._whole(others[0])
                self._require_not_zero(divisor)
                return _Fraction(functions.remainder(dividend, divisor))
            case "factorial":
                whole = self._whole(first)
                return _Fraction(self._factorial(whole, whole.high))
            case _:
                assert FUNCTIONS[name].whole, f"{name} takes fractions, so it needs a case of its own here"
                return _Fraction(_LOWERINGS[name](self._whole(first)))

    def _factorial(self, whole: Term, most: int) -> Term:
        for margin in (whole, minus(number(most), whole)):
            if margin.low < 0:
                self.constraints.append(Constraint(margin, ">="))
        return functions.factorial(whole, most)

    def _whole(self, fraction: _Fraction) -> Term:
        if _is_whole(fraction):
            return fraction.top
        whole = functions.floor_quotient(*fraction)
        self.constraints.append(Constraint(minus(times(whole, fraction.bottom), fraction.top), "=="))
        return whole

    def _require_not_zero(self, term: Term) -> None:
        if term.low <= 0 <= term.high:
            self.constraints.append(Constraint(term, "!="))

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
                self._require_not_zero(above)
                above, below = below, above
            top, bottom = times(top, above), times(bottom, below)
        return _Fraction(top, bottom)

    def _natural(self, exponent: _Fraction) -> Term:
        whole = exponent.top
        if not _is_whole(exponent):
            whole = functions.natural_quotient(*exponent)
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


ENCODING = ArithmeticEncoding("bitvector", encode)
