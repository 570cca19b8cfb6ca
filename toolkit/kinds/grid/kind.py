"""The kind `grid`."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from toolkit.core.description import Description
from toolkit.core.results import Result
from toolkit.kinds.alphametic.kind import ALPHAMETIC
from toolkit.kinds.alphametic.options import DigitOptions
from toolkit.kinds.alphametic.puzzle import Alphametic
from toolkit.kinds.base import Kind

if TYPE_CHECKING:
    from toolkit.encodings.encoding import Encoding
    from toolkit.generators.generator import Generator
    from toolkit.kinds.grid.puzzle import Grid


class GridKind(Kind["Grid", Alphametic, DigitOptions]):
    name = "grid"
    options = DigitOptions
    result_fields = ("code", "mirrored", "rotation", "rows")

    def read(self, text: str, options: DigitOptions) -> "Grid":
        from toolkit.kinds.grid.puzzle import read_grid

        return read_grid(text, options)

    def encodings(self) -> "Iterator[Encoding[Alphametic]]":
        return ALPHAMETIC.encodings()

    def store(self, puzzle: "Grid") -> dict[str, Any]:
        from toolkit.kinds.grid.serialize import store

        return store(puzzle)

    def restore(self, data: Any) -> "Grid":
        from toolkit.kinds.grid.serialize import restore

        return restore(data)

    def describe(self, result: Result) -> Description:
        from toolkit.kinds.grid.display import describe

        return describe(result)

    def generators(self) -> "Iterable[type[Generator[Any]]]":
        from toolkit.generators.grids import GridSearch

        return [GridSearch]


GRID = GridKind()
