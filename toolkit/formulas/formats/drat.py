"""DRAT proofs in their binary form, which is CaDiCaL's and Kissat's default.

A step is the byte `a` or `d`, its literals, and a zero byte. The literal of variable v is the number 2v, or
2v + 1 if it is negative, in groups of seven bits, lowest first. A byte's top bit says that more follow.
"""

import re

_STEP = re.compile(rb"([ad])((?:[\x80-\xff]{0,9}[\x01-\x7f])*+)\0")
_RUP_HEADER = re.compile(rb"\A%RUPD32[ 0-9]*")  # PicoSAT's text is DRAT, but for this
_LITERAL = re.compile(rb"[\x80-\xff]*[\x01-\x7f]")


class _Words(dict[bytes, str]):
    def __missing__(self, literal: bytes) -> str:
        number = sum((byte & 0x7F) << 7 * place for place, byte in enumerate(literal))
        if number < 2:
            raise ValueError("a binary step has variable 0")
        word = self[literal] = f"{'-' * (number & 1)}{number >> 1} "
        return word


def proof_text(data: bytes) -> str:
    r"""A proof in either form, as text. Only the binary one has zero bytes.

    >>> proof_text(b"a\x02\x83\x01\0d\x05\0a\0")
    '1 -65 0\nd -2 0\n0\n'
    """
    if b"\0" not in data:
        return _RUP_HEADER.sub(b"", data).decode("ascii", "replace")
    word, lines, at = _Words().__getitem__, [], 0
    while at < len(data):
        if not (step := _STEP.match(data, at)):
            raise ValueError(f"no binary step starts at byte {at:,}")
        lines.append("d " * (step[1] == b"d") + "".join(map(word, _LITERAL.findall(step[2]))) + "0\n")
        at = step.end()
    return "".join(lines)
