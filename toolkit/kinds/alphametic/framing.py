"""What people put round an alphametic: a number before it, its base after it, or LaTeX."""

import re
from typing import NamedTuple

from toolkit.core.errors import PuzzleError
from toolkit.core.option_values import checked_base
from toolkit.kinds.alphametic.latex import from_latex, is_latex
from toolkit.kinds.alphametic.tokens import ambiguous_at

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
# `1. x AB` and `1. + 2.` start with a number that has an unknown digit, and `7) ABC` is a division.
_LABEL = re.compile(
    r"\s*(?P<label>(?:[A-Za-z]{1,2}-?|No\. ?)?[0-9]{1,4}(?:[.:]|\)(?=.*=))|\([0-9]{1,3}\)(?=.*=))"
    r"(?:[ \t]+(?![xX] +[\w?.])(?=[^\s+\-−–*×÷/%^=<>)|│])|[ \t]*\n(?=\s*[^\W\d_][^.]*\.?\s*\Z))"
)
_BASE = re.compile(
    r"(?<![^\s,])(?:[(\[] ?(?:in )?base[ -]?([0-9]{1,9}) ?[)\]]|in base ([0-9]{1,9}))\.?[ \t]*$",
    re.IGNORECASE | re.MULTILINE,
)


class Framed(NamedTuple):
    text: str  # what errors quote
    plain: str  # the same, character for character, with the frame blanked
    base: int | None
    notes: list[str]


def unframed(text: str, base: int) -> Framed:
    """`base` is the option, which a base in the text must not contradict."""
    if is_latex(text):
        text = from_latex(text)
    plain, notes, stated = _with_latin_x(text.translate(_FULL_WIDTH)), [], None
    if label := _LABEL.match(plain):
        plain = _blanked(plain, *label.span("label"))
        notes.append(f"'{label['label']}' is taken as the puzzle's number")
    if found := _BASE.search(plain):
        try:
            stated = checked_base(int(found[1] or found[2]))
        except PuzzleError as error:
            raise ambiguous_at(text, found.start(), str(error)) from None
        if base not in (10, stated):
            raise ambiguous_at(
                text, found.start(), f"the puzzle says base {stated}, but the option says {base}"
            )
        start = found.start()
        plain = _blanked(plain, start - 2 if plain[:start].endswith(", ") else start, found.end())
    return Framed(text, plain, stated, notes)


def _with_latin_x(text: str) -> str:
    """A Cyrillic keyboard's small х, standing alone among capitals, is the sign for times."""
    if "х" in text and text.replace("х", "").isupper():
        return re.sub("(?<=\\s)х(?=\\s)", "x", text)
    return text


def _blanked(text: str, start: int, end: int) -> str:
    return text[:start] + " " * (end - start) + text[end:]
