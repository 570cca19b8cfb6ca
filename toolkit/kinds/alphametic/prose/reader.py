"""Read a puzzle with its wording, by turning it into the formal puzzle and options that say the same.

    framing      sets aside a label and multiple choices
    sentences    text → sentences, in which English is told from the puzzle's words
    parser       a sentence → its clauses, by the joiners of `grammar`
    clauses      a clause → conditions, a convention or the question, by the forms of `grammar`
    assembly     those parts → a puzzle, with `assumptions` for what the text leaves unsaid

No sentence is skipped: one that does not parse whole is a refusal, which gives the command for the rest.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from toolkit.core.errors import PuzzleError
from toolkit.core.text import error_at
from toolkit.kinds.alphametic.options import AlphameticOptions
from toolkit.kinds.alphametic.prose import parser
from toolkit.kinds.alphametic.prose.assembly import assembled, with_base
from toolkit.kinds.alphametic.prose.clauses import Asked, ClauseReader, Part, Stated, Unread
from toolkit.kinds.alphametic.prose.framing import unframed
from toolkit.kinds.alphametic.prose.sentences import FIGURE, Sentence, sentences_of
from toolkit.kinds.alphametic.puzzle import Alphametic
from toolkit.kinds.alphametic.syntax.context import Fault
from toolkit.kinds.alphametic.syntax.disambiguation import has_shapes
from toolkit.kinds.alphametic.syntax.latex import Prose, typeset_prose

LONGEST = 3_000  # characters

_FEWEST_WORDS = 6  # of English, in a sentence that is prose and not a slip in a formula
_LONGEST_QUOTE = 300
_MOST_QUOTES = 6
_EXAMPLE = 'puzzlesat solve "3A1B is divisible by 12; A < B" --no-distinct --ask "A + B"'


def read_prose(source: str, options: AlphameticOptions) -> Alphametic | None:
    """None if the text is no prose after all, so that the formal reader's error is the one to give."""
    if len(source) > LONGEST:
        if len(re.findall(r"\b[a-z]{2,20} [a-z]{2,20} [a-z]{2}", source[:LONGEST])) < _FEWEST_WORDS:
            return None
        raise PuzzleError(f"this is past the limit of {LONGEST:,} characters of prose; paste one question")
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
        is_worded = any(not isinstance(part, Stated) for part in said) or any(x.asks for x in unread)
        if not is_worded and english < (1 if said else _FEWEST_WORDS):
            return None
        raise PuzzleError(_refusal([framed.text[x.start : x.end] for x in unread], said, options))
    is_asked = {isinstance(part, Asked) for part in said}
    if not words and (False not in is_asked or (True not in is_asked and len(sentences) == 1 and not framed.label)):
        return None
    puzzle = assembled(said, options, framed.choices)
    names_digits = "digit" in words or "digits" in words or bool(re.search(r"\\(?:over|under)line", source))
    return replace(puzzle, notes=(*framed.notes, *_on_digits(puzzle, said, names_digits), *puzzle.notes))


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
            said += parser.parse(sentence.pieces, clauses)
        except Unread:
            unread.append(sentence)
            # If a figure is at fault, the formal reader's error says best where.
            figures = [piece for piece in sentence.pieces if piece.word == FIGURE and is_worded]
            drawn = [clauses.stated([figure]) for figure in figures]
            said += parser.readable_parts(sentence.pieces, clauses) if sentence.asks else drawn
    return said, unread


def _on_digits(puzzle: Alphametic, said: Sequence[Part], names_digits: bool) -> Iterator[str]:
    """Nothing but its words tells `2x + y = 17` from school algebra."""
    if puzzle.number_range:
        if names_digits:
            raise PuzzleError("range: the text speaks of digits, so its symbols are not whole numbers")
    elif not names_digits:
        if all(part.could_be_algebra for part in said if isinstance(part, Stated)):
            raise PuzzleError('this may be algebra; if it is not, add the sentence "Each letter is a digit."')
        if puzzle.question and all(len(word.places) == 1 for word in puzzle.words):
            yield "each symbol is taken to be one digit; for larger numbers, add --range 0-100"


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
