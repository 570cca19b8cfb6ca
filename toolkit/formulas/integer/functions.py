"""Functions of whole numbers, as helpers and tables. A fact is a term that is 1 if it holds, or else 0."""

import math
import operator
from collections.abc import Iterator
from functools import partial

from toolkit.core import integers
from toolkit.core.answer_tables import Array
from toolkit.core.errors import Unsupported
from toolkit.formulas.integer.terms import (
    Constraint,
    Helper,
    Linear,
    Run,
    Table,
    Term,
    is_number,
    linear,
    minus,
    number,
    power,
    times,
    variable,
)

LARGEST_IN_PRIME_TABLE = 10_000_000
_MOST_POWERS_IN_TABLE = 4000  # past this, a multiplier that finds the root is the smaller circuit


def between(term: Term, first: int, last: int) -> Term:
    """The fact that first <= term <= last."""
    if first > last or last < term.low or term.high < first:
        return number(0)
    if first <= term.low and term.high <= last:
        return number(1)
    low, high = max(first, term.low), min(last, term.high)
    return Table(
        0,
        1,
        (term,),
        lambda value: int(first <= value <= last),
        lambda: [(first, last)],
        on_arrays=lambda values: ((low <= values) & (values <= high)).astype("int64"),
    )


def is_zero(term: Term) -> Term:
    return between(term, 0, 0)


def absolute(term: Term) -> Term:
    if term.low >= 0:
        return term
    if term.high <= 0:
        return linear([(-1, term)])

    def definition(size: Term, signed: Term) -> Iterator[Constraint]:
        sign = linear([(2, between(signed, 0, signed.high))], -1)
        yield _equal(size, times(sign, signed))

    return Helper(0, term.reach, (term,), abs, definition, on_arrays=abs)


def chosen(fact: Term, then: Term, otherwise: Term) -> Term:
    """`then` where the fact holds. As a helper it has tighter bounds than the product that defines it."""
    if is_number(fact) or then is otherwise:
        return then if fact.low else otherwise

    def definition(result: Term, switch: Term, first: Term, second: Term) -> Iterator[Constraint]:
        yield _equal(minus(result, second), times(switch, minus(first, second)))

    def compute(switch: Array, first: Array, second: Array) -> Array:
        return second + switch * (first - second)

    low, high = min(then.low, otherwise.low), max(then.high, otherwise.high)
    return Helper(low, high, (fact, then, otherwise), compute, definition, on_arrays=compute)


def gcd(left: Term, right: Term) -> Term:
    """Of terms that are not negative.

    By Bézout's identity, g is the gcd of gp and gq just if up - vq = 1 for some u and v. Only one such u is
    from 1 to q. A zero is first replaced by the other number, and two zeros by ones.
    """

    def definition(result: Term, a: Term, b: Term) -> Iterator[Constraint]:
        both_zero = is_zero(linear([(1, a), (1, b)]))
        divisor = linear([(1, result), (1, both_zero)])
        most = max(a.high, b.high, 1)
        p, q, u, v = variable(1, most), variable(1, most), variable(1, most), variable(0, most)
        for multiple, own, other in ((p, a, b), (q, b, a)):
            positive = linear([(1, own), (1, times(is_zero(own), other)), (1, both_zero)])
            yield _equal(times(divisor, multiple), positive)
        yield _equal(minus(times(u, p), times(v, q)), number(1))
        yield Constraint(minus(q, u), ">=")

    return Helper(0, max(left.high, right.high), (left, right), math.gcd, definition, on_arrays=_array_gcd)


def lcm(left: Term, right: Term) -> Term:
    """Of terms that are not negative: their product, over their gcd."""

    def definition(result: Term, a: Term, b: Term, divisor: Term) -> Iterator[Constraint]:
        yield _equal(times(result, linear([(1, divisor), (1, is_zero(divisor))])), times(a, b))

    return Helper(
        0,
        left.high * right.high,
        (left, right, gcd(left, right)),
        lambda a, b, _: math.lcm(a, b),
        definition,
        on_arrays=lambda a, b, divisor: a * b // (divisor + (divisor == 0)),
    )


def digits(term: Term, base: int) -> list[Term]:
    """Lowest first, as many as its largest value has. Only for use where the term is not negative."""
    found, rest = [], term
    while rest.high >= base:
        found.append(remainder(rest, number(base)))
        rest = floor_quotient(rest, number(base))
    return [*found, rest]


def reverse(term: Term, base: int) -> Term:
    """Its digits backwards: a case for each length that it may have. Likewise not for a negative term."""
    places = digits(term, base)
    result = places[0]
    for length in range(2, len(places) + 1):
        backwards = linear((base**at, digit) for at, digit in enumerate(reversed(places[:length])))
        result = chosen(between(term, base ** (length - 1), term.high), backwards, result)
    return result


def natural_quotient(dividend: Term, divisor: Term) -> Term:
    """Never negative. Only for use beside the constraint quotient * divisor == dividend, which pins it."""
    most = dividend.reach
    return Helper(0, most, (dividend, divisor), lambda a, b: max(a // b, 0) if b else 0, lambda *_: ())


def floor_quotient(dividend: Term, divisor: Term) -> Term:
    """Python's `//`. Only for use beside a constraint that the divisor is not zero."""
    low, high = _quotient_bounds(dividend, divisor)

    def definition(whole: Term, top: Term, bottom: Term) -> Iterator[Constraint]:
        return _division(top, bottom, whole, variable(*_remainder_bounds(top, bottom)))

    by_a_number = operator.floordiv if is_number(divisor) and divisor.low else None
    return Helper(
        low, high, (dividend, divisor), lambda a, b: a // b if b else low, definition, on_arrays=by_a_number
    )


def remainder(dividend: Term, divisor: Term) -> Term:
    """Python's `%`. Only for use beside a constraint that the divisor is not zero."""
    if is_number(divisor) and divisor.low and isinstance(dividend, Linear):
        # As in casting out nines, each weight counts only by its own remainder.
        weights = [(weight % divisor.low, part) for part, weight in dividend.weights.items()]
        dividend = linear(weights, dividend.constant % divisor.low)
        if is_number(dividend):
            return dividend

    def definition(rest: Term, top: Term, bottom: Term) -> Iterator[Constraint]:
        return _division(top, bottom, variable(*_quotient_bounds(top, bottom)), rest)

    low, high = _remainder_bounds(dividend, divisor)
    return Helper(
        low, high, (dividend, divisor), lambda a, b: a % b if b else 0, definition, on_arrays=_array_remainder
    )


def _quotient_bounds(dividend: Term, divisor: Term) -> Run:
    extremes = [b for b in (divisor.low, -1, 1, divisor.high) if b and divisor.low <= b <= divisor.high]
    corners = [a // b for a in (dividend.low, dividend.high) for b in extremes]
    return min(corners, default=0), max(corners, default=0)


def _remainder_bounds(dividend: Term, divisor: Term) -> Run:
    high = max(divisor.high - 1, 0)
    return min(divisor.low + 1, 0), min(high, dividend.high) if dividend.low >= 0 else high


def _division(dividend: Term, divisor: Term, whole: Term, rest: Term) -> Iterator[Constraint]:
    """The rest has the divisor's sign, and is smaller."""
    yield _equal(linear([(1, times(whole, divisor)), (1, rest)]), dividend)
    sign = linear([(2, between(divisor, 0, divisor.high))], -1)
    yield Constraint(times(sign, rest), ">=")
    yield Constraint(linear([(1, times(sign, minus(divisor, rest)))], -1), ">=")


def square_root(term: Term) -> Term:
    """Only for use beside the constraint that its square is the term, which is what pins it down."""
    low, high = math.isqrt(max(term.low, 0)), math.isqrt(max(term.high, 0))
    return Helper(
        low, high, (term,), lambda x: math.isqrt(max(x, 0)), lambda *_: (), on_arrays=_array_square_root
    )


def factorial(term: Term, most: int) -> Term:
    """Only for use beside constraints that the term is from 0 to `most`."""
    last = max(min(term.high, most), 0)
    first = min(max(term.low, 0), last)
    values = {n: math.factorial(n) for n in range(first, last + 1)}

    def definition(result: Term, argument: Term) -> Iterator[Constraint]:
        yield _equal(result, linear((value, between(argument, n, n)) for n, value in values.items()))

    return Helper(values[first], values[last], (term,), lambda n: values.get(n, values[first]), definition)


def is_power(term: Term, degree: int) -> Term:
    """The fact that the term is a whole number raised to this degree."""
    if degree % 2:
        term = absolute(term)
    first, last = (integers.root(max(bound, 0), degree) for bound in (term.low, term.high))

    def compute(value: int) -> int:
        return int(integers.is_power(value, degree))

    def listing() -> list[Run]:
        return [(n**degree, n**degree) for n in range(first, last + 1)]

    in_bulk = partial(_array_is_power, degree)
    if is_number(term):
        return number(compute(term.low))
    if last - first < _MOST_POWERS_IN_TABLE:
        return Table(0, 1, (term,), compute, listing, on_arrays=in_bulk)

    def definition(fact: Term, value: Term) -> Iterator[Constraint]:
        root, natural = variable(first, last), times(between(value, 0, value.high), value)
        below, above = (power(linear([(1, root)], step), number(degree)) for step in (0, 1))
        yield Constraint(minus(natural, below), ">=")
        yield Constraint(linear([(1, above), (-1, natural)], -1), ">=")
        yield _equal(fact, is_zero(minus(value, below)))

    return Helper(0, 1, (term,), compute, definition, on_arrays=in_bulk)


def is_prime(term: Term) -> Term:
    if is_number(term):
        return number(int(integers.is_prime(term.low)))
    return Table(0, 1, (term,), lambda value: int(integers.is_prime(value)), partial(_primes, term.high))


def _primes(most: int) -> Iterator[Run]:
    if most > LARGEST_IN_PRIME_TABLE:
        raise Unsupported(
            f"a formula holds 'prime' as a table, which stops at {LARGEST_IN_PRIME_TABLE:,}, and this value"
            f" could reach {most:,}; only the backend 'search' can take it"
        )
    return ((prime, prime) for prime in integers.primes_up_to(most))


def _equal(left: Term, right: Term) -> Constraint:
    return Constraint(minus(left, right), "==")


def _array_remainder(dividend: Array, divisor: Array) -> Array:
    """A zero divisor counts as 1, and so gives 0."""
    return dividend % (divisor + (divisor == 0))


def _array_gcd(left: Array, right: Array) -> Array:
    import numpy as np

    return np.gcd(left, right)


def _array_square_root(value: Array) -> Array:
    """Rounded down, and 0 for a negative number."""
    natural = value.clip(0)
    root = _nearest_root(natural, 2)
    return root - (root * root > natural)


def _array_is_power(degree: int, value: Array) -> Array:
    """For an odd degree, the value is not negative."""
    return (_nearest_root(value.clip(0), degree) ** degree == value).astype("int64")


def _nearest_root(natural: Array, degree: int) -> Array:
    """The root is below 2 ^ 31, so a float's error is far less than a half."""
    return (natural ** (1 / degree)).round().astype("int64")
