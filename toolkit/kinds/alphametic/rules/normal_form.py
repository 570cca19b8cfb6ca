"""Bring a comparison to the form that steps argue from: sums of products, with nothing taken away."""

from typing import NamedTuple

from toolkit.core.errors import Unsupported
from toolkit.kinds.alphametic.ast import (
    Call,
    Comparison,
    Expression,
    Numeral,
    Power,
    Product,
    Sum,
    Word,
    parts,
)
from toolkit.kinds.alphametic.rules.notation import Number
from toolkit.kinds.alphametic.rules.polynomials import Term, lone_number, names_in
from toolkit.kinds.alphametic.rules.premises import Relation

MOST_TERMS = 24
_MOST_FACTORS = 4
_ONE = [Term(1)]
_RELATIONS: dict[str, Relation] = {"=": "=", "!=": "!=", ">": ">", ">=": ">=", "<": ">", "<=": ">="}


class NormalForm(NamedTuple):
    left: list[Term]
    relation: Relation
    right: list[Term]
    rearranged: bool = False

    @property
    def width(self) -> int:
        return max((len(number) for term in (*self.left, *self.right) for number in term.factors), default=1)

    @property
    def is_of_digits(self) -> bool:
        """Whether each unknown stands alone, as in A + B = 12."""
        numbers = (number for term in (*self.left, *self.right) for number in term.factors)
        return all(len(number) == 1 or not names_in(number) for number in numbers)

    @property
    def is_sum(self) -> bool:
        addends = all(lone_number([term]) for term in self.left)
        return self.relation == "=" and addends and bool(lone_number(self.right))


class _Fraction(NamedTuple):
    above: list[Term]
    below: list[Term]


class NoPolynomial(Exception):
    """It has a function, such as a factorial, that can only be worked out for given digits."""


def normal_forms(comparison: Comparison, base: int) -> list[NormalForm]:
    """The comparison, and then that each divisor is not zero."""
    match comparison:
        case Comparison(Call("sqrt", (square,)), "=", Word() | Numeral() as root) | Comparison(
            Word() | Numeral() as root, "=", Call("sqrt", (square,))
        ):
            squared, *others = normal_forms(Comparison(Product(((1, root), (1, root))), "=", square), base)
            return [squared._replace(rearranged=True), *others]
    divisors: list[Term] = []
    left, right = (_fraction(side, base, divisors) for side in (comparison.left, comparison.right))
    if comparison.relation in ("<", "<="):
        left, right = right, left
    ours, theirs = _times(left.above, right.below), _times(right.above, left.below)
    sides = [
        [term for term in own if term.times > 0] + [Term(-k, factors) for k, factors in other if k < 0]
        for own, other in ((ours, theirs), (theirs, ours))
    ]
    sides = [
        [term if term.factors else Term(1, (_digits(term.times, base),)) for term in side] for side in sides
    ]
    relation = _RELATIONS[comparison.relation]
    if relation == "=" and lone_number(sides[0]) and not lone_number(sides[1]):
        sides.reverse()
    moved = bool(divisors) or any(term.times < 0 for term in (*ours, *theirs))
    moved |= any(_is_changed(part) for side in (comparison.left, comparison.right) for part in parts(side))
    return [
        NormalForm(sides[0], relation, sides[1], moved),
        *(NormalForm([each], "!=", []) for each in divisors),
    ]


def _is_changed(part: Expression) -> bool:
    """Whether it looks quite different once it is multiplied out."""
    return isinstance(part, Call) or (
        isinstance(part, Product) and any(isinstance(x, Sum) for _, x in part.factors)
    )


def _digits(value: int, base: int) -> Number:
    digits = [value % base]
    while value := value // base:
        digits.append(value % base)
    return tuple(reversed(digits))


def _times(first: list[Term], second: list[Term]) -> list[Term]:
    return _checked([Term(a.times * b.times, a.factors + b.factors) for a in first for b in second])


def _checked(terms: list[Term]) -> list[Term]:
    if len(terms) > MOST_TERMS:
        raise Unsupported(f"this is too large to explain usefully: it adds up more than {MOST_TERMS} numbers")
    if any(len(term.factors) > _MOST_FACTORS for term in terms):
        raise NoPolynomial
    return terms


def _fraction(expression: Expression, base: int, divisors: list[Term]) -> _Fraction:
    above, below = _ONE, _ONE
    match expression:
        case Word(places):
            above = [Term(1, (places,))]
        case Numeral(value):
            above = [Term(1, (_digits(value, base),))] if value else []
        case Sum(terms):
            above = []
            for sign, term in terms:
                part = _fraction(term, base, divisors)
                added = _times([Term(sign)], _times(part.above, below))
                above, below = _checked(_times(above, part.below) + added), _times(below, part.below)
        case Product(factors):
            for sense, factor in factors:
                top, bottom = _fraction(factor, base, divisors)
                if sense < 0:
                    if len(top) != 1 or top[0].times < 0:
                        raise NoPolynomial
                    divisors += top
                    top, bottom = bottom, top
                above, below = _times(above, top), _times(below, bottom)
        case Power(raised, Numeral(exponent)) if exponent <= _MOST_FACTORS:
            part = _fraction(raised, base, divisors)
            for _ in range(exponent):
                above, below = _times(above, part.above), _times(below, part.below)
        case Call("reverse", (Word(places),)):
            above = [Term(1, (places[::-1],))]
        case Call("digit_sum", (Word(places),)):
            above = [Term(1, ((place,),)) for place in places]
        case _:
            raise NoPolynomial
    return _Fraction(above, below)
