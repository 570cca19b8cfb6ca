"""The words of a message in order, with what its punctuation tells about each."""

import re
from collections import Counter
from typing import NamedTuple

from toolkit.core.text import upper
from toolkit.core.wordlist import straighten

_DASH_AFTER_A_SENTENCE = re.compile(r"""(?:[.!?"”'] *|\n *)[-–—―~]""")
_SENTENCE_BREAK = re.compile(r"[.!?;:–—―]|--| - ")
_LONGEST_ATTRIBUTION = 6  # words; more after a dash is probably the rest of a sentence
_ENOUGH_WORDS, _ENOUGH_USES = 120, 4  # by then more text only costs time


class Token(NamedTuple):
    word: str
    starts_sentence: bool
    is_name: bool
    is_initial: bool


def tokens_of(statement: str, elides: bool) -> list[Token]:
    text = straighten(statement)
    letters = "".join(sorted(each for each in set(text) if each.isalpha()))
    if not letters:
        return []
    word = rf"[{letters}]+(?:'(?=[{letters}]))?" if elides else rf"[{letters}]+(?:'+[{letters}]+)*"
    attribution = max((found.end() for found in _DASH_AFTER_A_SENTENCE.finditer(text)), default=len(text))
    if len(text[attribution:].split()) > _LONGEST_ATTRIBUTION:
        attribution = len(text)
    tokens: list[Token] = []
    end = 0
    for found in re.finditer(word, text):
        gap, end = text[end : found.start()], found.end()
        starts = not tokens or bool(_SENTENCE_BREAK.search(gap) and not tokens[-1].is_initial)
        capitalised = not starts and found[0].istitle() and len(found[0]) > 1
        is_name = gap.endswith("*") or found.start() >= attribution or capitalised
        abbreviated = len(found[0]) == 1 and text.startswith(".", end)
        is_initial = abbreviated and (is_name or gap == "." or text[end + 1 : end + 2].isalpha())
        tokens.append(Token(upper(found[0]), starts, is_name, is_initial))
    return tokens


def sample(tokens: list[Token]) -> list[Token]:
    """The start of a long message, and later words only while they show a letter that is still rare."""
    kept = tokens[:_ENOUGH_WORDS]
    seen = Counter("".join(token.word for token in kept))
    for token in tokens[_ENOUGH_WORDS:]:
        if any(seen[letter] < _ENOUGH_USES for letter in token.word):
            seen.update(token.word)
            kept.append(token._replace(starts_sentence=True))
    return kept
