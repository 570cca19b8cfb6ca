"""A codeword is a cryptogram whose words are the runs of white squares, across and down."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from toolkit.core.errors import PuzzleError
from toolkit.core.results import Answer, Solution
from toolkit.kinds.cryptogram.ciphertext import Ciphertext, Word
from toolkit.kinds.cryptogram.puzzle import Cryptogram, Message

Squares = tuple[tuple[str | None, ...], ...]  # the rows; a black square is None

_BLACK = "#"
_OPEN = "?"  # a number that is only in words which were left out, to find those that conflict


@dataclass(frozen=True, kw_only=True, eq=False)
class Codeword(Message):
    kind = "codeword"
    is_prose = False
    squares: Squares

    def show(self, answer: Answer, words: Sequence[int] | None = None) -> Solution:
        rows = (
            "".join(_BLACK if x is None else str(answer.get(x, _OPEN)) for x in row) for row in self.squares
        )
        return Solution("\n".join(rows), {cipher: answer[cipher] for cipher in self.letters})

    def place_of(self, word: Word) -> str:
        for name, lines in (("row", self.squares), ("column", zip(*self.squares, strict=True))):
            for number, line in enumerate(lines, 1):
                if word in runs((line,)):
                    return f" ({name} {number})"
        return ""


@dataclass(frozen=True, kw_only=True, eq=False)
class ExactCodeword(Codeword, Cryptogram):
    """A codeword with a register."""


def runs(squares: Squares) -> Iterator[Word]:
    """Each run of two or more white squares: across, and then down."""
    for line in (*squares, *zip(*squares, strict=True)):
        for is_white, run in groupby(line, lambda square: square is not None):
            if is_white and len(word := tuple(map(str, run))) > 1:
                yield word


def grid_fields(squares: Squares) -> dict[str, Any]:
    """The fields of a codeword that follow from its squares."""
    text = Ciphertext.of_symbols(piece for word in runs(squares) for piece in (word, "\n"))
    if not text.words:
        raise PuzzleError("the grid has no run of two or more white squares")
    in_words = set(text.symbol_of.values())
    for number, row in enumerate(squares, 1):
        if alone := [square for square in row if square is not None and square not in in_words]:
            raise PuzzleError(f"row {number}: {alone[0]} is in no word, so nothing tells its letter")
    size = max(map(len, in_words))
    statement = "\n".join(" ".join((square or _BLACK).rjust(size) for square in row) for row in squares)
    return {"statement": statement, "text": text, "words": text.words, "squares": squares}
