"""The clues printed with a cryptogram: `Clue: D equals M`, or `x=g, k=e`."""

import re

_LETTER = r"""["'“‘]?([^\W\d_])["'”’]?"""
_MEANS = r"(?:=|->|→|\b(?:equals|stands for|represents|means|is)\b)"
_CLUE = re.compile(rf"(?<![^\W_]){_LETTER} ?{_MEANS} ?{_LETTER}(?![^\W_])", re.IGNORECASE)
_CLUES = rf"{_CLUE.pattern}(?:(?:[,;& ]|\band\b)+{_CLUE.pattern})*+[.)\] ]*$"
_LABEL = r"[(\[]?\b(?:today['’]?s )?(?:crypto\w{1,9} )?(?:clues?|hints?|key|given)\b ?[:\-–—]? ?"
_LABELLED = re.compile(_LABEL + rf"(?:[(\[]?{_CLUES})", re.IGNORECASE)
_WHOLE_LINE = re.compile(rf"[(\[]?{_CLUES}", re.IGNORECASE)
_BARE_LABEL = re.compile(r"(?:today['’]?s )?(?:crypto\w{1,9} )?(?:clues?|hints?) ?:", re.IGNORECASE)
# After text, and with no label, only a form that no sentence or equation has counts as a clue.
_TRAILING = re.compile(rf"(?:[(\[](?=. ?=)|(?<=[.!?\"”] )(?=. ?=)|(?<=\w )(?=\w=\w)){_CLUES}", re.IGNORECASE)
_LONGEST_CLUES = 600


def take_clues(text: str) -> tuple[str, list[tuple[str, str]]]:
    """The message without its clues, and the clues as (cipher, plain) pairs."""
    kept, clues = [], []
    for line in text.split("\n"):
        words = line.split()
        spaced = " ".join(words)
        tail = max(0, len(spaced) - _LONGEST_CLUES)
        found = _WHOLE_LINE.match(spaced, 0, _LONGEST_CLUES) or _LABELLED.search(spaced, tail)
        if not found and len(words) > 3 and "=" in spaced:
            found = _TRAILING.search(spaced, tail)
        if found:
            clues += _CLUE.findall(found[0])
            if before := spaced[: found.start()].rstrip():
                kept.append(before)
        elif not _BARE_LABEL.fullmatch(spaced):
            kept.append(line.rstrip())
    return "\n".join(kept).strip(), clues
