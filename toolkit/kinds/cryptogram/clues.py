"""The clues printed with a cryptogram: `Clue: D equals M`, or `x=g, k=e`."""

import re
from collections.abc import Callable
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
_SYMBOL_CLUE = rf"(?<![^ :])(\S) ?(?:{_SIGNS}|\bis\b) ?{_LETTER}(?![^\W_])"
_IS = rf" ?(?:{_SIGNS}|:|\bis\b) ?"
_SIGNED_NUMBER_CLUE = rf"(?<![^\W_])(?:([0-9]+){_IS}{_LETTER}|{_LETTER} ?= ?([0-9]+))(?![^\W_])"
_BARE_NUMBER_CLUE = rf"([0-9]+) {_LETTER}"
_NUMBER_CLUE = rf"{_SIGNED_NUMBER_CLUE}|\b{_BARE_NUMBER_CLUE}$"
_NUMBER_CLUES = (
    rf"(?:{_LABEL}|[(\[]?\b(?:starters?|starter letters?|given|key)\b) ?:.*"
    rf"|(?:^|[(\[]){_SIGNED_NUMBER_CLUE}(?:(?:[,;& ]|\band\b)+{_SIGNED_NUMBER_CLUE})*+[.,;)\] ]*$"
)
_SQUARE = re.compile(r"-?[0-9]+|[#.■█xX*_-]{1,3}|null")
_LONGEST_CLUES = 600


class Clued(NamedTuple):
    message: str
    clues: list[tuple[str, str]]  # cipher, then plain
    unread: list[str]  # labelled as a clue, but naming no letter


def take_clues(text: str, labelled_only: bool = False) -> Clued:
    """`labelled_only` is for a cipher in which `=` may be a symbol, and any symbol may have a clue."""
    if labelled_only:
        return _take(text, _labelled_text, _SYMBOL_CLUE)
    return _take(text, _clue_text, _ANY_CLUE)


def take_number_clues(text: str) -> Clued:
    """Clues such as `5=F`, `F = 5` and `5 f`. A line that starts with `#` and has no row is a comment."""
    lines = [line for line in text.split("\n") if not _is_comment(line)]
    lines = [line.partition("#")[0] if re.match(r"[^#]*=", line) else line for line in lines]
    message, clues, unread = _take("\n".join(lines), _number_clue_text, _NUMBER_CLUE)
    return Clued(message, [(a, b) if a.isdigit() else (b, a) for a, b in clues], unread)


def _is_comment(line: str) -> bool:
    """A row of a codeword can start with `#` too."""
    if not line.lstrip().startswith("#"):
        return False
    fields = re.split(r"[,;|\s]+", line.strip())
    return "=" in line or 3 * sum(bool(_SQUARE.fullmatch(field)) for field in fields) <= 2 * len(fields)


def _take(text: str, clue_text: Callable[[str], str | None], clue: str) -> Clued:
    kept, clues, unread = [], [], []
    for line in text.split("\n"):
        spaced = " ".join(line.split())
        if not (found := clue_text(spaced)):
            kept.append(line.rstrip(" "))
            continue
        pairs = [tuple(filter(None, groups)) for groups in re.findall(clue, found, re.IGNORECASE)]
        clues += [(cipher, plain) for cipher, plain in pairs]
        if not pairs and not found.endswith(":"):
            unread.append(found)
        if found != spaced:
            kept.append(_before(line, found))
    return Clued("\n".join(kept).strip("\n"), clues, unread)


def _before(line: str, ending: str) -> str:
    """The line without its ending, and with its own spacing, which may be what parts its words."""
    visible = [at for at, each in enumerate(line) if not each.isspace()]
    return line[: visible[-len(ending.replace(" ", ""))]].rstrip()


def _labelled_text(line: str) -> str | None:
    return line if re.match(rf"{_LABEL} ?:", line, re.IGNORECASE) else None


def _number_clue_text(line: str) -> str | None:
    if not re.search(r"[^\W\d_]", line):
        return None
    tail = max(0, len(line) - _LONGEST_CLUES)
    found = re.compile(_NUMBER_CLUES, re.IGNORECASE).search(line, tail)
    if not found and not tail:
        found = re.fullmatch(_BARE_NUMBER_CLUE, line)
    return found[0] if found else None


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
