"""How an alphametic looks: as a figure, in columns where it can be, and with its solutions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from textwrap import indent

from toolkit.core.description import Block, Description, SideBySide, differences, pairs
from toolkit.core.figures import BLANK, MOST_CELLS, Cell, Figure, HorizontalRule, Row, value_text
from toolkit.core.results import Result, Solution
from toolkit.core.text import ordinal, width
from toolkit.kinds.alphametic.ast import Comparison, Expression, Numeral, Product, Sum, Word, base_of
from toolkit.kinds.alphametic.puzzle import Alphametic, spelled
from toolkit.kinds.alphametic.syntax import cross_grid
from toolkit.kinds.alphametic.syntax.lexer import subscript

_MOST_ROWS = 45

Cells = tuple[Cell, ...]


_MOST_SIDE_BY_SIDE = 3
_MARGIN = "  "


def figure(puzzle: Alphametic) -> Figure | None:
    if sum(len(word.places) for word in puzzle.words) > MOST_CELLS:
        return None
    key, lines = tuple(puzzle.letters), _in_lines((*puzzle.spelling, *puzzle.base_remark))
    if puzzle.working:
        from toolkit.kinds.alphametic.long_arithmetic.display import working_figure

        drawn = working_figure(puzzle.working, puzzle.distinct, key)
        below = [(), *map(_one_character_each, lines)] if puzzle.conditions else []
        return replace(drawn, rows=(*drawn.rows, *below))
    if puzzle.is_cross_grid:
        below = [(), *map(_one_character_each, lines[1:])] if len(lines) > 1 else []
        return Figure((*_crossed(puzzle), *below), "columns", key, in_decimal=bool(puzzle.number_range))
    match puzzle.conditions:
        case [Comparison() as equation] if not puzzle.number_range and (
            rows := _in_columns(equation, puzzle.base)
        ):
            return Figure(rows, "columns", key)
    return Figure(lines, "lines", key, in_decimal=bool(puzzle.number_range))


def _crossed(puzzle: Alphametic) -> list[Cells]:
    """Each number and sign is set against the right of its column."""
    table = [
        [_word_cells(piece) if isinstance(piece, Word) else tuple(map(Cell, piece)) for piece in line]
        for line in cross_grid.table(puzzle.conditions)
    ]
    sizes = [max(map(len, column)) for column in zip(*table, strict=True)]
    return [
        tuple(
            x
            for cells, size in zip(line, sizes, strict=True)
            for x in (*[BLANK] * (size - len(cells)), *cells)
        )
        for line in table
    ]


def _in_lines(spelling: Sequence[str | Word]) -> tuple[Cells, ...]:
    statements = (
        pieces for is_break, pieces in groupby(spelling, lambda piece: piece == "; ") if not is_break
    )
    return tuple(
        tuple(
            cell
            for piece in pieces
            for cell in (_word_cells(piece) if isinstance(piece, Word) else [Cell(piece)])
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
    if not all(numbers) or len({base_of(x, base) for _, x in (*signed, ("", total))}) > 1:
        return ()
    widest = max(map(len, numbers))
    signs = [Cell(f"{sign} ") if sign else BLANK for sign, _ in signed]
    *above, below = [
        (sign, *[BLANK] * (widest - len(cells)), *cells)
        for sign, cells in zip([*signs, BLANK], numbers, strict=True)
    ]
    return (*above, HorizontalRule(0, widest + 1), below)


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
    return _word_cells(expression) if isinstance(expression, Word) else ()


def _word_cells(word: Word) -> Cells:
    cells = [Cell("?" if x[0] == "?" else x, x) if isinstance(x, str) else Cell(str(x)) for x in word.places]
    return (*cells, Cell(subscript(word.base))) if word.base else tuple(cells)


def describe(result: Result) -> Description:
    solutions, drawn = result.solutions, result.figure
    if not solutions:
        return Description(result.puzzle)
    blocks: list[Block] = []
    if len(solutions) > _MOST_SIDE_BY_SIDE and drawn and "\n" in result.puzzle:
        blocks.append(SideBySide([drawn.filled(each.unknowns()) for each in solutions]))
    elif len(solutions) > _MOST_SIDE_BY_SIDE:
        blocks.append(_listed(solutions, has_key=not result.range))
    else:
        if drawn and len(drawn.rows) > 1:
            blocks.append(SideBySide([drawn, *(drawn.filled(each.unknowns()) for each in solutions)]))
        else:
            blocks.append(indent("\n".join(each.text for each in solutions), _MARGIN))
        if solutions[0].assignment:
            blocks.append(indent("\n".join(pairs(each.assignment or {}) for each in solutions), _MARGIN))
        if solutions[0].assignment and not result.range:
            blocks.append(indent(_in_digit_order(solutions), _MARGIN))
        if solutions[0].spelled is not None:
            blocks.append("\n".join(f"It spells {each.spelled}" for each in solutions))
    values = [_named_values(each, drawn) for each in solutions]
    are_all = result.complete and result.count == len(values)
    blocks += differences(values[0], [each.values() for each in values], are_all)
    return Description(result.puzzle, blocks)


def _digits_used(solutions: Sequence[Solution]) -> range:
    return range(1 + max(int(digit) for each in solutions for digit in (each.assignment or {}).values()))


def _in_digit_order(solutions: Sequence[Solution]) -> str:
    """Each digit over its letter, which is where setters hide a key word."""
    digits = _digits_used(solutions)
    rows = [list(map(value_text, digits))]
    rows += [[spelled([digit], each.assignment or {}) for digit in digits] for each in solutions]
    sizes = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        " ".join(" " * (size - width(cell)) + cell for cell, size in zip(row, sizes, strict=True))
        for row in rows
    )


def _listed(solutions: Sequence[Solution], has_key: bool) -> str:
    """One solution a line, followed by its letters in digit order and by what it spells."""
    has_letters = has_key and bool(solutions[0].assignment)
    digits = _digits_used(solutions) if has_letters else range(0)
    lines = [(each.text, spelled(digits, each.assignment or {}), each.spelled or "") for each in solutions]
    if has_letters:
        lines.insert(0, (" " * width(solutions[0].text), "".join(map(value_text, digits)), ""))
    return indent("\n".join("    ".join(line).rstrip() for line in lines), _MARGIN)


def _named_values(solution: Solution, drawn: Figure | None) -> dict[str, int | str]:
    """The letters, and then the numbers that hold unknown digits."""
    named = dict(solution.assignment or {})
    if solution.wildcards and solution.numbers:
        named |= {f"the {name}": value for name, value in solution.numbers.items()}
    elif solution.wildcards and drawn:
        for name, cells in _numbers_with_unknown_digits(drawn.filled(solution.unknowns())):
            named[name] = "".join(cell.value or cell.text for cell in cells)
    return named


def _numbers_with_unknown_digits(drawn: Figure) -> Iterator[tuple[str, list[Cell]]]:
    rows = drawn.cell_rows
    for row_number, row in enumerate(rows, 1):
        runs = [list(run) for is_digit, run in groupby(row, lambda cell: cell.is_digit) if is_digit]
        texts = ["".join(cell.text for cell in run) for run in runs]
        repeats, seen = Counter(texts), Counter[str]()
        for text, run in zip(texts, runs, strict=True):
            seen[text] += 1
            name = f"the {ordinal(seen[text])} {text}" if repeats[text] > 1 else text
            if "?" in text:
                yield (f"{name} in row {row_number}" if len(rows) > 1 else name), run
