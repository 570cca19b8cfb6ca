"""Write expressions out, with the brackets that they need and no others."""

from collections.abc import Sequence
from typing import assert_never

from toolkit.kinds.alphametic.expression import (
    Call,
    Comparison,
    Expression,
    Numeral,
    Power,
    Product,
    Sum,
    Word,
    is_fact,
)

Spelling = list[str | Word]

# How tightly each form holds together.
_SUM, _PRODUCT, _SIGNED, _FACTORIAL, _ATOM = range(5)


def spelling_of(comparisons: Sequence[Comparison]) -> Spelling:
    """A side that two neighbours share is written once, as a chain."""
    spelling: Spelling = []
    open_side = None
    for each in comparisons:
        if each.left != open_side:
            spelling += ["; "] if spelling else []
            spelling += ["not "] if is_fact(each.left) and each.right == Numeral(0) else []
            spelling += _spelt(each.left, _SUM)
        if is_fact(each.left):
            open_side = None
        else:
            spelling += [f" {each.relation} ", *_spelt(each.right, _SUM)]
            open_side = each.right
    return spelling


def written(expression: Expression) -> str:
    pieces = _spelt(expression, _SUM)
    return "".join(piece if isinstance(piece, str) else text_of(piece) for piece in pieces)


def text_of(word: Word) -> str:
    return "".join("?" if str(place)[0] == "?" else str(place) for place in word.places)


def _spelt(expression: Expression, least: int) -> Spelling:
    """In brackets, if it holds together less tightly than `least`."""
    spelling: Spelling = []
    match expression:
        case Word():
            return [expression]
        case Numeral(value):
            return [str(value)]
        case Sum(((_, negated),)):
            tightness, spelling = _SIGNED, ["-", *_spelt(negated, _SIGNED)]
        case Sum(terms):
            for sign, term in terms:
                spelling += [" + " if sign > 0 else " - ", *_spelt(term, _PRODUCT)]
            tightness, spelling = _SUM, spelling[1:] if terms[0][0] > 0 else ["-", *spelling[1:]]
        case Product(factors):
            for sense, factor in factors:
                spelling += [" * " if sense > 0 else " / ", *_spelt(factor, _SIGNED)]
            tightness, spelling = _PRODUCT, spelling[1:] if factors[0][0] > 0 else ["1", *spelling]
        case Power(base, exponent):
            tightness, spelling = _SIGNED, [*_spelt(base, _FACTORIAL), " ^ ", *_spelt(exponent, _SIGNED)]
        case Call("mod", (dividend, divisor)):
            tightness, spelling = _PRODUCT, [*_spelt(dividend, _PRODUCT), " % ", *_spelt(divisor, _SIGNED)]
        case Call("factorial", (argument,)):
            tightness, spelling = _FACTORIAL, [*_spelt(argument, _ATOM), "!"]
        case Call(name, arguments):
            return [name, "(", *_spelt(arguments[0], _SUM), ")"]
        case _:
            assert_never(expression)
    return spelling if tightness >= least else ["(", *spelling, ")"]
