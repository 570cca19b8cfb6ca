"""DIMACS CNF: write ours, and read anyone's."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.text import encoding_of
from toolkit.formulas.cnf import Clause
from toolkit.formulas.formats.compression import unpacked

_TELLING_BYTES = 4096
_HEADER = re.compile(r"p\s+cnf\s+([0-9]{1,18})\s+([0-9]{1,18})")


class Dimacs(NamedTuple):
    variables: int
    clauses: list[Clause]
    comments: list[str]


class _Words(dict[int, str]):
    """Looking a literal up is quicker than spelling it again."""

    def __missing__(self, literal: int) -> str:
        word = self[literal] = f"{literal} "
        return word


def clause_lines(clauses: Iterable[Clause]) -> list[str]:
    word = _Words().__getitem__
    return ["".join(map(word, clause)) + "0" for clause in clauses]


def write_dimacs(variables: int, clauses: Sequence[Clause], comments: Iterable[str] = ()) -> str:
    lines = [f"c {comment}".rstrip() for comment in comments]
    return "\n".join([*lines, f"p cnf {variables} {len(clauses)}", *clause_lines(clauses), ""])


def read_dimacs(content: str | bytes) -> Dimacs:
    """Anyone's CNF. Bytes may be compressed, and clauses may span lines or share them."""
    text = content if isinstance(content, str) else text_of(content)
    comments: list[str] = []
    clauses: list[Clause] = []
    header: tuple[int, int] | None = None
    unfinished: list[int] = []
    for number, line in numbered_lines(text):
        if line[0] == "c":
            comments.append(line[2:])
        elif line == "%":  # SATLIB's files end so, with a stray 0 below
            break
        elif line[0] == "p":
            if header:
                raise PuzzleError(f"line {number} is a second header")
            header = _header(line, number)
        elif header is None:
            raise PuzzleError(f"it has no `p cnf` line before line {number}: {brief(line)}")
        else:
            literals = _literals(line, number, header[0])
            if not unfinished and literals[-1] == 0 and literals.count(0) == 1:
                clauses.append(literals[:-1])
                continue
            for literal in literals:
                if literal:
                    unfinished.append(literal)
                else:
                    clauses.append(unfinished)
                    unfinished = []
    if header is None:
        raise PuzzleError("it has no `p cnf` line")
    if unfinished:
        raise PuzzleError("it is cut short: its last clause does not end in 0")
    if header[1] != len(clauses):
        raise PuzzleError(f"its header promises {header[1]} clauses, but it has {len(clauses)}")
    return Dimacs(header[0], clauses, comments)


def text_of(data: bytes) -> str:
    """A formula's file as text. Only a comment can be outside ASCII, so a wrong guess there is harmless."""
    data = unpacked(data)
    return data.decode(encoding_of(data[:_TELLING_BYTES]), "replace")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Those that are not blank, without their margins."""
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return ((number, line) for number, line in enumerate(map(str.strip, lines), 1) if line)


def _header(line: str, number: int) -> tuple[int, int]:
    if not (counts := _HEADER.fullmatch(line)):
        raise PuzzleError(f"line {number} should be `p cnf VARIABLES CLAUSES`, not {brief(line)}")
    return int(counts[1]), int(counts[2])


def _literals(line: str, number: int, variables: int) -> list[int]:
    try:
        if "_" in line:  # which `int` would pass over
            raise ValueError
        literals = list(map(int, line.split()))
    except ValueError:
        raise PuzzleError(f"line {number} is not a clause: {brief(line)}") from None
    if (largest := max(max(literals), -min(literals))) > variables:
        raise PuzzleError(f"line {number} has variable {brief(largest)}, but the header promises {variables}")
    return literals
