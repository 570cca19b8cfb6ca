"""Turn tokens into words: letters, digits, and unknown digits numbered in reading order."""

from collections.abc import Iterable

from toolkit.core import limits
from toolkit.core.text import upper
from toolkit.kinds.alphametic.ast import TOO_LARGE, Place, Word
from toolkit.kinds.alphametic.syntax.context import Context, Fault
from toolkit.kinds.alphametic.syntax.lexer import UNKNOWN, Token, is_one_letter, places_of, unstyled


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
        letters = letters_of(token.text, self._options.case_sensitive, self._turkish)
        return Word(
            tuple(letters if token.text.isalpha() else [self._place(each, token) for each in letters])
        )

    def _place(self, character: str, token: Token) -> Place:
        if character == UNKNOWN:
            self._unknowns += 1
            return f"?{self._unknowns}"
        if is_one_letter(character):
            return character
        if not character.isdecimal() or int(character) >= self._options.base:
            raise Fault(token, f"{character} is not a digit in base {self._options.base}")
        return int(character)
