"""Evaluate a term on thousands of partial assignments at once: by congruences, and by intervals.

In 100A + 10B + C, once C is decided the value is known modulo 10. Once A is, it lies from 100A to
100A + 99. The first prunes a search from the units up, and the second from the heaviest digits down.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property, reduce
from itertools import accumulate
from math import gcd
from typing import NamedTuple, assert_never, cast

import numpy as np

from toolkit.core.answer_tables import Array
from toolkit.formulas.integer.terms import Arithmetic, Computed, Linear, Power, Product, Term, Variable

AnyTerm = Variable | Linear | Product | Power | Computed
EXACT, UNKNOWN = 0, 1  # as moduli

# Two such values can be added or subtracted without overflow.
_LARGEST_MACHINE_VALUE = 1 << 62


Value = Array  # or one Python integer for all of the assignments

_WORTH_SORTING = 200  # arguments, to compute a function only once for each different one


# With fewer letters open, it is quicker to try them than to see which digits are left for them.
_WORTH_MATCHING = 4


class Assignments(NamedTuple):
    """Partial assignments. `newest` is either one digit for each, or a column of digits to try on each."""

    used: Array  # a bit for each digit that a letter has
    older: Array  # a line for each earlier unknown
    newest: Array

    @property
    def depth(self) -> int:
        """The newest unknown's place in the order."""
        return len(self.older)


class Sum(NamedTuple):
    """A linear term, with its unknowns by their places."""

    weights: list[int]
    vector: Array  # the same
    first: int  # place with a weight
    others: list[tuple[int, Term]]  # weighted parts that are not unknowns
    floor: list[int]  # by depth: the constant, and the later unknowns at their least


class TermAnalysis:
    """`moduli[term][depth]`: whatever the later unknowns become, the term stays the same modulo this."""

    def __init__(self, formula: Arithmetic, terms: list[Term], unknowns: list[Variable]) -> None:
        self.unknowns = unknowns
        self.place: dict[Term, int] = {unknown: at for at, unknown in enumerate(unknowns)}
        self.wide = {term for term in terms if not _fits_64_bits(term)}
        self.sums = {term: self._sum(term) for term in terms if isinstance(term, Linear)}
        self.moduli: dict[Term, list[int]] = {}
        for term in terms:
            self.moduli[term] = self._moduli(cast(AnyTerm, term))
        letters = set(formula.distinct)
        self.is_letter = [unknown in letters for unknown in unknowns]
        self.bits = np.left_shift(1, np.arange(formula.base))

    def _sum(self, term: Linear) -> Sum:
        weights = [term.weights.get(unknown, 0) for unknown in self.unknowns]
        lows = [weight * unknown.low for weight, unknown in zip(weights, self.unknowns, strict=True)]
        return Sum(
            weights,
            np.array(weights, object if term in self.wide else np.int64),
            next((at for at, weight in enumerate(weights) if weight), len(weights)),
            [(weight, part) for part, weight in term.weights.items() if part not in self.place],
            list(accumulate(lows[:0:-1], initial=term.constant))[::-1],
        )

    def _moduli(self, term: AnyTerm) -> list[int]:
        match term:
            case Variable():
                return [UNKNOWN] * self.place[term] + [EXACT] * (len(self.unknowns) - self.place[term])
            case Linear():
                weights, _, _, others, _ = self.sums[term]
                moduli = list(accumulate(weights[:0:-1], gcd, initial=EXACT))[::-1]
                for weight, part in others:
                    moduli = [gcd(a, weight * b) for a, b in zip(moduli, self.moduli[part], strict=True)]
                return moduli
            case Product():
                return list(map(gcd, self.moduli[term.left], self.moduli[term.right]))
            case Power():
                pairs = zip(self.moduli[term.left], self.moduli[term.right], strict=True)
                return [base if exponent == EXACT else UNKNOWN for base, exponent in pairs]
            case Computed():
                by_depth = zip(*(self.moduli[part] for part in term.operands), strict=True)
                return [UNKNOWN if any(moduli) else EXACT for moduli in by_depth]
            case _:
                assert_never(term)


def _fits_64_bits(term: Term) -> bool:
    """Whether the term, and each step towards it, is safe in NumPy's integers. The rest use Python's."""
    if isinstance(term, Linear):
        largest = abs(term.constant) + sum(abs(w) * (part.reach or 1) for part, w in term.weights.items())
    else:
        largest = max(each.reach for each in (term, *term.operands))
    return largest < _LARGEST_MACHINE_VALUE


def evaluate(terms: Sequence[Term], analysis: TermAnalysis, rows: Assignments) -> dict[Term, Value]:
    """Each value is right modulo the term's modulus at this depth. Operands come before their terms."""
    values: dict[Term, Value] = {}
    depth = rows.depth
    for term in terms:
        if analysis.moduli[term][depth] == UNKNOWN:
            values[term] = term.low
        else:
            values[term] = _value_of(cast(AnyTerm, term), values, analysis, rows)
    return values


def _value_of(
    term: AnyTerm, values: Mapping[Term, Value], analysis: TermAnalysis, rows: Assignments
) -> Value:
    def operand(part: Term) -> Value:
        return _widened(values[part]) if term in analysis.wide else values[part]

    match term:
        case Linear():
            total = _decided_part(term, analysis, rows, analysis.sums[term].floor[rows.depth])
            for weight, part in analysis.sums[term].others:
                total = total + operand(part) if weight == 1 else total + weight * operand(part)
            return total
        case Product():
            return operand(term.left) * operand(term.right)
        case Variable():
            return _digit_of(term, analysis, rows)
        case Power():
            return operand(term.left) ** _natural(operand(term.right))
        case Computed():
            return _apply(term, list(map(operand, term.operands)), term in analysis.wide)
        case _:
            assert_never(term)


def _digit_of(unknown: Variable, analysis: TermAnalysis, rows: Assignments) -> Value:
    place = analysis.place[unknown]
    if place == rows.depth:
        return rows.newest
    return rows.older[place] if place < rows.depth else unknown.low


def _decided_part(term: Linear, analysis: TermAnalysis, rows: Assignments, start: Value) -> Value:
    """The weighted digits so far, added to `start`."""
    weights, vector, first, _, _ = analysis.sums[term]
    depth, total = rows.depth, start
    if first < depth:
        total = total + vector[first:depth].dot(rows.older[first:])
    if weights[depth]:
        total = total + weights[depth] * (_widened(rows.newest) if term in analysis.wide else rows.newest)
    return total


def _widened(value: Value) -> Value:
    """In Python's integers, which cannot overflow."""
    return value if isinstance(value, int) else value.astype(object, copy=False)


def _natural(exponent: Value) -> Value:
    return max(exponent, 0) if isinstance(exponent, int) else np.maximum(exponent, 0)


def _apply(term: Computed, arguments: list[Value], is_wide: bool) -> Value:
    arrays = [argument for argument in arguments if not isinstance(argument, int)]
    if not arrays:
        return term.compute(*arguments)
    if term.on_arrays and not is_wide:
        return term.on_arrays(*(np.asarray(argument, np.int64) for argument in arguments))
    kind = object if is_wide else np.int64
    each = np.frompyfunc(term.compute, len(arguments), 1)
    if len(arrays) > 1 or arrays[0].size < _WORTH_SORTING:
        return each(*arguments).astype(kind)
    different, places = np.unique(arrays[0], return_inverse=True)
    results = each(*(different if argument is arrays[0] else argument for argument in arguments))
    return results.astype(kind)[places].reshape(arrays[0].shape)


class Interval(NamedTuple):
    low: Value
    high: Value


class _Rest(NamedTuple):
    """What the open unknowns add to a sum."""

    low: int
    high: int
    letters: Array | None  # their weights in rising order, if the digits that are left should count
    besides_letters: Interval


class Bounds:
    """The intervals of some terms, at one depth. Operands come before their terms."""

    def __init__(self, terms: Sequence[Term], analysis: TermAnalysis, depth: int) -> None:
        self._terms, self._analysis, self._depth = terms, analysis, depth

    @cached_property
    def _open(self) -> set[Term]:
        return {term for term in self._terms if self._analysis.moduli[term][self._depth] != EXACT}

    @cached_property
    def _rests(self) -> dict[Linear, _Rest]:
        sums = [term for term in self._open if isinstance(term, Linear)]
        return {term: _rest(term, self._analysis, self._depth, term is self._terms[-1]) for term in sums}

    def of_last(self, rows: Assignments) -> Interval:
        values: dict[Term, Value] = {}
        known: dict[Term, Interval] = {}
        for term in cast(Sequence[AnyTerm], self._terms):
            if term in self._open:
                known[term] = self._interval(term, known, rows)
            else:
                values[term] = _value_of(term, values, self._analysis, rows)
                known[term] = Interval(values[term], values[term])
        return known[self._terms[-1]]

    def _interval(self, term: AnyTerm, known: Mapping[Term, Interval], rows: Assignments) -> Interval:
        def operand(part: Term) -> Interval:
            return Interval(*map(_widened, known[part])) if term in self._analysis.wide else known[part]

        match term:
            case Linear():
                low, high = self._of_unknowns(term, rows)
                for weight, part in self._analysis.sums[term].others:
                    least, most = operand(part) if weight > 0 else reversed(operand(part))
                    low, high = low + weight * least, high + weight * most
                return Interval(low, high)
            case Product():
                left, right = operand(term.left), operand(term.right)
                if term.left.low >= 0 and term.right.low >= 0:
                    return Interval(left.low * right.low, left.high * right.high)
                corners = [a * b for a in left for b in right]
                return Interval(
                    _clipped(reduce(_lesser, corners), term), _clipped(reduce(_greater, corners), term)
                )
            case Power() if term.left.low >= 1 and term.right.low >= 0:
                left, right = operand(term.left), operand(term.right)
                return Interval(left.low**right.low, left.high**right.high)
            case Variable() | Power() | Computed():
                return Interval(term.low, term.high)
            case _:
                assert_never(term)

    def _of_unknowns(self, term: Linear, rows: Assignments) -> Interval:
        rest = self._rests[term]
        decided = _decided_part(term, self._analysis, rows, term.constant)
        if rest.letters is None:
            return Interval(decided + rest.low, decided + rest.high)
        # The most comes of giving the heaviest gains the largest free digits, and losses the smallest.
        is_free = (rows.used[:, None] & self._analysis.bits) == 0
        free = (np.flatnonzero(is_free) % is_free.shape[1]).reshape(len(is_free), -1)
        spare = np.zeros(free.shape[1] - len(rest.letters), np.int64)
        weights = np.concatenate([rest.letters[rest.letters < 0], spare, rest.letters[rest.letters > 0]])
        low = np.maximum(free @ weights[::-1] + rest.besides_letters.low, rest.low)
        high = np.minimum(free @ weights + rest.besides_letters.high, rest.high)
        return Interval(decided + low, decided + high)


def _rest(term: Linear, analysis: TermAnalysis, depth: int, is_root: bool) -> _Rest:
    weights = analysis.sums[term].weights
    letters = []
    low = high = other_low = other_high = 0
    for at in range(depth + 1, len(weights)):
        if weight := weights[at]:
            least, most = sorted((weight * analysis.unknowns[at].low, weight * analysis.unknowns[at].high))
            low, high = low + least, high + most
            if analysis.is_letter[at]:
                letters.append(weight)
            else:
                other_low, other_high = other_low + least, other_high + most
    fits = term not in analysis.wide and not (sum(map(abs, letters)) * len(analysis.bits)) >> 62
    matched = np.array(sorted(letters)) if is_root and fits and len(letters) >= _WORTH_MATCHING else None
    return _Rest(low, high, matched, Interval(other_low, other_high))


def _lesser(a: Value, b: Value) -> Value:
    return min(a, b) if isinstance(a, int) and isinstance(b, int) else np.where(a < b, a, b)


def _greater(a: Value, b: Value) -> Value:
    return max(a, b) if isinstance(a, int) and isinstance(b, int) else np.where(a > b, a, b)


def _clipped(value: Value, term: Term) -> Value:
    """A square's corners can be negative, which its own bounds know better."""
    return _greater(value, term.low)
