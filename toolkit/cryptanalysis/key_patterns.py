"""Keys that follow a pattern, as two rows of letters, and the simplest of them: Caesar, Atbash and affine.

Those three families have so few keys that each can be tried.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from heapq import nsmallest
from math import gcd, log
from typing import Any, NamedTuple

from toolkit.cryptanalysis.hill_climb import KeySearch
from toolkit.cryptanalysis.passage import Key, Passage

UNKNOWN = "?"


SHIFT_FAMILIES = ("caesar", "atbash", "affine")
# Letter frequencies pick out the right key in a long message. A short one is cheap to try with many.
_FEWEST_TRIED, _LETTERS_TRIED = 3, 1500


class Pattern(NamedTuple):
    family: str
    details: Mapping[str, int | str]  # a shift, or a keyword and an offset
    plain: str
    cipher: str  # under `plain`, letter for letter


class PatternedKey(NamedTuple):
    cost: float  # of the key, among those of its family
    key: Key
    pattern: Pattern


def keyword_pattern(family: str, alphabet: str, mixed: str, keyword: str, offset: int) -> Pattern:
    """`mixed` is the alphabet that begins with the keyword."""
    moved = mixed if family == "K3" else alphabet
    moved = moved[offset:] + moved[:offset]
    rows = (moved, mixed) if family == "K2" else (mixed, moved)
    return Pattern(family, {"keyword": keyword, "offset": offset}, *rows)


class SymbolAlphabet:
    """Which letter of an alphabet each cipher symbol is. The number 1 is A."""

    def __init__(self, passage: Passage, alphabet: str) -> None:
        self.passage, self.alphabet = passage, alphabet
        self.place = {letter: at for at, letter in enumerate(alphabet)}
        symbols = {cipher: passage.symbol(cipher) for cipher in passage.letters}
        self._written = {letter: letter for letter in alphabet}
        if all(symbol.isdecimal() for symbol in symbols.values()):
            first = 0 if "0" in symbols.values() else 1
            numbers = range(first, first + len(alphabet))
            self._written = {alphabet[number - 1]: str(number) for number in numbers}
        letters = {symbol: letter for letter, symbol in self._written.items()}
        self.letter = {cipher: letters[symbol] for cipher, symbol in symbols.items() if symbol in letters}

    def key(self, pattern: Pattern) -> Key:
        """A symbol outside the alphabet, such as É, stays as it is."""
        plain = dict(zip(pattern.cipher, pattern.plain, strict=True))
        return {x: plain[self.letter[x]] if x in self.letter else x for x in self.passage.letters}

    def pairs(self, key: Key) -> list[tuple[int, int]]:
        """The places of each cipher letter and its plain letter."""
        return [
            (self.place[self.letter[cipher]], self.place[plain])
            for cipher, plain in key.items()
            if cipher in self.letter and plain in self.place
        ]

    def described(self, pattern: Pattern) -> dict[str, Any]:
        """As a result holds it."""
        cipher = tuple(self._written.get(letter, letter) for letter in pattern.cipher)
        return {"family": pattern.family, **pattern.details, "plain": tuple(pattern.plain), "cipher": cipher}


def shifted_keys(search: KeySearch, symbols: SymbolAlphabet, family: str) -> list[PatternedKey]:
    patterns = list(_patterns(family, symbols.alphabet))
    times = Counter(symbols.letter[x] for x in search.passage.run if x in symbols.letter)
    letter_cost = {letter: search.language.letter_cost(letter) for letter in symbols.alphabet}

    def oddness(pattern: Pattern) -> float:
        return sum(times[x] * letter_cost[y] for x, y in zip(pattern.cipher, pattern.plain, strict=True))

    tried = nsmallest(max(_FEWEST_TRIED, _LETTERS_TRIED // search.length), patterns, key=oddness)
    return [PatternedKey(log(len(patterns)), symbols.key(pattern), pattern) for pattern in tried]


def _patterns(family: str, alphabet: str) -> Iterator[Pattern]:
    size = len(alphabet)
    if family == "atbash":
        yield Pattern(family, {}, alphabet, alphabet[::-1])
        return
    multipliers = [1] if family == "caesar" else [x for x in range(1, size) if gcd(x, size) == 1]
    for multiplier in multipliers:
        for shift in range(size):
            details = {"shift": shift} if family == "caesar" else {"multiplier": multiplier, "shift": shift}
            cipher = "".join([alphabet[(multiplier * at + shift) % size] for at in range(size)])
            yield Pattern(family, details, alphabet, cipher)
