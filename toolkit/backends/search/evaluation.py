"""A term's value on many partial assignments at once. An unknown that is still open counts as its least."""

from collections.abc import Mapping, Sequence
from typing import assert_never, cast

import numpy as np

from toolkit.backends.search.layout import UNKNOWN, AnyTerm, Layout, Rows
from toolkit.core.answers import Array
from toolkit.formulas.arithmetic import Computed, Linear, Power, Product, Term, Variable

Value = Array  # or one Python integer for all of the assignments

_WORTH_SORTING = 200  # arguments, to compute a function only once for each different one


def evaluate(terms: Sequence[Term], layout: Layout, rows: Rows) -> dict[Term, Value]:
    """Each value is right modulo the term's modulus at this depth. Operands come before their terms."""
    values: dict[Term, Value] = {}
    depth = rows.depth
    for term in terms:
        if layout.moduli[term][depth] == UNKNOWN:
            values[term] = term.low
        else:
            values[term] = value_of(cast(AnyTerm, term), values, layout, rows)
    return values


def value_of(term: AnyTerm, values: Mapping[Term, Value], layout: Layout, rows: Rows) -> Value:
    def operand(part: Term) -> Value:
        return widened(values[part]) if term in layout.wide else values[part]

    match term:
        case Linear():
            total = decided_part(term, layout, rows, layout.sums[term].floor[rows.depth])
            for weight, part in layout.sums[term].others:
                total = total + operand(part) if weight == 1 else total + weight * operand(part)
            return total
        case Product():
            return operand(term.left) * operand(term.right)
        case Variable():
            return digit_of(term, layout, rows)
        case Power():
            return operand(term.left) ** _natural(operand(term.right))
        case Computed():
            return _apply(term, list(map(operand, term.operands)), term in layout.wide)
        case _:
            assert_never(term)


def digit_of(unknown: Variable, layout: Layout, rows: Rows) -> Value:
    place = layout.place[unknown]
    if place == rows.depth:
        return rows.newest
    return rows.older[place] if place < rows.depth else unknown.low


def decided_part(term: Linear, layout: Layout, rows: Rows, start: Value) -> Value:
    """The weighted digits so far, added to `start`."""
    weights, vector, first, _, _ = layout.sums[term]
    depth, total = rows.depth, start
    if first < depth:
        total = total + vector[first:depth].dot(rows.older[first:])
    if weights[depth]:
        total = total + weights[depth] * (widened(rows.newest) if term in layout.wide else rows.newest)
    return total


def widened(value: Value) -> Value:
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
