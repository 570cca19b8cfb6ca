"""Exact facts about whole numbers."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import compress
from math import gcd, isqrt, prod

_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)
_WITNESS_PRODUCT = prod(_WITNESSES)
# The first number that fools the Miller-Rabin test with the first 2, 4 and 13 witnesses (OEIS A014233).
_FIRST_FOOLED = {2: 1_373_653, 4: 3_215_031_751, 13: 3_317_044_064_679_887_385_961_981}
LARGEST_PRIME_TEST = _FIRST_FOOLED[13] - 1


def is_prime(value: int) -> bool:
    """Certain up to LARGEST_PRIME_TEST."""
    if value < 2 or gcd(value, _WITNESS_PRODUCT) > 1:
        return value in _WITNESSES
    needed = next((count for count, fooled in _FIRST_FOOLED.items() if value < fooled), len(_WITNESSES))
    twos = (value - 1 & 1 - value).bit_length() - 1
    for witness in _WITNESSES[:needed]:
        residue = pow(witness, value >> twos, value)
        if residue != 1 and all(pow(residue, 1 << step, value) != value - 1 for step in range(twos)):
            return False
    return True


def primes_up_to(most: int) -> Iterator[int]:
    sieve = bytearray(2) + b"\1" * (most - 1)
    for factor in range(2, isqrt(max(most, 0)) + 1):
        if sieve[factor]:
            sieve[factor * factor :: factor] = bytes(len(range(factor * factor, most + 1, factor)))
    return compress(range(most + 1), sieve)


def root(value: int, degree: int) -> int:
    """The root of a number that is not negative, rounded down."""
    if degree == 2 or not value:
        return isqrt(value)
    guess = 1 << -(-value.bit_length() // degree)
    while (better := ((degree - 1) * guess + value // guess ** (degree - 1)) // degree) < guess:
        guess = better
    return guess


def is_power(value: int, degree: int) -> bool:
    if value < 0 and degree % 2 == 0:
        return False
    return bool(root(abs(value), degree) ** degree == abs(value))


@contextmanager
def any_length() -> Iterator[None]:
    """Lift Python's limit of 4,300 digits on turning numbers into text and back. A count can pass it."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(limit)
