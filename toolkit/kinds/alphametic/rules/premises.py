"""What a step argues from: a whole equation, its last digits, or one column with its carries.

Each is a comparison of two polynomials, and knows how to write itself with some digits filled in.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from math import prod
from typing import Literal, NamedTuple, Self

from toolkit.core.deduction import (
    Compares,
    Deductions,
    Differ,
    Fact,
    Polynomial,
    Rule,
    State,
    Wording,
    Worksheet,
    is_settled,
    led_in,
    settled,
)
from toolkit.core.steps import capital
from toolkit.kinds.alphametic.ast import Place
from toolkit.kinds.alphametic.rules.notation import Carry, Notation, Number, Values
from toolkit.kinds.alphametic.rules.polynomials import (
    Side,
    Term,
    combined,
    lone_number,
    names_in,
    single,
    substituted,
)

Relation = Literal["=", "!=", ">", ">="]

_SENSES: dict[Relation, Literal["==", "!=", ">="]] = {"=": "==", "!=": "!=", ">": ">=", ">=": ">="}
IN_WORDS = {"=": "=", "!=": "is not", ">": "is more than", ">=": "is at least"}
THE_CLUE = "The clue says that"
CARRIED = " carried"
FINAL_ADDITION = "the final addition"
_DRAWING = 2.0  # the effort of drawing one premise from another


class Reduced:
    """A premise with its settled digits put in. It is worked out once, as the same digits recur."""

    def __init__(self, premise: "Premise", known: Values) -> None:
        self.known = known
        self.unknown = [name for name in premise.own_names if name not in known]
        self.polynomial = substituted(premise.polynomial, known)
        self.constant = self.polynomial.get((), 0)
        self.weights = {names[0]: k for names, k in self.polynomial.items() if len(names) == 1}
        self.is_linear = len(self.weights) + bool(self.constant) == len(self.polynomial)
        self.carry_out = None if premise.carry_out in known else premise.carry_out  # if it is open
        absent = set(self.unknown).difference(*self.polynomial)
        self.times_zero = (
            absent.difference(*substituted(premise.left.polynomial, known)) if absent else absent
        )
        # The effort of working it out again, for which the settled digits need not be added afresh.
        terms = (*premise.left.terms, *premise.right.terms)
        spared = sum(
            all(x in known for x in names_in(*term.factors)) and len(term.factors) < 2 for term in terms
        )
        self.size = max(min(premise.size, 1), premise.size - max(0, spared - 1))


class Premise:
    """A comparison of two sides. `polynomial` is the same thing, as compared with zero."""

    modulus: int | None = None
    carry_in: str | None = None
    carry_out: str | None = None
    answer: Number | None = None  # the right side, if its digits can be read off from the left side's value
    where = ""
    preambles: tuple[str, ...] = ()

    def __init__(
        self, left: Iterable[Term], relation: Relation, right: Iterable[Term], notation: Notation
    ) -> None:
        self.left, self.right = Side(left, notation), Side(right, notation)
        self.relation, self.sense, self.notation = relation, _SENSES[relation], notation
        self.own_names = tuple(dict.fromkeys((*self.left.names, *self.right.names)))
        # A premise of digits alone may be false, and then some unknown must be left with nothing.
        self.names = self.own_names or (notation.first,)
        self.margin = 1 if relation == ">" else 0
        self._reduced: dict[tuple[int, ...], Reduced] = {}

    @cached_property
    def polynomial(self) -> Polynomial:
        return combined((1, self.left.polynomial), (-1, self.right.polynomial), (-self.margin, {(): 1}))

    @cached_property
    def size(self) -> float:
        """The effort of working it out once."""
        return self.left.size + self.right.size

    def reduced(self, state: State) -> Reduced:
        key = tuple([0 if (values := state[name]) & values - 1 else values for name in self.names])
        if key not in self._reduced:
            self._reduced[key] = Reduced(self, settled(state, self.names))
        return self._reduced[key]

    def fact(self) -> Compares:
        return Compares(self.polynomial, self.sense, self.modulus)

    def symbol(self, name: str) -> str:
        return self.notation.symbol(name)

    def label(self, name: str) -> str:
        """What heads its column of a table."""
        return self.notation.label(name) if name[0] == "?" else self.symbol(name)

    def noun(self, name: str) -> str:
        return f"the {self.symbol(name)}" if name in self.notation.carries else self.notation.noun(name)

    def written(self, known: Values) -> str:
        left, right = (side.written(known, self.symbol) for side in (self.left, self.right))
        return f"{left} {'ends the same way as' if self.modulus else IN_WORDS[self.relation]} {right}"

    def claim(self, known: Values) -> str:
        return f"{'We need' if self.relation == '=' else THE_CLUE} {self.written(known)}."

    def worked(self, values: Values) -> str:
        """The arithmetic of one case."""
        sides = [
            side.worked(values) for side in (self.left, self.right) if len(side.numbers) > 1 or side.size
        ]
        return ", and ".join(sides) or self.left.worked(values)

    def total(self, values: Values) -> str:
        return str(self.left.total(values))

    def refuted(self, values: Values) -> str:
        """What is wrong with a case, if the arithmetic does not show it."""
        right = self.right.total(values)
        return f"does not end in {right % self.modulus}" if self.modulus else f"is not {right}"


def facts_of(*premises: Premise) -> tuple[Fact, ...]:
    """The premises, and that their letters differ."""
    letters = (name for premise in premises for name in premise.names if name in premise.notation.distinct)
    return *(premise.fact() for premise in premises), Differ(tuple(dict.fromkeys(letters)))


def balanced(polynomial: Polynomial, notation: Notation) -> tuple[list[Term], list[Term]]:
    """What is added and what is taken away, as two sides: the heaviest letters first."""
    added, taken = (
        [Term(k * sign, tuple((x,) for x in names)) for names, k in polynomial.items() if k * sign > 0]
        for sign in (1, -1)
    )
    for side in (added, taken):
        side.sort(key=lambda x: (not x.factors, any(y in notation.carries for (y,) in x.factors), -x.times))
    return added, taken


class WholeEquation(Premise):
    """An equation or a condition of the puzzle, in whole numbers. One with `?`s is known by its title."""

    def __init__(
        self, left: Iterable[Term], relation: Relation, right: Iterable[Term], notation: Notation, title: str
    ) -> None:
        super().__init__(left, relation, right, notation)
        self.answer = lone_number(self.right.terms) if relation == "=" else None
        self.title = title
        self.where = title or self.written({})

    def claim(self, known: Values) -> str:
        return f"{capital(self.title)}: {self.written(known)}." if self.title else super().claim(known)

    def named(self, known: Values) -> str:
        """For a heading, such as `Units of …`."""
        if self.title == FINAL_ADDITION or not self.title:  # the figure shows that one as it is worked
            return self.title or self.written(known)
        return f"{self.written(known)} ({self.title})"


class LastDigits(Premise):
    """The last digits of an equation, which depend on no others."""

    def __init__(self, whole: WholeEquation, digits: int, is_alone: bool) -> None:
        self.modulus = whole.notation.base**digits
        left, right = (
            [Term(k, tuple(x[-digits:] for x in numbers)) for k, numbers in side.terms if k % self.modulus]
            for side in (whole.left, whole.right)
        )
        super().__init__(left, "=", right, whole.notation)
        self._digits, self._whole, self._is_alone = digits, whole, is_alone
        self._heading = "last digits" if digits == 1 else f"last {digits} digits"
        self.where = f"the {self._heading} of {whole.where}"
        if number := lone_number(right):
            self.answer = (0,) * (digits - len(number)) + number

    def written(self, known: Values) -> str:
        if not self.answer:
            return super().written(known)
        return f"{self.left.written(known)} ends in {self.right.written(known).zfill(self._digits)}"

    def claim(self, known: Values) -> str:
        of = "" if self._is_alone else f" of {self._whole.named(known)}"
        return f"{capital(self._heading)}{of}: {self.written(known)}."


class Congruence(Premise):
    """Two sums of digits that leave the same remainder."""

    def __init__(self, left: Iterable[Term], right: Iterable[Term], modulus: int, notation: Notation) -> None:
        super().__init__(left, "=", right, notation)
        self.modulus = modulus

    def written(self, known: Values) -> str:
        left, right = self.left.written(known), self.right.written(known)
        if self.right.numbers:
            return f"{left} and {right} are equal, or differ by a multiple of {self.modulus}"
        return f"{left} {leaves_remainder(int(right), self.modulus or 0)}"

    def worked(self, values: Values) -> str:
        return " against ".join(side.worked(values) for side in (self.left, self.right) if side.numbers)

    def total(self, values: Values) -> str:
        return " against ".join(str(side.total(values)) for side in (self.left, self.right) if side.numbers)

    def refuted(self, values: Values) -> str:
        if self.right.numbers:
            return f"differs by {abs(self.left.total(values) - self.right.total(values))}"
        return f"leaves {self.left.total(values) % (self.modulus or 1)} on division by {self.modulus}"


def leaves_remainder(remainder: int, modulus: int | str) -> str:
    return f"leaves {remainder} on division by {modulus}" if remainder else f"is divisible by {modulus}"


class Position(NamedTuple):
    number: int  # from 1 at the units
    of: WholeEquation | None  # which sum, if the puzzle has several
    carry_in: str | None
    carry_out: str | None


class _AtAPlace(Premise):
    """Part of a sum or product, as it is worked from the units up."""

    def __init__(self, left: list[Term], right: list[Term], position: Position, notation: Notation) -> None:
        super().__init__(left, "=", right, notation)
        self.number, self._of, self.carry_in, self.carry_out = position
        self.where = notation.column(self.number) + (f" of {self._of.where}" if self._of else "")

    def heading(self, known: Values) -> str:
        of = f" of {self._of.named(known)}" if self._of else ""
        return capital(self.notation.place(self.number)) + of


class Front(_AtAPlace):
    """The last column of a product, whose whole result is written down."""

    def __init__(self, above: list[Term], below: Number, position: Position, notation: Notation) -> None:
        coming = [single(position.carry_in)] if position.carry_in else []
        super().__init__([*above, *coming], [Term(1, (below,))], position, notation)
        self.answer = below

    def written(self, known: Values) -> str:
        return f"{self.left.written(known, carried=CARRIED)} = {self.right.written(known)}"

    def claim(self, known: Values) -> str:
        return f"{self.heading(known)}: {self.written(known)}."


class Column(_AtAPlace):
    """What stands above the rule, with the carry in, makes the digit below it and the carry out."""

    def __init__(self, above: list[Term], below: Place, position: Position, notation: Notation) -> None:
        self.below = below
        coming = [single(position.carry_in)] if position.carry_in else []
        going = [single(position.carry_out, notation.base)] if position.carry_out else []
        self._everything_above = Side([*above, *coming], notation)
        self.is_only_a_carry = not above
        # A letter that stands both above and below is taken from both sides.
        self.is_cancelled = isinstance(below, str) and single(below) in above
        if self.is_cancelled:
            above = above.copy()
            above.remove(single(below))
        self.digit = Side([] if self.is_cancelled or below == 0 else [single(below)], notation)
        super().__init__([*above, *coming], [*going, *self.digit.terms], position, notation)
        if self.is_cancelled:
            self.preambles = (f"{below} is above and below in {self.where}, so it cancels.",)

    @cached_property
    def size(self) -> float:
        return self.left.size - 0.5 * bool(self.carry_in and self.left.size)

    def heading(self, known: Values) -> str:
        return (
            super().heading(known)
            + f", without {self.notation.written((self.below,), known)}" * self.is_cancelled
        )

    def symbol(self, name: str) -> str:
        return "carry out" if name == self.carry_out else super().symbol(name)

    def written(self, known: Values) -> str:
        left = self.left.written(known, carried=CARRIED)
        if self.carry_out and self.carry_out not in known:
            return f"{left} ends in {self.digit.written(known)}"
        if all(name in known for name in self.right.names):
            return f"{left} = {self.right.total(known)}"
        return f"{left} = {self.right.written(known)}"

    def claim(self, known: Values) -> str:
        if self.is_only_a_carry:
            return f"{self.heading(known)}: {self.digit.written(known)} is just the carry."
        return f"{self.heading(known)}: {self.written(known)}."

    def worked(self, values: Values) -> str:
        return self.left.worked(values)

    def refuted(self, values: Values) -> str:
        if self.carry_out and self.carry_out not in values:
            return f"does not end in {self.digit.total(values)}"
        return super().refuted(values)

    def mistake(self, values: Values) -> str:
        """What is wrong with the column as a pupil has filled it in."""
        digit = values[self.below] if isinstance(self.below, str) else self.below
        above = self._everything_above.written(values)
        return f"{above} {'does not end in' if self.carry_out else 'is not'} {digit}"


def has_columns(whole: Premise) -> bool:
    """Whether it is a sum, perhaps of multiples by single digits, that makes one number."""
    lengths = [sorted(map(len, term.factors)) for term in whole.left.terms]
    return bool(whole.answer) and lengths != [[1, 1]] and all(x[:-1] in ([], [1]) for x in lengths)


def columns_of(whole: WholeEquation, width: int, is_alone: bool) -> Iterator[Column | Front]:
    """From the units up. Each new carry is entered in the notation."""
    notation, total = whole.notation, whole.answer or ()
    is_product = any(len(term.factors) > 1 for term in whole.left.terms)
    carry_in, most, of = None, 0, None if is_alone else whole
    too_small: tuple[str, ...] = ()
    for number in range(1, width + 1):
        above = [part for term in whole.left.terms if (part := _in_column(term, number))]
        if is_product and 1 < max(map(len, whole.left.numbers)) == number < len(total):
            yield Front(above, total[: 1 - number], Position(number, of, carry_in, None), notation)
            return
        biggest = (
            prod(notation.base - 1 if isinstance(x, str) else x for (x,) in term.factors) for term in above
        )
        most = (sum(biggest) + most) // notation.base
        carry_out = f"c{len(notation.carries) + 1}" if number < width else None
        if carry_out:
            whose = "" if is_alone else f" of {whole.where}"
            notation.carries[carry_out] = Carry(notation.the_place(number + 1), whose, most)
        below = total[-number] if number <= len(total) else 0
        above = [term for term in above if is_alone or term != single(0)] or above
        column = Column(above, below, Position(number, of, carry_in, carry_out), notation)
        column.preambles += too_small
        yield column
        carry_in = carry_out
        too_small = (f"{capital(column.where)} is too small to carry.",) * (
            not most and (is_product or len(above) > 1)
        )


def _in_column(term: Term, number: int) -> Term | None:
    longest = max(range(len(term.factors)), key=lambda at: len(term.factors[at]))
    if number > len(term.factors[longest]):
        return None
    return Term(term.times, tuple((x[-number],) if at == longest else x for at, x in enumerate(term.factors)))


Argument = Callable[[Premise, State], Deductions]


class OnePremise(Rule):
    """A rule that applies one argument, such as `by_bounds`, to one premise."""

    def __init__(self, premise: Premise, argument: Argument, rule: str, least_effort: float) -> None:
        self.premise, self._argument, self.name, self.least_effort = premise, argument, rule, least_effort
        self.names, self.where, self.preambles = premise.names, premise.where, premise.preambles
        self._operands: tuple[str, ...] = ()
        if rule == "column":
            assert isinstance(premise, Column)
            self.columns = (premise.number,)

    def until_known(self, whole: Premise) -> Self:
        """Once an equation's left side is known, anyone would just work it out. A clash is still quicker."""
        self._operands = whole.left.names
        self.names = tuple(dict.fromkeys((*self.names, *self._operands)))
        return self

    def deduce(self, state: State) -> Deductions:
        found = self._argument(self.premise, state)
        if self._operands and all(is_settled(state[name]) for name in self._operands):
            return {key: each for key, each in found.items() if not all(each.leaves.values())}
        return found

    def facts(self, state: State) -> tuple[Fact, ...]:
        return facts_of(self.premise)


class Derived(OnePremise):
    """The same, where `lead` must first draw the premise from the facts."""

    def __init__(
        self,
        premise: Premise,
        argument: Argument,
        rule: str,
        lead: Callable[[Values], str],
        facts: tuple[Fact, ...],
    ) -> None:
        super().__init__(premise, argument, rule, _DRAWING + premise.size)
        self._lead, self._facts = lead, facts

    def deduce(self, state: State) -> Deductions:
        def lead(sheet: Worksheet) -> Wording:
            return Wording(self._lead(sheet.known))

        return led_in(super().deduce(state), _DRAWING, lead, "derived")

    def facts(self, state: State) -> tuple[Fact, ...]:
        return *self._facts, *facts_of(self.premise)[1:]
