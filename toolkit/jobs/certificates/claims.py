"""What a certificate claims, and which formula must be refuted for that claim to hold.

`prove` and `verify` both build these from the puzzle and its solutions alone.

A stored certificate verifies only while the encodings in `PINNED` give the very same clauses. Golden
hashes in the tests pin them. To change one, first copy it as it is for the old versions.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from toolkit.core.puzzle import Problem, Puzzle, sort_key
from toolkit.core.results import Answer, Result, verdict_for
from toolkit.encodings.table import encoding_named
from toolkit.formulas.cnf import Cnf
from toolkit.kinds.registry import KINDS

FILE_NAME = "certificate.json"
FORMAT = "puzzlesat certificate"
FORMAT_VERSION = 2
PINNED = {1: ("cnf", "colouring", "cover"), 2: ("cnf", "order", "colouring", "cover")}  # by version
# These say how the answer was found. They claim nothing about the puzzle, and are not checked.
HISTORY = ("backend", "encoding", "seconds", "stats")
_CLAIMED = (
    "kind",
    "verdict",
    "count",
    "complete",
    "solutions",
    "goal",
    "value",
    "code",
    "mirrored",
    "rotation",
    "rows",
)


@dataclass(frozen=True)
class Finding:
    """Some solutions of one problem (with a goal, optimal ones), and whether they are all there are."""

    problem: Problem
    answers: Sequence[Answer]
    complete: bool

    @property
    def value(self) -> int | None:
        return self.problem.value(self.answers[0]) if self.problem.goal and self.answers else None

    @property
    def needs_refutation(self) -> bool:
        """Two witnesses show `multiple` by themselves, unless they are also said to be optimal."""
        return self.complete or self.value is not None

    def result(self) -> Result:
        return replace(
            self.problem.blank_result(),
            verdict=verdict_for(len(self.answers), self.complete),
            count=len(self.answers),
            complete=self.complete,
            solutions=tuple(sorted(map(self.problem.show, self.answers), key=sort_key)),
            value=self.value,
        )

    def formula(self, encoding: str, as_first_pinned: bool = False) -> Cnf:
        """It has a model just if the finding is false: another solution as good, or a better one."""
        named = encoding_named(encoding)
        formula: Cnf = (named.as_first_pinned if as_first_pinned else named.encode)(self.problem)
        if self.value is not None:
            formula.clauses += formula.at_least(self.problem.score(self.value) + (not self.complete))
        if self.complete:
            formula.clauses += map(formula.blocking, self.answers)
        return formula


def pinned_encodings(kind: str, version: int) -> list[str]:
    """Those that a certificate of this version may use. Version 1 has just one for each kind."""
    return [name for name in KINDS[kind].encodings if name in PINNED[version]]


def quickest_to_prove(problem: Problem) -> str:
    """The first encoding that says it suits this problem, or else the kind's usual one."""
    names = pinned_encodings(problem.kind, FORMAT_VERSION)
    for name in names:
        if (suits := encoding_named(name).suits_a_proof) and suits(problem):
            return name
    return names[0]


def claim(puzzle: Puzzle, findings: Sequence[Finding]) -> dict[str, Any]:
    return _claimed(puzzle.combine([finding.result() for finding in findings]).to_json())


def _claimed(result: dict[str, Any]) -> dict[str, Any]:
    fields = {name: result[name] for name in _CLAIMED if name in result}
    return fields | {"puzzles": list(map(_claimed, result["puzzles"]))} if "puzzles" in result else fields
