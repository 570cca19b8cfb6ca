"""Turn the lines of an alphametic, written across or in columns, into one stream of tokens."""

from typing import NamedTuple

from toolkit.core.text import error_at
from toolkit.kinds.alphametic.keywords import mark_keywords
from toolkit.kinds.alphametic.letter_x import detach_small_x, doubts_about_x
from toolkit.kinds.alphametic.scanning import tokenise
from toolkit.kinds.alphametic.spacing import join_words
from toolkit.kinds.alphametic.tokens import OPERATORS, RULE, WORD, Token, ambiguous_at, is_x, states_something

Line = list[Token]

_COLUMN_SIGNS = ("+", "-", "*")
_LONG_FORMS = (
    "this is not a sum in columns, nor a long multiplication or long division that can be read;"
    " write each step as an equation, with ';' between them"
)


class Stream(NamedTuple):
    tokens: list[Token]  # as if the puzzle were on one line, with ';' between its statements
    notes: list[str]
    joined: bool  # some lines could each have been a puzzle


def read_tokens(plain: str, text: str, case_sensitive: bool) -> Stream:
    """`plain` is what is read. It matches `text`, which errors quote, character for character."""
    typed = [mark_keywords(line, text) for line in tokenise(plain, text)]
    lines = list(typed) if case_sensitive else detach_small_x(list(typed), text)
    while lines and lines[0][0].kind == RULE:
        del lines[0]
    while lines and lines[-1][0].kind == RULE:
        del lines[-1]
    at = _total_line(lines, ruled=len(lines) < len(typed))
    if at is None:
        lines, notes = join_words(lines, text)
    else:
        above = lines[:at]
        rows = [_with_times_sign(row, above, text) for row in above]
        lines, notes = join_words([*rows, *(line for line in lines[at:] if line[0].kind != RULE)], text)
        total, others = lines[at], lines[at + 1 :]
        if stray := next((line for line in others if not _holds_relation(line)), None):
            raise ambiguous_at(text, stray[0].offset, _LONG_FORMS)
        lines = [_column(lines[:at], total, text), *others]
    tokens = _continued(lines)
    joined = len(tokens) > sum(map(len, lines)) and at is None
    return Stream(tokens, notes or doubts_about_x(typed, tokens, plain), joined)


def _holds_relation(line: Line) -> bool:
    return any(map(states_something, line))


def _continued(lines: list[Line]) -> list[Token]:
    tokens: list[Token] = []
    related = False
    for line in lines:
        if tokens:
            touches = tokens[-1].kind in (*OPERATORS, "(") or line[0].kind in (*OPERATORS, ")")
            if not touches or (related and _holds_relation(line[: _first_break(line)])):
                tokens.append(Token(";", ";", tokens[-1].end))
                related = False
        for token in line:
            related = states_something(token) or (related and token.kind != ";")
        tokens += line
    return tokens


def _first_break(line: Line) -> int:
    return next((at for at, token in enumerate(line) if token.kind == ";"), len(line))


def _total_line(lines: list[Line], ruled: bool) -> int | None:
    """Where the rows of a column layout end: at a rule, at `= TOTAL`, or after the last row with a sign."""
    if rule := next((at for at, line in enumerate(lines) if line[0].kind == RULE), None):
        return rule
    rows = lines
    for at, line in enumerate(lines):
        if line[0].kind == "=":
            return at if at >= 2 and _is_row(line[1:]) and line[1].kind == line[-1].kind == WORD else None
        if not _is_row(line):
            rows = lines[:at] if line[0].kind not in OPERATORS else []
            break
    # A rule at the foot may have lost the total under it.
    return None if ruled else _unruled_total(rows)


def _unruled_total(rows: list[Line]) -> int | None:
    if len(rows) < 3 or any(token.kind != WORD for token in rows[-1]):
        return None
    signs = [token for token in rows[-2] if token.kind != WORD or (is_x(token) and len(rows[-2]) > 1)]
    # A sign that ends every row runs on into the last, which is then no total.
    runs_on = rows[-3][-1].kind != WORD and rows[-2][-1].kind != WORD
    sign_after_first = len(rows) == 3 and rows[0][-1].kind != WORD
    return len(rows) - 1 if (signs or sign_after_first) and not runs_on else None


def _is_row(line: Line) -> bool:
    """One word, perhaps spaced, with a sign before or after it."""
    if not line:
        return False
    body = (
        line[1:] if line[0].kind in _COLUMN_SIGNS else line[:-1] if line[-1].kind in _COLUMN_SIGNS else line
    )
    return bool(body) and all(token.kind == WORD for token in body)


def _with_times_sign(row: Line, rows: list[Line], text: str) -> Line:
    """Read an x that stands before or after a row's word as the row's sign."""
    if len(row) < 2 or any(token.kind != WORD for token in row) or not (is_x(row[0]) or is_x(row[-1])):
        return row
    sign, word = (row[0], row[1:]) if is_x(row[0]) else (row[-1], row[:-1])
    others = [token for other in rows[:3] if other is not row for token in other]
    unspaced = any(len(token.text) > 1 for token in (*word, *others))
    stands_out = sign.text == "x" and any(token.text.isupper() for token in (*word, *others))
    if not ((unspaced and len(word) == 1) or stands_out):
        if len(rows) > 2 or any(token.kind != WORD for token in others) or sign is not rows[-1][0]:
            return row
        raise ambiguous_at(text, sign.offset, "is this X a letter or times? Put '+' or '*' before the row")
    times = Token("*", "*", sign.offset)
    return [times, *word] if sign is row[0] else [*word, times]


def _column(rows: list[Line], total: Line, text: str) -> Line:
    if total[0].kind == "=" and len(total) > 1:
        total = total[1:]
    for row in (*rows, total):
        if any(token.kind in (")", "/") for token in row):
            raise ambiguous_at(text, row[0].offset, _LONG_FORMS)
        if not _is_row(row) or sum(token.kind == WORD for token in row) > 1:
            raise error_at(text, row[0].offset, "a row of a column holds one word, and perhaps a sign")
    if total[-1].kind != WORD or total[0].kind == "*":
        raise error_at(text, total[0].offset, "the total of a column is one word")
    if len(rows) < 2:
        raise ambiguous_at(text, rows[0][0].offset, "a column needs two rows or more above its rule")
    signs = _signs(rows, text)
    tokens = rows[0][:1] if rows[0][0].kind == "-" else []
    for sign, row in zip([None, *signs], rows, strict=True):
        word = next(token for token in row if token.kind == WORD)
        tokens += [Token(sign, sign, row[0].offset), word] if sign else [word]
    return [*tokens, Token("=", "=", total[0].offset), *total]


def _signs(rows: list[Line], text: str) -> list[str]:
    """The operator between each row and the next."""
    written = [[token.kind for token in row if token.kind != WORD] for row in rows]
    used = {sign for signs in written for sign in signs}
    if used <= {"+"}:
        return ["+"] * (len(rows) - 1)
    before = [row[0].kind for row in rows]
    after = [row[-1].kind for row in rows]
    if "*" not in used or used == {"*"}:
        if WORD not in before[1:] and set(after) == {WORD} and before[0] != "*":
            return before[1:]
        if set(before) == {WORD} and WORD not in after[:-1] and after[-1] == WORD:
            return after[:-1]
        if set(before) == {WORD} and len(rows) == 2 and after[0] == WORD:
            return after[1:]
    message = "it is not clear which rows the signs apply to; write the equation on one line"
    raise ambiguous_at(text, rows[1][0].offset, message)
