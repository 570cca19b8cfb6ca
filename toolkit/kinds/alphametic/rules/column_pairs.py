"""Rules that take two columns together: cancel two letters between them, or try each case in both.

From E + 1 = N and N + R + carry = 10 + E, it follows that R + carry = 9.
"""

from collections.abc import Hashable, Iterator
from functools import partial
from itertools import combinations

from toolkit.core.deduction import (
    Deduction,
    Deductions,
    Fact,
    Polynomial,
    Rule,
    State,
    Table,
    Wording,
    Worksheet,
    is_settled,
    led_in,
    settled,
)
from toolkit.core.text import listing
from toolkit.kinds.alphametic.rules.case_analysis import (
    FITS,
    LINE,
    NOTHING,
    NOTHING_FITS,
    TABLE,
    by_cases,
    fault_in,
    in_ranges,
    trying,
)
from toolkit.kinds.alphametic.rules.last_digits import by_last_digit
from toolkit.kinds.alphametic.rules.notation import Values
from toolkit.kinds.alphametic.rules.polynomials import combined, substituted
from toolkit.kinds.alphametic.rules.premises import Column, Premise, balanced, facts_of
from toolkit.kinds.alphametic.rules.trials import assignments, narrowing

_EFFORT = 7
_MOST_LEFT = 3  # it is worth doing only if it leaves so few unknowns


def column_pairs(columns: list[Column], rule: str) -> Iterator[Rule]:
    for first, second in combinations(columns, 2):
        if set(first.names) & set(second.names):
            yield FollowThrough(first, second, rule)
        if all(len(names) <= 1 for each in (first, second) for names in each.polynomial):
            for sign in (1, -1):
                cancelled = [
                    name
                    for name in first.names
                    if first.polynomial.get((name,), 0) == -sign * second.polynomial.get((name,), 0) != 0
                    and name not in first.notation.carries
                ]
                if len(cancelled) > 1:
                    yield Cancelling(first, second, sign, cancelled, rule)


class _Combined(Premise):
    """Where two carries are open, each goes by its column."""

    def symbol(self, name: str) -> str:
        carries = self.notation.carries
        if name in carries and sum(each in carries for each in self.names) > 1:
            return f"carry to {carries[name].into}"
        return super().symbol(name)

    def written(self, known: Values) -> str:
        if self.modulus and not self.right.names:
            return f"{self.left.written(known, self.symbol)} ends in {self.right.total({})}"
        return super().written(known)


class _Pair(Rule):
    advanced = True

    def __init__(self, first: Column, second: Column, rule: str) -> None:
        self._columns, self._notation = (first, second), first.notation
        self.name, self.columns = rule, (first.number, second.number) if rule == "column" else None
        self.names = tuple(dict.fromkeys((*first.names, *second.names)))
        self.preambles = first.preambles + second.preambles
        self.where = f"{first.where}, taken with {second.where}"

    def _claims(self, known: Values) -> str:
        return "\n".join(each.claim(known) for each in self._columns)

    def facts(self, state: State) -> tuple[Fact, ...]:
        return facts_of(*self._columns)


class Cancelling(_Pair):
    """Adds the columns, or takes one from the other."""

    least_effort = _EFFORT

    def __init__(self, first: Column, second: Column, sign: int, cancelled: list[str], rule: str) -> None:
        super().__init__(first, second, rule)
        self._sign, self._cancelled = sign, cancelled
        self._premises: dict[Hashable, Premise | None] = {}

    def deduce(self, state: State) -> Deductions:
        known = settled(state, self.names)
        key = tuple(known.items())
        if key not in self._premises:
            self._premises[key] = self._combined(known)
        if not (premise := self._premises[key]):
            return {}
        found: dict[Hashable, Deduction] = {}
        for tag, argue in enumerate((by_cases, by_last_digit)):
            found.update(led_in(argue(premise, state), _EFFORT, partial(self._lead, premise), tag))
        return found

    def _combined(self, known: Values) -> Premise | None:
        if any(name in known for name in self._cancelled):
            return None
        first, second = self._columns
        polynomial = substituted(combined((1, first.polynomial), (self._sign, second.polynomial)), known)
        is_exact = all(each.carry_out in known for each in self._columns if each.carry_out)
        if not is_exact:
            polynomial = self._last_digit(polynomial)
        if sum(map(bool, polynomial)) > _MOST_LEFT:
            return None
        left, right = sorted(
            balanced(polynomial, self._notation), key=lambda x: -sum(bool(y.factors) for y in x)
        )
        premise = _Combined(left, "=", right, self._notation)
        premise.modulus = None if is_exact else self._notation.base
        # With no unknown left, a contradiction must still fall on one of these columns' own.
        premise.names = premise.own_names or (self._cancelled[0],)
        return premise

    def _last_digit(self, polynomial: Polynomial) -> Polynomial:
        """Without its tens."""
        base = self._notation.base
        small = {names: (k + base // 2) % base - base // 2 for names, k in polynomial.items()}
        return {names: k for names, k in small.items() if k}

    def _lead(self, premise: Premise, sheet: Worksheet) -> Wording:
        joining = "Add these" if self._sign > 0 else "Take one from the other"
        result = f"\n{joining}, and {listing(self._cancelled)} cancel: {premise.written({})}."
        return Wording(self._claims(sheet.known), [result])


class FollowThrough(_Pair):
    """Each case is added up in one column, and if it fits there, in the other."""

    least_effort = 8
    work = 2

    def __init__(self, first: Column, second: Column, rule: str) -> None:
        super().__init__(first, second, rule)
        self._shared = [name for name in first.names if name in second.names]
        # For each order of the two, the unknowns that are not found on the way.
        self._orders = [
            (
                (a, b),
                list(dict.fromkeys([*a.left.names, *(x for x in b.left.names if x not in a.right.names)])),
            )
            for a, b in ((first, second), (second, first))
        ]

    def deduce(self, state: State) -> Deductions:
        if all(is_settled(state[name]) for name in self._shared):
            return {}
        found: dict[Hashable, Deduction] = {}
        for at, (columns, given) in enumerate(self._orders):
            tried = [name for name in given if state[name] & state[name] - 1]
            # Where the first column's digit is known, it is better worked backwards by itself.
            if not tried or all(is_settled(state[x]) for x in columns[0].digit.names):
                continue
            if not (choices := assignments(tried, state, self._notation)):
                continue
            known = settled(state, self.names)
            ways, effort = [{**known, **choice} for choice in choices], 2 * TABLE + LINE * len(choices)
            for column in columns:
                effort += (count := len(ways)) * column.size
                ways = [way for each in ways if (way := _added_up(column, each, state))]
            # If the second column rules nothing out, these are two ideas and not one.
            if len(ways) < count and (leaves := narrowing(self.names, state, ways)):
                found[at] = Deduction(leaves, effort, partial(self._wording, columns, choices))
        return found

    def _wording(
        self, columns: tuple[Column, Column], choices: list[dict[str, int]], sheet: Worksheet
    ) -> Wording:
        notation, known, tried = self._notation, settled(sheet.state, self.names), list(choices[0])
        carries = [name for name in self.names if name in notation.carries and name not in known]
        heads = [
            f"carry to {notation.carries[x].into.removeprefix('the ')}" if x in carries else notation.label(x)
            for x in tried
        ]
        table: Table = [(*heads, *(notation.place(each.number) for each in columns))]
        for choice in choices:
            cells, fault = list(map(str, choice.values())), ""
            values: Values | None = {**known, **choice}
            for column in columns:
                cells.append(str(column.left.total(values)) if values else NOTHING)
                if values:
                    fault, values = fault_in(column, values, sheet), _added_up(column, values, sheet.state)
                    if fault.endswith("is taken"):  # with two totals, it must be said whose digit it is
                        fault = f"{column.below} needs {fault.removesuffix(' is taken')}, taken"
            table.append((*cells, fault or FITS))
        claim = "\n".join(each.claim(sheet.known) for each in columns)
        return Wording(
            claim,
            ["\n" + trying(tried, notation, sheet).replace(":", " in both:"), in_ranges(table)],
            NOTHING_FITS,
        )


def _added_up(column: Column, values: Values, state: State) -> dict[str, int] | None:
    """The values, with the digit and the carry that the column then gives. None if they do not fit."""
    notation, found = column.notation, dict(values)
    carry, digit = divmod(column.left.total(values), notation.base)
    for place, value in ((column.carry_out or 0, carry), (0 if column.is_cancelled else column.below, digit)):
        if isinstance(place, int) or place in values:
            if value != (place if isinstance(place, int) else values[place]):
                return None
        elif not state[place] >> value & 1 or (
            place in notation.distinct
            and any(k == value and x in notation.distinct for x, k in values.items())
        ):
            return None
        else:
            found[place] = value
    return found
