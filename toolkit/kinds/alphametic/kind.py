"""The kind `alphametic`."""

import re

from toolkit.core.errors import PuzzleError
from toolkit.core.kind import Kind
from toolkit.core.options import Options
from toolkit.kinds.alphametic.figure import figure
from toolkit.kinds.alphametic.puzzle import Alphametic, constrain, parse_alphametic, read_alphametic
from toolkit.kinds.alphametic.report import describe
from toolkit.kinds.alphametic.tokens import RULE_LINE, Ambiguous
from toolkit.kinds.cryptogram.clues import take_clues
from toolkit.kinds.cryptogram.register import words_in

_EQUATION_SIGN = re.compile(r"[=＝+＋×÷]|\s\*\s")
_RELATION_SIGN = re.compile(r"[=<>≤≥≠＜＞]")


def _recognise(text: str, options: Options) -> Alphametic | None:
    message = take_clues(text).message
    signs = _EQUATION_SIGN.search(message) or RULE_LINE.search(message)
    if not signs and not _RELATION_SIGN.search(text):
        return None
    try:
        equation = parse_alphametic(text, options)
    except PuzzleError as error:
        if not signs and len(words_in(message)) > 1:
            return None
        first, *caret = str(error).split("\n")
        offer = "" if isinstance(error, Ambiguous) else " (for a cryptogram, add --kind cryptogram)"
        raise PuzzleError("\n".join([first + offer, *caret])) from None
    return constrain(equation, options)


ALPHAMETIC = Kind(
    name="alphametic",
    read=read_alphametic,
    options=("base", "leading_zeros", "case_sensitive", "given", "maximize", "minimize"),
    recognise=_recognise,
    encodings=("bitvector", "cnf"),
    describe=describe,
    figure=figure,
)
