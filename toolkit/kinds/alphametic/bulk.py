"""Check a table of answers at once, by the same rules as `Alphametic.accepts`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from toolkit.core.answers import Array, DigitTable
from toolkit.kinds.alphametic.expression import (
    RELATIONS,
    Call,
    Comparison,
    Expression,
    Numeral,
    Power,
    Product,
    Word,
    evaluate,
    parts,
    size_of,
)

if TYPE_CHECKING:
    from toolkit.kinds.alphametic.puzzle import Alphametic


def accepts_table(puzzle: "Alphametic", table: DigitTable) -> bool:
    if sorted(table.names) != sorted([*puzzle.letters, *puzzle.wildcards]) or table.rows.dtype != np.int64:
        return False
    columns = dict(zip(table.names, table.rows.T, strict=True))
    return bool(
        0 <= table.rows.min() <= table.rows.max() < puzzle.base
        and _letters_are_allowed(puzzle, columns)
        and all(columns[place].all() if isinstance(place, str) else place for place in puzzle.initials)
        and all((columns[letter] == digit).all() for letter, digit in puzzle.given.items())
        and all(_always_holds(comparison, columns, puzzle.base) for comparison in puzzle.comparisons)
        and (not puzzle.working or all(map(puzzle.working.accepts, table)))
    )


def _letters_are_allowed(puzzle: "Alphametic", columns: Mapping[str, Array]) -> bool:
    taken = np.uint64(0)  # a bit for each digit, in each answer
    for letter in puzzle.letters:
        bit = np.uint64(1) << columns[letter].view(np.uint64)
        if puzzle.distinct and (taken & bit).any():
            return False
        taken = taken | bit
    return not (taken & ~np.uint64(sum(1 << digit for digit in puzzle.letter_digits))).any()


def _always_holds(comparison: Comparison, columns: Mapping[str, Array], base: int) -> bool:
    pieces = [*parts(comparison.left), *parts(comparison.right)]
    places = {place for piece in pieces if isinstance(piece, Word) for place in piece.places}
    own = {name: column for name, column in columns.items() if name in places}
    if own and all(map(_works_on_arrays, pieces)):
        if any(size_of(piece, base).top >> 62 for piece in pieces):
            own = {name: column.astype(object) for name, column in own.items()}  # these cannot overflow
        left, right = evaluate(comparison.left, own, base), evaluate(comparison.right, own, base)
        return bool(np.all(RELATIONS[comparison.relation](left, right)))
    different = set(zip(*(column.tolist() for column in own.values()), strict=True)) or {()}
    return all(comparison.holds(dict(zip(own, digits, strict=True)), base) for digits in different)


def _works_on_arrays(piece: Expression) -> bool:
    """Whether it has a whole value for any digits, so that `evaluate` needs no test on them."""
    if isinstance(piece, Product):
        return all(sense > 0 for sense, _ in piece.factors)
    if isinstance(piece, Power):
        return isinstance(piece.exponent, Numeral)
    return not isinstance(piece, Call)
