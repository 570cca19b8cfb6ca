"""Make long-working puzzles, and solve them by brute force. It uses nothing of the toolkit.

A sheet is a working as strings of cells. The brute force writes out the sheet of every possible pair
of operands, and compares the strings.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
DEGREES = {"*": 1, "/": 1, "√": 2, "∛": 3}
NAMES = {
    "*": ("product", "multiplicand", "multiplier"),
    "/": ("dividend", "divisor", "quotient"),
    "√": ("radicand", None, "root"),
    "∛": ("radicand", None, "root"),
}


class Step(NamedTuple):
    place: int
    above: str
    row: str


class Sheet(NamedTuple):
    sign: str
    total: str
    factor: str
    stepped: str
    steps: tuple[Step, ...]
    remainder: str

    def mapped(self, change):
        steps = tuple(Step(place, change(above), change(row)) for place, above, row in self.steps)
        return Sheet(self.sign, *map(change, self[1:4]), steps, change(self.remainder))


def spelt(number, base):
    return (spelt(number // base, base) if number >= base else "") + DIGITS[number % base]


def worked(sign, first, second, base, rows_for_zeros=False):
    """The sheet of first * second, of first / second, or of the root of first."""
    if sign == "*":
        digits = spelt(second, base)[::-1]
        rows = [(place, 0, first * int(digit, base)) for place, digit in enumerate(digits)]
        total, stepped, left = first * second, second, None
    else:
        degree, stepped, rows = DEGREES[sign], 0, []
        total = left = first
        for place in reversed(range(len(spelt(first, base)))):
            unit = base ** (place * degree)
            digit = 0
            while _row(sign, second, stepped, digit + 1, base) * unit <= left:
                digit += 1
            if digit or stepped:
                rows.append((place, left // unit, _row(sign, second, stepped, digit, base)))
                left -= rows[-1][2] * unit
            stepped = stepped * base + digit
    rows = [row for row in rows if row[2] or rows_for_zeros]
    steps = [
        Step(place, spelt(above, base) if at and sign != "*" else "", spelt(row, base))
        for at, (place, above, row) in enumerate(rows)
    ]
    factor = {"*": spelt(first, base), "/": spelt(second, base)}.get(sign, "")
    remainder = "" if left is None else spelt(left, base)
    return Sheet(sign, spelt(total, base), factor, spelt(stepped, base), tuple(steps), remainder)


def _row(sign, divisor, f, d, b):
    if sign == "/":
        return divisor * d
    return (2 * b * f + d) * d if sign == "√" else (3 * b * b * f * f + 3 * b * f * d + d * d) * d


def random_sheet(rng, sign, base, factor_length, stepped_length, rows_for_zeros=False):
    """About two in five of the stepped digits after the first are zeros."""
    stepped = rng.randrange(1, base)
    for _ in range(stepped_length - 1):
        stepped = stepped * base + (0 if rng.random() < 0.4 else rng.randrange(1, base))
    factor = rng.randrange(base ** (factor_length - 1), base**factor_length)
    if sign == "*":
        return worked(sign, factor, stepped, base, rows_for_zeros)
    least, past = (factor * x if sign == "/" else x ** DEGREES[sign] for x in (stepped, stepped + 1))
    return worked(sign, rng.choice([least, rng.randrange(least, past)]), factor, base, rows_for_zeros)


def disguised(rng, sheet, lettered, hidden):
    """Each digit has a letter with the first chance, and each cell is a `?` with the second."""
    names = rng.sample("ABCDEFGHJKLMNPQSTUVWYZ", 16)
    letters = {d: name for d, name in zip(DIGITS, names, strict=False) if d > "9" or rng.random() < lettered}
    if sheet.remainder == "0" and rng.random() < 0.5:
        sheet = sheet._replace(remainder="")
    return sheet.mapped(lambda row: "".join("?" if rng.random() < hidden else letters.get(x, x) for x in row))


def on_one_line(sheet, semicolon=";"):
    if sheet.sign == "*":
        rows = " + ".join(step.row for step in sheet.steps)
        return f"{sheet.factor} * {sheet.stepped} = {rows} = {sheet.total}"
    head = f"{sheet.total} / {sheet.factor}" if sheet.factor else sheet.sign + sheet.total
    steps = "".join(f"{step.above and ' = ' + step.above}{semicolon} - {step.row}" for step in sheet.steps)
    return f"{head} = {sheet.stepped}{steps}{sheet.remainder and ' = ' + sheet.remainder}"


def in_columns(sheet, gap="", rule="-", minus=" ", bracket=")"):
    """`bracket` may also be `(` for the older layout, or `/` for the Dutch."""
    degree, pitch = DEGREES[sheet.sign], 1 + len(gap)
    end = pitch * (len(sheet.total) + len(sheet.factor) + 4)
    ruled = [rule * end] if rule else []

    def line(cells, short=0, before=""):
        return (before + gap.join(cells)).rjust(end - pitch * short)

    if sheet.sign == "*":
        rows = [line(step.row, step.place) for step in sheet.steps]
        operands = [line(sheet.factor), "×" + line(sheet.stepped)[1:]]
        return "\n".join([*operands, *ruled, *rows, *ruled, line(sheet.total)])
    factor, stepped = gap.join(sheet.factor), gap.join(sheet.stepped)
    if sheet.factor and bracket == "(":
        lines = [line(sheet.total, 0, f"{factor})") + f"({stepped}"]
    elif sheet.factor and bracket == "/":
        lines = [line(sheet.total, 0, f"{factor} / ") + f" \\ {stepped}"]
    else:
        before = (factor + gap + bracket if sheet.factor else sheet.sign) + gap
        lines = [line((" " * (degree - 1)).join(sheet.stepped)), *ruled, line(sheet.total, 0, before)]
    for place, above, row in sheet.steps:
        lines += [line(above, place * degree)] if above else []
        lines += [line(row, place * degree, minus + gap), *ruled]
    return "\n".join([*lines, line(sheet.remainder)])


def flush_left(text):
    return "\n".join(line.strip() for line in text.split("\n"))


@cache
def _sheets(sign, base, first_length, second_length, rows_for_zeros):
    firsts, seconds = (range(base ** (n - 1), base**n) if n else [0] for n in (first_length, second_length))
    return [worked(sign, a, b, base, rows_for_zeros) for a, b in product(firsts, seconds)]


def brute_force(puzzle, base, edges, distinct=True, rows_for_zeros=False):
    """The sheets that fit the puzzle. With `edges`, each step must also stand where the puzzle's does."""
    operands = (puzzle.factor, puzzle.stepped) if puzzle.sign == "*" else (puzzle.total, puzzle.factor)
    sheets = _sheets(puzzle.sign, base, *map(len, operands), rows_for_zeros)
    return [sheet for sheet in sheets if _fits(puzzle, sheet, edges, distinct)]


def _fits(puzzle, sheet, edges, distinct):
    if len(puzzle.steps) != len(sheet.steps) or len(puzzle.stepped) != len(sheet.stepped):
        return False
    pairs = list(zip(puzzle[1:4], sheet[1:4], strict=True))
    for printed, step in zip(puzzle.steps, sheet.steps, strict=True):
        if edges and printed.place != step.place:
            return False
        pairs += [(printed.above, step.above), (printed.row, step.row)]
    if sheet.remainder == "0" and len(set(puzzle.remainder)) == 1 and "?" not in puzzle.remainder:
        pairs.append((puzzle.remainder, "0" * len(puzzle.remainder)))
    elif sheet.remainder:
        pairs.append((puzzle.remainder or "0", sheet.remainder))
    letters = {}
    for cells, digits in pairs:
        if len(cells) != len(digits):
            return False
        for cell, digit in zip(cells, digits, strict=True):
            if cell != "?" and digit != (cell if cell.isdigit() else letters.setdefault(cell, digit)):
                return False
    return not distinct or len(set(letters.values())) == len(letters)


def numbers(sheet, base):
    named = {**dict(zip(NAMES[sheet.sign], sheet[1:4], strict=True)), "remainder": sheet.remainder}
    return {name: int(digits, base) for name, digits in named.items() if digits}
