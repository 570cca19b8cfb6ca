"""Turn what is written into words: letters, digits, and unknown digits numbered in reading order."""

import unicodedata

from toolkit.core.text import upper
from toolkit.kinds.alphametic.expression import Place, Word
from toolkit.kinds.alphametic.tokens import ambiguous_at, places_of

UNKNOWN_MARKS = "?*.#_□"


def is_letter(character: str) -> bool:
    """A letter of any script, or an emoji."""
    pictured = unicodedata.category(character) == "So" and character >= "☀" and character not in "✕✖➕➖➗"
    return character.isalpha() or pictured


class WordMaker:
    """One for each puzzle, so that its unknown digits are `?1`, `?2`, … throughout."""

    def __init__(self, text: str, base: int, case_sensitive: bool) -> None:
        self.text, self.base, self.case_sensitive = text, base, case_sensitive
        self._unknowns = 0

    def word(self, written: str, offset: int) -> Word:
        """`written` has no spaces. `offset` is its place in the text, for errors."""
        spelt = written if self.case_sensitive else upper(written)
        return Word(tuple(self._place(each, offset) for each in places_of(spelt)))

    def _place(self, character: str, offset: int) -> Place:
        if character in UNKNOWN_MARKS:
            self._unknowns += 1
            return f"?{self._unknowns}"
        if is_letter(character[0]):
            return character
        if not character.isdecimal() or int(character) >= self.base:
            raise ambiguous_at(self.text, offset, f"{character} is not a digit in base {self.base}")
        return int(character)
