"""How unlikely a word is in a language: by itself, by its spelling, and after other words.

Every cost is in nats: -ln(probability).
"""

import json
from collections.abc import Iterator
from functools import cached_property, lru_cache
from math import exp, log1p
from string import ascii_uppercase
from typing import Any

from toolkit.kinds.cryptogram.register import Shelf
from toolkit.language import context, statistics
from toolkit.language.cache import Building, cached
from toolkit.language.codes import SPANISH_ALPHABET
from toolkit.language.passage import Passage

_UNSEEN_LETTER = 10.0
_SPELLINGS_KEPT = 1 << 17


def either(first: float, second: float) -> float:
    """The cost of a thing that can come about in two ways."""
    return min(first, second) - log1p(exp(-abs(first - second)))


class Language:
    def __init__(self, code: str, index: dict[str, Any]) -> None:
        self.code = code
        self.elides = code in statistics.ELIDING
        self.alphabet: str = index["alphabet"]  # commonest first
        self.is_latin = self.alphabet[0].isascii()
        # The letters that a puzzle enciphers, in their own order.
        self.basic = "".join(sorted(self.alphabet))
        if self.is_latin:
            self.basic = SPANISH_ALPHABET if code == "es" else ascii_uppercase
        self.accented = frozenset(self.alphabet).difference(self.basic)
        self.spelling_cost = lru_cache(_SPELLINGS_KEPT)(self._spelling_cost)
        self._index = index
        self._shelves: dict[str, tuple[Shelf, dict[str, float]]] = {}

    @cached_property
    def lift(self) -> context.Lift | None:
        return context.english_lift() if self.code == "en" else None

    @property
    def notes(self) -> tuple[str, ...]:
        return (context.MISSING_NOTE,) if self.code == "en" and not self.lift else ()

    def shelf(self, cipher_word: str) -> tuple[Shelf, dict[str, float]]:
        """The words of this pattern, likeliest first, and the cost of each."""
        shape = statistics.shape_key(cipher_word)
        if shape not in self._shelves:
            costs = _numbered(self._index["shelves"].get(shape, ""))
            self._shelves[shape] = Shelf(list(costs)), costs
        return self._shelves[shape]

    def listed_cost(self, word: str) -> float | None:
        """Of a word in the vocabulary."""
        return self.shelf(word)[1].get(word)

    def vocabulary(self) -> Iterator[tuple[str, float]]:
        """Every word and its cost, likeliest first."""
        fields = " ".join(self._index["shelves"].values()).split()
        words, costs = fields[::2], list(map(float, fields[1::2]))
        return ((words[at], costs[at]) for at in sorted(range(len(words)), key=costs.__getitem__))

    def letters_for(self, passage: Passage) -> dict[str, list[str]]:
        """The plain letters that each cipher letter may be, commonest first."""
        # In a Latin text, a foreign letter such as the É of CAFÉ may have been left as it was.
        foreign = [x for x in passage.letters if not x.isascii() and x not in self.basic]
        if not any(map(str.isascii, passage.letters)):
            foreign = []
        alphabet = list(self.alphabet)
        if self.code == "es" and not foreign and len(passage.letters) <= len(self.basic):
            alphabet = [x for x in alphabet if x in self.basic]
        plains = dict.fromkeys([*alphabet, *passage.given.values(), *"".join(passage.cribs), *foreign])
        return {
            cipher: [x for x in plains if x.isalpha() and passage.allows(cipher, x)]
            for cipher in passage.letters
        }

    def letter_cost(self, letter: str) -> float:
        sequences: dict[str, float] = self._index["sequences"]
        return sequences.get(letter, _UNSEEN_LETTER)

    def initial_cost(self, letter: str) -> float:
        return self._sequence_cost(statistics.pad(letter)[:-1])

    def _spelling_cost(self, word: str) -> float:
        """Of the word's letters in sequence, and of its ending there."""
        return self._sequence_cost(statistics.pad(word))

    def _sequence_cost(self, padded: str) -> float:
        sequences, backoffs = self._index["sequences"], self._index["backoffs"]
        total = 0.0
        for at in range(len(padded) - statistics.ORDER + 1):
            sequence = padded[at : at + statistics.ORDER]
            while sequence not in sequences:
                total += backoffs.get(sequence[:-1], 0)
                sequence = sequence[1:]
            total += sequences[sequence]
        return total


def _numbered(entries: str) -> dict[str, float]:
    fields = entries.split()
    return dict(zip(fields[::2], map(float, fields[1::2]), strict=True))


def load_language(code: str) -> Building[Language]:
    return cached(
        f"{code}-words", lambda: statistics.build(code), lambda data: Language(code, json.loads(data))
    )
