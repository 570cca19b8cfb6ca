"""The functions and facts that an alphametic may use. `encodings/bitvector.py` lowers each by its name."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from toolkit.core import integers, limits
from toolkit.kinds.alphametic.options import LARGEST_BASE

Number = int | Fraction

_MOST_DIGIT_BITS = 256  # reversing a number of unknown length takes the square of that length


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
    takes_more: bool = False  # whether it takes any further arguments too
    of_digits: bool = False  # its `value` takes a number's digits, highest first, and their base

    def takes(self, arguments: int) -> bool:
        return arguments == self.arguments or (self.takes_more and arguments > self.arguments)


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


def digits_of(value: Number, base: int) -> list[int]:
    if value < 0 or value.denominator != 1:
        raise ArithmeticError("only a whole number that is not negative has digits")
    rest, digit = divmod(int(value), base)
    digits = [digit]
    while rest:
        rest, digit = divmod(rest, base)
        digits.append(digit)
    return digits[::-1]


def _reversed(digits: Sequence[int], base: int) -> int:
    return reduce(lambda value, digit: value * base + digit, reversed(digits))


def _of_digits(
    value: Callable[[list[int], int], int], top: Callable[[int], int], is_fact: bool = False
) -> Function:
    def size(argument: Size) -> Size:
        if argument.top >> _MOST_DIGIT_BITS:
            raise OverflowError(f"the digits of a value are taken only up to {_MOST_DIGIT_BITS} bits")
        return Size(top(argument.top))

    return Function(value, size, is_fact, of_digits=True)


def _largest_digit_sum(top: int) -> int:
    return max((base - 1) * len(digits_of(top, base)) for base in range(2, LARGEST_BASE + 1))


def _of_several(value: Callable[..., Number], size: Callable[..., Size], whole: bool = True) -> Function:
    return Function(value, size, whole=whole, arguments=2, takes_more=True)


def _largest(*sizes: Size) -> Size:
    return Size(max(size.top for size in sizes), max(size.bottom for size in sizes))


FUNCTIONS = {
    "mod": Function(lambda a, b: a % b, lambda a, b: Size(b.top), arguments=2),
    "factorial": Function(_factorial, _factorial_size),
    "sqrt": Function(_root, lambda x: Size(math.isqrt(x.top * x.bottom), x.bottom), whole=False),
    "abs": Function(abs, lambda x: x, whole=False),
    "digit_sum": _of_digits(lambda digits, _: sum(digits), _largest_digit_sum),
    "reverse": _of_digits(_reversed, lambda top: top * LARGEST_BASE),
    "gcd": _of_several(math.gcd, _largest),
    "lcm": _of_several(math.lcm, lambda *sizes: Size(math.prod(size.top or 1 for size in sizes))),
    "min": _of_several(min, _largest, whole=False),
    "max": _of_several(max, _largest, whole=False),
    "prime": Function(integers.is_prime, _prime_size, is_fact=True),
    "square": _fact(lambda n: integers.is_power(n, 2)),
    "cube": _fact(lambda n: integers.is_power(n, 3)),
    "triangular": _fact(lambda n: integers.is_power(8 * n + 1, 2)),
    "even": _fact(lambda n: n % 2 == 0),
    "odd": _fact(lambda n: n % 2 == 1),
    "palindrome": _of_digits(lambda digits, _: digits == digits[::-1], lambda _: 1, is_fact=True),
}
FACTS = [name for name, function in FUNCTIONS.items() if function.is_fact]
CALLED = [name for name in FUNCTIONS if name != "mod"]  # written as name(X)


def apply(name: str, arguments: list[Number]) -> Number:
    """For any function but one of digits."""
    function = FUNCTIONS[name]
    if not function.whole:
        return function.value(*arguments)
    if any(argument.denominator != 1 for argument in arguments):
        raise ArithmeticError(f"{name} is for whole numbers")
    return function.value(*map(int, arguments))
