"""Set a cryptogram: choose a key, and print a text through it."""

import random
import re
import unicodedata
from collections.abc import Mapping, Sequence
from math import gcd
from string import ascii_uppercase
from typing import Any, NamedTuple

from toolkit.core.errors import PuzzleError
from toolkit.core.text import listing, upper
from toolkit.core.wordlist import straighten
from toolkit.kinds.cryptogram.ciphertext import GROUP, Ciphertext, substitute
from toolkit.kinds.cryptogram.keys import KEYWORD_FAMILIES, keyed_alphabet, table

_SPANISH = ascii_uppercase.replace("N", "NÑ")


class Key(NamedTuple):
    cipher_of: Mapping[str, str]
    pattern: Mapping[str, Any] | None = None  # its family, with the shift or the keyword and offset


def random_key(letters: Sequence[str], chance: random.Random, in_numbers: bool) -> Key:
    """No letter stands for itself. ß has no capital, so it is never a cipher letter."""
    if in_numbers:
        numbers = chance.sample(range(1, max(len(letters), len(ascii_uppercase)) + 1), len(letters))
        return Key(dict(zip(letters, map(str, numbers), strict=True)))
    alphabet = set(letters) - {"ß"}
    if any(map(str.isascii, letters)) or len(alphabet) < max(len(letters), 2):
        alphabet |= set(ascii_uppercase + "ÄÖÜ" * ("ß" in letters))
    while True:
        key = dict(zip(letters, chance.sample(sorted(alphabet), len(letters)), strict=True))
        if all(letter != cipher for letter, cipher in key.items()):
            return Key(key)


def patterned_key(
    letters: Sequence[str], chance: random.Random, in_numbers: bool, family: str, keyword: str
) -> Key:
    """Of the family's keys, one in which as few letters as possible stand for themselves."""
    alphabet = _SPANISH if "Ñ" in (*letters, *keyword) else ascii_uppercase
    if foreign := [letter for letter in dict.fromkeys((*letters, *keyword)) if letter not in alphabet]:
        raise PuzzleError(f"a key with a pattern has the letters A to Z and Ñ, and not {listing(foreign)}")
    if family in KEYWORD_FAMILIES and keyed_alphabet(keyword, alphabet) == alphabet:
        raise PuzzleError(f"the keyword {keyword} leaves the alphabet as it is; choose another")
    choices = _parameters(family, len(alphabet), keyword)
    chance.shuffle(choices)
    keys = [Key(table(family, alphabet, **choice), {"family": family, **choice}) for choice in choices]
    key = min(keys, key=lambda key: sum(key.cipher_of[letter] == letter for letter in letters))
    if in_numbers:
        return key._replace(cipher_of={x: str(alphabet.index(y) + 1) for x, y in key.cipher_of.items()})
    return key


def _parameters(family: str, size: int, keyword: str) -> list[dict[str, Any]]:
    if family in KEYWORD_FAMILIES:
        return [{"keyword": keyword, "offset": offset} for offset in range(1, size)]
    if family == "caesar":
        return [{"shift": shift} for shift in range(1, size)]
    if family == "affine":  # 1 would give a Caesar key, and -1 the alphabet backwards
        multipliers = [each for each in range(2, size - 1) if gcd(each, size) == 1]
        return [{"multiplier": each, "shift": shift} for each in multipliers for shift in range(size)]
    return [{}]


def without_accents(text: str) -> str:
    """Ñ stays, as it is a letter of the Spanish alphabet."""
    accented = {each: unicodedata.normalize("NFD", each)[0] for each in set(text) - {"ñ", "Ñ"}}
    bare = {ord(each): base for each, base in accented.items() if base.isascii() and base.isalpha()}
    return text.translate(bare).replace("ß", "SS" if text.replace("ß", "").isupper() else "ss")


def in_groups(text: str) -> str:
    """Only the letters, as capitals, in groups of five."""
    letters = "".join(filter(str.isalpha, upper(straighten(text))))
    return " ".join(letters[start : start + GROUP] for start in range(0, len(letters), GROUP))


def enciphered(text: str, key: Key, in_numbers: bool) -> Ciphertext:
    if not in_numbers:
        return Ciphertext(substitute(text, key.cipher_of), {})
    if digits := re.search(r"\d+", text):
        raise PuzzleError(f"{digits[0]} would be read as part of a cipher in numbers; write it in words")
    # A hyphen would join two words into one, and other signs would look like arithmetic.
    text = re.sub(r"""(?:[^\w\n'.,;:!?"“”]|_)+""", " ", upper(straighten(text))).strip()
    return Ciphertext.of_symbols((key.cipher_of[each],) if each.isalpha() else each for each in text)
