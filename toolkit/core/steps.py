"""What explaining returns: the steps of a worked solution, and how hard they are."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from toolkit.core.deduction import Fact

Grade = Literal["easy", "medium", "hard", "fiendish"]
GRADES: tuple[Grade, ...] = ("easy", "medium", "hard", "fiendish")

# The values still open to some unknowns, by name.
Open = Mapping[str, tuple[int | str, ...]]


@dataclass(frozen=True, kw_only=True)
class Step:
    """One deduction. An unknown that it leaves with no value is a contradiction."""

    rule: str
    text: str
    leaves: Open
    columns: tuple[int, ...] | None = None
    assume: Open | None = None
    steps: tuple["Step", ...] | None = None  # what follows from `assume`
    known: Mapping[str, int | str] = field(default_factory=dict, repr=False)  # all that is settled after it
    facts: tuple["Fact", ...] = field(default=(), repr=False, compare=False)  # all that it may rest on

    def to_json(self) -> dict[str, Any]:
        made: dict[str, Any] = {"rule": self.rule, "text": self.text, "leaves": _lists(self.leaves)}
        if self.columns:
            made["columns"] = list(self.columns)
        if self.assume:
            made["assume"] = _lists(self.assume)
            made["steps"] = [step.to_json() for step in self.steps or ()]
        return made


@dataclass(frozen=True)
class Difficulty:
    score: int
    grade: Grade

    def to_json(self) -> dict[str, Any]:
        return {"score": self.score, "grade": self.grade}


def every_step(steps: Sequence[Step]) -> Iterator[Step]:
    """The steps in reading order, with those inside suppositions."""
    for step in steps:
        yield step
        yield from every_step(step.steps or ())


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


def _lists(values: Open) -> dict[str, list[int | str]]:
    return {name: list(each) for name, each in values.items()}
