"""Parse the tokens of an alphametic into comparisons. Text is never evaluated."""

from collections.abc import Callable
from itertools import pairwise, permutations

from toolkit.core import limits
from toolkit.core.text import error_at, upper
from toolkit.kinds.alphametic.expression import (
    RELATIONS,
    Comparison,
    Expression,
    Numeral,
    Place,
    Power,
    Product,
    Sum,
    Word,
    magnitude,
)
from toolkit.kinds.alphametic.tokens import WORD, Token, ambiguous_at, places_of

_END = "end"
_TOO_LARGE = f"a value here could pass the limit of {limits.VALUE_BITS:,} bits"


class Parser:
    """Recursive descent. `spelling` collects the tokens, evenly spaced, for showing the puzzle back."""

    def __init__(self, text: str, tokens: list[Token], base: int, case_sensitive: bool) -> None:
        self._text, self._base, self._case_sensitive = text, base, case_sensitive
        self._tokens = [Token(_END, "", len(text.rstrip())), *reversed(tokens)]
        self._depth = 0
        self._wildcards = 0
        self.spelling: list[str | Word] = []

    def system(self) -> list[Comparison]:
        comparisons: list[Comparison] = []
        while True:
            while self._next.kind == ";":
                self._tokens.pop()
            if comparisons and self._next.kind == _END:
                return comparisons
            self.spelling += ["; "] if comparisons else []
            comparisons += self._chain()
            self._expect_end(";")

    def objective(self) -> Expression:
        expression = self._side()
        self._expect_end()
        return expression

    @property
    def _next(self) -> Token:
        return self._tokens[-1]

    def _take(self, spaced: bool = True) -> str:
        kind = self._tokens.pop().kind
        self.spelling.append(f" {kind} " if spaced else kind)
        return kind

    def _expect_end(self, *also: str) -> None:
        if self._next.kind in (WORD, "("):
            raise error_at(self._text, self._next.offset, "an operator is missing here; write '*' for times")
        if self._next.kind not in (_END, *also):
            raise error_at(self._text, self._next.offset, f"unexpected {self._next.text!r}")

    def _chain(self) -> list[Comparison]:
        start = self._next.offset
        sides, relations = [self._side()], []
        while self._next.kind in RELATIONS:
            relations.append(self._take())
            sides.append(self._side())
        if not relations:
            self._expect_end(";")
            raise error_at(self._text, self._next.offset, "expected '=' and another side")
        if set(relations) == {"="} and len(sides) == 3 and _has_partial_products(sides):
            message = (
                "one addend for each digit of the multiplier looks like partial products, which are not"
                " supported; write each as an equation (AB * D = EF; AB * C = GH; AB * CD = IJK),"
                " or, for a real chain, put ';' between its equations"
            )
            raise ambiguous_at(self._text, start, message)
        return [Comparison(a, rel, b) for (a, b), rel in zip(pairwise(sides), relations, strict=True)]

    def _side(self) -> Expression:
        start = self._next.offset
        side = self._sum()
        try:
            magnitude(side, self._base, limits.VALUE_BITS)
        except OverflowError:
            raise ambiguous_at(self._text, start, _TOO_LARGE) from None
        return side

    def _sum(self) -> Expression:
        terms = [(1, self._product())]
        while self._next.kind in ("+", "-"):
            terms.append((1 if self._take() == "+" else -1, self._product()))
        return Sum(tuple(terms)) if len(terms) > 1 else terms[0][1]

    def _product(self) -> Expression:
        factors = [(1, self._factor())]
        while self._next.kind in ("*", "/"):
            factors.append((1 if self._take() == "*" else -1, self._factor()))
        return Product(tuple(factors)) if len(factors) > 1 else factors[0][1]

    def _factor(self) -> Expression:
        if self._next.kind == "+" and (not self.spelling or self.spelling[-1] in ("; ", " = ")):
            self._tokens.pop()
        if self._next.kind == "-":
            self._take(spaced=False)
            return Sum(((-1, self._nested(self._factor)),))
        atom = self._atom()
        if self._next.kind != "^":
            return atom
        self._take()
        return Power(atom, self._nested(self._factor))

    def _nested(self, rule: Callable[[], Expression]) -> Expression:
        self._depth += 1
        if self._depth > limits.DEPTH:
            raise ambiguous_at(
                self._text, self._next.offset, f"nested deeper than the limit of {limits.DEPTH}"
            )
        inner = rule()
        self._depth -= 1
        return inner

    def _atom(self) -> Expression:
        token = self._next
        if token.kind == "(":
            self._take(spaced=False)
            inner = self._nested(self._sum)
            if self._next.kind != ")":
                raise error_at(self._text, token.offset, "this '(' is not closed")
            self._take(spaced=False)
            return inner
        if token.kind != WORD:
            raise error_at(self._text, token.offset, "expected a word, a number or '('")
        self._tokens.pop()
        if self._next.kind == "(":
            message = "WORD(…) is not supported: write '*' for times, and ^ for powers and roots"
            raise ambiguous_at(self._text, self._next.offset, message)
        if len(token.text) > limits.VALUE_BITS:
            raise ambiguous_at(self._text, token.offset, _TOO_LARGE)
        if token.text.isdecimal():
            self.spelling.append(str(int(token.text)))
            return Numeral(int(token.text))
        spelt = token.text if self._case_sensitive else upper(token.text)
        word = Word(tuple(self._place(each, token) for each in places_of(spelt)))
        self.spelling.append(word)
        return word

    def _place(self, character: str, token: Token) -> Place:
        if character == "?":
            self._wildcards += 1
            return f"?{self._wildcards}"
        if character[0].isalpha():
            return character
        if not character.isdecimal() or int(character) >= self._base:
            raise ambiguous_at(self._text, token.offset, f"{character} is not a digit in base {self._base}")
        return int(character)


def _has_partial_products(sides: list[Expression]) -> bool:
    for product, added in permutations(sides, 2):
        if isinstance(product, Product) and isinstance(added, Sum) and len(added.terms) > 1:
            lengths = [_length(factor) for sense, factor in product.factors if sense > 0]
            plain = all(sign > 0 and _length(term) for sign, term in added.terms)
            if plain and len(lengths) == len(product.factors) == 2 and len(added.terms) in lengths:
                return True
    return False


def _length(expression: Expression) -> int:
    if isinstance(expression, Numeral):
        return len(str(expression.value))
    return len(expression.places) if isinstance(expression, Word) else 0
