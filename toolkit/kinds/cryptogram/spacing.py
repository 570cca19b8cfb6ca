"""Letters printed with spaces between them, and wider gaps between words: `X Y Z   A B`."""

import re

_LETTER = r"[^\W\d_]"
_GAP_BETWEEN_LETTERS = re.compile(rf"(?<={_LETTER})[ \t]+(?={_LETTER})")
_TOUCHING_LETTERS = re.compile(rf"{_LETTER}{_LETTER}")
_FEWEST_LETTERS = 4


def closed_up(text: str, *, needs_wider_gaps: bool) -> str | None:
    """The text with its words closed up, if all its letters stand apart."""
    if _TOUCHING_LETTERS.search(text):
        return None
    text = text.replace("\t", " " * 8)
    widths = {len(gap) for gap in _GAP_BETWEEN_LETTERS.findall(text)}
    if not widths or sum(map(str.isalpha, text)) < _FEWEST_LETTERS:
        return None
    narrow = min(widths)
    text = "\n".join(line.strip() for line in text.split("\n"))
    word_gap = re.compile(rf" *[/|] *| {{{narrow + 1},}}")
    if needs_wider_gaps and not word_gap.search(text):
        return None
    return " ".join(part.replace(" ", "") for part in word_gap.split(text))
