"""Which language is meant, and which to try when none is named."""

import re
from collections.abc import Iterable
from string import ascii_uppercase

from toolkit.core.errors import PuzzleError, brief

NAMES = {"en": "English", "es": "Spanish", "de": "German", "fr": "French"}  # tested, and tried in this order
SPANISH_ALPHABET = ascii_uppercase.replace("N", "NÑ")
_TELLING_LETTERS = {"es": "ÑÁÍÓÚ", "de": "ÄÖÜß", "fr": "ÀÂÇÈÊÎÔÙÛ"}


def code_for(name: str) -> str:
    """`es` for es, es-MX or Spanish. Nothing is guessed from part of a name."""
    for code, known in NAMES.items():
        if name.lower() == known.lower():
            return code
    found = re.fullmatch(r"([a-z]{2,3})(?:[-_][a-z]{2})?", name.lower())
    if not found:
        raise PuzzleError(f"give the language as a code, such as en, de, fr or es, not {brief(name)}")
    return found[1]


def name_of(code: str) -> str:
    return NAMES.get(code, code)


def codes_to_try(named: str | None, letters: Iterable[str]) -> list[str]:
    """English comes first, unless the cipher's own letters point elsewhere."""
    if named is not None:
        return [code_for(named)]
    present = set(letters)
    return sorted(NAMES, key=lambda code: -len(present.intersection(_TELLING_LETTERS.get(code, ""))))
