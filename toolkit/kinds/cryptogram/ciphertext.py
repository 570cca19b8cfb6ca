"""A message's symbols, with the punctuation round them, whatever way they were printed.

A cipher word is a tuple of symbols: letters, numbers, or any other marks.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from toolkit.core.errors import PuzzleError
from toolkit.core.results import Answer
from toolkit.core.text import upper
from toolkit.core.wordlist import words_in

Word = tuple[str, ...]

# Stands in a word where its apostrophe does. It is empty because any character, even `'`, can be a symbol.
APOSTROPHE = ""


# Ideographs stand in for symbols: they count as letters, have no case, and there are many in a row.
_STAND_INS = range(0x4E00, 0x9FA6)
GROUP_LENGTH = 5  # a patristocrat is printed in groups of five
_FEWEST_GROUPS = 5  # fewer could well be real words
_LONGEST_MEAN_WORD = 20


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


@dataclass(frozen=True)
class Ciphertext:
    """`lettered` has one letter for each symbol. A letter is its own symbol, unless it is a stand-in."""

    lettered: str
    stand_ins: Mapping[str, str]  # the symbol that each stands for

    @classmethod
    def of_symbols(cls, pieces: Iterable[Word | str]) -> Self:
        """From words, and the text between them, which has no letters."""
        letter_for: dict[str, str] = {APOSTROPHE: "'"}

        def letter(symbol: str) -> str:
            if symbol not in letter_for:
                if len(letter_for) > len(_STAND_INS):
                    raise PuzzleError(f"the message has more than {len(_STAND_INS):,} different symbols")
                letter_for[symbol] = chr(_STAND_INS[len(letter_for) - 1])
            return letter_for[symbol]

        lettered = "".join(each if isinstance(each, str) else "".join(map(letter, each)) for each in pieces)
        return cls(lettered, {letter: symbol for symbol, letter in letter_for.items() if symbol})

    @cached_property
    def _lettered_words(self) -> list[str]:
        return words_in(self.lettered)

    @cached_property
    def symbol_of(self) -> Mapping[str, str]:
        """The symbol behind each letter of `lettered`, in upper case."""
        letters = dict.fromkeys("".join(self._lettered_words).replace("'", ""))
        return {letter: self.stand_ins.get(letter, letter) for letter in letters}

    @cached_property
    def words(self) -> tuple[Word, ...]:
        """The distinct words, in order of first appearance."""
        symbols = {**self.symbol_of, "'": APOSTROPHE}
        return tuple(tuple(symbols[each] for each in word) for word in dict.fromkeys(self._lettered_words))

    @cached_property
    def has_breaks(self) -> bool:
        """False where the spaces cannot be those between words: in groups of five, or in long runs."""
        lengths = [len(word) for word in self._lettered_words]
        in_groups = (
            len(lengths) >= _FEWEST_GROUPS
            and set(lengths[:-1]) == {GROUP_LENGTH}
            and lengths[-1] <= GROUP_LENGTH
        )
        return not in_groups and sum(lengths) <= _LONGEST_MEAN_WORD * len(lengths)

    @cached_property
    def in_numbers(self) -> bool:
        return all(map(str.isdecimal, self.symbol_of.values()))

    def printed(self) -> str:
        """The whole message in its own symbols."""
        if not self.stand_ins:
            return self.lettered
        symbols = {**self.stand_ins, "'": APOSTROPHE}
        return re.sub(
            f"[{''.join(symbols)}]+",
            lambda run: written(tuple(symbols[each] for each in run[0]), self.in_numbers),
            self.lettered,
        )

    def deciphered(self, answer: Answer) -> str:
        table = {letter: answer[symbol] for letter, symbol in self.symbol_of.items() if symbol in answer}
        return substitute(self.lettered, table)


def substitute(text: str, table: Answer) -> str:
    """Replace each letter through an upper-case table, keeping its case."""
    cased = {}
    capitals = text.replace("ß", "").isupper()  # ß is written small even among capitals
    for each in set(text):
        if (new := table.get(upper(each))) is not None:
            cased[ord(each)] = str(new).lower()[0] if each.islower() and not capitals else str(new)
    return text.translate(cased)


def of_any_characters(text: str) -> Ciphertext:
    """Every visible character is a symbol, and a small letter differs from its capital."""
    runs = re.split(r"(\s+)", text)
    return Ciphertext.of_symbols(run if run.isspace() else tuple(run) for run in runs)
