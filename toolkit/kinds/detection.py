"""Which kind a text is, when `--kind` does not say: the first rule that fits decides.

docs/commands.md lists the rules in these words, and a test holds it to that.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.puzzle import Puzzle
from toolkit.core.wordlist import words_in
from toolkit.kinds import lookalikes
from toolkit.kinds.alphametic import detection as arithmetic
from toolkit.kinds.alphametic.kind import ALPHAMETIC
from toolkit.kinds.alphametic.options import AlphameticOptions
from toolkit.kinds.alphametic.wording import is_english_about_digits
from toolkit.kinds.codeword.kind import CODEWORD
from toolkit.kinds.codeword.rows import is_grid
from toolkit.kinds.cryptogram.clues import take_clues, take_number_clues
from toolkit.kinds.cryptogram.codingame import split_codingame
from toolkit.kinds.cryptogram.kind import CRYPTOGRAM
from toolkit.kinds.grid.detection import is_short_code, typed_rows
from toolkit.kinds.grid.kind import GRID
from toolkit.kinds.options import AllOptions

_FEWEST_NUMBERS = 4  # in a cipher of numbers

Reader = Callable[[str, AllOptions], Puzzle | None]


class DetectionRule(NamedTuple):
    wording: str
    read: Reader  # None if the rule does not fit; it may also refuse the text


def _when(fits: Callable[[str, AllOptions], object], read: Reader) -> Reader:
    return lambda text, options: read(text, options) if fits(text, options) else None


def _asks_for_a_cipher(text: str, options: AllOptions) -> bool:
    return options.register is not None or bool(options.crib or options.key)


def _is_number_cipher(text: str, options: AllOptions) -> bool:
    if not _has_numbers(text):
        return False
    from toolkit.kinds.cryptogram.reader import in_numbers

    message = take_number_clues(text).message
    return _has_numbers(message) and in_numbers(text) and not arithmetic.has_signs_or_blanks(message)


def _has_numbers(text: str) -> bool:
    return len(re.findall("[0-9]+", text)) >= _FEWEST_NUMBERS


def _as_grid(text: str, options: AllOptions) -> Puzzle | None:
    if typed_rows(text):
        return GRID.read(text, options)
    if not is_short_code(text):
        return None
    grid = GRID.read(text, options)
    with suppress(PuzzleError):
        ALPHAMETIC.read(text, AlphameticOptions())
        return replace(grid, notes=("taken as a grid code; for the equation, add --kind alphametic",))
    return grid


def _as_message(text: str, options: AllOptions) -> Puzzle | None:
    words = words_in(take_clues(text).message)
    if len(words) > 1:
        return CRYPTOGRAM.read(text, options)
    # One word is more likely a slip than a cipher, unless it is too long to be a word.
    if words and not (run := CRYPTOGRAM.read(text, options)).has_breaks:
        return run
    return None


RULES = (
    DetectionRule(
        "With `--symbols`, any text is a cryptogram.",
        _when(lambda _, options: options.symbols, CRYPTOGRAM.read),
    ),
    DetectionRule(
        "A file in another format, such as DIMACS, HTML or a matrix, is refused, with what it looks like.",
        lambda text, _: lookalikes.refuse_other_formats(text),
    ),
    DetectionRule(
        "With no `--register`, a long working, or a signed row of digits above a rule, is an alphametic.",
        _when(lambda text, options: options.register is None and arithmetic.is_worked(text), ALPHAMETIC.read),
    ),
    DetectionRule(
        "A grid of numbers and black squares is a codeword.",
        _when(lambda text, _: is_grid(text), CODEWORD.read),
    ),
    DetectionRule(
        "With `--register`, `--crib` or `--key`, any other text is a cryptogram.",
        _when(_asks_for_a_cipher, CRYPTOGRAM.read),
    ),
    DetectionRule(
        "A line of items, with lines made of those items under it, is refused: it needs `--kind cover`.",
        lambda text, _: lookalikes.refuse_cover(text),
    ),
    DetectionRule(
        "The CodinGame layout is a cryptogram.", _when(lambda text, _: split_codingame(text), CRYPTOGRAM.read)
    ),
    DetectionRule(
        "Words of numbers, with no sign of arithmetic, are a cryptogram.",
        _when(_is_number_cipher, CRYPTOGRAM.read),
    ),
    DetectionRule(
        "Four rows of four letters are a grid. So are four characters that decode as one,"
        " unless they are letters with spaces among them.",
        _as_grid,
    ),
    DetectionRule(
        "An equation, a condition or a column is an alphametic. So is other text with a sure sign of"
        " arithmetic outside its clues, such as `=`, `+`, a rule or `AB is half CD`, and it gets an error.",
        lambda text, options: arithmetic.recognise(text, take_clues(text).message, options),
    ),
    DetectionRule(
        "Plain English about digits, with no cipher in it, is an alphametic with its wording.",
        _when(lambda text, _: is_english_about_digits(text), ALPHAMETIC.read),
    ),
    DetectionRule(
        "Text that looks like a column with no signs, Morse code or a program is refused.",
        lambda text, _: lookalikes.refuse_as_cipher(take_clues(text).message),
    ),
    DetectionRule("Several words, or a long run of letters, are a cryptogram.", _as_message),
)


def detect(text: str, options: AllOptions) -> Puzzle:
    for rule in RULES:
        if puzzle := rule.read(text, options):
            return puzzle
    raise PuzzleError(
        f"{brief(text.strip())} is not an equation, a grid or a message of several words;"
        " a longer grid code needs --kind grid, and a single cipher word --kind cryptogram"
    )
