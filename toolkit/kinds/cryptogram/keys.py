"""Keys with a pattern: the families that setters use, each as a table from plain to cipher."""

import unicodedata
from math import gcd
from string import ascii_uppercase

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.text import listing

KEYWORD_FAMILIES = ("K1", "K2", "K3")
FAMILIES = ("caesar", "atbash", "affine", *KEYWORD_FAMILIES)

SPANISH_ALPHABET = ascii_uppercase.replace("N", "NÑ")


def family_named(name: str) -> str:
    for family in FAMILIES:
        if family.lower() == name.lower():
            return family
    raise PuzzleError(f"no key family is called {brief(name)}; use {listing(list(FAMILIES), joiner='or')}")


def keyed_alphabet(keyword: str, alphabet: str) -> str:
    """The keyword's letters, each at its first appearance, and then the rest of the alphabet.

    >>> keyed_alphabet("dead", "ABCDEF")
    'DEABCF'
    """
    return "".join(letter for letter in dict.fromkeys(keyword.upper() + alphabet) if letter in alphabet)


def table(
    family: str, alphabet: str, *, shift: int = 0, multiplier: int = 1, keyword: str = "", offset: int = 0
) -> dict[str, str]:
    """From plain to cipher, in the order in which the pattern can be seen."""
    size, keyed = len(alphabet), keyed_alphabet(keyword, alphabet)
    if gcd(multiplier, size) != 1:
        raise ValueError(f"multiplying by {multiplier} is not one to one on {size} letters")

    def turned(letters: str, places: int) -> str:
        return letters[places % size :] + letters[: places % size]

    rows = {
        "caesar": (alphabet, turned(alphabet, shift)),
        "atbash": (alphabet, alphabet[::-1]),
        "affine": (alphabet, "".join(alphabet[(multiplier * at + shift) % size] for at in range(size))),
        "K1": (keyed, turned(alphabet, offset)),
        "K2": (turned(alphabet, offset), keyed),
        "K3": (keyed, turned(keyed, offset)),
    }
    return dict(zip(*rows[family], strict=True))


def unaccented(text: str) -> str:
    """Ñ is a letter of its own, as are those of other scripts."""
    bases = {letter: unicodedata.normalize("NFD", letter)[0] for letter in set(text) - set("Ññ")}
    return text.translate({ord(letter): base for letter, base in bases.items() if base.isascii()})
