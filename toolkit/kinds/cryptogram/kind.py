"""The kind `cryptogram`."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from toolkit.core.deferring import deferred
from toolkit.core.errors import PuzzleError
from toolkit.core.kind import Kind
from toolkit.core.options import Options
from toolkit.core.wordlist import words_in
from toolkit.kinds.cryptogram.clues import take_clues, take_number_clues
from toolkit.kinds.cryptogram.codingame import split_codingame, write_codingame
from toolkit.kinds.lookalikes import refuse_as_cipher

if TYPE_CHECKING:
    from toolkit.kinds.cryptogram import canonical, figure, puzzle, reader, report, steps
    from toolkit.kinds.cryptogram.message import Message
else:
    canonical, figure, puzzle, reader, report, steps = deferred(
        __package__, "canonical", "figure", "puzzle", "reader", "report", "steps"
    )

# Signs, rules, rows of unknown digits, and the bracket of a long division.
_ARITHMETIC = re.compile(
    r"[=+*×÷<>^√]|[-_─—]{3}|(?<![0-9?])\? ?\?|\?[0-9]|\. \.|^ *[0-9]+ ?\) ?[0-9]{3}", re.MULTILINE
)
_FEWEST_NUMBERS = 4


def _read(text: str, options: Options) -> "Message":
    if not options.symbols and (layout := split_codingame(text)):
        if options.register is not None:
            raise PuzzleError("this CodinGame file has its own register, so it cannot take another")
        text, options = layout[0], replace(options, register=layout[1])
    return puzzle.read_cryptogram(text, options)


def _owns(text: str, options: Options) -> bool:
    if options.register is not None or options.symbols or options.crib or options.key:
        return True
    return split_codingame(text) is not None or _is_number_cipher(text)


def _is_number_cipher(text: str) -> bool:
    if not _has_numbers(text):
        return False
    message = take_number_clues(text).message
    return _has_numbers(message) and not _ARITHMETIC.search(message) and reader.in_numbers(text)


def _has_numbers(text: str) -> bool:
    return len(re.findall("[0-9]+", text)) >= _FEWEST_NUMBERS


def _recognise(text: str, options: Options) -> "Message | None":
    message = take_clues(text).message
    refuse_as_cipher(message)
    words = words_in(message)
    if len(words) > 1:
        return _read(text, options)
    # One word is more likely a slip than a cipher, unless it is too long to be a word.
    if words and not (run := _read(text, options)).has_breaks:
        return run
    return None


CRYPTOGRAM = Kind(
    name="cryptogram",
    read=_read,
    options=("given", "register", "no_self", "language", "crib", "key", "symbols", "keep_all"),
    owns=_owns,
    recognise=_recognise,
    encodings=("colouring", "exclusion"),
    is_exact=puzzle.has_register,
    steps=steps.board_for,
    store=canonical.store,
    restore=canonical.restore,
    describe=report.describe,
    figure=figure.figure,
    formats={"codingame": write_codingame},
)
