"""Find a long multiplication that is written in columns."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from toolkit.kinds.alphametic.working.drafts import TIMES_SIGNS, Claim, Draft, DraftStep, Fault, Written
from toolkit.kinds.alphametic.working.layout import (
    Line,
    Ruler,
    is_flush,
    require_end,
    require_true_rules,
    rule_places,
    rulers,
)
from toolkit.kinds.alphametic.working.shape import MOST_DIGITS

_SIGNS = "+=" + TIMES_SIGNS
_CELL_OR_SIGN = "xX*"
_FEWEST_ROWS = 4


class _Operands(NamedTuple):
    multiplicand: Written
    multiplier: Written


def claims(text: str, lines: Sequence[Line]) -> Iterator[Claim]:
    first = next((at for at, line in enumerate(lines) if (row := line.row(_SIGNS)) and row.is_number), 0)
    if any(line.is_rule for line in lines[1:first]):
        return
    figure = list(takewhile(lambda line: line.is_rule or line.row(_SIGNS), lines[first:]))
    printed = [line for line in figure if not line.is_rule]
    if not _FEWEST_ROWS <= len(printed) <= 2 * MOST_DIGITS or not _has_signs_of_product(printed):
        return
    rows = [row for line in printed if (row := line.row(_SIGNS))]
    ruled = rule_places(figure).keys()
    if 2 not in ruled and _are_all_factors(rows):
        return
    operands, is_signed = _operands(rows, [line for line in figure if line.is_rule or line in printed[:2]])
    if not is_signed and not ruled <= {0, 2, len(rows) - 1, len(rows)}:
        return
    flush = is_flush(printed, text)
    is_sure = is_signed or (2 in ruled and len(rows) > _FEWEST_ROWS)
    if not is_sure and (flush or not _steps_left(rows[2:-1], rulers(text)[0])):
        return
    notes = () if is_signed else ("there is no times sign; the figure was read as a long multiplication",)

    def draft(pair: _Operands, ruler: Ruler) -> Draft:
        require_end(lines[first + len(figure) :])
        require_true_rules(figure, {2, len(rows) - 1})
        *partials, total = rows[2:]
        if uneven := next((row for row in (*pair, *rows[2:]) if not row.is_number), None):
            raise Fault(uneven.offset, "this row has a space between some of its digits, and not others")
        edges: Sequence[int | None]
        if not flush:
            edges = [_edge(row, total, ruler) for row in partials]
        elif len(partials) == len(pair.multiplier.cells):
            edges = range(len(partials))
        else:
            edges = [None] * len(partials)
        return Draft(
            operation="multiplication",
            layout="flush left" if flush else "columns",
            total=total,
            factor=pair.multiplicand,
            stepped=pair.multiplier,
            steps=[DraftStep(row, edge=edge) for row, edge in zip(partials, edges, strict=True)],
            notes=notes,
        )

    readings = [partial(draft, pair, ruler) for pair in operands for ruler in rulers(text)]
    which = Fault(
        rows[1].offset, f"is this {rows[1].text[0]!r} the times sign or a digit? Write the sign as '×'"
    )
    yield Claim(figure[0].start, figure[-1].written.end, readings, is_sure, which)


def _has_signs_of_product(printed: Sequence[Line]) -> bool:
    """Times only beside the operands, plus only beside the partial products, and = only at the total."""
    operands = all(line.row(TIMES_SIGNS) for line in printed[:2])
    return operands and all(line.row("+") for line in printed[2:-1]) and bool(printed[-1].row("="))


def _are_all_factors(rows: Sequence[Written]) -> bool:
    """Whether it is a plain product of three numbers or more, with a sign for each but one."""
    cells = "".join(row.text for row in rows)
    before, after = [row.text[0] for row in rows[1:-1]], [row.text[-1] for row in rows[:-2]]
    return any(signs == [sign] * cells.count(sign) for signs in (before, after) for sign in _CELL_OR_SIGN)


def _operands(rows: Sequence[Written], signable: Sequence[Line]) -> tuple[list[_Operands], bool]:
    """The ways to read the first two rows, and whether there is surely a times sign."""
    top, second = rows[:2]
    as_written = _Operands(top, second)
    for line in signable:
        if set(line.written.text) & set(TIMES_SIGNS + (_CELL_OR_SIGN if line.is_rule else "")):
            return [as_written], True
    cells = "".join(row.text for row in rows)
    unspaced = any(len(row.cells) > 1 and not row.is_spaced for row in (top, *rows[2:]))

    def stands_out(sign: str) -> bool:
        others = cells.replace(sign, "", 1)
        return (sign == "*" and sign not in others) or (sign == "x" and others == others.upper())

    def stands_apart(row: Written) -> bool:
        return not row.is_number or (unspaced and row.is_spaced)

    if second.text[0] in _CELL_OR_SIGN and second.cut(1).is_number:
        signed = _Operands(top, second.cut(1))
        if stands_out(second.text[0]) or stands_apart(second):
            return [signed], True
        return [signed, as_written], False
    for row in (second, top):
        is_set_off = row.text[-1] in _CELL_OR_SIGN and row.text[-2:-1].isspace()
        if is_set_off and (stands_out(row.text[-1]) or stands_apart(row)):
            return [_Operands(*(each.cut(0, -1) if each is row else each for each in as_written))], True
    return [as_written], False


def _steps_left(partials: Sequence[Written], ruler: Ruler) -> bool:
    return len({ruler.columns(row)[-1] for row in partials}) > 1


def _edge(row: Written, total: Written, ruler: Ruler) -> int:
    """How many columns short of the product's last digit the row ends."""
    columns, last = ruler.columns(total)[::-1], ruler.columns(row)[-1]
    if last not in columns:
        raise Fault(row.offset, "this row is out of line: it does not end above a digit of the product")
    return columns.index(last)
