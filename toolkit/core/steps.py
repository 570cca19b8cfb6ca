"""What explaining returns: the steps of a worked solution, and how hard they are."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, zip_longest
from math import inf
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from toolkit.core.text import width

if TYPE_CHECKING:
    from toolkit.core.deduction import Fact, Table

Grade = Literal["easy", "medium", "hard", "fiendish"]
GRADES: tuple[Grade, ...] = ("easy", "medium", "hard", "fiendish")
# docs/explaining.md says how these were chosen.
TOP_SCORES: dict[Grade, float] = {"easy": 60, "medium": 180, "hard": 540, "fiendish": inf}

# The values still open to some unknowns, by name.
Open = Mapping[str, tuple[int | str, ...]]

GAP = "  "  # before each line of a table, and between its cells


class Hint(NamedTuple):
    """A step in pieces, for a reader who has not seen the steps before it."""

    nudge: str = ""  # where to look
    finding: str = ""  # the letters that it settles
    reason: str = ""  # the whole argument, where it can stand alone


@dataclass(frozen=True, kw_only=True)
class Step:
    """One deduction. An unknown that it leaves with no value is a contradiction."""

    rule: str
    text: str  # a line that is indented is one case in a table
    leaves: Open
    columns: tuple[int, ...] | None = None
    assume: Open | None = None
    steps: tuple["Step", ...] | None = None  # what follows from `assume`
    forced: bool | None = None  # only for a cipher with no word list, where a step may be just likely
    hint: Hint = field(default=Hint(), repr=False)
    known: Mapping[str, int | str] = field(default_factory=dict, repr=False)  # all that is settled after it
    facts: tuple["Fact", ...] = field(default=(), repr=False, compare=False)  # all that it may rest on

    def to_json(self) -> dict[str, Any]:
        made: dict[str, Any] = {"rule": self.rule, "text": self.text, "leaves": _lists(self.leaves)}
        if self.columns:
            made["columns"] = list(self.columns)
        if self.forced is not None:
            made["forced"] = self.forced
        if self.assume:
            made["assume"] = _lists(self.assume)
            made["steps"] = [step.to_json() for step in self.steps or ()]
        return made


@dataclass(frozen=True)
class Difficulty:
    score: int
    grade: Grade

    @classmethod
    def of(cls, work: float) -> "Difficulty":
        score = round(work)
        return cls(score, next(grade for grade in GRADES if score <= TOP_SCORES[grade]))

    def to_json(self) -> dict[str, Any]:
        return {"score": self.score, "grade": self.grade}


def every_step(steps: Sequence[Step]) -> Iterator[Step]:
    """The steps in reading order, with those inside suppositions."""
    for step in steps:
        yield step
        yield from every_step(step.steps or ())


def as_text(parts: "Iterable[str | Table]") -> str:
    """Sentences run on in one line, and a table has a line for each case.

    >>> print(as_text(["Try each A:", [("A = 2", "fits"), ("A = 10", "no")], "So A = 2."]))
    Try each A:
      A = 2   fits
      A = 10  no
    So A = 2.
    """
    lines = []
    for is_prose, run in groupby(filter(None, parts), lambda part: isinstance(part, str)):
        if is_prose:
            lines.append(
                " ".join(map(str, run))
                .replace(" \n", "\n")
                .replace("\n ", "\n")
                .replace("\n\n", "\n")
                .strip("\n")
            )
            continue
        rows = [row for table in run for row in table]
        sizes = [max(map(width, column)) for column in zip_longest(*rows, fillvalue="")]
        for row in rows:
            cells = (cell + " " * (size - width(cell)) for cell, size in zip(row, sizes, strict=False))
            lines.append(GAP + GAP.join(cells).rstrip())
    return "\n".join(lines)


def parts_of(text: str) -> "Iterator[str | Table]":
    """The inverse of `as_text`."""
    for is_table, lines in groupby(text.split("\n"), lambda line: line.startswith(GAP)):
        if is_table:
            yield [tuple(filter(None, map(str.strip, line.split(GAP)))) for line in lines]
        else:
            yield from lines


def clauses(parts: Sequence[str]) -> str:
    """Statements, which may hold commas of their own, as one.

    >>> clauses(["M = 1", "S is 7, 8 or 9"])
    'M = 1, and S is 7, 8 or 9'
    """
    if len(parts) < 2:
        return "".join(parts)
    comma = "; " if len(parts) > 2 and any("," in part for part in parts) else ", "
    last = " and " if all(" = " in part for part in parts) else f"{comma}and "
    return comma.join(parts[:-1]) + last + parts[-1]


def capital(text: str) -> str:
    """For a sentence that starts with a word. A letter of the puzzle keeps its case."""
    return text[:1].upper() + text[1:] if text[1:2].isalpha() and text[1:2].islower() else text


def _lists(values: Open) -> dict[str, list[int | str]]:
    return {name: list(each) for name, each in values.items()}
