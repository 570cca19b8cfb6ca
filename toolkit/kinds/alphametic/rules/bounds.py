"""Bounds propagation: with some digits for a letter, one side could not reach the other.

In the column S + M + carry = O + 10, with M = 1 and O = 0, the left is at most S + 2. So S is 8 or 9.
"""

from collections.abc import Hashable
from functools import partial
from typing import NamedTuple

from toolkit.core.deduction import (
    Deduction,
    Deductions,
    Fact,
    Rule,
    State,
    Wording,
    led_in,
    members,
    settled,
)
from toolkit.kinds.alphametic.rules.notation import capital, choices
from toolkit.kinds.alphametic.rules.polynomials import Side, single, substituted
from toolkit.kinds.alphametic.rules.premises import Column, Premise, balanced, facts_of

_LONGEST_REPEATED = 24  # characters; a longer side is not written out again


class Reach(NamedTuple):
    """`short` must be at least `far` and the margin, and the argument is that it cannot be."""

    short: Side
    far: Side
    margin: int = 0

    def slack(self, state: State) -> int:
        return self.short.extreme(state, True).total - self.far.extreme(state, False).total - self.margin


def by_bounds(premise: Premise, state: State) -> dict[Hashable, Deduction]:
    unknown = premise.unknown(state)
    if not unknown or premise.relation == "!=":
        return {}
    reaches = [Reach(premise.left, premise.right, premise.margin)]
    if premise.relation == "=":
        reaches.append(Reach(premise.right, premise.left))
    effort = 1 + (len(premise.left.terms) + len(premise.right.terms)) * premise.trial_cost / 4
    found: dict[Hashable, Deduction] = {}
    for direction, reach in enumerate(reaches):
        slack = reach.slack(state)
        if slack < 0:
            return {direction: Deduction({unknown[0]: 0}, effort, partial(_never, premise, reach))}
        for name in unknown:
            values = members(state[name])
            weight = abs(premise.polynomial.get((name,), 0))
            if premise.is_linear and weight * (values[-1] - values[0] + 1) <= slack:
                continue  # it could not use up the slack
            for end, (side, order) in enumerate(((reach.short, values), (reach.far, values[::-1]))):
                if name in side.names and (gone := _failing(reach, state, name, order)):
                    wording = partial(_not_with, premise, reach, name, gone)
                    found[name, direction, end] = Deduction({name: state[name] & ~gone}, effort, wording)
    return found


def _failing(reach: Reach, state: State, name: str, order: tuple[int, ...]) -> int:
    """The longest run of values, from one end, that fail together."""
    gone, trial = 0, dict(state)
    for value in order:
        trial[name] = gone | 1 << value
        if reach.slack(trial) >= 0:
            break
        gone = trial[name]
    return gone


def _is_known(side: Side, state: State) -> bool:
    return all(state[name].bit_count() == 1 for name in side.names)


def _bound(premise: Premise, side: Side, state: State, greatest: bool) -> str:
    """`S + 1 is at most 9 + 1 = 10`."""
    known, extreme = settled(state, side.names), side.extreme(state, greatest)
    written, limit = side.written(known, premise.label), "at most" if greatest else "at least"
    if _is_known(side, state):
        letters = side.written({}, premise.noun)
        return (
            side.worked(known, state)
            if not written.isdecimal() or letters == written
            else f"{letters} is {written}"
        )
    if isinstance(premise, Column) and not premise.is_cancelled and len(side.terms) > 1:
        return f"the column makes {limit} {side.worked(extreme.values, state)}"
    if len(written) > _LONGEST_REPEATED:
        written = "the left side" if side is premise.left else "the right side"
    return f"{'the carry' if written == 'carry' else written} is {limit} {side.worked(extreme.values, state)}"


def _needed(premise: Column, state: State, greatest: bool) -> str:
    """What the digit under the rule and the carry out ask of a column."""
    extreme = premise.right.extreme(state, greatest)
    if _is_known(premise.right, state):
        return f"we need {extreme.total}"
    limit = "at most" if greatest else "at least"
    unknown = [x for x in premise.right.names if state[x].bit_count() > 1 and (greatest or extreme.values[x])]
    reasons = " and ".join(f"{premise.noun(name)} is {limit} {extreme.values[name]}" for name in unknown)
    if reasons and not extreme.values.get(premise.carry_out or "") and premise.carry_out not in unknown:
        return reasons
    return f"we need {limit} {extreme.total}{f', as {reasons}' if reasons else ''}"


def _clash(premise: Premise, reach: Reach, state: State, first: Side) -> str:
    """How far each side can go, beginning with the one that was just supposed about."""
    left_is_short = reach.short is premise.left
    left = _bound(premise, premise.left, state, left_is_short)
    if isinstance(premise, Column):
        needed = _needed(premise, state, not left_is_short)
        return f"{left}, but {needed}" if first is premise.left else f"{needed}; but {left}"
    right = _bound(premise, premise.right, state, not left_is_short)
    if left.isdecimal() or right.isdecimal():
        is_short = left_is_short == right.isdecimal()
        return f"{right if left.isdecimal() else left}, which is too {'small' if is_short else 'big'}"
    return f"{left}, but {right}" if first is premise.left else f"{right}, but {left}"


def _never(premise: Premise, reach: Reach, state: State) -> Wording:
    return Wording(premise.claim(state), f"{capital(_clash(premise, reach, state, premise.left))}.")


def _not_with(premise: Premise, reach: Reach, name: str, gone: int, state: State) -> Wording:
    if direct := _directly(premise, reach, name, gone, state):
        return Wording(premise.claim(state), f"{capital(direct)}.")
    own, other = (
        (premise.left, premise.right) if name in premise.left.names else (premise.right, premise.left)
    )
    if own.terms == (single(name),) and name not in other.names and not isinstance(premise, Column):
        bound = _bound(premise, other, state, other is reach.short)
        dead_end = f"But {premise.label(name)} is {choices(state[name])}."
        return Wording(premise.claim(state), "" if bound.isdecimal() else f"{capital(bound)}.", dead_end)
    clash = _clash(premise, reach, {**state, name: gone}, own)
    return Wording(premise.claim(state), f"If {_range(premise, name, gone, state)}, then {clash}.")


def _directly(premise: Premise, reach: Reach, name: str, gone: int, state: State) -> str | None:
    """Where the bound on a column gives its carry out, or the digit under the rule, with no `if`."""
    left, greatest = members(state[name] & ~gone), reach.short is premise.left
    if (
        not (isinstance(premise, Column) and left)
        or name in premise.left.names
        or _is_known(premise.left, state)
    ):
        return None
    nearest, total = left[-1] if greatest else left[0], premise.left.extreme(state, greatest).total
    bound = _bound(premise, premise.left, state, greatest)
    if name == premise.carry_out:
        return bound if total // premise.notation.base == nearest else None
    known = settled(state, premise.right.names)
    if len(known) < len(premise.right.names) - 1:
        return None
    limit = total - premise.right.total({**known, name: 0})
    follows = f"{premise.label(name)} is at {'most' if greatest else 'least'} {limit}"
    if follows == premise.notation.says(name, state[name] & ~gone, state[name]):
        return bound
    bound += f", so {follows}"
    owner = premise.notation.owner(limit, state) if name in premise.notation.distinct else None
    return f"{bound}, and {owner} is already {limit}" if owner and abs(limit - nearest) == 1 else bound


def _range(premise: Premise, name: str, gone: int, state: State) -> str:
    values = members(gone)
    if len(values) <= 2 or name in premise.notation.carries or gone == state[name]:
        return premise.notation.says(name, gone)
    if values[0] == members(state[name])[0]:
        return f"{premise.label(name)} is {values[-1]} or less"
    return f"{premise.label(name)} is {values[0]} or more"


class PlaceValues(Rule):
    """Each letter is counted once, at the sum of its place values."""

    name = "total"
    least_effort = 9
    advanced = True

    def __init__(self, whole: Premise) -> None:
        self._whole, self.names = whole, whole.names
        self._premises: dict[Hashable, Premise] = {}

    def deduce(self, state: State) -> Deductions:
        known = settled(state, self.names)
        key = tuple(known.items())
        if key not in self._premises:
            weights = substituted(self._whole.polynomial, known)
            heaviest_first = dict(sorted(weights.items(), key=lambda item: -abs(item[1])))
            self._premises[key] = balanced(heaviest_first, self._whole.notation)
        premise = self._premises[key]
        effort = self.least_effort - 1 + len(premise.names) / 2
        return led_in(by_bounds(premise, state), effort, partial(self._claim, premise), self.name)

    def _claim(self, premise: Premise, state: State) -> str:
        known = settled(state, self.names)
        whole = self._whole.written(known if self._whole.notation.base == 10 else {})
        return (
            f"Take the whole sum, {whole}. Add up each letter's place values,"
            f" and cancel what is on both sides: {premise.written({})}."
        )

    def facts(self) -> tuple[Fact, ...]:
        return facts_of(self._whole)
