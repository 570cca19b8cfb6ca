"""The comments with which an exported formula describes itself. `decode` needs nothing else."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any

from toolkit.core.errors import PuzzleError
from toolkit.core.puzzle import Problem
from toolkit.core.results import Answer
from toolkit.formulas.cnf import TRUE, Cnf
from toolkit.formulas.dimacs import read_dimacs, write_dimacs
from toolkit.inputs.sources import from_released_record

FORMAT_VERSION = 1
_CHUNK = 900  # some solvers have short line buffers


@dataclass(frozen=True)
class Heading:
    record: dict[str, Any]  # the puzzle, as a batch line
    problem: str  # which of the puzzle's problems
    encoding: str
    optimum: int | None = None
    forbidden: Answer | None = None

    def comments(self, format: str, problem: Problem) -> list[str]:
        lines = [f"puzzlesat {format} {FORMAT_VERSION}", f"{problem.kind}: {problem.statement[:200]!a}"]
        lines.append(f"encoding: {self.encoding}")
        if self.optimum is not None:
            lines.append(f"only solutions that reach the {problem.goal}imum, {self.optimum}, are allowed")
        if self.forbidden is not None:
            lines.append(f"forbidden: {problem.show(self.forbidden).text[:200]!a}")
            lines.append("so UNSAT confirms that it is the only solution")
        data = json.dumps(vars(self))
        return lines + [f"record |{data[at : at + _CHUNK]}|" for at in range(0, len(data), _CHUNK)]

    def read_problem(self) -> Problem:
        problems = {each.name: each for each in from_released_record(self.record).read().problems()}
        if self.problem not in problems:
            raise PuzzleError("its comments name a part that its puzzle does not have")
        return problems[self.problem]


@dataclass(frozen=True)
class Exported:
    heading: Heading
    formula: Cnf
    intact: bool  # whether the file is still as `export` wrote it


def write_exported(heading: Heading, problem: Problem, formula: Cnf) -> str:
    comments = heading.comments("dimacs", problem)
    comments += [f"name {variable} {json.dumps(fact)}" for variable, fact in formula.facts.items()]
    comments.append(f"p show {' '.join(map(str, formula.facts or [TRUE]))} 0")
    text = write_dimacs(formula.variables, formula.clauses, comments)
    return text.replace("\n", f"\nc sha256 {_checksum(text)}\n", 1)


def read_exported(text: str) -> Exported:
    dimacs = read_dimacs(text)
    tagged: dict[str, list[str]] = {"puzzlesat": [], "record": [], "name": [], "sha256": []}
    for comment in dimacs.comments:
        tag, _, rest = comment.partition(" ")
        tagged.get(tag, []).append(rest)
    if not tagged["puzzlesat"]:
        raise PuzzleError("it was not written by `puzzlesat export`, or has lost its comments")
    if tagged["puzzlesat"] != [f"dimacs {FORMAT_VERSION}"]:
        raise PuzzleError(f"its format is {tagged['puzzlesat'][0]!r}, which this release cannot read")
    formula = Cnf()
    formula.variables, formula.clauses = dimacs.variables, dimacs.clauses
    try:
        heading = Heading(**json.loads("".join(chunk[1:-1] for chunk in tagged["record"])))
        for variable, _, fact in (line.partition(" ") for line in tagged["name"]):
            name, value = json.loads(fact)
            formula.facts[int(variable)] = str(name), value if type(value) is int else str(value)
        if not isinstance(heading.record, dict) or not isinstance(heading.problem, str):
            raise TypeError
    except (TypeError, ValueError, RecursionError):
        raise PuzzleError("its comments are damaged") from None
    return Exported(heading, formula, tagged["sha256"] == [_checksum(text)])


def _checksum(text: str) -> str:
    """Of all the other lines, whatever their line ends and margins."""
    lines = [line for line in map(str.strip, text.split("\n")) if line and not line.startswith("c sha256 ")]
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()
