"""The clues printed with a cryptogram: `Clue: D equals M`, or `x=g, k=e`."""

import re
from typing import NamedTuple

_LETTER = r"""["'“‘]?([^\W\d_])["'”’]?"""
_SIGNS = r"=|->|→|\b(?:equals|stands for|represents)\b"
_CLUE = rf"(?<![^\W_]){_LETTER} ?(?:{_SIGNS}) ?{_LETTER}(?![^\W_])"
_ANY_CLUE = _CLUE.replace(_SIGNS, _SIGNS + r"|\b(?:is|means)\b")  # after a label, where it cannot be cipher
_CLUES = rf"[(\[]?{_CLUE}(?:(?:[,;& ]|\band\b)+{_CLUE})*+[.)\] ]*$"
_LABEL = r"[(\[]?\b(?:today['’]?s )?(?:crypto\w{1,9} )?(?:clues?|hints?)\b"
_LABELLED = rf"{_LABEL}(?: ?:| ?(?:[-–—]|is)? ?(?={_CLUE})).*|\b(?:key|given):? {_CLUES}"
# After text, and with no label, only a form that no sentence or equation has counts as a clue.
_TRAILING = rf"(?:(?=[(\[]. ?=)|(?<=[.!?\"”] )(?=. ?=)|(?<=\w )(?=\w=\w)){_CLUES}"
_LONGEST_CLUES = 600


class Clued(NamedTuple):
    message: str
    clues: list[tuple[str, str]]  # cipher, then plain
    unread: list[str]  # labelled as a clue, but naming no letter


def take_clues(text: str) -> Clued:
    kept, clues, unread = [], [], []
    for line in text.split("\n"):
        spaced = " ".join(line.split())
        if found := _clue_text(spaced):
            pairs = re.findall(_ANY_CLUE, found, re.IGNORECASE)
            clues += pairs
            unread += [found] * (not pairs and not found.endswith(":"))
            kept += [spaced.removesuffix(found).rstrip()] * (found != spaced)
        else:
            kept.append(line.rstrip())
    return Clued("\n".join(kept).strip(), clues, unread)


def _clue_text(line: str) -> str | None:
    """The end of the line that holds clues, if any does."""
    if not re.search("=|->|→|equals|stands for|represents|clue|hint", line, re.IGNORECASE):
        return None
    tail = max(0, len(line) - _LONGEST_CLUES)
    found = re.compile(_LABELLED, re.IGNORECASE).search(line, tail)
    if not found and not tail:
        found = re.match(_CLUES, line, re.IGNORECASE)
    if not found and line.count(" ") > 2:
        found = re.compile(_TRAILING, re.IGNORECASE).search(line, tail)
    return found[0] if found else None
