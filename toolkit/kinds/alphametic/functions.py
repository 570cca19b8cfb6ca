"""The functions and facts that an alphametic may use. `encodings/bitvector.py` lowers each by its name."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from toolkit.core import integers, limits

Number = int | Fraction


class Size(NamedTuple):
    """Bounds on a value's numerator, whatever its sign, and on its denominator."""

    top: int
    bottom: int = 1


class Function(NamedTuple):
    value: Callable[..., Number]  # raises ArithmeticError where there is none
    size: Callable[..., Size]  # from its arguments' sizes; raises OverflowError if it is past a limit
    is_fact: bool = False  # a fact is 1 or 0, and is a condition by itself
    whole: bool = True  # False if it takes fractions too, which its lowering must then do
    arguments: int = 1


def _fact(holds: Callable[[int], bool]) -> Function:
    return Function(holds, lambda argument: Size(1), is_fact=True)


def _root(value: Number) -> Number:
    if not (integers.is_power(value.numerator, 2) and integers.is_power(value.denominator, 2)):
        raise ArithmeticError("a square root is exact")
    return Fraction(math.isqrt(value.numerator), math.isqrt(value.denominator))


def _factorial(value: int) -> int:
    if value < 0:
        raise ArithmeticError("a negative number has no factorial")
    return math.factorial(value)


def _factorial_size(argument: Size) -> Size:
    if argument.top > limits.VALUE_BITS:
        raise OverflowError
    return Size(math.factorial(argument.top))


def _prime_size(argument: Size) -> Size:
    if argument.top > integers.LARGEST_PRIME_TEST:
        raise OverflowError("'prime' takes numbers of up to 24 decimal digits, and this could have more")
    return Size(1)


FUNCTIONS = {
    "mod": Function(lambda a, b: a % b, lambda a, b: Size(b.top), arguments=2),
    "factorial": Function(_factorial, _factorial_size),
    "sqrt": Function(_root, lambda x: Size(math.isqrt(x.top * x.bottom), x.bottom), whole=False),
    "abs": Function(abs, lambda x: x, whole=False),
    "prime": Function(integers.is_prime, _prime_size, is_fact=True),
    "square": _fact(lambda n: integers.is_power(n, 2)),
    "cube": _fact(lambda n: integers.is_power(n, 3)),
    "triangular": _fact(lambda n: integers.is_power(8 * n + 1, 2)),
    "even": _fact(lambda n: n % 2 == 0),
    "odd": _fact(lambda n: n % 2 == 1),
}
FACTS = [name for name, function in FUNCTIONS.items() if function.is_fact]
CALLED = [name for name, function in FUNCTIONS.items() if function.arguments == 1]  # written as name(X)


def apply(name: str, arguments: list[Number]) -> Number:
    function = FUNCTIONS[name]
    if not function.whole:
        return function.value(*arguments)
    if any(argument.denominator != 1 for argument in arguments):
        raise ArithmeticError(f"{name} is for whole numbers")
    return function.value(*map(int, arguments))
