"""The printer: the parser's inverse. What it writes reads back as the same puzzle.

A puzzle that was typed is shown by its own tokens, evenly spaced. One that was stored is written from its
tree, with the brackets that it needs and no others.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, assert_never

from toolkit.kinds.alphametic.ast import (
    Call,
    Comparison,
    Expression,
    Numeral,
    Power,
    Product,
    Sum,
    Word,
    is_fact,
    parts,
)
from toolkit.kinds.alphametic.syntax import remarks
from toolkit.kinds.alphametic.syntax.ambiguities import as_congruence, starts_a_working
from toolkit.kinds.alphametic.syntax.keywords import DIVISIBLE
from toolkit.kinds.alphametic.syntax.lexer import (
    FUNCTION,
    IS,
    IS_NOT,
    NOT,
    OPERAND_ENDS,
    OPERATORS,
    RAISED,
    WORD,
    Token,
    with_neighbours,
)

if TYPE_CHECKING:
    from toolkit.kinds.alphametic.long_arithmetic.working import Working

Spelling = list[str | Word]

# How tightly each form holds together.
_SUM, _PRODUCT, _SIGNED, _FACTORIAL, _ATOM = range(5)


def as_typed(tokens: Sequence[Token], words: Sequence[Word]) -> Spelling:
    """The tokens that the parser took, and the words that it made of them."""
    spelling: Spelling = []
    made = iter(words)
    for before, token, after in with_neighbours(tokens):
        follows_an_operand = before.kind in (WORD, *OPERAND_ENDS)
        if token.kind == WORD:
            spelling.append(str(int(token.text)) if token.text.isdecimal() else next(made))
        elif token.kind in OPERATORS:
            spelling.append(f" {token.kind} " if follows_an_operand else token.kind)
        elif token.kind == ";":
            spelling += ["; "] if spelling and after.kind != ";" and after.text else []
        elif token.kind in (IS, IS_NOT):
            article = "a " if token.text in ("square", "cube") else ""
            spelling.append(f" {token.kind} {article}{token.text}{' ' * (token.text == DIVISIBLE)}")
        elif token.kind == RAISED:
            spelling += [" ^ ", str(int(token.text))]
        elif token.kind == "(" and follows_an_operand:
            spelling += [" * ", "("]
        else:
            spelling.append({NOT: "not ", FUNCTION: token.text}.get(token.kind, token.kind))
    return spelling


def spelling_of(
    comparisons: Sequence[Comparison], follows_a_working: bool = False, unambiguous: bool = True
) -> Spelling:
    """Equations that would read as long working are parted, or get brackets.

    That is so too of a leading minus, if it `follows_a_working`. Only early certificates are not
    `unambiguous`.
    """
    spelling: Spelling = []
    chains = _chains(comparisons)
    chains = [part for chain in chains for part in _parted(chain)] if unambiguous else chains
    for chain in chains:
        spelling += ["; "] if spelling else []
        if is_fact(chain[0].left):
            spelling += [*["not "] * (chain[0].right == Numeral(0)), *_spelt(chain[0].left, _SUM)]
            continue
        sides = [_spelt(side, _SUM) for side in (chain[0].left, *(each.right for each in chain))]
        if unambiguous and (_looks_like_working(chain) or (follows_a_working and sides[0][0] == "-")):
            sides[0] = ["(", *sides[0], ")"]
        if unambiguous and as_congruence(chain):
            sides[1] = ["(", *sides[1], ")"]
        spelling += sides[0]
        for each, side in zip(chain, sides[1:], strict=True):
            spelling += [f" {each.relation} ", *side]
        follows_a_working |= any(map(starts_a_working, chain))
    return spelling


def _chains(comparisons: Sequence[Comparison]) -> list[list[Comparison]]:
    """Runs in which each comparison starts with the side that the last one ends with."""
    chains: list[list[Comparison]] = []
    for each in comparisons:
        if chains and each.left == chains[-1][-1].right and not is_fact(chains[-1][-1].left):
            chains[-1].append(each)
        else:
            chains.append([each])
    return chains


def _parted(chain: list[Comparison]) -> Iterator[list[Comparison]]:
    """`A * B = C = D` could pass for long working, so it is printed as `A * B = C; C = D`.

    It is not cut at a side with a `?`, as that would print one unknown digit twice.
    """
    sides = [chain[0].left, *(each.right for each in chain)]
    could_mislead = _is_quotient(chain[0].left) or (
        any(isinstance(side, Product) for side in sides) and sum(x.relation == "=" for x in chain) > 1
    )
    cuts = [at for at in range(1, len(chain)) if could_mislead and not _has_unknown(sides[at])]
    return (chain[start:stop] for start, stop in pairwise([0, *cuts, len(chain)]))


def _is_quotient(side: Expression) -> bool:
    return isinstance(side, Product) and [sense for sense, _ in side.factors] == [1, -1]


def _has_unknown(side: Expression) -> bool:
    return any(isinstance(part, Word) and "?" in _text_of(part) for part in parts(side))


def _looks_like_working(chain: Sequence[Comparison]) -> bool:
    match chain:
        case [Comparison(Product(((1, _), (-1, _))), "=", Sum(((1, _), (-1, _), *_))), *_]:
            return True
        case [Comparison(Product(((1, _), (-1, _))), "=", Word(places))]:
            return "r" in places  # with --case-sensitive, where it would mark a remainder
        case [Comparison(Product(), "=", _), Comparison(_, "=", _)]:
            return True
        case _:
            return False


def spelling_of_working(working: "Working", unambiguous: bool = True) -> Spelling:
    """The one-line form, and then remarks for whatever only columns can say."""
    pieces: list[str | Word | None]
    if working.multiplies:
        rows = [piece for step in working.steps for piece in (" + ", step.row)]
        pieces = [working.factor, " * ", working.stepped, " = ", *rows[1:], " = ", working.total]
    else:
        if working.factor:
            pieces = [working.total, " / " if working.steps else " ÷ ", working.factor]
        else:
            pieces = [working.root_sign, working.total]
        pieces += [" = ", working.stepped]
        for step in working.steps:
            pieces += [" = " if step.above else None, step.above, "; - ", step.row]
        if working.remainder:
            pieces += [" = " if working.steps else " r ", working.remainder]
    said = [*_remark_on_zeros(working, unambiguous), *(_further_remarks(working) if unambiguous else ())]
    if unambiguous and not said and _looks_like_equations(working):
        said = [remarks.WORKING]
    return [piece for piece in (*pieces, *(f" ({remark})" for remark in said)) if piece]


def _remark_on_zeros(working: "Working", unambiguous: bool) -> Iterator[str]:
    placement, places = working.stated_placement, working.places
    if working.padded:
        yield remarks.PADDED
    elif working.steps and placement is not None and len(placement) < len(places):
        skipped = sorted(len(places) - place for place in places if place not in placement)
        yield remarks.zeros_at(skipped, working.names.stepped)
    elif placement and any(step.may_be_zero and any(step.row.places) for step in working.steps):
        # The remark reads as rows in columns, where more of them may be zero than on one line.
        in_columns = working.placed(placement).with_rows_of_zeros()
        if not unambiguous or working.zero_rows == in_columns.zero_rows:
            yield remarks.ZERO_ROWS


def _further_remarks(working: "Working") -> Iterator[str]:
    if working.padded and any(step.edge for step in working.steps):
        yield remarks.moved_left(step.edge or 0 for step in working.steps)
    if not working.zero_steps and working.depends_on_zero_steps:
        yield remarks.NO_ZERO_STEP


def _looks_like_equations(working: "Working") -> bool:
    if not working.multiplies:
        return not working.steps and not working.remainder and working.operation != "cube root"
    assert working.factor
    factor, total = len(working.factor.places), len(working.total.places)
    rows = [len(step.row.places) for step in working.steps]
    seems_padded = any(row > factor + 1 or row + place > total for place, row in enumerate(rows))
    return len(working.places) == 1 or (len(rows) == 1 and total <= rows[0]) or seems_padded


def lone_last_unknown(working: Sequence[str | Word], conditions: Sequence[str | Word]) -> str | None:
    """The only unknown digit, if it ends the line. As `?` it would read as a question mark."""
    pieces = conditions or working
    if not pieces or not isinstance(pieces[-1], Word):
        return None
    marks = "".join(_text_of(piece) for piece in pieces if isinstance(piece, Word))
    return str(pieces[-1].places[-1]) if marks.endswith("?") and marks.count("?") == 1 else None


def written(expression: Expression) -> str:
    pieces = _spelt(expression, _SUM)
    return "".join(piece if isinstance(piece, str) else _text_of(piece) for piece in pieces)


def _text_of(word: Word) -> str:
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
