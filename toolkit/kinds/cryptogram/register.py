"""A register: the words that a cryptogram may use, indexed by letter pattern."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import compress

from toolkit.core.errors import PuzzleError
from toolkit.core.text import note_on_merged_letters
from toolkit.core.wordlist import running_words
from toolkit.kinds.cryptogram.ciphertext import APOSTROPHE, Word, without_edge_apostrophes

Pattern = tuple[int, ...]


def pattern(word: str) -> Pattern:
    """Which places repeat which, with 0 for an apostrophe.

    >>> pattern("DIDN'T")
    (1, 2, 1, 4, 0, 6)
    """
    return tuple(map(("'" + word).index, word))


def cipher_pattern(word: Word) -> Pattern:
    """The pattern of the plain words that fit it, without apostrophes at their edges."""
    core = without_edge_apostrophes(word)
    return tuple(map((APOSTROPHE, *core).index, core))


class PatternBucket:
    """Words of one pattern. A set of them is an integer, with bit i for `words[i]`."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.everything = (1 << len(words)) - 1

    @cached_property
    def having(self) -> list[dict[str, int]]:
        """For each place and letter, the set of words with that letter there."""
        length = len(self.words[0]) if self.words else 0
        joined = "".join(reversed(self.words))
        return [_sets_by_letter(joined[place::length]) for place in range(length)]

    def pick(self, chosen: int) -> list[str]:
        return list(compress(self.words, map("1".__eq__, bin(chosen)[:1:-1])))


def _sets_by_letter(column: str) -> dict[str, int]:
    if column.isascii() or max(column) <= "\xff":  # bytes translate many times faster
        data = column.encode("latin-1")
        return {chr(x): int(data.translate(b"0" * x + b"1" + b"0" * (255 - x)), 2) for x in sorted(set(data))}
    zeros = dict.fromkeys(map(ord, set(column)), "0")
    return {chr(code): int(column.translate(zeros | {code: "1"}), 2) for code in sorted(zeros)}


class Register:
    def __init__(self, words: Iterable[str], notes: tuple[str, ...] = ()) -> None:
        self.words = frozenset(words)
        self.notes = notes  # on what its reader left out
        self._by_length: dict[int, list[str]] = defaultdict(list)
        for word in self.words:
            self._by_length[len(word.strip("'"))].append(word)
        self._by_pattern: dict[Pattern, list[str]] = defaultdict(list)
        self._buckets: dict[tuple[Pattern, bool, bool], PatternBucket] = {}

    @cached_property
    def alphabet(self) -> list[str]:
        return sorted(set("".join(self.words)) - {"'"})

    def spells(self, word: str) -> bool:
        """Whether the word is here, reading an apostrophe at its edge as its own or as a quotation mark."""
        core = word.strip("'")
        starts, ends = {"", "'" * word.startswith("'")}, {"", "'" * word.endswith("'")}
        return any(start + core + end in self.words for start in starts for end in ends)

    def places(self, cipher_word: Word) -> dict[str, dict[str, int]]:
        """For each letter of the cipher word, and each plain letter, the fitting words that pair them."""
        pairs = zip(without_edge_apostrophes(cipher_word), self.bucket(cipher_word).having, strict=False)
        return {cipher: having for cipher, having in pairs if cipher != APOSTROPHE}

    def bucket(self, cipher_word: Word) -> PatternBucket:
        """The words that fit the cipher word's pattern, sorted, without apostrophes at their edges."""
        shape = cipher_pattern(cipher_word)
        opens, closes = cipher_word[0] == APOSTROPHE, cipher_word[-1] == APOSTROPHE
        if (shape, opens, closes) not in self._buckets:
            # Patterns are worked out one length at a time, as a message needs them.
            for word in self._by_length.get(len(shape), ()):
                self._by_pattern[pattern(word.strip("'"))].append(word)
            self._by_length.pop(len(shape), None)
            fitting = {
                word.strip("'")
                for word in self._by_pattern.get(shape, ())
                if (opens or word[0] != "'") and (closes or word[-1] != "'")
            }
            self._buckets[shape, opens, closes] = PatternBucket(sorted(fitting))
        return self._buckets[shape, opens, closes]


@lru_cache(maxsize=1)  # a batch asks for the same register on every line
def read_register(listed: str | tuple[str, ...]) -> Register:
    words, notes = running_words(listed, "the register")
    if not words:
        raise PuzzleError("".join(["the register holds no words", *(f" ({note})" for note in notes)]))
    return Register(
        words,
        notes
        + note_on_merged_letters(listed if isinstance(listed, str) else "".join(listed), "the register"),
    )
