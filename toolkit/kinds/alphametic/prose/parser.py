"""Parse a sentence: cut it at its joiners, into the fewest clauses that can each be read.

Every joiner means `and`. So a cut is allowed only where its words can mean nothing else.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from toolkit.kinds.alphametic.prose import grammar
from toolkit.kinds.alphametic.prose.clauses import Asked, ClauseReader, Meaning, Part, Stated, Unread
from toolkit.kinds.alphametic.prose.sentences import FIGURE, Piece, phrase_of
from toolkit.kinds.alphametic.syntax.lexer import RELATION_SIGNS

MOST_JOINERS = 40


class _Clause(NamedTuple):
    joiner: frozenset[str]  # the words before it
    meaning: Meaning
    has_logic: bool

    @property
    def asks(self) -> bool:
        return any(isinstance(part, Asked) for part in self.meaning)


def parse(pieces: Sequence[Piece], reader: ClauseReader) -> Meaning:
    """Raises `Unread` if the sentence has no parse, or two that differ."""
    joiners = _joiners(pieces)

    @cache
    def parses(at: int) -> list[tuple[_Clause, ...]]:
        """The shortest ways on from the joiner here. Two are enough to refuse it."""
        start = joiners[at]
        if start == len(pieces):
            return [()] if at == start > 0 else []
        found: list[tuple[_Clause, ...]] = []
        for stop in sorted((stop for stop in joiners if stop > start), reverse=True):
            if (rests := parses(stop)) and not (found and len(rests[0]) >= len(found[0])):
                clauses = _clauses(pieces[at:start], pieces[start:stop], reader)
                found = sorted([*found, *((x, *rest) for x in clauses for rest in rests)], key=len)
        return [each for each in found if len(each) == len(found[0])][:MOST_JOINERS]

    meanings = {tuple(part for x in each for part in x.meaning) for each in parses(0) if _is_sound(each)}
    if len(meanings) != 1 or pieces[0].word in (",", ";", ":"):
        raise Unread
    return meanings.pop()


def readable_parts(pieces: Sequence[Piece], reader: ClauseReader) -> Iterator[Part]:
    """For a refusal's command: the clauses that can be read in a question that cannot."""
    joiners, at = _joiners(pieces), 0
    while stops := sorted((stop for stop in joiners if stop > joiners[at]), reverse=True):
        readings = ((stop, reader.meanings(pieces[joiners[at] : stop])) for stop in stops)
        at, meanings = next((each for each in readings if len(each[1]) == 1), (stops[-1], {()}))
        # `Find A, B and C` does not ask for A.
        is_cut = at < len(pieces) and not any(piece.is_english for piece in pieces[at + 1 : at + 2])
        yield from (part for part in meanings.pop() if not (is_cut and isinstance(part, Asked)))


def _clauses(joiner: Sequence[Piece], own: Sequence[Piece], reader: ClauseReader) -> Iterator[_Clause]:
    """An `if` may also belong to the clause, if that has a `then`."""
    words = frozenset(piece.word for piece in joiner)
    inner = [piece.word for piece in own]
    # The `or` of `X is even or prime` cannot reach past its one verb.
    verbs = [word for word in inner if word in ("is", "are", "divides", "in", "(", *RELATION_SIGNS)]
    has_logic = "then" in inner or ("or" in inner and verbs not in (["is"], ["are"]))
    yield from (_Clause(words, meaning, has_logic) for meaning in reader.meanings(own))
    if joiner and joiner[-1].word == "if" and "then" in inner:
        yield from (_Clause(words - {"if"}, x, True) for x in reader.meanings([joiner[-1], *own]))


def _joiners(pieces: Sequence[Piece]) -> dict[int, int]:
    """Where each starts and stops. An end, a line break or the edge of a figure is one with no words."""
    joiners, stop = {0: 0, len(pieces): len(pieces)}, 0
    for at, piece in enumerate(pieces):
        match = grammar.at_start("joiner", phrase_of(pieces[at : at + 8]))
        is_break = piece.starts_a_line or (at and pieces[at - 1].word == FIGURE)
        if match and at >= stop and (match.stop or (is_break and at > stop)):
            stop = joiners[at] = at + match.stop
    return joiners if len(joiners) <= MOST_JOINERS else {0: 0}


def _is_sound(clauses: Sequence[_Clause]) -> bool:
    asked = next((at for at, clause in enumerate(clauses) if clause.asks), None)
    opens_with_if = bool(clauses[0].joiner & {"if", "when"})
    for at, clause in enumerate(clauses):
        # `If C` gives a fact only to a question. Anywhere else it would be a premise.
        is_premise = (
            at == 0 or (asked is not None and at == asked + 1) or (opens_with_if and "and" in clause.joiner)
        )
        if clause.joiner & {"if", "when"} and (asked is None or not is_premise):
            return False
        if "then" in clause.joiner and at != asked:
            return False
        # In `A = 1, B = 2 or C = 3`, nothing says how far the `or` reaches.
        pair = clauses[at - 1 : at + 1] if at else ()
        are_conditions = all(any(isinstance(part, Stated) for part in each.meaning) for each in pair)
        is_loose = clause.joiner and clause.joiner <= {",", "and"}
        if is_loose and are_conditions and any(each.has_logic for each in pair):
            return False
    return True
