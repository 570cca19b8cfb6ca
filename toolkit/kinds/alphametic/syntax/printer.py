"""The printer: the parser's inverse. What it writes reads back as the same puzzle.

A puzzle that was typed is shown by its own tokens, evenly spaced. One that was stored, or that has logic or
English to be spelled out, is written from its tree, with the brackets that it needs.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, assert_never

from toolkit.kinds.alphametic.ast import (
    COUNTING,
    Call,
    Comparison,
    Condition,
    Expression,
    Logic,
    Numeral,
    Power,
    Product,
    Sum,
    Word,
    is_fact,
    words_of,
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
    PROPERTY,
    RAISED,
    WORD,
    Token,
    subscript,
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
            spelling.append(f" {token.kind} ")
        elif token.kind == PROPERTY:
            spelling.append(_property(token.text))
        elif token.kind == RAISED:
            spelling += [" ^ ", str(int(token.text))]
        elif token.kind == "(" and follows_an_operand:
            spelling += [" * ", "("]
        else:
            spelling.append({NOT: "not ", ",": ", ", FUNCTION: token.text}.get(token.kind, token.kind))
    return spelling


def _property(name: str) -> str:
    return "a " * (name in ("square", "cube", "palindrome")) + name + " " * (name == DIVISIBLE)


def spelling_of(
    conditions: Sequence[Condition],
    follows_a_working: bool = False,
    unambiguous: bool = True,
    in_words: bool = False,
) -> Spelling:
    """Equations that would read as long working are parted, or get brackets.

    That is so too of a leading minus, if it `follows_a_working`. Only early certificates are not
    `unambiguous`. `in_words`, a fact is `X is odd`, and not `odd(X)`.
    """
    return _joined(_ConditionPrinter(follows_a_working, unambiguous, in_words).conjuncts(conditions), "; ")


def _joined(spellings: Iterable[Spelling], joiner: str) -> Spelling:
    return [piece for spelling in spellings for piece in (joiner, *spelling)][1:]


class _ConditionPrinter:
    def __init__(self, follows_a_working: bool, unambiguous: bool, in_words: bool) -> None:
        self._follows_a_working, self._unambiguous, self._in_words = follows_a_working, unambiguous, in_words

    def conjuncts(self, conditions: Sequence[Condition], is_inner: bool = False) -> Iterator[Spelling]:
        """A spelling for each condition, or for each run of them that is printed as one."""
        waiting: list[Comparison] = []
        for subject, group in groupby(conditions, _unknown_subject):
            run = list(group)
            is_shared = subject is not None and len(run) > 1
            for condition in run[:1] if is_shared else run:
                if isinstance(condition, Comparison) and not is_shared:
                    waiting.append(condition)
                    continue
                yield from self._comparisons(waiting)
                waiting = []
                if is_shared:
                    yield _with_one_subject(run, " and ")
                else:
                    yield self._part(condition) if is_inner else self._whole(condition)
        yield from self._comparisons(waiting)

    def _whole(self, condition: Condition) -> Spelling:
        if isinstance(condition, Comparison):
            return next(self._comparisons([condition]))
        parts = condition.parts
        if members := _members(parts[0] if condition.connective == "not" else condition):
            verb = " not in {" if condition.connective == "not" else " in {"
            subject, *choices = (_spelt(each, _SUM) for each in members)
            return [*subject, verb, *_joined(choices, ", "), "}"]
        match condition.connective:
            case "and":
                return _joined(self.conjuncts(parts, is_inner=True), " and ")
            case "or" if _unknown_subject(parts[0]) and len(set(map(_unknown_subject, parts))) == 1:
                return _with_one_subject(parts, " or ")
            case "or":
                return _joined(map(self._part, parts), " or ")
            case "not":
                return ["not (", *self._whole(parts[0]), ")"]
            case "if":
                is_nested = isinstance(parts[0], Logic) and parts[0].connective == "if"
                premise = self._part(parts[0]) if is_nested else self._whole(parts[0])
                return ["if ", *premise, " then ", *self._whole(parts[1])]
            case _:
                listed = _joined(map(self._part, parts), ", ")
                return [f"{condition.connective} {condition.count} of (", *listed, ")"]

    def _part(self, condition: Condition) -> Spelling:
        """In brackets, unless it is plain where it starts and ends."""
        is_closed = isinstance(condition, Comparison) or condition.connective in ("not", *COUNTING)
        spelling = self._whole(condition)
        return spelling if is_closed or _members(condition) else ["(", *spelling, ")"]

    def _comparisons(self, comparisons: Sequence[Comparison]) -> Iterator[Spelling]:
        chains = _chains(comparisons)
        for chain in [part for whole in chains for part in _parted(whole)] if self._unambiguous else chains:
            if self._in_words and len(chain) == 1 and _as_predicate(chain[0]):
                yield _with_one_subject(chain, "")
            elif is_fact(chain[0].left):
                yield [*["not "] * (chain[0].right == Numeral(0)), *_spelt(chain[0].left, _SUM)]
            else:
                yield self._chain(chain)

    def _chain(self, chain: Sequence[Comparison]) -> Spelling:
        sides = [_spelt(side, _SUM) for side in (chain[0].left, *(each.right for each in chain))]
        is_step = self._follows_a_working and sides[0][0] == "-"
        if self._unambiguous and (_looks_like_working(chain) or is_step):
            sides[0] = ["(", *sides[0], ")"]
        if self._unambiguous and as_congruence(chain):
            sides[1] = ["(", *sides[1], ")"]
        self._follows_a_working |= any(map(starts_a_working, chain))
        later = zip(chain, sides[1:], strict=True)
        return [*sides[0], *(piece for each, side in later for piece in (f" {each.relation} ", *side))]


def _members(condition: Condition) -> list[Expression]:
    """The subject and its choices, if the condition can be written with a set."""
    if isinstance(condition, Comparison) or condition.connective != "or":
        return []
    equations = [x for x in condition.parts if isinstance(x, Comparison) and x.relation == "="]
    subjects = {equation.left for equation in equations}
    if len(equations) < len(condition.parts) or len(subjects) > 1 or is_fact(equations[0].left):
        return []
    return [*subjects, *(equation.right for equation in equations)]


def _as_predicate(condition: Condition) -> tuple[Expression, Spelling] | None:
    """The subject, and what follows `is`, for a fact or for divisibility."""
    match condition:
        case Comparison(Call("mod", (subject, divisor)), "=" | "!=" as relation, Numeral(0)):
            return subject, [*["not "] * (relation == "!="), _property(DIVISIBLE), *_spelt(divisor, _SUM)]
        case Comparison(Call(name, (subject,)) as fact, "=", Numeral(truth)) if is_fact(fact):
            return subject, [*["not "] * (not truth), _property(name)]
        case _:
            return None


def _unknown_subject(condition: Condition) -> Expression | None:
    """A subject with a `?` in it, which must not be printed twice."""
    said = _as_predicate(condition)
    return said[0] if said and _has_unknown(said[0]) else None


def _with_one_subject(conditions: Sequence[Condition], joiner: str) -> Spelling:
    said = list(filter(None, map(_as_predicate, conditions)))
    return [*_spelt(said[0][0], _SUM), " is ", *_joined((predicate for _, predicate in said), joiner)]


def unknowns_in(spelling: Iterable[str | Word]) -> list[str]:
    words = (piece for piece in spelling if isinstance(piece, Word))
    return [place for word in words for place in word.places if isinstance(place, str) and place[0] == "?"]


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
    return any("?" in _text_of(word) for word in words_of(side))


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
    if not pieces or not isinstance(pieces[-1], Word) or not _text_of(pieces[-1]).endswith("?"):
        return None
    marks = "".join(_text_of(piece) for piece in pieces if isinstance(piece, Word))
    return str(pieces[-1].places[-1]) if marks.count("?") == 1 else None


def spelt(expression: Expression) -> Spelling:
    return _spelt(expression, _SUM)


def written(expression: Expression) -> str:
    return "".join(piece if isinstance(piece, str) else _text_of(piece) for piece in spelt(expression))


def _text_of(word: Word) -> str:
    return "".join("?" if str(place)[0] == "?" else str(place) for place in word.places) + subscript(
        word.base
    )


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
            return [name, "(", *_joined((_spelt(each, _SUM) for each in arguments), ", "), ")"]
        case _:
            assert_never(expression)
    return spelling if tightness >= least else ["(", *spelling, ")"]
