"""Parse the tokens of an alphametic into comparisons. Text is never evaluated."""

from collections.abc import Callable
from itertools import pairwise

from toolkit.core import limits
from toolkit.core.errors import PuzzleError
from toolkit.core.text import error_at, listing
from toolkit.kinds.alphametic.expression import (
    RELATIONS,
    TOO_DEEP,
    TOO_LARGE,
    Call,
    Comparison,
    Expression,
    Numeral,
    Power,
    Product,
    Sum,
    Word,
    past_limits,
)
from toolkit.kinds.alphametic.functions import CALLED, FACTS
from toolkit.kinds.alphametic.misreadings import misread_congruence, misread_working
from toolkit.kinds.alphametic.tokens import (
    DIVISIBLE,
    FUNCTION,
    IS,
    IS_NOT,
    NOT,
    RAISED,
    WORD,
    Token,
    ambiguous_at,
)
from toolkit.kinds.alphametic.words import WordMaker

_END = "end"
_MISSING = "an operator is missing here; write '*' for times"


class Parser:
    """Recursive descent. `spelling` collects the tokens, evenly spaced, for showing the puzzle back."""

    def __init__(self, tokens: list[Token], words: WordMaker) -> None:
        self._words, self._text = words, words.text
        self._last = Token(_END, "", len(self._text.rstrip()))
        self._tokens = [self._last, *reversed(tokens)]
        self._depth = 0
        self.spelling: list[str | Word] = []

    def system(self) -> list[Comparison]:
        comparisons: list[Comparison] = []
        while True:
            while self._next.kind == ";":
                self._take("")
            if comparisons and self._next.kind == _END:
                return comparisons
            self.spelling += ["; "] if comparisons else []
            start, statement = self._next.offset, self._statement()
            if message := misread_working(statement, comparisons) or misread_congruence(statement):
                raise self._ambiguous(start, message)
            comparisons += statement
            self._expect_end(";")

    def expression(self) -> Expression:
        expression = self._side()
        self._expect_end()
        return expression

    @property
    def _next(self) -> Token:
        return self._tokens[-1]

    def _take(self, spelt: str | None = None) -> Token:
        self._last = self._tokens.pop()
        if spelt != "":
            self.spelling.append(spelt or f" {self._last.kind} ")
        return self._last

    def _ambiguous(self, offset: int, message: str) -> PuzzleError:
        return ambiguous_at(self._text, offset, message)

    def _expect_end(self, *also: str) -> None:
        if self._next.kind in (WORD, FUNCTION, "(", "√"):
            raise error_at(self._text, self._next.offset, _MISSING)
        if self._next.kind not in (_END, *also):
            raise error_at(self._text, self._next.offset, f"unexpected {self._next.text!r}")

    def _statement(self) -> list[Comparison]:
        if self._next.kind == NOT:
            self._take("not ")
            return [self._fact(holds=False)]
        if self._next.kind == FUNCTION and self._next.text in FACTS:
            return [self._fact(holds=True)]
        start = self._next.offset
        sides, relations = [self._side()], []
        if self._next.kind in (IS, IS_NOT):
            return [self._in_words(sides[0], start)]
        while self._next.kind in RELATIONS:
            relations.append(self._take().kind)
            sides.append(self._side())
        if not relations:
            self._expect_end(";")
            raise error_at(self._text, self._next.offset, "expected '=' and another side")
        return [Comparison(a, rel, b) for (a, b), rel in zip(pairwise(sides), relations, strict=True)]

    def _fact(self, holds: bool) -> Comparison:
        opening = self._take("(") if self._next.kind == "(" else None
        if self._next.kind != FUNCTION or self._next.text not in FACTS:
            raise self._ambiguous(self._next.offset, "'not' goes before a fact, as in not prime(X)")
        name = self._take(self._next.text)
        fact = self._checked(Call(name.text, (self._atom(),)), name.offset)
        if opening:
            self._close(opening)
        return Comparison(fact, "=", Numeral(int(holds)))

    def _in_words(self, subject: Expression, start: int) -> Comparison:
        article = "a " if self._next.text in ("square", "cube") else ""
        phrase = self._take(f" {self._next.kind} {article}{self._next.text}")
        if phrase.text != DIVISIBLE:
            fact = self._checked(Call(phrase.text, (subject,)), start)
            return Comparison(fact, "=", Numeral(int(phrase.kind == IS)))
        self.spelling.append(" ")
        rest = self._checked(Call("mod", (subject, self._side())), start)
        return Comparison(rest, "=" if phrase.kind == IS else "!=", Numeral(0))

    def _side(self) -> Expression:
        start = self._next.offset
        return self._checked(self._sum(), start)

    def _checked(self, expression: Expression, start: int) -> Expression:
        if problem := past_limits(expression, self._words.base):
            advice = "; if that '!' is no factorial, drop it" if self._last.kind == "!" else ""
            raise self._ambiguous(start, problem + advice)
        return expression

    def _sum(self) -> Expression:
        terms = [(1, self._product())]
        while self._next.kind in ("+", "-"):
            terms.append((1 if self._take().kind == "+" else -1, self._product()))
        return Sum(tuple(terms)) if len(terms) > 1 else terms[0][1]

    def _product(self) -> Expression:
        first = self._next
        factors = [(1, self._factor())]
        sign = "*"
        while self._next.kind in ("*", "/", "%") or self._implies_times(sign, first, factors[-1][1]):
            if self._next.kind == "(":
                self.spelling.append(" * ")
            else:
                sign = self._take().kind
            first, factor = self._next, self._factor()
            if sign == "%":
                factors = [(1, Call("mod", (_product_of(factors), factor)))]
            else:
                factors.append((1 if sign == "*" else -1, factor))
        return _product_of(factors)

    def _implies_times(self, sign: str, first: Token, factor: Expression) -> bool:
        """Whether a bracket touches a number or a bracket, as in `7(FRYHAM)`. `first` starts the factor."""
        if (
            self._next.kind != "("
            or self._next.offset != self._last.end
            or self._last.kind not in (WORD, ")")
        ):
            return False
        if sign != "*" or isinstance(factor, Power) or first.kind == "√":
            raise self._ambiguous(
                self._next.offset, "it is not clear what this bracket multiplies; write '*'"
            )
        return True

    def _factor(self) -> Expression:
        if self._next.kind == "+" and (not self.spelling or self.spelling[-1] in ("; ", " = ")):
            self._take("")
        if self._next.kind == "-":
            self._take("-")
            return Sum(((-1, self._nested(self._factor)),))
        if self._next.kind == "√":
            self._take("√")
            return Call("sqrt", (self._nested(self._factor),))
        atom = self._atom()
        if self._next.kind == "!":
            self._take("!")
            atom = Call("factorial", (atom,))
        if self._next.kind == RAISED:
            self.spelling.append(" ^ ")
            return Power(atom, self._numeral())
        if self._next.kind != "^":
            return atom
        self._take()
        return Power(atom, self._nested(self._factor))

    def _nested(self, rule: Callable[[], Expression]) -> Expression:
        self._depth += 1
        if self._depth > limits.DEPTH:
            raise self._ambiguous(self._next.offset, TOO_DEEP)
        inner = rule()
        self._depth -= 1
        return inner

    def _atom(self) -> Expression:
        token = self._next
        if token.kind == FUNCTION:
            if token.text in FACTS:
                raise self._ambiguous(
                    token.offset, f"{token.text}(…) is a condition by itself; put ';' before it"
                )
            return Call(self._take(token.text).text, (self._atom(),))
        if token.kind == "(":
            self._take("(")
            inner = self._nested(self._sum)
            self._close(token)
            return inner
        if token.kind != WORD:
            raise error_at(self._text, token.offset, "expected a word, a number or '('")
        if token.text.isdecimal():
            return self._numeral()
        self._take("")
        if self._next.kind == "(":
            message = f"the functions are {listing(CALLED)}; for times, write '*' before the bracket"
            raise self._ambiguous(token.offset, message)
        self.spelling.append(word := self._words.word(token.text, token.offset))
        return word

    def _numeral(self) -> Numeral:
        if len(self._next.text) > limits.VALUE_BITS:
            raise self._ambiguous(self._next.offset, TOO_LARGE)
        value = int(self._next.text)
        self._take(str(value))
        return Numeral(value)

    def _close(self, opening: Token) -> None:
        if self._next.kind != ")":
            raise error_at(self._text, opening.offset, "this '(' is not closed")
        self._take(")")


def _product_of(factors: list[tuple[int, Expression]]) -> Expression:
    return Product(tuple(factors)) if len(factors) > 1 else factors[0][1]
