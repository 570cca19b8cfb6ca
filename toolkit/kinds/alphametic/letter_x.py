"""An x that touches a word may be a letter or the sign for times, as in `TWOxTWO`."""

import re
from collections.abc import Iterator

from toolkit.kinds.alphametic.tokens import WORD, Token, ambiguous_at, has_operator

X_IS_A_LETTER = "X is read as a letter; for times, write '*'"

# Inside a word of an equation, or before a later row of a column.
_WHERE_TIMES_COULD_STAND = re.compile(r"^(?=.*=).*?\wx\w|\n[ \t]*x\w", re.IGNORECASE | re.MULTILINE)


def detach_small_x(lines: list[list[Token]], text: str) -> list[list[Token]]:
    """Among capitals, with no other operator, a small x is a token of its own."""
    words = [token for line in lines for token in line if token.kind == WORD]
    written = "".join(word.text for word in words)
    if "x" not in written or not written.replace("x", "").isupper():
        return lines
    if not has_operator(lines):
        return [[piece for token in line for piece in _split_at_x(token)] for line in lines]
    for word in words:
        if (at := word.text.find("x", 1, -1)) > 0:
            message = "is this x a letter or times? Write the letter as X, or the product with '*'"
            raise ambiguous_at(text, word.offset + at, message)
    return lines


def _split_at_x(token: Token) -> Iterator[Token]:
    if token.kind != WORD:
        yield token
        return
    for piece in re.finditer("x|[^x]+", token.text):
        yield Token(token.kind, piece[0], token.offset + piece.start())


def doubts_about_x(lines: list[list[Token]], tokens: list[Token], text: str) -> list[str]:
    """A warning if X became a letter among these tokens, where the only operator could have been meant."""
    has_x = any(token.kind == WORD and "X" in token.text.upper() for token in tokens)
    if has_x and not has_operator(lines) and _WHERE_TIMES_COULD_STAND.search(text):
        return [X_IS_A_LETTER]
    return []
