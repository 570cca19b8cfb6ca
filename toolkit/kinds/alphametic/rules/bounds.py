"""Bounds propagation on a sum of digits: with some values of an unknown, one side could not reach the other.

In the column S + 1 + carry = 10, the carry is at most 1. So S is 8 or 9.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from toolkit.core.deduction import (
    Deduction,
    Deductions,
    State,
    Wording,
    Worksheet,
    contradiction,
    greatest,
    is_settled,
    least,
)
from toolkit.core.steps import capital, clauses
from toolkit.core.text import listing
from toolkit.kinds.alphametic.rules.notation import Notation, Values, at_most, choices, limits
from toolkit.kinds.alphametic.rules.polynomials import Side, lone_number
from toolkit.kinds.alphametic.rules.premises import CARRIED, Column, Premise

_EFFORT = 3  # besides the arithmetic
_FOR_EACH_LIMIT = 1
_LONGEST_REPEATED = 30  # characters; a longer side is not written out again


class Shortfall(NamedTuple):
    """With `name` at `edge` or beyond, or else with any digits, one side cannot reach the other."""

    left_is_short: bool
    name: str = ""
    edge: int = 0
    twin: str = ""  # another unknown of which just the same can be said


def by_bounds(premise: Premise, state: State) -> Deductions:
    reduced = premise.reduced(state)
    if not reduced.is_linear or premise.modulus or (not reduced.unknown and premise.relation == "="):
        return {}
    top = bottom = reduced.constant
    spans = []
    for name, weight in reduced.weights.items():
        low, high = ((values := state[name]) & -values).bit_length() - 1, values.bit_length() - 1
        top += weight * (high if weight > 0 else low)
        bottom += weight * (low if weight > 0 else high)
        spans.append((name, weight, low, high))
    found: dict[Hashable, Deduction] = {}
    effort = _EFFORT + premise.size + _FOR_EACH_LIMIT * len(spans)
    for left_is_short, slack in ((True, top), (False, -bottom))[: 1 + (premise.relation == "=")]:
        if slack < 0:
            wording = partial(_wording, premise, Shortfall(left_is_short))
            found = dict(contradiction((reduced.unknown or premise.names)[0], effort, wording))
            break
        alike: dict[int, str] = {}
        for name, weight, low, high in spans:
            if (reach := slack // abs(weight)) < high - low:
                if (weight > 0) == left_is_short:
                    edge = high - reach - 1
                    left = state[name] & -(2 << edge)
                else:
                    edge = low + reach + 1
                    left = state[name] & (1 << edge) - 1
                wording = partial(_wording, premise, Shortfall(left_is_short, name, edge))
                found[name, left_is_short] = Deduction({name: left}, effort, wording)
                may_pair = weight == 1 and name in premise.notation.distinct and left.bit_count() > 1
                if may_pair and (twin := alike.setdefault(edge, name)) != name:
                    leaves = {**found[twin, left_is_short].leaves, name: left}
                    wording = partial(_wording, premise, Shortfall(left_is_short, name, edge, twin))
                    found[name, twin, left_is_short] = Deduction(leaves, effort + 1, wording)
    if (out := reduced.carry_out) and (out, True) in found and (out, False) in found:
        assert isinstance(premise, Column)
        left = found[out, True].leaves[out] & found[out, False].leaves[out]
        if left and all(name in reduced.known for name in premise.digit.names):
            found[out] = Deduction({out: left}, effort + premise.size, partial(_between, premise, left))
    # The wording takes each side by itself, which would not do for an unknown that is on both.
    if found and any(x in premise.left.names and x in premise.right.names for x in reduced.unknown):
        return {}
    return found


def concluding(
    claim: str, reason: str, follows: str, name: str, allowed: int, notation: Notation, sheet: Worksheet
) -> Wording:
    """What `follows` is the conclusion, unless it leaves so few values that they are better named."""
    is_enough = (sheet.state[name] & allowed).bit_count() > 1 and name not in notation.carries
    if not is_enough and (bridge := notation.bridge(name, allowed, sheet)):
        return Wording(claim, [f"{capital(reason)}, so {follows}." if reason else f"Then {follows}.", bridge])
    return Wording(claim, [f"{capital(reason)}." if reason else ""], conclusion=follows * is_enough)


def _wording(premise: Premise, shortfall: Shortfall, sheet: Worksheet) -> Wording:
    (_, name, edge, twin), words = shortfall, _words_for(premise, shortfall, sheet)
    if isinstance(premise, Column) and not premise.is_only_a_carry:
        claim, reason = "", words.of_a_column(premise)
    else:
        claim, reason = premise.claim(sheet.known), words.of_any()
    if not name or name == premise.carry_out:
        return Wording(claim, [f"{capital(reason)}."])
    is_capped = name not in words.short.names
    allowed = (1 << edge) - 1 if is_capped else -(2 << edge)
    limit = edge - 1 if is_capped else edge + 1
    follows = f"{'each' if twin else premise.noun(name)} is {at_most(is_capped)} {limit}"
    return concluding(claim, reason, follows, name, allowed, premise.notation, sheet)


def _between(column: Column, carries: int, sheet: Worksheet) -> Wording:
    """The carry out, from both ends."""
    out = column.carry_out or ""
    top = _words_for(column, Shortfall(True, out, greatest(carries) + 1), sheet)
    bottom = _words_for(column, Shortfall(False, out, least(carries) - 1), sheet)
    limits = f"It is {bottom.reach(column.left)}, and {top.reach(column.left)}."
    return Wording(column.claim(sheet.known), [limits])


def _words_for(premise: Premise, shortfall: Shortfall, sheet: Worksheet) -> "_Words":
    left_is_short, name, edge, twin = shortfall
    short, far = (premise.left, premise.right) if left_is_short else (premise.right, premise.left)
    values = _loosened(premise, short, far, {name: edge} if name else {}, sheet.state)
    return _Words(premise, short, name, twin, values, sheet)


@dataclass
class _Words:
    """For a shortfall in which these are the values that come nearest."""

    premise: Premise
    short: Side
    name: str
    twin: str
    values: Values
    sheet: Worksheet

    def of_a_column(self, column: Column) -> str:
        known, name, base = self.sheet.known, self.name, column.notation.base
        heading, is_capped = column.heading(known), self.short is column.right
        above, makes = column.left.written(known, carried=CARRIED), f"is {self.reach(column.left)}"
        if name and name == column.carry_out:
            carried = column.left.total(self.values) // base
            parts = [f"{heading}: {above} {makes}"]
            if not (carried > self.values[name] if is_capped else carried < self.values[name]):
                parts.append(f"it ends in {self.ending(column)}")
            allowed = -(2 << self.values[name]) if is_capped else (1 << self.values[name]) - 1
            if where := self.sheet.steps_against({name: allowed}):
                parts.append(f"it carries {choices(self.sheet.state[name])} ({where})")
            return clauses(parts)
        said, needs = f"{heading}: {column.written(known)}", ""
        if not self.is_known(column.right) and (is_capped or column.digit.total(self.values)):
            needs = f"must {'not pass' if is_capped else 'reach'} {column.right.total(self.values)}"
            needs += self._grounds(column.right)
        if not name:
            return f"{said}, {f'so it {needs}. But' if needs else 'but'} it {makes}"
        if name in column.right.names:
            return f"{said}, and {makes}"
        said += f", so it {needs}" if needs else ""
        if abs(column.reduced(self.sheet.state).weights[name]) == 1:
            rest = clauses(self._rest(column.left))
            if not (rest or is_capped) and (carry := column.carry_in) not in (None, name, *known):
                rest = f"the carry is at most {self.values[str(carry)]}"
            return f"{said}. {capital(rest)}" if rest else said
        return f"{said}. {capital(self._supposed(column.left, 'it'))}"

    def ending(self, column: Column) -> str:
        if self.is_known(column.digit):
            return str(column.digit.total(self.values))
        beyond = "less" if self.short is column.right else "more"
        return f"{column.digit.total(self.values)} or {beyond}{self._grounds(column.digit)}"

    def of_any(self) -> str:
        premise, name = self.premise, self.name
        own, other = (
            (premise.right, premise.left) if name in premise.right.names else (premise.left, premise.right)
        )
        beside = "" if self.is_known(other) else f"{self._subject(other)} is {self.reach(other)}"
        if name and abs(premise.reduced(self.sheet.state).weights[name]) == 1:
            reason = clauses([*filter(None, [beside]), *self._rest(own)])
        else:
            reason = (
                self._supposed(own, self._subject(own))
                if name
                else f"{self._subject(own)} is {self.reach(own)}"
            )
            but = ". But" if len(reason) > 2 * _LONGEST_REPEATED else ", but"
            reason += (
                f"{but} {beside}" if beside else f", which is too {'small' if own is self.short else 'big'}"
            )
        return reason

    def is_known(self, side: Side) -> bool:
        return all(is_settled(self.sheet.state[name]) for name in side.names)

    def _subject(self, side: Side) -> str:
        if len(side.names) == 1 and lone_number(side.terms) == side.names:
            return self.premise.noun(side.names[0])
        written = side.written(self.premise.reduced(self.sheet.state).known, self.premise.symbol)
        is_long = len(written) > _LONGEST_REPEATED
        return f"the {'left' if side is self.premise.left else 'right'} side" if is_long else written

    def reach(self, side: Side) -> str:
        """`at most 9 + 1 = 10`."""
        limit = "" if self.is_known(side) else f"{at_most(side is self.short)} "
        worked = str(side.total(self.values)) if self.is_known(side) else side.worked(self.values)
        return f"{limit}{worked}{self._grounds(side)}"

    def _grounds(self, side: Side) -> str:
        limits = {name: self.values[name] for name in side.names if name != self.name}
        return self.premise.notation.grounds(limits, set(limits) <= set(self.short.names), self.sheet)

    def _rest(self, side: Side) -> list[str]:
        """The limits of a side's other digits, but for those that go without saying."""
        notation, said = self.premise.notation, []
        for name in (x for x in side.names if x != self.name and not is_settled(self.sheet.state[x])):
            value = self.values[name]
            both = [name, self.name] if name == self.twin else [name]
            grounds = notation.grounds(dict.fromkeys(both, value), side is self.short, self.sheet)
            subject = f"each of {listing(both)}" if both[1:] else self.premise.noun(name)
            if grounds or both[1:] or value > (name in notation.carries):
                said.append(f"{subject} is {at_most(side is self.short)} {value}{grounds}")
            elif value and name not in notation.carries:
                said.append(f"{self.premise.noun(name)} is not 0")
        return said

    def _supposed(self, side: Side, subject: str) -> str:
        edge = self.values[self.name]
        is_alone = all(x == self.name or is_settled(self.sheet.state[x]) for x in side.names)
        reach = side.worked(self.values) if is_alone else self.reach(side)
        return f"if {self.premise.noun(self.name)} were {edge}, {subject} would be {reach}"


def _loosened(premise: Premise, short: Side, far: Side, fixed: Values, state: State) -> Values:
    """The digits that give each side's bound. Where a plain 0 or 9 will do, the reader needs no notes."""
    values = {**limits(short.names, state, True), **limits(far.names, state, False), **fixed}
    for group in premise.notation.level({x: values[x] for x in values if x not in fixed}, state):
        looser = {**values, **{x: premise.notation.loosest(x, x in short.names) for x in group}}
        if short.total(looser) < far.total(looser) + premise.margin:
            values = looser
    return values
