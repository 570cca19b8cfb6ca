"""The kind `codeword`. It is solved as a cryptogram is, so it has no encoding of its own."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from toolkit.core.description import Description
from toolkit.core.figures import Figure
from toolkit.core.results import Result
from toolkit.kinds.cryptogram.kind import CipherKind
from toolkit.kinds.cryptogram.options import WordOptions

if TYPE_CHECKING:
    from toolkit.generators.generator import Generator
    from toolkit.kinds.codeword.puzzle import Codeword


class CodewordKind(CipherKind["Codeword", WordOptions]):
    name = "codeword"
    options = WordOptions

    def read(self, text: str, options: WordOptions) -> "Codeword":
        from toolkit.kinds.codeword.reader import read_codeword

        return read_codeword(text, options)

    def store(self, puzzle: "Codeword") -> dict[str, Any]:
        from toolkit.kinds.codeword.serialize import store

        return store(puzzle)

    def restore(self, data: Any) -> "Codeword":
        from toolkit.kinds.codeword.serialize import restore

        return restore(data)

    def describe(self, result: Result) -> Description:
        from toolkit.kinds.codeword.display import describe

        return describe(result)

    def figure(self, puzzle: "Codeword") -> Figure | None:
        from toolkit.kinds.codeword.display import figure

        return figure(puzzle)

    def generators(self) -> "Iterable[type[Generator[Any]]]":
        from toolkit.generators.codewords import Codewords

        return [Codewords]


CODEWORD = CodewordKind()
