"""The sums that a player can see in a figure, so that the page can mark one that has gone wrong.

They are read off the cells. Only those that the true answer bears out are kept, so a mark is never false.
"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count, groupby, pairwise
from math import prod
from typing import NamedTuple

from toolkit.core.figures import Figure, HorizontalRule
from toolkit.core.results import Answer


class Place(NamedTuple):
    cell: int  # among the cells that show something, in reading order
    holds: str | int  # an unknown, or what is printed there


Number = list[Place]


class Column(NamedTuple):
    added: list[Place]
    taken: list[Place]
    below: list[Place]  # one, or none


class Term(NamedTuple):
    sign: int
    factors: list[Number]
    divisors: list[Number]


class Equation(NamedTuple):
    where: str
    terms: list[Term]  # which add up to 0


Addition = list[Column]  # from the units
_Line = dict[int, Place | str]  # the digits and the signs in a row, by their columns


def sums_in(figure: Figure, answer: Answer, base: int) -> tuple[list[Addition], list[Equation]]:
    def value(number: Number) -> int:
        digits = (int(answer[x]) if isinstance(x, str) else x for _, x in reversed(number))
        return sum(digit * base**power for power, digit in enumerate(digits))

    def adds_up(addition: Addition) -> bool:
        gaps = (sum(value([x]) for x in a) - sum(value([x]) for x in (*b, *c)) for a, b, c in addition)
        return not sum(gap * base**power for power, gap in enumerate(gaps))

    def holds(equation: Equation) -> bool:
        parts = [
            (sign * prod(map(value, above)), prod(map(value, under))) for sign, above, under in equation.terms
        ]
        return all(under for _, under in parts) and not sum(Fraction(*part) for part in parts)

    if figure.style not in ("columns", "lines"):
        return [], []
    blocks = _blocks(figure)
    additions = [next(filter(adds_up, _additions(*pair)), None) for pair in pairwise(blocks)]
    lines = (_tokens(line) for block in blocks for line in block)
    sums = enumerate((line for line in lines if len(line) > 1), 1)
    written = [*((f"line {number}", line) for number, line in sums), *_downwards(blocks)]
    equations = (Equation(where, terms) for where, tokens in written if (terms := _terms(tokens)))
    return list(filter(None, additions)), list(filter(holds, equations))


def _blocks(figure: Figure) -> list[list[_Line]]:
    """The rows between one rule and the next."""
    blocks: list[list[_Line]] = [[]]
    shown = 0
    for row in figure.rows:
        if isinstance(row, HorizontalRule):
            blocks.append([])
            continue
        blocks[-1].append(line := {})
        for column, cell in enumerate(row):
            if text := cell.text.strip():
                is_digit = cell.unknown or re.fullmatch("[0-9]{1,15}", text)
                line[column] = Place(shown, cell.unknown or int(text)) if is_digit else text
                shown += 1
    return blocks


def _last_number(line: _Line) -> dict[int, Place]:
    """In a division, the divisor stands before it."""
    number: dict[int, Place] = {}
    for column, each in line.items():
        if isinstance(each, Place):
            number = {**(number if column - 1 in number else {}), column: each}
    return number


def _additions(above: Sequence[_Line], below: Sequence[_Line]) -> Iterator[Addition]:
    """The ways to read the rows on each side of a rule: as they are signed, or as a step of a division."""
    numbers, total = list(map(_last_number, above)), _last_number(below[0]) if below else {}
    if len(numbers) < 2 or not all(numbers) or any("x" in line.values() for line in above):
        return

    def columns(signs: Sequence[int], units: int) -> Addition:
        def standing(at: int, sign: int) -> list[Place]:
            return [each[at] for each, own in zip(numbers, signs, strict=True) if own == sign and at in each]

        places = range(units, min(min(each) for each in (*numbers, total) if each) - 1, -1)
        return [
            Column(standing(at, 1), standing(at, -1), [total[at]] if at in total else []) for at in places
        ]

    yield columns([-1 if "-" in line.values() else 1 for line in above], max(map(max, numbers)))
    if len(numbers) == 2:
        yield columns([1, -1], max(numbers[1]))


def _tokens(line: _Line) -> list[Number | str]:
    tokens: list[Number | str] = []
    for is_digit, run in groupby(line.values(), lambda each: isinstance(each, Place)):
        pieces = list(run)
        tokens.append([x for x in pieces if isinstance(x, Place)] if is_digit else "".join(map(str, pieces)))
    return tokens


def _downwards(blocks: Sequence[Sequence[_Line]]) -> Iterator[tuple[str, list[Number | str]]]:
    """A product that is set in columns, and the columns of a cross grid."""
    match [list(map(_tokens, block)) for block in blocks]:
        case [[[first], ["x", second]], [[total]]]:
            yield "the product", [first, "*", second, "=", total]
        case [[first, [str(signs)], second, ["==="], last, *_]]:
            for number, a, sign, b, c in zip(count(1), first[::2], signs, second[::2], last[::2]):
                yield f"column {number}", [a, sign, b, "=", c]


def _terms(tokens: Sequence[Number | str]) -> list[Term] | None:
    """None unless it is just numbers with +, -, *, / and one = between them."""
    terms, side = list[Term](), 1
    for sign, number in zip(["+", *tokens[1::2]], tokens[::2], strict=False):
        if isinstance(number, str) or sign not in ("+", "-", "*", "/", "="):
            return None
        if sign == "=":
            side = -side
        if sign in ("*", "/"):
            (terms[-1].factors if sign == "*" else terms[-1].divisors).append(number)
        else:
            terms.append(Term(-side if sign == "-" else side, [number], []))
    return terms if len(tokens) % 2 and tokens.count("=") == 1 else None
