"""A cipher word is a tuple of symbols: letters, numbers, or any other marks."""

import re

Word = tuple[str, ...]

# Stands in a word where its apostrophe does. It is empty because any character, even `'`, can be a symbol.
APOSTROPHE = ""


def without_edge_apostrophes(word: Word) -> Word:
    places = [place for place, symbol in enumerate(word) if symbol != APOSTROPHE]
    return word[places[0] : places[-1] + 1]


def symbol_places(word: Word) -> list[tuple[str, int]]:
    """Each symbol once, with its first place in a candidate, which has no apostrophe at its edges.

    >>> symbol_places((APOSTROPHE, "9", "4", "9", APOSTROPHE, "12"))
    [('9', 0), ('4', 1), ('12', 4)]
    """
    core = without_edge_apostrophes(word)
    return [(symbol, core.index(symbol)) for symbol in dict.fromkeys(core) if symbol != APOSTROPHE]


def written(word: Word, in_numbers: bool) -> str:
    """A cipher word as people print it: `XYZ`, or `8-26-9`."""
    if not in_numbers:
        return "".join(symbol or "'" for symbol in word)
    return re.sub("-?'-?", "'", "-".join(symbol or "'" for symbol in word))


def is_letter(text: object) -> bool:
    return isinstance(text, str) and len(text) == 1 and text.isalpha()
