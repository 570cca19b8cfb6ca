"""An alphametic's board: its letters and carries, and the tactics for each of its equations."""

from collections.abc import Iterator
from itertools import combinations, count
from string import ascii_lowercase

from toolkit.core.deduction import Board, Fault, State, Tactic, members, set_of
from toolkit.core.text import listing
from toolkit.kinds.alphametic.puzzle import Alphametic
from toolkit.kinds.alphametic.steps.building import equations_of
from toolkit.kinds.alphametic.steps.columns import Column, columns_of, has_columns
from toolkit.kinds.alphametic.steps.digits import Digits
from toolkit.kinds.alphametic.steps.equations import Equation
from toolkit.kinds.alphametic.steps.lines import Ending, Line, Whole
from toolkit.kinds.alphametic.steps.notation import Notation
from toolkit.kinds.alphametic.steps.pairs import FollowThrough, Substitution
from toolkit.kinds.alphametic.steps.patterns import by_pattern
from toolkit.kinds.alphametic.steps.size import by_size
from toolkit.kinds.alphametic.steps.tactics import OnLine
from toolkit.kinds.alphametic.steps.trying import by_trial
from toolkit.kinds.alphametic.steps.wholes import Nines, Total

_LONGEST_ENDING = 4
# Names for unknown digits: the letters that look like no digit or sign, and then Greek ones.
_SPARE_LETTERS = "".join(x for x in ascii_lowercase if x not in "lox") + "αβγδεζηθλμξπρστφψω"


def board_for(puzzle: Alphametic) -> Board:
    return _Arithmetic(puzzle, equations_of(puzzle))


def _labels(puzzle: Alphametic) -> dict[str, str]:
    spare = (x + "'" * primes for primes in count() for x in _SPARE_LETTERS if x not in puzzle.letters)
    return dict(zip(puzzle.wildcards, spare, strict=False))


class _Arithmetic(Board):
    orders_hints = True

    def __init__(self, puzzle: Alphametic, found: list[Equation]) -> None:
        self._puzzle, self._pool = puzzle, set_of(puzzle.letter_digits)
        self.symbols = range(puzzle.base)
        self.wanted = (*puzzle.letters, *puzzle.wildcards)
        self.distinct = tuple(puzzle.letters) if puzzle.distinct else ()
        self._notation = Notation(
            puzzle.base, frozenset(self.distinct), self.wanted[0], puzzle.initials, _labels(puzzle)
        )
        self._sums: list[list[Column]] = []
        is_alone = sum(each.relation == "=" for each in found) == 1
        wholes = [Whole(each.left, each.relation, each.right, self._notation) for each in found]
        self.tactics = [
            *([Digits(self.distinct, self._pool)] if self.distinct else []),
            *(
                x
                for each, whole in zip(found, wholes, strict=True)
                for x in self._tactics(each, whole, is_alone)
            ),
        ]
        self.start = self._start()
        self.opening = " ".join(
            self._opening([x for each, x in zip(found, wholes, strict=True) if each.rearranged])
        )

    def _start(self) -> State:
        puzzle = self._puzzle
        start = dict.fromkeys(puzzle.letters, self._pool) | dict.fromkeys(
            puzzle.wildcards, set_of(range(puzzle.base))
        )
        for name in self.wanted:
            if name in puzzle.initials:
                start[name] &= ~1
            if name in puzzle.given:
                start[name] &= 1 << puzzle.given[name]
        if 0 in puzzle.initials:  # a word starts with a printed 0, so no digits will do
            start[self.wanted[0]] = 0
        return start | {name: set_of(range(carry.most + 1)) for name, carry in self._notation.carries.items()}

    def _opening(self, rearranged: list[Whole]) -> Iterator[str]:
        if labels := list(self._notation.labels.values()):
            names = f"{', '.join(labels[:3])} and so on" if len(labels) > 3 else listing(labels)
            yield (
                f"Call the missing digits {names}, in reading order."
                if labels[1:]
                else f"Call the missing digit {names}."
            )
        if (base := self._puzzle.base) != 10:
            yield f"In base {base} a column carries 1 for each {base}, and ends in what is left."
        if rearranged and self._puzzle.working:
            yield "Read each subtraction as an addition."
        elif rearranged:
            yield f"Read the puzzle as {listing([line.written({}) for line in rearranged])}."

    def _tactics(self, equation: Equation, whole: Line, is_alone: bool) -> Iterator[Tactic]:
        is_plain = equation.is_sum and is_alone
        if has_columns(whole) and (equation.width > 1 or is_plain):
            of = "" if is_alone else f" of {equation.title or whole.written({})}"
            self._sums.append(list(columns_of(whole, equation.width, of)))
            yield from self._column_tactics(self._sums[-1], is_plain)
        elif equation.relation == "=":
            for digits in range(1, min(equation.width, _LONGEST_ENDING + 1)):
                ending = Ending(whole, digits)
                yield OnLine(ending, by_trial, "ending")
                if digits == 1:
                    yield OnLine(ending, by_pattern, "ending")
        if is_plain:
            uses_all = len(self.distinct) == self._pool.bit_count() and set(whole.names) == set(self.distinct)
            yield from (Total(whole), Nines(whole, sum(members(self._pool)) if uses_all else None))
        elif self._puzzle.base == 10 or equation.width == 1:
            if is_alone and whole.is_linear and equation.relation == "=" and equation.width > 1:
                yield Total(whole)
            yield from (OnLine(whole, by_trial, "trial"), OnLine(whole, by_size, "size"))

    def _column_tactics(self, columns: list[Column], is_plain: bool) -> Iterator[Tactic]:
        rule = "column" if is_plain else "row"
        for column in columns:
            for argument in (by_trial, by_size, by_pattern):
                yield OnLine(column, argument, rule, (column.number,) if is_plain else None)
        for first, second in combinations(columns, 2):
            if set(first.names) & set(second.names):
                yield Substitution(first, second, rule, is_plain)
                yield FollowThrough(first, second, rule, is_plain)
                yield FollowThrough(second, first, rule, is_plain)

    def says(self, name: str, values: int, before: int = 0) -> str:
        return self._notation.says(name, values, before)

    def home(self, name: str) -> str:
        carry = self._notation.carries.get(name)
        return carry.of if carry else ""

    def label(self, name: str) -> str:
        return self._notation.label(name)

    def fault(self) -> Fault | None:
        """The first column that is wrong, for someone who adds up from the units."""
        for columns in self._sums:
            values = dict(self._puzzle.given)
            for column in columns:
                if not all(name in values for name in column.left.names):
                    break
                total = column.left.total(values)
                if column.carry_out:
                    values[column.carry_out] = total // self._puzzle.base
                below = column.below
                is_filled = all(x in values for x in column.right.names) and (
                    isinstance(below, int) or below in values
                )
                if is_filled and total != column.right.total(values):
                    return Fault(f"{column.where} fails: {column.mistake(values)}", column.names)
        return None
