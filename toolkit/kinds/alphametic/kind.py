"""The kind `alphametic`."""

import re
from typing import TYPE_CHECKING

from toolkit.core.deferring import deferred
from toolkit.core.errors import PuzzleError
from toolkit.core.kind import Kind
from toolkit.core.options import Options
from toolkit.core.text import DASHES
from toolkit.core.wordlist import words_in
from toolkit.kinds.alphametic.figure import figure
from toolkit.kinds.alphametic.functions import CALLED, FACTS
from toolkit.kinds.alphametic.latex import is_latex
from toolkit.kinds.alphametic.long_forms import is_working
from toolkit.kinds.alphametic.posing import constrain, parse_alphametic, read_alphametic
from toolkit.kinds.alphametic.puzzle import Alphametic
from toolkit.kinds.alphametic.report import describe
from toolkit.kinds.alphametic.suspicions import unread_form
from toolkit.kinds.alphametic.tokens import RULE_LINE, Ambiguous
from toolkit.kinds.cryptogram.clues import take_clues

if TYPE_CHECKING:
    from toolkit.kinds.alphametic import canonical
    from toolkit.kinds.alphametic.steps import board
else:
    canonical, board = deferred(__package__, "canonical", "steps.board")

_FACTS, _FUNCTIONS = "|".join(FACTS), "|".join(CALLED)
_ROW_SIGN = rf"(?:[-*{DASHES}]|x\b)"
_SURE_SIGN = re.compile(
    r"[=＝🟰+＋➕×÷√]|\s\*\s"
    rf"|\b(?:is_?)?(?:{_FUNCTIONS}) ?\("
    rf"|\bis (?:not )?(?:an? )?(?:perfect )?(?:divisible by|multiple of|(?:{_FACTS})(?: number)? *(?:[;.]|$))"
    r"|\A(?:\s*+(?:not )?\w++\([^()]++\)[ ;,]*+)++\s*\Z"  # nothing but calls, perhaps misspelt
    rf"|\A\s*+\w++ *+(?:\n *+{_ROW_SIGN}|{_ROW_SIGN} *+\n) *+\w++ *+\n *+\w++\s*\Z",  # a column with no rule
    re.IGNORECASE | re.MULTILINE,
)
_SIGNED_ROW_OVER_RULE = re.compile(
    rf"^ *+(?:[+×]|{_ROW_SIGN}) [ 0-9?*.#_□]++\n *+[-=─]{{2,}} *$", re.MULTILINE
)
_RELATION_SIGN = re.compile(r"[=<>≤≥≠＜＞]")
_NOT_ARITHMETIC = re.compile(rf"[^\w\s()*/%^!?;.=<>≤≥≠\-{DASHES}]|[<>]\s*[<>]|\w\s+\w\s+\w\s+\w")
# A word straight after another, where neither belongs to a condition in words.
_WORD_PAIR = re.compile(r"\b([^\W\d_]{2,}+)[ ,.]++(?=([^\W\d_]{2,}))")
_KEYWORDS = {"is", "not", "mod", "and", "an", "by", "of", "root", "gives", "remainder", "base", *FACTS}
_PAIRS_IN_PROSE = 2


def _owns(text: str, options: Options) -> bool:
    """Spaced digits with `#` or `.` among them could pass for the rows of a codeword."""
    if options.register is not None or options.symbols:
        return False
    return bool(_SIGNED_ROW_OVER_RULE.search(text)) or is_working(text)


def _recognise(text: str, options: Options) -> Alphametic | None:
    message = take_clues(text).message
    sure = _SURE_SIGN.search(message) or RULE_LINE.search(message) or is_latex(text) or unread_form(text)
    if not sure and not _RELATION_SIGN.search(text):
        return None
    try:
        equation = parse_alphametic(text, options)
    except PuzzleError as error:
        if not sure and len(words_in(message)) > 1 and (_word_pairs(text) or _NOT_ARITHMETIC.search(text)):
            return None
        if isinstance(error, Ambiguous) or _word_pairs(text) < _PAIRS_IN_PROSE:
            raise
        first, *caret = str(error).split("\n")
        raise PuzzleError("\n".join([f"{first} (for a cryptogram, add --kind cryptogram)", *caret])) from None
    return constrain(equation, options)


def _word_pairs(text: str) -> int:
    return sum(map(_KEYWORDS.isdisjoint, _WORD_PAIR.findall(text.lower())))


ALPHAMETIC = Kind(
    name="alphametic",
    read=read_alphametic,
    options=(
        "base",
        "leading_zeros",
        "case_sensitive",
        "given",
        "maximize",
        "minimize",
        "digits",
        "distinct",
        "ask",
        "spell",
    ),
    store=canonical.store,
    restore=canonical.restore,
    owns=_owns,
    recognise=_recognise,
    encodings=("bitvector", "cnf", "order", "direct"),
    steps=board.board_for,
    describe=describe,
    figure=figure,
)
