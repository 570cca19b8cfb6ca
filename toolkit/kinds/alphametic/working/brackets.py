"""Find a long division or a root that is written in columns."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from toolkit.kinds.alphametic.working.drafts import Claim, Draft, DraftStep, Fault, Written, root_operation
from toolkit.kinds.alphametic.working.layout import (
    MINUS_SIGNS,
    Line,
    Ruler,
    is_flush,
    is_underscores,
    require_end,
    require_true_rules,
    rule_places,
    rulers,
)
from toolkit.kinds.alphametic.working.model import DEGREES, NAMES, Operation

_BAR = "[)|│┃⟌]"
_HEADINGS = [
    re.compile(pattern.replace("BAR", _BAR).replace("CELLS", r"[^)|│┃⟌(/\\:÷=√∛]+"))
    for pattern in (
        r"(?P<factor>CELLS)BAR(?P<total>CELLS)(?:\((?P<stepped>CELLS))?",
        r"(?P<factor>CELLS)/(?P<total>CELLS)\\(?P<stepped>CELLS)",
        r"(?P<sign>[√∛])(?P<total>CELLS)(?:[(=](?P<stepped>CELLS))?",
        r"(?P<total>CELLS)[/:÷](?P<factor>CELLS)=(?P<stepped>CELLS)",
    )
]


class _Heading(NamedTuple):
    first: int  # the figure's first line
    last: int  # the line of the dividend or radicand
    sign: str
    total: Written
    factor: Written | None
    stepped: Written | None


def claims(text: str, lines: Sequence[Line]) -> Iterator[Claim]:
    for heading in filter(None, (_heading(lines, at) for at in range(len(lines) - 1))):
        body = list(takewhile(lambda line: line.is_rule or line.row(MINUS_SIGNS), lines[heading.last + 1 :]))
        printed = [line for line in body if not line.is_rule]
        rows = [row for line in printed if (row := line.row(MINUS_SIGNS))]
        if rows and _is_figure(lines[heading.last], heading, body, rows):
            flush = is_flush([lines[heading.last], *printed], text)
            after = lines[heading.last + 1 + len(body) :]
            readings = [
                partial(_draft, heading, body, after, None if flush else each) for each in rulers(text)
            ]
            yield Claim(lines[heading.first].start, body[-1].written.end, readings)
        return


def _heading(lines: Sequence[Line], at: int) -> _Heading | None:
    written = lines[at].written
    found = next(filter(None, (pattern.fullmatch(written.text) for pattern in _HEADINGS)), None)
    if not found:
        return None
    parts = {name: written.cut(*found.span(name)) for name, text in found.groupdict().items() if text}
    sign, total, factor = parts.pop("sign", None), parts["total"], parts.get("factor")
    if not all(part.is_number or (sign and part.has_only_cells) for part in parts.values()):
        return None
    first, stepped = at, parts.get("stepped")
    if first and (lines[first - 1].is_rule or (first > 1 and is_underscores(lines[first - 1]))):
        first -= 1
    if first and not stepped and (stepped := lines[first - 1].row("")):
        first -= 1
    return _Heading(first, at, sign.text if sign else "", total, factor, stepped)


def _is_figure(line: Line, heading: _Heading, body: Sequence[Line], rows: Sequence[Written]) -> bool:
    """Tell it from an equation that runs over several lines, a numbered sum, and a numbered message."""
    is_ruled = any(each.is_rule for each in body)
    if "=" in line.written.text:
        return is_ruled or any(each.row("") for each in body)
    if not heading.stepped:
        is_label = heading.factor and heading.factor.text.isdecimal()
        return is_ruled and not is_label
    return is_ruled or bool(heading.sign) or all(row.is_number for row in (heading.stepped, rows[0]))


def _draft(heading: _Heading, body: Sequence[Line], after: Sequence[Line], ruler: Ruler | None) -> Draft:
    """With no ruler, the rows' edges say nothing."""
    require_end(after)
    printed = [line for line in body if not line.is_rule]
    require_true_rules(body, range(1, len(printed), 2))
    total, stepped = heading.total, heading.stepped
    if not stepped:
        name = "quotient" if heading.factor else "root"
        raise Fault(total.offset, f"the {name} is missing; write it above, with '?' for each unknown digit")
    operation: Operation = "division" if heading.factor else root_operation(heading.sign, total, stepped)
    rows = [row for line in printed if (row := line.row(MINUS_SIGNS))]
    if not stepped.is_number and (mark := re.search(r"(?i)\s(?:r|rem|remainder)\s?[^\s]+$", stepped.text)):
        message = "write the quotient alone here, and the remainder as the last row"
        raise Fault(stepped.offset + mark.start() + 1, message)
    if uneven := next((row for row in (stepped, *rows) if heading.factor and not row.is_number), None):
        raise Fault(uneven.offset, "this row has a space between some of its digits, and not others")
    if signed := next((line for line in printed[1::2] if not line.row("")), None):
        message = (
            "this row has a minus, but a working row belongs here; subtracted and working rows alternate"
        )
        raise Fault(signed.written.offset, message)
    if stray := next(
        (count for count in rule_places(body) if count % 2 == 0 and 0 < count < len(rows)), None
    ):
        message = (
            "this row has a rule under it, but a working row belongs here; is one missing, or one too many?"
        )
        raise Fault(rows[stray - 1].offset, message)
    remainder = rows.pop() if len(rows) % 2 == 0 else None
    steps = [DraftStep(row, above) for row, above in zip(rows[::2], [None, *rows[1::2]], strict=True)]
    if ruler:
        steps = _with_edges(steps, remainder, total, operation, ruler)
    return Draft(
        operation=operation,
        layout="columns" if ruler else "flush left",
        total=total,
        factor=heading.factor,
        stepped=stepped,
        steps=steps,
        remainder=remainder,
    )


def _with_edges(
    steps: Sequence[DraftStep], remainder: Written | None, total: Written, operation: Operation, ruler: Ruler
) -> list[DraftStep]:
    columns, degree = ruler.columns(total), DEGREES[operation]
    rows = [row for step in steps for row in (step.row, step.above) if row]
    ends = {ruler.columns(row)[-1] for row in rows}
    if total.has_apostrophes and not ends <= set(columns[::-degree]):  # the rows may leave no room for them
        columns = list(range(columns[0], columns[0] + len(columns)))
    edges = columns[::-degree]
    under = f"a digit of the {NAMES[operation].total}" if degree == 1 else "a group of the radicand's digits"

    def edge(row: Written) -> int:
        if (last := ruler.columns(row)[-1]) not in edges:
            raise Fault(row.offset, f"this row is out of line: it does not end under {under}")
        return edges.index(last)

    placed: list[DraftStep] = []
    for at, step in enumerate(steps):
        above, place = edge(step.above) if step.above else None, edge(step.row)
        if step.above and above != place:
            # The row to blame is the one that is further from where the next digit would put it.
            next_place = edge(steps[at - 1].row) - 1
            if abs(edge(step.above) - next_place) > abs(place - next_place):
                raise Fault(step.above.offset, "this row is out of line: it must end with the row under it")
            raise Fault(step.row.offset, "this row is out of line: it must end with the row above it")
        placed.append(step._replace(edge=place))
    if remainder and set(remainder.cells) != {"0"} and edge(remainder):
        raise Fault(remainder.offset, "the remainder is out of line: it must end under the last digit")
    return placed
