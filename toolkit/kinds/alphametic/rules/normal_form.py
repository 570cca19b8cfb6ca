"""Bring a comparison to the form that steps argue from: sums of products, with nothing taken away."""

from typing import NamedTuple

from toolkit.core.errors import Unsupported
from toolkit.kinds.alphametic.ast import Comparison, Expression, Numeral, Power, Product, Sum, Word
from toolkit.kinds.alphametic.rules.polynomials import Number, Term, lone_number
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
    title: str = ""  # what to call it, if writing it out would confuse

    @property
    def width(self) -> int:
        return max((len(number) for term in (*self.left, *self.right) for number in term.factors), default=1)

    @property
    def is_sum(self) -> bool:
        addends = all(lone_number([term]) for term in self.left)
        return self.relation == "=" and addends and bool(lone_number(self.right))


class _Fraction(NamedTuple):
    above: list[Term]
    below: list[Term]


def normal_forms(comparison: Comparison, base: int) -> list[NormalForm]:
    """The comparison, and then that each divisor is not zero."""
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
    return [
        NormalForm(sides[0], relation, sides[1], moved),
        *(NormalForm([each], "!=", []) for each in divisors),
    ]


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
        raise Unsupported(
            f"this is too large to explain usefully: it multiplies more than {_MOST_FACTORS} numbers"
        )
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
                        raise Unsupported("explain cannot divide by a sum, a difference or zero")
                    divisors += top
                    top, bottom = bottom, top
                above, below = _times(above, top), _times(below, bottom)
        case Power(raised, Numeral(exponent)) if exponent <= _MOST_FACTORS:
            part = _fraction(raised, base, divisors)
            for _ in range(exponent):
                above, below = _times(above, part.above), _times(below, part.below)
        case _:
            raise Unsupported(
                f"explain takes +, -, *, / and powers up to {_MOST_FACTORS}, and this puzzle needs more"
            )
    return _Fraction(above, below)
