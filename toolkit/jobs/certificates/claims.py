"""What a certificate claims, and which formula must be refuted for that claim to hold.

`prove` and `verify` both build these from the puzzle and its solutions alone.

A stored certificate verifies only while the encodings with a `pinned_since` give the very same clauses.
Golden hashes in the tests pin them. To change one, first copy it as it is for the old versions.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from toolkit.core.puzzle import Problem, Puzzle, sort_key
from toolkit.core.results import Answer, Result, verdict_for
from toolkit.encodings.encoding import CnfEncoding
from toolkit.formulas.cnf import Cnf
from toolkit.kinds.registry import KINDS

FILE_NAME = "certificate.json"
FORMAT = "puzzlesat certificate"
FORMAT_VERSION = 2
READABLE_VERSIONS = (1, 2)
# These say how the answer was found. They claim nothing about the puzzle, and are not checked.
HISTORY = ("backend", "encoding", "seconds", "stats")
_CLAIMED = ("kind", "verdict", "count", "complete", "solutions", "goal", "value")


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

    def formula(self, encoding: CnfEncoding[Any], as_first_pinned: bool = False) -> Cnf:
        """It has a model just if the finding is false: another solution as good, or a better one."""
        if as_first_pinned and encoding.as_first_pinned:
            formula = encoding.as_first_pinned(self.problem)
        else:
            formula = encoding.encode(self.problem, None)
        if self.value is not None:
            formula.clauses += formula.at_least(self.problem.score(self.value) + (not self.complete))
        if self.complete:
            formula.clauses += map(formula.blocking, self.answers)
        return formula


def pinned_encodings(kind: str, version: int) -> list[CnfEncoding[Any]]:
    """Those that a certificate of this version may use. Version 1 has just one for each kind."""
    as_clauses = (each for each in KINDS[kind].encodings() if isinstance(each, CnfEncoding))
    return [each for each in as_clauses if each.pinned_since and each.pinned_since <= version]


def quickest_to_prove(problem: Problem) -> CnfEncoding[Any]:
    """The first encoding that says it suits this problem, or else the kind's usual one."""
    pinned = pinned_encodings(problem.kind, FORMAT_VERSION)
    return next((each for each in pinned if each.suits_a_proof and each.suits_a_proof(problem)), pinned[0])


def claim(puzzle: Puzzle, findings: Sequence[Finding]) -> dict[str, Any]:
    def claimed(result: dict[str, Any]) -> dict[str, Any]:
        fields = {
            name: result[name] for name in (*_CLAIMED, *KINDS[puzzle.kind].result_fields) if name in result
        }
        return fields | {"puzzles": list(map(claimed, result["puzzles"]))} if "puzzles" in result else fields

    return claimed(puzzle.combine([finding.result() for finding in findings]).to_json())
