"""The comments with which an exported formula describes itself. `decode` needs nothing else."""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.puzzle import Problem
from toolkit.core.results import Answer, Fact
from toolkit.core.strict_json import part, require
from toolkit.jobs.planning import encodings_for
from toolkit.jobs.reading import read_version_1
from toolkit.kinds.registry import canonical_form, has_exact_verdict, restored

# Version 1 holds the puzzle as it was typed, and version 2 in its kind's canonical form.
FORMAT_VERSION = 2
COMMENT_MARKS = {"dimacs": "c", "wcnf": "c", "opb": "*", "smt2": ";"}
_READABLE = {"dimacs 1", *(f"{format} {FORMAT_VERSION}" for format in COMMENT_MARKS)}
_CHUNK = 900  # some solvers have short line buffers
_COMMENT = re.compile(r"^[ \t]*[c*;] (puzzlesat|sha256|record|name) (.*?)[ \t\r]*$", re.MULTILINE)


@dataclass(frozen=True)
class Header:
    problem: Problem
    encoding: str
    optimum: int | None = None  # if the formula allows nothing worse
    forbidden: Answer | None = None

    @property
    def least_score(self) -> int | None:
        return None if self.optimum is None else self.problem.score(self.optimum)

    @property
    def is_own(self) -> bool:
        """Whether the clauses are from the user's own encoding."""
        problem = self.problem
        return has_exact_verdict(problem) and all(x.name != self.encoding for x in encodings_for(problem))

    def comments(
        self,
        format: str,
        names: Iterable[tuple[int | str, Fact | str]],
        at_most_one: str | None = None,
        remarks: Iterable[str] = (),
    ) -> list[str]:
        problem = self.problem
        lines = [f"puzzlesat {format} {FORMAT_VERSION}", f"{problem.kind}: {problem.statement[:200]!a}"]
        lines += [f"encoding: {ascii(self.encoding)[1:-1]}", *remarks]
        if at_most_one:
            lines.append(f"at most one: {at_most_one}")
        if self.optimum is not None:
            lines.append(f"only solutions that reach the {problem.goal}imum, {self.optimum}, are allowed")
        if self.forbidden is not None:
            lines.append(f"forbidden: {problem.show(self.forbidden).text[:200]!a}")
            lines.append("so UNSAT confirms that it is the only solution")
        record = {
            "kind": problem.kind,
            "puzzle": canonical_form(problem),
            "encoding": self.encoding,
            "optimum": self.optimum,
            # In order of name, as solvers list an answer's unknowns in different orders.
            "forbidden": None if self.forbidden is None else dict(sorted(self.forbidden.items())),
        }
        data = json.dumps(record, separators=(",", ":"))
        lines += [f"record |{data[at : at + _CHUNK]}|" for at in range(0, len(data), _CHUNK)]
        return lines + [f"name {variable} {json.dumps(meaning)}" for variable, meaning in names]


class Written(NamedTuple):
    text: str
    encoding: str
    variables: int  # for DLX, options
    constraints: int  # for DLX, items
    notes: tuple[str, ...] = ()


class Exported(NamedTuple):
    format: str
    header: Header
    names: dict[str, Any]  # what each variable means
    intact: bool  # whether the file is still as `export` wrote it


def sealed(text: str, format: str) -> str:
    """With a checksum as its second line."""
    mark = COMMENT_MARKS[format]
    return text.replace("\n", f"\n{mark} sha256 {_checksum(text, mark)}\n", 1)


def read_exported(text: str) -> Exported:
    tagged: dict[str, list[str]] = {"puzzlesat": [], "sha256": [], "record": [], "name": []}
    for tag, rest in _COMMENT.findall(text):
        tagged[tag].append(rest)
    if not tagged["puzzlesat"]:
        raise PuzzleError("it was not written by `puzzlesat export`, or is DLX, or has lost its comments")
    if len(tagged["puzzlesat"]) > 1:
        raise PuzzleError("it holds more than one export")
    if (label := tagged["puzzlesat"][0]) not in _READABLE:
        raise PuzzleError(f"its format is {brief(label)}, which this release cannot read")
    format, version = label.split()
    try:
        record = json.loads("".join(chunk[1:-1] for chunk in tagged["record"]))
        names = {line.partition(" ")[0]: json.loads(line.partition(" ")[2]) for line in tagged["name"]}
    except (ValueError, RecursionError):
        raise PuzzleError("its comments are damaged") from None
    intact = tagged["sha256"] == [_checksum(text, COMMENT_MARKS[format])]
    return Exported(format, _header(record, int(version)), names, intact)


def _problem(record: Any, version: int) -> Problem:
    if version == 1:
        problems = read_version_1(part(record, "record", dict)).problems()
        problems = [each for each in problems if each.name == record.get("problem")]
    else:
        problems = restored(part(record, "kind", str), record.get("puzzle")).problems()
    require(len(problems) == 1, "its puzzle")
    return problems[0]


def _header(record: Any, version: int) -> Header:
    problem = _problem(record, version)
    optimum, forbidden = record.get("optimum"), record.get("forbidden")
    require(optimum is None or (type(optimum) is int and problem.goal), "the optimum")
    if forbidden is not None:
        values = part(record, "forbidden", dict).values()
        require(all(type(value) in (int, str) for value in values), "the forbidden solution")
    return Header(problem, part(record, "encoding", str), optimum, forbidden)


def _checksum(text: str, mark: str) -> str:
    """Of all the other lines, whatever their line ends and margins."""
    own = f"{mark} sha256 "
    lines = [line for line in map(str.strip, text.split("\n")) if line and not line.startswith(own)]
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest()
