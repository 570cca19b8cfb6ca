"""Where generators get their words: the user's list, our themed lists, and an English dictionary."""

import gzip
import hashlib
import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from toolkit import data
from toolkit.core.errors import PuzzleError, brief
from toolkit.core.options import Option
from toolkit.core.text import listing, tidy
from toolkit.core.wordlist import WordList, single_words
from toolkit.kinds.alphametic.syntax.lexer import is_letter, is_one_letter, places_of
from toolkit.runtime.files import Words, read_stream, standard_input, word_list

_DATA = Path(next(iter(data.__path__)))
_SHORTEST_STEM = 5


def themed_lists() -> dict[str, Path]:
    """The word lists that ship with the package, by name."""
    return {path.stem: path for path in sorted((_DATA / "words").glob("*.txt"))}


def _words_named(argument: str) -> str | Path | list[str]:
    if argument == "-":
        return read_stream(standard_input(), "standard input")[0]
    if os.path.exists(argument):
        return Path(argument)
    ours = themed_lists()
    if argument.lower() in ours:
        return ours[argument.lower()]
    if "," in argument and not re.search(r"[/\\]|\.\w+$", argument):
        return [word.strip() for word in argument.split(",") if word.strip()]
    if _pictures_in(argument):
        return argument
    raise PuzzleError(
        f"no file or built-in list is called {brief(argument, 200)}; the lists are {listing(list(ours))},"
        " or type the words with commas: cat,dog,pig"
    )


WORDLIST = Option(
    None,
    str,
    f"A file; cat,dog,pig; or {listing(list(themed_lists()), joiner='or')}.",
    "Arguments",
    "WORDLIST",
    positional=True,
    from_flag=_words_named,
)


def read_words(words: Words) -> WordList:
    """Each entry once. A list with no words, but pictures, gives those."""
    listed, warnings = word_list(words)
    found, skipped = single_words(listed, "the word list")
    if all(len(word) == 1 for word in found):
        text = listed if isinstance(listed, str) else "\n".join(listed)
        if pictures := _pictures_in(tidy(text, "the word list")):
            # The note would name each picture as skipped.
            return WordList([*pictures, *found], warnings)
    return WordList(found, warnings + skipped)


def fingerprint(words: Iterable[str]) -> str:
    """What a search's state keeps of its input."""
    return hashlib.sha256(" ".join(words).encode()).hexdigest()


def _pictures_in(text: str) -> list[str]:
    places = dict.fromkeys(places_of(text))
    return [x for x in places if is_letter(x[0]) and not x[0].isalpha() and is_one_letter(x)]


@cache
def common_words() -> list[str]:
    """Everyday English words that are fit to print for children."""
    return (_DATA / "dictionary" / "common.txt").read_text("ascii").split()


@cache
def full_dictionary() -> list[str]:
    """All that a solver might take for an English word."""
    return gzip.decompress((_DATA / "dictionary" / "full.txt.gz").read_bytes()).decode("ascii").split()


@cache
def _rude() -> re.Pattern[str]:
    return re.compile("|".join((_DATA / "dictionary" / "rude.txt").read_text("ascii").split()), re.IGNORECASE)


def printable(words: Iterable[str]) -> list[str]:
    """Without the rude ones.

    >>> printable(["CRAPPY", "SCRAP", "SPICY", "TITLES"])
    ['SCRAP', 'SPICY', 'TITLES']
    """
    rude = re.compile(rf"(?:{_rude().pattern})(?:(?<=(.))\1)?(?:[ES]|ES|ED|ERS?|ING|Y|IE[RS]?|IEST)?")
    common = set(common_words())
    return [word for word in words if word in common or not rude.fullmatch(word)]


def looks_rude(jumble: str) -> bool:
    """For letters that fall by chance. It would also condemn many a harmless word."""
    return any(map(_rude().search, (jumble, re.sub(r"(.)\1+", r"\1", jumble))))


def are_related(word: str, other: str) -> bool:
    """Whether one is inside the other, or they start alike.

    >>> [are_related("PAINT", other) for other in ("REPAINT", "PAINTBRUSH", "PAIR")]
    [True, True, False]
    """
    return word in other or other in word or word[:_SHORTEST_STEM] == other[:_SHORTEST_STEM]
