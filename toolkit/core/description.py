"""What a kind says of a result, in blocks that a report draws."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from toolkit.core.figures import Figure
from toolkit.core.results import Answer
from toolkit.core.text import listing


class Table(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


class SideBySide(NamedTuple):
    figures: Sequence[Figure]


Block = str | Figure | SideBySide | Table


class Description(NamedTuple):
    subject: str  # it follows the kind's name, in the first line
    blocks: Sequence[Block] = ()
    verdict: str | None = None  # the sentence after the verdict, where the usual one does not fit
    warning: str | None = None  # it comes before everything else


def pairs(assignment: Answer) -> str:
    return "  ".join(f"{letter}={value}" for letter, value in assignment.items())


def differences(names: Iterable[str], rows: Sequence[Iterable[object]], complete: bool) -> list[str]:
    """For each name, the values that it takes, where the listed solutions do not agree."""
    if len(rows) < 2:
        return []
    columns = {name: dict.fromkeys(values) for name, *values in zip(names, *rows, strict=True)}
    lines = [
        f"  {name}: {listing(list(map(str, values)), 10, 'or')}"
        for name, values in columns.items()
        if len(values) > 1
    ]
    return ["\n".join([f"{'The' if complete else 'These'} solutions differ in", *lines])]
