"""Trials with whole numbers: try each choice of the open digits of all numbers but one, and work that out.

For AB7 × C = 1881, each C gives 1881 ÷ C, which is then laid over AB7.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from math import prod
from typing import NamedTuple

from toolkit.core import integers
from toolkit.core.deduction import (
    MOST_CASES,
    Deduction,
    Deductions,
    Fact,
    Rule,
    State,
    Table,
    Wording,
    Worksheet,
    is_settled,
    members,
    set_of,
    settled,
)
from toolkit.core.steps import capital
from toolkit.kinds.alphametic.rules.case_analysis import FITS, LINE, NOTHING_FITS, TABLE, trying
from toolkit.kinds.alphametic.rules.notation import Notation, Number, Values
from toolkit.kinds.alphametic.rules.polynomials import Side, Term
from toolkit.kinds.alphametic.rules.premises import IN_WORDS, Front, Premise, facts_of

FAILS = "fails"

_TOO_SHORT = "it is too short"
_DIVIDING = 1.5  # beside multiplying
_LAYING = 0.3  # for each digit
_ROOTS = {2: "square root", 3: "cube root", 4: "fourth root"}


class Target(NamedTuple):
    """An equation, solved for one of its numbers: number ^ power × cofactor + rest = other."""

    number: Number
    power: int
    cofactor: Side
    rest: Side
    other: Side
    is_on_the_left: bool
    given: tuple[str, ...]  # the unknowns of the other numbers

    @property
    def is_divided(self) -> bool:
        return self.cofactor.terms != (Term(1),)

    @property
    def is_alone(self) -> bool:
        return self.power == 1 and not self.is_divided and not self.rest.terms

    def formula(self, other: Values, own: Values) -> str:
        """How it is worked out, from these digits for the other side and for its own."""
        text, is_sum = self.other.written(other), len(self.other.terms) > 1
        if self.rest.terms:
            rest = self.rest.written(own)
            text, is_sum = f"{text} - {f'({rest})' if len(self.rest.terms) > 1 else rest}", True
        if self.is_divided:
            divisor = self.cofactor.written(own)
            text = f"{f'({text})' if is_sum else text} ÷ {divisor if divisor.isdecimal() else f'({divisor})'}"
        return (
            text
            if self.power == 1
            else f"the {_ROOTS[self.power]} of {text if text.isdecimal() else f'({text})'}"
        )


def targets_of(premise: Premise) -> Iterator[Target]:
    """Those on the right first, as a total stands there."""
    notation = premise.notation
    for own, other in ((premise.right, premise.left), (premise.left, premise.right)):
        for at, (times, factors) in enumerate(own.terms):
            for number in dict.fromkeys(factors):
                cofactor = Side([Term(times, tuple(x for x in factors if x != number))], notation)
                rest = Side(own.terms[:at] + own.terms[at + 1 :], notation)
                given = tuple(dict.fromkeys((*other.names, *rest.names, *cofactor.names)))
                yield Target(number, factors.count(number), cofactor, rest, other, own is premise.left, given)


def assignments(names: Sequence[str], state: State, notation: Notation) -> list[dict[str, int]] | None:
    """Each way to give these unknowns their values, or None if there are too many for a table."""
    if prod([state[name].bit_count() for name in names]) > MOST_CASES + MOST_CASES // 3:
        return None
    letters = [name for name in names if name in notation.distinct]
    every = (dict(zip(names, each, strict=True)) for each in product(*[members(state[x]) for x in names]))
    found = [each for each in every if len({each[name] for name in letters}) == len(letters)]
    return found if len(found) <= MOST_CASES else None


def laid_over(number: Number, value: int, values: Values, state: State, notation: Notation) -> Values | None:
    """The values, with those that make the number so much. None if it cannot be."""
    found = dict(values)
    for place in reversed(number):
        value, digit = divmod(value, notation.base)
        if digit != (found.setdefault(place, digit) if isinstance(place, str) else place):
            return None
        if isinstance(place, str) and not state[place] >> digit & 1:
            return None
    digits = [digit for name, digit in found.items() if name in notation.distinct]
    return found if not value and len(set(digits)) == len(digits) else None


def why_not_laid(number: Number, value: int, values: Values, notation: Notation, sheet: Worksheet) -> str:
    """The plainest reason why `laid_over` fails."""
    text, pattern = str(value).zfill(len(number)), notation.written(number, values)
    if len(text) > len(number):
        return "it is too long" if len(number) > 1 else "it is not a digit"
    if text[0] == "0" and number[0] in notation.initials:
        return _TOO_SHORT
    pairs = list(zip(number, map(int, text), strict=True))
    if any(
        values.get(str(place), digit if isinstance(place, str) else place) != digit for place, digit in pairs
    ):
        return f"it is not {pattern}" if pattern.isdecimal() else f"it does not match {pattern}"
    news = [(place, digit) for place, digit in pairs if isinstance(place, str) and place not in values]
    found = dict(values)
    for name, digit in news:
        if found.setdefault(name, digit) != digit:
            return f"{name} would be both {found[name]} and {digit}"
    for name, digit in news if notation.distinct else ():
        for twin, each in found.items():
            if each == digit and twin != name and {twin, name} <= notation.distinct:
                return f"{twin} and {name} would both be {digit}"
    name, digit = next((name, digit) for name, digit in news if not sheet.state[name] >> digit & 1)
    why = notation.why_not(name, 1 << digit, sheet)
    return f"{name} would be {digit}, which is taken" if why.endswith("taken") else why


def narrowing(names: Sequence[str], state: State, ways: Sequence[Values]) -> State:
    """What is left of the unknowns, if these are the only ways."""
    unknown = [name for name in names if state[name].bit_count() > 1]
    if not ways:
        return {(unknown or names)[0]: 0}
    leaves = {name: set_of([way[name] for way in ways]) for name in unknown if name in ways[0]}
    return {name: values for name, values in leaves.items() if values != state[name]}


Outcome = Callable[[Values, Worksheet], tuple[str, str]]  # a trial's arithmetic, and why it fails if it does


def worded(
    claim: str,
    choices: Sequence[Values],
    known: Values,
    outcome: Outcome,
    notation: Notation,
    sheet: Worksheet,
) -> Wording:
    """A table of trials, or a sentence if there is nothing to choose."""
    if not choices:
        return Wording(claim, ["Its letters have too few digits left."])
    outcomes = [outcome({**known, **choice}, sheet) for choice in choices]
    if not choices[0]:
        ((worked, fault),) = outcomes
        said = f"but {worked}" if fault == FAILS else ", but ".join(filter(None, (worked, fault)))
        return Wording(claim, [f"{capital(said)}." if said else ""])
    table: Table = [tuple(map(notation.label, choices[0]))]
    for choice, (worked, fault) in zip(choices, outcomes, strict=True):
        table.append((*map(str, choice.values()), *[worked] * bool(worked), fault or FITS))
    return Wording(claim, [trying(list(choices[0]), notation, sheet), table], NOTHING_FITS)


class Trial(Rule):
    """For a whole equation or inequality, or for several of an equation's last digits."""

    work = 2

    def __init__(self, premise: Premise, rule: str, whole: Premise | None = None) -> None:
        """`whole` is the equation that the premise is a part of."""
        self.premise, self.name, self.names, self.where = premise, rule, premise.names, premise.where
        targets = list(targets_of(premise)) if premise.relation == "=" else []
        if premise.modulus:
            targets = [x._replace(number=premise.answer) for x in targets[:1] if premise.answer]
        elif isinstance(premise, Front):
            targets = targets[:1]
        self._targets = [(target, self._effort(target)) for target in targets]
        self._operands = whole.left.names if whole else ()
        self.names = tuple(dict.fromkeys((*premise.names, *self._operands)))
        if premise.modulus:  # any other may settle so much at once that it is always worth a look
            self.least_effort = premise.size

    def _effort(self, target: Target) -> float:
        hard = _DIVIDING if target.is_divided or target.power > 1 else 1
        return self.premise.size * hard + _LAYING * len(target.number) + 0.1 * (not target.is_alone)

    def deduce(self, state: State) -> Deductions:
        premise, known = self.premise, settled(state, self.premise.names)
        if self._operands and all(is_settled(state[x]) for x in self._operands):
            return {}  # the whole product is no more work, and shows more
        options: list[tuple[float, Target | None, float]] = [
            (prod([state[x].bit_count() for x in each.given]) * k, each, k) for each, k in self._targets
        ]
        for _, target, effort in sorted(options, key=lambda x: x[0]) or [(0, None, premise.size + LINE)]:
            tried = [x for x in (target.given if target else premise.own_names) if x not in known]
            if (choices := assignments(tried, state, premise.notation)) is None:
                return {}
            trials = [{**known, **choice} for choice in choices]
            if target and target.is_divided and not all(map(target.cofactor.total, trials)):
                continue
            ways = [way for each in trials if (way := self._way(target, each, state)) is not None]
            if not (leaves := narrowing(premise.names, state, ways)):
                return {}
            effort = len(choices) * (effort + LINE) + TABLE * (len(choices) > 1)
            return {"trials": Deduction(leaves, effort, partial(self._wording, target, choices))}
        return {}

    def _value(self, target: Target, values: Values) -> int | None:
        value, left = divmod(
            target.other.total(values) - target.rest.total(values), target.cofactor.total(values)
        )
        if left or value < 0 or not (target.power == 1 or integers.is_power(value, target.power)):
            return None
        if modulus := self.premise.modulus:
            return value % modulus
        return value if target.power == 1 else integers.root(value, target.power)

    def _way(self, target: Target | None, values: Values, state: State) -> Values | None:
        premise = self.premise
        if target:
            value = self._value(target, values)
            return None if value is None else laid_over(target.number, value, values, state, premise.notation)
        excess = premise.left.total(values) - premise.right.total(values) - premise.margin
        excess = excess % premise.modulus if premise.modulus else excess
        return values if {"==": excess == 0, "!=": excess != 0, ">=": excess >= 0}[premise.sense] else None

    def _wording(self, target: Target | None, choices: Sequence[Values], sheet: Worksheet) -> Wording:
        premise, known = self.premise, settled(sheet.state, self.premise.names)
        return worded(
            premise.claim(sheet.known),
            choices,
            known,
            partial(self._outcome, target),
            premise.notation,
            sheet,
        )

    def _outcome(self, target: Target | None, values: Values, sheet: Worksheet) -> tuple[str, str]:
        premise, fits = self.premise, self._way(target, values, sheet.state) is not None
        if not target:
            left, right = premise.left.total(values), premise.right.total(values)
            sense = (
                "does not end like" if premise.modulus else IN_WORDS[premise.relation].replace("is", "is not")
            )
            fault = f"{left} {sense.replace('not not', '').replace('=', 'is not').strip()} {right}"
            return premise.worked(values) if premise.size else "", "" if fits else fault
        formula, value = target.formula(values, values), self._value(target, values)
        if value is None:
            excess = target.other.total(values) - target.rest.total(values)
            left = excess % target.cofactor.total(values)
            if excess >= 0 and left and target.power == 1:
                return (
                    f"{formula} = {excess // target.cofactor.total(values)} remainder {left}",
                    "it must be exact",
                )
            return "", f"{formula} is {'below 0' if excess < 0 else 'not whole'}"
        shown = target.other.total(values) if premise.modulus else value
        worked = "" if formula.isdecimal() else f"{formula} {'=' if target.power == 1 else 'is'} {shown}"
        fault = "" if fits else why_not_laid(target.number, value, values, premise.notation, sheet)
        first = target.number[0]
        if premise.modulus and fault == _TOO_SHORT and isinstance(first, str) and first not in values:
            fault = f"{premise.notation.noun(first)} would be 0, but it starts a number"
        elif premise.modulus and fault.startswith(("it is", "it does")):
            fault = f"it does not end in {premise.right.written(values).zfill(len(target.number))}"
        return worked, fault

    def facts(self, state: State) -> tuple[Fact, ...]:
        return facts_of(self.premise)
