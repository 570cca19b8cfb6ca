"""The abstract syntax tree (AST) of an alphametic: expressions, with their values and sizes, and logic."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Any, Literal, assert_never

from toolkit.core import limits
from toolkit.kinds.alphametic.functions import FUNCTIONS, Size, apply, digits_of
from toolkit.kinds.alphametic.functions import Number as Number

Place = str | int  # an unknown's name, or a digit

# Each pair of brackets can hold a sum of products of powers. A taller tree would exhaust Python's stack.
TALLEST = 3 * (limits.DEPTH + 1)
DEEPEST_LOGIC = 20
TOO_DEEP = f"nested deeper than the limit of {limits.DEPTH}"
TOO_LARGE = f"a value here could pass the limit of {limits.VALUE_BITS:,} bits"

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
    base: int | None = None  # its subscript, if it has one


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


@dataclass(frozen=True)
class Call:
    name: str  # in FUNCTIONS
    arguments: tuple["Expression", ...]


Expression = Word | Numeral | Sum | Product | Power | Call


@dataclass(frozen=True)
class Comparison:
    """A fact is compared with 1, or with 0 if it is denied."""

    left: Expression
    relation: str
    right: Expression


Connective = Literal["and", "or", "not", "if", "exactly", "at least", "at most"]
COUNTING: tuple[Connective, ...] = ("exactly", "at least", "at most")


@dataclass(frozen=True)
class Logic:
    """`X in {2, 3}` is an `or` of equations. The parts of an `if` are its premise and its conclusion."""

    connective: Connective
    parts: tuple["Condition", ...]
    count: int = 0  # for a connective that is in COUNTING


Condition = Comparison | Logic


def holds(condition: Condition, digits: Mapping[str, Any], base: int) -> bool:
    """False, too, if any part has no value, even under `or` or `not`."""
    try:
        return _truth(condition, digits, base)
    except ArithmeticError:
        return False


def _truth(condition: Condition, digits: Mapping[str, Any], base: int) -> bool:
    if isinstance(condition, Comparison):
        left, right = evaluate(condition.left, digits, base), evaluate(condition.right, digits, base)
        return RELATIONS[condition.relation](left, right)
    truths = [_truth(part, digits, base) for part in condition.parts]
    match condition.connective:
        case "and":
            return all(truths)
        case "or":
            return any(truths)
        case "not":
            return not truths[0]
        case "if":
            return truths[1] or not truths[0]
        case "exactly":
            return sum(truths) == condition.count
        case "at least":
            return sum(truths) >= condition.count
        case "at most":
            return sum(truths) <= condition.count
        case _:
            assert_never(condition.connective)


def comparisons_in(conditions: Sequence[Condition]) -> Iterator[Comparison]:
    for condition in conditions:
        yield from [condition] if isinstance(condition, Comparison) else comparisons_in(condition.parts)


def base_of(expression: Expression, base: int) -> int:
    """The base in which it has its digits. `base` is the puzzle's."""
    return expression.base or base if isinstance(expression, Word) else base


def is_fact(expression: Expression) -> bool:
    return isinstance(expression, Call) and FUNCTIONS[expression.name].is_fact


def evaluate(expression: Expression, digits: Mapping[str, Any], base: int) -> Number:
    """The exact value. Raises ArithmeticError if there is none, as for a zero divisor."""
    match expression:
        case Word():
            value, radix = 0, expression.base or base
            for place in expression.places:
                value = value * radix + (digits[place] if isinstance(place, str) else place)
            return value
        case Numeral():
            return expression.value
        case Sum():
            return sum([sign * evaluate(term, digits, base) for sign, term in expression.terms])
        case Product():
            values = [(sense, evaluate(factor, digits, base)) for sense, factor in expression.factors]
            return prod(value if sense > 0 else 1 / Fraction(value) for sense, value in values)
        case Power():
            exponent = evaluate(expression.exponent, digits, base)
            if exponent < 0 or exponent.denominator != 1:
                raise ArithmeticError("an exponent is whole and not negative")
            power: Number = evaluate(expression.base, digits, base) ** exponent.numerator
            return power
        case Call(name, (argument,)) if FUNCTIONS[name].of_digits:
            radix = base_of(argument, base)
            if isinstance(argument, Word) and len(argument.places) > 1:  # a leading zero counts
                written = [digits[place] if isinstance(place, str) else place for place in argument.places]
            else:
                written = digits_of(evaluate(argument, digits, base), radix)
            return FUNCTIONS[name].value(written, radix)
        case Call():
            return apply(expression.name, [evaluate(each, digits, base) for each in expression.arguments])
        case _:
            assert_never(expression)


def _operands(expression: Expression) -> list[Expression]:
    match expression:
        case Word() | Numeral():
            return []
        case Sum(signed) | Product(signed):
            return [operand for _, operand in signed]
        case Power(base, exponent):
            return [base, exponent]
        case Call(_, arguments):
            return list(arguments)
        case _:
            assert_never(expression)


def parts(expression: Expression) -> Iterator[Expression]:
    """The expression and all that it is made of, in reading order."""
    waiting = [expression]
    while waiting:
        yield (part := waiting.pop())
        waiting += reversed(_operands(part))


def words_of(*expressions: Expression | None, shortest: int = 1) -> list[Word]:
    """The words that have at least `shortest` places, in reading order."""
    found = (part for each in expressions if each for part in parts(each))
    return [part for part in found if isinstance(part, Word) and len(part.places) >= shortest]


def constants_in(conditions: Sequence[Condition]) -> list[int]:
    sides = (side for each in comparisons_in(conditions) for side in (each.left, each.right))
    return [part.value for side in sides for part in parts(side) if isinstance(part, Numeral)]


def past_limits(expression: Expression, base: int) -> str | None:
    """Why the expression is too large to work with, if it is. Every letter is less than `base`."""
    level = [expression]
    for _ in range(TALLEST + 1):
        if not (level := [operand for part in level for operand in _operands(part)]):
            break
    else:
        return TOO_DEEP
    try:
        size_of(expression, base)
    except OverflowError as error:
        return str(error) or TOO_LARGE
    return None


def size_of(expression: Expression, base: int) -> Size:
    """Raises OverflowError if the numerator or the denominator of any part could pass the limit."""
    top, bottom = 0, 1
    match expression:
        case Numeral(value):
            top = value
        case Word(places):
            if len(places) > limits.VALUE_BITS:
                raise OverflowError
            radix = base_of(expression, base)
            for place in places:
                top = top * radix + (radix - 1 if isinstance(place, str) else place)
        case Sum(terms):
            for _, term in terms:
                above, below = size_of(term, base)
                top, bottom = _checked(top * below + above * bottom, bottom * below)
        case Product(factors):
            top = 1
            for sense, factor in factors:
                above, below = size_of(factor, base)
                if sense < 0:
                    above, below = below, above
                top, bottom = _checked(top * above, bottom * max(below, 1))
        case Power(raised, exponent):
            above, below = size_of(raised, base)
            times = size_of(exponent, base).top
            if (max(above, below).bit_length() - 1) * times > limits.VALUE_BITS:
                raise OverflowError
            top, bottom = max(above, 1) ** times, below**times
        case Call(name, arguments):
            top, bottom = FUNCTIONS[name].size(*[size_of(argument, base) for argument in arguments])
        case _:
            assert_never(expression)
    return _checked(top, bottom)


def _checked(top: int, bottom: int) -> Size:
    if max(top, bottom).bit_length() > limits.VALUE_BITS:
        raise OverflowError
    return Size(top, bottom)
