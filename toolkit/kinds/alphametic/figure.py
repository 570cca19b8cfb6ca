"""An alphametic's figure: a sum, a difference or a product as on paper, or else one statement a line."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from toolkit.core.figures import BLANK, MOST_CELLS, Cell, Figure, Row, Rule
from toolkit.kinds.alphametic.expression import Comparison, Expression, Numeral, Product, Sum, Word
from toolkit.kinds.alphametic.puzzle import Alphametic

_MOST_ROWS = 45

Cells = tuple[Cell, ...]


def figure(puzzle: Alphametic) -> Figure | None:
    if sum(len(word.places) for word in puzzle.words) > MOST_CELLS:
        return None
    key, lines = tuple(puzzle.letters), _in_lines((*puzzle.spelling, *puzzle.base_remark))
    if puzzle.working:
        from toolkit.kinds.alphametic.working.figure import figure as working_figure

        drawn = working_figure(puzzle.working, puzzle.distinct, key)
        below = [(), *map(_one_character_each, lines)] if puzzle.comparisons else []
        return replace(drawn, rows=(*drawn.rows, *below))
    if len(puzzle.comparisons) == 1 and (rows := _in_columns(puzzle.comparisons[0], puzzle.base)):
        return Figure(rows, "columns", key)
    return Figure(lines, "lines", key)


def _in_lines(spelling: Sequence[str | Word]) -> tuple[Cells, ...]:
    statements = (
        pieces for is_break, pieces in groupby(spelling, lambda piece: piece == "; ") if not is_break
    )
    return tuple(
        tuple(
            cell for piece in pieces for cell in (_cells(piece) if isinstance(piece, Word) else [Cell(piece)])
        )
        for pieces in statements
    )


def _one_character_each(cells: Cells) -> Cells:
    """A wider cell would widen the column of the working that it stands under."""
    return tuple(part for cell in cells for part in ([cell] if cell.unknown else map(Cell, cell.text)))


def _in_columns(equation: Comparison, base: int) -> tuple[Row, ...]:
    """No rows, if the equation is not one that is set in columns."""
    worked, total = equation.left, equation.right
    if isinstance(worked, Word | Numeral):
        worked, total = total, worked
    signed = _signed_rows(worked)
    if equation.relation != "=" or not 1 < len(signed) <= _MOST_ROWS:
        return ()
    numbers = [_number(expression, base) for _, expression in (*signed, ("", total))]
    if not all(numbers):
        return ()
    widest = max(map(len, numbers))
    signs = [Cell(f"{sign} ") if sign else BLANK for sign, _ in signed]
    *above, below = [
        (sign, *[BLANK] * (widest - len(cells)), *cells)
        for sign, cells in zip([*signs, BLANK], numbers, strict=True)
    ]
    return (*above, Rule(0, widest + 1), below)


def _signed_rows(worked: Expression) -> list[tuple[str, Expression]]:
    match worked:
        case Sum(terms) if all(sign > 0 for sign, _ in terms):
            return [*(("", term) for _, term in terms[:-1]), ("+", terms[-1][1])]
        case Sum(((1, first), *rest)):
            return [("", first), *(("+" if sign > 0 else "-", term) for sign, term in rest)]
        case Product(((1, multiplicand), (1, multiplier))):
            return [("", multiplicand), ("x", multiplier)]
        case _:
            return []


def _number(expression: Expression, base: int) -> Cells:
    """A bare number is decimal, so in another base its digits would stand in the wrong columns."""
    if isinstance(expression, Numeral) and (base == 10 or expression.value < min(base, 10)):
        return tuple(map(Cell, str(expression.value)))
    return _cells(expression) if isinstance(expression, Word) else ()


def _cells(word: Word) -> Cells:
    return tuple(
        Cell("?" if x[0] == "?" else x, x) if isinstance(x, str) else Cell(str(x)) for x in word.places
    )
