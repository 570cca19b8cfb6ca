"""Presolve a plain sum: narrow the digits that its heaviest letters can take, within a fixed budget.

SEND + MORE - MONEY is 1000S + 91E - 90N + D - 9000M - 900O + 10R - Y. With M of 2 or more, the other
letters cannot make that up to 0, so M is 1.
"""

from collections import Counter
from collections.abc import Mapping
from operator import mul

from toolkit.kinds.alphametic.ast import Comparison, Expression, Numeral, Sum, Word

Bounds = Mapping[str, tuple[int, int]]

_MOST_PREFIXES = 200


def bounded(comparison: Comparison, bounds: Bounds, base: int) -> Bounds:
    """Tighter bounds for the letters, which are all different, if the comparison is a plain sum.

    The heaviest letters are tried together, while the lighter ones could still make up the rest.
    """
    weights: Counter[str | None] = Counter()  # None holds the constant
    difference = Sum(((1, comparison.left), (-1, comparison.right)))
    if comparison.relation != "=" or not _weigh(difference, 1, base, weights):
        return bounds
    prefixes: list[tuple[tuple[int, ...], int]] = [((), -weights[None])]
    order = sorted(bounds, key=lambda letter: -abs(weights[letter]))
    for at, letter in enumerate(order, 1):
        gains = [weights[later] for later in order[at:] if weights[later] > 0]
        losses = [weights[later] for later in order[at:] if weights[later] < 0]
        (low, high), weight = bounds[letter], weights[letter]
        longer = []
        for digits, needed in prefixes:
            free = [digit for digit in range(base) if digit not in digits]
            most = sum(map(mul, gains, free[::-1])) + sum(map(mul, losses, free))
            least = sum(map(mul, gains, free)) + sum(map(mul, losses, free[::-1]))
            longer += [
                ((*digits, digit), rest)
                for digit in free
                if least <= (rest := needed - weight * digit) <= most and low <= digit <= high
            ]
        prefixes = longer
        if not prefixes:
            return bounds  # `none` is for a solver to say
        if len(prefixes) > _MOST_PREFIXES:
            break
    columns = zip(*(digits for digits, _ in prefixes), strict=True)
    return {**bounds, **{x: (min(column), max(column)) for x, column in zip(order, columns, strict=False)}}


def _weigh(expression: Expression, sign: int, base: int, weights: Counter[str | None]) -> bool:
    """Add up each letter's weight. False if there is more to the expression than adding and taking away."""
    if isinstance(expression, Sum):
        return all(_weigh(term, sign * inner, base, weights) for inner, term in expression.terms)
    if isinstance(expression, Numeral):
        weights[None] += sign * expression.value
    elif isinstance(expression, Word):
        weight = sign
        for place in reversed(expression.places):
            if isinstance(place, str):
                weights[place] += weight
            else:
                weights[None] += weight * place
            weight *= base
    return isinstance(expression, Numeral | Word)
