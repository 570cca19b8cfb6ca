"""Screen many sums or grids in one call of the direct search. Numba can compile both loops."""

from collections.abc import Sequence

from toolkit.backends.search.jit import ACCELERATOR
from toolkit.backends.search.kernel import DEPTH, Frame, Integers, advance, begin, fits_64_bits, new_frame
from toolkit.jobs.generate.candidates import Candidate
from toolkit.kinds.grid.gridcode import CELLS, LETTERS, Shape
from toolkit.kinds.grid.puzzle import SIDE, VIEWS, oriented

_UNLIMITED = 1 << 62
_WORTH_COMPILING = 200
_ROOM = 64
_ORIENTATIONS = 8


def unique_sums(candidates: Sequence[Candidate], base: int, leading_zeros: bool) -> list[bool]:
    words = list(dict.fromkeys(word for candidate in candidates for word in candidate))
    alphabet = {letter: at for at, letter in enumerate(set("".join(words)))}
    # A word is stored as its length and then its letters, and a sum as its size and then its words' offsets.
    spellings: Integers = []
    offsets = {}
    for word in words:
        offsets[word] = len(spellings)
        spellings += [len(word), *map(alphabet.__getitem__, word)]
    sums = [
        number
        for candidate in candidates
        for number in (len(candidate), *map(offsets.__getitem__, candidate))
    ]
    counts = [0] * len(candidates)
    fits = fits_64_bits(max(map(len, candidates)) * base ** max(map(len, words)), base)
    if len(candidates) > _WORTH_COMPILING:
        ACCELERATOR.lose_patience()
    scratch = new_frame(base, base), [0] * len(alphabet), [0] * 2 * base
    ACCELERATOR.call(
        _count_sums, sums, spellings, base, int(not leading_zeros), *scratch, counts, fits_64_bits=fits
    )
    return [count == 1 for count in counts]


def _count_sums(
    sums: Integers,
    spellings: Integers,
    base: int,
    least_initial: int,
    frame: Frame,
    slots: Integers,
    found: Integers,
    counts: Integers,
) -> int:
    weight, low, high = frame[0], frame[1], frame[2]
    start = 0
    for number in range(len(counts)):
        size, letters = sums[start], 0
        for letter in range(len(slots)):
            slots[letter] = -1
        for term in range(1, size + 1):
            word = sums[start + term]
            place = 1 if term < size else -1
            for at in range(spellings[word], 0, -1):
                letter = spellings[word + at]
                if slots[letter] < 0:
                    slots[letter], weight[letters], low[letters], high[letters] = letters, 0, 0, base - 1
                    letters += 1
                weight[slots[letter]] += place
                place *= base
            if spellings[word] > 1:
                low[slots[spellings[word + 1]]] = least_initial
        begin(frame, letters, base, 0)
        counts[number] = advance(frame, found, 2, _UNLIMITED)
        start += size + 1
    return 0


def _placements() -> Integers:
    """For each orientation, the cells in reading order."""
    views = dict.fromkeys((view.mirrored, view.rotation) for view in VIEWS)
    return [cell for view in views for row in oriented(range(CELLS), *view) for cell in row]


_PLACEMENTS = _placements()


def qualifying_grids(shapes: Sequence[Shape]) -> list[bool]:
    if len(shapes) > _WORTH_COMPILING:
        ACCELERATOR.lose_patience()
    cells, verdicts = [cell for shape in shapes for cell in shape], [0] * len(shapes)
    ACCELERATOR.call(
        _judge_grids, cells, _PLACEMENTS, new_frame(LETTERS, 10), [0] * _ROOM * LETTERS, verdicts
    )
    return list(map(bool, verdicts))


def _judge_grids(
    cells: Integers, placements: Integers, frame: Frame, found: Integers, verdicts: Integers
) -> int:
    weight, low, high, state = frame[0], frame[1], frame[2], frame[-1]
    for number in range(len(verdicts)):
        grid, verdicts[number] = number * CELLS, 1
        letters = max(cells[grid : grid + CELLS]) + 1
        # One round asks only for a solution of each orientation, which most grids fail far sooner.
        for turn in range(2 * _ORIENTATIONS):
            first = turn % _ORIENTATIONS * CELLS
            for letter in range(letters):
                weight[letter], low[letter], high[letter] = 0, 0, 9
            for row in range(SIDE):
                place = 1 if row < SIDE - 1 else -1
                for column in range(SIDE - 1, -1, -1):
                    weight[cells[grid + placements[first + row * SIDE + column]]] += place
                    place *= 10
                low[cells[grid + placements[first + row * SIDE]]] = 1
            begin(frame, letters, 10, 0)
            if turn < _ORIENTATIONS:
                verdicts[number] = advance(frame, found, 1, _UNLIMITED)
            else:
                largest, smallest, at_largest, at_smallest = -1, _UNLIMITED, 0, 0
                while state[DEPTH] >= 0:
                    for solution in range(advance(frame, found, _ROOM, _UNLIMITED)):
                        total = 0
                        for at in range(CELLS - SIDE, CELLS):
                            total = (
                                10 * total + found[solution * letters + cells[grid + placements[first + at]]]
                            )
                        at_largest = 1 if total > largest else at_largest + (total == largest)
                        at_smallest = 1 if total < smallest else at_smallest + (total == smallest)
                        largest, smallest = max(largest, total), min(smallest, total)
                verdicts[number] = int(at_largest == 1 and at_smallest == 1)
            if not verdicts[number]:
                break
    return 0
