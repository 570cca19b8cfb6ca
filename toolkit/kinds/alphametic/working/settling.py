"""Choose among the ways to read a working, or refuse to."""

from contextlib import suppress
from copy import copy
from dataclasses import replace
from itertools import islice

from toolkit.kinds.alphametic.tokens import Ambiguous
from toolkit.kinds.alphametic.words import WordMaker
from toolkit.kinds.alphametic.working.cells import clash, is_unknown, padding_facts, placements
from toolkit.kinds.alphametic.working.drafts import Claim, Draft, Fault, built
from toolkit.kinds.alphametic.working.model import Placement, Working
from toolkit.kinds.alphametic.working.shape import shaped_placements
from toolkit.kinds.alphametic.working.trying import Trials

_PADDED = "the partial products were read as padded on the right with zeros"
_NOT_INDENTED = "the rows are not indented"


class Settler:
    def __init__(self, words: WordMaker, distinct: bool) -> None:
        self._words, self._distinct = words, distinct
        self._trials = Trials(distinct)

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
                raise claim.doubt or faults[0]
            return None
        if claim.doubt:
            raise claim.doubt
        first, *others = sound.values()
        if others:
            raise claim.two_readings or Fault(first.total.offset, "the columns can be lined up in two ways")
        return first

    def require_one_meaning(self, draft: Draft) -> None:
        """Refuse a figure with no indentation, if two ways to indent it may both have solutions."""
        if draft.padded:
            return
        if (padded := self._padded(draft)) and self._may_have_solution(self._tried(padded)):
            message = f"{_NOT_INDENTED}, so the end of this one may be a digit or padding"
            raise Fault(draft.steps[-1].row.offset, f"{message}; indent them as they were printed")
        working = self._tried(draft)
        if len(options := placements(working, self._distinct)) == 1:
            return
        solvable = list(islice((x for x in options if self._trials.may_have_solution(working, x)), 2))
        if len(solvable) > 1:
            at = next(at for at, (one, two) in enumerate(zip(*solvable, strict=True)) if one != two)
            message = f"{_NOT_INDENTED}, and this one fits two digits of the {working.names.stepped}"
            raise Fault(draft.steps[at].row.offset, f"{message}; indent them, or write it all on one line")

    def _tried(self, draft: Draft) -> Working:
        return built(draft, copy(self._words))

    def _may_have_solution(self, working: Working) -> bool:
        return any(self._trials.may_have_solution(working, x) for x in placements(working, self._distinct))

    def _plain_or_padded(self, draft: Draft) -> Draft:
        """Rows that end in letters may just have slipped, so they are padded only if that can be solved."""
        try:
            self._tried(draft)
        except Fault:
            if padded := self._padded(draft):
                working = self._tried(padded)
                if working.steps[-1].row.places[-1] == 0 or self._may_have_solution(working):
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
        """Whether the ends of the rows are padding as people write it."""
        facts = list(padding_facts(working, placement))
        if not facts or clash(working, facts, self._distinct):
            return False
        edges = [step.edge for step in working.steps]
        # Some write the 0 for a skipped digit at the end of the next row, and pad no other.
        if any(edges) and edges != [0, *(place + 1 for place in placement[:-1])]:
            return False
        assert working.factor
        is_overlong = any(len(step.row.places) > len(working.factor.places) + 1 for step in working.steps)
        return is_overlong or not all(is_unknown(fact.cell) for fact in facts)
