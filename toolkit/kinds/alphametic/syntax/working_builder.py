"""From a parsed draft to a working: whether one was meant, which operation it is, and its shape."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from toolkit.kinds.alphametic.ast import Word
from toolkit.kinds.alphametic.long_arithmetic.placement import MOST_DIGITS, Misshapen, shaped_placements
from toolkit.kinds.alphametic.long_arithmetic.working import Operation, Step, Working
from toolkit.kinds.alphametic.syntax import remarks
from toolkit.kinds.alphametic.syntax.context import Context, Fault
from toolkit.kinds.alphametic.syntax.lexer import GIVES_ROOT, UNKNOWN, Token, as_one_word, places_of
from toolkit.kinds.alphametic.syntax.words import WordMaker
from toolkit.kinds.alphametic.syntax.working_candidates import Draft

_OPERATIONS: dict[str | int, Operation] = {
    "*": "multiplication",
    "/": "division",
    2: "square root",
    3: "cube root",
}


def is_meant(draft: Draft, context: Context) -> bool:
    """Whether it is a working, and not the plain equations that its tokens may also be."""
    if draft.remarks:
        return True
    if draft.sign == "*":
        return _multiplication_is_meant(draft, context)
    return _subtractions_are_meant(draft, context)


def _multiplication_is_meant(draft: Draft, context: Context) -> bool:
    assert draft.factor
    rows, digits = [step.row.length for step in draft.steps], draft.stepped.length
    if digits == 1 or (len(rows) == 1 and draft.total[0].length <= rows[0]):
        return False
    fitting = any(row - draft.factor.length in (0, 1) for row in rows)
    is_sure = len(rows) > 1 and (fitting or len(rows) == digits)
    for place, step in enumerate(draft.steps):
        if _is_padded(step.row, place, draft.factor.length, draft.total[0].length):
            if not is_sure:
                return False
            message = (
                "this partial product is too long; on one line, leave out the zeros that pad it on the right"
            )
            raise Fault(step.row, message)
    return is_sure or _is_sound(draft, context)


def _is_padded(row: Token, place: int, factor: int, total: int) -> bool:
    """Whether the row is too long for its place, by no more than the zeros that would pad it."""
    overhangs = place > 0 and set(row.text[-place:]) == {"0"} and row.length <= total < row.length + place
    return overhangs or 0 < row.length - factor - 1 <= place


def _subtractions_are_meant(draft: Draft, context: Context) -> bool:
    if draft.sign not in ("/", "√") or len(draft.total) > 1 or not draft.steps:
        return True
    first, *others = draft.steps
    if draft.sign == "/" and first.is_parted and first.difference and others:
        # `-A = B - C` is an equation. As the last step of a division, it would have to be `B - B`.
        ends_exactly = len(others) == 1 and others[0].row.text == first.difference.text
        if not ends_exactly and not any(step.is_parted or step.difference for step in others):
            return False
    rows = len(draft.steps) + sum(bool(step.difference) for step in draft.steps)
    if rows > 2 or any(step.is_parted for step in draft.steps):
        return True
    # `N / D = Q - P` may be just what it says, unless P is longer than Q, or is N.
    total, quotient = draft.total[0], draft.stepped
    if first.row.length > quotient.length or first.row.text == total.text:
        return _is_sound(draft, context)
    if (rows == 1 and not _ends_in_zeros(total, quotient, first.row)) or not _is_sound(draft, context):
        return False
    raise Fault(
        first.row,
        "is this a step of long working? If so put ';' before the '-', and if not, between the equations",
    )


def _ends_in_zeros(total: Token, quotient: Token, row: Token) -> bool:
    """Whether the letters are those of a division in one step, as in `ABOO / C = DOO - AB`."""
    zeros = places_of(quotient.text)[1:]
    return len(set(zeros)) == 1 and zeros[0] != UNKNOWN and total.text == row.text + "".join(zeros)


def _is_sound(draft: Draft, context: Context) -> bool:
    with suppress(Fault):
        return bool(built(draft, context))
    return False


def root_degree(sign: str, groups: Sequence[Token], root: Token) -> int:
    """2 for a square root and 3 for a cube root: by the sign, the apostrophes, or else the lengths."""
    first, *others = (group.length for group in groups)
    if others:
        size = 3 if sign == "∛" else others[0]
        if size not in (2, 3) or set(others) != {size} or first > size:
            message = "apostrophes group a radicand from the right: in twos, or for a cube root in threes"
            raise Fault(groups[0], message)
        return size
    if sign != GIVES_ROOT:
        return 3 if sign == "∛" else 2
    sizes = [size for size in (2, 3) if -(-first // size) == root.length]
    if len(sizes) > 1:
        raise Fault(groups[0], "is this a square or a cube root? Write √ or ∛ before it, and = after")
    return sizes[0] if sizes else 2


def built(draft: Draft, context: Context) -> Working:
    """The working, if its shape is sound. Its unknown digits are numbered in the order of its words."""
    maker = WordMaker(context)

    def word(token: Token) -> Word:
        if token.length > MOST_DIGITS:
            raise Fault(token, f"a row of a working has at most {MOST_DIGITS} digits")
        if (made := maker.word(token)).base:
            raise Fault(token, f"a long working has one base; write (base {made.base}) after it")
        return made

    operation = (
        _OPERATIONS.get(draft.sign) or _OPERATIONS[root_degree(draft.sign, draft.total, draft.stepped)]
    )
    multiplies, total = operation == "multiplication", as_one_word(draft.total)
    *aboves, remainder = (
        [None, *(step.difference for step in draft.steps)] if draft.steps else [draft.remainder]
    )
    if not multiplies and None in aboves[1:]:
        raise Fault(
            draft.steps[aboves.index(None, 1)].row, "the step before this one needs its '=' and difference"
        )
    edges = _edges(draft)
    dividend = None if multiplies else word(total)
    factor, stepped = draft.factor and word(draft.factor), word(draft.stepped)
    steps = [
        Step(above=word(above) if above else None, row=word(step.row), edge=edge)
        for step, above, edge in zip(draft.steps, aboves, edges, strict=True)
    ]
    said = {remark.text for remark in draft.remarks}
    working = Working(
        operation=operation,
        total=dividend or word(total),
        factor=factor or None,
        stepped=stepped,
        steps=tuple(steps),
        remainder=word(remainder) if remainder else None,
        padded=remarks.PADDED in said,
        in_columns=any(edge is not None for edge in edges),
        zero_steps=remarks.NO_ZERO_STEP not in said,
        base=context.options.base,
        leading_zeros=context.options.leading_zeros,
    ).with_rows_of_zeros()
    try:
        shaped_placements(working)
    except Misshapen as error:
        places = {"total": total, "stepped": draft.stepped, "remainder": remainder}
        rows: dict[str, Sequence[Token | None]] = {"row": [step.row for step in draft.steps], "above": aboves}
        culprit = rows[error.part][error.step] if error.part in rows else places[error.part]
        advice = " (if a number may start with 0, add --leading-zeros)" if _fits_with_zeros(working) else ""
        raise Fault(culprit or total, f"{error}{advice}") from None
    return working.simplest()


def _edges(draft: Draft) -> Sequence[int | None]:
    """Each row's edge: as the layout found it, or as the remarks say."""
    edges: Sequence[int | None] = [step.row.edge for step in draft.steps]
    digits = draft.stepped.length
    places = range(digits) if draft.sign == "*" else range(digits)[::-1]
    for remark in draft.remarks:
        if remark.text == remarks.PADDED:
            edges = [edge or 0 for edge in edges] if draft.sign == "*" else []
        elif remark.text == remarks.ZERO_ROWS:
            edges = places
        elif zeros := remarks.zero_digits(remark.text):
            edges = [place for place in places if digits - place not in zeros] if max(zeros) <= digits else []
        elif shifts := remarks.edges(remark.text):
            edges = shifts if max(shifts) < MOST_DIGITS else []
        if len(edges) != len(draft.steps) or (not edges and remark.text != remarks.WORKING):
            raise Fault(remark, "this remark does not fit the rows before it")
    return edges


def _fits_with_zeros(working: Working) -> bool:
    with suppress(Misshapen):
        return bool(shaped_placements(replace(working, leading_zeros=True).with_rows_of_zeros()))
    return False
