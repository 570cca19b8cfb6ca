"""Interval arithmetic on whole numbers: how large or small one can be, and so what it starts with.

If AB × 8 has two digits, AB is at most 99 ÷ 8. So A is 1, and B is at most 2.
"""

from collections.abc import Hashable, Iterator
from functools import partial
from math import inf
from typing import NamedTuple

from toolkit.core import integers
from toolkit.core.deduction import (
    Deduction,
    Deductions,
    Fact,
    Rule,
    State,
    Table,
    Wording,
    Worksheet,
    greatest,
    is_settled,
    least,
    members,
    settled,
)
from toolkit.core.steps import capital, clauses
from toolkit.kinds.alphametic.rules.case_analysis import LINE, NOTHING_FITS
from toolkit.kinds.alphametic.rules.notation import Number, Values, at_most, choices, limits
from toolkit.kinds.alphametic.rules.polynomials import Side, Term, lone_number, names_in
from toolkit.kinds.alphametic.rules.premises import Premise, facts_of
from toolkit.kinds.alphametic.rules.trials import Target, targets_of

_EFFORT = 3.0
_SHARE = 0.6  # of a trial's effort, as a bound is mostly worked out with round numbers
_MOST_TARGETS = 6


class Bound(NamedTuple):
    """That a number is at most or at least something, given these digits for the other numbers."""

    is_upper: bool
    other: Values  # for the other side
    own: Values  # for the rest of its own side
    unit: int = 1  # a root is bounded by trying a multiple of this


class Size(Rule):
    """Bounds one number by all the others."""

    name = "size"
    work = 4

    def __init__(self, premise: Premise) -> None:
        self._premise, self._notation = premise, premise.notation
        self.names, self.where = premise.names, premise.where
        self.least_effort = _EFFORT + _SHARE * premise.size
        targets = [each for each in targets_of(premise) if names_in(each.number)]
        self._targets = sorted(targets, key=lambda each: -len(each.number))[:_MOST_TARGETS]
        self._weights = {
            x.number: Side([Term(1, (x.number,))], self._notation).polynomial for x in self._targets
        }

    def deduce(self, state: State) -> Deductions:
        lows, highs = limits(self.names, state, False), limits(self.names, state, True)
        found: dict[Hashable, Deduction] = {}
        for at, target in enumerate(self._targets):
            if all(lows[name] == highs[name] for name in names_in(target.number)):
                continue
            if self._premise.relation == "=" and all(lows[name] == highs[name] for name in target.given):
                continue  # it can just be worked out
            bounds = [Bound(True, highs, lows), Bound(False, lows, highs)]
            if self._premise.relation != "=":
                bounds = [bounds[target.is_on_the_left]]
            seen: list[State] = [{}]
            for key, some in enumerate([*([bound] for bound in bounds), bounds]):
                if len(some) == 2 and len(seen) == 1:
                    break
                if (leaves := self._narrowing(target, some, state)) not in seen:
                    seen.append(leaves)
                    wording = partial(self._wording, target, some)
                    found[at, key] = Deduction(leaves, self.least_effort * len(some) * target.power, wording)
        return found

    def _limit(self, target: Target, bound: Bound) -> float:
        margin = self._premise.margin
        excess = target.other.total(bound.other) - target.rest.total(bound.own)
        excess, divisor = (
            excess - margin if bound.is_upper else excess + margin,
            target.cofactor.total(bound.own),
        )
        if not divisor:
            return inf if bound.is_upper else 0
        value = excess // divisor if bound.is_upper else max(0, -(-excess // divisor))
        if target.power == 1 or value < 0:
            return value
        root = integers.root(value, target.power)
        if bound.is_upper:
            return (root // bound.unit + 1) * bound.unit - 1
        below = root - 1 if root**target.power == value else root
        return below // bound.unit * bound.unit + 1

    def _allowed(self, target: Target, bounds: list[Bound], state: State) -> Iterator[tuple[str, int]]:
        """What the bounds allow each open digit to be, from the left, for as long as they alone settle it."""
        low, high = 0.0, inf
        for bound in bounds:
            low, high = (
                (low, self._limit(target, bound)) if bound.is_upper else (self._limit(target, bound), high)
            )
        weights, top = self._weights[target.number], self._notation.base - 1
        names = names_in(target.number)
        known = settled(state, names)
        total = weights.get((), 0) + sum(weights[name,] * digit for name, digit in known.items())
        slack = top * sum(weights[name,] for name in names if name not in known)
        found: list[tuple[str, int]] = []
        for name in names:
            if name not in known:
                weight = weights[name,]
                slack -= top * weight
                first = max(0, -(-(int(low) - total - slack) // weight))
                last = top if high == inf else min(top, (int(high) - total) // weight)
                allowed = (2 << last) - (1 << first) if first <= last else 0
                yield name, allowed
                left = allowed & state[name]
                is_plain = is_settled(allowed & -1 << self._notation.loosest(name, False))
                if not (left and is_plain) or any(self._clash(*each, name, left) for each in found):
                    return
                found.append((name, left))
                total += weight * (left.bit_length() - 1)

    def _narrowing(self, target: Target, bounds: list[Bound], state: State) -> State:
        leaves = {name: state[name] & allowed for name, allowed in self._allowed(target, bounds, state)}
        *found, (name, left) = leaves.items()
        if not left or any(self._clash(*each, name, left) for each in found):
            return {name: 0}
        return {name: left for name, left in leaves.items() if left != state[name]}

    def _clash(self, first: str, its: int, second: str, theirs: int) -> bool:
        return its == theirs and {first, second} <= self._notation.distinct

    def _loosened(self, target: Target, bounds: list[Bound], state: State) -> list[Bound]:
        """Where a plain 0 or 9 will do, the numbers are rounder, and the reader needs no notes."""
        leaves = self._narrowing(target, bounds, state)
        for at, bound in enumerate(bounds):
            for part, is_greatest in (("other", bound.is_upper), ("own", not bound.is_upper)):
                tight = {name: getattr(bound, part)[name] for name in target.given}
                for group in reversed(self._notation.level(tight, state)):
                    values = {
                        **getattr(bounds[at], part),
                        **{x: self._notation.loosest(x, is_greatest) for x in group},
                    }
                    looser = [*bounds[:at], bounds[at]._replace(**{part: values}), *bounds[at + 1 :]]  # type: ignore[arg-type]
                    if self._narrowing(target, looser, state) == leaves:
                        bounds = looser
            for zeros in range(1, len(target.number) * (target.power > 1)):
                rounder = [*bounds[:at], bounds[at]._replace(unit=10**zeros), *bounds[at + 1 :]]
                bounds = rounder if self._narrowing(target, rounder, state) == leaves else bounds
        return bounds

    def _wording(self, target: Target, bounds: list[Bound], sheet: Worksheet) -> Wording:
        notation, state, said = self._notation, sheet.state, []
        for bound in (bounds := self._loosened(target, bounds, state)):
            parts = [self._reach(x, bound.other, bound.is_upper, sheet) for x in target.other.numbers]
            own = (*target.rest.numbers, *target.cofactor.numbers)
            parts += [self._reach(x, bound.own, not bound.is_upper, sheet) for x in own]
            grounds = clauses(list(filter(None, dict.fromkeys(parts))))
            follows = self._follows(target, bound, notation.called(target.number, sheet.known))
            if grounds:
                said.append(f"{capital(grounds)}. Then {follows}.")
            else:
                is_restated = self._premise.claim(sheet.known).endswith(f" {follows}.")
                said.append("" if is_restated else f"Then {follows}.")
        if len(said) > 1:
            said = [f"\n{each}\n" for each in said]
        leaves = self._narrowing(target, bounds, state)
        *found, (name, allowed) = self._allowed(target, bounds, state)
        twin = next(
            (x for x, each in found if self._clash(x, each & state[x], name, allowed & state[name])), ""
        )
        before: dict[str, int] = {}
        for x, each in (*found, (name, allowed)):
            if x in sheet.unsaid:
                break
            said += self._near_misses(target, bounds, {**sheet.known, **before}, x, sheet)
            before[x] = least(each & state[x])
            each &= -1 << notation.loosest(x, False)
            why = notation.obstacle(x, each, sheet) if (each & state[x]).bit_count() <= 1 else ""
            noun = notation.noun(x)
            why = why.replace(noun, "it") if noun != x else why
            said.append(f"That means {noun} is {choices(each)}, but {why}." if why else "")
        if twin:
            dead_end = f"But then {twin} and {name} would both be {choices(allowed & state[name])}."
        else:
            dead_end = "" if said[-1].startswith("That means") else self._misfit(target, bounds, sheet)
        is_a_limit = len(leaves) == len(bounds) == 1 and leaves.get(name, 0).bit_count() > 1
        limit = (greatest if bounds[0].is_upper else least)(allowed)
        conclusion = f"{notation.noun(name)} is {at_most(bounds[0].is_upper)} {limit}" * is_a_limit
        return Wording(self._premise.claim(sheet.known), said, dead_end, conclusion)

    def _near_misses(
        self, target: Target, bounds: list[Bound], known: Values, name: str, sheet: Worksheet
    ) -> Iterator[str]:
        """Where the limit itself has a digit that is ruled out, because of the digits after it."""
        notation, number, at = self._notation, target.number, target.number.index(name)
        for bound in bounds:
            limit = str(self._limit(target, bound))
            if len(limit) == len(number) and limit.isdecimal() and sheet.state[name] >> int(limit[at]) & 1:
                rest = dict.fromkeys(names_in(number), 0 if bound.is_upper else notation.base - 1)
                nearest = notation.written(number, {**rest, **known, name: int(limit[at])})
                if nearest[:at] == limit[:at] and (nearest > limit if bound.is_upper else nearest < limit):
                    called, size = notation.called(number, sheet.known), "big" if bound.is_upper else "small"
                    reach = f"{at_most(not bound.is_upper)} " * bool(rest.keys() - {name, *known})
                    supposing = f"If {notation.noun(name)} were {limit[at]}"
                    yield f"{supposing}, {called} would be {reach}{nearest}, too {size}."

    def _misfit(self, target: Target, bounds: list[Bound], sheet: Worksheet) -> str:
        written = self._notation.written(target.number, sheet.known)
        if len(bounds) > 1:
            return f"Nothing between those matches {written}."
        return f"But {written} cannot be so {'small' if bounds[0].is_upper else 'big'}."

    def _reach(self, number: Number, values: Values, is_greatest: bool, sheet: Worksheet) -> str:
        notation, known = self._notation, settled(sheet.state, self.names)
        own = {name: values[name] for name in names_in(number)}
        if own.keys() <= known.keys():
            return ""
        called, limit = notation.called(number, known), notation.written(number, values)
        return f"{called} is {at_most(is_greatest)} {limit}{notation.grounds(own, is_greatest, sheet)}"

    def _follows(self, target: Target, bound: Bound, called: str) -> str:
        """Nobody can take a root with a pencil, but anyone can check a round number's square."""
        limit, plain = self._limit(target, bound), target._replace(power=1, number=())
        if target.power == 1 or not 1 < limit < inf:
            return f"{called} is {self._limit_in_words(target, bound)}"
        tried = int(limit + 1 if bound.is_upper else limit - 1)
        power, worked = (" × ".join([x] * target.power) for x in (called, str(tried)))
        trial = f"{worked} = {tried**target.power} is too {'big' if bound.is_upper else 'small'}"
        beyond = f"{'less' if bound.is_upper else 'more'} than {tried}"
        return f"{power} is {self._limit_in_words(plain, bound)}. But {trial}, so {called} is {beyond}"

    def _limit_in_words(self, target: Target, bound: Bound) -> str:
        formula, limit = target.formula(bound.other, bound.own), self._limit(target, bound)
        is_strict = self._premise.margin
        sense = ("less than" if bound.is_upper else "more than") if is_strict else at_most(bound.is_upper)
        if formula.isdecimal():
            return f"{sense} {formula}"
        excess = target.other.total(bound.other) - target.rest.total(bound.own)
        if excess < 0:
            return f"{sense} {formula}, which is below 0"
        if limit**target.power * target.cofactor.total(bound.own) == excess:
            return f"{sense} {formula}{' =' if target.power == 1 else ', which is'} {limit}"
        if len(target.number) == 1 and not is_strict:  # the conclusion will give the digit
            nearest = f"under {limit + 1}" if bound.is_upper else f"over {limit - 1}"
            return f"{sense} {formula}, which is {nearest}"
        return f"{sense} {formula}, so {at_most(bound.is_upper)} {limit}"

    def facts(self, state: State) -> tuple[Fact, ...]:
        return facts_of(self._premise)


class Run(NamedTuple):
    values: int
    left_is_short: bool


class LeadingLetter(Rule):
    """Tries the sizes of a letter that starts two different numbers, as T does in TWO × TWO = THREE."""

    name = "size"
    work = 6

    def __init__(self, premise: Premise) -> None:
        self._premise, self.names, self.where = premise, premise.names, premise.where
        self._numbers = list(map(names_in, dict.fromkeys((*premise.left.numbers, *premise.right.numbers))))
        self._lone = names_in(*(x for x in (*premise.left.numbers, *premise.right.numbers) if len(x) == 1))
        self.least_effort = _EFFORT + _SHARE * premise.size

    def deduce(self, state: State) -> Deductions:
        firsts = [next((x for x in names if not is_settled(state[x])), "") for names in self._numbers]
        found: dict[Hashable, Deduction] = {}
        for name in dict.fromkeys(x for x in firsts if x and firsts.count(x) > 1):
            if runs := self._failing_runs(name, state):
                left = state[name] & ~sum(run.values for run in runs)
                effort = _EFFORT + len(runs) * (LINE + 1 + _SHARE * self._premise.size)
                found[name] = Deduction({name: left}, effort, partial(self._wording, name, runs))
        return found

    def _extremes(self, name: str, run: Run, state: State) -> tuple[Values, Values]:
        """The digits that make the short side greatest, and the other least. Long numbers are rounded."""
        state, loosest = {**state, name: run.values}, self._premise.notation.loosest
        plain = [x for x in self.names if x not in (name, *self._lone) and not is_settled(state[x])]
        highs, lows = (
            {**limits(self.names, state, up), **{x: loosest(x, up) for x in plain}} for up in (True, False)
        )
        return highs, lows

    def _fails(self, name: str, run: Run, state: State) -> bool:
        premise, (highs, lows) = self._premise, self._extremes(name, run, state)
        if run.left_is_short:
            return premise.left.total(highs) < premise.right.total(lows) + premise.margin
        return premise.relation == "=" and premise.right.total(highs) < premise.left.total(lows)

    def _failing_runs(self, name: str, state: State) -> list[Run]:
        """Values that fail for one reason share a line."""
        runs: list[Run] = []
        for value in members(state[name]):
            if runs and self._fails(
                name, longer := runs[-1]._replace(values=runs[-1].values | 1 << value), state
            ):
                runs[-1] = longer
            else:
                runs += [
                    x for x in (Run(1 << value, True), Run(1 << value, False)) if self._fails(name, x, state)
                ]
        return runs

    def _wording(self, name: str, runs: list[Run], sheet: Worksheet) -> Wording:
        premise, known = self._premise, settled(sheet.state, self.names)
        which = "All digits" if sum(run.values for run in runs) == sheet.state[name] else "These digits"
        table: Table = []
        for run in runs:
            highs, lows = self._extremes(name, run, sheet.state)
            left, right = (highs, lows) if run.left_is_short else (lows, highs)
            size = f"{at_most(run.left_is_short)} {premise.left.worked(left)}"
            needed = f"{at_most(not run.left_is_short)} {premise.right.worked(right)}"
            other = premise.right.written(known) if lone_number(premise.right.terms) else "the right side"
            table.append((f"{name} = {choices(run.values)}", size, f"but {other} is {needed}"))
        notes = [
            f"{capital(premise.notation.says(x, sheet.state[x]))}{sheet.citing([x])}."
            for x in self._lone
            if x != name and x not in known
        ]
        return Wording(
            premise.claim(known),
            [*notes, f"{which} for {name} make the left side the wrong size:", table],
            NOTHING_FITS,
        )

    def facts(self, state: State) -> tuple[Fact, ...]:
        return (self._premise.fact(),)
