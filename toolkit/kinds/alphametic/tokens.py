"""The tokens of an alphametic, and the characters that its words are made of."""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

from toolkit.core.errors import PuzzleError
from toolkit.core.text import DASHES, error_at
from toolkit.kinds.alphametic.expression import RELATIONS
from toolkit.kinds.alphametic.functions import FACTS

WORD, RULE = "word", "rule"
RAISED = "raised"  # a superscript number
FUNCTION = "function"  # a name before its '('
NOT = "not"
IS, IS_NOT = "is", "is not"  # the text is the fact's name, or DIVISIBLE
DIVISIBLE = "divisible by"
OPERATORS = frozenset({"+", "-", "*", "/", "%", "^", *RELATIONS})
RULE_LINE = re.compile(rf"^[ \t]*(?:(?:[-_=~{DASHES}─━═¯‾][ \t]*){{2,}}|[_─━═¯‾][ \t]*)$", re.MULTILINE)

_ARITHMETIC = (OPERATORS - RELATIONS.keys()) | {RAISED}
_FIRST_SHAPE = "■"
_SIGNS = "□✕✖➕➖➗🟰❓❔❗❕"
_JOINER = "\u200d"
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")


class Token(NamedTuple):
    kind: str  # one of the names above, or the operator itself
    text: str
    offset: int

    @property
    def end(self) -> int:
        return self.offset + len(self.text)


class Ambiguous(PuzzleError):
    """The text is surely an alphametic, but a guess at its meaning could give a false verdict."""


def ambiguous_at(text: str, offset: int, message: str) -> Ambiguous:
    return Ambiguous(str(error_at(text, offset, message)))


def is_letter(character: str) -> bool:
    """A letter of any script, or an emoji or a shape that is not a sign."""
    if character.isalpha():  # a raised letter is an exponent
        return unicodedata.category(character) != "Lm" or not unicodedata.decomposition(character)
    return character >= _FIRST_SHAPE and unicodedata.category(character) == "So" and character not in _SIGNS


def is_mark(character: str) -> bool:
    """An accent, or anything else that belongs to the character before it, such as a skin tone."""
    is_tone = "\U0001f3fb" <= character <= "\U0001f3ff"
    return unicodedata.category(character).startswith("M") or is_tone or character == _JOINER


def places_of(word: str) -> list[str]:
    """A word's places: each a character, with any marks that did not compose with it."""
    if word.isascii():
        return list(word)
    starts: list[int] = []
    for at, each in enumerate(word):
        if not at or not (
            is_mark(each) or word[at - 1] == _JOINER or _FLAG.fullmatch(word, starts[-1], at + 1)
        ):
            starts.append(at)
    return [word[start:end] for start, end in pairwise([*starts, len(word)])]


def has_operator(lines: list[list[Token]]) -> bool:
    return any(token.kind in _ARITHMETIC for line in lines for token in line)


def is_x(token: Token) -> bool:
    return token.text in ("x", "X")


def states_something(token: Token) -> bool:
    """A relation or a fact."""
    return token.kind in (*RELATIONS, IS, IS_NOT) or (token.kind == FUNCTION and token.text in FACTS)
