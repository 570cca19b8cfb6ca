"""Text that parses, but may have been meant as something else.

Where the other meaning is the likelier, the text is refused. Where it is plausible, a note names it. Where
it is remote, it is named only if the puzzle turns out to have no solution.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, permutations

from toolkit.core.text import listing
from toolkit.kinds.alphametic.ast import (
    Call,
    Comparison,
    Condition,
    Expression,
    Logic,
    Numeral,
    Product,
    Sum,
    Word,
    comparisons_in,
    words_of,
)
from toolkit.kinds.alphametic.syntax.context import Context, Fault
from toolkit.kinds.alphametic.syntax.lexer import (
    RAISED,
    WORD,
    Token,
    split_subscript,
    with_neighbours,
)

# Cyrillic and Greek capitals that are drawn as Latin ones are.
_TWINS = str.maketrans("АВЕКМНОРСТУХІЈЅΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABEKMHOPCTYXIJSABEZHIKMNOPTYX")
_LIKE_SIGNS = frozenset("❌❎✗✘╳✙✚✛")
_BLANKS = ("X", "x", "☐", "◻", "▢", "⬜")  # letters that people also use for any digit
_AS_WORKING = "write N / D = Q; - P = W; …"


def refuse_bare_bracket(tokens: Sequence[Token]) -> None:
    if [token.kind for token in tokens] == [WORD, ")", WORD, "(", WORD]:
        raise Fault(tokens[0], "this division has no working under it; write N ÷ D = Q r R")


def refuse_indices(words: Sequence[Word], tokens: Sequence[Token]) -> None:
    """In `A₂ + A₃ = 7` the subscripts are more likely names than bases."""
    if (based := [word for word in words if word.base]) and all(len(word.places) == 1 for word in based):
        first = next(token for token in tokens if split_subscript(token.text)[1])
        raise Fault(
            first, "a subscript is a base, which one digit does not need; give each unknown its own letter"
        )


def refuse_misreading(
    tokens: Sequence[Token], statement: Sequence[Comparison], earlier: Sequence[Comparison], divides: bool
) -> None:
    """`divides` says that the puzzle has a long division or a root."""
    if (congruence := as_congruence(statement)) and tokens[-1].kind != ")":
        rest, divisor = congruence
        raise Fault(tokens[0], f"is this a congruence? Then write it as X % {divisor} = {rest}")
    if _partial_products(statement, one_for_each_digit=True):
        raise Fault(
            tokens[0],
            "one addend for each digit of the multiplier looks like partial products; write them as"
            " A * B = P + Q = T, or, for a real chain, put ';' between its equations",
        )
    is_step = [token.kind for token in tokens[:4]] == ["-", WORD, "=", WORD] and _length(statement[0].right)
    if is_step and (divides or any(map(starts_a_working, earlier))):
        raise Fault(
            tokens[0],
            "this looks like a step of long working, but the working cannot be read;"
            f" {_AS_WORKING}, or, for a negative number, 0 - P = W",
        )


def as_congruence(chain: Sequence[Comparison]) -> tuple[int, int] | None:
    """The remainder and the divisor, if it has the form `X = 3 mod 7`."""
    match chain:
        case [Comparison(_, "=" | "!=", Call("mod", (Numeral(rest), Numeral(divisor))))]:
            return rest, divisor
        case _:
            return None


def starts_a_working(comparison: Comparison) -> bool:
    """Whether either side is a quotient or a root."""
    return any(map(_is_quotient_or_root, (comparison.left, comparison.right)))


def _is_quotient_or_root(side: Expression) -> bool:
    match side:
        case Product(((1, _), (-1, _))) | Call("sqrt"):
            return True
        case _:
            return False


def _partial_products(chain: Sequence[Comparison], one_for_each_digit: bool) -> bool:
    """Whether it equates a product of two numbers, a sum of several, and something more."""
    if len(chain) != 2 or chain[0].right != chain[1].left or {each.relation for each in chain} != {"="}:
        return False
    for product, added in permutations([chain[0].left, chain[0].right, chain[1].right], 2):
        if isinstance(product, Product) and isinstance(added, Sum) and len(added.terms) > 1:
            lengths = [_length(factor) for sense, factor in product.factors if sense > 0]
            plain = all(sign > 0 and _length(term) for sign, term in added.terms)
            fits = len(added.terms) in lengths if one_for_each_digit else max(lengths) > 1
            if plain and len(lengths) == len(product.factors) == 2 and fits:
                return True
    return False


def _length(expression: Expression) -> int:
    """How many digits a word or a number has. Anything else has none."""
    if isinstance(expression, Numeral):
        return len(str(expression.value))
    return len(expression.places) if isinstance(expression, Word) else 0


def notes_on_signs(tokens: Sequence[Token], base: int) -> Iterator[str]:
    """For each of the parser's tokens that has one meaning here, and another elsewhere."""
    factorials = [token for token in tokens if token.kind == "!"]
    if factorials and factorials[0] is tokens[-1]:
        yield "the '!' at the end is read as a factorial"
    if factorials and any(a.touches(b) and b.text == "!=" for a, b in pairwise(tokens)):
        yield "'!=' is read as 'not equal'; after a factorial, write '! ='"
    if any(token.kind == "%" for token in tokens):
        outside = [token for token in _outside_brackets(tokens) if token.kind in ("+", "-", "%", "=", ";")]
        if any(a.kind in ("+", "-") and b.text.lower() == "mod" for a, b in pairwise(outside)):
            yield "'mod' is taken before '+' and '-'; for the remainder of a sum, write (A + B) mod C"
    if base != 10:
        numbers = [str(int(x.text)) for x in tokens if x.kind in (WORD, RAISED) and x.text.isdecimal()]
        if long := [number for number in numbers if len(number) > 1]:
            yield f"{listing(long, 4)}: a bare number is read in decimal, not in base {base}"


def _outside_brackets(tokens: Sequence[Token]) -> Iterator[Token]:
    depth = 0
    for token in tokens:
        depth += {"(": 1, ")": -1}.get(token.kind, 0)
        if not depth:
            yield token


def note_subscripts(tokens: Sequence[Token], context: Context) -> None:
    """`AB_7` may be in base 7. The tokens are as the lexer made them."""
    found = [each for each in with_neighbours(tokens) if each[1].text == "_" and each[0].kind == WORD]
    bases = [
        (mark, after)
        for before, mark, after in found
        if before.touches(mark) and mark.touches(after) and re.fullmatch("[2-9a-z]|[1-6][0-9]", after.text)
    ]
    is_named = bases and bases[0][1].text.isalpha()  # `AB_b`, unless the whole puzzle is in small letters
    if (
        bases
        and not (is_named and context.text.islower())
        and len(bases) == sum(before.touches(mark) for before, mark, _ in found)
    ):
        mark, base = bases[0]
        advice = "put the puzzle between $ signs" if base.text.isdecimal() else "write the base as a number"
        context.note(
            f"in {context.quoted(mark, base)} the '_' is read as an unknown digit; if it marks base"
            f" {base.text}, {advice}, or leave it out and write (base {base.text}) after the puzzle"
        )


def only_supposed(conditions: Sequence[Condition], elsewhere: Sequence[Word] = ()) -> Comparison | None:
    """In `if SEND + MORE = MONEY then M = 1`, the sum need not hold, which few would mean."""

    def long_words(comparisons: Iterable[Comparison]) -> set[Word]:
        return {word for each in comparisons for word in words_of(each.left, each.right, shortest=2)}

    premises = [x.parts[0] for x in conditions if isinstance(x, Logic) and x.connective == "if"]
    if not premises:
        return None
    known = {*elsewhere, *long_words(each for each in conditions if isinstance(each, Comparison))}
    equations = (x for x in comparisons_in(premises) if x.relation == "=" and not isinstance(x.left, Call))
    return next((each for each in equations if (own := long_words([each])) and not own & known), None)


def notes_on_meaning(comparisons: Sequence[Comparison], letters: Sequence[str]) -> Iterator[str]:
    if _could_be_long_division(comparisons):
        yield (
            "the division is read as exact, and each subtraction as an equation of its own;"
            f" for a long division, {_AS_WORKING}"
        )
    if signs := [letter for letter in letters if letter in _LIKE_SIGNS]:
        yield f"{signs[0]} is read as a letter; for a sign, write '*' or '+'"
    seen: dict[str, str] = {}
    for letter in letters if not "".join(letters).isascii() else ():
        twin = seen.setdefault(unicodedata.normalize("NFKC", letter).translate(_TWINS), letter)
        if twin != letter:
            names = listing([f"{x} ({unicodedata.name(x[0], 'unnamed').lower()})" for x in (twin, letter)])
            yield f"{names} look alike, but are read as different letters; if they are one, type it one way"


def _could_be_long_division(comparisons: Sequence[Comparison]) -> bool:
    """Whether there is a division and a subtraction. With an addition too, it is more likely a grid."""
    signs = set()
    for each in comparisons:
        match each:
            case Comparison(Product(((1, a), (sign, b))) | Sum(((1, a), (sign, b))) as left, "=", result):
                if all(map(_length, (a, b, result))):
                    signs.add((type(left), sign))
    return {(Product, -1), (Sum, -1)} <= signs and (Sum, 1) not in signs


def if_no_solution(
    comparisons: Sequence[Comparison], words: Sequence[Word], tokens: Sequence[Token]
) -> Iterator[str]:
    """`words` includes those of a working. The tokens are as the parser had them."""
    letters = [x for word in words for x in word.places if isinstance(x, str)]
    if len(letters) > 2 and len(set(letters)) == 1 and letters[0] in _BLANKS:
        yield f"every {letters[0].lower()} was taken as the same digit; for unknown digits, write '?'"
    match comparisons:
        case [
            Comparison(Product(((1, _), (-1, _))), "=", _),
            Comparison(Word(), "=", Word() | Numeral()),
            *_,
        ]:
            yield f"it looks like a long division without its minus signs; {_AS_WORKING}"
    if any(_partial_products(pair, one_for_each_digit=False) for pair in pairwise(comparisons)):
        yield "the addends were added as they stand; for partial products, write A * B = P + Q = T"
    says_mod = any(token.kind == "%" and token.text.lower() == "mod" for token in tokens)
    if says_mod and any(isinstance(each.right, Call) and each.right.name == "mod" for each in comparisons):
        yield "A = B mod C was taken as A = B % C; for a congruence, write A % C = B % C"
