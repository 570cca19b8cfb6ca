"""The statements that steps argue from, each with its way of being written down."""

from collections.abc import Iterable
from typing import Literal

from toolkit.core.deduction import Compares, Differ, Fact, Polynomial, State, settled
from toolkit.kinds.alphametic.steps.notation import Notation
from toolkit.kinds.alphametic.steps.sides import Number, Side, Term, Values, combined, lone_number

Relation = Literal["=", "!=", ">", ">="]

_SENSES: dict[Relation, Literal["==", "!=", ">="]] = {"=": "==", "!=": "!=", ">": ">=", ">=": ">="}
_IN_WORDS = {"=": "=", "!=": "is not", ">": "is more than", ">=": "is at least"}
_DENIED = {"=": "is not", "!=": "is", ">": "is not more than", ">=": "is less than"}


class Line:
    """A comparison of two sides. `polynomial` is the same thing, as compared with zero."""

    modulus: int | None = None
    carry_out: str | None = None
    answer: Number | None = None  # the right side, if its digits can be read off from the left side's value
    toil = 1.0  # the work of one trial, beside that of adding up a column
    where = ""

    def __init__(
        self, left: Iterable[Term], relation: Relation, right: Iterable[Term], notation: Notation
    ) -> None:
        self.left, self.right = Side(left, notation), Side(right, notation)
        self.relation, self.sense, self.notation = relation, _SENSES[relation], notation
        self._own = tuple(dict.fromkeys((*self.left.names, *self.right.names)))
        # A line of digits alone may be false, and then some unknown must be left with nothing.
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


def facts_of(*lines: Line) -> tuple[Fact, ...]:
    """The lines, and that their letters differ."""
    letters = (name for line in lines for name in line.names if name in line.notation.distinct)
    return *(line.fact() for line in lines), Differ(tuple(dict.fromkeys(letters)))


def balanced(polynomial: Polynomial, notation: Notation) -> Line:
    """An equation with what is added on one side, and what is taken away on the other."""
    added, taken = (
        [Term(k * sign, tuple((x,) for x in names)) for names, k in polynomial.items() if k * sign > 0]
        for sign in (1, -1)
    )
    for side in (added, taken):
        side.sort(key=lambda term: (not term.factors, any(x in notation.carries for (x,) in term.factors)))
    left, right = sorted((added, taken), key=lambda side: -sum(bool(term.factors) for term in side))
    return Line(left, "=", right, notation)


class Whole(Line):
    """An equation or a condition of the puzzle, in whole numbers."""

    toil = 3.0

    def __init__(
        self, left: Iterable[Term], relation: Relation, right: Iterable[Term], notation: Notation
    ) -> None:
        super().__init__(left, relation, right, notation)
        self.answer = lone_number(self.right.terms) if relation == "=" else None
        self.where = self.written({})


class Ending(Line):
    """The last digits of an equation, which depend on no others."""

    def __init__(self, whole: Line, digits: int) -> None:
        self.modulus = whole.notation.base**digits
        left, right = (
            [Term(k, tuple(x[-digits:] for x in numbers)) for k, numbers in side.terms if k % self.modulus]
            for side in (whole.left, whole.right)
        )
        super().__init__(left, "=", right, whole.notation)
        self._digits, self.toil = digits, (1 + digits) / 2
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
