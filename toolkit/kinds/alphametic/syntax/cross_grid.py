"""Layout: a cross grid, whose three rows and three columns are six equations.

    AB +  C = DE
     -    *    +
     F *  G = HI
     =    =    =
     J + KL = MN

The rows are parsed as any lines are. The columns are made of the rows' cells, so a `?` is one digit in both.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from toolkit.core.text import width
from toolkit.kinds.alphametic.ast import Comparison, Condition, Expression, Numeral, Product, Sum, Word
from toolkit.kinds.alphametic.syntax import printer
from toolkit.kinds.alphametic.syntax.context import Context, Fault
from toolkit.kinds.alphametic.syntax.lexer import NEWLINE, RULE, Token, Tokens, from_lines, lex

SIZE = 3
EQUATIONS = 2 * SIZE

_SIGNS = {"+": (Sum, 1), "-": (Sum, -1), "*": (Product, 1), "/": (Product, -1)}

_ROW = "a row of a cross grid is two numbers with a sign between them, '=' and a number"

Cell = Word | Numeral


class Crossing(NamedTuple):
    """A grid that is found, and not yet parsed."""

    tokens: list[Token]  # the three rows, and any conditions after them
    row_starts: list[Token]
    signs: list[str]  # down the columns


class Row(NamedTuple):
    cells: tuple[Cell, Cell, Cell]
    sign: str


def find(tokens: Tokens, context: Context) -> Crossing | None:
    lines = [list(line) for is_break, line in groupby(tokens, _is_break) if not is_break]
    if len(lines) < 4 or not all(any(token.kind == "=" for token in lines[at]) for at in (0, 2)):
        return None
    signs, closing = (_signs_in(lines[at], context) for at in (1, 3))
    if len(signs) != SIZE or not set(signs) <= _SIGNS.keys() or signs == closing:  # the last is two rules
        return None
    is_closed = closing == ["="] * SIZE or all(token.can_be(RULE) for token in lines[3])
    if not is_closed or len(lines) < 5:
        raise Fault(lines[3][0], "a cross grid has a line of '=' signs here, and then its last row")
    if crowded := next((lines[at] for at in (0, 2, 4) if sum(x.kind == "=" for x in lines[at]) > 1), None):
        raise Fault(crowded[0], _ROW)
    rows = [[x.meaning("/") if x.kind == ":" else x for x in lines[at]] for at in (0, 2, 4)]
    rest = [token for token in tokens if token.start >= lines[4][-1].end]
    return Crossing([*from_lines(rows), *rest], [row[0] for row in rows], signs)


def _is_break(token: Token) -> bool:
    return token.kind == NEWLINE or token.text == ";"


def _signs_in(line: Tokens, context: Context) -> list[str]:
    """Each is lexed by itself, as together they may look like a rule."""
    pieces = context.text[line[0].start : line[-1].end].split()
    found = [lex(piece) for piece in pieces] if len(pieces) == SIZE else []
    return ["*" if x.can_be("*") else "/" if x.kind == ":" else x.kind for x, *more in found if not more]


def crossed(crossing: Crossing, parsed: Sequence[Condition]) -> list[Condition]:
    """The rows, the columns, and then the other conditions."""
    rows = []
    for at, start in enumerate(crossing.row_starts):
        if at >= len(parsed) or not (row := _row(parsed[at])):
            raise Fault(start, _ROW)
        rows.append(row)
    return [*parsed[:SIZE], *_columns(rows, crossing.signs), *parsed[SIZE:]]


def _row(equation: Condition) -> Row | None:
    match equation:
        case Comparison(
            Sum(((1, Word() | Numeral() as a), (sense, Word() | Numeral() as b)))
            | Product(((1, Word() | Numeral() as a), (sense, Word() | Numeral() as b))) as left,
            "=",
            Word() | Numeral() as result,
        ):
            return Row((a, b, result), next(x for x, form in _SIGNS.items() if form == (type(left), sense)))
        case _:
            return None


def _columns(rows: Sequence[Row], signs: Sequence[str]) -> list[Comparison]:
    def worked(a: Cell, sign: str, b: Cell) -> Expression:
        node, sense = _SIGNS[sign]
        return Sum(((1, a), (sense, b))) if node is Sum else Product(((1, a), (sense, b)))

    columns = zip(*(row.cells for row in rows), signs, strict=True)
    return [Comparison(worked(a, sign, b), "=", result) for a, b, result, sign in columns]


def is_cross_grid(conditions: Sequence[Condition]) -> bool:
    """Whether they start with the six equations of one."""
    rows = list(filter(None, map(_row, conditions[:EQUATIONS])))
    signs = [column.sign for column in rows[SIZE:]]
    return len(rows) == EQUATIONS and _columns(rows[:SIZE], signs) == list(conditions[SIZE:EQUATIONS])


def table(conditions: Sequence[Condition]) -> list[list[str | Word]]:
    """The five lines of the grid, each as its three cells with what stands between them."""
    parts = list(filter(None, map(_row, conditions[:EQUATIONS])))
    first, second, last = (
        [_shown(row.cells[0]), f" {row.sign} ", _shown(row.cells[1]), " = ", _shown(row.cells[2])]
        for row in parts[:SIZE]
    )
    a, b, c = (column.sign for column in parts[SIZE:])
    return [first, [a, "", b, "", c], second, ["=", "", "=", "", "="], last]


def _shown(cell: Cell) -> str | Word:
    return cell if isinstance(cell, Word) else str(cell.value)


def spelling(conditions: Sequence[Condition]) -> printer.Spelling:
    """The grid, with each cell set against the right of its column."""

    def size(piece: str | Word) -> int:
        return width(piece if isinstance(piece, str) else printer.written(piece))

    lines = table(conditions)
    sizes = [max(map(size, column)) for column in zip(*lines, strict=True)]
    pieces: printer.Spelling = []
    for line in lines:
        pieces.append("\n")
        for piece, room in zip(line, sizes, strict=True):
            pieces += [" " * (room - size(piece)), piece]
    return pieces[1:]
