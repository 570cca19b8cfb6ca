"""An alphametic's figure: a plain sum as on paper, and anything else on one line."""

from toolkit.core.figures import BLANK, MOST_CELLS, Cell, Figure, Row, Rule
from toolkit.kinds.alphametic.expression import Sum, Word
from toolkit.kinds.alphametic.puzzle import Alphametic

_MOST_ROWS = 45


def figure(puzzle: Alphametic) -> Figure | None:
    if sum(len(word.places) for word in puzzle.words) > MOST_CELLS:
        return None
    if words := _plain_sum(puzzle):
        return Figure(_in_columns(words), "columns", tuple(puzzle.letters))
    cells = (_cells(piece) if isinstance(piece, Word) else (Cell(piece),) for piece in puzzle.spelling)
    return Figure((tuple(cell for group in cells for cell in group),), "lines", tuple(puzzle.letters))


def _plain_sum(puzzle: Alphametic) -> list[Word]:
    """The addends and then the total, or nothing for any other puzzle."""
    equation, *others = puzzle.comparisons
    for side, total in ((equation.left, equation.right), (equation.right, equation.left)):
        if isinstance(side, Sum) and isinstance(total, Word) and equation.relation == "=" and not others:
            addends = [term for sign, term in side.terms if sign > 0 and isinstance(term, Word)]
            if 1 < len(addends) == len(side.terms) <= _MOST_ROWS:
                return [*addends, total]
    return []


def _in_columns(words: list[Word]) -> tuple[Row, ...]:
    widest = max(len(word.places) for word in words)
    *addends, last, total = [(BLANK,) * (widest - len(word.places)) + _cells(word) for word in words]
    rows = [(BLANK, *row) for row in addends]
    return (*rows, (Cell("+ "), *last), Rule(0, widest + 1), (BLANK, *total))


def _cells(word: Word) -> tuple[Cell, ...]:
    return tuple(Cell(x[0], x) if isinstance(x, str) else Cell(str(x)) for x in word.places)
