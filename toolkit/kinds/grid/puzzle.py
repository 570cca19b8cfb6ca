"""Mike Keith's grids: three rows add up to the fourth, in 8 orientations and for 2 goals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple, TypeVar

from toolkit.core.errors import PuzzleError
from toolkit.core.puzzle import Puzzle
from toolkit.core.results import Goal, Result, Verdict
from toolkit.kinds.alphametic.options import DigitOptions
from toolkit.kinds.alphametic.puzzle import Alphametic, plain_sum
from toolkit.kinds.alphametic.reader import read_given
from toolkit.kinds.alphametic.syntax.words import is_turkish, letters_of
from toolkit.kinds.grid import gridcode
from toolkit.kinds.grid.detection import SIDE as SIDE
from toolkit.kinds.grid.detection import typed_code, typed_rows

Cell = TypeVar("Cell")
_WORST_FIRST: tuple[Verdict, ...] = ("unknown", "none", "multiple", "unique")


class View(NamedTuple):
    """One of the 16 ways to pose a grid."""

    mirrored: bool
    rotation: int
    goal: Goal

    @property
    def name(self) -> str:
        return f"{'mirrored' if self.mirrored else 'plain'}-{self.rotation}-{self.goal}"


_GOALS: tuple[Goal, ...] = ("max", "min")
VIEWS = [View(*choice) for choice in product((False, True), (0, 90, 180, 270), _GOALS)]


def oriented(cells: Sequence[Cell], mirrored: bool, rotation: int) -> list[tuple[Cell, ...]]:
    """The rows, after mirroring left to right and then turning clockwise."""
    rows = [tuple(cells[at : at + SIDE])[:: -1 if mirrored else 1] for at in range(0, SIDE * SIDE, SIDE)]
    for _ in range(rotation // 90):
        rows = list(zip(*rows[::-1], strict=True))
    return rows


@dataclass(frozen=True, eq=False)
class Grid(Puzzle):
    kind = "grid"
    how_to_pick = "--rotation, --mirrored and --goal"
    cells: str
    base: int = 10
    leading_zeros: bool = False
    given: Mapping[str, int] = field(default_factory=dict)
    notes: tuple[str, ...] = ()

    def rows(self, view: View = VIEWS[0]) -> tuple[str, ...]:
        return tuple(map("".join, oriented(self.cells, view.mirrored, view.rotation)))

    @cached_property
    def statement(self) -> str:  # type: ignore[override]
        return "/".join(self.rows())

    @cached_property
    def code(self) -> str | None:
        return gridcode.encode(self.cells)

    @cached_property
    def _sums(self) -> list[Alphametic]:
        return list(map(self._posed, VIEWS))

    def _posed(self, view: View) -> Alphametic:
        *addends, total = self.rows(view)
        return plain_sum(
            addends,
            total,
            base=self.base,
            leading_zeros=self.leading_zeros,
            given=self.given,
            goal=view.goal,
            name=view.name,
        )

    def stated_options(self) -> dict[str, Any]:
        return DigitOptions(base=self.base, leading_zeros=self.leading_zeros, given=self.given).changed()

    def problems(self) -> Sequence[Alphametic]:
        return self._sums

    def picked(self, choice: Mapping[str, Any]) -> Sequence[Alphametic]:
        if not choice:
            return self._sums
        view = choice.get("mirrored", False), choice.get("rotation", 0), choice.get("goal", "max")
        if view not in VIEWS:
            raise PuzzleError("a rotation is 0, 90, 180 or 270, and a goal is max or min")
        return [self._sums[VIEWS.index(View(*view))]]

    def combine(self, results: Sequence[Result]) -> Result:
        verdicts = {result.verdict for result in results}
        return Result(
            kind=self.kind,
            verdict=next(verdict for verdict in _WORST_FIRST if verdict in verdicts),
            count=sum(result.count for result in results),
            complete=all(result.complete for result in results),
            puzzle=self.statement,
            notes=self.notes,
            code=self.code,
            rows=self.rows(),
            puzzles=tuple(
                result.changed(mirrored=view.mirrored, rotation=view.rotation, rows=self.rows(view))
                for view, result in zip(VIEWS, results, strict=True)
            ),
        )


def read_grid(text: str, options: DigitOptions) -> Grid:
    if cells := typed_rows(text):
        cells = cells if options.case_sensitive else "".join(letters_of(cells, False, is_turkish(cells)))
        if len(set(cells)) > gridcode.LETTERS:
            raise PuzzleError(f"a grid has at most 10 different letters, and this has {len(set(cells))}")
    else:
        cells = gridcode.lettered(gridcode.decode(typed_code(text)))
    given = read_given(options, list(dict.fromkeys(cells)), options.base)
    return Grid(cells, options.base, options.leading_zeros, given)
