"""Layout: a sum, a difference or a product in columns, and lines that run on, as the tokens of one line."""

from collections.abc import Sequence

from toolkit.kinds.alphametic.syntax.context import Context, Fault, Malformed
from toolkit.kinds.alphametic.syntax.disambiguation import spaces
from toolkit.kinds.alphametic.syntax.keywords import states_something
from toolkit.kinds.alphametic.syntax.lexer import (
    OPERATORS,
    OR,
    RULE,
    THEN,
    WORD,
    Token,
    from_lines,
    implied_sign,
    lines_of,
)

Line = list[Token]

_COLUMN_SIGNS = ("+", "-", "*")
JOINED = "the lines were joined into one puzzle, sharing their letters; --lines solves each by itself"
_LONG_FORMS = (
    "this is not a sum in columns, nor a long multiplication or long division that can be read;"
    " write each step as an equation, with ';' between them"
)


def on_one_line(tokens: Sequence[Token], context: Context) -> list[Token]:
    """The tokens as if the puzzle were written across, with ';' between its statements."""
    typed = lines_of(tokens)
    unruled = [at for at, line in enumerate(typed) if not _is_rule(line)]
    lines = typed[unruled[0] : unruled[-1] + 1] if unruled else []
    at = _total_line(lines, ruled=len(lines) < len(typed))
    if at is None:
        lines = lines_of(spaces(from_lines(lines), context))
        joined = _continued(lines)
        if len(joined) > sum(map(len, lines)):
            context.if_none.append(JOINED)
        return joined
    rows = [_with_times_sign(row, lines[:at]) for row in lines[:at]]
    lines = lines_of(
        spaces(from_lines([*rows, *(line for line in lines[at:] if not _is_rule(line))]), context)
    )
    total, others = lines[at], lines[at + 1 :]
    if stray := next((line for line in others if not _holds_relation(line)), None):
        raise Fault(stray[0], _LONG_FORMS)
    return _continued([_column(lines[:at], total, context), *others])


def _is_rule(line: Line) -> bool:
    return len(line) == 1 and line[0].kind == RULE


def _holds_relation(line: Line) -> bool:
    return any(map(states_something, line))


def _continued(lines: list[Line]) -> list[Token]:
    """A line that starts or ends with an operator continues its neighbour, unless both hold a relation."""
    if len(lines) == 1:
        return lines[0]
    tokens: list[Token] = []
    related = False
    for line in lines:
        if tokens:
            touches = tokens[-1].kind in (*OPERATORS, "(") or line[0].kind in (*OPERATORS, ")")
            is_open = tokens[-1].kind in (OR, THEN, ",", "{") or (tokens[-1].kind == "(" and not related)
            if not is_open and (not touches or (related and _holds_relation(line[: _first_break(line)]))):
                tokens.append(implied_sign(";", tokens[-1].end))
                related = False
        for token in line:
            related = states_something(token) or (related and token.kind != ";")
        tokens += line
    return tokens


def _first_break(line: Line) -> int:
    return next((at for at, token in enumerate(line) if token.kind == ";"), len(line))


def _total_line(lines: list[Line], ruled: bool) -> int | None:
    """Where the rows of a column end: at a rule, at `= TOTAL`, or after the last row with a sign."""
    if rule := next((at for at, line in enumerate(lines) if _is_rule(line)), None):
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
    signs = [token for token in rows[-2] if token.kind != WORD or (token.is_x and len(rows[-2]) > 1)]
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


def _with_times_sign(row: Line, rows: list[Line]) -> Line:
    """Read an x that stands before or after a row's word as the row's sign."""
    if len(row) < 2 or any(token.kind != WORD for token in row) or not (row[0].is_x or row[-1].is_x):
        return row
    sign, word = (row[0], row[1:]) if row[0].is_x else (row[-1], row[:-1])
    others = [token for other in rows[:3] if other is not row for token in other]
    unspaced = any(len(token.text) > 1 for token in (*word, *others))
    written = "".join(token.text for token in (*word, *others))
    stands_out = sign.text.islower() and not written.islower()
    if not ((unspaced and len(word) == 1) or stands_out):
        if len(rows) > 2 or any(token.kind != WORD for token in others) or sign is not rows[-1][0]:
            return row
        raise Fault(sign, "is this X a letter or times? Put '+' or '*' before the row")
    return [sign.meaning("*"), *word] if sign is row[0] else [*word, sign.meaning("*")]


def _column(rows: list[Line], total: Line, context: Context) -> Line:
    if total[0].kind == "=" and len(total) > 1:
        total = total[1:]
    for row in (*rows, total):
        if any(token.kind in (")", "/") for token in row):
            raise Fault(row[0], _LONG_FORMS)
        if not _is_row(row) or sum(token.kind == WORD for token in row) > 1:
            raise Malformed(row[0], "a row of a column holds one word, and perhaps a sign")
    if total[-1].kind != WORD or total[0].kind == "*":
        raise Malformed(total[0], "the total of a column is one word")
    if len(rows) < 2:
        raise Fault(rows[0][0], "a column needs two rows or more above its rule")
    if all(len(row) == 1 for row in rows) and _could_multiply([len(row[0].text) for row in (*rows, total)]):
        context.if_none.append("the rows were added up; for a long multiplication, put x before the second")
    tokens = rows[0][:1] if rows[0][0].kind == "-" else []
    for sign, row in zip([None, *_signs(rows)], rows, strict=True):
        word = next(token for token in row if token.kind == WORD)
        tokens += [implied_sign(sign, row[0].start), word] if sign else [word]
    return [*tokens, implied_sign("=", total[0].start), *total]


def _could_multiply(lengths: list[int]) -> bool:
    """Whether these could be the lengths of two factors, their partial products and their product."""
    first, second, *partials, total = lengths
    return 0 < len(partials) <= second and first + second - total in (0, 1)


def _signs(rows: list[Line]) -> list[str]:
    """The operator between each row and the next."""
    used = {token.kind for row in rows for token in row} - {WORD}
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
    raise Fault(rows[1][0], "it is not clear which rows the signs apply to; write the equation on one line")
