"""A long working as it is printed, and whether an answer's school working matches it.

    618 / 6 = 103; - 6 = 18; - 18 = 0

Here 618 is the `total`, 6 the `factor`, and 103 is `stepped`, as the steps go through its digits. There
are two steps, whose rows 6 and 18 are subtracted. They belong to the hundreds and the units, so the
placement is (2, 0). A multiplication and a root have the same parts.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

from toolkit.kinds.alphametic.ast import Place, Word
from toolkit.kinds.alphametic.long_arithmetic import school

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

_NO_LINE = school.WrittenRow(0, 0)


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
    zero_steps: bool = False  # a row of one digit may be the written-out step of a digit 0
    in_columns: bool = field(default=False, compare=False)  # how it was typed, for advice alone
    base: int = 10
    leading_zeros: bool = False

    @property
    def names(self) -> Names:
        return NAMES[self.operation]

    @property
    def degree(self) -> int:
        return DEGREES[self.operation]

    @property
    def root_sign(self) -> str:
        return ROOT_SIGNS[self.operation]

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

    def placed(self, edges: Iterable[int | None]) -> Self:
        steps = (replace(step, edge=edge) for step, edge in zip(self.steps, edges, strict=True))
        return replace(self, steps=tuple(steps))

    def with_rows_of_zeros(self) -> Self:
        """Mark the rows that can be the row of zeros that some write for a digit 0."""
        places = self.stated_placement or [None] * len(self.steps)
        steps = (
            replace(x, may_be_zero=self._may_be_zero(x, at)) for x, at in zip(self.steps, places, strict=True)
        )
        return replace(self, steps=tuple(steps))

    def _may_be_zero(self, step: Step, place: int | None) -> bool:
        cells = step.row.places
        if not any(cells):
            return True
        if place is None:
            return False
        is_one_letter = len(set(cells)) == 1 and isinstance(cells[0], str) and cells[0][0] != "?"
        if self.zero_steps and place in self.places and self._is_zero_step(cells, self.digit_at(place)):
            return True
        if self.multiplies and step.edge is not None:
            return is_one_letter or self.leading_zeros
        # Elsewhere a 0 has no row. So this must be a letter of the digits, and no ordinary multiple.
        is_ordinary = len(cells) == 1 and self.factor and len(self.factor.places) == 1
        return is_one_letter and cells[0] in self.stepped.places and not is_ordinary

    def _is_zero_step(self, row: tuple[Place, ...], digit: Place) -> bool:
        """Whether the row is just its own digit, and nothing plainly keeps that from being 0."""
        numbers = [word.places for word in (self.total, self.factor, self.stepped) if word]
        firsts = [places[0] for places in numbers if len(places) == 1 or not self.leading_zeros]
        return len(row) == 1 and isinstance(row[0], str) and digit in (row[0], 0) and row[0] not in firsts

    @property
    def zero_rows(self) -> list[bool]:
        return [step.may_be_zero for step in self.steps]

    @property
    def depends_on_zero_steps(self) -> bool:
        """Whether `zero_steps` makes any difference to it."""
        return self.zero_rows != replace(self, zero_steps=not self.zero_steps).with_rows_of_zeros().zero_rows

    def simplest(self) -> Self:
        """The same puzzle, saying nothing that makes no difference. Then it has just one stored form."""
        working = self
        if len(self.steps) == len(self.places) and not self.padded:
            unplaced = self.placed([None] * len(self.steps)).with_rows_of_zeros()
            working = unplaced if unplaced.zero_rows == self.zero_rows else self
        return working if working.depends_on_zero_steps else replace(working, zero_steps=False)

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

    @property
    def words(self) -> list[Word]:
        """In the order of the one-line form."""
        rows = [row for step in self.steps for row in (step.above, step.row)]
        words = [self.factor, self.stepped, *rows, self.remainder]
        return list(filter(None, [*words, self.total] if self.multiplies else [self.total, *words]))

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

    def _has_lines(self, lines: dict[int, school.WrittenRow], answer: Mapping[str, Any]) -> bool:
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
