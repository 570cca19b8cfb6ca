"""Read a puzzle with its wording, by turning it into the formal puzzle and options that say the same.

    framing      sets aside a label and multiple choices
    sentences    text → sentences, in which English is told from the puzzle's words
    parser       a sentence → its clauses, by the joiners of `grammar`
    clauses      a clause → conditions, a convention or the question, by the forms of `grammar`
    assembly     those parts → a puzzle, with `assumptions` for what the text leaves unsaid
    algebra      refuses what may be no puzzle about digits

No sentence is skipped: one that does not parse whole is a refusal, which gives the command for the rest.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from toolkit.core.errors import PuzzleError
from toolkit.core.text import error_at
from toolkit.kinds.alphametic.options import AlphameticOptions
from toolkit.kinds.alphametic.prose import parser
from toolkit.kinds.alphametic.prose.algebra import Evidence, told_from_algebra
from toolkit.kinds.alphametic.prose.assembly import assembled, with_base
from toolkit.kinds.alphametic.prose.clauses import (
    Asked,
    ClauseReader,
    Convention,
    Named,
    Part,
    Stated,
    Unread,
)
from toolkit.kinds.alphametic.prose.framing import unframed
from toolkit.kinds.alphametic.prose.sentences import FIGURE, Sentence, sentences_of
from toolkit.kinds.alphametic.puzzle import Alphametic
from toolkit.kinds.alphametic.syntax.context import Fault
from toolkit.kinds.alphametic.syntax.disambiguation import has_shapes
from toolkit.kinds.alphametic.syntax.latex import Prose, typeset_prose

_FEWEST_WORDS = 6  # of English, in a sentence that is prose and not a slip in a formula
_LONGEST_QUOTE = 300
_MOST_QUOTES = 6
_EXAMPLE = 'puzzlesat solve "3A1B is divisible by 12; A < B" --no-distinct --ask "A + B"'


def read_prose(source: str, options: AlphameticOptions) -> Alphametic | None:
    """None if the text is no prose after all, so that the formal reader's error is the one to give."""
    text, mathematics = _typeset(source)
    if has_shapes(text):  # a clause by itself might take the box for any digit
        text = text.replace("□", "▢")
    framed = unframed(text)
    options = with_base(options, framed.base)
    sentences = sentences_of(framed.text, mathematics)
    words = [piece.word for sentence in sentences for piece in sentence.pieces if piece.is_english]
    said, unread = _parsed(sentences, ClauseReader(framed.text, options), bool(framed.label or words))
    if unread:
        english = max(sum(piece.is_english for piece in sentence.pieces) for sentence in unread)
        is_worded = any(isinstance(part, Asked | Convention) for part in said) or any(x.asks for x in unread)
        if not is_worded and english < (1 if said else _FEWEST_WORDS):
            return None
        raise PuzzleError(_refusal([framed.text[x.start : x.end] for x in unread], said, options))
    asked = sum(isinstance(part, Asked) for part in said)
    is_framed = asked or framed.label or len(sentences) > 1
    if not words and (asked == len(said) or not is_framed):
        return None
    puzzle = assembled(said, options, framed.choices)
    puzzle = told_from_algebra(puzzle, _evidence(source, words, said))
    return replace(puzzle, notes=(*framed.notes, *puzzle.notes))


def _typeset(source: str) -> Prose:
    if not re.search(r"\$[^$]*\$|\\[(\[]|\\[a-zA-Z]{2,}", source):
        return Prose(source, frozenset())
    try:
        return typeset_prose(source)
    except Fault as fault:
        raise error_at(source, fault.offset, str(fault)) from None


def _parsed(
    sentences: Sequence[Sentence], clauses: ClauseReader, is_worded: bool
) -> tuple[list[Part], list[Sentence]]:
    said: list[Part] = []
    unread = []
    for sentence in sentences:
        try:
            meaning = parser.parse(sentence.pieces, clauses)
            if sentence.has_question_mark and not any(isinstance(part, Asked) for part in meaning):
                raise Unread  # `AB is prime?` does not say that it is
            said += meaning
        except Unread:
            unread.append(sentence)
            # If a figure is at fault, the formal reader's error says best where.
            figures = [piece for piece in sentence.pieces if piece.word == FIGURE and is_worded]
            drawn = [clauses.stated([figure]) for figure in figures]
            said += parser.readable_parts(sentence.pieces, clauses) if sentence.asks else drawn
    return said, unread


def _evidence(source: str, words: Sequence[str], said: Sequence[Part]) -> Evidence:
    has_lines = "\\overline" in source or "\\underline" in source
    stated = [part for part in said if isinstance(part, Stated)]
    in_columns = [name for each in stated if each.is_in_columns for name in each.names]
    return Evidence(
        names_digits=has_lines or "digit" in words or "digits" in words,
        overlines_numbers="\\overline" in source,
        sure_numbers=frozenset([*in_columns, *(part.word for part in said if isinstance(part, Named))]),
        has_capitals=any(each.has_capitals for each in stated),
    )


def _refusal(sentences: Sequence[str], said: Sequence[Part], options: AlphameticOptions) -> str:
    flat = (" ".join(sentence.split()) for sentence in sentences[:_MOST_QUOTES])
    quotes = [f'"{each[:_LONGEST_QUOTE]}{"…" * (len(each) > _LONGEST_QUOTE)}"' for each in flat]
    if len(sentences) == 1:
        lines, says = [f"this sentence cannot be read: {quotes[0]}"], "that sentence says"
    else:
        lines, says = ["these sentences cannot be read:", *(f"  {each}" for each in quotes)], "they say"
        lines += [f"  and {len(sentences) - len(quotes)} more"] * (len(sentences) > len(quotes))
    # The question may make no sense without what is unread.
    for parts in (said, [part for part in said if not isinstance(part, Asked)]):
        with suppress(PuzzleError):
            command = assembled(parts, options).command
            return "\n".join(
                [*lines, f"The rest is this. Add what {says}, or run it as it is:", f"  {command}"]
            )
    return "\n".join([*lines, f"Write what {says} as conditions and options, such as:", f"  {_EXAMPLE}"])
