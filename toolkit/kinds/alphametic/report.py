"""How an alphametic looks with its solutions, and what differs between them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import indent

from toolkit.core.description import Block, Description, SideBySide, differences, pairs
from toolkit.core.figures import Cell, Figure, Rule, value_text
from toolkit.core.results import Result, Solution
from toolkit.core.text import width
from toolkit.kinds.alphametic.asking import spelled

_MOST_SIDE_BY_SIDE = 3
_MARGIN = "  "


def describe(result: Result) -> Description:
    solutions, figure = result.solutions, result.figure
    if not solutions:
        return Description(result.puzzle)
    blocks: list[Block] = []
    if len(solutions) > _MOST_SIDE_BY_SIDE:
        blocks.append(_listed(solutions))
    else:
        if figure and len(figure.rows) > 1:
            blocks.append(SideBySide([figure, *(figure.filled(each.unknowns()) for each in solutions)]))
        else:
            blocks.append(indent("\n".join(each.text for each in solutions), _MARGIN))
        if solutions[0].assignment:
            blocks.append(indent("\n".join(pairs(each.assignment or {}) for each in solutions), _MARGIN))
            blocks.append(indent(_in_digit_order(solutions), _MARGIN))
        if solutions[0].spelled is not None:
            blocks.append("\n".join(f"It spells {each.spelled}" for each in solutions))
    values = [_named_values(each, figure) for each in solutions]
    blocks += differences(values[0], [each.values() for each in values], result.complete)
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


def _listed(solutions: Sequence[Solution]) -> str:
    """One solution a line, followed by its letters in digit order and by what it spells."""
    has_letters = bool(solutions[0].assignment)
    digits = _digits_used(solutions) if has_letters else range(0)
    lines = [(each.text, spelled(digits, each.assignment or {}), each.spelled or "") for each in solutions]
    if has_letters:
        lines.insert(0, (" " * width(solutions[0].text), "".join(map(value_text, digits)), ""))
    return indent("\n".join("    ".join(line).rstrip() for line in lines), _MARGIN)


def _named_values(solution: Solution, figure: Figure | None) -> dict[str, int | str]:
    """The letters, and then the numbers that hold unknown digits."""
    named = dict(solution.assignment or {})
    if solution.wildcards and solution.numbers:
        named |= {f"the {name}": value for name, value in solution.numbers.items()}
    elif solution.wildcards and figure:
        for name, cells in _numbers_with_unknown_digits(figure.filled(solution.unknowns())):
            named[name] = "".join(cell.value or cell.text for cell in cells)
    return named


def _numbers_with_unknown_digits(figure: Figure) -> Iterator[tuple[str, list[Cell]]]:
    rows = [row for row in figure.rows if not isinstance(row, Rule)]
    for row_number, row in enumerate(rows, 1):
        runs = [list(run) for is_digit, run in groupby(row, _is_digit) if is_digit]
        texts = ["".join(cell.text for cell in run) for run in runs]
        repeats, seen = Counter(texts), Counter[str]()
        for text, run in zip(texts, runs, strict=True):
            seen[text] += 1
            name = f"the {_ordinal(seen[text])} {text}" if repeats[text] > 1 else text
            if "?" in text:
                yield (f"{name} in row {row_number}" if len(rows) > 1 else name), run


def _is_digit(cell: Cell) -> bool:
    return cell.unknown is not None or cell.text.isdecimal()


def _ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
