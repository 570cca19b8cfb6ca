"""The parser of conditions: logic, and the little English of `ONE and NINE are odd squares`.

    condition   = conjunction {"or" conjunction}
    conjunction = clause {"and" clause}
    clause      = "if" condition "then" condition | COUNT "(" condition {"," condition} ")"
                | ["not"] ("(" condition ")" | FACT "(" sum ")")
                | sum relation sum {relation sum} | sum ["not"] set | sum "divides" sum
                | sum "is" predicates | sum {"," sum} "and" sum "are" predicates
    predicates  = predicate [{"," predicate} ("and" | "or") predicate]
    predicate   = ["not"] (FACT {FACT} | {FACT} (("divisible by" | "factor of") sum | COMPARATIVE quantity)
                | quantity | set)
    quantity    = ("twice" | sum "times") factor | sum [("more than" | "less than") quantity]
    set         = "in" "{" sum {"," sum} "}"

Each rule returns a list of conditions that must all hold, so `and` needs a node only inside another.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from toolkit.kinds.alphametic.ast import (
    COUNTING,
    DEEPEST_LOGIC,
    Call,
    Comparison,
    Condition,
    Connective,
    Expression,
    Logic,
    Numeral,
    Product,
    Sum,
    is_fact,
)
from toolkit.kinds.alphametic.functions import FACTS
from toolkit.kinds.alphametic.syntax.context import Context, Fault, Malformed
from toolkit.kinds.alphametic.syntax.expression_parser import END, ExpressionParser
from toolkit.kinds.alphametic.syntax.keywords import (
    COMMA_AND,
    COMPARATIVES,
    DIVISIBLE,
    FACTOR,
    TWICE,
    is_named_fact,
    states_something,
)
from toolkit.kinds.alphametic.syntax.lexer import (
    ARITHMETIC_SIGNS,
    COUNT,
    DIVIDES,
    FUNCTION,
    IF,
    IN,
    IS,
    IS_NOT,
    NOT,
    NOT_IN,
    OR,
    PROPERTY,
    RELATION_SIGNS,
    THEN,
    TIMES,
    WORD,
    Token,
)

_ZERO, _ONE = Numeral(0), Numeral(1)
_SPAN = r"\d[-–]\d|\.\.|…"


class _Predicate(NamedTuple):
    """What is said of a subject. `odd multiple of 3` has one fact, a verb and an operand."""

    facts: tuple[str, ...] = ()
    verb: str | None = None  # a relation, DIVISIBLE, FACTOR or IN
    operands: tuple[Expression, ...] = ()
    is_denied: bool = False


class ConditionParser(ExpressionParser):
    def __init__(self, tokens: Sequence[Token], context: Context) -> None:
        super().__init__(tokens, context)
        self.is_reworded = False  # whether the tree says something in another way than the tokens do
        self._logic_depth = 0

    def _check_chain(self, tokens: Sequence[Token], chain: Sequence[Comparison]) -> None:
        """A chance to refuse what may have been meant as something else."""

    def _check_conjunct(self) -> None:
        """The same, for what follows an `and`."""

    # Logic

    def _condition(self) -> list[Condition]:
        self._logic_depth += 1
        if self._logic_depth > DEEPEST_LOGIC:
            raise Fault(self._next, f"conditions are nested deeper than the limit of {DEEPEST_LOGIC}")
        choices = [self._conjunction()]
        while self._accept(OR) or self._accept(",", OR):
            choices.append(self._conjunction())
        self._logic_depth -= 1
        return [self._logic("or", *choices)] if len(choices) > 1 else choices[0]

    def _conjunction(self) -> list[Condition]:
        conditions = self._clause()
        while self._next.is_and and self._ahead(1).kind not in (";", END):
            self._take()
            self._check_conjunct()
            conditions += self._clause()
        return conditions

    def _logic(self, connective: Connective, *parts: Sequence[Condition], count: int = 0) -> Logic:
        self.is_reworded = True
        return Logic(connective, tuple(x[0] if len(x) == 1 else Logic("and", tuple(x)) for x in parts), count)

    def _clause(self) -> list[Condition]:
        token = self._next
        if self._accept(IF):
            return [self._implication(token)]
        if self._accept(COUNT):
            return [self._count(token)]
        if self._accept(NOT):
            if not self._starts_a_fact() and not self._starts_a_bracketed_condition():
                raise Fault(self._next, "'not' goes before a fact or a condition in brackets: not (A = 1)")
            return [self._denied(self._clause())]
        if self._starts_a_fact():
            return [Comparison(self._checked(self._call(), token), "=", _ONE)]
        if self._starts_a_bracketed_condition():
            self._take()
            inner = self._condition()
            self._close(token)
            self.is_reworded |= len(inner) > 1
            return inner
        return self._statement()

    def _starts_a_fact(self) -> bool:
        return self._next.kind == FUNCTION and self._next.text in FACTS

    def _starts_a_bracketed_condition(self) -> bool:
        """As against a bracketed sum."""
        depth = 0
        for at in range(self._at, len(self._tokens)):
            depth += {"(": 1, ")": -1}.get(self._tokens[at].kind, 0)
            if depth <= 0 or states_something(self._tokens[at]):
                break
        return depth > 0 and states_something(self._tokens[at])

    def _implication(self, keyword: Token) -> Logic:
        premise = self._condition()
        if not (self._accept(THEN) or self._accept(",", THEN)):
            raise Fault(keyword, "this 'if' has no 'then'")
        first = self._at
        conclusion = self._condition()
        for joiner, token in pairwise(self._outside_brackets(first)):
            if token.kind == IF and (joiner.is_and or joiner.kind == OR):
                raise Fault(token, "does this 'if' belong to the 'then'? Put brackets round it, or write ';'")
        if self._next.text == COMMA_AND:
            raise Fault(
                self._next, "does what follows belong to the 'then'? If so, drop the comma; if not, write ';'"
            )
        return self._logic("if", premise, conclusion)

    def _count(self, keyword: Token) -> Logic:
        opening, last = self._take(), self._at
        parts = [self._condition()]
        while self._accept(","):
            last = self._at
            parts.append(self._condition())
        if self._next.text == COMMA_AND:
            self._take()
            parts.append(self._condition())
        elif joiner := next((x for x in self._outside_brackets(last) if x.is_and or x.kind == OR), None):
            advice = "Write a comma, or put brackets round it"
            raise Fault(joiner, f"is the last {joiner.text!r} a part of the list? {advice}")
        self._close(opening)
        name, _, count = keyword.text.rpartition(" ")
        return self._logic(next(x for x in COUNTING if x == name), *parts, count=int(count))

    def _outside_brackets(self, first: int) -> Iterator[Token]:
        """Of the tokens that were taken from that place on."""
        depth = 0
        for token in self._tokens[first : self._at]:
            depth += {"(": 1, "{": 1, ")": -1, "}": -1}.get(token.kind, 0)
            if not depth:
                yield token

    def _refuse_a_span(self, start: Token) -> None:
        """As in `A is 1-5` and `A in {1, ..., 5}`."""
        if re.search(_SPAN, self._context.text[start.start : self._last.end]):
            raise Fault(start, "for a range of numbers, write 1 <= A <= 5; for a difference, space the '-'")

    def _denied(self, conditions: Sequence[Condition]) -> Condition:
        match conditions:
            case [Comparison(fact, "=", Numeral(truth))] if is_fact(fact):
                return Comparison(fact, "=", Numeral(1 - truth))
        return self._logic("not", conditions)

    # Statements

    def _statement(self) -> list[Condition]:
        first, start = self._at, self._next
        sides = [self._side()]
        if self._next.kind in RELATION_SIGNS:
            relations = []
            while self._next.kind in RELATION_SIGNS:
                relations.append(self._take().kind)
                sides.append(self._side())
            chain = [Comparison(a, rel, b) for (a, b), rel in zip(pairwise(sides), relations, strict=True)]
            self._check_chain(self._tokens[first : self._at], chain)
            return [*chain]
        if self._accept(DIVIDES):
            return self._said(_Predicate(verb=FACTOR, operands=(self._side(),)), sides[0], start)
        if verb := self._accept(IN) or self._accept(NOT_IN):
            return self._said(_Predicate((), IN, self._set(), verb[0].kind == NOT_IN), sides[0], start)
        sides += self._further_subjects()
        if not (verb := self._accept(IS) or self._accept(IS_NOT)):
            self._expect_end(";", OR, THEN, ",", *[")"] * (self._logic_depth > 1))
            raise Malformed(self._next, "expected '=' and another side")
        if verb[0].text.lower() == "are" and len(sides) == 1:
            raise Fault(start, "'are' needs several subjects, as in A, B and C are odd")
        predicates, is_choice = self._predicates(verb[0].kind == IS_NOT)
        if is_choice and re.search("(?i)both|all", self._context.text[verb[0].start : verb[0].end]):
            raise Fault(verb[0], "must they be alike? If not, write 'each'; if so, write each case out")
        self.is_reworded |= len(sides) > 1 or len(predicates) > 1
        conditions: list[Condition] = []
        for subject in sides:
            said = [self._said(predicate, subject, start) for predicate in predicates]
            conditions += [self._logic("or", *said)] if is_choice else [x for each in said for x in each]
        return conditions

    def _further_subjects(self) -> list[Expression]:
        """None, unless a list that ends in `are` starts here."""
        verb = next(
            x for x in self._tokens[self._at :] if states_something(x) or x.kind == END or x.text == ";"
        )
        subjects = []
        while verb.text.lower() == "are" and self._next is not verb and self._next.kind in (",", ";"):
            self._take()
            subjects.append(self._side())
        return subjects

    def _set(self) -> tuple[Expression, ...]:
        if not (opening := self._accept("{")):
            raise Fault(self._next, "a set is written {2, 3, 5}")
        members = [self._side()]
        while self._accept(","):
            members.append(self._side())
        if not self._accept("}"):
            raise Malformed(opening[0], "this '{' is not closed")
        self._refuse_a_span(opening[0])
        return tuple(members)

    # Predicates

    def _predicates(self, is_denied: bool) -> tuple[list[_Predicate], bool]:
        """The list, and whether `or` joins it, as against `and`."""
        start = self._next
        predicates = [self._predicate()._replace(is_denied=is_denied)]
        joiners: set[str] = set()
        repeats = 0  # of the last verb, as in `divisible by 2, 3 and 5`
        while joiner := self._joiner(predicates[-1]):
            joiners.add(joiner)
            if self._next.kind == WORD:
                predicates.append(predicates[-1]._replace(operands=(self._numeral(),)))
                repeats += 1
            else:
                is_denied = bool(self._accept(NOT))
                predicates.append(self._predicate()._replace(is_denied=is_denied))
            last = joiner
        if not joiners:
            return predicates, False
        if last == ",":
            raise Fault(start, "end this list with 'and' or 'or'")
        if {"and", OR} <= joiners:
            raise Fault(start, "this list has both 'and' and 'or'; write each condition out, with brackets")
        if predicates[0].is_denied and repeats == len(predicates) - 1 and last == OR:  # none of them
            first, members = predicates[0], tuple(x.operands[0] for x in predicates)
            return [first._replace(verb=IN, operands=members)] if first.verb == "=" else predicates, False
        spreads = repeats and any(each.is_denied for each in predicates)
        if spreads or (predicates[0].is_denied and not predicates[1].is_denied):
            raise Fault(start, "it is not clear how far this 'not' reaches; write each condition out")
        if last == "and" and repeats and any(each.verb == "=" for each in predicates):
            raise Fault(start, "give each subject its own number, as in A = 2; B = 3")
        return predicates, last == OR

    def _joiner(self, last: _Predicate) -> str | None:
        """Take a comma, `and` or `or`, if another predicate follows it."""
        size = 2 if (self._next.kind, self._ahead(1).kind) == (",", OR) else 1
        joiner, first, second = self._ahead(size - 1), self._ahead(size), self._ahead(size + 1)
        is_and = joiner.is_and or joiner.text == COMMA_AND
        is_property = (second if first.kind == NOT else first).kind == PROPERTY
        is_number = first.text.isdecimal() and second.kind in (",", ";", OR, THEN, ")", END)
        repeats = is_number and last.verb in ("=", DIVISIBLE, FACTOR) and not last.facts
        if not (is_and or joiner.kind in (",", OR)) or not (is_property or repeats):
            return None
        self._at += size
        return "and" if is_and else joiner.kind

    def _predicate(self) -> _Predicate:
        facts: list[str] = []
        while is_named_fact(self._next):
            facts.append(self._take().text)
        name = self._next.text if self._next.kind == PROPERTY else None
        if name in (DIVISIBLE, FACTOR):
            return _Predicate(tuple(facts), self._take().text, (self._side(),))
        if name in COMPARATIVES:
            verb, first = self._take(), self._at
            quantity = self._quantity()
            if name != "equal to" and any(x.text == "less than" for x in self._outside_brackets(first)):
                raise Fault(verb, "is it the difference that is compared? Write this with '<' or '>'")
            return _Predicate(tuple(facts), COMPARATIVES[name], (quantity,))
        if facts:
            return _Predicate(tuple(facts))
        return (
            _Predicate((), IN, self._set()) if self._accept(IN) else _Predicate((), "=", (self._quantity(),))
        )

    def _quantity(self) -> Expression:
        start = self._next
        is_doubled = start.kind == PROPERTY and start.text == TWICE
        amount = Numeral(2) if is_doubled else self._side()
        if is_doubled or self._next.kind == TIMES:
            is_bare_sum = isinstance(amount, Sum) and self._last.kind != ")"
            self._take()
            amount = Product(((1, amount), (1, self._factor())))
            if is_bare_sum or self._next.kind in ARITHMETIC_SIGNS:
                raise Fault(start, "it is not clear what is multiplied; put brackets round it")
        elif self._next.kind == PROPERTY and self._next.text in ("more than", "less than"):
            sign = 1 if self._take().text == "more than" else -1
            amount = Sum(((1, self._nested(self._quantity)), (sign, amount)))
        self._refuse_a_span(start)
        return self._checked(amount, start)

    def _said(self, predicate: _Predicate, subject: Expression, start: Token) -> list[Condition]:
        facts, verb, operands, is_denied = predicate
        self.is_reworded |= len(facts) + bool(verb) > 1 or verb not in (None, DIVISIBLE)
        said: list[Condition] = [
            Comparison(self._checked(Call(x, (subject,)), start), "=", _ONE) for x in facts
        ]
        if verb in (DIVISIBLE, FACTOR):
            pair = (subject, *operands) if verb == DIVISIBLE else (*operands, subject)
            said.append(Comparison(self._checked(Call("mod", pair), start), "=", _ZERO))
        elif verb == IN and len(operands) > 1:
            said.append(self._logic("or", *([Comparison(subject, "=", each)] for each in operands)))
        elif verb:
            said.append(Comparison(subject, "=" if verb == IN else verb, operands[0]))
        match said:
            case [Comparison(left, "=", right)] if is_denied and verb:
                return [Comparison(left, "!=", right)]
        return [self._denied(said)] if is_denied else said
