"""The lines of a figure: which are rules and which are rows, and the columns that their cells stand in."""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from toolkit.core.text import APOSTROPHES, DASHES, width
from toolkit.kinds.alphametic.tokens import places_of
from toolkit.kinds.alphametic.working.drafts import TIMES_SIGNS, Fault, Written
from toolkit.kinds.alphametic.working.shape import MOST_DIGITS

MINUS_SIGNS = "-" + DASHES

_STROKES = rf"-=~─━═¯‾{DASHES}"
_RULE = re.compile(rf"[┌╭+,.xX*{TIMES_SIGNS}]?[{_STROKES}\s]+[xX*{TIMES_SIGNS}]?")
_UNDERSCORES = re.compile(rf"[xX{TIMES_SIGNS}]?\s*_[_\s]*[xX{TIMES_SIGNS}]?")
_SENTENCE = re.compile(r"(?i)\S\s+is\s+\S")
_LONGEST_LINE = 16 * MOST_DIGITS
_TAB = 8


class Line(NamedTuple):
    written: Written
    start: int  # the offset of the line itself, before its indentation
    is_rule: bool

    def row(self, signs: str) -> Written | None:
        """Its cells, if it has nothing else but perhaps one of these signs at an end."""
        written = self.written
        if self.is_rule or len(written.text) > _LONGEST_LINE or _SENTENCE.search(written.text):
            return None
        if written.text[0] in signs:
            written = written.cut(1)
        elif written.text[-1] in signs:
            written = written.cut(0, -1)
        return written if written.has_only_cells else None


def lines_of(text: str) -> list[Line]:
    """The lines that are not blank."""
    lines = []
    for found in re.finditer(r"[^\n]+", text):
        if (written := Written.trimmed(found[0], found.start())).text:
            lines.append(Line(written, found.start(), _is_rule(written.text)))
    if not _has_rules_of_underscores(lines):
        return lines
    return [line._replace(is_rule=line.is_rule or is_underscores(line)) for line in lines]


def _has_rules_of_underscores(lines: Sequence[Line]) -> bool:
    """They are digits if they share a line with anything else, or stand next to a rule."""
    if any("_" in line.written.text and not is_underscores(line) for line in lines):
        return False
    bare = [line.is_rule or is_underscores(line) for line in lines]
    return not any(upper and lower for upper, lower in pairwise(bare))


def rule_places(lines: Sequence[Line]) -> dict[int, Line]:
    """The rules, by how many rows stand above each."""
    above = accumulate(0 if line.is_rule else 1 for line in lines)
    return {count: line for count, line in zip(above, lines, strict=True) if line.is_rule}


def require_true_rules(lines: Sequence[Line], usual: Collection[int]) -> None:
    """Underscores among the rows are taken for rules only if the rules stand just where they should."""
    rules, rows = rule_places(lines), sum(not line.is_rule for line in lines)
    underscored = [line for count, line in rules.items() if count and is_underscores(line)]
    if underscored and rules.keys() - {0, rows} != set(usual) - {rows}:
        message = "are these underscores a rule or unknown digits? Write a rule with '-', and a digit as '?'"
        raise Fault(underscored[0].written.offset, message)


def _is_rule(text: str) -> bool:
    # A lone stroke beside `*` or `x` is a minus and a digit.
    strokes = len(re.findall(f"[{_STROKES}]", text))
    return bool(_RULE.fullmatch(text)) and (strokes > 1 or len(text) == 1)


def is_underscores(line: Line) -> bool:
    return len(line.written.text) <= _LONGEST_LINE and bool(_UNDERSCORES.fullmatch(line.written.text))


def require_end(lines: Sequence[Line]) -> None:
    """These lines follow the figure. A rule among them shows that it was not over."""
    if any(line.is_rule for line in lines):
        raise Fault(lines[0].written.offset, "a row of a working holds one number, and perhaps its sign")


class Ruler(NamedTuple):
    """Says in which column of the text a cell stands."""

    text: str
    measure: Callable[[str], int]

    def column(self, offset: int) -> int:
        *stops, last = self.text[self.text.rfind("\n", 0, offset) + 1 : offset].split("\t")
        return sum((self.measure(stop) // _TAB + 1) * _TAB for stop in stops) + self.measure(last)

    def columns(self, written: Written) -> list[int]:
        columns, offset = [], written.offset
        for place in places_of(written.text):
            if not place.isspace() and place not in APOSTROPHES:
                columns.append(self.column(offset))
            offset += len(place)
        return columns


def rulers(text: str) -> list[Ruler]:
    """Wide characters are lined up by counting them, or by how they look: nothing says which."""
    by_count = Ruler(text, lambda piece: len(places_of(piece)))
    if text.isascii() or all(width(line) == by_count.measure(line) for line in text.split("\n")):
        return [by_count]
    return [by_count, Ruler(text, width)]


def is_flush(lines: Sequence[Line], text: str) -> bool:
    """Whether all begin in one column, as they do when pasting has lost the indentation."""
    return len({text[line.start : line.written.offset] for line in lines}) == 1
