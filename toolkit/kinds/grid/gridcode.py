"""Mike Keith's code, which packs a 4×4 grid of letters into a few printable characters.

Letters are numbers here, from 0 for A. A grid's *shape* numbers them in order of first appearance,
so grids that differ only by a renaming have the same shape.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from toolkit.core.errors import PuzzleError

CELLS = 16
LETTERS = 10
_FIRST_CHARACTER, _LARGEST_BYTE = ord("!"), ord("~") - ord("!")

Shape = tuple[int, ...]


def decode(code: str) -> list[int]:
    if odd := [each for each in code if not "!" <= each <= "~"]:
        raise PuzzleError(f"a grid code has only the characters from '!' to '~', not {odd[0]!r}")
    bits = (ord(each) - _FIRST_CHARACTER >> place & 1 for each in code for place in range(8))
    cells: list[int] = []

    def read(count: int) -> int:
        taken = [bit for _, bit in zip(range(count), bits, strict=False)]
        if len(taken) < count:
            raise PuzzleError(f"the grid code runs out of bits at cell {len(cells) + 1} of {CELLS}")
        return int("".join(map(str, taken)), 2)

    while len(cells) < CELLS:
        value = read(3)
        value += read(2) if value == 7 else 0
        if not cells:
            cells += range(value + 1)
        else:
            cells.append(value - 1 if value else _first_unused(cells))
        if cells[-1] >= LETTERS:
            raise PuzzleError(f"cell {len(cells)} of the grid code is a letter past J")
    if sum(1 for _ in bits) >= 8:
        raise PuzzleError("the grid code has a whole character left over")
    return cells


def lettered(cells: Sequence[int]) -> str:
    return "".join(chr(ord("A") + letter) for letter in cells)


def shape_of(cells: Sequence[object]) -> Shape:
    order = list(dict.fromkeys(cells))
    return tuple(map(order.index, cells))


class Draft(NamedTuple):
    """A code being written: its bits, first bit lowest, and its letter for each number of the shape."""

    bits: int
    length: int
    names: tuple[int, ...]

    def code(self) -> str:
        return "".join(
            chr(byte + _FIRST_CHARACTER) for byte in self.bits.to_bytes(-(-self.length // 8), "little")
        )


def openings() -> Iterator[Draft]:
    """The drafts that hold only the first value, which fills a cell for each of its names."""
    for value in range(LETTERS):
        bits, length = _SPELLINGS[value]
        yield Draft(bits, length, tuple(range(value + 1)))


def extensions(draft: Draft, number: int, most_bits: int) -> Iterator[Draft]:
    """The printable ways to write one more cell, which holds this number of the shape."""
    bits, length, names = draft
    for spelling, size, renamed in _choices(names, number):
        longer = bits | spelling << length
        # Bits still to come can only make the character larger.
        if length + size <= most_bits and longer >> (length & ~7) & 0xFF <= _LARGEST_BYTE:
            yield Draft(longer, length + size, renamed)


def encode(cells: Sequence[object]) -> str | None:
    """The printable code with the fewest bits, then the smallest; None if there is none."""
    shape = shape_of(cells)
    start = [draft for draft in openings() if shape[: len(draft.names)] == draft.names]
    # Allowing a few more bits at a time keeps the search from trying every renaming of a long code.
    for most_bits in range(24, 5 * CELLS + 1, 4):
        codes = []
        waiting = [(draft, len(draft.names)) for draft in start]
        while waiting:
            draft, filled = waiting.pop()
            if filled == CELLS:
                codes.append((draft.length, draft.code()))
            else:
                room = most_bits - 3 * (CELLS - filled - 1)
                waiting += [(longer, filled + 1) for longer in extensions(draft, shape[filled], room)]
        if codes:
            return min(codes)[1]
    return None


def _first_unused(letters: Sequence[int]) -> int:
    return min(set(range(LETTERS + 1)).difference(letters))


def _spelling(value: int) -> tuple[int, int]:
    written = f"{value:03b}" if value < 7 else f"111{value - 7:02b}"
    return int(written[::-1], 2), len(written)


_SPELLINGS = [_spelling(value) for value in range(LETTERS + 1)]


@lru_cache(maxsize=1 << 14)
def _choices(names: tuple[int, ...], number: int) -> list[tuple[int, int, tuple[int, ...]]]:
    if number < len(names):
        return [(*_SPELLINGS[names[number] + 1], names)]
    unused = [letter for letter in range(LETTERS) if letter not in names]
    by_zero = [(*_SPELLINGS[0], (*names, letter)) for letter in unused[:1]]
    return by_zero + [(*_SPELLINGS[letter + 1], (*names, letter)) for letter in unused]
