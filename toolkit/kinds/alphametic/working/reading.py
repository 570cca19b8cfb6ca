"""Find a long working in a puzzle's text, and settle on one reading of it or refuse it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from toolkit.kinds.alphametic.tokens import Ambiguous, ambiguous_at
from toolkit.kinds.alphametic.words import WordMaker
from toolkit.kinds.alphametic.working import brackets, one_line, products
from toolkit.kinds.alphametic.working.cells import clash, padding_facts, placements
from toolkit.kinds.alphametic.working.drafts import Claim, Draft, Fault, built
from toolkit.kinds.alphametic.working.layout import lines_of
from toolkit.kinds.alphametic.working.model import Placement, Working
from toolkit.kinds.alphametic.working.shape import shaped_placements
from toolkit.kinds.alphametic.working.trying import Trials

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_LARGEST_BASE = 64
_FULL_STOP = re.compile(r"(?<=\S)\.(?=\s*\Z)")
_STOPPED = "the last '.' was read as a full stop; for an unknown digit, write '?'"
_PADDED = "the partial products were read as padded on the right with zeros"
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
    reader = _Reader(words, distinct)
    for claim in _claims(text, words.text):
        if draft := reader.settled(claim):
            notes = draft.notes
            if draft.layout == "flush left":
                reader.require_one_meaning(draft)
                notes += (_FLUSH,)
            rest = _blanked(text, claim.start, claim.end)
            has_conditions = rest.replace(";", "").replace("&&", "").strip()
            return Found(built(draft, words), rest if has_conditions else "", notes)
    return None


def _blanked(text: str, start: int, end: int) -> str:
    return text[:start] + re.sub(r"[^\n]", " ", text[start:end]) + text[end:]


def looks_like_working(text: str) -> bool:
    """Whether the text is a long working, sound or not."""
    reader = _Reader(WordMaker(text, _LARGEST_BASE, case_sensitive=False), distinct=False)
    with suppress(Fault, Ambiguous):
        return any(
            claim.is_sure or reader.settled(claim) for claim in _claims(text.translate(_FULL_WIDTH), text)
        )
    return True


def _claims(text: str, typed: str) -> Iterator[Claim]:
    """`typed` is the same text with its wide characters still wide, and so with its columns true."""
    lines = lines_of(text)
    yield from brackets.claims(typed, lines)
    yield from products.claims(typed, lines)
    yield from one_line.claims(text)


class _Reader:
    def __init__(self, words: WordMaker, distinct: bool) -> None:
        self._words, self._distinct = words, distinct

    def _tried(self, draft: Draft) -> Working:
        return built(draft, copy(self._words))

    def settled(self, claim: Claim) -> Draft | None:
        """The one reading with a sound shape."""
        sound: dict[Working, Draft] = {}
        faults: list[Exception] = []
        for reading in claim.readings:
            try:
                draft = self._plain_or_padded(reading())
                sound.setdefault(self._tried(draft), draft)
            except (Fault, Ambiguous) as fault:
                faults.append(fault)
        if not sound:
            if claim.is_sure:
                raise faults[0]
            return None
        if claim.doubt:
            raise claim.doubt
        first, *others = sound.values()
        if others:
            raise claim.two_readings or Fault(first.total.offset, "the columns can be lined up in two ways")
        return first

    def _plain_or_padded(self, draft: Draft) -> Draft:
        try:
            self._tried(draft)
        except Fault:
            if padded := self._padded(draft):
                return padded
            raise
        return draft

    def _padded(self, draft: Draft) -> Draft | None:
        """The draft with the ends of its rows taken for zeros, if they can be."""
        if draft.operation != "multiplication" or draft.layout == "one line":
            return None
        steps = draft.steps if draft.layout == "columns" else [step._replace(edge=0) for step in draft.steps]
        padded = replace(draft, steps=steps, padded=True, notes=(*draft.notes, _PADDED))
        with suppress(Fault):
            working = self._tried(padded)
            if any(self._is_padding(working, placement) for placement in shaped_placements(working)):
                return padded
        return None

    def _is_padding(self, working: Working, placement: Placement) -> bool:
        """Whether the ends of the rows are padding as people write it, and not rows that have slipped."""
        facts = list(padding_facts(working, placement))
        if not facts or clash(working, facts, self._distinct):
            return False
        placed = list(zip(working.steps, placement, strict=True))
        # Some write the 0 for a skipped digit at the end of the next row, and pad no other.
        after_rows = [0, *(place + 1 for place in placement)]
        if all(step.edge == start for (step, _), start in zip(placed, after_rows, strict=False)):
            is_regular = True
        else:
            is_regular = not any(step.edge for step in working.steps)
        if any(not str(fact.cell).startswith("?") for fact in facts):
            return is_regular
        assert working.factor
        return is_regular and any(len(step.row.places) > len(working.factor.places) + 1 for step, _ in placed)

    def require_one_meaning(self, draft: Draft) -> None:
        """Refuse a figure with no indentation, if two ways to indent it may both have solutions."""
        trials, working = Trials(self._distinct), self._tried(draft)
        if not draft.padded and (padded := self._padded(draft)):
            other = self._tried(padded)
            if any(trials.may_have_solution(other, each) for each in placements(other, self._distinct)):
                message = "the rows are not indented, so the end of this one may be a digit or padding"
                raise Fault(draft.steps[-1].row.offset, f"{message}; indent them as they were printed")
        options = placements(working, self._distinct)
        if len(options) > 1 and not draft.padded:
            solvable = list(islice((each for each in options if trials.may_have_solution(working, each)), 2))
            if len(solvable) > 1:
                at = next(at for at, (one, two) in enumerate(zip(*solvable, strict=True)) if one != two)
                name = working.names.stepped
                message = f"the rows are not indented, and this one fits two digits of the {name}"
                raise Fault(
                    draft.steps[at].row.offset, f"{message}; indent them, or write the working on one line"
                )
