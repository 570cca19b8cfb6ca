"""What every stage of the reader shares: the text, the options, the notes so far, and how to refuse."""

from dataclasses import dataclass, field, replace
from typing import Self

from toolkit.core.errors import PuzzleError, brief
from toolkit.kinds.alphametic.options import AlphameticOptions
from toolkit.kinds.alphametic.syntax.lexer import Token


class Fault(Exception):
    """The text is surely an alphametic, but cannot be read, or could be read in two ways."""

    def __init__(self, place: Token | int, message: str) -> None:
        super().__init__(message)
        self.offset = place if isinstance(place, int) else place.start


class Malformed(Fault):
    """The text breaks the grammar, so it may be no alphametic at all."""


class Ambiguous(PuzzleError):
    """A `Fault` that is not `Malformed`, as the user gets it."""


@dataclass
class Context:
    text: str  # what was lexed
    options: AlphameticOptions
    turkish: bool = False  # whether the capital of i is İ
    notes: list[str] = field(default_factory=list)
    if_none: list[str] = field(default_factory=list)  # guesses that matter only if there is no solution

    def branch(self) -> Self:
        """For trying a reading that may be given up, with its notes."""
        return replace(self, notes=[*self.notes], if_none=[*self.if_none])

    def note(self, message: str) -> None:
        if message not in self.notes:
            self.notes.append(message)

    def quoted(self, first: Token, last: Token) -> str:
        return brief(self.text[first.start : last.end])
