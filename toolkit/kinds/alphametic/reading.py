"""From the text of an alphametic to its comparisons, with a note of everything that was guessed."""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from typing import TYPE_CHECKING, NamedTuple

from toolkit.core.errors import PuzzleError
from toolkit.core.options import Options
from toolkit.core.text import listing
from toolkit.kinds.alphametic.expression import Comparison, Word
from toolkit.kinds.alphametic.framing import unframed
from toolkit.kinds.alphametic.lines import read_tokens
from toolkit.kinds.alphametic.long_forms import find_working
from toolkit.kinds.alphametic.marks import subtracts_after_star, with_plain_marks, with_stars_as_digits
from toolkit.kinds.alphametic.misreadings import doubts
from toolkit.kinds.alphametic.parser import Parser
from toolkit.kinds.alphametic.suspicions import if_no_solution, unread_form
from toolkit.kinds.alphametic.tokens import ambiguous_at
from toolkit.kinds.alphametic.words import WordMaker

if TYPE_CHECKING:
    from toolkit.kinds.alphametic.working.model import Working

_JOINED = "the lines were joined into one puzzle, sharing their letters; --lines solves each by itself"
_QUESTION_OR_DIGIT = (
    "is this '?' a question mark or a digit? Drop it, or put its word in parentheses: (WORD?)"
)


class Reading(NamedTuple):
    comparisons: tuple[Comparison, ...] = ()
    spelling: tuple[str | Word, ...] = ()
    notes: tuple[str, ...] = ()
    if_none: tuple[str, ...] = ()  # guesses that matter only if there is no solution
    stated_base: int | None = None
    working: "Working | None" = None


def read_text(text: str, options: Options) -> Reading:
    try:
        return _read(text, options)
    except PuzzleError as error:
        raise unread_form(text) or error from None


def _read(text: str, options: Options) -> Reading:
    text, plain, stated_base, notes = unframed(text, options.base)
    whole = plain
    words = WordMaker(text, stated_base or options.base, options.case_sensitive, options.leading_zeros)
    if found := find_working(plain, words, options.distinct):
        plain = found.rest
        reading = _read_statements(plain, words, needs_unknowns=False) if plain else Reading()
        reading = reading._replace(working=found.working, if_none=())
        notes += found.notes
        _require_unknowns((*found.working.spelling, *reading.spelling), text)
    else:
        reading = _read_statements(plain, words, needs_unknowns=True)
    if plain.count("?") == 1 and plain.rstrip().endswith("?"):
        raise ambiguous_at(text, plain.index("?"), _QUESTION_OR_DIGIT)
    long_numerals = [x for x in reading.spelling if isinstance(x, str) and x.isdecimal() and len(x) > 1]
    if long_numerals and words.base != 10:
        notes.append(
            f"{listing(long_numerals, 4)}: a bare number is read in decimal, not in base {words.base}"
        )
    pieces = (*found.working.spelling, *reading.spelling) if found else reading.spelling
    suspicions = if_no_solution(reading.comparisons, [x for x in pieces if isinstance(x, Word)], whole)
    return reading._replace(
        notes=(*notes, *reading.notes), if_none=(*suspicions, *reading.if_none), stated_base=stated_base
    )


def _read_statements(plain: str, words: WordMaker, needs_unknowns: bool) -> Reading:
    """Stars are signs if they all can be, and otherwise some are digits."""
    marked = with_plain_marks(plain, words.text)
    if "*" not in marked:
        return _parse(marked, plain, words, needs_unknowns)
    if not subtracts_after_star(marked):
        with suppress(PuzzleError):
            return _parse(marked, plain, copy(words), needs_unknowns)
    return _parse(with_stars_as_digits(marked, words.text), plain, words, needs_unknowns)


def _parse(marked: str, plain: str, words: WordMaker, needs_unknowns: bool) -> Reading:
    tokens, notes, joined = read_tokens(marked, words.text, words.case_sensitive)
    parser = Parser(tokens, words)
    comparisons = tuple(parser.system())
    if needs_unknowns:
        _require_unknowns(parser.spelling, words.text)
    marks = {typed for typed, read in zip(plain, marked, strict=False) if read == "?" and typed in "*."}
    notes += [f"'{mark}' is read as an unknown digit where the puzzle shows '?'" for mark in sorted(marks)]
    return Reading(
        comparisons, tuple(parser.spelling), (*notes, *doubts(tokens, plain)), (_JOINED,) if joined else ()
    )


def _require_unknowns(spelling: Sequence[str | Word], text: str) -> None:
    if not any(isinstance(x, str) for word in spelling if isinstance(word, Word) for x in word.places):
        raise ambiguous_at(text, 0, "there is no letter or '?' to solve for")
