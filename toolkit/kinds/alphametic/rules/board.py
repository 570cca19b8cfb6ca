"""An alphametic as `explain` sees it: its letters and carries, and the rules that apply to its equations."""

from collections.abc import Callable, Iterator
from itertools import combinations, count
from string import ascii_lowercase

from toolkit.core.deduction import (
    Board,
    Deductions,
    Fact,
    Fault,
    Rule,
    State,
    members,
    set_of,
)
from toolkit.core.errors import Unsupported
from toolkit.core.text import listing
from toolkit.kinds.alphametic.ast import Logic
from toolkit.kinds.alphametic.long_arithmetic.constraints import relations_at
from toolkit.kinds.alphametic.long_arithmetic.placement import placements
from toolkit.kinds.alphametic.long_arithmetic.working import Placement, Working
from toolkit.kinds.alphametic.puzzle import Alphametic
from toolkit.kinds.alphametic.rules.all_different import AllDifferent
from toolkit.kinds.alphametic.rules.bounds import PlaceValues, by_bounds
from toolkit.kinds.alphametic.rules.case_analysis import by_cases
from toolkit.kinds.alphametic.rules.casting_out_nines import CastingOutNines
from toolkit.kinds.alphametic.rules.column_pairs import FollowThrough, Substitution
from toolkit.kinds.alphametic.rules.normal_form import NormalForm, normal_forms
from toolkit.kinds.alphametic.rules.notation import Notation
from toolkit.kinds.alphametic.rules.parity import by_parity
from toolkit.kinds.alphametic.rules.premises import (
    Column,
    LastDigits,
    Premise,
    WholeEquation,
    columns_of,
    facts_of,
    has_columns,
)

_LONGEST_ENDING = 4
_SIZE_OF_A_COLUMN = 16  # its unknowns times its terms
# Names for unknown digits: the letters that look like no digit or sign, and then Greek ones.
_SPARE_LETTERS = "".join(x for x in ascii_lowercase if x not in "lox") + "αβγδεζηθλμξπρστφψω"

_MOST_UNKNOWNS = 80
_MOST_EQUATIONS = 60
_MOST_DIGITS = 24
_TOO_LARGE = "this is too large to explain usefully"

Argument = Callable[[Premise, State], Deductions]


def board_for(puzzle: Alphametic) -> Board:
    return _Arithmetic(puzzle, _equations_of(puzzle))


def _labels(puzzle: Alphametic) -> dict[str, str]:
    spare = (x + "'" * primes for primes in count() for x in _SPARE_LETTERS if x not in puzzle.letters)
    return dict(zip(puzzle.wildcards, spare, strict=False))


class _Arithmetic(Board):
    orders_hints = True

    def __init__(self, puzzle: Alphametic, found: list[NormalForm]) -> None:
        self._puzzle, self._pool = puzzle, set_of(puzzle.letter_digits)
        self.symbols = range(puzzle.base)
        self.wanted = (*puzzle.letters, *puzzle.wildcards)
        self.distinct = tuple(puzzle.letters) if puzzle.distinct else ()
        self._notation = Notation(
            puzzle.base, frozenset(self.distinct), self.wanted[0], puzzle.initials, _labels(puzzle)
        )
        self._sums: list[list[Column]] = []
        is_alone = sum(each.relation == "=" for each in found) == 1
        wholes = [WholeEquation(each.left, each.relation, each.right, self._notation) for each in found]
        self.rules = [
            *([AllDifferent(self.distinct, self._pool)] if self.distinct else []),
            *(
                x
                for each, whole in zip(found, wholes, strict=True)
                for x in self._rules(each, whole, is_alone)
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

    def _opening(self, rearranged: list[WholeEquation]) -> Iterator[str]:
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

    def _rules(self, equation: NormalForm, whole: Premise, is_alone: bool) -> Iterator[Rule]:
        is_plain = equation.is_sum and is_alone
        if has_columns(whole) and (equation.width > 1 or is_plain):
            of = "" if is_alone else f" of {equation.title or whole.written({})}"
            self._sums.append(list(columns_of(whole, equation.width, of)))
            yield from self._column_rules(self._sums[-1], is_plain)
        elif equation.relation == "=":
            for digits in range(1, min(equation.width, _LONGEST_ENDING + 1)):
                ending = LastDigits(whole, digits)
                yield OnePremise(ending, by_cases, "ending")
                if digits == 1:
                    yield OnePremise(ending, by_parity, "ending")
        if is_plain:
            uses_all = len(self.distinct) == self._pool.bit_count() and set(whole.names) == set(self.distinct)
            yield from (
                PlaceValues(whole),
                CastingOutNines(whole, sum(members(self._pool)) if uses_all else None),
            )
        elif self._puzzle.base == 10 or equation.width == 1:
            if is_alone and whole.is_linear and equation.relation == "=" and equation.width > 1:
                yield PlaceValues(whole)
            yield from (OnePremise(whole, by_cases, "trial"), OnePremise(whole, by_bounds, "size"))

    def _column_rules(self, columns: list[Column], is_plain: bool) -> Iterator[Rule]:
        rule = "column" if is_plain else "row"
        for column in columns:
            for argument in (by_cases, by_bounds, by_parity):
                yield OnePremise(column, argument, rule, (column.number,) if is_plain else None)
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


class OnePremise(Rule):
    """A rule that applies one argument, such as `by_bounds`, to one premise."""

    def __init__(
        self, premise: Premise, argument: Argument, rule: str, columns: tuple[int] | None = None
    ) -> None:
        self._premise, self._argument = premise, argument
        self.name, self.columns = rule, columns
        self.names, self.topic, self.where = premise.names, premise, premise.where
        if not isinstance(premise, Column):
            self.work = max(1, len(premise.names) * len(premise.polynomial) / _SIZE_OF_A_COLUMN)
        self.least_effort = 1 if argument is by_cases else 1.5

    def deduce(self, state: State) -> Deductions:
        return self._argument(self._premise, state)

    def facts(self) -> tuple[Fact, ...]:
        return facts_of(self._premise)


def _equations_of(puzzle: Alphametic) -> list[NormalForm]:
    if puzzle.goal:
        raise Unsupported(
            "explain finds the solutions, not the best of them; leave out maximize and minimize"
        )
    if len(puzzle.letters) + len(puzzle.wildcards) > _MOST_UNKNOWNS:
        raise Unsupported(f"{_TOO_LARGE}: it has more than {_MOST_UNKNOWNS} unknown digits")
    found = list(_of_working(puzzle, puzzle.working)) if puzzle.working else []
    if puzzle.number_range or puzzle.has_subscripts:
        raise Unsupported("explain takes the digits of one base: no range, and no subscripts")
    for condition in puzzle.conditions:
        if isinstance(condition, Logic):
            raise Unsupported("explain takes equations and comparisons, and no 'or', 'if', sets or counting")
        found += normal_forms(condition, puzzle.base)
        if len(found) > _MOST_EQUATIONS:
            raise Unsupported(f"{_TOO_LARGE}: it has more than {_MOST_EQUATIONS} equations and conditions")
    if any(each.width > _MOST_DIGITS for each in found):
        raise Unsupported(f"{_TOO_LARGE}: it has a number of more than {_MOST_DIGITS} digits")
    if puzzle.base != 10 and not all(each.is_sum or each.width == 1 for each in found):
        raise Unsupported(
            "in a base other than 10, explain takes only sums and differences that make one number"
        )
    return found


def _of_working(puzzle: Alphametic, working: Working) -> Iterator[NormalForm]:
    seen = set()
    for role, _, comparison in relations_at(working, _placement(puzzle, working)):
        if comparison not in seen:
            seen.add(comparison)
            # Its rows are padded with zeros that the puzzle does not print.
            title = "the final addition" if role == "total" and working.multiplies else ""
            yield from (each._replace(title=title) for each in normal_forms(comparison, puzzle.base))


def _placement(puzzle: Alphametic, working: Working) -> Placement:
    """Which digits have a row. Where the text leaves that open, the clues must say."""
    options = placements(working, puzzle.distinct)
    given = {place: puzzle.given.get(str(working.digit_at(place))) for place in working.places}
    allowed = [
        option
        for option in options
        if all(digit is None or (digit != 0) == (place in option) for place, digit in given.items())
    ]
    if len(allowed) > 1:
        raise Unsupported(
            f"explain needs to know which digits of the {working.names.stepped} are 0;"
            " lay the working out in columns, or name them with --given"
        )
    return (allowed or options)[0]
