"""The least and the greatest value that a term can still take, on many partial assignments at once."""

from collections.abc import Mapping, Sequence
from functools import cached_property, reduce
from typing import NamedTuple, assert_never, cast

import numpy as np

from toolkit.backends.search.evaluation import Value, decided_part, value_of, widened
from toolkit.backends.search.layout import EXACT, AnyTerm, Layout, Rows
from toolkit.core.answers import Array
from toolkit.formulas.arithmetic import Computed, Linear, Power, Product, Term, Variable

# With fewer letters open, it is quicker to try them than to see which digits are left for them.
_WORTH_MATCHING = 4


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

    def __init__(self, terms: Sequence[Term], layout: Layout, depth: int) -> None:
        self._terms, self._layout, self._depth = terms, layout, depth

    @cached_property
    def _open(self) -> set[Term]:
        return {term for term in self._terms if self._layout.moduli[term][self._depth] != EXACT}

    @cached_property
    def _rests(self) -> dict[Linear, _Rest]:
        sums = [term for term in self._open if isinstance(term, Linear)]
        return {term: _rest(term, self._layout, self._depth, term is self._terms[-1]) for term in sums}

    def of_last(self, rows: Rows) -> Interval:
        values: dict[Term, Value] = {}
        known: dict[Term, Interval] = {}
        for term in cast(Sequence[AnyTerm], self._terms):
            if term in self._open:
                known[term] = self._interval(term, known, rows)
            else:
                values[term] = value_of(term, values, self._layout, rows)
                known[term] = Interval(values[term], values[term])
        return known[self._terms[-1]]

    def _interval(self, term: AnyTerm, known: Mapping[Term, Interval], rows: Rows) -> Interval:
        def operand(part: Term) -> Interval:
            return Interval(*map(widened, known[part])) if term in self._layout.wide else known[part]

        match term:
            case Linear():
                low, high = self._of_unknowns(term, rows)
                for weight, part in self._layout.sums[term].others:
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

    def _of_unknowns(self, term: Linear, rows: Rows) -> Interval:
        rest = self._rests[term]
        decided = decided_part(term, self._layout, rows, term.constant)
        if rest.letters is None:
            return Interval(decided + rest.low, decided + rest.high)
        # The most comes of giving the heaviest gains the largest free digits, and losses the smallest.
        is_free = (rows.used[:, None] & self._layout.bits) == 0
        free = (np.flatnonzero(is_free) % is_free.shape[1]).reshape(len(is_free), -1)
        spare = np.zeros(free.shape[1] - len(rest.letters), np.int64)
        weights = np.concatenate([rest.letters[rest.letters < 0], spare, rest.letters[rest.letters > 0]])
        low = np.maximum(free @ weights[::-1] + rest.besides_letters.low, rest.low)
        high = np.minimum(free @ weights + rest.besides_letters.high, rest.high)
        return Interval(decided + low, decided + high)


def _rest(term: Linear, layout: Layout, depth: int, is_root: bool) -> _Rest:
    weights = layout.sums[term].weights
    letters = []
    low = high = other_low = other_high = 0
    for at in range(depth + 1, len(weights)):
        if weight := weights[at]:
            least, most = sorted((weight * layout.unknowns[at].low, weight * layout.unknowns[at].high))
            low, high = low + least, high + most
            if layout.is_letter[at]:
                letters.append(weight)
            else:
                other_low, other_high = other_low + least, other_high + most
    fits = term not in layout.wide and not (sum(map(abs, letters)) * len(layout.bits)) >> 62
    matched = np.array(sorted(letters)) if is_root and fits and len(letters) >= _WORTH_MATCHING else None
    return _Rest(low, high, matched, Interval(other_low, other_high))


def _lesser(a: Value, b: Value) -> Value:
    return min(a, b) if isinstance(a, int) and isinstance(b, int) else np.where(a < b, a, b)


def _greater(a: Value, b: Value) -> Value:
    return max(a, b) if isinstance(a, int) and isinstance(b, int) else np.where(a > b, a, b)


def _clipped(value: Value, term: Term) -> Value:
    """A square's corners can be negative, which its own bounds know better."""
    return _greater(value, term.low)
