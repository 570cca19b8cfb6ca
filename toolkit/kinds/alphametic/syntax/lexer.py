"""The lexer: the only code that knows how each sign can be spelled.

Every visible character lies in exactly one token, which keeps its place in the text. A character with
several meanings gets a token that lists them all, and a rule of disambiguation settles it later.

>>> [(token.text, token.kind, *token.others) for token in lex("A* ➗ 2")]
[('A', 'word'), ('*', '*', 'word'), ('➗', '/'), ('2', 'word')]
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice, pairwise, takewhile
from typing import NamedTuple

from toolkit.core import limits
from toolkit.core.text import APOSTROPHES, DASHES

# The kinds of token. A sign's kind is its plainest spelling, such as `*` or `<=`.
WORD = "word"  # letters, digits and unknown digits
NEWLINE = "newline"  # one or more line ends
RULE = "rule"  # a line of strokes
RAISED = "raised"  # a superscript number
STRAY = "stray"  # a character that has no meaning here
# Meanings that a word can have instead.
REMAINDER, COMMENT, LETTER, QUESTION, BOX = "remainder", "comment", "letter", "question", "box"
# Kinds that only the rules of disambiguation make.
FUNCTION, NOT, GIVES_ROOT, REMARK = "function", "not", "gives root", "remark"
IS, IS_NOT = "is", "is not"  # the text is `is` or `are`, as it was typed
PROPERTY = "property"  # what may follow those; the text is its name, such as `prime` or `less than`
OR, IF, THEN, DIVIDES, TIMES = "or", "if", "then", "divides", "times"
COUNT = "count"  # the text is such as `at least 2`
IN, NOT_IN = "in", "not in"

RELATION_SIGNS = ("=", "!=", "<", "<=", ">", ">=")
ARITHMETIC_SIGNS = ("+", "-", "*", "/", "%", "^")
OPERATORS = (*ARITHMETIC_SIGNS, *RELATION_SIGNS)
OPERAND_STARTS = ("(", "√", FUNCTION)  # other than a word
OPERAND_ENDS = (")", "!", RAISED)
UNKNOWN = "?"  # how an unknown digit is spelled, once it is known to be one

_MINUSES = "-➖" + DASHES
_TIMES = "×·⋅∙∗✕✖"
_SPELLINGS: dict[str, Iterable[str]] = {
    **{sign: [sign] for sign in "%^<>()[]{}!√∛,\\"},
    "+": "+➕",
    "-": _MINUSES,
    "*": _TIMES,
    "/": "/÷∕⁄➗",
    "=": ["=", "==", "🟰"],
    "!=": ["!=", "<>", "≠"],
    "<=": ["<=", "≤", "⩽"],
    ">=": [">=", "≥", "⩾"],
    ";": [";", "&&"],
    ":": ":∶",  # division, but only in the heading of a long division
    "|": "|│┃⟌",  # the bar of a long division
    "'": APOSTROPHES + '"“”',
    "≡": "≡",
    IN: "∈",
    NOT_IN: "∉",
}
# The likeliest meaning comes first.
_MEANINGS: dict[str, tuple[str, ...]] = {
    **{spelling: (kind,) for kind, spellings in _SPELLINGS.items() for spelling in spellings},
    **dict.fromkeys("?❓❔", (WORD, QUESTION)),
    "*": ("*", WORD),
    ".": (".", WORD),
    "ʼ": ("'", WORD),  # Unicode calls this apostrophe a letter
    "_": (WORD, RULE),
    "#": (WORD, COMMENT),
    "□": (WORD, LETTER),
}
_WORD_MEANINGS = {
    "x": ("*",),
    "and": (";",),
    "mod": ("%",),
    **dict.fromkeys(("r", "rem", "remainder"), (REMAINDER,)),
}
_UNKNOWN_MARKS = frozenset("?❓❔*._#□")
_PUNCTUATION = frozenset("/⁄-·*%" + DASHES)  # signs that any sentence might hold
_CYRILLIC_X = "х"
_SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
# These only choose how the character before them is drawn: variation selectors, and the keycap.
_STYLING = "\ufe00-\ufe0f\U000e0100-\U000e01ef\u180b-\u180d\u034f\u20e3"
_FIRST_SHAPE = "■"
_JOINER = "\u200d"
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")

_SIGNS = "|".join(map(re.escape, sorted(_MEANINGS, key=len, reverse=True)))
_STROKES = f"{_MINUSES}=~─━═¯‾"
_RULE = re.compile(
    rf"\s*+(?:[xX*{_TIMES}][{_STYLING}]?\s*+)?"
    rf"(?P<rule>[┌╭+➕,.]?(?:\s*+[{_STROKES}_][{_STYLING}]?)++)\s*+[xX*{_TIMES}]?\s*"
)
# A small x or r that may be a sign stands among no other small letters: TWOxTWO, 12r3. So does the R of R3.
_SIGN_IN_A_WORD = re.compile(r"(?<![a-wyz])x(?![a-wyz])|(?<![a-z])r(?![a-z])|^R(?=[0-9])")


class Token(NamedTuple):
    kind: str  # its likeliest meaning
    text: str
    start: int
    end: int
    others: tuple[str, ...] = ()  # its other meanings, until a rule settles it
    edge: int | None = None  # for a row of a figure: how many steps short of the last digit it ends

    def can_be(self, kind: str) -> bool:
        return self.kind == kind or kind in self.others

    def meaning(self, kind: str) -> "Token":
        """The token, settled."""
        is_unknown = kind == WORD and self.others and self.text in _UNKNOWN_MARKS
        return Token(kind, UNKNOWN if is_unknown else self.text, self.start, self.end, (), self.edge)

    def touches(self, following: "Token") -> bool:
        return self.end == following.start and NEWLINE not in (self.kind, following.kind)

    def stands_apart(self, before: "Token", after: "Token") -> bool:
        return not before.touches(self) and not self.touches(after)

    @property
    def length(self) -> int:
        """How many digits it stands for, as a word."""
        return len(places_of(self.text))

    @property
    def is_mark(self) -> bool:
        """Whether it may be an unknown digit."""
        return bool(self.others) and self.text in _UNKNOWN_MARKS

    @property
    def is_star(self) -> bool:
        return self.kind == "*" and WORD in self.others

    @property
    def is_x(self) -> bool:
        """Whether it is an x that may be a letter or the sign for times."""
        return self.kind == WORD and "*" in self.others

    @property
    def is_small_x(self) -> bool:
        return self.is_x and self.text.islower()

    @property
    def is_and(self) -> bool:
        """Whether it parts two conditions, and binds more tightly than `or`, which a real `;` does not."""
        return self.kind == ";" and self.text.lower() in ("and", "&&")

    @property
    def is_punctuation(self) -> bool:
        """Whether it is a sign that is spelled as ordinary text might spell something else."""
        return self.text in _PUNCTUATION


Tokens = Sequence[Token]

NOTHING = Token(NEWLINE, "", -1, -1)  # what stands before the first token, and after the last


def is_latex(text: str) -> bool:
    """If so, `latex` typesets it before it is lexed."""
    if "\\" not in text and "$" not in text:
        return False
    stripped = text.strip()
    wrapped = stripped.startswith(("$", "\\[", "\\(")) and stripped.endswith(("$", "\\]", "\\)"))
    is_plainly_so = re.search(r"\\(?:begin|overline|underline|d?frac)\{|\\(?:times|cdot|div)\b", text)
    return bool(is_plainly_so or (wrapped and re.search(r"=|\\[a-z]{2}", text)))


@lru_cache(maxsize=1)  # detection asks several times
def lex(text: str) -> tuple[Token, ...]:
    """It stops one token past the limit."""
    return tuple(islice(_tokens(text), limits.TOKENS + 1))


def _tokens(text: str) -> Iterator[Token]:
    narrow = text if text.isascii() else text.translate(_FULL_WIDTH)
    # A Cyrillic keyboard has its own х for times, which stands out if the other letters are capitals.
    if _CYRILLIC_X in text and set(re.findall("[а-я]", text)) == {_CYRILLIC_X} and text != text.lower():
        narrow = narrow.replace(_CYRILLIC_X, "x")
    scanner = _scanner("" if narrow.isascii() else "".join(sorted(filter(_is_in_words, set(narrow)))))
    end = None
    for line in re.finditer(r"\S(?:[^\n]*\S)?", narrow):
        if end is not None:
            yield Token(NEWLINE, "\n" * text.count("\n", end, line.start()), end, end)
        for token in _line(narrow, scanner, *line.span()):
            is_cyrillic = token.text == "x" and text[token.start] == _CYRILLIC_X
            yield token._replace(text=_CYRILLIC_X) if is_cyrillic else token
        end = line.end()


def _is_in_words(character: str) -> bool:
    return not character.isascii() and (
        is_letter(character) or character.isdecimal() or _is_accent(character) or character in _SUBSCRIPTS
    )


@lru_cache
def _scanner(rare_letters: str) -> re.Pattern[str]:
    return re.compile(
        r"(?P<box>\[ {0,3}[_?]? {0,3}\])|"
        rf"(?P<sign>{_SIGNS})[{_STYLING}]*|(?P<word>[A-Za-z0-9{rare_letters.replace('ʼ', '')}]+)"
        r"|(?P<raised>[⁰¹²³⁴⁵⁶⁷⁸⁹]+)|\S"
    )


def _line(text: str, scanner: re.Pattern[str], start: int, end: int) -> Iterable[Token]:
    ruled = _RULE.fullmatch(text, start, end)
    strokes = len(re.findall(f"[{_STROKES}]", ruled["rule"])) if ruled else 0
    if ruled and strokes > 1 and ("_" not in ruled["rule"] or strokes > 2 * ruled["rule"].count("_")):
        first, last = ruled.span("rule")
        rule = Token(RULE, ruled["rule"], first, last)
        return [*_scan(text, scanner, start, first), rule, *_scan(text, scanner, last, end)]
    if not strokes:
        return _scan(text, scanner, start, end)
    if len(tokens := list(_scan(text, scanner, start, end))) > 1:  # such as a minus and a star
        return tokens
    return [tokens[0].meaning(RULE) if tokens[0].kind == STRAY else tokens[0]._replace(others=(RULE,))]


def _scan(text: str, scanner: re.Pattern[str], start: int, end: int) -> Iterator[Token]:
    for found in scanner.finditer(text, start, end):
        if found.lastgroup == "sign":
            meanings = _MEANINGS[found["sign"]]
            yield Token(meanings[0], found["sign"], *found.span(), meanings[1:])
        elif found.lastgroup == "word" and not _is_accent(found[0][0]):
            yield from _pieces(found[0], found.start())
        elif found.lastgroup == "box":
            yield Token(WORD, UNKNOWN, *found.span(), (BOX,))
        elif found.lastgroup == "raised":
            yield Token(RAISED, unicodedata.normalize("NFKC", found[0]), *found.span())
        else:
            yield Token(STRAY, found[0][0], *found.span())


def _pieces(word: str, start: int) -> Iterator[Token]:
    """The word, cut round each letter that may be a sign."""
    if not _SIGN_IN_A_WORD.search(word):
        yield _word(word, start)
        return
    cuts = {0, len(word)}
    for found in _SIGN_IN_A_WORD.finditer(word):
        if not _is_accent(word[found.end() : found.end() + 1] or " "):
            cuts.update(found.span())
    for first, last in pairwise(sorted(cuts)):
        yield _word(word[first:last], start + first)


def _word(typed: str, start: int) -> Token:
    text = unstyled(typed)
    return Token(WORD, text, start, start + len(typed), _WORD_MEANINGS.get(text.lower(), ()))


def cells(token: Token, text: str) -> list[Token]:
    """A token that can be a word, as one token for each of its places. `text` is what was lexed."""
    if token.is_mark:
        return [token]
    made, start = [], token.start
    for place in places_of(text[token.start : token.end].translate(_FULL_WIDTH)):
        made.append(_word(place, start))
        start += len(place)
    return made if len(made) > 1 else [token]


def unstyled(text: str) -> str:
    return text if text.isascii() else re.sub(f"[{_STYLING}]", "", text)


def is_letter(character: str) -> bool:
    """A letter of any script, or an emoji or a shape that is not a sign."""
    if character.isalpha():  # a raised letter is an exponent
        return unicodedata.category(character) != "Lm" or not unicodedata.decomposition(character)
    is_picture = character >= _FIRST_SHAPE and unicodedata.category(character) == "So"
    return is_picture and character not in _MEANINGS and character not in "❗❕"


def _is_accent(character: str) -> bool:
    """An accent, or anything else that belongs to the character before it, such as a skin tone."""
    if character.isascii():
        return False
    is_tone = "\U0001f3fb" <= character <= "\U0001f3ff"
    return unicodedata.category(character).startswith("M") or is_tone or character == _JOINER


def is_one_letter(place: str) -> bool:
    """Whether a puzzle can have this as the name of a letter."""
    if not place or _is_accent(place[0]) or places_of(place) != [place]:
        return False
    return LETTER in _MEANINGS.get(place, ()) or all(is_letter(x) or _is_accent(x) for x in place)


def places_of(word: str) -> list[str]:
    """A word's places: each a character, with any accents that did not compose with it, and any subscript."""
    if word.isascii():
        return list(word)
    starts: list[int] = []
    for at, each in enumerate(word):
        if not at or not (
            _is_accent(each)
            or each in _SUBSCRIPTS
            or word[at - 1] == _JOINER
            or _FLAG.fullmatch(word, starts[-1], at + 1)
        ):
            starts.append(at)
    return [word[start:end] for start, end in pairwise([*starts, len(word)])]


def split_subscript(word: str) -> tuple[str, str]:
    """`AB₁₂` as `AB` and `12`."""
    body = word.rstrip(_SUBSCRIPTS)
    return body, unicodedata.normalize("NFKC", word[len(body) :])


def subscript(number: int | str | None) -> str:
    return "".join(_SUBSCRIPTS[int(digit)] for digit in str(number)) if number else ""


def as_one_word(tokens: Sequence[Token]) -> Token:
    text = "".join([token.meaning(WORD).text for token in tokens])
    return Token(WORD, text, tokens[0].start, tokens[-1].end)


def with_neighbours(tokens: Sequence[Token]) -> Iterator[tuple[Token, Token, Token]]:
    return zip([NOTHING, *tokens], tokens, [*tokens[1:], NOTHING], strict=False)


def implied_sign(kind: str, offset: int) -> Token:
    """A sign that nobody typed, as the layout implies it."""
    return Token(kind, kind, offset, offset)


def as_phrase(tokens: Iterable[Token]) -> str:
    """For matching a pattern: the tokens' texts in small letters, with a space after each."""
    return "".join(f"{token.text.lower()} " for token in tokens)


def first_line(tokens: Iterable[Token]) -> list[Token]:
    return list(takewhile(lambda token: token.kind != NEWLINE, tokens))


def lines_of(tokens: Iterable[Token]) -> list[list[Token]]:
    return [list(line) for is_break, line in groupby(tokens, lambda x: x.kind == NEWLINE) if not is_break]


def from_lines(lines: Iterable[Sequence[Token]]) -> list[Token]:
    tokens: list[Token] = []
    for line in filter(None, lines):
        tokens += [Token(NEWLINE, "\n", tokens[-1].end, tokens[-1].end), *line] if tokens else line
    return tokens
