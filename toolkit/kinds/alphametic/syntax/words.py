"""Turn tokens into words: letters, digits, and unknown digits numbered in reading order."""

from collections.abc import Iterable

from toolkit.core import limits
from toolkit.core.text import upper
from toolkit.kinds.alphametic.ast import TOO_LARGE, Place, Word
from toolkit.kinds.alphametic.options import LARGEST_BASE
from toolkit.kinds.alphametic.syntax.context import Context, Fault
from toolkit.kinds.alphametic.syntax.lexer import (
    UNKNOWN,
    Token,
    is_one_letter,
    places_of,
    split_subscript,
    unstyled,
)

_MISPLACED_BASE = "a subscript is a base, and belongs at the end of a word"


def is_turkish(text: str) -> bool:
    """Turkish has two letters where others have one: i with its capital İ, and ı with its capital I."""
    return "ı" in text or "İ" in text


def letters_of(written: str, case_sensitive: bool, turkish: bool = False) -> list[str]:
    if not case_sensitive:
        written = upper(written.replace("i", "İ") if turkish else written)
    return places_of(unstyled(written))


class WordMaker:
    """One for each puzzle, so that its unknown digits are `?1`, `?2`, … throughout."""

    def __init__(self, context: Context) -> None:
        self._options, self._turkish = context.options, context.turkish
        self._unknowns = 0

    def skip(self, tokens: Iterable[Token]) -> None:
        """Leave their numbers to the unknown digits of these words."""
        self._unknowns += sum(token.text.count(UNKNOWN) for token in tokens)

    def word(self, token: Token) -> Word:
        if len(token.text) > limits.VALUE_BITS:
            raise Fault(token, TOO_LARGE)
        text, subscript = split_subscript(token.text)
        letters = letters_of(text, self._options.case_sensitive, self._turkish)
        if self._options.range and (len(letters) > 1 or subscript):
            raise Fault(token, "with --range, each symbol stands alone; write '*' for times")
        base = _base(subscript, letters, token) if subscript else None
        radix = base or self._options.base
        return Word(
            tuple(letters if text.isalpha() else [self._place(x, radix, token) for x in letters]), base
        )

    def _place(self, character: str, base: int, token: Token) -> Place:
        if character == UNKNOWN:
            self._unknowns += 1
            return f"?{self._unknowns}"
        if is_one_letter(character):
            return character
        if split_subscript(character)[1]:
            raise Fault(token, _MISPLACED_BASE)
        if not character.isdecimal() or int(character) >= base:
            raise Fault(token, f"{character} is not a digit in base {base}")
        return int(character)


def _base(subscript: str, letters: list[str], token: Token) -> int:
    if not letters:
        raise Fault(token, _MISPLACED_BASE)
    if len(subscript) > 2 or not 2 <= int(subscript) <= LARGEST_BASE:
        raise Fault(
            token, f"a subscript is a base, from 2 to {LARGEST_BASE}; give each unknown its own letter"
        )
    return int(subscript)
