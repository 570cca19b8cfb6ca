"""An alphametic's board: its letters and carries, and the tactics for each of its equations."""

from collections.abc import Iterator
from itertools import combinations, count
from math import prod
from string import ascii_lowercase

from toolkit.core.deduction import Board, State, Tactic, members, set_of
from toolkit.core.errors import Unsupported
from toolkit.core.text import listing
from toolkit.kinds.alphametic.expression import Comparison
from toolkit.kinds.alphametic.puzzle import Alphametic
from toolkit.kinds.alphametic.steps.digits import Digits
from toolkit.kinds.alphametic.steps.equations import Equation, equations, is_one_number
from toolkit.kinds.alphametic.steps.lines import Column, Ending, Line, Whole
from toolkit.kinds.alphametic.steps.notation import Notation
from toolkit.kinds.alphametic.steps.patterns import by_pattern
from toolkit.kinds.alphametic.steps.sides import Term
from toolkit.kinds.alphametic.steps.size import by_size
from toolkit.kinds.alphametic.steps.tactics import Nines, OnLine, Total, TwoColumns
from toolkit.kinds.alphametic.steps.trying import by_trial
from toolkit.kinds.alphametic.working.cells import placements
from toolkit.kinds.alphametic.working.relations import relations_at

_MOST_COLUMNS = 24
_MOST_UNKNOWNS = 80
_MOST_EQUATIONS = 60
_LONGEST_ENDING = 4
_TOO_LARGE = "this is too large to explain usefully"
# Names for unknown digits: the letters that look like no digit or sign, and then Greek ones.
_SPARE_LETTERS = "".join(x for x in ascii_lowercase if x not in "lox") + "αβγδεζηθλμξπρστφψω"


def board_for(puzzle: Alphametic) -> Board:
    if puzzle.goal:
        raise Unsupported(
            "explain finds the solutions, not the best of them; leave out maximize and minimize"
        )
    if len(puzzle.letters) + len(puzzle.wildcards) > _MOST_UNKNOWNS:
        raise Unsupported(f"{_TOO_LARGE}: it has more than {_MOST_UNKNOWNS} unknown digits")
    comparisons = dict.fromkeys((*_working(puzzle), *puzzle.comparisons))
    if len(comparisons) > _MOST_EQUATIONS:
        raise Unsupported(f"{_TOO_LARGE}: it has more than {_MOST_EQUATIONS} equations and conditions")
    return Sums(puzzle, [each for comparison in comparisons for each in equations(comparison, puzzle.base)])


def _working(puzzle: Alphametic) -> list[Comparison]:
    if not (working := puzzle.working):
        return []

    def is_allowed(placement: tuple[int, ...]) -> bool:
        digits = {place: puzzle.given.get(str(working.digit_at(place))) for place in working.places}
        return all(digit is None or (digit != 0) == (place in placement) for place, digit in digits.items())

    options = placements(working, puzzle.distinct)
    first, *others = options if len(options) == 1 else [*filter(is_allowed, options)] or options[:1]
    if others:
        raise Unsupported(
            f"explain needs to know which digits of the {working.names.stepped} are 0;"
            " lay the working out in columns, or name them with --given"
        )
    return [relation.comparison for relation in relations_at(working, first)]


def _labels(puzzle: Alphametic) -> dict[str, str]:
    def spare() -> Iterator[str]:
        for primes in count():
            yield from (x + "'" * primes for x in _SPARE_LETTERS if primes or x not in puzzle.letters)

    return dict(zip(puzzle.wildcards, spare(), strict=False))


class Sums(Board):
    orders_hints = True

    def __init__(self, puzzle: Alphametic, found: list[Equation]) -> None:
        self.symbols = range(puzzle.base)
        self.wanted = (*puzzle.letters, *puzzle.wildcards)
        self.distinct = tuple(puzzle.letters) if puzzle.distinct else ()
        self._pool, self._given = set_of(puzzle.letter_digits), puzzle.given
        self._notation = Notation(puzzle.base, frozenset(self.distinct), _labels(puzzle))
        self._start = dict.fromkeys(puzzle.letters, self._pool)
        self._start |= dict.fromkeys(puzzle.wildcards, set_of(self.symbols))
        for name in self.wanted:
            if name in puzzle.initials:
                self._start[name] &= ~1
            if name in puzzle.given:
                self._start[name] &= 1 << puzzle.given[name]
        self.start = self._start
        self._alone = sum(each.relation == "=" for each in found) == 1
        self._columns: list[list[Column]] = []
        self._tactics: list[Tactic] = (
            [Digits(self.distinct, self._pool, self._notation)] if self.distinct else []
        )
        self.tactics = self._tactics
        wholes = [self._add(equation) for equation in found]
        self.opening = " ".join(self._opening(puzzle, found, wholes))

    def _opening(self, puzzle: Alphametic, found: list[Equation], wholes: list[Line]) -> Iterator[str]:
        if puzzle.wildcards:
            first = listing(list(self._notation.labels.values())[:3], joiner="and")
            rest = " and so on" if len(puzzle.wildcards) > 3 else ""
            yield f"Call the missing digits {first.replace(' and ', ', ') if rest else first}{rest}, in reading order."
        if puzzle.base != 10:
            yield f"In base {puzzle.base} a column carries 1 for each {puzzle.base}, and ends in what is left."
        if moved := [line.written({}) for each, line in zip(found, wholes, strict=True) if each.rearranged]:
            yield (
                "Read each subtraction as an addition." if puzzle.working else f"Read it as {listing(moved)}."
            )

    def says(self, name: str, values: int, state: State) -> str:
        return self._notation.says(name, values, state)

    def label(self, name: str) -> str:
        return self._notation.label(name)

    def fault(self) -> tuple[str, tuple[str, ...]] | None:
        for columns in self._columns:
            values = dict(self._given)
            for column in columns:
                if not all(name in values for name in column.left.names):
                    break
                if column.carry_out:
                    values[column.carry_out] = column.left.total(values) // self._notation.base
                known = all(name in values for name in column.right.names)
                if known and column.left.total(values) != column.right.total(values):
                    return f"{column.where} fails: {column.mistake(values)}", column.names
        return None

    def _add(self, equation: Equation) -> Line:
        whole = Whole(equation.left, equation.relation, equation.right, self._notation)
        numbers = [number for term in (*equation.left, *equation.right) for number in term.factors]
        width = max(map(len, numbers), default=0)
        if width > _MOST_COLUMNS:
            raise Unsupported(f"{_TOO_LARGE}: it has a number of more than {_MOST_COLUMNS} digits")
        if not whole.names:
            whole.names = self.wanted[:1]  # if it is false, some unknown must be left with nothing
        is_sum = all(len(term.factors) == 1 for term in equation.left)
        if _has_columns(equation) and width > 1:
            self._add_columns(whole, width, is_sum and self._alone)
            if is_sum and self._alone:
                uses_all = len(self.distinct) == self._pool.bit_count() and set(whole.names) == set(
                    self.distinct
                )
                self._tactics += [Total(whole), Nines(whole, sum(members(self._pool)) if uses_all else None)]
                return whole
        elif self._notation.base != 10 and width > 1:
            raise Unsupported("in a base other than 10, explain takes only sums and differences")
        elif equation.relation == "=":
            for digits in range(1, min(width, _LONGEST_ENDING + 1)):
                ending = Ending(whole, digits)
                self._tactics += [
                    OnLine(ending, each, "ending") for each in (by_trial, by_pattern) if ending.names
                ]
        if self._notation.base == 10 or width == 1:
            self._tactics += [OnLine(whole, by_trial, "trial"), OnLine(whole, by_size, "size")]
        return whole

    def _add_columns(self, whole: Line, width: int, is_plain: bool) -> None:
        notation, base = self._notation, self._notation.base
        ((total,),) = (term.factors for term in whole.right.terms)
        of = "" if self._alone else f" of {whole.written({})}"
        columns: list[Column] = []
        carry_in, most = None, 0
        for number in range(1, width + 1):
            above = [part for term in whole.left.terms if (part := _in_column(term, number))]
            biggest = (prod(base - 1 if isinstance(x, str) else x for (x,) in term.factors) for term in above)
            most = (sum(biggest) + most) // base
            carry_out = f"c{len(notation.carries) + 1}" if number < width else None
            if carry_out:
                notation.carries[carry_out] = notation.the_place(number + 1)
                notation.homes[carry_out] = of
                self._start[carry_out] = set_of(range(most + 1))
            below = total[-number] if number <= len(total) else None
            columns.append(Column(above, below, (carry_in, carry_out), number, of, notation))
            carry_in = carry_out
        self._columns.append(columns)
        rule = "column" if is_plain else "row"
        for column in columns:
            cited = column.number if is_plain else None
            self._tactics += [OnLine(column, each, rule, cited) for each in (by_trial, by_size, by_pattern)]
        for first, second in combinations(columns, 2):
            if set(first.names) & set(second.names):
                self._tactics.append(
                    TwoColumns(first, second, rule, (first.number, second.number) if is_plain else None)
                )


def _has_columns(equation: Equation) -> bool:
    """Whether it is a sum, perhaps of multiples by single digits, that makes one number."""
    terms = equation.left
    return (
        equation.relation == "="
        and is_one_number(equation.right)
        and all(len(term.factors) <= 2 and sum(len(x) > 1 for x in term.factors) <= 1 for term in terms)
    )


def _in_column(term: Term, number: int) -> Term | None:
    longest = max(range(len(term.factors)), key=lambda at: len(term.factors[at]))
    if number > len(term.factors[longest]):
        return None
    return Term(term.times, tuple((x[-number],) if at == longest else x for at, x in enumerate(term.factors)))
