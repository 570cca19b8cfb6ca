"""A working as the readers find it: pieces of text, each with its place, before they become words."""

import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from toolkit.core.text import APOSTROPHES
from toolkit.kinds.alphametic.expression import Word
from toolkit.kinds.alphametic.tokens import places_of
from toolkit.kinds.alphametic.words import UNKNOWN_MARKS, WordMaker, is_letter
from toolkit.kinds.alphametic.working.lengths import Misshapen
from toolkit.kinds.alphametic.working.model import Operation, Step, Working
from toolkit.kinds.alphametic.working.shape import MOST_DIGITS, shaped_placements

TIMES_SIGNS = "×·⋅∙∗✕✖"

_NO_APOSTROPHES = str.maketrans(APOSTROPHES, " " * len(APOSTROPHES))


class Fault(Exception):
    def __init__(self, offset: int, message: str) -> None:
        super().__init__(message)
        self.offset = offset


class Written(NamedTuple):
    """A piece of the text, with no space at either end."""

    text: str
    offset: int

    @classmethod
    def trimmed(cls, text: str, offset: int) -> Self:
        return cls(text.strip(), offset + len(text) - len(text.lstrip()))

    def cut(self, start: int, stop: int | None = None) -> Self:
        return self.trimmed(self.text[start:stop], self.offset + start)

    @property
    def end(self) -> int:
        return self.offset + len(self.text)

    @property
    def groups(self) -> list[str]:
        """The parts between spaces and apostrophes."""
        return self.text.translate(_NO_APOSTROPHES).split()

    @property
    def cells(self) -> list[str]:
        return places_of("".join(self.groups))

    @property
    def has_only_cells(self) -> bool:
        return bool(self.groups) and all(_is_cell(cell[0]) for cell in self.cells)

    @property
    def has_apostrophes(self) -> bool:
        return any(mark in self.text for mark in APOSTROPHES)

    @property
    def is_spaced(self) -> bool:
        return len(self.groups) > 1

    @property
    def is_number(self) -> bool:
        """Cells with no space between them, or with spaces between them all."""
        return self.has_only_cells and not self.has_apostrophes and len(self.groups) in (1, len(self.cells))


def _is_cell(character: str) -> bool:
    is_modifier = unicodedata.category(character) == "Lm"  # such as the apostrophe ʼ
    return character in UNKNOWN_MARKS or character.isdecimal() or (is_letter(character) and not is_modifier)


class DraftStep(NamedTuple):
    row: Written
    above: Written | None = None
    edge: int | None = None


@dataclass(frozen=True, kw_only=True)
class Draft:
    operation: Operation
    layout: Literal["one line", "columns", "flush left"]
    total: Written
    factor: Written | None
    stepped: Written
    steps: Sequence[DraftStep]
    remainder: Written | None = None
    padded: bool = False
    notes: tuple[str, ...] = ()


class Claim(NamedTuple):
    """A stretch of text that looks like a working, and the ways to read it. The likeliest is first."""

    start: int
    end: int
    readings: Sequence[Callable[[], Draft]]
    is_sure: bool = True  # if not, it is a working only if it has a working's shape
    two_readings: Fault | None = None  # what to say if more than one has that shape
    doubt: Fault | None = None  # what to say if any has, as it could also be a plain equation


def root_operation(sign: str, radicand: Written, root: Written) -> Operation:
    """Square or cube, by the sign, the apostrophes, or else the lengths."""
    size = 3 if sign == "∛" else None
    if radicand.has_apostrophes:
        marked = "".join("'" if each in APOSTROPHES else each for each in radicand.text if not each.isspace())
        first, *others = (len(places_of(group)) for group in marked.split("'"))
        size = size or others[0]
        if size not in (2, 3) or set(others) != {size} or not 0 < first <= size:
            message = "apostrophes group a radicand from the right: in twos, or for a cube root in threes"
            raise Fault(radicand.offset, message)
    elif not sign:
        sizes = [size for size in (2, 3) if -(-len(radicand.cells) // size) == len(root.cells)]
        if len(sizes) > 1:
            raise Fault(
                radicand.offset, "is this a square or a cube root? Write √ or ∛ before it, and = after"
            )
        size = sizes[0] if sizes else None
    return "cube root" if size == 3 else "square root"


def built(draft: Draft, words: WordMaker) -> Working:
    """The working, if its shape is sound. Its unknown digits are numbered in the order of its spelling."""

    def word(written: Written) -> Word:
        if len(written.cells) > MOST_DIGITS:
            raise Fault(written.offset, f"a row of a working has at most {MOST_DIGITS} digits")
        return words.word("".join(written.cells), written.offset)

    multiplies = draft.operation == "multiplication"
    dividend = None if multiplies else word(draft.total)
    factor, stepped = word(draft.factor) if draft.factor else None, word(draft.stepped)
    steps = [
        Step(above=word(s.above) if s.above else None, row=word(s.row), edge=s.edge) for s in draft.steps
    ]
    working = Working(
        operation=draft.operation,
        total=dividend or word(draft.total),
        factor=factor,
        stepped=stepped,
        steps=tuple(steps),
        remainder=word(draft.remainder) if draft.remainder else None,
        padded=draft.padded,
        base=words.base,
        leading_zeros=words.leading_zeros,
    ).with_rows_of_zeros()
    try:
        shaped_placements(working)
    except Misshapen as error:
        culprit, message = _culprit(draft, error), str(error)
        if _fits_with_zeros(working):
            message += " (if a number may start with 0, add --leading-zeros)"
        raise Fault(culprit.offset, message) from None
    return working


def _fits_with_zeros(working: Working) -> bool:
    with suppress(Misshapen):
        return bool(shaped_placements(replace(working, leading_zeros=True).with_rows_of_zeros()))
    return False


def _culprit(draft: Draft, error: Misshapen) -> Written:
    holder = draft.steps[error.step] if error.part in ("row", "above") else draft
    written: Written = getattr(holder, error.part)
    return written
