"""Turn what is written into words: letters, digits, and unknown digits numbered in reading order."""

from typing import Any

from toolkit.core import limits, strict
from toolkit.core.text import upper
from toolkit.kinds.alphametic.expression import TOO_LARGE, Place, Word
from toolkit.kinds.alphametic.tokens import ambiguous_at, is_mark, places_of
from toolkit.kinds.alphametic.tokens import is_letter as is_letter

UNKNOWN_MARKS = "?*.#_□"


def letters_of(written: str, case_sensitive: bool) -> list[str]:
    """An emoji is the same letter with or without the mark that asks for it in colour."""
    return places_of((written if case_sensitive else upper(written)).replace("\ufe0f", ""))


class WordMaker:
    """One for each puzzle, so that its unknown digits are `?1`, `?2`, … throughout."""

    def __init__(self, text: str, base: int, case_sensitive: bool, leading_zeros: bool = False) -> None:
        self.text, self.base = text, base
        self.case_sensitive, self.leading_zeros = case_sensitive, leading_zeros
        self._unknowns = 0

    def word(self, written: str, offset: int) -> Word:
        """`written` has no spaces. `offset` is its place in the text, for errors."""
        if len(written) > limits.VALUE_BITS:
            raise ambiguous_at(self.text, offset, TOO_LARGE)
        return Word(tuple(self._place(each, offset) for each in letters_of(written, self.case_sensitive)))

    def _place(self, character: str, offset: int) -> Place:
        if character in UNKNOWN_MARKS:
            self._unknowns += 1
            return f"?{self._unknowns}"
        if is_letter(character[0]):
            return character
        if not character.isdecimal() or int(character) >= self.base:
            raise ambiguous_at(self.text, offset, f"{character} is not a digit in base {self.base}")
        return int(character)


def restore_word(data: Any, base: int) -> Word:
    """A word from the list of its places. The caller checks how its unknown digits are numbered."""
    places = strict.exactly(data, list, "a word")
    strict.require(0 < len(places) <= limits.VALUE_BITS, "a word")
    strict.require(all(_is_place(place, base) for place in places), "a word")
    return Word(tuple(places))


def _is_place(place: Any, base: int) -> bool:
    if type(place) is int:
        return 0 <= place < min(base, 10)
    if type(place) is not str or not place or is_mark(place[0]):
        return False
    if place[0] == "?":
        return place[1:].isdecimal()
    return (
        places_of(place) == [place] and is_letter(place[0]) and all(is_letter(x) or is_mark(x) for x in place)
    )
