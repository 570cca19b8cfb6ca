"""Split the text of an alphametic into tokens, whichever way each sign is typed."""

import re
import unicodedata
from collections.abc import Iterator

from toolkit.core.text import DASHES, error_at
from toolkit.kinds.alphametic.tokens import (
    OPERATORS,
    RAISED,
    RULE,
    RULE_LINE,
    WORD,
    Token,
    is_letter,
    is_mark,
)

_SPELLINGS = {
    **{symbol: symbol for symbol in (*OPERATORS, "(", ")", ";", "!", "√")},
    **dict.fromkeys(DASHES + "➖", "-"),
    **dict.fromkeys("×·⋅∙∗✕✖", "*"),
    **dict.fromkeys("÷∕➗", "/"),
    **{"==": "=", "🟰": "=", "➕": "+", "**": "^", "&&": ";", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">="},
}
_SYMBOLS = "|".join(map(re.escape, sorted(_SPELLINGS, key=len, reverse=True)))
_QUOTED_NUMBER = r"""(?<![\w?])['"‘“](?P<number>[0-9]+)['"’”](?![\w?])"""
_ADVICE = {
    ",": "separate equations with ';', and write numbers without commas",
    ".": "write an unknown digit as '?'; for decimals, multiply through by a power of the base",
    ":": "write division as '/', and leave out any title",
    "|": "write abs(X), or X is divisible by Y",
    "#": "write an unknown digit as '?', and leave out any comment",
}


def tokenise(plain: str, text: str) -> list[list[Token]]:
    """The tokens of each line that is not blank."""
    letters = "".join(sorted(c for c in set(plain) if is_letter(c) or c.isdecimal() or is_mark(c)))
    scanner = re.compile(
        rf"(?P<word>[?_{letters}]+)|(?P<symbol>{_SYMBOLS})\ufe0f?|(?P<raised>[⁰¹²³⁴⁵⁶⁷⁸⁹]+)|{_QUOTED_NUMBER}|\S"
    )
    lines = []
    for line in re.finditer(r"[^\n]+", plain):
        if RULE_LINE.match(line[0]):
            lines.append([Token(RULE, line[0], line.start())])
        elif tokens := list(_scan(scanner.finditer(plain, *line.span()), text)):
            lines.append(tokens)
    return lines


def _scan(matches: Iterator[re.Match[str]], text: str) -> Iterator[Token]:
    for found in matches:
        if found["word"] and not is_mark(found[0][0]):
            yield Token(WORD, found[0], found.start())
        elif found["number"]:
            yield Token(WORD, found["number"], found.start("number"))
        elif symbol := _SPELLINGS.get(found["symbol"]):
            yield Token(symbol, symbol, found.start())
        elif found["raised"]:
            yield Token(RAISED, unicodedata.normalize("NFKC", found[0]), found.start())
        else:
            advice = f": {_ADVICE[found[0]]}" if found[0] in _ADVICE else ""
            raise error_at(text, found.start(), f"unexpected {found[0][0]!r}{advice}")
