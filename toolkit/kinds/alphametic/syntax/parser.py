"""The parser: recursive descent over settled tokens. Text is never evaluated.

    puzzle    = (working | statement) {";" statement}
    statement = fact | sum "is" ["not"] property | sum relation sum {relation sum}
    fact      = ["not"] (FACT atom | "(" FACT atom ")")
    property  = FACT | "divisible by" sum
    sum       = product {("+" | "-") product}
    product   = factor {("*" | "/" | "%") factor | touching "(" sum ")"}
    factor    = ("-" | "√") factor | atom ["!"] [RAISED | "^" factor]
    atom      = WORD | FUNCTION atom | "(" sum ")"

    working        = (multiplication | (division | root) (REMAINDER WORD | {step})) {REMARK}
    multiplication = WORD "*" WORD "=" WORD {"+" WORD} "=" WORD
    division       = WORD ("/" | ":") WORD "=" WORD
    root           = ("√" | "∛") radicand "=" WORD | radicand "gives root" WORD
    radicand       = WORD {"'" WORD}
    step           = [";"] "-" WORD ["=" WORD]

Some workings are also statements, such as `AB / C = D - E`. `working_builder.is_meant` says which.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise

from toolkit.core import limits
from toolkit.core.text import listing
from toolkit.kinds.alphametic.ast import (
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
from toolkit.kinds.alphametic.syntax.ambiguities import refuse_misreading
from toolkit.kinds.alphametic.syntax.context import Context, Fault, Malformed
from toolkit.kinds.alphametic.syntax.diagnostics import CONGRUENCE, unexpected
from toolkit.kinds.alphametic.syntax.keywords import DIVISIBLE
from toolkit.kinds.alphametic.syntax.lexer import (
    FUNCTION,
    GIVES_ROOT,
    IS,
    IS_NOT,
    NOT,
    OPERAND_STARTS,
    RAISED,
    RELATION_SIGNS,
    REMAINDER,
    REMARK,
    WORD,
    Token,
)
from toolkit.kinds.alphametic.syntax.words import WordMaker
from toolkit.kinds.alphametic.syntax.working_candidates import Draft, DraftStep

_END = "end"


class Parser:
    """`words` collects the puzzle's words in reading order. `working` is one that came before the tokens."""

    def __init__(self, tokens: Sequence[Token], context: Context, working: Draft | None = None) -> None:
        end = tokens[-1].end if tokens else len(context.text.rstrip())
        self._tokens = [*tokens, Token(_END, "", end, end)]
        self._at = self._depth = 0
        self._context, self._maker = context, WordMaker(context)
        self._follow(working)
        self.words: list[Word] = []
        self.first_statement = 0  # the position of its first token

    def _follow(self, working: Draft | None) -> None:
        self.draft = working
        self._maker.skip(working.words if working else ())

    # Tokens

    @property
    def _next(self) -> Token:
        return self._tokens[self._at]

    @property
    def _last(self) -> Token:
        return self._tokens[self._at - 1]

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
        if self._next.kind not in (_END, *also):
            raise unexpected(self._next)

    # The puzzle

    def puzzle(self) -> list[Comparison]:
        comparisons: list[Comparison] = []
        while True:
            while self._accept(";"):
                pass
            if self._next.kind == _END and (comparisons or self.draft):
                return comparisons
            start = self._at
            if draft := self.working():
                if comparisons or self.draft:
                    raise Fault(self._tokens[start], "a puzzle holds one long working; put it first")
                self._follow(draft)
                self.first_statement = self._at
                continue
            statement = self._statement()
            self._expect_end(";")
            divides = self.draft is not None and self.draft.sign != "*"
            refuse_misreading(self._tokens[start : self._at], statement, comparisons, divides)
            comparisons += statement

    def expression(self) -> Expression:
        expression = self._side()
        self._expect_end()
        return expression

    # Long working

    def working(self) -> Draft | None:
        """The working that starts here, or None with no token taken."""
        start = self._at
        if draft := self._multiplication() or self._division_or_root():
            from toolkit.kinds.alphametic.syntax.working_builder import is_meant

            while remark := self._accept(REMARK):
                draft = draft._replace(remarks=(*draft.remarks, *remark))
            if self._next.kind in (";", _END) and is_meant(draft, self._context):
                return draft
        self._at = start
        return None

    def _multiplication(self) -> Draft | None:
        start = self._at
        if head := self._accept(WORD, "*", WORD, "=", WORD):
            steps = [DraftStep(head[-1])]
            while added := self._accept("+", WORD):
                steps.append(DraftStep(added[-1]))
            if total := self._accept("=", WORD):
                return Draft("*", total[-1:], head[0], head[2], steps)
        self._at = start
        return None

    def _division_or_root(self) -> Draft | None:
        if head := self._accept(WORD, "/", WORD, "=", WORD) or self._accept(WORD, ":", WORD, "=", WORD):
            draft = Draft("/", head[:1], head[2], head[4], [])
        else:
            sign = self._accept("√") or self._accept("∛")
            groups = self._accept(WORD)
            while groups and (group := self._accept("'", WORD)):
                groups += group[1:]
            if not groups or not (answer := self._accept("=" if sign else GIVES_ROOT, WORD)):
                return None
            draft = Draft((sign or answer)[0].kind, groups, None, answer[1], [])
        if remainder := self._accept(REMAINDER, WORD):
            return draft._replace(remainder=remainder[1])
        draft = draft._replace(steps=self._steps())
        is_equation = draft.sign in ("/", "√") and len(draft.total) == 1 and not draft.steps
        return None if is_equation and self._next.kind != REMARK else draft

    def _steps(self) -> list[DraftStep]:
        """As many as end where a statement can."""
        steps: list[DraftStep] = []
        count, end = 0, self._at
        while step := self._accept("-", WORD) or self._accept(";", "-", WORD):
            difference = self._accept("=", WORD)
            steps.append(DraftStep(step[-1], difference[1] if difference else None, step[0].kind == ";"))
            if self._next.kind in (";", REMARK, _END):
                count, end = len(steps), self._at
        self._at = end
        return steps[:count]

    # Statements

    def _statement(self) -> list[Comparison]:
        if self._accept(NOT):
            return [self._fact(holds=False)]
        if self._next.kind == FUNCTION and self._next.text in FACTS:
            return [self._fact(holds=True)]
        start = self._next
        sides, relations = [self._side()], []
        if self._next.kind in (IS, IS_NOT):
            return [self._property(sides[0], start)]
        while self._next.kind in RELATION_SIGNS:
            relations.append(self._take().kind)
            sides.append(self._side())
        if not relations:
            self._expect_end(";")
            raise Malformed(self._next, "expected '=' and another side")
        return [Comparison(a, rel, b) for (a, b), rel in zip(pairwise(sides), relations, strict=True)]

    def _fact(self, holds: bool) -> Comparison:
        opening = self._accept("(")
        if self._next.kind != FUNCTION or self._next.text not in FACTS:
            raise Fault(self._next, "'not' goes before a fact, as in not prime(X)")
        name = self._take()
        fact = self._checked(Call(name.text, (self._atom(),)), name)
        if opening:
            self._close(opening[0])
        return Comparison(fact, "=", Numeral(int(holds)))

    def _property(self, subject: Expression, start: Token) -> Comparison:
        phrase = self._take()
        if phrase.text != DIVISIBLE:
            fact = self._checked(Call(phrase.text, (subject,)), start)
            return Comparison(fact, "=", Numeral(int(phrase.kind == IS)))
        rest = self._checked(Call("mod", (subject, self._side())), start)
        return Comparison(rest, "=" if phrase.kind == IS else "!=", Numeral(0))

    # Expressions

    def _side(self) -> Expression:
        start = self._next
        return self._checked(self._sum(), start)

    def _checked(self, expression: Expression, start: Token) -> Expression:
        if problem := past_limits(expression, self._context.options.base):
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
            return Call(self._take().text, (self._atom(),))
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

    def _numeral(self) -> Numeral:
        if len(self._next.text) > limits.VALUE_BITS:
            raise Fault(self._next, TOO_LARGE)
        return Numeral(int(self._take().text))

    def _close(self, opening: Token) -> None:
        if not self._accept(")"):
            raise Malformed(opening, "this '(' is not closed")


def _product_of(factors: list[tuple[int, Expression]]) -> Expression:
    return Product(tuple(factors)) if len(factors) > 1 else factors[0][1]
