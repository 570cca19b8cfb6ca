"""Cut a text into sentences of words, and tell its English from its puzzle.

Lines with no English in them are a figure, which counts as one word of its sentence.
"""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from toolkit.kinds.alphametic.prose.grammar import VOCABULARY
from toolkit.kinds.alphametic.syntax.lexer import (
    NEWLINE,
    OPERATORS,
    QUESTION,
    RELATION_SIGNS,
    RULE,
    WORD,
    Token,
    Tokens,
    is_letter,
    lex,
    lines_of,
    with_neighbours,
)
from toolkit.kinds.alphametic.syntax.vocabulary import is_english

FIGURE = "FIGURE"
_ASKING = ("what", "which", "how", "find", "compute", "calculate", "determine", "evaluate")


class Piece(NamedTuple):
    """A word, a sign or a figure."""

    word: str  # as the grammar matches it. Only English, and a letter that might be `a`, are small.
    token: Token
    is_english: bool = False
    starts_a_line: bool = False


class Sentence(NamedTuple):
    pieces: Sequence[Piece]  # without the mark that ends it
    start: int
    end: int
    has_question_mark: bool

    @property
    def asks(self) -> bool:
        return any(piece.word in _ASKING for piece in self.pieces)


def phrase_of(pieces: Sequence[Piece]) -> str:
    return "".join(f"{piece.word} " for piece in pieces)


def sentences_of(text: str, mathematics: Container[int] = ()) -> list[Sentence]:
    """`mathematics` has the places that LaTeX set as such."""
    tokens = _whole_words(lex(text))
    english = _english(tokens, mathematics, is_shouted=text.isupper())
    pieces: list[Piece] = []
    for is_prose, group in groupby(lines_of(tokens), lambda line: _is_prose(line, english)):
        lines = list(group)
        if not is_prose and _is_figure(lines, pieces):
            pieces += _figure(lines)
        else:
            pieces += [piece for line in lines for piece in _pieces(line, english, mathematics)]
    return list(_sentences(pieces))


def _whole_words(tokens: Tokens) -> list[Token]:
    """With their pieces and unknown digits joined, apart from a last `?`, which may end a question."""
    made: list[Token] = []
    for before, token, after in with_neighbours(tokens):
        joins = before.kind == token.kind == WORD and before.touches(token)
        if joins and (not token.can_be(QUESTION) or (token.touches(after) and after.kind == WORD)):
            token = Token(WORD, made[-1].text + token.text, made.pop().start, token.end)
        made.append(token)
    return made


def _english(tokens: Tokens, mathematics: Container[int], is_shouted: bool) -> set[Token]:
    """A word in small letters is the puzzle's only if none is in capitals, and it stands beside a sign."""

    def is_known(token: Token) -> bool:
        return token.text.lower() in VOCABULARY or is_english(token.text)

    words = [x for x in tokens if x.kind == WORD and x.text.isalpha() and x.length > 1]
    words = [word for word in words if word.start not in mathematics]
    operands = {
        token.text.lower()
        for before, token, after in with_neighbours(tokens)
        if _is_sign(before, token, before.kind == "-") or _is_sign(after, token, after.kind == "-")
    }
    if is_shouted:
        return {word for word in words if is_known(word) and word.text.lower() not in operands}
    if not any(word.text.isupper() for word in words):
        rows = {line[-1].text.lower() for line in lines_of(tokens) if len(line) == 1}
        own = operands | (rows if any(token.kind == RULE for token in tokens) else set())
        # In `A + B = what`, the capitals show how the puzzle is written.
        has_capitals = any(x.text.isupper() and x.text.lower() in operands for x in tokens)
        words = [word for word in words if has_capitals or word.text.lower() not in own or word.text == "is"]
    return {word for word in words if not word.text.isupper() and not _is_glued_product(word)}


def _is_sign(neighbour: Token, word: Token, may_be_a_hyphen: bool) -> bool:
    is_hyphen = may_be_a_hyphen and (neighbour.touches(word) or word.touches(neighbour))
    return neighbour.kind in OPERATORS and not is_hyphen


def _is_glued_product(word: Token) -> bool:
    """As in TWOxTWO, and a row that is padded with x."""
    return len(word.text) > 2 and word.text.replace("x", "").isupper()


def _is_prose(line: Tokens, english: Container[Token]) -> bool:
    asks = len(line) > 2 and line[-2].kind == "=" and line[-1].can_be(QUESTION)
    is_two_sentences = any(
        token.kind == "." and before.touches(token) and not token.touches(after) and is_letter(after.text[:1])
        for before, token, after in with_neighbours(line)
        if after.text and any(x.kind in RELATION_SIGNS for x in line)
    )
    has_english = any(token in english for token in line)
    return has_english or is_two_sentences or (asks and any(is_letter(token.text[0]) for token in line))


def _is_figure(lines: Sequence[Tokens], earlier: Sequence[Piece]) -> bool:
    """As against the rest of a sentence that was wrapped."""
    is_whole = len(lines) > 2 or any(token.kind in RELATION_SIGNS for line in lines for token in line)
    runs_on = (earlier and earlier[-1].token.kind in OPERATORS) or lines[-1][-1].kind in OPERATORS
    return is_whole and not runs_on


def _figure(lines: Sequence[Tokens]) -> list[Piece]:
    """A comma or a full stop after it belongs to the sentence, unless dots are its unknown digits."""
    tokens = [token for line in lines for token in line]
    has_one_dot = sum(token.kind == "." for token in tokens) == 1
    ends = tokens[-1].kind == "," or (tokens[-1].kind == "." and has_one_dot)
    body = Token(FIGURE, "", tokens[0].start, tokens[-1 - ends].end)
    return [Piece(FIGURE, body, starts_a_line=True), *[Piece(tokens[-1].kind, tokens[-1])] * ends]


def _pieces(line: Tokens, english: Container[Token], mathematics: Container[int]) -> Iterator[Piece]:
    for before, token, after in with_neighbours(line):
        is_hyphen = token.kind == "-" and before.touches(token) and token.touches(after)
        if is_hyphen and after.text.lower() in ("digit", "zero"):
            continue
        is_small = token in english or (len(token.text) == 1 and token.start not in mathematics)
        word = token.text.lower() if is_small else token.text.upper()
        is_mark = token.kind != WORD or token.can_be(QUESTION)
        word = "?" if token.can_be(QUESTION) else token.kind if is_mark else word.replace("?", "_")
        # A comma or a colon that is not set as a sentence's is part of a number or a ratio.
        is_tight = token.kind in (",", ":") and token.touches(after) and after.text[0].isdecimal()
        yield Piece(word * (1 + is_tight), token, token in english, before.kind == NEWLINE)


def _sentences(pieces: Sequence[Piece]) -> Iterator[Sentence]:
    run: list[Piece] = []
    for piece, following in zip_longest(pieces, pieces[1:]):
        is_end = bool(run) and _is_end_mark(piece, following, run)
        run.append(piece)
        if is_end or not following or _starts_anew(piece, following):
            body = run[:-1] if is_end and (piece.word, run[-2].word) != ("?", "=") else run
            yield Sentence(body, run[0].token.start, piece.token.end, is_end and piece.word == "?")
            run = []


def _is_end_mark(piece: Piece, following: Piece | None, run: Sequence[Piece]) -> bool:
    if following and not following.starts_a_line:
        is_joined = piece.token.touches(following.token) and not following.is_english
        runs_on = piece.word == "?" and following.is_english and following.token.text.islower()
        if is_joined or runs_on or following.token.kind in (*OPERATORS, ",", ";"):
            return False
    asks = run[-1].word == "=" or any(each.word in _ASKING for each in run) or run[-1].is_english
    return piece.word == "." or (piece.word == "?" and asks)


def _starts_anew(piece: Piece, following: Piece) -> bool:
    """A figure needs no full stop before the next sentence."""
    is_capitalised = following.is_english and re.match("[A-Z][a-z]", following.token.text)
    return piece.word == FIGURE and bool(is_capitalised)
