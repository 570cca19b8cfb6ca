"""The layout of CodinGame's "Agent X, Mission 2": a message, a number N, then N words."""

import re
from string import ascii_uppercase

from toolkit.core.errors import PuzzleError
from toolkit.core.results import Solution

_WORDS = re.compile(r"[^\W\d_][^=+×÷*]*|['’‘][^=+×÷*]+")


def split_codingame(text: str) -> tuple[str, str] | None:
    """The message and the register, if the text has this layout."""
    lines = [line for line in map(str.strip, text.split("\n")) if line]
    at = next((i for i, line in enumerate(lines) if i and line.isdecimal() and len(line) < 10), None)
    if at is None or not all(map(_WORDS.fullmatch, lines[at + 1 :])):
        return None
    entries = lines[at + 1 :]
    words, promised = " ".join(entries).split(), int(lines[at])
    one_a_line = len(words) == len(entries)
    if words and promised in (len(words), len(entries)) and (at == 1 or one_a_line):
        return "\n".join(lines[:at]), "\n".join(words)
    if at == 1 and entries and one_a_line:
        raise PuzzleError(f"the line after the message promises {promised} words, but {len(words)} follow")
    return None


def write_codingame(solution: Solution) -> str:
    cipher_of = {plain: cipher for cipher, plain in (solution.assignment or {}).items()}
    table = [f"{plain} -> {cipher_of[plain]}" if plain in cipher_of else "Na" for plain in ascii_uppercase]
    return "\n".join([solution.text, *table])
