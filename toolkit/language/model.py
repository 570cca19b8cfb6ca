"""How unlikely a word is in a language: by itself, by its spelling, and after other words."""

import re
from functools import lru_cache
from importlib.metadata import version
from typing import Any

from toolkit.core.errors import PuzzleError, brief
from toolkit.kinds.cryptogram.register import Shelf
from toolkit.language import context, statistics
from toolkit.language.cache import cached

_INDEX_VERSION = 1  # raise it whenever `statistics.build` changes
_UNSEEN_LETTER = 10.0


class Language:
    def __init__(self, code: str, index: dict[str, Any]) -> None:
        self.elides = code in statistics.ELIDING
        self.alphabet: str = index["alphabet"]
        self.lift = context.english_lift() if code == "en" else None
        self.notes = (context.MISSING_NOTE,) if code == "en" and not self.lift else ()
        self._index = index
        self._shelves: dict[str, tuple[Shelf, dict[str, float]]] = {}

    def shelf(self, cipher_word: str) -> tuple[Shelf, dict[str, float]]:
        """The words of this pattern, likeliest first, and the cost of each."""
        shape = statistics.shape_key(cipher_word)
        if shape not in self._shelves:
            costs = _numbered(self._index["shelves"].get(shape, ""))
            self._shelves[shape] = Shelf(list(costs)), costs
        return self._shelves[shape]

    def letter_cost(self, letter: str) -> float:
        sequences: dict[str, float] = self._index["sequences"]
        return sequences.get(letter, _UNSEEN_LETTER)

    def spelling_cost(self, word: str, whole: bool = True) -> float:
        """Of the word's letters in sequence, and if it is `whole`, of its ending there."""
        sequences, backoffs = self._index["sequences"], self._index["backoffs"]
        padded, total = statistics.pad(word), 0.0
        for at in range(len(word) + whole):
            sequence = padded[at : at + statistics.ORDER]
            while sequence not in sequences:
                total += backoffs.get(sequence[:-1], 0)
                sequence = sequence[1:]
            total += sequences[sequence]
        return total


def _numbered(entries: str) -> dict[str, float]:
    fields = entries.split()
    return dict(zip(fields[::2], map(float, fields[1::2]), strict=True))


@lru_cache(maxsize=4)
def language_named(name: str) -> Language:
    found = re.fullmatch(r"([a-z]{2,3})(?:[-_][a-z]{2})?", name.lower())
    if not found:
        raise PuzzleError(f"give the language as a code, such as en, de, fr or es, not {brief(name)}")
    code = found[1]
    stamp = f"{code}-{_INDEX_VERSION}-{version('wordfreq')}"
    return Language(code, cached(stamp, lambda: statistics.build(code)))
