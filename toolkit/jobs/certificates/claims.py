"""What a certificate claims, and which formula must be refuted for that claim to hold.

`prove` and `verify` both build these from the puzzle and its solutions alone.

A stored certificate verifies only while its version's encodings give the very same clauses. Golden
hashes in the tests pin them. To change one, first copy it as it is for the old version.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from toolkit.core.puzzle import Problem, Puzzle, sort_key
from toolkit.core.results import Answer, Result, verdict_for
from toolkit.encodings import cnf, colouring, cover
from toolkit.formulas.cnf import Cnf

FILE_NAME = "certificate.json"
FORMAT = "puzzlesat certificate"
FORMAT_VERSION = 1
ENCODERS: dict[int, dict[str, Callable[[Any], Cnf]]] = {
    1: {"alphametic": cnf.encode, "cryptogram": colouring.encode, "cover": cover.encode},
}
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

    def formula(self, version: int) -> Cnf:
        """It has a model just if the finding is false: another solution as good, or a better one."""
        formula = ENCODERS[version][self.problem.kind](self.problem)
        if self.value is not None:
            formula.clauses += formula.at_least(self.problem.score(self.value) + (not self.complete))
        if self.complete:
            formula.clauses += map(formula.blocking, self.answers)
        return formula


def claim(puzzle: Puzzle, findings: Sequence[Finding]) -> dict[str, Any]:
    return _claimed(puzzle.combine([finding.result() for finding in findings]).to_json())


def _claimed(result: dict[str, Any]) -> dict[str, Any]:
    fields = {name: result[name] for name in _CLAIMED if name in result}
    return fields | {"puzzles": list(map(_claimed, result["puzzles"]))} if "puzzles" in result else fields
