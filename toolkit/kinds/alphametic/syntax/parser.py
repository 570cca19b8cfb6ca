"""The parser of a whole puzzle. It builds on those of conditions and of expressions.

    puzzle = (working | condition) {";" condition}

    working        = (multiplication | (division | root) (REMAINDER WORD | {step})) {REMARK}
    multiplication = WORD "*" WORD "=" WORD {"+" WORD} "=" WORD
    division       = WORD ("/" | ":") WORD "=" WORD
    root           = ("√" | "∛") radicand "=" WORD | radicand "gives root" WORD
    radicand       = WORD {"'" WORD}
    step           = [";"] "-" WORD ["=" WORD]

Some workings are also statements, such as `AB / C = D - E`. `working_builder.is_meant` says which.
"""

from collections.abc import Sequence

from toolkit.kinds.alphametic.ast import (
    Comparison,
    Condition,
    Logic,
    Word,
)
from toolkit.kinds.alphametic.syntax import printer
from toolkit.kinds.alphametic.syntax.ambiguities import refuse_misreading
from toolkit.kinds.alphametic.syntax.condition_parser import ConditionParser
from toolkit.kinds.alphametic.syntax.context import Context, Fault
from toolkit.kinds.alphametic.syntax.expression_parser import END
from toolkit.kinds.alphametic.syntax.lexer import (
    GIVES_ROOT,
    OR,
    REMAINDER,
    REMARK,
    THEN,
    WORD,
    Token,
)
from toolkit.kinds.alphametic.syntax.working_candidates import Draft, DraftStep

_ONE_WORKING = "a puzzle holds one long working; put it first"


class Parser(ConditionParser):
    """`working` is one that came before the tokens."""

    def __init__(self, tokens: Sequence[Token], context: Context, working: Draft | None = None) -> None:
        super().__init__(tokens, context)
        self._follow(working)
        self.first_statement = 0  # the position of its first token
        self._chains: list[Comparison] = []  # all that are parsed so far

    def _follow(self, working: Draft | None) -> None:
        self.draft = working
        self._maker.skip(working.words if working else ())

    def puzzle(self) -> list[Condition]:
        conditions: list[Condition] = []
        while True:
            while self._accept(";"):
                pass
            if self._next.kind == END and (conditions or self.draft):
                return conditions
            start, words = self._next, len(self.words)
            if draft := self.working():
                if conditions or self.draft:
                    raise Fault(start, _ONE_WORKING)
                self._follow(draft)
                self.first_statement = self._at
                continue
            statement = self._condition()
            self._expect_end(";")
            if self._next.is_and and any(isinstance(each, Logic) for each in statement):
                raise Fault(self._next, "a plain condition must follow this 'and', on the same line")
            if self.is_reworded:
                _require_unknowns_in_order(self.words[words:], statement, start)
            conditions += statement

    def _check_chain(self, tokens: Sequence[Token], chain: Sequence[Comparison]) -> None:
        self._expect_end(";", OR, THEN, ",", ")")
        refuse_misreading(tokens, chain, self._chains, self.draft is not None and self.draft.sign != "*")
        self._chains += chain

    def _check_conjunct(self) -> None:
        start = self._next
        if self.working():
            raise Fault(start, _ONE_WORKING)

    # Long working

    def working(self) -> Draft | None:
        """The working that starts here, or None with no token taken."""
        start = self._at
        if draft := self._multiplication() or self._division_or_root():
            from toolkit.kinds.alphametic.syntax.working_builder import is_meant

            while remark := self._accept(REMARK):
                draft = draft._replace(remarks=(*draft.remarks, *remark))
            if self._next.kind in (";", END) and is_meant(draft, self._context):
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
            if self._next.kind in (";", REMARK, END):
                count, end = len(steps), self._at
        self._at = end
        return steps[:count]


def _require_unknowns_in_order(typed: Sequence[Word], statement: Sequence[Condition], start: Token) -> None:
    """A `?` has no name, so the printed puzzle can show it only once, and only in its turn."""
    unknowns = printer.unknowns_in(typed)
    if unknowns and printer.unknowns_in(printer.spelling_of(statement)) != unknowns:
        raise Fault(start, "with an unknown digit, write this as separate, plain conditions")
