"""Layout: a long multiplication, division or root in columns, as the tokens of its one-line form.

Each row's token carries its edge, which says to which digit of the multiplier, quotient or root it belongs.
In a figure every mark is an unknown digit, apart from the times sign and a line of underscores.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import accumulate, islice, pairwise, takewhile
from typing import NamedTuple

from toolkit.core.text import width
from toolkit.kinds.alphametic.long_arithmetic.placement import MOST_DIGITS
from toolkit.kinds.alphametic.syntax import remarks
from toolkit.kinds.alphametic.syntax.context import Context, Fault
from toolkit.kinds.alphametic.syntax.disambiguation import UNDERSCORES, is_underscore
from toolkit.kinds.alphametic.syntax.lexer import (
    REMAINDER,
    REMARK,
    RULE,
    WORD,
    Token,
    cells,
    from_lines,
    implied_sign,
    is_letter,
    lines_of,
    places_of,
)
from toolkit.kinds.alphametic.syntax.working_builder import root_degree
from toolkit.kinds.alphametic.syntax.working_candidates import Candidate, Row

_TAB = 8
_MOST_LINES = 4 * MOST_DIGITS
_MOST_TOKENS = 4 * MOST_DIGITS  # in a line
_FEWEST_ROWS_OF_A_PRODUCT = 4
_VERBS = ("is", "are", "divides")
_UNSIGNED = "there is no times sign; the figure was read as a long multiplication"
_PADS = "the x or + at the end of a partial product is read as padding"
_UNEVEN = "this row has a space between some of its digits, and not others"


class _Line(NamedTuple):
    tokens: list[Token]
    is_rule: bool
    pads: int = 0  # how many marks that pad a partial product were taken from its end

    def row(self, *signs: str) -> Row | None:
        """Its cells, if it has nothing else but perhaps one of these signs at an end."""
        tokens = self.tokens
        if self.is_rule or len(tokens) > _MOST_TOKENS or any(x.text.lower() in _VERBS for x in tokens[1:-1]):
            return None
        if tokens[0].kind in signs and not tokens[0].can_be(WORD):
            return Row.of(tokens[1:])
        return Row.of(tokens[:-1] if tokens[-1].kind in signs and not tokens[-1].can_be(WORD) else tokens)

    @property
    def is_underscores(self) -> bool:
        """Perhaps with the times sign at an end."""
        ends = (self.tokens[0], self.tokens[-1])
        others = [token for token in self.tokens if not is_underscore(token)]
        is_times = all(x in ends and x.can_be("*") and not x.is_star for x in others)
        return is_times and len(others) < len(self.tokens)


def candidates(tokens: Sequence[Token], context: Context) -> Iterator[Candidate]:
    lines = _lines(tokens)
    yield from _division_or_root(lines, context.text)
    yield from _multiplication(lines, context)


# Lines, rules and columns


def _lines(tokens: Sequence[Token]) -> list[_Line]:
    """Underscores are digits if they share a line with anything else, or stand next to a rule."""
    lines = [_Line(line, _is_rule(line)) for line in lines_of(tokens)]
    if any(any(map(is_underscore, line.tokens)) and not line.is_underscores for line in lines):
        return lines
    bare = [line.is_rule or line.is_underscores for line in lines]
    if any(upper and lower for upper, lower in pairwise(bare)):
        return lines
    return [line._replace(is_rule=is_bare) for line, is_bare in zip(lines, bare, strict=True)]


def _is_rule(line: Sequence[Token]) -> bool:
    return any(x.can_be(RULE) and not is_underscore(x) for x in line) or all(x.kind == "-" for x in line)


def _figure(lines: Sequence[_Line], *signs: str) -> list[_Line]:
    """The rows and rules with which the lines start."""
    return list(islice(takewhile(lambda line: line.is_rule or line.row(*signs), lines), _MOST_LINES))


def _rule_places(lines: Sequence[_Line]) -> dict[int, _Line]:
    """The rules, by how many rows stand above each."""
    above = accumulate(0 if line.is_rule else 1 for line in lines)
    return {count: line for count, line in zip(above, lines, strict=True) if line.is_rule}


def _require_true_rules(lines: Sequence[_Line], usual: Collection[int]) -> None:
    """Underscores among the rows are taken for rules only if the rules stand just where they should."""
    rules, rows = _rule_places(lines), sum(not line.is_rule for line in lines)
    underscored = [line for count, line in rules.items() if count and line.is_underscores]
    if underscored and rules.keys() - {0, rows} != set(usual) - {rows}:
        message = "are these underscores a rule or unknown digits? Write a rule with '-', and a digit as '?'"
        raise Fault(underscored[0].tokens[0], message)


def _require_end(lines: Sequence[_Line]) -> None:
    """These lines follow the figure. A rule among them shows that it was not over."""
    if any(line.is_rule for line in lines):
        raise Fault(lines[0].tokens[0], "a row of a working holds one number, and perhaps its sign")


def _indentation(token: Token, text: str) -> str:
    return text[text.rfind("\n", 0, token.start) + 1 : token.start]


def _is_flush(lines: Sequence[_Line], text: str) -> bool:
    """Whether all begin in one column, as they do when pasting has lost the indentation."""
    return len({_indentation(line.tokens[0], text) for line in lines}) == 1


class _Ruler(NamedTuple):
    """Says in which column of the text a cell stands."""

    text: str
    measure: Callable[[str], int]

    def columns(self, row: Row) -> list[int]:
        return [self.column(cell) for token in row.digits for cell in cells(token, self.text)]

    def end(self, row: Row) -> int:
        return self.column(cells(row[-1], self.text)[-1])

    def column(self, cell: Token) -> int:
        *stops, last = _indentation(cell, self.text).split("\t")
        return sum((self.measure(stop) // _TAB + 1) * _TAB for stop in stops) + self.measure(last)


def _rulers(text: str) -> list[_Ruler]:
    """Wide characters are lined up by counting them, or by how they look: nothing says which."""
    by_count = _Ruler(text, lambda piece: len(places_of(piece)))
    if text.isascii() or all(width(line) == by_count.measure(line) for line in text.split("\n")):
        return [by_count]
    return [by_count, _Ruler(text, width)]


def _across(*parts: Token | str) -> list[Token]:
    """Words, with the signs that the layout implies. The last remark tells the parser not to doubt them."""
    start = next(part.start for part in parts if isinstance(part, Token))
    tokens = [implied_sign(part, start) if isinstance(part, str) else part for part in parts]
    return [*tokens, Token(REMARK, remarks.WORKING, start, start)]


def _others(lines: Sequence[_Line], first: int, stop: int) -> list[Token]:
    return from_lines(line.tokens for line in (*lines[:first], *lines[stop:]))


# Long multiplication


def _multiplication(lines: Sequence[_Line], context: Context) -> Iterator[Candidate]:
    text, signs = context.text, ("+", "=", "*")
    first = next((at for at, line in enumerate(lines) if (row := line.row(*signs)) and row.is_number), 0)
    if any(line.is_rule for line in lines[1:first]):
        return
    lines = [*lines[:first], *_unpadded(lines[first:], context)]
    figure = _figure(lines[first:], *signs)
    printed = [line for line in figure if not line.is_rule]
    if not _FEWEST_ROWS_OF_A_PRODUCT <= len(printed) <= 2 * MOST_DIGITS or not _has_signs_of_product(printed):
        return
    rows = [
        Row(cell for token in row for cell in cells(token, text)) for x in printed if (row := x.row(*signs))
    ]
    ruled = _rule_places(figure).keys()
    if 2 not in ruled and _are_all_factors(rows):
        return
    operands, is_signed = _operands(rows, [line for line in figure if line.is_rule or line in printed[:2]])
    if not is_signed and not ruled <= {0, 2, len(rows) - 1, len(rows)}:
        return
    *partials, total = rows[2:]
    flush = _is_flush(printed, text)
    pads = [line.pads for line in printed[2:-1]]
    is_sure = is_signed or any(pads) or (2 in ruled and len(rows) > _FEWEST_ROWS_OF_A_PRODUCT)
    if not is_sure and (flush or len(set(map(_rulers(text)[0].end, partials))) == 1):
        return

    def way(multiplicand: Row, multiplier: Row, ruler: _Ruler) -> list[Token]:
        _require_end(lines[first + len(figure) :])
        _require_true_rules(figure, {2, len(rows) - 1})
        if uneven := next((row for row in (multiplicand, multiplier, *rows[2:]) if not row.is_number), None):
            raise Fault(uneven[0], _UNEVEN)
        edges: Sequence[int | None] = [None] * len(partials)
        if not flush:
            edges = [_edge_above(total, row, ruler) for row in partials]
        elif any(pads):
            edges = pads
        elif len(partials) == multiplier.length:
            edges = range(len(partials))
        added = [part for row, edge in zip(partials, edges, strict=True) for part in ("+", row.word(edge))]
        return _across(multiplicand.word(), "*", multiplier.word(), "=", *added[1:], "=", total.word())

    yield Candidate(
        [partial(way, *pair, ruler) for pair in operands for ruler in _rulers(text)],
        partial(_others, lines, first, first + len(figure)),
        is_sure,
        Fault(rows[1][0], f"is this {rows[1][0].text!r} the times sign or a digit? Write the sign as '×'"),
        is_figure=True,
        is_flush=flush and not any(pads),
        notes=(*[_UNSIGNED] * (not is_signed), *[_PADS] * any(pads)),
    )


def _unpadded(lines: Sequence[_Line], context: Context) -> Sequence[_Line]:
    """The lines without the x or + that pad their partial products, if these can be nothing else."""
    rows = [at for at, line in enumerate(lines[:_MOST_LINES]) if not line.is_rule]
    made = list(lines)
    for at in rows[2:]:
        if not (line := _without_pads(lines[at], context.text)):
            break
        made[at] = line
    padded = [at for at in rows if made[at].pads]
    figure = _figure(made, "+", "=", "*")
    if not padded or all(line.is_rule for line in figure[padded[-1] + 1 :]):
        return lines
    if not _pad_a_product(lines[: len(figure)], [made[at].pads for at in rows[2:]], context.text):
        return lines
    marks = {_places(lines[at], context.text)[-1].text for at in padded}
    if marks == {"+"}:  # one is the sign of its row
        return made if any(made[at].pads > 1 for at in padded) else lines
    places = [place for line in figure if not line.is_rule for place in _places(line, context.text)]
    ends = [_places(lines[at], context.text)[end] for at in rows[:2] for end in (0, -1)]
    alone = {token.start for at in rows[:2] for token in lines[at].tokens if token.is_x}
    signs = [end for end in ends if end.start in alone or end.text == "x"]
    left = [place for place in places if place.is_x]
    letters = {place.text.upper() for place in places if place.kind == WORD and is_letter(place.text[0])}
    stands_out = marks == {"x"} and not any(place.text.islower() for place in places if not place.is_x)
    is_one_too_many = context.options.distinct and len(letters | {"X"}) > context.options.base
    is_no_letter = not left or (len(left) == 1 and left[0] in signs)
    return made if is_no_letter and len(marks) == 1 and (stands_out or is_one_too_many) else lines


def _pad_a_product(figure: Sequence[_Line], pads: Sequence[int], text: str) -> bool:
    """Pads start at the second partial product, grow, and reach to the units."""
    rows = [line for line in figure if not line.is_rule]
    counts = pads[: len(rows) - 3]
    is_product = 2 in _rule_places(figure) or any(x.can_be("*") for row in rows[:2] for x in row.tokens)
    grow = any(counts) and not counts[0] and all(a < b for a, b in pairwise(filter(None, counts)))
    ends = [_places(row, text)[-1] for row, count in zip(rows[2:], [*counts, 1], strict=True) if count]
    is_in_line = any(len(set(map(ruler.column, ends))) == 1 for ruler in _rulers(text))
    return is_product and grow and (is_in_line or _is_flush(rows, text))


def _places(line: _Line, text: str) -> list[Token]:
    return [cell for token in line.tokens for cell in (cells(token, text) if token.kind == WORD else [token])]


def _without_pads(line: _Line, text: str) -> _Line | None:
    """None if it is no row of a figure even then."""
    places = _places(line, text) if len(line.tokens) <= _MOST_TOKENS else []
    pads = len(list(takewhile(lambda place: place.is_x or place.kind == "+", reversed(places))))
    bare = _Line(places[:-pads], False, pads) if 0 < pads < len(places) else line
    return bare if bare.row("+", "=") else None


def _has_signs_of_product(printed: Sequence[_Line]) -> bool:
    """Times only beside the operands, plus only beside the partial products, and = only at the total."""
    operands = all(line.row("*") for line in printed[:2])
    return operands and all(line.row("+") for line in printed[2:-1]) and bool(printed[-1].row("="))


def _are_all_factors(rows: Sequence[Row]) -> bool:
    """Whether it is a plain product of three numbers or more, with a sign for each but one."""
    signs = [cell.text for row in rows for cell in row if cell.can_be("*")]
    before, after = [row[0].text for row in rows[1:-1]], [row[-1].text for row in rows[:-2]]
    return any(ends == [sign] * signs.count(sign) for ends in (before, after) for sign in set(signs))


def _operands(rows: Sequence[Row], signable: Sequence[_Line]) -> tuple[list[tuple[Row, Row]], bool]:
    """The ways to read the first two rows, and whether there is surely a times sign."""
    top, second = rows[:2]
    if any(x.can_be("*") and (line.is_rule or not x.can_be(WORD)) for line in signable for x in line.tokens):
        return [(top, second)], True
    written = "".join(cell.text for row in rows for cell in row)
    unspaced = any(row.length > 1 and not row.is_spaced for row in (top, *rows[2:]))

    def is_surely_times(sign: Token, row: Row) -> bool:
        others = written.replace(sign.text, "", 1)
        stands_out = (
            sign.text not in others if sign.is_star else sign.text.islower() and others == others.upper()
        )
        return stands_out or not row.is_number or (unspaced and row.is_spaced)

    if second[0].can_be("*") and (multiplier := Row.of(second[1:])) and multiplier.is_number:
        is_signed = is_surely_times(second[0], second)
        return [(top, multiplier), (top, second)][: 1 if is_signed else 2], is_signed
    for row in (second, top):
        is_set_off = len(row) > 1 and row[-1].can_be("*") and not row[-2].touches(row[-1])
        if is_set_off and is_surely_times(row[-1], row):
            return [(top, Row(row[:-1])) if row is second else (Row(row[:-1]), second)], True
    return [(top, second)], False


def _edge_above(total: Row, row: Row, ruler: _Ruler) -> int:
    """How many columns short of the product's last digit the row ends."""
    columns = ruler.columns(total)[::-1]
    if ruler.end(row) not in columns:
        raise Fault(row[0], "this row is out of line: it does not end above a digit of the product")
    return columns.index(ruler.end(row))


# Long division and roots

# In these, w is a token that can be a digit. The others are their kinds.
_HEADINGS = [
    r"(?P<factor>w+)[)|](?P<total>w+)(?:\((?P<stepped>w+))?",
    r"(?P<factor>w+)/(?P<total>w+)\\(?P<stepped>w+)",
    r"[√∛](?P<total>[w']+)(?:[(=](?P<stepped>[w']+))?",
    r"(?P<total>w+)[/:](?P<factor>w+)=(?P<stepped>w+)",
]


class _Heading(NamedTuple):
    first: int  # the figure's first line
    line: _Line  # that of the dividend or radicand
    total: Row
    factor: Row | None
    stepped: Row | None


def _division_or_root(lines: Sequence[_Line], text: str) -> Iterator[Candidate]:
    headings = ((at, _heading(lines, at)) for at in range(len(lines) - 1))
    at, heading = next((each for each in headings if each[1]), (0, None))
    if heading is None:
        return
    body = _figure(lines[at + 1 :], "-")
    printed = [line for line in body if not line.is_rule]
    if printed and _is_figure(heading, body, printed):
        flush, stop = _is_flush([heading.line, *printed], text), at + 1 + len(body)
        ways = [
            partial(_subtractions, heading, body, lines[stop:], None if flush else x) for x in _rulers(text)
        ]
        could_be_remainder = body[-1].is_rule and body[-1].is_underscores and len(printed) % 2 == 1
        notes = (UNDERSCORES,) if could_be_remainder else ()
        yield Candidate(
            ways, partial(_others, lines, heading.first, stop), is_figure=True, is_flush=flush, notes=notes
        )


def _heading(lines: Sequence[_Line], at: int) -> _Heading | None:
    tokens = lines[at].tokens
    if len(tokens) > _MOST_TOKENS:
        return None
    kinds = "".join(
        "w" if x.can_be(WORD) and x.kind != "'" else x.kind if len(x.kind) == 1 else "?" for x in tokens
    )
    if not (found := next(filter(None, (re.fullmatch(pattern, kinds) for pattern in _HEADINGS)), None)):
        return None
    parts = {
        name: Row.of(tokens[slice(*found.span(name))]) for name, part in found.groupdict().items() if part
    }
    total, factor, stepped = parts["total"], parts.get("factor"), parts.get("stepped")
    if not total or not all(row and (row.is_number or not factor) for row in parts.values()):
        return None
    first = at
    if first and (lines[first - 1].is_rule or (first > 1 and lines[first - 1].is_underscores)):
        first -= 1
    if first and not stepped and (stepped := lines[first - 1].row()):
        first -= 1
    return _Heading(first, lines[at], total, factor, stepped)


def _is_figure(heading: _Heading, body: Sequence[_Line], printed: Sequence[_Line]) -> bool:
    """Tell it from an equation that runs over several lines, a numbered sum, and a numbered message."""
    is_ruled = len(printed) < len(body)
    if any(token.kind == "=" for token in heading.line.tokens):
        return is_ruled or any(line.row() for line in body)
    if not heading.stepped:
        is_label = heading.factor and len(heading.factor) == 1 and heading.factor[0].text.isdecimal()
        return is_ruled and not is_label
    return (
        is_ruled
        or not heading.factor
        or all(x and x.is_number for x in (heading.stepped, printed[0].row("-")))
    )


def _subtractions(
    heading: _Heading, body: Sequence[_Line], after: Sequence[_Line], ruler: _Ruler | None
) -> list[Token]:
    """With no ruler, the rows' edges say nothing."""
    _require_end(after)
    total, factor, stepped = heading.total, heading.factor, heading.stepped
    rows = _checked_rows(body, heading)
    assert stepped
    sign = heading.line.tokens[0]
    degree = 1 if factor else root_degree(sign.kind, total.groups()[::2], stepped.word())
    edges = _edges_under(total, rows, degree, ruler) if ruler else [None] * len(rows)
    parts: list[Token | str] = [total.word(), "/", factor.word()] if factor else [sign, *total.groups()]
    parts += ["=", stepped.word()]
    for at, (row, edge) in enumerate(zip(rows, edges, strict=True)):
        parts += ["=", row.word()] if at % 2 else [";", "-", row.word(edge)]
    return _across(*parts)


def _checked_rows(body: Sequence[_Line], heading: _Heading) -> list[Row]:
    """Subtracted rows and working rows, by turns."""
    printed = [line for line in body if not line.is_rule]
    _require_true_rules(body, range(1, len(printed), 2))
    if not (stepped := heading.stepped):
        name = "quotient" if heading.factor else "root"
        raise Fault(
            heading.total[0], f"the {name} is missing; write it above, with '?' for each unknown digit"
        )
    rows = [row for line in printed if (row := line.row("-"))]
    marks = [b for a, b in pairwise(stepped[:-1]) if b.can_be(REMAINDER) and not a.touches(b)]
    if marks and not stepped.is_number:
        raise Fault(marks[-1], "write the quotient alone here, and the remainder as the last row")
    if uneven := next((row for row in (stepped, *rows) if heading.factor and not row.is_number), None):
        raise Fault(uneven[0], _UNEVEN)
    if signed := next((line for line in printed[1::2] if not line.row()), None):
        message = (
            "this row has a minus, but a working row belongs here; subtracted and working rows alternate"
        )
        raise Fault(signed.tokens[0], message)
    if stray := next(
        (count for count in _rule_places(body) if count % 2 == 0 and 0 < count < len(rows)), None
    ):
        message = (
            "this row has a rule under it, but a working row belongs here; is one missing, or one too many?"
        )
        raise Fault(rows[stray - 1][0], message)
    return rows


def _edges_under(total: Row, rows: Sequence[Row], degree: int, ruler: _Ruler) -> list[int | None]:
    """How many digits, or groups of digits, short of the total's end each row ends."""
    columns = ruler.columns(total)
    steps = rows[: len(rows) - 1 + len(rows) % 2]  # all but the remainder
    if total.has_apostrophes and not set(map(ruler.end, steps)) <= set(columns[::-degree]):
        columns = list(range(columns[0], columns[0] + len(columns)))  # the rows leave no room for them
    ends = columns[::-degree]
    under = "a digit of the dividend" if degree == 1 else "a group of the radicand's digits"

    def edge(row: Row) -> int:
        if ruler.end(row) not in ends:
            raise Fault(row[0], f"this row is out of line: it does not end under {under}")
        return ends.index(ruler.end(row))

    edges: list[int | None] = [edge(steps[0])]
    for earlier, above, row in zip(steps[::2], steps[1::2], steps[2::2], strict=False):
        if edge(above) != edge(row):
            # The row to blame is the one that is further from where the next digit would put it.
            expected = edge(earlier) - 1
            if abs(edge(above) - expected) > abs(edge(row) - expected):
                raise Fault(above[0], "this row is out of line: it must end with the row under it")
            raise Fault(row[0], "this row is out of line: it must end with the row above it")
        edges += [None, edge(row)]
    for remainder in rows[len(steps) :]:
        if set(remainder.word().text) != {"0"} and edge(remainder):
            raise Fault(remainder[0], "the remainder is out of line: it must end under the last digit")
        edges.append(None)
    return edges
