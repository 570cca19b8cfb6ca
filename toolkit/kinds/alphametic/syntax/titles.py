"""The rule for titles: a first line is one if the rest reads without it, and it cannot well be a row."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from toolkit.kinds.alphametic.syntax.context import Context, Fault
from toolkit.kinds.alphametic.syntax.lexer import (
    NEWLINE,
    OPERATORS,
    RELATION_SIGNS,
    RULE,
    WORD,
    Tokens,
    first_line,
    lines_of,
    places_of,
)
from toolkit.kinds.alphametic.syntax.vocabulary import BASE_NAMES, sets_a_condition

Parsed = TypeVar("Parsed")

_MOST_LINES = 3
_MOST_WORDS = 4
_MOST_TOKENS = 100  # a row may have as many


def parse_under_titles(
    parse: Callable[[Tokens, Context], Parsed], tokens: Tokens, context: Context, room: int = _MOST_LINES
) -> Parsed:
    line = first_line(tokens[:_MOST_TOKENS])
    if not room or not line or len(line) + 1 >= len(tokens) or tokens[len(line)].kind != NEWLINE:
        return parse(tokens, context)
    rest, has_gap = tokens[len(line) + 1 :], len(tokens[len(line)].text) > 1
    words, quoted = context.text[line[0].start : line[-1].end].split(), context.quoted(line[0], line[-1])

    def untitled() -> Parsed:
        branch = context.branch()
        branch.note(f"{quoted} is taken as a title, and set aside")
        return parse_under_titles(parse, rest, branch, room - 1)

    runs_on = (
        rest[0].kind in (*OPERATORS, RULE) and not rest[0].is_star and not (has_gap and rest[0].kind == "+")
    )
    if runs_on or not all(token.can_be(WORD) or token.kind in (":", "!") for token in line):
        return parse(tokens, context)
    if not _could_be_a_row(line, words):
        if not _could_be_a_title(line, words, has_gap):
            return parse(tokens, context)
        with suppress(Fault):
            return parse(tokens, context.branch())  # it was a condition, such as `A is odd`
        parsed = untitled()
        _refuse_a_condition(line, words)
        return parsed

    # A blank line says nothing where every line has one under it.
    gaps = {len(token.text) for token in rest if token.kind == NEWLINE}
    is_apart = has_gap and (not gaps or 1 in gaps)
    is_styled = len(words) == 1 and not context.options.case_sensitive and _is_in_another_case(line, rest)
    is_out_of_line = _is_out_of_line(line, rest, context.text)
    if not (is_apart or is_styled or is_out_of_line) or (rest[0].kind == "+" and not is_styled):
        return parse(tokens, context)
    as_a_row = as_a_title = None
    noted = context.branch()
    noted.note(f"{quoted} is read as a row, not a title")
    with suppress(Fault):
        as_a_row = parse(tokens, noted)
    with suppress(Fault):
        as_a_title = untitled()
    # One sign is enough if it cannot be a row. If it can, that takes two.
    is_sure = (is_apart or is_styled) if as_a_row is None else is_apart + is_styled + is_out_of_line > 1
    if as_a_title is not None and is_sure:
        _refuse_a_condition(line, words)
        return as_a_title
    if as_a_title is None or as_a_row is None:
        return parse(tokens, context)
    if is_apart:
        raise Fault(line[0], "is this line a title or a row? Leave it out, or close the gap under it")
    return as_a_row


def _could_be_a_row(line: Tokens, words: Sequence[str]) -> bool:
    is_one_word = len(words) == 1 or all(len(places_of(word)) == 1 for word in words)
    return is_one_word and all(token.can_be(WORD) for token in line)


def _could_be_a_title(line: Tokens, words: Sequence[str], has_gap: bool) -> bool:
    """A few words, none of them the puzzle's. In capitals it needs a gap or a colon too."""
    is_capitals = "".join(words).isupper()
    has_a_word = any(token.text.isalpha() and len(token.text) > 1 for token in line)
    names_a_word = not is_capitals and any(word.isupper() and len(word) > 1 for word in words)
    has_times = any(word in ("x", "X", "*") for word in words)
    is_marked = has_gap or not is_capitals or line[-1].kind == ":"
    return len(words) <= _MOST_WORDS and has_a_word and is_marked and not (names_a_word or has_times)


def _refuse_a_condition(line: Tokens, words: Sequence[str]) -> None:
    """Dropping `Octal` or `No leading zeros` would change the puzzle."""
    if any(token.text.lower() in BASE_NAMES for token in line):
        raise Fault(line[0], "if this line names the base, write that after the puzzle, as (base 8)")
    asks = words[0].lower() in ("find", "what") and len(words[-1].strip("?:.")) == 1
    if asks or (len(words) > 1 and any(sets_a_condition(word.strip(":!?")) for word in words)):
        message = "if this line is only a title, leave it out; if not, write it as a condition or an option"
        raise Fault(line[0], message)


def _is_in_another_case(line: Tokens, rest: Tokens) -> bool:
    """Whether it has small letters, and the next rows have none."""
    title = "".join(token.text for token in line if token.text.isalpha())
    rows = "".join(token.text for row in lines_of(rest)[:3] for token in row if not token.is_x)
    has_capitals = rows != rows.lower()
    return len(title) > 2 and rows == rows.upper() and (title.istitle() or (title.islower() and has_capitals))


def _is_out_of_line(line: Tokens, rest: Tokens, text: str) -> bool:
    """Whether the rows end in one column, as the total does, and it ends in none of theirs."""
    rows = [
        row for row in lines_of(rest) if not any(x.kind in (RULE, *RELATION_SIGNS) for x in row[1:] or row)
    ]
    if not rows:
        return any(token.kind in RELATION_SIGNS for token in rest)
    edges = Counter(_edge(row, text) for row in rows)
    return _edge(line, text) not in edges and edges[_edge(rows[-1], text)] >= max(
        len(rows) - _MOST_LINES + 1, 3
    )


def _edge(line: Tokens, text: str) -> int:
    return len(text[text.rfind("\n", 0, line[0].start) + 1 : line[-1].end].expandtabs())
