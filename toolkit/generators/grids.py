"""`generate grids`: every qualifying grid that has a code of a given length.

Direct search screens the grids, in a loop that Numba can compile, and Z3 confirms a seeded sample.
"""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import isqrt
from typing import Any

from toolkit.backends.search.jit import ACCELERATOR, WORTH_COMPILING
from toolkit.backends.search.kernel import (
    DEPTH,
    UNLIMITED,
    Frame,
    Integers,
    advance,
    begin,
    new_frame,
)
from toolkit.core.errors import BackendError, PuzzleError, require_type
from toolkit.core.options import Option
from toolkit.core.results import BatchLine
from toolkit.core.settings import Settings
from toolkit.generators.generator import GROUP, Generator, Oracle, Task, TaskResult
from toolkit.kinds.alphametic.options import DigitOptions
from toolkit.kinds.grid import gridcode
from toolkit.kinds.grid.gridcode import CELLS, LETTERS, Draft, Shape
from toolkit.kinds.grid.puzzle import SIDE, VIEWS, Grid, oriented, read_grid

SCREENED = "screened by direct search; Z3 confirmed a seeded sample"
_LONGEST_CODE = 10

_ROOM = 64
_ORIENTATIONS = 8


@dataclass(kw_only=True)
class GridSearch(Generator[DigitOptions]):
    """Find the qualifying Keith grids with short codes.

    \b
    Examples:
      puzzlesat generate grids --length 4 --limit 5
      puzzlesat generate grids --length 4 --jobs 2 -o census.jsonl
    """

    name = "grids"
    shared_flags = ("seed",)

    length: int = Option(4, int, "The number of characters in the code.", GROUP, "N").field()

    def __post_init__(self) -> None:
        require_type("length", self.length, int)
        if not 1 <= self.length <= _LONGEST_CODE:
            raise PuzzleError(f"a grid code has from 1 to {_LONGEST_CODE} characters, not {self.length}")

    def arguments(self) -> dict[str, Any]:
        return {"search": "grids", "length": self.length, "seed": self.settings.seed}

    def tasks(self, oracle: Oracle) -> Iterator[Task]:
        """One for each way that a grid can start, so that no two tasks have a grid in common."""
        starts = shapes(self.length, (), 11 if self.length <= 4 else 12)
        return (partial(_run_task, self.length, start, self.settings.seed) for start in starts)

    def audit(self, result: TaskResult, tallies: Counter[str], oracle: Oracle) -> None:
        """Z3 confirms the sample of the 1st, 4th, 9th, … task that has each outcome."""
        for kept, rows in (result.samples or {}).items():
            outcome = "kept" if kept else "dropped"
            tallies[f"tasks that {outcome}"] += 1
            if isqrt(count := tallies[f"tasks that {outcome}"]) ** 2 == count:
                verdict = oracle.verdict(
                    {"puzzle": rows, "kind": "grid"}, Settings(backend="z3", prune=False)
                )
                if verdict == "unknown" or (verdict == "unique") != kept:
                    raise BackendError(f"the screen {outcome} the grid {rows}, but Z3 says {verdict}")
                tallies[f"confirmed {outcome}"] += 1

    def as_text(self, line: BatchLine, oracle: Oracle) -> str:
        return f"{line['puzzle']}  {read_grid(line['puzzle'], self.options).statement}"

    def summary(self, tallies: Mapping[str, int], finished: bool) -> str:
        kept, dropped = (tallies.get(f"confirmed {outcome}", 0) for outcome in ("kept", "dropped"))
        ten_letters = f" {tallies.get('ten letters', 0):,} use all ten letters." * finished
        sample = f"Z3 confirmed a seeded sample: {kept} kept and {dropped} dropped."
        return f"grids screened.{ten_letters} Direct search decided alone; {sample}"


def shapes(length: int, start: Shape = (), cells: int = CELLS) -> Iterator[Shape]:
    """Each shape that has a code of this length, once, cut to its first `cells` cells.

    All the codes of one shape are written side by side, so no set of seen grids is needed. Shapes that
    start with many letters come first, as those that start AAAA… hardly ever qualify.
    """
    openings = list(gridcode.openings())
    waiting: list[tuple[Shape, int, list[Draft]]] = [((), 0, [])]
    while waiting:
        shape, letters, drafts = waiting.pop()
        filled = len(shape)
        if filled == cells:
            if drafts and (cells < CELLS or any(draft.length > 8 * length - 8 for draft in drafts)):
                yield shape
            continue
        room = 8 * length - 3 * (CELLS - filled - 1)  # each later cell takes at least 3 bits
        for number in start[filled : filled + 1] or range(min(letters + 1, LETTERS)):
            longer = [new for draft in drafts for new in gridcode.extensions(draft, number, room)]
            if number == filled and openings[number].length <= room:
                longer.append(openings[number])
            if longer or number == filled:
                waiting.append(((*shape, number), max(letters, number + 1), longer))


def _run_task(length: int, start: Shape, seed: int) -> TaskResult:
    candidates = list(shapes(length, start))
    outcomes: dict[bool, list[Shape]] = {True: [], False: []}
    for shape, qualifies in zip(candidates, qualifying_grids(candidates), strict=True):
        outcomes[qualifies].append(shape)
    chance = random.Random(f"{seed} {start}")
    return TaskResult(
        [{"puzzle": gridcode.encode(shape), "kind": "grid", "source": SCREENED} for shape in outcomes[True]],
        {"screened": len(candidates), "ten letters": sum(LETTERS - 1 in shape for shape in outcomes[True])},
        {kept: _rows(chance.choice(group)) for kept, group in outcomes.items() if group},
    )


def _rows(shape: Shape) -> str:
    return Grid(gridcode.lettered(shape)).statement


def _placements() -> Integers:
    """For each orientation, the cells in reading order."""
    views = dict.fromkeys((view.mirrored, view.rotation) for view in VIEWS)
    return [cell for view in views for row in oriented(range(CELLS), *view) for cell in row]


_PLACEMENTS = _placements()


def qualifying_grids(candidates: Sequence[Shape]) -> list[bool]:
    if len(candidates) > WORTH_COMPILING:
        ACCELERATOR.lose_patience()
    cells, verdicts = [cell for shape in candidates for cell in shape], [0] * len(candidates)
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
                verdicts[number] = advance(frame, found, 1, UNLIMITED)
            else:
                largest, smallest, at_largest, at_smallest = -1, UNLIMITED, 0, 0
                while state[DEPTH] >= 0:
                    for solution in range(advance(frame, found, _ROOM, UNLIMITED)):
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
