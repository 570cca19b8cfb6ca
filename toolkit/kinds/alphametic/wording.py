"""Whether a text is a formula, a puzzle with its wording, or neither. `prose/` loads only if it is needed."""

import re
from itertools import groupby

from toolkit.core.errors import PuzzleError
from toolkit.kinds.alphametic.options import AlphameticOptions
from toolkit.kinds.alphametic.puzzle import Alphametic
from toolkit.kinds.alphametic.reader import constrain, parse_alphametic
from toolkit.kinds.alphametic.syntax.context import Ambiguous

LONGEST = 3_000  # characters of prose

_FEWEST_IN_A_CHAPTER = 6  # of the small words that no formula has, within that length
_SAMPLE = 20_000  # characters
_DIGITS = 10
_RAREST_WORD = 1.5  # on the Zipf scale, where 3 is once in a million words
_COMMON_WORD = 4
_SHORTEST_WORD = 4  # most shorter runs of letters are some word or abbreviation

_CAPITALS = r"\b[A-Z]{2,20}(?: (?:[A-Z] )?[A-Z]{2,20}){2,}\b"
_WORDING = (
    r"[a-z]{2}[ ,:.'’]|=\s*(?:\?|\(?[aA1][.)]\s)|\$|^\s*\w{1,2}-?\d+[.:)]"
    r"|\b(?:FIND|WHAT|WHICH|HOW|SOLVE|DIGITS?|LETTERS?|COMPUTE|CALCULATE|DETERMINE|EVALUATE)\b"
)
_SENTENCE = r"(?i)[.?](?:\s|$)|\b(?:what|which|find|how)\b"
_ON_DIGITS = (
    r"(?is)\b(?:digits?|numerals?|integers?|divisible|multiples? of)\b"
    r"|^(?=.*\b(?:what|find|how many)\b)(?=.*\b(?:numbers?|value)\b)"
    r"|(?-i:\b[A-Z]{2,10} (?:times|plus|minus|(?:multiplied|divided) by) )"
)


def read_alphametic(text: str, options: AlphameticOptions) -> Alphametic:
    _refuse_a_chapter(text)
    try:
        puzzle = parse_alphametic(text, options)
    except PuzzleError as error:
        if worded := read_worded(text, options, error):
            return worded
        raise
    return constrain(puzzle, options)


def read_worded(text: str, options: AlphameticOptions, as_a_formula: PuzzleError) -> Alphametic | None:
    """For a text that is no formula. None if it has no wording either, so that the first error stands."""
    if len(text) > LONGEST or not re.search(_WORDING, text):
        return None
    from toolkit.kinds.alphametic.prose.reader import read_prose

    try:
        return read_prose(text, options)
    except PuzzleError:
        if isinstance(as_a_formula, Ambiguous) and not re.search(_SENTENCE, text):
            return None
        raise


def refuse_a_chapter_on_digits(text: str) -> None:
    if len(text) > LONGEST and re.search(rf"{_ON_DIGITS}|=", text[:_SAMPLE]):
        _refuse_a_chapter(text)


def _refuse_a_chapter(text: str) -> None:
    small_words = r"\b(?:[Tt]he|[Tt]his|that|with|was|which) [a-z]{2}"
    if len(text) > LONGEST and len(re.findall(small_words, text[:LONGEST])) >= _FEWEST_IN_A_CHAPTER:
        advice = "paste one question, or for a cipher add --kind cryptogram"
        raise PuzzleError(f"this is past the limit of {LONGEST:,} characters of prose; {advice}")


def is_english_about_digits(text: str) -> bool:
    return bool(re.search(_ON_DIGITS, text[:_SAMPLE])) and not holds_a_cipher(text)


def holds_a_cipher(text: str) -> bool:
    """Whether it has a row of strange words in capitals, or a run of them with more letters than digits."""
    from wordfreq import zipf_frequency

    for row in re.findall(_CAPITALS, text[:_SAMPLE]):
        if sum(zipf_frequency(word, "en") < _COMMON_WORD for word in row.split()) > len(row.split()) / 2:
            return True

    def is_strange(piece: str) -> bool:
        return piece.isalpha() and zipf_frequency(piece, "en") < _RAREST_WORD

    pieces = re.findall(rf"\\[a-zA-Z]+|[^\W\d_]{{{_SHORTEST_WORD},}}|[+*=$]", text[:_SAMPLE])
    runs = ("".join(run).lower() for strange, run in groupby(pieces, is_strange) if strange)
    return any(len(set(run)) > _DIGITS for run in runs)
