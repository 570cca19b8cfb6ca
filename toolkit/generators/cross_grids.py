"""`generate cross`: three equations across and three down, in letters.

Four numbers and four signs settle all but the last number, which its row and its column must agree on. That
is rare unless every sign is + or -, so many are tried at once.
"""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import count
from operator import add, mul, sub
from random import Random

from toolkit.core.results import BatchLine
from toolkit.generators.generator import Oracle, Rejected
from toolkit.generators.setter import AlphameticSetter, RandomSetter, problem_in
from toolkit.generators.vocabulary import looks_rude
from toolkit.kinds.alphametic.options import DigitOptions

_LETTERS = "ABCDEFGHJK"  # no I, which looks like 1
_WORKED = {"+": add, "-": sub, "*": mul}
_INVERSE = {"+": "-", "-": "+", "*": "/", "/": "*"}
_AT_ONCE = 20_000
_LARGEST = 9999
_FEWEST_DIGITS, _FEWEST_LETTERS = 20, 8  # with fewer, it is dull

Numbers = list[list[int]]


@dataclass(kw_only=True)
class CrossGrids(AlphameticSetter, RandomSetter[DigitOptions]):
    """Make grids of three equations across and three down.

    \b
    Examples:
      puzzlesat generate cross
      puzzlesat generate cross --grade easy --limit 6 -o cross.jsonl
    """

    name = "cross"

    def draw(self, number: int, chance: Random, oracle: Oracle) -> BatchLine:
        grid = next(filter(None, (_in_digits(chance) for _ in count())))
        # The letters come in the order of the alphabet, so their order says nothing of their digits.
        seen = "".join(dict.fromkeys(filter(str.isdigit, grid)))
        text = grid.translate(str.maketrans(seen, _LETTERS[: len(seen)]))
        if looks_rude(text):
            raise Rejected("with a rude word")
        return self.batch_line(problem_in({"puzzle": text}, oracle).statement, oracle)

    def twin_keys(self, line: BatchLine) -> Iterable[Hashable]:
        """The numbers of its equations."""
        values = {ord(letter): str(digit) for letter, digit in line["expect"]["assignment"].items()}
        cells = re.findall(r"\d+", line["puzzle"].translate(values))
        return [frozenset(each) for at in range(3) for each in (cells[at::3], cells[3 * at : 3 * at + 3])]


def _in_digits(chance: Random) -> str | None:
    across, down = (chance.choices(list(_WORKED), k=3) for _ in range(2))
    if not 1 < [*across, *down].count("*") < 5 or not (rows := _numbers(across, down, chance)):
        return None
    # An equation read backwards has the inverse sign, and that is how a division comes in.
    if chance.random() < 0.5:
        rows, across, down = rows[::-1], across[::-1], [_INVERSE[sign] for sign in down]
    if chance.random() < 0.5:
        rows, across, down = [row[::-1] for row in rows], [_INVERSE[sign] for sign in across], down[::-1]
    first, second, last = (f"{a} {sign} {b} = {c}" for (a, b, c), sign in zip(rows, across, strict=True))
    return "\n".join([first, " ".join(down), second, "= = =", last])


def _numbers(across: list[str], down: list[str], chance: Random) -> Numbers | None:
    """Nine different numbers that fit these signs."""
    import numpy as np

    # Small numbers are as likely as large ones, since factors must be small.
    a, b, d, e = (
        10 ** np.random.default_rng(chance.getrandbits(64)).uniform(0.31, 3.5, (4, _AT_ONCE))
    ).astype(int)
    c, f = _WORKED[across[0]](a, b), _WORKED[across[1]](d, e)
    g, h = _WORKED[down[0]](a, d), _WORKED[down[1]](b, e)
    cells = np.array([a, b, c, d, e, f, g, h, _WORKED[across[2]](g, h)])
    fits = (cells[-1] == _WORKED[down[2]](c, f)) & (cells.min(axis=0) > 1) & (cells.max(axis=0) <= _LARGEST)
    for found in cells.T[fits].tolist():
        written = "".join(map(str, found))
        is_rich = len(written) >= _FEWEST_DIGITS and len(set(written)) >= _FEWEST_LETTERS
        if is_rich and len(set(found)) == len(found):
            return [found[:3], found[3:6], found[6:]]
    return None
