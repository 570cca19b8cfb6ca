"""Rules that take two columns together: substitute one into the other, or follow its cases into the other."""

from collections.abc import Hashable
from functools import partial
from typing import NamedTuple

from toolkit.core.deduction import (
    Deduction,
    Deductions,
    Fact,
    Polynomial,
    Rule,
    State,
    Wording,
    led_in,
    settled,
)
from toolkit.core.text import listing
from toolkit.kinds.alphametic.rules.bounds import by_bounds
from toolkit.kinds.alphametic.rules.case_analysis import (
    NOTHING_WORKS,
    Trials,
    argument,
    by_cases,
    effort,
    misfit,
    narrowing,
    outcome,
    trials,
)
from toolkit.kinds.alphametic.rules.parity import by_parity
from toolkit.kinds.alphametic.rules.polynomials import Values, combined, signed, substituted
from toolkit.kinds.alphametic.rules.premises import Column, Premise, balanced, facts_of

_MOST_LEFT = 3  # a substitution is worth making only if it leaves so few unknowns
_MOST_WAYS = 4
_MOST_SUMS = 7


class _Pair(Rule):
    advanced = True

    def __init__(self, first: Column, second: Column, rule: str, is_plain: bool) -> None:
        self._first, self._second, self._notation = first, second, first.notation
        self.name, self.columns = rule, (first.number, second.number) if is_plain else None
        self.names = tuple(dict.fromkeys((*first.names, *second.names)))
        self._shared = [name for name in first.names if name in second.names]
        self.where = f"{first.where}, taken with {second.where}"

    def facts(self) -> tuple[Fact, ...]:
        return facts_of(self._first, self._second)


class Substitution(_Pair):
    """One column says what a letter is, and that is put into the other."""

    least_effort = 5

    def __init__(self, first: Column, second: Column, rule: str, is_plain: bool) -> None:
        super().__init__(first, second, rule, is_plain)
        self.topic = self
        self._pivots = [name for name in self._shared if name not in self._notation.carries]
        self._premises: dict[Hashable, list[tuple[str, Column, Premise]]] = {}

    def deduce(self, state: State) -> Deductions:
        known = settled(state, self.names)
        if all(name in known for name in self._pivots):
            return {}
        key = tuple(known.items())
        if key not in self._premises:
            self._premises[key] = self._substitutions(known)
        found: dict[Hashable, Deduction] = {}
        carries = sum(name in self._notation.carries and name not in known for name in self.names)
        for pivot, source, premise in self._premises[key]:
            claim = partial(self._claim, pivot, source, premise)
            if not premise.left.names:
                found[pivot] = Deduction(
                    {pivot: 0}, self.least_effort + carries, partial(self._absurd, pivot, source, premise)
                )
                continue
            for tag, argue in enumerate((by_cases, by_bounds, by_parity)):
                found |= led_in(argue(premise, state), self.least_effort - 1 + carries, claim, (pivot, tag))
        return found

    def _substitutions(self, known: Values) -> list[tuple[str, Column, Premise]]:
        reduced = {column: substituted(column.polynomial, known) for column in (self._first, self._second)}
        if any(len(names) > 1 for polynomial in reduced.values() for names in polynomial):
            return []
        made: list[tuple[str, Column, Premise]] = []
        seen: list[Polynomial] = [{}]
        for pivot in self._pivots:
            weights = {column: polynomial.get((pivot,), 0) for column, polynomial in reduced.items()}
            source, target = sorted(reduced, key=lambda column: (abs(weights[column]), len(reduced[column])))
            if abs(weights[source]) == 1:
                left = combined((1, reduced[target]), (-weights[source] * weights[target], reduced[source]))
                if sum(map(bool, left)) <= _MOST_LEFT and left not in seen:
                    seen += [left, combined((-1, left))]
                    made.append((pivot, source, balanced(left, self._notation)))
        return made

    def _absurd(self, pivot: str, source: Column, premise: Premise, state: State) -> Wording:
        return Wording(self._claim(pivot, source, premise, state), "")

    def _claim(self, pivot: str, source: Column, premise: Premise, state: State) -> str:
        target = self._second if source is self._first else self._first
        known, carries, label = (
            settled(state, self.names),
            self._notation.carries,
            self._notation.label(pivot),
        )
        naming = [
            f"{x} for the carry to {carries[x].into}" for x in self.names if x in carries and x not in known
        ]
        polynomial = substituted(source.polynomial, known)
        value = signed(combined((-polynomial[pivot,], polynomial), (1, {(pivot,): 1})), self._notation)
        said = _plainly(source, known)
        so = "" if {*said.split(" = ")} == {label, value} else f", so {label} = {value}"
        return (
            (f"Write {listing(naming)}. " if naming else "")
            + f"{source.heading}: {said}{so}. {target.heading}: {_plainly(target, known)}."
            + f" Put {value} in place of {label} there, and what is left is {premise.written({})}."
        )


def _plainly(column: Column, known: Values) -> str:
    """The column as an equation, with each carry by its name."""
    left, right = (side.written(known, column.notation.label) for side in (column.left, column.right))
    return f"{left} = {column.right.total(known) if known.keys() >= set(column.right.names) else right}"


class _Sequel(NamedTuple):
    way: Values  # in the first column
    trials: Trials  # in the second


class FollowThrough(_Pair):
    """One column can go only a few ways, and each is tried in the other."""

    least_effort = 4

    def deduce(self, state: State) -> Deductions:
        if all(state[name].bit_count() == 1 for name in self._shared):
            return {}
        first = trials(self._first, state)
        if not first or not 2 <= len(ways := first.ways()) <= _MOST_WAYS:
            return {}
        if (work := effort(self._first, first)) is None:
            return {}
        sequels, sums, own = [], 0, {name: state[name] for name in self.names}
        for way in ways:
            after = self._given(way, own)
            second = trials(self._second, after) if all(after.values()) else None
            if not second or not (second.fits or second.misfits):
                return {}
            sums += max(1, len(second.fits))
            if sums > _MOST_SUMS:
                return {}
            work += 0.7 * max(1, len(second.fits)) + len(second.misfits) / 4
            sequels.append(_Sequel(way, second))
        both = [
            {**settled(self._given(way, own), self.names), **more}
            for way, second in sequels
            for more in second.ways()
        ]
        leaves = narrowing(self.names, state, both)
        return {"ways": Deduction(leaves, work + 1, partial(self._wording, first, sequels))} if leaves else {}

    def _given(self, way: Values, state: State) -> State:
        distinct = self._notation.distinct
        used = sum(1 << digit for name, digit in way.items() if name in distinct)
        after = dict(state)
        for name in self._second.names:
            # A letter that would be left with one digit keeps its own, so that the trial shows why it fails.
            if name in distinct and (state[name] & ~used).bit_count() > 1:
                after[name] &= ~used
            elif name in distinct and name not in way and state[name] & used:
                after[name] = 0
        return after | {name: 1 << digit for name, digit in way.items()}

    def _wording(self, first: Trials, sequels: list[_Sequel], state: State) -> Wording:
        premise, sentences = self._second, []
        for way, made in sequels:
            after = self._given(way, state)
            shown = self._first.shown({**settled(state, self.names), **way}, state)
            trying = f"trying each {listing([premise.label(name) for name in made.tried])}"
            if made.fits:
                sums = listing([outcome(premise, made, fit, after) for fit in made.fits])
                if made.misfits:
                    result = f"{trying}, the only {'fit is' if len(made.fits) == 1 else 'fits are'} {sums}"
                else:
                    result = f"{trying} gives {sums}" if made.tried else f"we get {sums}"
            elif len(made.misfits) == 1:
                result = misfit(premise, made, made.misfits[0], after)
            else:
                result = f"{trying}, nothing fits"
            sentences.append(f"After {shown}, {result}.")
        opening = f"{argument(self._first, first, state)} {premise.claim(state)}"
        return Wording(self._first.claim(state), " ".join([opening, *sentences]), NOTHING_WORKS)
