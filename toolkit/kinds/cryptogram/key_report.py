"""A key as two rows, cipher over plain, and its pattern in words."""

from collections.abc import Mapping, Sequence
from typing import Any

from toolkit.core.results import Answer
from toolkit.core.text import width

_UNUSED = "·"
_ROOM = 68


def key_rows(symbols: Sequence[str], key: Answer) -> str:
    return _rows(symbols, [str(key.get(symbol, _UNUSED)) for symbol in symbols])


def _rows(symbols: Sequence[str], plains: Sequence[str]) -> str:
    """A key that is too wide for one pair of rows is cut into equal parts."""
    size = max(map(width, symbols))
    parts = -(-len(symbols) * (size + 1) // _ROOM)
    length = -(-len(symbols) // parts)

    def row(name: str, texts: Sequence[str], start: int) -> str:
        return f"  {name:8}" + " ".join(" " * (size - width(x)) + x for x in texts[start : start + length])

    starts = range(0, len(symbols), length)
    return "\n\n".join(f"{row('cipher', symbols, start)}\n{row('plain', plains, start)}" for start in starts)


def pattern_of_key(key: Mapping[str, Any]) -> str:
    """What the pattern is, and the whole key in the order in which it can be seen."""
    return f"{_pattern(key)}\n{_rows(key['cipher'], key['plain'])}"


def _pattern(key: Mapping[str, Any]) -> str:
    match key["family"]:
        case "caesar" if key["cipher"][0].isdigit():
            number = key["cipher"][key["plain"].index("A")]
            return f"The key counts through the alphabet from A={number} (a Caesar key)."
        case "caesar":
            return f"The key moves each letter {key['shift']} along the alphabet (a Caesar key)."
        case "atbash":
            return "The key is the alphabet backwards (Atbash)."
        case "affine":
            steps = f"multiplies each letter's place by {key['multiplier']} and adds {key['shift']}"
            return f"The key {steps}, counting from A=0 (an affine key)."
        case family:
            where = {"K1": "the plain row", "K2": "the cipher row", "K3": "both rows"}[family]
            unknown = " A ? is a letter that the message does not tell." if "?" in key["keyword"] else ""
            return f"The keyword is {key['keyword']}, in {where} ({family}).{unknown}"
