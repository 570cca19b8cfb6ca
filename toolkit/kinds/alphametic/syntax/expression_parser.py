"""The parser of expressions: recursive descent over settled tokens. Text is never evaluated.

sum     = product {("+" | "-") product}
product = factor {("*" | "/" | "%") factor | touching "(" sum ")"}
factor  = ("-" | "√") factor | atom ["!"] [RAISED | "^" factor]
atom    = WORD | FUNCTION "(" sum {"," sum} ")" | "(" sum ")"
"""

from collections.abc import Callable, Sequence

from toolkit.core import limits
from toolkit.core.text import listing
from toolkit.kinds.alphametic.ast import (
    TOO_DEEP,
    TOO_LARGE,
    Call,
    Expression,
    Numeral,
    Power,
    Product,
    Sum,
    Word,
    past_limits,
)
from toolkit.kinds.alphametic.functions import CALLED, FACTS, FUNCTIONS
from toolkit.kinds.alphametic.syntax.context import Context, Fault, Malformed
from toolkit.kinds.alphametic.syntax.diagnostics import CONGRUENCE, unexpected
from toolkit.kinds.alphametic.syntax.lexer import (
    FUNCTION,
    OPERAND_STARTS,
    RAISED,
    WORD,
    Token,
    split_subscript,
)
from toolkit.kinds.alphametic.syntax.words import WordMaker

END = "end"


class ExpressionParser:
    """`words` collects the words in reading order."""

    def __init__(self, tokens: Sequence[Token], context: Context) -> None:
        end = tokens[-1].end if tokens else len(context.text.rstrip())
        self._tokens = [*tokens, Token(END, "", end, end)]
        self._at = self._depth = 0
        self._context, self._maker = context, WordMaker(context)
        self.words: list[Word] = []
        # A letter by itself may be a digit of a word with a larger base.
        subscripts = (split_subscript(token.text)[1] for token in tokens if not token.text.isascii())
        self._ceiling = max([context.options.ceiling, *(int(x) for x in subscripts if 0 < len(x) <= 2)])

    def expression(self) -> Expression:
        """The tokens, as one expression."""
        expression = self._side()
        self._expect_end()
        return expression

    # Tokens

    @property
    def _next(self) -> Token:
        return self._tokens[self._at]

    @property
    def _last(self) -> Token:
        return self._tokens[self._at - 1]

    def _ahead(self, steps: int) -> Token:
        return self._tokens[min(self._at + steps, len(self._tokens) - 1)]

    def _take(self) -> Token:
        self._at += 1
        return self._last

    def _accept(self, *kinds: str) -> list[Token]:
        """The next tokens, taken, if they are of these kinds. If not, none."""
        ahead = self._tokens[self._at : self._at + len(kinds)]
        if tuple([token.kind for token in ahead]) != kinds:
            return []
        self._at += len(kinds)
        return ahead

    def _expect_end(self, *also: str) -> None:
        if self._next.kind == "(" and self._tokens[self._at + 1].text.lower() == "mod":
            raise Fault(self._next, CONGRUENCE)
        if self._next.kind in (WORD, *OPERAND_STARTS):
            raise Malformed(self._next, "an operator is missing here; write '*' for times")
        if self._next.kind not in (END, *also):
            raise unexpected(self._next)

    # Expressions

    def _side(self) -> Expression:
        start = self._next
        return self._checked(self._sum(), start)

    def _checked(self, expression: Expression, start: Token) -> Expression:
        if problem := past_limits(expression, self._ceiling):
            advice = "; if that '!' is no factorial, drop it" if self._last.kind == "!" else ""
            raise Fault(start, problem + advice)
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
            if self._next.kind != "(":
                sign = self._take().kind
            first, factor = self._next, self._factor()
            if sign == "%":
                factors = [(1, Call("mod", (_product_of(factors), factor)))]
            else:
                factors.append((1 if sign == "*" else -1, factor))
        return _product_of(factors)

    def _implies_times(self, sign: str, first: Token, factor: Expression) -> bool:
        """Whether a bracket touches a number or a bracket, as in `7(FRYHAM)`. `first` starts the factor."""
        if self._next.kind != "(" or self._last.kind not in (WORD, ")") or not self._last.touches(self._next):
            return False
        if sign != "*" or isinstance(factor, Power) or first.kind == "√":
            raise Fault(self._next, "it is not clear what this bracket multiplies; write '*'")
        return True

    def _factor(self) -> Expression:
        if self._next.kind in ("-", "√"):
            sign, inner = self._take(), self._nested(self._factor)
            return Sum(((-1, inner),)) if sign.kind == "-" else Call("sqrt", (inner,))
        atom = self._atom()
        if self._next.kind == "!":
            self._take()
            atom = Call("factorial", (atom,))
        if self._next.kind == RAISED:
            return Power(atom, self._numeral())
        if self._next.kind != "^":
            return atom
        self._take()
        return Power(atom, self._nested(self._factor))

    def _nested(self, rule: Callable[[], Expression]) -> Expression:
        self._depth += 1
        if self._depth > limits.DEPTH:
            raise Fault(self._next, TOO_DEEP)
        inner = rule()
        self._depth -= 1
        return inner

    def _atom(self) -> Expression:
        token = self._next
        if token.kind == FUNCTION:
            if token.text in FACTS:
                raise Fault(token, f"{token.text}(…) is a condition by itself; put ';' before it")
            return self._call()
        if token.kind == "(":
            self._take()
            inner = self._nested(self._sum)
            self._close(token)
            return inner
        if token.kind != WORD:
            raise Malformed(token, "expected a word, a number or '('")
        if token.text.isdecimal():
            return self._numeral()
        self._take()
        if self._next.kind == "(":
            advice = "write '*' before the bracket for times, and leave out any other remark in brackets"
            raise Fault(token, f"the functions are {listing(CALLED)}; {advice}")
        self.words.append(word := self._maker.word(token))
        return word

    def _call(self) -> Call:
        name, opening = self._take(), self._take()
        arguments = [self._nested(self._sum)]
        while self._accept(","):
            arguments.append(self._nested(self._sum))
        self._close(opening)
        if not (function := FUNCTIONS[name.text]).takes(len(arguments)):
            wanted = "two numbers or more" if function.takes_more else "one number"
            raise Fault(name, f"{name.text} takes {wanted}")
        return Call(name.text, tuple(arguments))

    def _numeral(self) -> Numeral:
        if len(self._next.text) > limits.VALUE_BITS:
            raise Fault(self._next, TOO_LARGE)
        return Numeral(int(self._take().text))

    def _close(self, opening: Token) -> None:
        if not self._accept(")"):
            raise Malformed(opening, "this '(' is not closed")


def _product_of(factors: list[tuple[int, Expression]]) -> Expression:
    return Product(tuple(factors)) if len(factors) > 1 else factors[0][1]
