"""An alphametic as bounded arithmetic, which SMT solvers take as bit-vectors.

Each letter and `?` is a variable from 0 (1 if it starts a word) to base - 1. Each expression is a
fraction of two integer terms, and comparisons are cross-multiplied, so nothing is ever rounded.
Constraints rule out whatever has no value, such as a zero divisor or the root of a non-square.
Under a connective, a comparison becomes a term that is 1 if it holds, and the connective counts those.
The variables are the puzzle's unknowns and nothing else, so models are solutions one for one.
"""

from collections.abc import Callable
from functools import reduce
from itertools import combinations, count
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
from toolkit.kinds.alphametic.ast import (
    Call,
    Comparison,
    Condition,
    Expression,
    Numeral,
    Power,
    Product,
    Sum,
    Word,
    base_of,
)
from toolkit.kinds.alphametic.functions import FUNCTIONS
from toolkit.kinds.alphametic.options import LARGEST_BASE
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
    # All-different is over the digits of one base. A range that is wider than any is written in decimal.
    is_wide = puzzle.ceiling > LARGEST_BASE
    base = puzzle.base if is_wide else max(puzzle.ceiling, 2)
    # Solvers are slow to find that eleven letters do not fit ten digits, so it is said outright.
    if puzzle.too_many_letters or 0 in puzzle.initials:
        return Arithmetic(unknowns, [], [Constraint(_ONE, "==")], base, _ONE if puzzle.goal else None)
    lowering = _Lowering(digits, puzzle.base)
    if puzzle.working:
        from toolkit.encodings import working

        steps = working.constraints(puzzle.working, puzzle.distinct, lambda part: lowering.fraction(part).top)
        lowering.constraints += steps
    for condition in puzzle.conditions:
        lowering.require(condition)
    given = [Constraint(linear([(1, digits[x])], -digit), "==") for x, digit in sorted(puzzle.given.items())]
    score = linear([(puzzle.score(1), lowering.fraction(puzzle.objective).top)]) if puzzle.objective else None
    letters = unknowns[: len(puzzle.letters)]
    barred = [
        Constraint(linear([(1, letter)], -digit), "!=")
        for letter in letters
        for digit in range(letter.low, letter.high + 1)
        if digit not in puzzle.letter_digits
    ]
    distinct = letters if puzzle.distinct else []
    pairs = [Constraint(minus(x, y), "!=") for x, y in combinations(distinct if is_wide else [], 2)]
    constraints = given + barred + lowering.constraints + pairs
    return Arithmetic(unknowns, [] if is_wide else distinct, constraints, base, score)


class _Lowering:
    def __init__(self, digits: dict[str, Variable], base: int) -> None:
        self._digits, self._base = digits, base
        self._words: dict[Word, Term] = {}
        self.constraints: list[Constraint] = []

    def require(self, condition: Condition) -> None:
        """An equation with a root or a factorial alone on one side has a smaller form."""
        match condition:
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
            case Comparison(left, relation, right):
                self._relate(self.fraction(left), relation, self.fraction(right))
            case _:
                self.constraints.append(Constraint(minus(self._truth(condition), _ONE), "=="))

    def _relate(self, left: _Fraction, relation: str, right: _Fraction) -> None:
        self.constraints.append(_related(left, relation, right))

    def _truth(self, condition: Condition) -> Term:
        """1 if it holds, and otherwise 0. Whatever gives its parts a value is required all the same."""
        if isinstance(condition, Comparison):
            left, right = self.fraction(condition.left), self.fraction(condition.right)
            return _is_met(_related(left, condition.relation, right))
        truths = list(map(self._truth, condition.parts))
        if condition.connective == "if":
            truths[0] = minus(_ONE, truths[0])
        every, stated = len(truths), condition.count
        least, most = {
            "and": (every, every),
            "or": (1, every),
            "if": (1, every),
            "not": (0, 0),
            "exactly": (stated, stated),
            "at least": (stated, every),
            "at most": (0, stated),
        }[condition.connective]
        return functions.between(linear((1, truth) for truth in truths), least, most)

    def fraction(self, expression: Expression) -> _Fraction:
        match expression:
            case Numeral(value):
                return _Fraction(number(value))
            case Word():
                return _Fraction(self._word(expression))
            case Sum(terms) if len(words := [(s, x) for s, x in terms if isinstance(x, Word)]) == len(terms):
                # The usual sum, with no term made for each word.
                return _Fraction(linear([pair for sign, x in words for pair in self._weighted(x, sign)]))
            case Sum(terms):
                return _total([(sign, self.fraction(term)) for sign, term in terms])
            case Product(factors):
                return self._product([(sense, self.fraction(factor)) for sense, factor in factors])
            case Power(base, exponent):
                raised, whole = self.fraction(base), self._natural(self.fraction(exponent))
                return _Fraction(power(raised.top, whole), power(raised.bottom, whole))
            case Call(name, (argument,)) if FUNCTIONS[name].of_digits:
                return _Fraction(self._of_digits(name, argument))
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
            case "gcd" | "lcm":
                sizes = [functions.absolute(self._whole(each)) for each in (first, *others)]
                return _Fraction(reduce(functions.gcd if name == "gcd" else functions.lcm, sizes))
            case "min" | "max":
                for other in others:
                    wins = _is_met(_related(other, "<" if name == "min" else ">", first))
                    first = _Fraction(
                        *(functions.chosen(wins, *pair) for pair in zip(other, first, strict=True))
                    )
                return first
            case _:
                assert FUNCTIONS[name].whole, f"{name} takes fractions, so it needs a case of its own here"
                return _Fraction(_LOWERINGS[name](self._whole(first)))

    def _of_digits(self, name: str, argument: Expression) -> Term:
        """A word has its digits at hand. Those of any other value are found by division."""
        base, whole = base_of(argument, self._base), self._whole(self.fraction(argument))
        if whole.low < 0:
            self.constraints.append(Constraint(whole, ">="))
        if isinstance(argument, Word) and len(argument.places) > 1:
            digits = self._places(argument)
            backwards = self._word(Word(argument.places[::-1], argument.base))
        else:
            digits, backwards = functions.digits(whole, base), functions.reverse(whole, base)
        return {
            "digit_sum": linear((1, digit) for digit in digits),
            "reverse": backwards,
            "palindrome": functions.is_zero(minus(whole, backwards)),
        }[name]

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
            self._words[word] = linear(self._weighted(word))
        return self._words[word]

    def _weighted(self, word: Word, sign: int = 1) -> list[tuple[int, Term]]:
        base = base_of(word, self._base)
        return [(sign * base**at, place) for at, place in enumerate(self._places(word))]

    def _places(self, word: Word) -> list[Term]:
        """Lowest first."""
        places = [self._digits[x] if isinstance(x, str) else number(x) for x in reversed(word.places)]
        return [number(place.low) if place.low == place.high else place for place in places]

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


def _related(left: _Fraction, relation: str, right: _Fraction) -> Constraint:
    if relation in ("<", "<="):
        left, right = right, left
    excess: Term = minus(times(left.top, right.bottom), times(right.top, left.bottom))
    if relation in ("=", "!="):
        return Constraint(excess, "==" if relation == "=" else "!=")
    for bottom in (left.bottom, right.bottom):
        if bottom.low < 0:  # a negative denominator turns the comparison round
            excess = times(excess, bottom)
    least = 1 if relation in ("<", ">") else 0
    return Constraint(linear([(1, excess)], -least), ">=")


def _is_met(constraint: Constraint) -> Term:
    term, sense = constraint
    if sense == ">=":
        return functions.between(term, 0, term.high)
    return functions.is_zero(term) if sense == "==" else minus(_ONE, functions.is_zero(term))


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
