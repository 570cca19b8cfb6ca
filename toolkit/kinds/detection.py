"""Which kind a text is, when `--kind` does not say: the first rule that fits decides.

docs/commands.md lists the rules in these words, and a test holds it to that.
"""

from collections.abc import Callable
from typing import NamedTuple

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.kind import Kind
from toolkit.core.options import Options
from toolkit.core.puzzle import Puzzle
from toolkit.kinds import lookalikes
from toolkit.kinds.alphametic import detection as arithmetic
from toolkit.kinds.alphametic.kind import ALPHAMETIC
from toolkit.kinds.codeword.kind import CODEWORD
from toolkit.kinds.codeword.rows import is_grid
from toolkit.kinds.cryptogram.clues import take_clues
from toolkit.kinds.cryptogram.codingame import split_codingame
from toolkit.kinds.cryptogram.kind import CRYPTOGRAM, message_in_numbers, recognise_message
from toolkit.kinds.grid.kind import recognise_grid

Reader = Callable[[str, Options], Puzzle | None]


class DetectionRule(NamedTuple):
    wording: str
    read: Reader  # None if the rule does not fit; it may also refuse the text


def _when(fits: Callable[[str, Options], object], kind: Kind) -> Reader:
    return lambda text, options: kind.read(text, options) if fits(text, options) else None


def _asks_for_a_cipher(text: str, options: Options) -> bool:
    return options.register is not None or bool(options.crib or options.key)


def _is_number_cipher(text: str, options: Options) -> bool:
    message = message_in_numbers(text)
    return message is not None and not arithmetic.has_signs_or_blanks(message)


RULES = (
    DetectionRule(
        "With `--symbols`, any text is a cryptogram.", _when(lambda _, options: options.symbols, CRYPTOGRAM)
    ),
    DetectionRule(
        "A file in another format, such as DIMACS, HTML or a matrix, is refused, with what it looks like.",
        lambda text, _: lookalikes.refuse_other_formats(text),
    ),
    DetectionRule(
        "With no `--register`, a long working, or a signed row of digits above a rule, is an alphametic.",
        _when(lambda text, options: options.register is None and arithmetic.is_worked(text), ALPHAMETIC),
    ),
    DetectionRule(
        "A grid of numbers and black squares is a codeword.", _when(lambda text, _: is_grid(text), CODEWORD)
    ),
    DetectionRule(
        "With `--register`, `--crib` or `--key`, any other text is a cryptogram.",
        _when(_asks_for_a_cipher, CRYPTOGRAM),
    ),
    DetectionRule(
        "A line of items, with lines made of those items under it, is refused: it needs `--kind cover`.",
        lambda text, _: lookalikes.refuse_cover(text),
    ),
    DetectionRule(
        "The CodinGame layout is a cryptogram.", _when(lambda text, _: split_codingame(text), CRYPTOGRAM)
    ),
    DetectionRule(
        "Words of numbers, with no sign of arithmetic, are a cryptogram.",
        _when(_is_number_cipher, CRYPTOGRAM),
    ),
    DetectionRule(
        "Four rows of four letters are a grid. So are four characters that decode as one,"
        " unless they are letters with spaces among them.",
        recognise_grid,
    ),
    DetectionRule(
        "An equation, a condition or a column is an alphametic. So is other text with a sure sign of"
        " arithmetic outside its clues, such as `=`, `+`, a rule or `AB is twice CD`, and it gets an error.",
        lambda text, options: arithmetic.recognise(text, take_clues(text).message, options),
    ),
    DetectionRule(
        "Text that looks like a column with no signs, Morse code or a program is refused.",
        lambda text, _: lookalikes.refuse_as_cipher(take_clues(text).message),
    ),
    DetectionRule("Several words, or a long run of letters, are a cryptogram.", recognise_message),
)


def detect(text: str, options: Options) -> Puzzle:
    for rule in RULES:
        if puzzle := rule.read(text, options):
            return puzzle
    raise PuzzleError(
        f"{brief(text.strip())} is not an equation, a grid or a message of several words;"
        " a longer grid code needs --kind grid, and a single cipher word --kind cryptogram"
    )
