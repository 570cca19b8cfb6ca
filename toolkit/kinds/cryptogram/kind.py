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

if TYPE_CHECKING:
    from toolkit.kinds.cryptogram import display, puzzle, reader, rules, serialize
    from toolkit.kinds.cryptogram.puzzle import Message
else:
    display, puzzle, reader, rules, serialize = deferred(
        __package__, "display", "puzzle", "reader", "rules", "serialize"
    )

_FEWEST_NUMBERS = 4


def _read(text: str, options: Options) -> "Message":
    if not options.symbols and (layout := split_codingame(text)):
        if options.register is not None:
            raise PuzzleError("this CodinGame file has its own register, so it cannot take another")
        text, options = layout[0], replace(options, register=layout[1])
    return reader.read_cryptogram(text, options)


def message_in_numbers(text: str) -> str | None:
    """The text without its clues, if it is written in numbers."""
    if not _has_numbers(text):
        return None
    message = take_number_clues(text).message
    return message if _has_numbers(message) and reader.in_numbers(text) else None


def _has_numbers(text: str) -> bool:
    return len(re.findall("[0-9]+", text)) >= _FEWEST_NUMBERS


def recognise_message(text: str, options: Options) -> "Message | None":
    words = words_in(take_clues(text).message)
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
    encodings=("colouring", "exclusion"),
    is_exact=puzzle.has_register,
    steps=rules.board_for,
    store=serialize.store,
    restore=serialize.restore,
    describe=display.describe,
    figure=display.figure,
    formats={"codingame": write_codingame},
)
