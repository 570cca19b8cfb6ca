"""Decide what the spaces between words mean: `S I X` is one word, and `TWO x TWO` is a product."""

from itertools import groupby, pairwise
from typing import NamedTuple

from toolkit.core import limits
from toolkit.core.errors import brief
from toolkit.core.text import error_at
from toolkit.kinds.alphametic.letter_x import X_IS_A_LETTER
from toolkit.kinds.alphametic.tokens import (
    FUNCTION,
    RAISED,
    WORD,
    Ambiguous,
    Token,
    ambiguous_at,
    has_operator,
    is_x,
    places_of,
)

_LETTER_OR_TIMES = "is this X a letter or times? Write the word without spaces, or the product with '*'"
_LETTER_OR_REMAINDER = (
    "is this a letter or a remainder? Write the word without spaces,"
    " or N / D = Q r R as an equation by itself"
)


class _Style(NamedTuple):
    unspaced: bool  # some word is written without spaces, so single letters are likely words
    has_operator: bool
    divides: bool


def join_words(lines: list[list[Token]], text: str) -> tuple[list[list[Token]], list[str]]:
    """Join spaced letters into words, and read a lone x between operands as times. Also what was guessed."""
    tokens = [token for line in lines for token in line]
    style = _Style(
        unspaced=any(t.kind == WORD and not _single(t) and not t.text.isdecimal() for t in tokens),
        has_operator=has_operator(lines),
        divides=any(token.kind == "/" for token in tokens),
    )
    joined: list[list[Token]] = []
    notes: list[str] = []
    for line in lines:
        joined.append([])
        for kind, group in groupby(_times_at_brackets(line, style), lambda token: token.kind):
            run = list(group)
            joined[-1] += _read_run(run, style, text, notes) if kind == WORD and len(run) > 1 else run
    words = sum(token.kind == WORD for line in joined for token in line)
    if words > limits.WORDS:
        raise Ambiguous(f"the alphametic has {words:,} words; the limit is {limits.WORDS:,}")
    return joined, list(dict.fromkeys(notes))[:3]


def _single(token: Token) -> bool:
    return len(token.text) == 1 or len(places_of(token.text)) == 1


def _times_at_brackets(line: list[Token], style: _Style) -> list[Token]:
    """Read as times an x between operands that are not both words, as in `(A + B) x C`."""
    line = list(line)
    for at in range(1, len(line) - 1):
        before, token, after = line[at - 1 : at + 2]
        if is_x(token):
            closes, opens = before.kind in (")", "!", RAISED), after.kind in ("(", "√", FUNCTION)
            not_a_letter = token.text == "x" or style.unspaced
            if (closes and (opens or after.kind == WORD)) or (opens and before.kind == WORD and not_a_letter):
                line[at] = Token("*", "*", token.offset)
    return line


def _read_run(run: list[Token], style: _Style, text: str, notes: list[str]) -> list[Token]:
    """Read words that have only spaces between them."""
    made: list[Token] = []
    for before, after in pairwise([-1, *_times_in(run, style, text), len(run)]):
        if letters := run[before + 1 : after]:
            made.append(_one_word(letters, style, text, notes) if len(letters) > 1 else letters[0])
        if after < len(run):
            made.append(Token("*", "*", run[after].offset))
    return made


def _times_in(run: list[Token], style: _Style, text: str) -> list[int]:
    alternating = len(run) % 2 == 1 and all(map(is_x, run[1::2]))
    if alternating and (style.unspaced or not all(map(_single, run))):
        return list(range(1, len(run), 2))
    inner = [at for at in range(1, len(run) - 1) if is_x(run[at])]
    capitals = "".join(token.text for token in run if not is_x(token)).isupper()
    gaps = [right.offset - left.end for left, right in pairwise(run)]
    tightest = min(gaps)
    times = [
        at for at in inner if (run[at].text == "x" and capitals) or min(gaps[at - 1], gaps[at]) > tightest
    ]
    if inner and not times:
        digits = any(token.text.isdecimal() for token in run)
        small = any(run[at].text == "x" for at in inner)
        if alternating or digits or small or not style.has_operator:
            raise ambiguous_at(text, run[inner[0]].offset, _LETTER_OR_TIMES)
    return times


def _one_word(letters: list[Token], style: _Style, text: str, notes: list[str]) -> Token:
    word = "".join(token.text for token in letters)
    for token in letters[1:-1]:
        stands_out = token.text == "r" and word.replace("r", "").isupper()
        if style.divides and token.text in ("r", "R") and (style.unspaced or stands_out):
            raise ambiguous_at(text, token.offset, _LETTER_OR_REMAINDER)
    if not all(map(_single, letters)):
        second = next(b for a, b in pairwise(letters) if not (_single(a) and _single(b)))
        raise error_at(text, second.offset, "an operator is missing before this word")
    if any(map(is_x, letters[1:-1])):
        notes.append(X_IS_A_LETTER)
    elif style.unspaced or (style.divides and "R" in word[1:-1].upper()):
        notes.append(f"{brief(text[letters[0].offset : letters[-1].end])} is read as one word")
    return Token(WORD, word, letters[0].offset)
