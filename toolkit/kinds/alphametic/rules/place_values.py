"""Collect like terms in a whole equation: each letter is counted once, at the sum of its place values.

AB + BA = 44 is 11 × A + 11 × B = 44, and so A + B = 4. Two such equations can then be added together.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, islice
from math import gcd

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
    led_in,
)
from toolkit.kinds.alphametic.rules.case_analysis import by_cases
from toolkit.kinds.alphametic.rules.notation import Values
from toolkit.kinds.alphametic.rules.polynomials import Side, combined, names_in, substituted
from toolkit.kinds.alphametic.rules.premises import Argument, Premise, Reduced, balanced, facts_of

_FOR_EACH_DIGIT = 0.7
_MOST_COMBINED = 8  # equations, two at a time
_MOST_LEFT = 2  # letters, after one has cancelled


class PlaceValues(Rule):
    advanced = True
    work = 2

    def __init__(self, whole: Premise, rule: str, arguments: Sequence[Argument]) -> None:
        self._whole, self._arguments, self.names, self.name = whole, arguments, whole.names, rule
        self._premises: dict[Reduced, Premise] = {}
        self.least_effort = _FOR_EACH_DIGIT * _digits_in(whole)

    def deduce(self, state: State) -> Deductions:
        reduced = self._whole.reduced(state)
        if not reduced.is_linear or not reduced.weights:
            return {}
        if reduced not in self._premises:
            self._premises[reduced] = _as_premise(_lowest_terms(reduced.polynomial), self._whole)
        found: dict[Hashable, Deduction] = {}
        for tag, argue in enumerate(self._arguments):
            deductions = argue(self._premises[reduced], state)
            found.update(led_in(deductions, self.least_effort, partial(self._lead, reduced), tag))
        return found

    def _lead(self, reduced: Reduced, sheet: Worksheet) -> Wording:
        whole, notation, result = self._whole, self._whole.notation, self._premises[reduced].written({})
        for earlier, shown in reversed(self._premises.items()):
            if earlier in sheet.shown and earlier.known.items() <= reduced.known.items():
                now = "" if earlier is reduced else f" With the digits found since, that comes to {result}."
                return Wording(f"Step {sheet.shown[earlier]} showed that {shown.written({})}.{now}\n")
        sheet.shown[reduced] = sheet.number
        left, right = (_worths(side, reduced.known) for side in (whole.left, whole.right))
        table: Table = [("digit", "left side", "right side")]
        for name in (x for x in (*reduced.unknown, "") if x in left or x in right):
            noun = notation.noun(name) if name else "those known"
            table.append((noun, str(left.get(name, 0)), str(right.get(name, 0))))
        said = f"Take away what is on both sides: {_as_premise(reduced.polynomial, whole).written({})}."
        if (divisor := gcd(*reduced.polynomial.values())) > 1:
            said += f" Divide by {divisor}: {result}."
        written = whole.written(reduced.known if notation.base == 10 else {})
        claim = f"In {written}, count what each digit is worth."
        return Wording(claim, ["Add up its place values:", table, f"{said}\n"])

    def facts(self, state: State) -> tuple[Fact, ...]:
        return facts_of(self._whole)


class Elimination(Rule):
    """Adds two equations, or takes one from the other, so that a letter cancels."""

    name = "place values"

    def __init__(self, wholes: tuple[Premise, Premise], cancelled: str, sign: int) -> None:
        self._wholes, self._cancelled, self._sign = wholes, cancelled, sign
        self.names = tuple(dict.fromkeys((*wholes[0].names, *wholes[1].names)))
        first, second = (_lowest_terms(each.polynomial) for each in wholes)
        self.result = _as_premise(combined((1, first), (sign, second)), wholes[0])
        self.result.names = self.result.own_names or (cancelled,)
        self.least_effort = _FOR_EACH_DIGIT * sum(map(_digits_in, wholes)) + self.result.size

    def deduce(self, state: State) -> Deductions:
        return led_in(by_cases(self.result, state), self.least_effort, self._lead, self.name)

    def _lead(self, sheet: Worksheet) -> Wording:
        said = []
        for whole in self._wholes:
            sides = (
                Side(balanced(x.polynomial, whole.notation)[0], whole.notation)
                for x in (whole.left, whole.right)
            )
            spelt = " = ".join(side.written({}) for side in sides)
            short = _as_premise(_lowest_terms(whole.polynomial), whole).written({})
            is_plain = all(
                len(x) == 1 or not names_in(x) for x in (*whole.left.numbers, *whole.right.numbers)
            )
            spelling = "" if is_plain else f" By place values that is {spelt}, or {short}."
            said.append(f"We need {whole.written({})}.{spelling}")
        joining = "Add these" if self._sign > 0 else "Take one from the other"
        known = f" With the digits found so far, that is {self.result.written(sheet.known)}."
        is_changed = not sheet.known.keys().isdisjoint(self.result.own_names)
        result = f"\n{joining}, and {self._cancelled} cancels: {self.result.written({})}.{known * is_changed}"
        return Wording("\n".join(said), [result])

    def facts(self, state: State) -> tuple[Fact, ...]:
        return facts_of(*self._wholes)


def eliminations(preambles: Mapping[Premise, str]) -> Iterator[Rule]:
    """For pairs of these equations, but only where that leaves few letters."""
    for pair in combinations(islice(preambles, _MOST_COMBINED), 2):
        first, second = (_lowest_terms(each.polynomial) for each in pair)
        signs = {-k // second[x]: x[0] for x, k in first.items() if x and abs(k) == abs(second.get(x, 0))}
        for sign, name in signs.items():
            if len((rule := Elimination(pair, name, sign)).result.own_names) <= _MOST_LEFT:
                rule.preambles = tuple(filter(None, map(preambles.get, pair)))
                yield rule


def _lowest_terms(polynomial: Polynomial) -> Polynomial:
    divisor = gcd(*polynomial.values())
    return {names: k // divisor for names, k in polynomial.items()}


def _as_premise(polynomial: Polynomial, whole: Premise) -> Premise:
    left, right = balanced(polynomial, whole.notation)
    if whole.relation == "=" and not any(term.factors for term in left):  # 2 × A = 12, and not 12 = 2 × A
        left, right = right, left
    return Premise(left, "=" if whole.relation == "=" else ">=", right, whole.notation)


def _digits_in(whole: Premise) -> int:
    return sum(map(len, (*whole.left.numbers, *whole.right.numbers)))


def _worths(side: Side, known: Values) -> dict[str, int]:
    return {"".join(names): weight for names, weight in substituted(side.polynomial, known).items()}
