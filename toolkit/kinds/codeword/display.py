"""How a codeword looks: its grid, filled in, and the key from 1 to 26."""

from toolkit.core.description import Description, differences
from toolkit.core.figures import BLANK, MOST_CELLS, Cell, Figure
from toolkit.core.results import Result
from toolkit.kinds.codeword.puzzle import Codeword, runs
from toolkit.kinds.cryptogram.display import doubts, framed, in_doubt, in_order, key_rows, set_aside

_ALPHABET = 26


def figure(codeword: Codeword) -> Figure | None:
    if sum(map(len, codeword.squares)) > MOST_CELLS:
        return None
    rows = tuple(tuple(BLANK if x is None else Cell(x, x) for x in row) for row in codeword.squares)
    return Figure(rows, "squares", in_order(codeword.letters))


def describe(result: Result) -> Description:
    blocks = set_aside(result)
    if not result.figure:
        return framed(result, result.puzzle, [*blocks, *(solution.text for solution in result.solutions)])
    squares = tuple(tuple(x.unknown for x in row) for row in result.figure.cell_rows)
    words = list(runs(squares))
    subject = f"{len(squares[0])} by {len(squares)} squares, {len(words)} words"
    if not result.solutions:
        return framed(result, subject, [*blocks, result.figure])
    keys = [solution.unknowns() for solution in result.solutions]
    readings = [["".join(str(key[number]) for number in word) for word in words] for key in keys]
    numbers = list(keys[0])
    if all(1 <= int(number) <= _ALPHABET for number in numbers):
        numbers = [str(number) for number in range(1, _ALPHABET + 1)]
    if result.verdict == "multiple":
        varying = {number for number in keys[0] if any(key[number] != keys[0][number] for key in keys)}
        blocks += [
            "One solution",
            result.figure.filled(keys[0], varying),
            key_rows(in_order(numbers), keys[0]),
        ]
        blocks += differences(map("-".join, words), readings, result.complete)
    else:
        blocks += [result.figure.filled(keys[0], in_doubt(result)), key_rows(in_order(numbers), keys[0])]
        blocks += doubts(result, readings, mark="")
    return framed(result, subject, blocks)
