"""Write an equation between weighted cells in columns: each, with its carry in, is a carry out."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from toolkit.formulas.paper.cells import ZERO, Addend, Cell, Paper, Sum
from toolkit.formulas.rewriting import balanced_digits

# A partial sum with more values than both of these passes a carry on at once. Otherwise the clauses
# would grow with the square of a column's height.
_WIDE_VALUES = 64
_WIDE_CARRIES = 3


class Total(NamedTuple):
    weights: Mapping[Cell, int]
    constant: int = 0


def combined(parts: Iterable[tuple[int, Total]], constant: int = 0) -> Total:
    weights: dict[Cell, int] = defaultdict(int)
    for factor, total in parts:
        constant += factor * total.constant
        for cell, weight in total.weights.items():
            weights[cell] += factor * weight
    return Total({cell: weight for cell, weight in weights.items() if weight}, constant)


def equate_to_zero(paper: Paper, total: Total, radix: int) -> None:
    columns: dict[int, list[Addend]] = defaultdict(list)
    constant = total.constant
    for cell, weight in total.weights.items():
        if len(cell.values) == 1:
            constant += weight * cell.values[0]
            continue
        for place, digit in enumerate(balanced_digits(weight, radix)):
            if digit:
                columns[place].append(Addend(cell, digit))
    place = 0
    while True:
        x, y, early_carries = _last_two(paper, columns.pop(place, []), radix)
        if not columns and not early_carries:
            paper.expect(2 * len(x.cell.values) * len(y.cell.values))
            paper.sums.append(Sum(x, y, Addend(ZERO, offset=-constant)))
            return
        constant, digit = divmod(constant, radix)
        whole = [(value + digit) // radix for value in _outcomes(paper, x, y) if (value + digit) % radix == 0]
        carry = paper.helper(whole or [0])  # if no carry fits, any will do to make the sum fail
        paper.sums.append(Sum(x, y, Addend(carry, radix, -digit)))
        place += 1
        for cell in (*early_carries, carry):
            if len(cell.values) == 1:
                constant += cell.values[0]
            else:
                columns[place].append(Addend(cell))


def _last_two(paper: Paper, addends: list[Addend], radix: int) -> tuple[Addend, Addend, list[Cell]]:
    """Add a column up, smallest ranges first, until two terms and any early carries are left."""
    early_carries = []
    while len(addends) > 2:
        x, y, *addends = sorted(addends, key=lambda addend: len(addend.cell.values))
        partial = paper.helper(_outcomes(paper, x, y))
        paper.sums.append(Sum(x, y, Addend(partial)))
        if len(addends) > 1 and len(partial.values) > max(_WIDE_VALUES, _WIDE_CARRIES * radix):
            digit = paper.helper(value % radix for value in partial.values)
            carry = paper.helper(value // radix for value in partial.values)
            paper.expect(2 * len(digit.values) * len(carry.values))
            paper.sums.append(Sum(Addend(digit), Addend(carry, radix), Addend(partial)))
            early_carries.append(carry)
            partial = digit
        addends.append(Addend(partial))
    x, y, *_ = *addends, Addend(ZERO), Addend(ZERO)
    return x, y, early_carries


def _outcomes(paper: Paper, x: Addend, y: Addend) -> set[int]:
    xs, ys = x.values(), y.values()
    paper.expect(2 * len(xs) * len(ys))
    return {a + b for a in xs for b in ys}
