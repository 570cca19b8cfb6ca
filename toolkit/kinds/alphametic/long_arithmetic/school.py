"""Long working as it is taught, in plain integers. Answers are checked against this, and no formula."""

from typing import NamedTuple


class WrittenRow(NamedTuple):
    """What one digit of the multiplier, quotient or root puts on paper."""

    digit: int
    row: int  # the partial product, or what is subtracted
    above: int = 0  # what it is subtracted from


class Worked(NamedTuple):
    result: int  # the product, quotient or root
    remainder: int
    lines: dict[int, WrittenRow]  # by the digit's place; the units are at 0


def multiply(multiplicand: int, multiplier: int, base: int) -> Worked:
    lines = {
        place: WrittenRow(digit, multiplicand * digit)
        for place, digit in enumerate(_groups(multiplier, base))
    }
    return Worked(sum(line.row * base**place for place, line in lines.items()), 0, lines)


def divide(dividend: int, divisor: int, base: int) -> Worked:
    """
    >>> [tuple(row) for row in divide(618, 6, 10).lines.values()]
    [(1, 6, 6), (0, 0, 1), (3, 18, 18)]
    """
    quotient = left = 0
    lines = {}
    for place, brought in reversed(list(enumerate(_groups(dividend, base)))):
        above = left * base + brought
        digit = above // divisor
        lines[place] = WrittenRow(digit, divisor * digit, above)
        quotient, left = quotient * base + digit, above - divisor * digit
    return Worked(quotient, left, lines)


def extract_root(radicand: int, degree: int, base: int) -> Worked:
    root = left = 0
    lines = {}
    for place, brought in reversed(list(enumerate(_groups(radicand, base**degree)))):
        above = left * base**degree + brought
        digit = max(each for each in range(base) if _root_row(root, each, degree, base) <= above)
        lines[place] = WrittenRow(digit, _root_row(root, digit, degree, base), above)
        root, left = root * base + digit, above - lines[place].row
    return Worked(root, left, lines)


def _root_row(so_far: int, digit: int, degree: int, base: int) -> int:
    """What the root's next digit adds to its square or cube."""
    return int((so_far * base + digit) ** degree - (so_far * base) ** degree)


def _groups(number: int, size: int) -> list[int]:
    """The number's digits in base `size`, lowest first."""
    groups = []
    while number:
        number, group = divmod(number, size)
        groups.append(group)
    return groups
