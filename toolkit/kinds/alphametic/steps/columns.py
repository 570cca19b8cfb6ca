"""The columns of a sum, or of a number times a digit."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from toolkit.core.deduction import State, settled
from toolkit.kinds.alphametic.expression import Place
from toolkit.kinds.alphametic.steps.lines import Line
from toolkit.kinds.alphametic.steps.notation import Carry, Notation, capital
from toolkit.kinds.alphametic.steps.sides import Side, Term, Values, single


class Position(NamedTuple):
    number: int  # from 1 at the units
    of: str  # which sum, if the puzzle has several: ` of AB × C = DEF`
    carry_in: str | None
    carry_out: str | None


class Column(Line):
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


def has_columns(whole: Line) -> bool:
    """Whether it is a sum, perhaps of multiples by single digits, that makes one number."""
    numbers = [term.factors for term in whole.left.terms]
    return bool(whole.answer) and all(len(x) <= 2 and sum(len(each) > 1 for each in x) <= 1 for x in numbers)


def columns_of(whole: Line, width: int, of: str) -> Iterator[Column]:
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
