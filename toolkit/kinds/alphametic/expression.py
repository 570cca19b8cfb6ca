"""The expressions of an alphametic: their exact values, their sizes, and how they are written."""

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Any

Number = int | Fraction
Place = str | int  # an unknown's name, or a digit

RELATIONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass(frozen=True)
class Word:
    places: tuple[Place, ...]


@dataclass(frozen=True)
class Numeral:
    value: int


@dataclass(frozen=True)
class Sum:
    terms: tuple[tuple[int, "Expression"], ...]  # each with its sign, 1 or -1


@dataclass(frozen=True)
class Product:
    factors: tuple[tuple[int, "Expression"], ...]  # each with 1 to multiply or -1 to divide


@dataclass(frozen=True)
class Power:
    base: "Expression"
    exponent: "Expression"


Expression = Word | Numeral | Sum | Product | Power


@dataclass(frozen=True)
class Comparison:
    left: Expression
    relation: str
    right: Expression


def evaluate(expression: Expression, digits: Mapping[str, Any], base: int) -> Number:
    """The exact value. Raises ArithmeticError for a zero divisor, or an exponent that is not natural."""
    if isinstance(expression, Word):
        value: int = 0
        for place in expression.places:
            value = value * base + digits.get(place, place)  # type: ignore[arg-type]
        return value
    if isinstance(expression, Numeral):
        return expression.value
    if isinstance(expression, Sum):
        return sum([sign * evaluate(term, digits, base) for sign, term in expression.terms])
    if isinstance(expression, Product):
        values = [(sense, evaluate(factor, digits, base)) for sense, factor in expression.factors]
        return prod(value if sense > 0 else 1 / Fraction(value) for sense, value in values)
    exponent = evaluate(expression.exponent, digits, base)
    if exponent < 0 or exponent.denominator != 1:
        raise ArithmeticError("an exponent is whole and not negative")
    power: Number = evaluate(expression.base, digits, base) ** exponent.numerator
    return power


def parts(expression: Expression) -> Iterator[Expression]:
    """The expression and all that it is made of, in reading order."""
    waiting = [expression]
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, Sum):
            waiting += [term for _, term in reversed(part.terms)]
        elif isinstance(part, Product):
            waiting += [factor for _, factor in reversed(part.factors)]
        elif isinstance(part, Power):
            waiting += [part.exponent, part.base]


def magnitude(expression: Expression, base: int, bits: int) -> tuple[int, int]:
    """Bounds on the numerator and the denominator. Raises OverflowError if either could pass `bits`."""

    def checked(top: int, bottom: int) -> tuple[int, int]:
        if max(top, bottom).bit_length() > bits:
            raise OverflowError
        return top, bottom

    top, bottom = 0, 1
    match expression:
        case Numeral(value):
            return checked(value, 1)
        case Word(places):
            for place in places:
                top, _ = checked(top * base + (base - 1 if isinstance(place, str) else place), 1)
        case Sum(terms):
            for _, term in terms:
                above, below = magnitude(term, base, bits)
                top, bottom = checked(top * below + above * bottom, bottom * below)
        case Product(factors):
            top = 1
            for sense, factor in factors:
                above, below = magnitude(factor, base, bits)[::sense]
                top, bottom = checked(top * above, bottom * max(below, 1))
        case Power(raised, exponent):
            above, below = magnitude(raised, base, bits)
            times, _ = magnitude(exponent, base, bits)
            if (max(above, below).bit_length() - 1) * times > bits:
                raise OverflowError
            return checked(max(above, 1) ** times, below**times)
    return top, bottom
