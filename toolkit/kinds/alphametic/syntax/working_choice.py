"""Choose among the ways to read a long working: by their shapes, and then with a solver's help."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from toolkit.kinds.alphametic.long_arithmetic.placement import (
    clash,
    is_unknown,
    padding_facts,
    placements,
    shaped_placements,
)
from toolkit.kinds.alphametic.long_arithmetic.working import Placement, Working
from toolkit.kinds.alphametic.syntax import remarks, working_in_columns, working_on_one_line
from toolkit.kinds.alphametic.syntax.context import Context, Fault
from toolkit.kinds.alphametic.syntax.keywords import with_keywords
from toolkit.kinds.alphametic.syntax.lexer import NEWLINE, REMARK, Token
from toolkit.kinds.alphametic.syntax.parser import Parser
from toolkit.kinds.alphametic.syntax.working_builder import built
from toolkit.kinds.alphametic.syntax.working_candidates import Candidate, Draft

_PADDED = "the partial products were read as padded on the right with zeros"
_NOT_INDENTED = "the rows are not indented"


class Rivals(NamedTuple):
    """Workings that a figure could be. `fault` takes the positions of the first two that have a solution."""

    workings: Sequence[Working]
    fault: Callable[[Sequence[int]], Fault | None]


class Found(NamedTuple):
    """The working that a text holds."""

    draft: Draft
    working: Working
    rest: Sequence[Token] = ()  # the other tokens of the text
    rivals: Rivals | None = None


class _WellShaped(NamedTuple):
    draft: Draft
    unless_solvable: Fault | None = None  # what to say if it has no solution


def find_working(tokens: Sequence[Token], context: Context) -> Found | None:
    """None if there is no long working. Raises a `Fault` if there is one that cannot be read."""
    in_columns = (
        working_in_columns.candidates(tokens, context)
        if any(token.kind == NEWLINE for token in tokens)
        else ()
    )
    for candidate in chain(in_columns, working_on_one_line.candidates(with_keywords(tokens), context)):
        if sound := _well_shaped_ways(candidate, context):
            return _chosen(candidate, sound, context)
    return None


def _well_shaped_ways(candidate: Candidate, context: Context) -> dict[Working, _WellShaped]:
    sound: dict[Working, _WellShaped] = {}
    faults: list[Fault] = []
    for way in candidate.ways:
        try:
            if draft := Parser(way(), context).working():
                working, found = _plain_or_padded(draft, candidate, context)
                sound.setdefault(working, found)
        except Fault as fault:
            faults.append(fault)
    if candidate.doubt and (sound or (faults and candidate.is_sure)):
        raise candidate.doubt
    if faults and candidate.is_sure and not sound:
        raise faults[0]
    return sound


def _chosen(candidate: Candidate, sound: dict[Working, _WellShaped], context: Context) -> Found:
    working, *others = sorted(sound, key=lambda each: sound[each].unless_solvable is not None)
    draft, unless_solvable = sound[working]
    two_ways = candidate.two_ways or Fault(draft.total[0], "the columns can be lined up in two ways")
    if any(not sound[each].unless_solvable for each in others):
        raise two_ways
    context.notes += candidate.notes
    if candidate.is_figure and working.padded:
        context.note(_PADDED)
    if candidate.is_flush:
        context.note(f"{_NOT_INDENTED}, so the figure was read as its one-line form would be")

    def fault(solvable: Sequence[int]) -> Fault | None:
        """The first working must have a solution, unless it needs none, and no other may."""
        if any(position > 0 for position in solvable):
            return two_ways
        return None if solvable else unless_solvable

    rivals = None
    if unless_solvable or others:
        rivals = Rivals([working, *others], fault)
    elif candidate.is_flush and not working.padded:
        rivals = _ways_to_indent(draft, working, context)
    return Found(draft, working, candidate.rest(), rivals)


def _ways_to_indent(draft: Draft, working: Working, context: Context) -> Rivals | None:
    """A figure with no indentation is refused if two ways to indent it both have solutions."""
    found = _padded(draft, is_flush=True, context=context)
    padded = [found[0]] if found else []
    options = placements(working, context.options.distinct)
    options = options if len(options) > 1 else []

    def fault(solvable: Sequence[int]) -> Fault | None:
        if solvable and solvable[0] < len(padded):
            message = f"{_NOT_INDENTED}, so the end of this one may be a digit or padding"
            return Fault(draft.steps[-1].row, f"{message}; indent them as they were printed")
        if len(solvable) < 2:
            return None
        one, two = (options[at - len(padded)] for at in solvable)
        step = next(step for step, *places in zip(draft.steps, one, two, strict=True) if len(set(places)) > 1)
        message = f"{_NOT_INDENTED}, and this one fits two digits of the {working.names.stepped}"
        return Fault(step.row, f"{message}; indent them, or write it all on one line")

    workings = [*padded, *map(working.placed, options)]
    return Rivals(workings, fault) if workings else None


def _plain_or_padded(draft: Draft, candidate: Candidate, context: Context) -> tuple[Working, _WellShaped]:
    """Rows that end in letters may just have slipped, so they are padded only if that can be solved."""
    try:
        return built(draft, context), _WellShaped(draft)
    except Fault as fault:
        if not candidate.is_figure or not (found := _padded(draft, candidate.is_flush, context)):
            raise
        working, padded = found
        return working, _WellShaped(padded, None if working.steps[-1].row.places[-1] == 0 else fault)


def _padded(draft: Draft, is_flush: bool, context: Context) -> tuple[Working, Draft] | None:
    """The figure with the ends of its rows taken for zeros, if they can be."""
    if draft.sign != "*":
        return None
    steps = (
        [step._replace(row=step.row._replace(edge=0)) for step in draft.steps] if is_flush else draft.steps
    )
    padded = draft._replace(steps=steps, remarks=(draft.stepped._replace(kind=REMARK, text=remarks.PADDED),))
    with suppress(Fault):
        working = built(padded, context)
        if any(_is_padding(working, each, context.options.distinct) for each in shaped_placements(working)):
            return working, padded
    return None


def _is_padding(working: Working, placement: Placement, distinct: bool) -> bool:
    """Whether the ends of the rows are padding as people write it."""
    facts = list(padding_facts(working, placement))
    if not facts or clash(working, facts, distinct):
        return False
    edges = [step.edge for step in working.steps]
    # Some write the 0 for a skipped digit at the end of the next row, and pad no other.
    if any(edges) and edges != [0, *(place + 1 for place in placement[:-1])]:
        return False
    assert working.factor
    is_overlong = any(len(step.row.places) > len(working.factor.places) + 1 for step in working.steps)
    return is_overlong or not all(is_unknown(fact.cell) for fact in facts)
