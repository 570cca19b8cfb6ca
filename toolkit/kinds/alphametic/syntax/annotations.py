"""Rules for what people put round a puzzle: emphasis, its number, its base, and our own remarks.

Each takes tokens and returns tokens. What it sets aside, it names in a note.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from toolkit.core.errors import PuzzleError
from toolkit.kinds.alphametic.options import checked_base
from toolkit.kinds.alphametic.syntax import remarks
from toolkit.kinds.alphametic.syntax.context import Context, Fault
from toolkit.kinds.alphametic.syntax.lexer import (
    NEWLINE,
    NOTHING,
    OPERATORS,
    RELATION_SIGNS,
    REMARK,
    WORD,
    Token,
    as_phrase,
    first_line,
)

# These match tokens as `as_phrase` writes them.
_LABEL = re.compile(
    r"(?:no \. |[a-z]{1,2} - |[a-z] ?(?:[a-z] ?)?)?[0-9]{1,4} (?P<end>[.:)]) |\( [0-9]{1,3} (?P<closed>\)) "
)
_BASE = re.compile(r"(?:, )?(?:[(\[] (?:in )?base ?(?:- )?([0-9]{1,9}) [)\]]|in base ([0-9]{1,9})) (?:\. )?")
_LONGEST_LABEL = 5  # in tokens
_LONGEST_BASE = 8


def refuse_emphasis(tokens: Sequence[Token]) -> None:
    """Markdown's `**A + B = C**` could also be a puzzle with unknown digits."""
    if not tokens or tokens[0].text not in ("*", "_"):
        return
    marks = [at for at, token in enumerate(tokens) if token.text in ("*", "_")]
    size = len(marks) // 2
    inner = tokens[size:-size]
    if 0 < size <= 3 and marks == [*range(size), *range(len(tokens) - size, len(tokens))] and inner:
        hugs = tokens[size - 1].touches(inner[0]) and inner[-1].touches(tokens[-size])
        if hugs and (inner[0].text[0] + inner[-1].text[-1]).isalpha() and "=" in [x.kind for x in inner]:
            raise Fault(
                tokens[0], "are these marks emphasis or unknown digits? Drop them, or write each as '?'"
            )


def without_label(tokens: Sequence[Token], context: Context) -> Sequence[Token]:
    """`12.`, `C-3.` or `(4)` before the puzzle. `1. + 2.` starts with a word, and `7) ABC` is a division."""
    for size in range(2, min(_LONGEST_LABEL + 1, len(tokens))):
        label, rest = tokens[:size], tokens[size:]
        if not (found := _LABEL.fullmatch(as_phrase(label))) or label[-1].touches(rest[0]):
            continue
        if not all(a.touches(b) or a.text == "." for a, b in pairwise(label)):
            continue
        is_bracketed = found["closed"] or found["end"] == ")"
        if is_bracketed and not any(token.kind in RELATION_SIGNS for token in first_line(rest)):
            continue
        if _starts_a_puzzle(rest):
            context.note(f"{context.quoted(label[0], label[-1])} is taken as the puzzle's number")
            return rest[1:] if rest[0].kind == NEWLINE else rest
    return tokens


def _starts_a_puzzle(tokens: Sequence[Token]) -> bool:
    first, second = (*tokens, NOTHING)[:2]
    if first.kind == NEWLINE:  # `1.` on a line of its own could be a row, if other rows have dots
        return second.text[:1].isalpha() and not any(token.kind == "." for token in tokens[:-1])
    is_times = first.is_x and second.kind in (WORD, ".") and not first.touches(second)
    is_keyword = first.text.lower() in ("is", "mod") and second.kind == WORD and not second.is_x
    return not is_times and not is_keyword and first.kind not in (*OPERATORS, ")", "|")


def without_base(tokens: Sequence[Token], context: Context) -> tuple[Sequence[Token], int | None]:
    """`(base 11)` or `in base 11` at the end of a line. It becomes the context's option."""
    for at in (at for at, token in enumerate(tokens) if token.text[:4].lower() == "base"):
        end = at + len(first_line(tokens[at : at + _LONGEST_BASE]))
        for start in range(max(at - 3, 0), at):
            before, first = tokens[start - 1] if start else NOTHING, tokens[start]
            found = _BASE.fullmatch(as_phrase(tokens[start:end]))
            if found and (first.kind == "," or not before.touches(first)):
                base = _stated_base(int(found[1] or found[2]), first, context)
                kept = [*tokens[:start], *tokens[end + (before.kind == NEWLINE) :]]
                return kept[:-1] if kept and kept[-1].kind == NEWLINE else kept, base
    return tokens, None


def _stated_base(base: int, place: Token, context: Context) -> int:
    try:
        checked_base(base)
    except PuzzleError as error:
        raise Fault(place, str(error)) from None
    if context.options.base not in (10, base):
        raise Fault(place, f"the puzzle says base {base}, but the option says {context.options.base}")
    context.options = replace(context.options, base=base)
    return base


def with_remarks(tokens: Sequence[Token], context: Context) -> Sequence[Token]:
    """Each remark that the printer puts after a long working becomes one token."""
    made: list[Token] = []
    opening = None
    for token in tokens:
        made.append(token)
        if token.kind == "(":
            opening = len(made) - 1
        elif token.kind == ")" and opening is not None:
            start = made[opening].start
            if remarks.is_remark(text := " ".join(context.text[start + 1 : token.start].lower().split())):
                made[opening:] = [Token(REMARK, text, start, token.end)]
            opening = None
    return made
