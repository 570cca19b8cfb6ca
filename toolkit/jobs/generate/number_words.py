"""The numbers as words, for doubly true sums."""

import re

from toolkit.core.errors import PuzzleError, brief, require_positive, require_type
from toolkit.core.text import tidy, upper

_LARGEST_NUMBER = 100_000
_NAMES = {
    "de": "german deutsch deu",
    "en": "english eng",
    "es": "spanish español espanol",
    "fi": "finnish fin",
    "fr": "french français francais fra fre",
    "it": "italian italiano ita",
    "nl": "dutch nld",
    "no": "norwegian norsk nor",
    "pt": "portuguese",
    "ru": "russian rus",
}


def number_words(largest: int, language: str) -> list[str]:
    """0 to `largest`, each as one word: spaces and hyphens go, and accents stay."""
    from num2words import num2words

    require_positive("the largest number", largest, whole=True)
    if largest > _LARGEST_NUMBER:
        raise PuzzleError(f"the largest number is past the limit of {_LARGEST_NUMBER:,}")
    code = _code(language)
    spelt = [num2words(number, lang=code) for number in range(largest + 1)]
    words = [upper(re.sub(r"[\s,'’-]", "", tidy(text))) for text in spelt]
    if odd := [word for word in words if not word.isalpha()]:
        raise PuzzleError(f"the number word {brief(odd[0])} is not made of plain letters")
    return words


def _code(language: str) -> str:
    """num2words would take any name by its first two letters, and so Estonian for Spanish."""
    from num2words import CONVERTER_CLASSES

    require_type("language", language, str)
    main, _, region = language.lower().replace("-", "_").partition("_")
    main = next((code for code, names in _NAMES.items() if main in names.split()), main)
    for code in (f"{main}_{region.upper()}", main):
        if code in CONVERTER_CLASSES:
            return code
    raise PuzzleError(
        f"there are no number words for {brief(language)}; give a code, such as en, de, fr or es"
    )
