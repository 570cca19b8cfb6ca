"""A long working as it is printed, and whether an answer's school working matches it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

from toolkit.core.text import listing
from toolkit.kinds.alphametic.expression import Place, Word
from toolkit.kinds.alphametic.working import school

Operation = Literal["multiplication", "division", "square root", "cube root"]

# For each step, the place of its digit in the multiplier, quotient or root. The units are at 0.
Placement = tuple[int, ...]


class Names(NamedTuple):
    total: str
    factor: str
    stepped: str


NAMES: dict[Operation, Names] = {
    "multiplication": Names("product", "multiplicand", "multiplier"),
    "division": Names("dividend", "divisor", "quotient"),
    "square root": Names("radicand", "", "root"),
    "cube root": Names("radicand", "", "root"),
}
# How many digits of the total go with each digit of the multiplier, quotient or root.
DEGREES: dict[Operation, int] = {"multiplication": 1, "division": 1, "square root": 2, "cube root": 3}
ROOT_SIGNS: dict[Operation, str] = {"square root": "√", "cube root": "∛"}

_NO_LINE = school.Line(0, 0)


@dataclass(frozen=True)
class Step:
    row: Word  # a partial product, or a subtracted row
    above: Word | None = None  # the working row that it is subtracted from; the first step has none
    edge: int | None = None  # the place at which the row ends, where the layout shows it
    may_be_zero: bool = False  # see `Working.with_rows_of_zeros`


@dataclass(frozen=True, kw_only=True)
class Working:
    """With no steps it is a division or a root whose rows are not shown."""

    operation: Operation
    total: Word  # the product, dividend or radicand
    factor: Word | None  # the multiplicand or divisor
    stepped: Word  # the multiplier, quotient or root, whose digits the steps go through
    steps: tuple[Step, ...]
    remainder: Word | None = None  # if none is printed, it is 0
    padded: bool = False  # partial products run on past their own places, with zeros
    base: int = 10
    leading_zeros: bool = False

    @property
    def names(self) -> Names:
        return NAMES[self.operation]

    @property
    def degree(self) -> int:
        return DEGREES[self.operation]

    @property
    def multiplies(self) -> bool:
        return self.operation == "multiplication"

    @property
    def places(self) -> range:
        """The places of the stepped digits, in the order in which they are worked."""
        upwards = range(len(self.stepped.places))
        return upwards if self.multiplies else upwards[::-1]

    @cached_property
    def stated_placement(self) -> Placement | None:
        """None if there are zeros, and the text does not say where."""
        edges = tuple(step.edge for step in self.steps if step.edge is not None)
        if len(edges) == len(self.steps) and not self.padded:
            return edges
        return tuple(self.places) if len(self.steps) == len(self.places) else None

    def with_rows_of_zeros(self) -> Self:
        """Mark the rows that can be the row of zeros that some write for a digit 0."""
        steps = (replace(step, may_be_zero=self._may_be_zero(step)) for step in self.steps)
        return replace(self, steps=tuple(steps))

    def _may_be_zero(self, step: Step) -> bool:
        cells = step.row.places
        if not any(cells):
            return True
        if self.stated_placement is None:
            return False
        is_one_letter = len(set(cells)) == 1 and isinstance(cells[0], str) and cells[0][0] != "?"
        if self.multiplies and step.edge is not None:
            return is_one_letter or self.leading_zeros
        # Elsewhere a 0 has no row. So this must be the digit's own letter, and no ordinary multiple.
        is_ordinary = len(cells) == 1 and self.factor and len(self.factor.places) == 1
        return is_one_letter and cells[0] in self.stepped.places and not is_ordinary

    def digit_at(self, place: int) -> Place:
        return self.stepped.places[-1 - place]

    def padding(self, step: Step, place: int) -> int:
        """How many of the row's last cells are only padding."""
        return 0 if step.edge is None else place - step.edge

    def row_below(self, at: int, placement: Placement) -> tuple[Word | None, int]:
        """The row that a subtraction leaves, with its digits brought down, and the place where it ends."""
        if at + 1 == len(self.steps):
            return self.remainder, 0
        return self.steps[at + 1].above, placement[at + 1]

    @cached_property
    def initials(self) -> frozenset[Place]:
        """The places that may not be zero. A 0 that is printed as such stands where it is."""
        if self.leading_zeros:
            return frozenset()
        numbers = [self.total, self.factor, self.stepped]
        rows = [(row, step.may_be_zero) for step in self.steps for row in (step.row, step.above)]
        for row, may_be_zero in (*rows, (self.remainder, True)):
            if row and not (may_be_zero and len(set(row.places)) == 1):
                numbers.append(row)
        return frozenset(word.places[0] for word in numbers if word and len(word.places) > 1) - {0}

    @cached_property
    def spelling(self) -> tuple[str | Word, ...]:
        """The one-line form, and then whatever only the columns can say."""
        pieces: list[str | Word | None]
        if self.multiplies:
            rows = [piece for step in self.steps for piece in (" + ", step.row)]
            pieces = [self.factor, " * ", self.stepped, " = ", *rows[1:], " = ", self.total]
        else:
            sign = " / " if self.steps else " ÷ "
            pieces = (
                [self.total, sign, self.factor] if self.factor else [ROOT_SIGNS[self.operation], self.total]
            )
            pieces += [" = ", self.stepped]
            for step in self.steps:
                pieces += [" = " if step.above else None, step.above, "; - ", step.row]
            if self.remainder:
                pieces += [" = " if self.steps else " r ", self.remainder]
        return tuple(piece for piece in (*pieces, self._remark()) if piece)

    def _remark(self) -> str | None:
        if self.padded:
            return " (rows padded with zeros)"
        if not self.steps or self.stated_placement is None:
            return None
        if len(self.steps) == len(self.places):
            has_doubt = any(step.may_be_zero and any(step.row.places) for step in self.steps)
            return " (a row may be all zeros)" if has_doubt else None
        skipped = sorted(
            len(self.places) - place for place in self.places if place not in self.stated_placement
        )
        which = listing(list(map(str, skipped)), len(skipped))
        return f" (0 at digit {which} of the {self.names.stepped})"

    def value(self, word: Word | None, answer: Mapping[str, Any]) -> int:
        number = 0
        for place in word.places if word else ():
            number = number * self.base + (answer[place] if isinstance(place, str) else place)
        return number

    def numbers(self, answer: Mapping[str, Any]) -> dict[str, int]:
        total, factor, stepped = self.names
        if self.multiplies:
            words = {factor: self.factor, stepped: self.stepped, total: self.total}
        else:
            words = {
                total: self.total,
                factor: self.factor,
                stepped: self.stepped,
                "remainder": self.remainder,
            }
        return {name: self.value(word, answer) for name, word in words.items() if name}

    def placement_in(self, answer: Mapping[str, Any]) -> Placement:
        """Where the steps stand in this answer."""
        if self.stated_placement is not None:
            return self.stated_placement
        return tuple(place for place in self.places if self.value(Word((self.digit_at(place),)), answer))

    def accepts(self, answer: Mapping[str, Any]) -> bool:
        """Whether the school working of the answer's operands gives every printed row."""
        total, factor, stepped = (
            self.value(word, answer) for word in (self.total, self.factor, self.stepped)
        )
        if self.factor and not factor:
            return False
        if self.multiplies:
            worked, result = school.multiply(factor, stepped, self.base), total
        elif self.factor:
            worked, result = school.divide(total, factor, self.base), stepped
        else:
            worked, result = school.extract_root(total, self.degree, self.base), stepped
        if (worked.result, worked.remainder) != (result, self.value(self.remainder, answer)):
            return False
        return not self.steps or self._has_lines(worked.lines, answer)

    def _has_lines(self, lines: dict[int, school.Line], answer: Mapping[str, Any]) -> bool:
        placement = self.placement_in(answer)
        if len(placement) != len(self.steps) or any(lines[at].digit for at in lines if at not in placement):
            return False
        for step, place in zip(self.steps, placement, strict=True):
            line, padding = lines.get(place, _NO_LINE), self.padding(step, place)
            if (
                padding < 0
                or self.value(step.row, answer) != line.row * self.base**padding
                or (step.above and self.value(step.above, answer) != line.above)
                or not (line.digit or step.may_be_zero)
            ):
                return False
        return True
