"""A long working on its way through the reader: rows of tokens, a candidate that they make, and its draft."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from toolkit.kinds.alphametic.syntax.context import Fault
from toolkit.kinds.alphametic.syntax.lexer import WORD, Token, as_one_word


class Row(tuple[Token, ...]):
    """Tokens that can all be digits of one number, perhaps with apostrophes between them."""

    @classmethod
    def of(cls, tokens: Sequence[Token]) -> "Row | None":
        fits = all(token.can_be(WORD) or token.kind == "'" for token in tokens)
        return cls(tokens) if tokens and fits and "'" not in (tokens[0].kind, tokens[-1].kind) else None

    @property
    def digits(self) -> list[Token]:
        return [token for token in self if token.kind != "'"]

    @property
    def length(self) -> int:
        return sum(token.length for token in self.digits)

    @property
    def is_spaced(self) -> bool:
        return not all(before.touches(after) for before, after in pairwise(self))

    @property
    def has_apostrophes(self) -> bool:
        return len(self.digits) < len(self)

    @property
    def is_number(self) -> bool:
        """Whether it has no space between its digits, or spaces between them all."""
        if self.has_apostrophes or not self.is_spaced:
            return not self.has_apostrophes
        return self.length == len(self) and not any(before.touches(after) for before, after in pairwise(self))

    def word(self, edge: int | None = None) -> Token:
        """The row as one settled token, in which every mark is an unknown digit."""
        return as_one_word(self.digits)._replace(edge=edge)

    def groups(self) -> list[Token]:
        """The same, for a radicand: a word for each group, with its apostrophes between them."""
        marks = [at for at, token in enumerate(self) if token.kind == "'"]
        made: list[Token] = []
        for before, after in pairwise([-1, *marks, len(self)]):
            made += [as_one_word(self[before + 1 : after])] if after > before + 1 else []
            made += [mark.meaning("'") for mark in self[after : after + 1]]
        return made


class Candidate(NamedTuple):
    """A stretch of tokens that looks like a long working."""

    # Each way to read it gives settled tokens on one line. The likeliest comes first.
    ways: Sequence[Callable[[], list[Token]]]
    rest: Callable[[], list[Token]] = list  # gives the other tokens of the text
    is_sure: bool = True  # if not, it is a working only if it has a working's shape
    two_ways: Fault | None = None  # what to say if more than one way has that shape
    doubt: Fault | None = None  # what to say if any has, as it could also be something else
    is_figure: bool = False
    is_flush: bool = False  # a figure whose rows all start in one column
    notes: tuple[str, ...] = ()


class DraftStep(NamedTuple):
    row: Token
    difference: Token | None = None
    is_parted: bool = False  # whether a `;` comes before it


class Draft(NamedTuple):
    """A working as it is written, before its shape is checked."""

    sign: str  # `*`, `/`, `√`, `∛` or GIVES_ROOT
    total: list[Token]  # the product, the dividend, or the groups of the radicand
    factor: Token | None
    stepped: Token
    steps: list[DraftStep]
    remainder: Token | None = None  # where there are no steps
    remarks: tuple[Token, ...] = ()

    @property
    def words(self) -> list[Token]:
        steps = [word for step in self.steps for word in (step.row, step.difference)]
        return [word for word in (*self.total, self.factor, self.stepped, *steps, self.remainder) if word]
