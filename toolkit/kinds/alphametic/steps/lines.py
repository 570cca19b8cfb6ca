"""The statements that steps argue from, each with its way of being written down."""

from collections.abc import Iterable
from typing import Literal

from toolkit.core.deduction import Compares, State, settled
from toolkit.kinds.alphametic.expression import Place
from toolkit.kinds.alphametic.steps.notation import Notation, capital
from toolkit.kinds.alphametic.steps.sides import Side, Term, Values, combined, single

Relation = Literal["=", "!=", ">", ">="]

_IN_WORDS = {"=": "=", "!=": "is not", ">": "is more than", ">=": "is at least"}


class Line:
    """A comparison of two sides. Its `fact` says the same to a solver."""

    modulus: int | None = None
    carry_out: str | None = None
    where = ""
    toil = 1.0  # the work of one trial, beside that of adding a column

    def __init__(
        self, left: Iterable[Term], relation: Relation, right: Iterable[Term], notation: Notation
    ) -> None:
        self.left, self.right = Side(left, notation), Side(right, notation)
        self.relation, self.notation = relation, notation
        self.names = tuple(dict.fromkeys((*self.left.names, *self.right.names)))
        margin = {(): 1 if relation == ">" else 0}
        self.polynomial = combined((1, self.left.polynomial), (-1, self.right.polynomial), (-1, margin))
        self.sense: Literal["==", "!=", ">="] = (
            "==" if relation == "=" else "!=" if relation == "!=" else ">="
        )

    def fact(self) -> Compares:
        return Compares(self.polynomial, self.sense, self.modulus)

    def label(self, name: str) -> str:
        return self.notation.label(name)

    def written(self, known: Values) -> str:
        left, right = (side.written(known, self.label) for side in (self.left, self.right))
        return f"{left} {_IN_WORDS[self.relation]} {right}"

    def stated(self, state: State) -> str:
        """In the puzzle's letters, and again with the digits that are known."""
        known = settled(state, self.names)
        carries = {name: value for name, value in known.items() if name in self.notation.carries}
        if len(known) == len(carries):
            return self.written(known)
        return f"{self.in_letters(carries)}, that is, {self.written(known)}"

    def in_letters(self, carries: Values) -> str:
        return self.written(carries)

    def claim(self, state: State) -> str:
        return (
            f"We need {self.stated(state)}."
            if self.relation == "="
            else f"We know that {self.stated(state)}."
        )

    def shown(self, values: Values) -> str:
        """The arithmetic of a trial that fits."""
        return self.written(values)

    def refuted(self, values: Values) -> str:
        """The arithmetic of a trial that does not."""
        failing = {"=": ", not", "!=": " is", ">": " is not more than", ">=": " is less than"}[self.relation]
        left = self.left.worked(values)
        return (
            f"{left}{failing if '=' in left or failing != ', not' else ' is not'} {self.right.worked(values)}"
        )


class Whole(Line):
    """An equation or a condition of the puzzle, in whole numbers."""

    toil = 2.0


class Ending(Line):
    """The last digits of an equation, which depend on no others."""

    def __init__(self, whole: Line, digits: int) -> None:
        left, right = (_last(side, digits) for side in (whole.left, whole.right))
        super().__init__(left, "=", right, whole.notation)
        self._whole, self._digits = whole, digits
        self.modulus, self.toil = whole.notation.base**digits, 0.5 + digits / 2
        self._is_one_number = len(right) == 1 and right[0].times == 1 and len(right[0].factors) == 1

    def written(self, known: Values) -> str:
        left, right = (side.written(known, self.label) for side in (self.left, self.right))
        if self._is_one_number:
            return f"{left} ends in {right.rjust(self._digits, '0')}"
        return f"{left} ends like {right}"

    def claim(self, state: State) -> str:
        digits = "digit" if self._digits == 1 else f"{self._digits} digits"
        return f"Last {digits} of {self._whole.written({})}: {self.stated(state)}."

    def shown(self, values: Values) -> str:
        return (
            self.left.worked(values)
            if self._is_one_number
            else f"{self.left.worked(values)} with {self.right.worked(values)}"
        )

    def refuted(self, values: Values) -> str:
        ending = self.right.total(values) % self.notation.base**self._digits
        return f"{self.left.worked(values)} does not end in {ending:0{self._digits}}"


def _last(side: Side, digits: int) -> list[Term]:
    terms = (Term(times, tuple(number[-digits:] for number in factors)) for times, factors in side.terms)
    return [term for term in terms if term.times % 10**digits]


class Column(Line):
    """What stands above the rule, with the carry in, makes the digit below it and the carry out."""

    def __init__(
        self,
        above: list[Term],
        below: Place | None,
        carries: tuple[str | None, str | None],
        number: int,
        of: str,
        notation: Notation,
    ) -> None:
        self.carry_in, self.carry_out = carries
        self.number, self.below = number, below
        self.heading = notation.place(number) + of
        place = notation.the_place(number)
        self.where = f"{place} column{of}" if place.startswith("the") else place + of
        self._cancelled = ""
        coming = [single(self.carry_in)] if self.carry_in else []
        going = [single(self.carry_out, notation.base)] if self.carry_out else []
        if isinstance(below, str) and single(below) in above:
            whole = Side([*above, *coming], notation)
            self._cancelled, self._whole = below, whole
            above = list(above)
            above.remove(single(below))
            self.below = None
        written = [] if self.below is None else [single(self.below)]
        super().__init__([*above, *coming], "=", [*written, *going], notation)

    def label(self, name: str) -> str:
        if name in (self.carry_in, self.carry_out):
            return "carry" if name == self.carry_in else "carry out"
        return super().label(name)

    def written(self, known: Values) -> str:
        left = self.left.written(known, self.label)
        if self.carry_out and self.carry_out not in known:
            return f"{left} ends in {Side(self.right.terms[:-1], self.notation).written(known, self.label)}"
        if all(name in known for name in self.right.names):
            return f"{left} = {self.right.total(known)}"
        return super().written(known)

    def in_letters(self, carries: Values) -> str:
        return self.written({x: value for x, value in carries.items() if x != self.carry_in or value == 0})

    def stated(self, state: State) -> str:
        known = settled(state, self.names)
        if self._cancelled:
            nothing = {x: value for x, value in known.items() if x == self.carry_in and value == 0}
            whole, letter = self._whole.written(nothing, self.label), self.label(self._cancelled)
            return (
                f"{whole} {'ends in' if self.carry_out else '='} {letter} again, so {super().stated(state)}"
            )
        if known.get(self.carry_in or "") and not known.keys() - self.notation.carries.keys():
            return f"with {known[self.carry_in or '']} carried in, {self.written(known)}"
        return super().stated(state)

    def claim(self, state: State) -> str:
        if self.left.names == (self.carry_in,) and len(self.left.terms) == 1 and not self._cancelled:
            return f"{capital(self.heading)}: there is only the carry, so {self.in_letters(settled(state, self.right.names[1:]))}."
        return f"{capital(self.heading)}: {self.stated(state)}."

    def shown(self, values: Values) -> str:
        return self.left.worked(values)

    def refuted(self, values: Values) -> str:
        worked, total = self.left.worked(values), self.left.total(values)
        digit = values[self.below] if isinstance(self.below, str) else self.below or 0
        if total % self.notation.base != digit:
            return f"{worked} does not end in {digit}"
        return f"{worked} carries the wrong amount"

    def mistake(self, values: Values) -> str:
        """What is wrong, once every digit is written in."""
        left = (self._whole if self._cancelled else self.left).written(values, self.label)
        below = self._cancelled or self.below or 0
        digit = values[below] if isinstance(below, str) else below
        return f"{left} {'does not end in' if self.carry_out else 'is not'} {digit}"
