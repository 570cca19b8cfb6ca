"""`generate grids`: every qualifying grid that has a code of a given length."""

import random
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from functools import partial
from math import isqrt
from pathlib import Path

from toolkit.core.errors import BackendError, PuzzleError, require_type
from toolkit.core.options import Options
from toolkit.core.settings import Settings
from toolkit.inputs.sources import Source
from toolkit.jobs.generate.ledger import BatchLine
from toolkit.jobs.generate.screens import qualifying_grids
from toolkit.jobs.generate.searching import Search, TaskResult, run_search
from toolkit.jobs.solve import solve_source
from toolkit.kinds.grid import gridcode
from toolkit.kinds.grid.gridcode import CELLS, LETTERS, Draft, Shape
from toolkit.kinds.grid.puzzle import Grid
from toolkit.runtime.pool import Pool

SCREENED = "screened by direct search; Z3 confirmed a seeded sample"
_LONGEST_CODE = 10


def generate_grids(
    length: int,
    *,
    seed: int = 0,
    output: str | Path | None = None,
    limit: int | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Generator[BatchLine, None, None]:
    """Yield a batch line for each qualifying grid that has a code of `length` characters.

    With `output`, the lines also go to that file, and a search that was stopped resumes.
    """
    return run_search(GridSearch(length, seed), output, limit, Pool(jobs, scheduler))


class GridSearch(Search):
    def __init__(self, length: int, seed: int) -> None:
        require_type("length", length, int)
        require_type("seed", seed, int)
        if not 1 <= length <= _LONGEST_CODE:
            raise PuzzleError(f"a grid code has from 1 to {_LONGEST_CODE} characters, not {length}")
        self._length, self._seed = length, seed
        self.arguments = {"search": "grids", "length": length, "seed": seed}

    def tasks(self) -> Iterator[Callable[[], TaskResult]]:
        """One for each way that a grid can start, so that no two tasks have a grid in common."""
        starts = shapes(self._length, (), 11 if self._length <= 4 else 12)
        return (partial(_run_task, self._length, start, self._seed) for start in starts)

    def audit(self, result: TaskResult, tallies: Counter[str]) -> None:
        """Z3 confirms the sample of the 1st, 4th, 9th, … task that has each outcome."""
        for kept, rows in (result.samples or {}).items():
            outcome = "kept" if kept else "dropped"
            tallies[f"tasks that {outcome}"] += 1
            if isqrt(count := tallies[f"tasks that {outcome}"]) ** 2 == count:
                source = Source(rows, Options(kind="grid"))
                verdict = solve_source(source, Settings(backend="z3", prune=False), isolated=True).verdict
                if verdict == "unknown" or (verdict == "unique") != kept:
                    raise BackendError(f"the screen {outcome} the grid {rows}, but Z3 says {verdict}")
                tallies[f"confirmed {outcome}"] += 1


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
