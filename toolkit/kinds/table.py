"""The kinds of puzzle, and which one a text is."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from toolkit.core import limits
from toolkit.core.errors import PuzzleError, brief
from toolkit.core.options import Options
from toolkit.core.puzzle import Puzzle
from toolkit.core.text import listing, tidy
from toolkit.kinds.alphametic.puzzle import constrain, parse_alphametic, read_alphametic
from toolkit.kinds.alphametic.tokens import RULE_LINE, Ambiguous
from toolkit.kinds.cover.dlx import read_dlx
from toolkit.kinds.cryptogram.clues import take_clues
from toolkit.kinds.cryptogram.codingame import split_codingame
from toolkit.kinds.cryptogram.puzzle import read_cryptogram
from toolkit.kinds.cryptogram.register import words_in
from toolkit.kinds.grid import gridcode
from toolkit.kinds.grid.puzzle import read_grid, typed_code, typed_rows


class Kind(NamedTuple):
    read: Callable[[str, Options], Any]
    options: tuple[str, ...]
    most_bytes: int = limits.PUZZLE_BYTES


_DIGIT_OPTIONS = ("base", "leading_zeros", "case_sensitive", "given")
KINDS = {
    "alphametic": Kind(read_alphametic, (*_DIGIT_OPTIONS, "maximize", "minimize")),
    "grid": Kind(read_grid, _DIGIT_OPTIONS),
    "cryptogram": Kind(read_cryptogram, ("given", "register", "no_self", "language")),
    "cover": Kind(read_dlx, (), limits.FILE_BYTES),
}

_EQUATION_SIGN = re.compile(r"[=＝+＋×÷]|\s\*\s")
_RELATION_SIGN = re.compile(r"[=<>≤≥≠＜＞]")


def read_puzzle(text: str, options: Options) -> Puzzle:
    if options.kind is not None and options.kind not in KINDS:
        raise PuzzleError(f"no kind is called {brief(options.kind)}; the kinds are {listing(list(KINDS))}")
    most_bytes = KINDS[options.kind or "alphametic"].most_bytes
    limits.check_bytes(len(text.encode(errors="replace")), most_bytes, "the puzzle")
    text = tidy(text)
    if not text.strip():
        raise PuzzleError("the puzzle is empty")
    if options.kind in (None, "cryptogram") and (layout := split_codingame(text)):
        if options.register is not None:
            raise PuzzleError("this CodinGame file has its own register, so it cannot take another")
        text, options = layout[0], replace(options, kind="cryptogram", register=layout[1])
    puzzle = KINDS[options.kind].read(text, options) if options.kind else _detect(text, options)
    kind = puzzle.kind
    notes: tuple[str, ...] = ()
    for name in sorted(options.changed().keys() - {"kind", *KINDS[kind].options}):
        misfit = f"the option {name} does not apply to this {kind}"
        # These three change what is asked, so a verdict without them would answer another question.
        if name in ("given", "maximize", "minimize"):
            raise PuzzleError(misfit)
        notes += (misfit,)
    noted: Puzzle = replace(puzzle, notes=puzzle.notes + notes) if notes else puzzle
    return noted


def _detect(text: str, options: Options) -> Any:
    if options.register is not None:
        return read_cryptogram(text, options)
    if typed_rows(text):
        return read_grid(text, options)
    if _is_short_code(text):
        grid = read_grid(text, options)
        with suppress(PuzzleError):
            read_alphametic(text, Options())
            return replace(grid, notes=("taken as a grid code; for the equation, add --kind alphametic",))
        return grid
    message = take_clues(text).message
    several_words = len(words_in(message)) > 1
    signs = _EQUATION_SIGN.search(message) or RULE_LINE.search(message)
    if signs or _RELATION_SIGN.search(text):
        try:
            equation = parse_alphametic(text, options)
        except PuzzleError as error:
            if signs or not several_words:
                first, *caret = str(error).split("\n")
                offer = "" if isinstance(error, Ambiguous) else " (for a cryptogram, add --kind cryptogram)"
                raise PuzzleError("\n".join([first + offer, *caret])) from None
        else:
            return constrain(equation, options)
    if not several_words:
        raise PuzzleError(
            f"{brief(text.strip())} is not an equation, a grid or a message of several words;"
            " a longer grid code needs --kind grid, and a single cipher word --kind cryptogram"
        )
    return read_cryptogram(text, options)


def _is_short_code(text: str) -> bool:
    code = typed_code(text)
    if len(code) != 4 or (code.isalpha() and len(text.split()) > 1):
        return False
    try:
        gridcode.decode(code)
    except PuzzleError:
        return False
    return True
