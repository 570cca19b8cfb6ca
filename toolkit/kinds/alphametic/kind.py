"""The kind `alphametic`."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from toolkit.core.description import Description
from toolkit.core.figures import Figure
from toolkit.core.results import Result
from toolkit.kinds.alphametic.options import AlphameticOptions
from toolkit.kinds.alphametic.puzzle import Alphametic
from toolkit.kinds.alphametic.wording import read_alphametic
from toolkit.kinds.base import Kind

if TYPE_CHECKING:
    from toolkit.core.deduction import Board
    from toolkit.core.views import Offer
    from toolkit.encodings.encoding import Encoding
    from toolkit.generators.generator import Generator
    from toolkit.generators.small_puzzles import SmallPuzzle


class AlphameticKind(Kind[Alphametic, Alphametic, AlphameticOptions]):
    name = "alphametic"
    options = AlphameticOptions
    explains = True

    def read(self, text: str, options: AlphameticOptions) -> Alphametic:
        return read_alphametic(text, options)

    def encodings(self) -> "Iterator[Encoding[Alphametic]]":
        from toolkit.encodings import bitvector

        yield bitvector.ENCODING
        from toolkit.encodings import cnf

        yield cnf.ENCODING
        from toolkit.encodings import direct, order

        yield from (order.ENCODING, direct.ENCODING)

    def store(self, puzzle: Alphametic) -> dict[str, Any]:
        from toolkit.kinds.alphametic.serialize import store

        return store(puzzle)

    def restore(self, data: Any) -> Alphametic:
        from toolkit.kinds.alphametic.serialize import restore

        return restore(data)

    def describe(self, result: Result) -> Description:
        from toolkit.kinds.alphametic.display import describe

        return describe(result)

    def figure(self, puzzle: Alphametic) -> Figure | None:
        from toolkit.kinds.alphametic.display import figure

        return figure(puzzle)

    def board(self, problem: Alphametic) -> "Board":
        from toolkit.kinds.alphametic.rules.board import board_for

        return board_for(problem)

    def offer(self, problem: Alphametic) -> "Offer":
        from toolkit.kinds.alphametic.view import offer

        return offer(problem)

    def small_puzzles(self) -> "type[SmallPuzzle]":
        from toolkit.generators.small_puzzles import SmallSum

        return SmallSum

    def generators(self) -> "Iterable[type[Generator[Any]]]":
        from toolkit.generators.cross_grids import CrossGrids
        from toolkit.generators.families import FamilyMembers
        from toolkit.generators.products import ProductSearch
        from toolkit.generators.skeletons import Skeletons
        from toolkit.generators.sums import SumSearch
        from toolkit.generators.workings import Divisions, Multiplications

        # The families are of several kinds, and one kind has to list them.
        return [SumSearch, ProductSearch, Divisions, Multiplications, Skeletons, CrossGrids, FamilyMembers]


ALPHAMETIC = AlphameticKind()
