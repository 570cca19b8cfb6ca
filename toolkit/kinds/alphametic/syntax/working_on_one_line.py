"""The rule for a long working on one line: inside its outline, each mark is a digit and each x a letter.

Elsewhere a star or a dot needs evidence to be a digit. Here the evidence is the outline itself, such as
`N / D = Q; - P = W`. Only the times sign and the mark of a remainder are left to be found.
"""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise

from toolkit.kinds.alphametic.long_arithmetic.placement import MOST_DIGITS
from toolkit.kinds.alphametic.syntax.context import Context, Fault
from toolkit.kinds.alphametic.syntax.disambiguation import QUESTION_MARK, question_marks
from toolkit.kinds.alphametic.syntax.lexer import (
    GIVES_ROOT,
    NEWLINE,
    OPERATORS,
    REMAINDER,
    REMARK,
    Token,
    with_neighbours,
)
from toolkit.kinds.alphametic.syntax.working_candidates import Candidate, Row

Piece = list[Token]  # a sign, or all that stands between two signs

# A piece's letter in an outline. `w` is whatever stands between the signs.
_LETTERS = {
    **{sign: sign for sign in "=+-/;"},
    **{":": "/", NEWLINE: "n", "√": "v", "∛": "v", GIVES_ROOT: "g", REMARK: "m"},
}
_LONGEST_PIECE = 4 * MOST_DIGITS  # in tokens
_OUTLINE = re.compile(
    r"(?:^|(?<=[;n]))(?:(?P<product>w=w(?:\+w)*=w)|(?:w/w=w|vw=w|wgw)(?:[;n]?-w(?:=w)?)*)m*(?=$|[;n])"
)


def candidates(tokens: Sequence[Token], context: Context) -> Iterator[Candidate]:
    pieces = _pieces(tokens)
    outline = "".join(_LETTERS.get(piece[0].kind, "w") for piece in pieces)
    for form in _OUTLINE.finditer(outline):
        found = pieces[form.start() : form.end()]
        if max(map(len, found)) > _LONGEST_PIECE:
            continue
        if not (candidate := (_multiplication if form["product"] else _subtractions)(found)):
            continue
        doubt = candidate.doubt or _doubt_about_question(found, tokens, context)
        if not form["product"] and outline.startswith("-", form.end() + 1):
            doubt = Fault(pieces[form.end() + 1][0], "a step is written - ROW = DIFFERENCE")
        yield candidate._replace(
            rest=partial(_outside, tokens, found[0][0].start, found[-1][-1].end), doubt=doubt
        )


def _outside(tokens: Sequence[Token], start: int, end: int) -> list[Token]:
    return [token for token in tokens if token.end <= start or token.start >= end]


def _pieces(tokens: Sequence[Token]) -> list[Piece]:
    """Breaks in a row count as one, and a line end beside a sign that needs two sides counts as none."""
    kept: list[Token] = []
    for before, token, after in with_neighbours(tokens):
        runs_on = before.kind in (*OPERATORS, "√", "∛", GIVES_ROOT) and not before.is_star
        if token.kind == NEWLINE and (runs_on or after.kind in ("=", "+", "/", ":", ";", GIVES_ROOT)):
            continue
        if not (token.kind in (";", NEWLINE) and (not kept or kept[-1].kind == ";")):
            kept.append(token)
    return [list(piece) for _, piece in groupby(kept, lambda token: token.kind in _LETTERS and token)]


def _is_sign(piece: Piece) -> bool:
    return piece[0].kind in _LETTERS


def _number(piece: Sequence[Token]) -> Row | None:
    row = Row.of(piece)
    return row if row and row.is_number else None


def _settled(pieces: Sequence[Piece]) -> list[Token]:
    """Line ends part the steps if any step has its difference. If not, the line just runs on."""
    has_difference = sum(piece[0].kind in ("=", GIVES_ROOT) for piece in pieces) > 1
    made: list[Token] = []
    for piece in pieces:
        if piece[0].kind == NEWLINE:
            made += [piece[0].meaning(";")] * has_difference
        else:
            made += [piece[0].meaning(piece[0].kind)] if _is_sign(piece) else Row(piece).groups()
    return made


def _doubt_about_question(found: Sequence[Piece], tokens: Sequence[Token], context: Context) -> Fault | None:
    try:
        if found[-1][-1] is tokens[-1]:
            question_marks([token for piece in found for token in piece], context.branch())
    except Fault as fault:
        return Fault(fault.offset, QUESTION_MARK)
    return None


def _doubt_about_stars(rows: Sequence[Row]) -> Fault | None:
    """Stars are surely digits if one starts or ends a number, or three touch: no sign could stand there."""
    for row in rows:
        if row[0].is_star or row[-1].is_star or "***" in "".join(token.text for token in row):
            return None
    star = next((token for row in rows for token in row if token.is_star), None)
    return star and Fault(star, "is this '*' times or an unknown digit? Write '×' or '?'")


def _is_plain_product(piece: Piece) -> bool:
    """Whether it is one word, or words with a spaced star between each and the next."""
    inner = all(
        a.touches(b) != (a.is_star or b.is_star) and not (a.is_star and b.is_star) for a, b in pairwise(piece)
    )
    return inner and not piece[0].is_star and not piece[-1].is_star


def _multiplication(found: Sequence[Piece]) -> Candidate | None:
    left, *others = (piece for piece in found if not _is_sign(piece))
    numbers = [row for piece in others if (row := _number(piece))]
    is_marked = found[-1][0].kind == REMARK
    if len(numbers) < len(others):
        return None
    splits = [at for at in _times_signs(left, numbers) if is_marked or Row(left[at + 1 :]).length > 1]
    if not splits:
        return None
    doubt = _doubt_about_stars([Row(left[: splits[0]]), Row(left[splits[0] + 1 :]), *numbers])
    if doubt and all(map(_is_plain_product, (left, *others))):
        return None

    def way(at: int) -> list[Token]:
        return [
            Row(left[:at]).word(),
            left[at].meaning("*"),
            Row(left[at + 1 :]).word(),
            *_settled(found[1:]),
        ]

    which = Fault(left[0], "which of these is the times sign? Write it as '×'")
    return Candidate([partial(way, at) for at in splits], is_sure=not doubt, two_ways=which, doubt=doubt)


def _times_signs(left: Piece, others: Sequence[Row]) -> Iterator[int]:
    """Each position at which a times sign would leave a number on either side."""
    unspaced = any(row.length > 1 and not row.is_spaced for row in others)
    text = "".join(token.text for token in left)
    for at, (before, token, after) in enumerate(with_neighbours(left)):
        spaces = 2 - before.touches(token) - token.touches(after)
        if token.is_star:
            is_sign = spaces != 1 or text.count("*") == 1
        else:
            stands_out = token.is_small_x and sum(map(str.islower, text)) == 1
            is_sign = token.kind == "*" or (token.is_x and (spaces == 2 or stands_out))
        factors = (_number(left[:at]), _number(left[at + 1 :])) if is_sign else (None,)
        if all(row and not (unspaced and row.is_spaced) for row in factors):
            yield at


def _subtractions(found: Sequence[Piece]) -> Candidate | None:
    kinds = [piece[0].kind for piece in found if _is_sign(piece)]
    pieces = [piece for piece in found if not _is_sign(piece)]
    is_division = kinds[0] in ("/", ":")
    parts = None if "-" in kinds else _remainder(pieces[-1])
    others = [_number(piece) for piece in (*pieces[1:-1], *(parts[::2] if parts else pieces[-1:]))]
    total = _number(pieces[0]) if is_division else Row.of(pieces[0])
    rows = [row for row in (total, *others) if row]
    if len(rows) <= len(others):
        return None
    is_named = GIVES_ROOT in kinds or "∛" in kinds or rows[0].has_apostrophes
    has_stars = any(token.is_star for piece in pieces for token in piece)
    if has_stars and all(map(_is_plain_product, pieces)):
        return None
    doubt = None if is_named or ";" in kinds else _doubt_about_stars(rows)
    if not parts:
        return Candidate([partial(_settled, found)], doubt=doubt)
    quotient, mark, remainder = parts
    if (whole := _number(pieces[-1])) and any(row.is_spaced for row in rows):
        stands_out = mark[0].text == "r" and "".join(x.text for x in (*quotient, *remainder)).isupper()
        if not stands_out and whole.length <= rows[0].length:
            return None  # the R is written like every other letter, in a word that can be the quotient
        doubt = Fault(mark[0], "is this R a letter? Write 'remainder', or the words without spaces")
    at = found.index(pieces[-1])
    answer = [Row(quotient).word(), Token(REMAINDER, "r", mark[0].start, mark[-1].end), Row(remainder).word()]
    return Candidate([lambda: [*_settled(found[:at]), *answer, *_settled(found[at + 1 :])]], doubt=doubt)


def _remainder(piece: Piece) -> tuple[Piece, Piece, Piece] | None:
    """The quotient, the mark and the remainder of `Q r R`, `QrR` or `Q, with remainder R`."""
    for at, (before, token, after) in enumerate(with_neighbours(piece)):
        if not token.can_be(REMAINDER) or not 0 < at < len(piece) - 1:
            continue
        if token.touches(after):
            is_mark = token.text == "r" or (after.text[0].isdecimal() and not before.touches(token))
        else:
            is_mark = not before.touches(token)
        if is_mark:
            start = at - (before.text.lower() == "with" and at > 1)
            start -= piece[start - 1].kind == ","
            return piece[:start], piece[start : at + 1], piece[at + 1 :]
    return None
