"""Tell the words of a condition from the words of the puzzle.

A keyword counts only where no puzzle word could stand: before '(', or straight after an operand.
So `PRIME + SQUARE = NUMBER` is a sum.
"""

import re

from toolkit.core.text import listing
from toolkit.kinds.alphametic.functions import CALLED, FACTS
from toolkit.kinds.alphametic.tokens import (
    DIVISIBLE,
    FUNCTION,
    IS,
    IS_NOT,
    NOT,
    RAISED,
    WORD,
    Token,
    ambiguous_at,
    is_x,
)

_OPERAND_ENDS = (WORD, RAISED, ")", "!")
_NAMES = {
    **{name: name for name in CALLED},
    **{prefix + fact: fact for fact in FACTS for prefix in ("is", "is_")},
}
_PHRASE = re.compile(
    r"is (?P<denied>not )?(?:an? )?(?:perfect (?=square|cube))?"
    rf"(?:(?P<fact>{'|'.join(FACTS)})(?: number)?|divisible by|multiple of) "
)
_LONGEST_PHRASE = 6


def mark_keywords(line: list[Token], text: str) -> list[Token]:
    marked: list[Token] = []
    at = 0
    while at < len(line):
        token, used = line[at], 1
        if token.kind == WORD and len(token.text) > 1:
            token, used = _read(marked, line[at : at + _LONGEST_PHRASE], text)
        marked.append(token)
        at += used
    return marked


def _read(before: list[Token], ahead: list[Token], text: str) -> tuple[Token, int]:
    """What the first token ahead stands for, and how many tokens that takes up."""
    token, word = ahead[0], ahead[0].text.lower()
    following = ahead[1] if len(ahead) > 1 else Token(";", ";", token.end)
    if word in ("is", "mod", "and") and _after_operand(before, following):
        if word == "is":
            return _phrase(ahead, text)
        return Token("%" if word == "mod" else ";", word, token.offset), 1
    if word in _NAMES and following.kind == "(":
        return Token(FUNCTION, _NAMES[word], token.offset), 1
    if word == "not" and (following.kind == "(" or (following.kind == WORD and not is_x(following))):
        return Token(NOT, NOT, token.offset), 1
    return token, 1


def _after_operand(before: list[Token], following: Token) -> bool:
    if before and before[-1].kind in (IS, IS_NOT):
        return before[-1].text != DIVISIBLE
    if not before or before[-1].kind not in _OPERAND_ENDS:
        return False
    # In `A x MOD = B` the x is a sign, but in `S I X mod 2` it is a letter.
    could_be_times = is_x(before[-1]) and (len(before) > 1 or following.kind == ";")
    if could_be_times and (len(before) == 1 or before[-2].kind in _OPERAND_ENDS):
        return following.kind == WORD and not is_x(following)
    return True


def _phrase(ahead: list[Token], text: str) -> tuple[Token, int]:
    found = _PHRASE.match("".join(f"{token.text.lower()} " for token in ahead))
    if not found:
        known = listing([*FACTS, "divisible by", "a multiple of"], joiner="or")
        raise ambiguous_at(text, ahead[0].offset, f"after 'is' or 'is not' comes {known}")
    kind = IS_NOT if found["denied"] else IS
    return Token(kind, found["fact"] or DIVISIBLE, ahead[0].offset), found[0].count(" ")
