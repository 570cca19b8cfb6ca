"""A working as ordinary comparisons: one for each line of its arithmetic.

The differences chain, so that the total is the sum of the rows and the remainder. With the remainder
small enough, the quotient or root is the true one, and every row is the one that school would write.

Certificates depend on exactly these comparisons, in this order.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from toolkit.kinds.alphametic.ast import Comparison, Expression, Numeral, Place, Product, Sum, Word
from toolkit.kinds.alphametic.long_arithmetic.placement import cell_facts, front
from toolkit.kinds.alphametic.long_arithmetic.working import Placement, Working

Role = Literal["multiple", "difference", "brought", "zero", "nonzero", "smaller", "total", "whole"]

_ZERO, _ONE = Numeral(0), Numeral(1)


class Relation(NamedTuple):
    role: Role
    step: int | None
    comparison: Comparison


def relations_at(working: Working, placement: Placement) -> list[Relation]:
    relations = [
        Relation(role, step, Comparison(_number(cell), "!=" if role == "nonzero" else "=", _number(other)))
        for role, step, cell, other in cell_facts(working, placement)
    ]
    if working.factor and working.factor.places[0] not in working.initials:
        relations.append(Relation("nonzero", None, Comparison(working.factor, "!=", _ZERO)))
    if working.multiplies:
        return [*relations, *_multiplication(working, placement)]
    return [*relations, *_subtractions(working, placement)]


def _multiplication(working: Working, placement: Placement) -> Iterator[Relation]:
    addends = []
    for at, (step, place) in enumerate(zip(working.steps, placement, strict=True)):
        body = front(step.row, working.padding(step, place))
        yield Relation("multiple", at, Comparison(_multiple(working, place), "=", _number(*body)))
        addends.append(Word((*body, *[0] * place)))
    yield Relation("total", None, Comparison(_added(*addends), "=", working.total))


def _subtractions(working: Working, placement: Placement) -> Iterator[Relation]:
    remainder, degree = working.remainder or _ZERO, working.degree
    if not working.steps:
        whole = (
            _times(working.factor, working.stepped) if working.factor else _times(*[working.stepped] * degree)
        )
        yield Relation("total", None, Comparison(_added(whole, remainder), "=", working.total))
    for at, (step, place) in enumerate(zip(working.steps, placement, strict=True)):
        above = step.above or _number(*front(working.total, place * degree))
        below, lower = working.row_below(at, placement)
        difference = _number(*front(below, (place - lower) * degree))
        yield Relation("multiple", at, Comparison(_multiple(working, place), "=", step.row))
        yield Relation("difference", at, Comparison(Sum(((1, above), (-1, step.row))), "=", difference))
        if place and working.factor and difference != _ZERO:  # implied, but it spares solvers a search
            yield Relation("smaller", at, Comparison(difference, "<", working.factor))
    if working.remainder:
        last = len(working.steps) - 1 if working.steps else None
        yield Relation("smaller", last, Comparison(remainder, "<", _next_gain(working)))


def _multiple(working: Working, place: int) -> Expression:
    """The row of the digit at this place."""
    digit = Word((working.digit_at(place),))
    if working.factor:
        return _times(working.factor, digit)
    if not (so_far := front(working.stepped, place + 1)):
        return _times(*[digit] * working.degree)
    root, base = Word(so_far), working.base
    if working.degree == 2:
        return _times(_added(_times(Numeral(2 * base), root), digit), digit)
    terms = (
        _times(Numeral(3 * base**2), root, root),
        _times(Numeral(3 * base), root, digit),
        _times(digit, digit),
    )
    return _times(_added(*terms), digit)


def _next_gain(working: Working) -> Expression:
    """What it would take to make the quotient or root larger by 1."""
    root = working.stepped
    if working.factor:
        return working.factor
    if working.degree == 2:
        return _added(_times(Numeral(2), root), _ONE)
    return _added(_times(Numeral(3), root, root), _times(Numeral(3), root), _ONE)


def _number(*places: Place) -> Expression:
    return Word(places) if any(places) else _ZERO


def _added(*terms: Expression) -> Expression:
    return Sum(tuple((1, term) for term in terms)) if len(terms) > 1 else terms[0]


def _times(*factors: Expression) -> Expression:
    return Product(tuple((1, factor) for factor in factors))
