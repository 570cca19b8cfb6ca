"""Find a long working in a puzzle's text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from toolkit.core.option_values import LARGEST_BASE
from toolkit.kinds.alphametic.tokens import Ambiguous, ambiguous_at
from toolkit.kinds.alphametic.words import WordMaker
from toolkit.kinds.alphametic.working import brackets, one_line, products
from toolkit.kinds.alphametic.working.drafts import Claim, Fault, built
from toolkit.kinds.alphametic.working.layout import lines_of
from toolkit.kinds.alphametic.working.model import Working
from toolkit.kinds.alphametic.working.settling import Settler

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_LONGEST_TEXT = 100_000  # the largest figure fits, and a longer text would be slow to search
_FULL_STOP = re.compile(r"(?<=\S)\.(?=\s*\Z)")
_STOPPED = "the last '.' was read as a full stop; for an unknown digit, write '?'"
_FLUSH = "the rows are not indented, so the figure was read as its one-line form would be"


class Found(NamedTuple):
    working: Working
    rest: str  # the text, with spaces where the working stood
    notes: tuple[str, ...]


def read_working(text: str, words: WordMaker, distinct: bool) -> Found | None:
    """None if there is no long working. Raises `Ambiguous` if there is one that cannot be read."""
    try:
        if text.count(".") == 1 and (stop := _FULL_STOP.search(text)):
            with suppress(Fault):  # the working may need it as a digit
                found = _read(_blanked(text, *stop.span()), words, distinct)
                return found and found._replace(notes=(*found.notes, _STOPPED))
        return _read(text, words, distinct)
    except Fault as fault:
        raise ambiguous_at(words.text, fault.offset, str(fault)) from None


def _read(text: str, words: WordMaker, distinct: bool) -> Found | None:
    settler = Settler(words, distinct)
    for claim in _claims(text, words.text):
        if draft := settler.settled(claim):
            notes = draft.notes
            if draft.layout == "flush left":
                settler.require_one_meaning(draft)
                notes += (_FLUSH,)
            rest = _blanked(text, claim.start, claim.end)
            has_conditions = rest.replace(";", "").replace("&&", "").strip()
            return Found(built(draft, words), rest if has_conditions else "", notes)
    return None


def _blanked(text: str, start: int, end: int) -> str:
    return text[:start] + re.sub(r"[^\n]", " ", text[start:end]) + text[end:]


def looks_like_working(text: str) -> bool:
    """Whether the text is a long working, sound or not."""
    settler = Settler(WordMaker(text, LARGEST_BASE, case_sensitive=False), distinct=False)
    with suppress(Fault, Ambiguous):
        return any(
            claim.is_sure or settler.settled(claim) for claim in _claims(text.translate(_FULL_WIDTH), text)
        )
    return True


def _claims(text: str, typed: str) -> Iterator[Claim]:
    """`typed` is the same text with its wide characters still wide, and so with its columns true."""
    if len(text) > _LONGEST_TEXT:
        return
    lines = lines_of(text)
    yield from brackets.claims(typed, lines)
    yield from products.claims(typed, lines)
    yield from one_line.claims(text)
