"""Split an alphametic into tokens, and decide what spaces and the letter x mean."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from toolkit.core import limits
from toolkit.core.errors import PuzzleError
from toolkit.core.text import DASHES, error_at
from toolkit.kinds.alphametic.expression import RELATIONS

WORD, RULE = "word", "rule"
OPERATORS = frozenset({"+", "-", "*", "/", "^", *RELATIONS})
RULE_LINE = re.compile(rf"^[ \t]*(?:(?:[-_=~{DASHES}─━═¯‾][ \t]*){{2,}}|[_─━═¯‾][ \t]*)$", re.MULTILINE)

_SPELLINGS = {
    **{symbol: symbol for symbol in (*OPERATORS, "(", ")", ";")},
    **dict.fromkeys(DASHES, "-"),
    **dict.fromkeys("×·⋅∙∗✕✖", "*"),
    **{"==": "=", "**": "^", "&&": ";", "<>": "!=", "÷": "/", "∕": "/", "≠": "!=", "≤": "<=", "≥": ">="},
}
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_SYMBOLS = "|".join(map(re.escape, sorted(_SPELLINGS, key=len, reverse=True)))
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_ADVICE = {
    ",": "separate equations with ';', and write numbers without commas",
    ".": "decimal points are not supported; multiply through by a power of the base",
    ":": "write division as '/', and leave out any title",
    "!": "factorials are not supported",
    "|": "long division is not supported; write its steps as equations",
}


class Token(NamedTuple):
    kind: str  # WORD, RULE, or the operator itself
    text: str
    offset: int


class Ambiguous(PuzzleError):
    """The text is surely an alphametic, but a guess at its meaning could give a false verdict."""


def ambiguous_at(text: str, offset: int, message: str) -> Ambiguous:
    return Ambiguous(str(error_at(text, offset, message)))


def places_of(word: str) -> list[str]:
    """A word's places: each a character, with any marks that did not compose with it."""
    if word.isascii():
        return list(word)
    places: list[str] = []
    for each in word:
        if places and _is_mark(each):
            places[-1] += each
        else:
            places.append(each)
    return places


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def tokenise(text: str) -> list[list[Token]]:
    """The tokens of each line that is not blank."""
    plain = text.translate(_FULL_WIDTH).rstrip().removesuffix(".")
    letters = "".join(sorted(c for c in set(plain) if c.isalpha() or c.isdecimal() or _is_mark(c)))
    scanner = re.compile(rf"(?P<word>[?{letters}]+)|(?P<symbol>{_SYMBOLS})|(?P<power>[{_SUPERSCRIPTS}]+)|\S")
    lines = []
    for line in re.finditer(r"[^\n]+", plain):
        if RULE_LINE.match(line[0]):
            lines.append([Token(RULE, line[0], line.start())])
        elif tokens := list(_scan(scanner.finditer(plain, *line.span()), text)):
            lines.append(tokens)
    return lines


def _scan(matches: Iterator[re.Match[str]], text: str) -> Iterator[Token]:
    for found in matches:
        if found.lastgroup == "word" and not _is_mark(found[0][0]):
            yield Token(WORD, found[0], found.start())
        elif found.lastgroup == "symbol":
            yield Token(_SPELLINGS[found[0]], _SPELLINGS[found[0]], found.start())
        elif found.lastgroup == "power":
            yield Token("^", "^", found.start())
            yield Token(WORD, unicodedata.normalize("NFKC", found[0]), found.start())
        else:
            advice = f": {_ADVICE[found[0]]}" if found[0] in _ADVICE else ""
            raise error_at(text, found.start(), f"unexpected {found[0][0]!r}{advice}")


def has_operator(lines: list[list[Token]]) -> bool:
    return any(token.kind in OPERATORS and token.kind not in RELATIONS for line in lines for token in line)


def join_words(lines: list[list[Token]], text: str) -> list[list[Token]]:
    """Join spaced letters into words, and read a lone x between two words as times."""
    tokens = [token for line in lines for token in line]
    style = _Style(
        unspaced=any(t.kind == WORD and not _single(t) and not t.text.isdecimal() for t in tokens),
        has_operator=has_operator(lines),
    )
    joined = []
    for line in lines:
        made: list[Token] = []
        for kind, group in groupby(line, lambda token: token.kind):
            run = list(group)
            made += _read_run(run, style, text) if kind == WORD else run
        joined.append(made)
    words = sum(token.kind == WORD for line in joined for token in line)
    if words > limits.WORDS:
        raise Ambiguous(f"the alphametic has {words:,} words; the limit is {limits.WORDS:,}")
    return joined


class _Style(NamedTuple):
    unspaced: bool  # some word is written without spaces, so single letters are likely words
    has_operator: bool


def _single(token: Token) -> bool:
    return len(token.text) == 1 or len(places_of(token.text)) == 1


def is_x(token: Token) -> bool:
    return token.text in ("x", "X")


def _read_run(run: list[Token], style: _Style, text: str) -> list[Token]:
    """Read words that have only spaces between them."""
    if len(run) == 1:
        return run
    alternating = len(run) % 2 == 1 and all(map(is_x, run[1::2]))
    inner = [at for at in range(1, len(run) - 1) if is_x(run[at])]
    if alternating and (style.unspaced or not all(map(_single, run))):
        times = list(range(1, len(run), 2))
    else:
        capitals = all(token.text == token.text.upper() for token in run if not is_x(token))
        capitals = capitals and any(token.text.isupper() for token in run if not is_x(token))
        gaps = [right.offset - left.offset - len(left.text) for left, right in pairwise(run)]
        tightest = min(gaps)
        times = [
            at for at in inner if (run[at].text == "x" and capitals) or min(gaps[at - 1], gaps[at]) > tightest
        ]
        digits = any(token.text.isdecimal() for token in run)
        if inner and not times and (alternating or digits or not style.has_operator):
            message = "is this X a letter or times? Write the word without spaces, or the product with '*'"
            raise ambiguous_at(text, run[inner[0]].offset, message)
    made: list[Token] = []
    for before, after in pairwise([-1, *times, len(run)]):
        if letters := run[before + 1 : after]:
            if len(letters) > 1 and not all(map(_single, letters)):
                second = next(b for a, b in pairwise(letters) if not (_single(a) and _single(b)))
                raise error_at(text, second.offset, "an operator is missing before this word")
            made.append(Token(WORD, "".join(token.text for token in letters), letters[0].offset))
        if after < len(run):
            made.append(Token("*", "*", run[after].offset))
    return made
