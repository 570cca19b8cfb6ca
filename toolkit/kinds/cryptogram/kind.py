"""The kind `cryptogram`."""

from dataclasses import replace

from toolkit.core.errors import PuzzleError
from toolkit.core.kind import Kind
from toolkit.core.options import Options
from toolkit.core.wordlist import words_in
from toolkit.kinds.cryptogram.clues import take_clues
from toolkit.kinds.cryptogram.codingame import split_codingame, write_codingame
from toolkit.kinds.cryptogram.figure import figure
from toolkit.kinds.cryptogram.puzzle import Cryptogram, Message, read_cryptogram
from toolkit.kinds.cryptogram.report import describe


def _read(text: str, options: Options) -> Message:
    if layout := split_codingame(text):
        if options.register is not None:
            raise PuzzleError("this CodinGame file has its own register, so it cannot take another")
        text, options = layout[0], replace(options, register=layout[1])
    return read_cryptogram(text, options)


def _owns(text: str, options: Options) -> bool:
    return options.register is not None or split_codingame(text) is not None


def _recognise(text: str, options: Options) -> Message | None:
    return _read(text, options) if len(words_in(take_clues(text).message)) > 1 else None


CRYPTOGRAM = Kind(
    name="cryptogram",
    read=_read,
    options=("given", "register", "no_self", "language", "crib", "key", "symbols", "keep_all"),
    owns=_owns,
    recognise=_recognise,
    encodings=("colouring", "exclusion"),
    is_exact=lambda message: isinstance(message, Cryptogram),
    describe=describe,
    figure=figure,
    formats={"codingame": write_codingame},
)
