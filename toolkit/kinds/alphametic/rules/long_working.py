"""What the layout of a long multiplication, division or root shows, before any arithmetic.

A digit with no row is 0. A digit that is brought down stays the same. All rows are multiples of one number,
so a longer row has a larger digit, equal rows have equal digits, and the number itself is the row of a 1.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from toolkit.core.deduction import (
    Compares,
    Deduction,
    Deductions,
    Differ,
    Fact,
    Rule,
    State,
    Wording,
    Worksheet,
    is_settled,
    least,
)
from toolkit.core.steps import capital
from toolkit.core.text import listing
from toolkit.kinds.alphametic.ast import Place
from toolkit.kinds.alphametic.long_arithmetic.placement import CellFact
from toolkit.kinds.alphametic.long_arithmetic.working import Placement, Working
from toolkit.kinds.alphametic.rules.bounds import by_bounds
from toolkit.kinds.alphametic.rules.notation import Notation, Number, Values, choices
from toolkit.kinds.alphametic.rules.polynomials import Term, combined, names_in, single
from toolkit.kinds.alphametic.rules.premises import Column, Derived, Premise, WholeEquation, facts_of

_EFFORT = 1.0
_DIFFERS = "Multiplying by 1 would give {} again, not {}."
_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")

Pairs = Sequence[tuple[Place, Place]]


def _values(place: Place, state: State) -> int:
    return state[place] if isinstance(place, str) else 1 << place


def _made_equal(pairs: Pairs, state: State, notation: Notation, blame: str) -> State:
    """What is left if the two places of each pair hold the same digit. `blame` takes a contradiction."""
    leaves: dict[str, int] = {}
    for first, second in pairs:
        shared = _values(first, {**state, **leaves}) & _values(second, {**state, **leaves})
        if not shared or (first != second and {first, second} <= notation.distinct):
            return {blame: 0}
        leaves |= {x: shared for x in (first, second) if isinstance(x, str) and shared != state[x]}
    return leaves


def _are_equal(first: Number, second: Number, state: State) -> bool:
    return len(first) == len(second) and all(
        a == b or (_values(a, state) == _values(b, state) and is_settled(_values(a, state)))
        for a, b in zip(first, second, strict=True)
    )


def _plainly_differ(first: Number, second: Number, state: State, notation: Notation) -> bool:
    """At a glance: by their lengths, their letters or their known digits."""
    if len(first) != len(second):
        return not _values(max(first, second, key=len)[0], state) & 1
    return any(
        a != b and ({a, b} <= notation.distinct or (is_settled(x) and is_settled(y) and x != y))
        for a, b in zip(first, second, strict=True)
        for x, y in [(_values(a, state), _values(b, state))]
    )


class Layout(Rule):
    """Places that the layout shows to be equal, or not to be 0."""

    name = "layout"

    def __init__(self, cells: Sequence[CellFact], claim: str, notation: Notation) -> None:
        self._cells, self._claim, self._notation = cells, claim, notation
        self.names = names_in(*((each.cell, each.other) for each in cells)) or (notation.first,)

    def deduce(self, state: State) -> Deductions:
        leaves: State
        if self._cells[0].role == "nonzero":
            leaves = {
                x.cell: state[x.cell] & ~1
                for x in self._cells
                if isinstance(x.cell, str) and state[x.cell] & 1
            }
            leaves = {self.names[0]: 0} if any(each.cell == 0 for each in self._cells) else leaves
        else:
            pairs = [(each.cell, each.other) for each in self._cells]
            leaves = _made_equal(pairs, state, self._notation, self.names[0])
        wording = Wording(self._claim, dead_end="That cannot be so here.")
        return {"layout": Deduction(leaves, _EFFORT, lambda _: wording)} if leaves else {}

    def facts(self, state: State) -> tuple[Fact, ...]:
        def digit(place: Place) -> tuple[int, dict[tuple[str, ...], int]]:
            return (1, {(place,): 1}) if isinstance(place, str) else (place, {(): 1})

        differences = (
            Compares(
                combined(digit(x.cell), (-digit(x.other)[0], digit(x.other)[1])),
                "!=" if x.role == "nonzero" else "==",
            )
            for x in self._cells
        )
        return *differences, Differ(tuple(x for x in self.names if x in self._notation.distinct))


def layout_rules(
    working: Working, placement: Placement, cells: Sequence[CellFact], notation: Notation
) -> Iterator[Rule]:
    stepped = working.names.stepped
    missing = [place for place in working.places if place not in placement]
    for place, cell in zip(missing, (x for x in cells if x.role == "zero" and x.step is None), strict=False):
        yield Layout([cell], _why_zero(working, placement, place, notation), notation)
    claims = {
        "nonzero": f"A 0 in the {stepped} would have no row of its own.",
        "zero": "A row is moved to the left by writing zeros after it.",
        "brought": f"A digit that is brought down from the {working.names.total} stays the same.",
    }
    vanished = "Nothing is written after the last subtraction, so only zeros were brought down."
    groups: dict[str, list[CellFact]] = {}
    for each in (x for x in cells if x.step is not None):
        is_last = each.step == len(working.steps) - 1 and not working.remainder
        groups.setdefault(vanished if each.role == "brought" and is_last else claims[each.role], []).append(
            each
        )
    yield from (Layout(own, claim, notation) for claim, own in groups.items())


def _why_zero(working: Working, placement: Placement, place: int, notation: Notation) -> str:
    digit = f"the {notation.place(place + 1)} digit of the {working.names.stepped}"
    if working.multiplies:
        return f"No row belongs to {digit}: the rows skip its place."
    unit = "digit" if working.factor else "group"
    before = min((each for each in placement if each > place), default=len(working.places))
    if (after := max((each for each in placement if each < place), default=None)) is None:
        return f"A {unit} was brought down for {digit}, but nothing could be taken away."
    count = _COUNTS[before - after] if before - after < len(_COUNTS) else "many"
    return f"{capital(count)} {unit}s were brought down at once, so nothing was taken away for {digit}."


class Multiple(NamedTuple):
    """An equation of the form factor × digit = row."""

    equation: WholeEquation
    factor: Number
    digit: Place
    row: Number


def as_multiples(equation: WholeEquation) -> Iterator[Multiple]:
    match equation.left.terms, equation.answer:
        case (Term(1, (first, second)),), tuple(row) if first != second:
            for factor, (digit, *more) in ((first, second), (second, first)):
                if not more:
                    yield Multiple(equation, factor, digit, row)


class TimesOne(Rule):
    name = "times one"

    def __init__(self, multiple: Multiple) -> None:
        self._multiple, self._notation = multiple, multiple.equation.notation
        self.names, self.where = multiple.equation.names, multiple.equation.where

    def deduce(self, state: State) -> Deductions:
        _, factor, digit, row = self._multiple
        values, leaves, saying = _values(digit, state), {}, ""
        if values == 1 << 1:
            if len(factor) == len(row):
                leaves = dict(
                    _made_equal(list(zip(factor, row, strict=True)), state, self._notation, self.names[0])
                )
                saying = "A number times 1 is itself."
        elif isinstance(digit, str) and _are_equal(factor, row, state) and not _values(factor[0], state) & 1:
            leaves, saying = (
                {digit: values & 1 << 1},
                f"The number times {self._notation.noun(digit)} is itself.",
            )
        elif (
            isinstance(digit, str) and values & 1 << 1 and _plainly_differ(factor, row, state, self._notation)
        ):
            leaves, saying = {digit: values & ~(1 << 1)}, _DIFFERS
        return {saying: Deduction(leaves, _EFFORT, partial(self._wording, saying))} if leaves else {}

    def _wording(self, saying: str, sheet: Worksheet) -> Wording:
        digit, known = self._multiple.digit, sheet.known
        is_found = isinstance(digit, str) and not sheet.state[digit] & 1 << 1
        but = f"That needs a 1, but {self._notation.why_not(str(digit), 1 << 1, sheet)}." if is_found else ""
        factor, row = (self._notation.written(x, known) for x in (self._multiple.factor, self._multiple.row))
        return Wording(self._multiple.equation.claim(known), [saying.format(factor, row), but])

    def facts(self, state: State) -> tuple[Fact, ...]:
        return facts_of(self._multiple.equation)


class CarryLimit(Rule):
    """In a multiple of one digit, every carry is less than that digit."""

    name = "row"

    def __init__(self, multiple: Multiple, columns: Sequence[Column]) -> None:
        self._multiple, self._columns = multiple, columns
        self._carries = [each.carry_out for each in columns if each.carry_out]
        self.names, self.where = (*names_in((multiple.digit,)), *self._carries), multiple.equation.where

    def deduce(self, state: State) -> Deductions:
        digit = _values(self._multiple.digit, state)
        below = (digit if is_settled(digit) and digit > 1 else 0) - 1
        leaves = {name: state[name] & below for name in self._carries if state[name] & ~below}
        return {"carries": Deduction(leaves, _EFFORT, partial(self._wording, least(digit)))} if leaves else {}

    def _wording(self, digit: int, sheet: Worksheet) -> Wording:
        said = f"Multiplying by {digit} never carries{f' more than {digit - 1}' * (digit > 1)}."
        conclusion = f"each carry in it is {choices((1 << digit) - 1)}"
        return Wording(
            self._multiple.equation.claim(sheet.known), [said], "But an earlier step needs more.", conclusion
        )

    def facts(self, state: State) -> tuple[Fact, ...]:
        return facts_of(*self._columns)


class EqualRows(Rule):
    """Two multiples of one number are equal just when their digits are."""

    name = "rows"
    least_effort = 2

    def __init__(self, first: Multiple, second: Multiple) -> None:
        self._rows, self._notation = (first, second), first.equation.notation
        self.names = names_in(first.factor[:1], (first.digit, second.digit), first.row, second.row)

    def deduce(self, state: State) -> Deductions:
        (first, second), notation = self._rows, self._notation
        digits, leaves, saying = (first.digit, second.digit), {}, ""
        if _are_equal(digits[:1], digits[1:], state):
            leaves = dict(
                _made_equal(list(zip(first.row, second.row, strict=True)), state, notation, self.names[0])
            )
            saying = "They multiply by the same digit, so the two rows are the same."
        elif _are_equal(first.row, second.row, state) and not _values(first.factor[0], state) & 1:
            leaves = dict(_made_equal([digits], state, notation, self.names[0]))
            saying = "The two rows are the same, so they multiply by the same digit."
        elif _plainly_differ(first.row, second.row, state, notation):
            for own, other in (digits, digits[::-1]):
                if isinstance(own, str) and is_settled(taken := _values(other, state)) and state[own] & taken:
                    leaves, saying = (
                        {own: state[own] & ~taken},
                        "The two rows differ, and so do their digits.",
                    )
        return (
            {saying: Deduction(leaves, self.least_effort, partial(self._wording, saying))} if leaves else {}
        )

    def _wording(self, saying: str, sheet: Worksheet) -> Wording:
        return Wording(_compared(self._rows, sheet.known), [saying])

    def facts(self, state: State) -> tuple[Fact, ...]:
        return facts_of(*(each.equation for each in self._rows))


def _compared(rows: Sequence[Multiple], known: Values) -> str:
    return f"Compare {listing([each.equation.named(known) for each in rows]).replace(' and ', ' with ')}."


def row_rules(multiples: Sequence[Multiple], notation: Notation) -> Iterator[Rule]:
    for pair in combinations(multiples, 2):
        short, long = sorted(pair, key=lambda each: len(each.row))
        if short.factor != long.factor or not names_in((short.digit, long.digit), short.row, long.row):
            continue
        if len(short.row) == len(long.row):
            yield EqualRows(*pair)
        elif (
            long.row[0] in notation.initials
            and short.digit != long.digit
            and names_in((short.digit, long.digit))
        ):
            premise = Premise([single(long.digit)], ">", [single(short.digit)], notation)

            def lead(known: Values, pair: Sequence[Multiple] = (long, short)) -> str:
                larger, smaller = (notation.called((each.digit,), known) for each in pair)
                rule = f"The longer row has the larger digit: {larger} is more than {smaller}."
                return f"{_compared(pair, known)} {rule}"

            yield Derived(premise, by_bounds, "rows", lead, (long.equation.fact(), short.equation.fact()))
