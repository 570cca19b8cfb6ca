"""What a step argues from: a whole equation, its last digits, or one column with its carries.

Each is a comparison of two polynomials, and knows how to write itself with some digits filled in.
"""

from collections.abc import Iterable, Iterator
from math import prod
from typing import Literal, NamedTuple

from toolkit.core.deduction import Compares, Differ, Fact, Polynomial, State, settled
from toolkit.kinds.alphametic.ast import Place
from toolkit.kinds.alphametic.rules.notation import Carry, Notation, capital
from toolkit.kinds.alphametic.rules.polynomials import (
    Number,
    Side,
    Term,
    Values,
    combined,
    lone_number,
    single,
)

Relation = Literal["=", "!=", ">", ">="]

_SENSES: dict[Relation, Literal["==", "!=", ">="]] = {"=": "==", "!=": "!=", ">": ">=", ">=": ">="}
_IN_WORDS = {"=": "=", "!=": "is not", ">": "is more than", ">=": "is at least"}
_DENIED = {"=": "is not", "!=": "is", ">": "is not more than", ">=": "is less than"}


class Premise:
    """A comparison of two sides. `polynomial` is the same thing, as compared with zero."""

    modulus: int | None = None
    carry_out: str | None = None
    answer: Number | None = None  # the right side, if its digits can be read off from the left side's value
    trial_cost = 1.0  # the work of one trial, beside that of adding up a column
    where = ""

    def __init__(
        self, left: Iterable[Term], relation: Relation, right: Iterable[Term], notation: Notation
    ) -> None:
        self.left, self.right = Side(left, notation), Side(right, notation)
        self.relation, self.sense, self.notation = relation, _SENSES[relation], notation
        self._own = tuple(dict.fromkeys((*self.left.names, *self.right.names)))
        # A premise of digits alone may be false, and then some unknown must be left with nothing.
        self.names = self._own or (notation.first,)
        self.margin = 1 if relation == ">" else 0
        self.polynomial = combined(
            (1, self.left.polynomial), (-1, self.right.polynomial), (-self.margin, {(): 1})
        )

        self.is_linear = all(len(names) <= 1 for names in self.polynomial)

    def unknown(self, state: State) -> list[str]:
        return [name for name in self._own if state[name].bit_count() > 1]

    def fact(self) -> Compares:
        return Compares(self.polynomial, self.sense, self.modulus)

    def label(self, name: str) -> str:
        """An unknown's name in an equation."""
        return self.notation.label(name)

    def noun(self, name: str) -> str:
        """An unknown's name in a sentence."""
        return self.label(name)

    def written(self, known: Values) -> str:
        left, right = (side.written(known, self.label) for side in (self.left, self.right))
        return f"{left} {_IN_WORDS[self.relation]} {right}"

    def stated(self, state: State) -> str:
        """In the puzzle's letters, and again with the digits that are known."""
        known = settled(state, self.names)
        if all(name in self.notation.carries for name in known):
            return self.written(known)
        return f"{self.in_letters(known)}, that is, {self.written(known)}"

    def in_letters(self, known: Values) -> str:
        return self.written({})

    def claim(self, state: State) -> str:
        return f"We know that {self.stated(state)}."

    def shown(self, values: Values, before: State) -> str:
        """The arithmetic of a trial that fits."""
        left, right = (side.written(values, self.label, before) for side in (self.left, self.right))
        return f"{left} {_IN_WORDS[self.relation]} {right}"

    def refuted(self, values: Values, before: State) -> str:
        """What is wrong, once every digit on the left is known."""
        left, right = self.left.worked(values, before), self.right.written(values, self.label)
        if all(name in values for name in self.right.names):
            right = self.right.worked(values, before)
        denial = _DENIED[self.relation] if values.keys() >= set(self.names) else "does not fit"
        return f"{left}, which {denial} {right}" if "=" in left else f"{left} {denial} {right}"


def facts_of(*premises: Premise) -> tuple[Fact, ...]:
    """The premises, and that their letters differ."""
    letters = (name for premise in premises for name in premise.names if name in premise.notation.distinct)
    return *(premise.fact() for premise in premises), Differ(tuple(dict.fromkeys(letters)))


def balanced(polynomial: Polynomial, notation: Notation) -> Premise:
    """An equation with what is added on one side, and what is taken away on the other."""
    added, taken = (
        [Term(k * sign, tuple((x,) for x in names)) for names, k in polynomial.items() if k * sign > 0]
        for sign in (1, -1)
    )
    for side in (added, taken):
        side.sort(key=lambda term: (not term.factors, any(x in notation.carries for (x,) in term.factors)))
    left, right = sorted((added, taken), key=lambda side: -sum(bool(term.factors) for term in side))
    return Premise(left, "=", right, notation)


class WholeEquation(Premise):
    """An equation or a condition of the puzzle, in whole numbers."""

    trial_cost = 3.0

    def __init__(
        self, left: Iterable[Term], relation: Relation, right: Iterable[Term], notation: Notation
    ) -> None:
        super().__init__(left, relation, right, notation)
        self.answer = lone_number(self.right.terms) if relation == "=" else None
        self.where = self.written({})


class LastDigits(Premise):
    """The last digits of an equation, which depend on no others."""

    def __init__(self, whole: Premise, digits: int) -> None:
        self.modulus = whole.notation.base**digits
        left, right = (
            [Term(k, tuple(x[-digits:] for x in numbers)) for k, numbers in side.terms if k % self.modulus]
            for side in (whole.left, whole.right)
        )
        super().__init__(left, "=", right, whole.notation)
        self._digits, self.trial_cost = digits, (1 + digits) / 2
        self._heading = f"{'digit' if digits == 1 else f'{digits} digits'} of {whole.written({})}"
        self.where = f"the last {self._heading}"
        if number := lone_number(right):
            self.answer = (0,) * (digits - len(number)) + number

    def written(self, known: Values) -> str:
        left, right = (side.written(known, self.label) for side in (self.left, self.right))
        return (
            f"{left} ends in {right.zfill(self._digits)}"
            if self.answer
            else f"{left} ends the same way as {right}"
        )

    def claim(self, state: State) -> str:
        return f"Last {self._heading}: {self.stated(state)}."

    def shown(self, values: Values, before: State) -> str:
        left = self.left.worked(values, before)
        return left if self.answer else f"{left} against {self.right.worked(values, before)}"

    def refuted(self, values: Values, before: State) -> str:
        ending = self.right.written(values, self.label).zfill(self._digits)
        worked = self.left.worked(values, before)
        return f"{worked}, which does not end {'in' if self.answer else 'the same way as'} {ending}"


class Position(NamedTuple):
    number: int  # from 1 at the units
    of: str  # which sum, if the puzzle has several: ` of AB × C = DEF`
    carry_in: str | None
    carry_out: str | None


class Column(Premise):
    """What stands above the rule, with the carry in, makes the digit below it and the carry out."""

    def __init__(self, above: list[Term], below: Place, position: Position, notation: Notation) -> None:
        self.number, of, self.carry_in, self.carry_out = position
        self.below = below
        self.heading = capital(notation.place(self.number)) + of
        self.where = notation.column(self.number) + of
        coming = [single(self.carry_in)] if self.carry_in else []
        going = [single(self.carry_out, notation.base)] if self.carry_out else []
        self._everything_above = Side([*above, *coming], notation)
        # A letter that stands both above and below is taken from both sides.
        self.is_cancelled = isinstance(below, str) and single(below) in above
        if self.is_cancelled:
            above = above.copy()
            above.remove(single(below))
        self._digit = Side([] if self.is_cancelled or below == 0 else [single(below)], notation)
        super().__init__([*above, *coming], "=", [*self._digit.terms, *going], notation)

    def label(self, name: str) -> str:
        if name in (self.carry_in, self.carry_out):
            return "carry" if name == self.carry_in else "carry out"
        return super().label(name)

    def noun(self, name: str) -> str:
        return f"the {self.label(name)}" if name in self.notation.carries else self.label(name)

    def written(self, known: Values) -> str:
        left = self.left.written(known, self.label)
        if self.carry_out and self.carry_out not in known:
            return f"{left} ends in {self._digit.written(known, self.label)}"
        if all(name in known for name in self.right.names):
            return f"{left} = {self.right.total(known)}"
        return super().written(known)

    def in_letters(self, known: Values) -> str:
        return self.written(self._unspoken(known))

    def _unspoken(self, known: Values) -> Values:
        """What is written as a number from the first: the carry out, and a carry in of 0."""
        return {x: k for x, k in known.items() if x == self.carry_out or (x == self.carry_in and k == 0)}

    def stated(self, state: State) -> str:
        known = settled(state, self.names)
        if self.is_cancelled:
            above, letter = self._everything_above.written(self._unspoken(known), self.label), str(self.below)
            again = f"{above} {'ends in' if self.carry_out else 'is just'} {self.label(letter)} again"
            return f"{again}, so {super().stated(state)}"
        if self.carry_in and known.get(self.carry_in) and known.keys() <= self.notation.carries.keys():
            return f"with {known[self.carry_in]} carried in, {self.written(known)}"
        return super().stated(state)

    @property
    def is_only_a_carry(self) -> bool:
        return bool(self.carry_in) and len(self._everything_above.terms) == 1 and not self.carry_out

    def claim(self, state: State) -> str:
        if self.is_only_a_carry:
            below = self._digit.written({}, self.label)
            return f"{capital(self.where)} holds only a carry, which makes {below}."
        return f"{self.heading}: {self.stated(state)}."

    def shown(self, values: Values, before: State) -> str:
        return self.left.worked(values, before)

    def refuted(self, values: Values, before: State) -> str:
        worked, total = self.left.worked(values, before), self.left.total(values)
        which = f"{worked}, which" if "=" in worked else worked
        if all(name in values for name in self.right.names):
            return f"{which} is not {self.right.total(values)}"
        if all(name in values for name in self._digit.names):
            digit = self._digit.total(values)
            if total % self.notation.base != digit:
                return f"{which} does not end in {digit}"
        least = self.notation.base * values.get(self.carry_out or "", 0)
        return f"{which} is too {'small' if total < least else 'big'}"

    def mistake(self, values: Values) -> str:
        """What is wrong with the column as a pupil has filled it in."""
        digit = values[self.below] if isinstance(self.below, str) else self.below
        above = self._everything_above.written(values, self.label)
        return f"{above} {'does not end in' if self.carry_out else 'is not'} {digit}"


def has_columns(whole: Premise) -> bool:
    """Whether it is a sum, perhaps of multiples by single digits, that makes one number."""
    numbers = [term.factors for term in whole.left.terms]
    return bool(whole.answer) and all(len(x) <= 2 and sum(len(each) > 1 for each in x) <= 1 for x in numbers)


def columns_of(whole: Premise, width: int, of: str) -> Iterator[Column]:
    """From the units up. Each new carry is entered in the notation."""
    notation, total = whole.notation, whole.answer or ()
    carry_in, most = None, 0
    for number in range(1, width + 1):
        above = [part for term in whole.left.terms if (part := _in_column(term, number))]
        biggest = (
            prod(notation.base - 1 if isinstance(x, str) else x for (x,) in term.factors) for term in above
        )
        most = (sum(biggest) + most) // notation.base
        carry_out = f"c{len(notation.carries) + 1}" if number < width else None
        if carry_out:
            notation.carries[carry_out] = Carry(notation.the_place(number + 1), of, most)
        below = total[-number] if number <= len(total) else 0
        yield Column(above, below, Position(number, of, carry_in, carry_out), notation)
        carry_in = carry_out


def _in_column(term: Term, number: int) -> Term | None:
    longest = max(range(len(term.factors)), key=lambda at: len(term.factors[at]))
    if number > len(term.factors[longest]):
        return None
    return Term(term.times, tuple((x[-number],) if at == longest else x for at, x in enumerate(term.factors)))
