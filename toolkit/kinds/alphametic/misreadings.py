"""Text that parses as ordinary equations, but was probably meant as something else."""

import re
from itertools import pairwise, permutations

from toolkit.kinds.alphametic.expression import Call, Comparison, Expression, Numeral, Product, Sum, Word
from toolkit.kinds.alphametic.tokens import Token


def misread_working(statement: list[Comparison], earlier: list[Comparison]) -> str | None:
    """Why to refuse a statement that looks like long working, which its own reader has passed over."""
    if any(comparison.relation != "=" for comparison in statement):
        return None
    sides = [statement[0].left, *(comparison.right for comparison in statement)]
    if len(sides) == 3 and _has_partial_products(sides):
        return (
            "one addend for each digit of the multiplier looks like partial products; write them as"
            " A * B = P + Q = T, or, for a real chain, put ';' between its equations"
        )
    if _is_negated_word(sides[0]) and length_of(sides[1]) and any(map(_starts_working, earlier)):
        return (
            "this looks like a step of long working, but the working cannot be read;"
            " write N / D = Q; - P = W; …, or, for a negative number, 0 - P = W"
        )
    return None


def misread_congruence(statement: list[Comparison]) -> str | None:
    match statement:
        case [Comparison(_, "=" | "!=", Call("mod", (Numeral(rest), Numeral(divisor))))]:
            return f"is this a congruence? Then write it as X % {divisor} = {rest}"
        case _:
            return None


def _starts_working(comparison: Comparison) -> bool:
    match comparison.left:
        case Product(((1, _), (-1, _))) | Call("sqrt"):
            return True
        case _:
            return False


def _is_negated_word(side: Expression) -> bool:
    return isinstance(side, Sum) and len(side.terms) == 1 and length_of(side.terms[0][1]) > 0


def _has_partial_products(sides: list[Expression]) -> bool:
    for product, added in permutations(sides, 2):
        if isinstance(product, Product) and isinstance(added, Sum) and len(added.terms) > 1:
            lengths = [length_of(factor) for sense, factor in product.factors if sense > 0]
            plain = all(sign > 0 and length_of(term) for sign, term in added.terms)
            if plain and len(lengths) == len(product.factors) == 2 and len(added.terms) in lengths:
                return True
    return False


def length_of(expression: Expression) -> int:
    if isinstance(expression, Numeral):
        return len(str(expression.value))
    return len(expression.places) if isinstance(expression, Word) else 0


def doubts(tokens: list[Token], plain: str) -> list[str]:
    """A note for each sign that has one meaning here, and another elsewhere."""
    notes = []
    factorials = [token for token in tokens if token.kind == "!"]
    if factorials and factorials[0] is tokens[-1]:
        notes.append("the '!' at the end is read as a factorial")
    if factorials and re.search(r"\S!=", plain):
        notes.append("'!=' is read as 'not equal'; after a factorial, write '! ='")
    outside = [token for token in _outside_brackets(tokens) if token.kind in ("+", "-", "%", "=", ";")]
    if any(a.kind in ("+", "-") and b.text == "mod" for a, b in pairwise(outside)):
        notes.append("'mod' is taken before '+' and '-'; for the remainder of a sum, write (A + B) mod C")
    return notes


def _outside_brackets(tokens: list[Token]) -> list[Token]:
    depth, outside = 0, []
    for token in tokens:
        depth += {"(": 1, ")": -1}.get(token.kind, 0)
        if not depth:
            outside.append(token)
    return outside
