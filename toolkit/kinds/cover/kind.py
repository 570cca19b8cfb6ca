"""The kind `cover`. It is never guessed from the text."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from toolkit.core import limits
from toolkit.core.description import Description
from toolkit.core.options import Options
from toolkit.core.results import Result
from toolkit.kinds.base import Kind

if TYPE_CHECKING:
    from toolkit.core.views import Offer
    from toolkit.encodings.encoding import Encoding
    from toolkit.generators.small_puzzles import SmallPuzzle
    from toolkit.kinds.cover.puzzle import Cover


class CoverKind(Kind["Cover", "Cover", Options]):
    name = "cover"
    options = Options
    suffixes = (".dlx",)
    most_bytes = limits.FILE_BYTES

    def read(self, text: str, options: Options) -> "Cover":
        from toolkit.kinds.cover.reader import read_cover

        return read_cover(text)

    def encodings(self) -> "Iterator[Encoding[Cover]]":
        from toolkit.encodings import cover

        yield cover.ENCODING

    def store(self, puzzle: "Cover") -> dict[str, Any]:
        from toolkit.kinds.cover.serialize import store

        return store(puzzle)

    def restore(self, data: Any) -> "Cover":
        from toolkit.kinds.cover.serialize import restore

        return restore(data)

    def describe(self, result: Result) -> Description:
        from toolkit.kinds.cover.display import describe

        return describe(result)

    def offer(self, problem: "Cover") -> "Offer":
        from toolkit.kinds.cover.view import offer

        return offer(problem)

    def small_puzzles(self) -> "type[SmallPuzzle]":
        from toolkit.generators.small_puzzles import SmallCover

        return SmallCover


COVER = CoverKind()
