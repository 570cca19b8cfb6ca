"""Almost any text could be a cipher. Say what it looks like instead, where that is plain."""

import json
import re
from collections.abc import Callable

from toolkit.core.errors import PuzzleError, brief
from toolkit.kinds.alphametic.detection import is_readable, resembled_arithmetic

_A_FORMULA = "a formula, not a puzzle"
_SIGNATURES = {
    r"^p +cnf +\d+ +\d+ *$": f"DIMACS CNF: {_A_FORMULA}. `compare` times solvers on it",
    r"^p +(?:wcnf|edge|col|sat)\b.*\d *$|^h(?: +-?\d+)+ +0 *$": f"a DIMACS file: {_A_FORMULA}",
    r"\A(?:c .*\n)*+(?=(?s:.*?)(?<!\S)-\d)(?:(?: *-?[1-9]\d*\b)++ +0 *(?:\n|\Z)){2,}+\s*\Z": (
        f"DIMACS clauses: {_A_FORMULA}"
    ),
    r"^s +(?:UN)?SATISFIABLE *$|\A(?:UN)?SAT\s[-\d\s]*\Z": "a solver's answer. `decode` reads it",
    r"\((?:set-logic|declare-fun|declare-const|define-fun|check-sat)\b": f"SMT-LIB: {_A_FORMULA}",
    r"^\* *#variable= *\d|^(?:[-+]\d+ +~?x\d+ +)+(?:>=|=) *-?\d+ *;": f"OPB: {_A_FORMULA}",
    r"^ *solve +(?:satisfy|minimize|maximize)\b.*; *$": "a MiniZinc model, not a puzzle",
    r"(?i)\A\s*<(?:!doctype|html|\?xml)": "a web page or XML; copy the puzzle's text out of it",
    r"\A\{\\rtf|\A%PDF-": "a formatted document; save the puzzle as plain text",
}
_FOR_A_CIPHER = " (for a cipher, add --kind cryptogram)"
_SUDOKU_SIDE = 9
_MOST_CODE_MARKS = 0.1  # of the visible characters: prose has hardly any
_MOST_MIXED_WORDS = 0.4  # of the letters, in words that also have digits


def refuse_other_formats(text: str) -> None:
    _refuse(text, _matrix, _signed_format, _json, _sudoku)


def refuse_as_cipher(text: str) -> None:
    """Refuse text that no other kind has recognised, and that is still no cipher."""
    _refuse(text, resembled_arithmetic, _other_symbols, advice=_FOR_A_CIPHER)


def refuse_cover(text: str) -> None:
    """Refuse an exact cover that its file's name did not announce."""
    _refuse(text, _exact_cover, advice=_FOR_A_CIPHER)


def refuse_unread_grid(text: str) -> None:
    """Refuse a codeword that was not recognised. As a cipher, its words down would be lost."""
    _refuse(text, _codeword, advice=_FOR_A_CIPHER)


def check_not_a_grid(text: str, is_exact: bool) -> tuple[str, ...]:
    """Equally long rows of numbers may be a codeword's grid. Say so, or refuse if that is the likelier."""
    from toolkit.kinds.codeword.rows import block_of_squares, has_short_run

    if not (rows := block_of_squares(text)):
        return ()
    if is_exact and any(map(has_short_run, rows)):
        raise PuzzleError("is this a grid, or one word a row? Add --kind codeword, or --kind cryptogram")
    return ("each row is read as a word, across only; for a grid, add --kind codeword",)


def _refuse(text: str, *tests: Callable[[str], str | None], advice: str = "") -> None:
    for test in tests:
        if likeness := test(text):
            raise PuzzleError(f"this looks like {likeness}{'' if '--symbols' in likeness else advice}")


def _signed_format(text: str) -> str | None:
    head = text[:20_000].rpartition("\n")[0] if len(text) > 20_000 else text
    return next((name for sign, name in _SIGNATURES.items() if re.search(sign, head, re.MULTILINE)), None)


def _json(text: str) -> str | None:
    if not re.match(r'\s*(?:\[\s*)?(?:\{\s*"|(?<=[\[\s])"[^"]{2})', text):
        return None
    try:
        data, _ = json.JSONDecoder().raw_decode(text.lstrip())
    except (ValueError, RecursionError):
        data = {} if re.match(r'\s*(?:\[\s*)?\{\s*"[^"]*"\s*:', text) else None
    if isinstance(data, dict | list):
        return 'JSON. A batch is a file that ends in .jsonl, with {"puzzle": ...} on each line'
    return None


def _matrix(text: str) -> str | None:
    if not re.search("(?i)[01]|true", text):
        return None
    from toolkit.kinds.cover.reader import looks_like_matrix

    bare = re.fullmatch(r"[01\s,;|\[\]]+", text) and len(re.findall("[01]", text)) > 4
    if bare or looks_like_matrix(text):
        return "a matrix of 0s and 1s; for its exact covers, add --kind cover"
    return None


def _codeword(text: str) -> str | None:
    if not re.search("[0-9]", text):
        return None
    from toolkit.kinds.codeword.rows import mark_in_block

    mark = mark_in_block(text)
    return mark and f"a codeword; if {brief(mark)} is a black square, write it as #"


def _sudoku(text: str) -> str | None:
    if (
        len(text) < 1000
        and re.fullmatch(r"[\d.\s,|\[\]+-]+", text)
        and not re.search(r"\d\d,|\d\d \d\b", text)
    ):
        squares = re.findall(r"[\d.]", text)
        if len(squares) == _SUDOKU_SIDE**2 and text.strip().count("\n") + 1 in (1, 9, 11, 13):
            rows = [squares[start : start + _SUDOKU_SIDE] for start in range(0, len(squares), _SUDOKU_SIDE)]
            filled = [[digit for digit in row if digit not in "0."] for row in rows]
            if all(len(set(row)) == len(row) for row in filled):
                return "a Sudoku, which is not a kind of puzzle that is read here"
    return None


def _exact_cover(text: str) -> str | None:
    if text.count("\n") < 2:
        return None
    from toolkit.kinds.cover.reader import looks_like_dlx

    return "an exact cover; add --kind cover" if looks_like_dlx(text) and not is_readable(text) else None


def _other_symbols(text: str) -> str | None:
    words = text.split()
    visible = "".join(words)
    if len(words) > 3 and set(visible) <= set(".-·−–/|"):
        return "Morse code, which is not read here"
    if len(visible) >= 20 and not any(map(str.isalnum, visible)):
        return "a cipher in symbols; add --symbols"
    if sum(map(visible.count, "{}[]<>\\$@&%^~()")) > max(10, _MOST_CODE_MARKS * len(visible)):
        return "a program or its data; if every character is a cipher symbol, add --symbols"
    mixed = "".join(word for word in words if re.search(r"[^\W\d_]\d|\d[^\W\d_]", word))
    share = sum(map(str.isalpha, mixed)) / max(1, sum(map(str.isalpha, visible)))
    if len(visible) >= 20 and share > _MOST_MIXED_WORDS:
        return "letters mixed with digits; if every character is a cipher symbol, add --symbols"
    return None
