"""Find a working that is written on one line, as the American Cryptogram Association prints them."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from toolkit.core.text import DASHES
from toolkit.kinds.alphametic.words import UNKNOWN_MARKS
from toolkit.kinds.alphametic.working.drafts import (
    TIMES_SIGNS,
    Claim,
    Draft,
    DraftStep,
    Fault,
    Written,
    root_operation,
)
from toolkit.kinds.alphametic.working.shape import MOST_DIGITS

# The text becomes a string of kinds, one for each token: `w` is whatever stands between the signs.
_KINDS = {
    "=": r"==?",
    "+": r"\+",
    "-": f"[-{DASHES}]",
    "/": r"[/÷∕:]",
    ";": r";|&&",
    "n": r"\n",
    "v": r"[√∛]",
    "g": r"(?i:gives\s+root)",
}
_SIGN = re.compile("|".join(f"({pattern})" for pattern in _KINDS.values()))
_FORM = re.compile(
    r"(?:^|(?<=[;n]))(?:(?P<product>w=w(?:\+w)*=w)|(?P<head>w/w=w|vw=w|wgw)(?P<steps>(?:[;n]?-w(?:=w)?)*))(?=$|[;n])"
)
_REMAINDER = re.compile(
    r"(?i),?\s(?:with\s+)?(?:r|rem|remainder)\s|(?-i:(?<=[^a-z\s])\s?r(?=[^a-z\s]))|\sr(?=\d)"
)
_STAR_DIGIT = re.compile(r"^\*|\*$|\*{3}")  # no operator could stand there
_LONGEST_PIECE = 8 * MOST_DIGITS


class _Token(NamedTuple):
    kind: str
    written: Written


def claims(text: str) -> Iterator[Claim]:
    tokens = _tokens(text)
    kinds = "".join(token.kind for token in tokens)
    for form in _FORM.finditer(kinds):
        found = tokens[form.start() : form.end()]
        if any(len(token.written.text) > _LONGEST_PIECE for token in found):
            continue
        pieces = [token.written for token in found if token.kind == "w"]
        start, end = found[0].written.offset, pieces[-1].end
        if form["product"]:
            claim = _multiplication(pieces, start, end)
        else:
            claim = _subtractions(found, pieces, start, end)
            if claim and kinds[form.end() + 1 : form.end() + 2] == "-":
                fault = Fault(tokens[form.end() + 1].written.offset, "a step is written - ROW = DIFFERENCE")
                claim = claim._replace(doubt=fault)
        if claim:
            yield claim._replace(doubt=claim.doubt or _doubt_about_marks(pieces))


def _tokens(text: str) -> list[_Token]:
    """Breaks in a row count as one, and a line end beside a sign that needs two sides counts as none."""
    tokens: list[_Token] = []
    at = 0
    for sign in _SIGN.finditer(f"{text}\n"):
        if (between := Written.trimmed(text[at : sign.start()], at)).text:
            tokens.append(_Token("w", between))
        at, kind = sign.end(), list(_KINDS)[(sign.lastindex or 0) - 1]
        last = tokens[-1].kind if tokens else ";"
        if last == "n" and kind in "=+/g;":
            tokens.pop()
        elif (kind == "n" and last != "w") or kind == last == ";":
            continue
        tokens.append(_Token(kind, Written(sign[0], sign.start())))
    return tokens


def _doubt_about_marks(pieces: Sequence[Written]) -> Fault | None:
    last = pieces[-1]
    if last.text.endswith("?") and sum(piece.text.count("?") for piece in pieces) == 1:
        return Fault(
            last.end - 1, "is this '?' a question mark or a digit? Drop it, or write '_' for the digit"
        )
    return None


def _doubt_about_stars(numbers: Sequence[Written]) -> Fault | None:
    starred = [number for number in numbers if "*" in number.text]
    if not starred or any(_STAR_DIGIT.search(number.text) for number in starred):
        return None
    message = "is this '*' times or an unknown digit? Write '×' or '?'"
    return Fault(starred[0].offset + starred[0].text.index("*"), message)


def _multiplication(pieces: list[Written], start: int, end: int) -> Claim | None:
    left, *rows, total = pieces
    if not all(number.is_number for number in (*rows, total)):
        return None
    if len(rows) == 1 and len(total.cells) <= len(rows[0].cells):
        return None
    splits = [pair for pair in _factors(left, [*rows, total]) if len(pair[1].cells) > 1]
    if not splits:
        return None
    factor, stepped = splits[0]
    doubt = _doubt_about_stars([factor, stepped, *rows, total])
    fitting = any(len(row.cells) - len(factor.cells) in (0, 1) for row in rows)
    is_sure = not doubt and len(rows) > 1 and (fitting or len(rows) == len(stepped.cells) or len(splits) > 1)
    steps = [DraftStep(row) for row in rows]
    draft = partial(Draft, operation="multiplication", layout="one line", total=total, steps=steps)
    readings = [partial(draft, factor=factor, stepped=stepped) for factor, stepped in splits]
    if padded := [row for at, row in enumerate(rows) if _is_padded(row, at, factor, total)]:
        readings = [partial(_refuse_padding, padded[0])] if len(splits) == 1 else readings
    which = Fault(left.offset, "which of these is the times sign? Write it as '×'")
    return Claim(start, end, readings, is_sure, which, doubt)


def _is_padded(row: Written, place: int, factor: Written, total: Written) -> bool:
    """Whether the row is too long for its place, by no more than the zeros that would pad it."""
    ends_in_zeros = place > 0 and set(row.cells[-place:]) == {"0"}
    overhangs = ends_in_zeros and len(row.cells) <= len(total.cells) < len(row.cells) + place
    return overhangs or 0 < len(row.cells) - len(factor.cells) - 1 <= place


def _refuse_padding(row: Written) -> Draft:
    message = "this partial product is too long; on one line, leave out the zeros that pad it on the right"
    raise Fault(row.offset, message)


def _factors(left: Written, others: Sequence[Written]) -> Iterator[tuple[Written, Written]]:
    """Each way to read the text as two numbers with a times sign between them."""
    text = left.text
    unspaced = any(len(number.cells) > 1 and not number.is_spaced for number in others)
    in_capitals = text.replace("x", "", 1) == text.replace("x", "", 1).upper()
    for at in range(1, len(text) - 1):
        sign, spaces = text[at], text[at - 1].isspace() + text[at + 1].isspace()
        pair = left.cut(0, at), left.cut(at + 1)
        if sign in TIMES_SIGNS or (sign == "*" and text.count("*") == 1):
            is_sign = True
        else:
            is_sign = (
                (sign in "*xX" and spaces == 2)
                or (sign == "x" and in_capitals)
                or (sign == "*" and not spaces)
            )
        if is_sign and all(number.is_number and not (unspaced and number.is_spaced) for number in pair):
            yield pair


def _subtractions(found: Sequence[_Token], pieces: list[Written], start: int, end: int) -> Claim | None:
    kinds = "".join(token.kind for token in found)
    total, rest = pieces[0], pieces[1:]
    factor = rest.pop(0) if "/" in kinds else None
    stepped, *rows = rest
    remainder = None
    if not rows and (mark := _REMAINDER.search(stepped.text)):
        stepped, remainder = stepped.cut(0, mark.start()), stepped.cut(mark.end())
    numbers = [number for number in (factor, stepped, *rows, remainder) if number]
    if not all(number.is_number for number in numbers) or not (
        total.is_number if factor else total.has_only_cells
    ):
        return None
    sign = found[0].written.text if kinds[0] == "v" else ""
    is_named = "g" in kinds or sign == "∛" or total.has_apostrophes
    if not (rows or remainder or is_named):
        return None
    is_sure = is_named or not rows or len(rows) > 2 or ";" in kinds or ("n" in kinds and len(rows) > 1)
    doubt = None if is_named or ";" in kinds else _doubt_about_stars([total, *numbers])
    if _is_negative_difference(kinds, rows):
        return None
    if remainder and pieces[-1].is_number and any(number.is_spaced for number in (total, *numbers)):
        stands_out = "r" in pieces[-1].text and pieces[-1].text.replace("r", "").isupper()
        if not stands_out and len(pieces[-1].cells) <= len(total.cells):
            return None  # the R is written like every other letter, in a word that can be the quotient
        doubt = Fault(stepped.end + 1, "is this R a letter? Write 'remainder', or the words without spaces")
    if not is_sure and _could_be_plain(total, stepped, rows):
        if len(rows) == 1 and not _ends_in_zeros(total, stepped, rows[0]):
            return None
        message = (
            "is this a step of long working? If so put ';' before the '-', and if not, between the equations"
        )
        doubt = Fault(rows[0].offset, message)

    def draft() -> Draft:
        _require_differences(found)
        aboves = [None, *rows[1::2]]
        return Draft(
            operation="division" if factor else root_operation(sign, total, stepped),
            layout="one line",
            total=total,
            factor=factor,
            stepped=stepped,
            steps=[DraftStep(row, above) for row, above in zip(rows[::2], aboves, strict=False)],
            remainder=rows[-1] if rows and len(rows) % 2 == 0 else remainder,
        )

    return Claim(start, end, [draft], is_sure, doubt=doubt)


def _is_negative_difference(kinds: str, rows: Sequence[Written]) -> bool:
    """Whether the only step is the equation `-A = B - C`. As a last step, it would have to be `B - B`."""
    ends_exactly = len(rows) == 3 and rows[1].cells == rows[2].cells
    return bool(re.fullmatch(r"w/w=w[;n]-w=w(-w)+", kinds)) and not ends_exactly


def _could_be_plain(total: Written, quotient: Written, rows: Sequence[Written]) -> bool:
    """Whether `N / D = Q - P` may be just what it says. It may not if P is longer than Q, or is N."""
    return len(rows[0].cells) <= len(quotient.cells) and rows[0].cells != total.cells


def _ends_in_zeros(total: Written, quotient: Written, row: Written) -> bool:
    """Whether the letters are those of a division in one step, as in `ABOO / C = DOO - AB`."""
    zeros = quotient.cells[1:]
    return len(set(zeros)) == 1 and zeros[0] not in UNKNOWN_MARKS and total.cells == row.cells + zeros


def _require_differences(found: Sequence[_Token]) -> None:
    signs = [token for token in found if token.kind in "-="]
    for sign, following in pairwise(signs):
        if sign.kind == following.kind == "-":
            raise Fault(following.written.offset, "the step before this one needs its '=' and difference")
