"""DIMACS CNF, and what solvers print about it."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from toolkit.core.errors import PuzzleError, Undecided, brief
from toolkit.formulas.cnf import Clause

_STATUS = {
    **dict.fromkeys(("s SATISFIABLE", "SAT"), "sat"),
    **dict.fromkeys(("s UNSATISFIABLE", "UNSAT"), "unsat"),
    **dict.fromkeys(("s UNKNOWN", "c UNKNOWN", "s INDETERMINATE", "INDET", "INDETERMINATE"), "unknown"),
}
_LITERAL = re.compile(r"-?[0-9]{1,18}")


class Dimacs(NamedTuple):
    variables: int
    clauses: list[Clause]
    comments: list[str]


def write_dimacs(variables: int, clauses: Sequence[Clause], comments: Iterable[str] = ()) -> str:
    words = [str(literal) for literal in (*range(variables + 1), *range(-variables, 0))]
    lines = [f"c {comment}".rstrip() for comment in comments]
    lines.append(f"p cnf {variables} {len(clauses)}")
    lines += [" ".join([words[literal] for literal in clause]) + " 0" for clause in clauses]
    return "\n".join(lines) + "\n"


def read_dimacs(text: str) -> Dimacs:
    comments: list[str] = []
    clauses: list[Clause] = []
    header: list[str] = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.startswith("c"):
            comments.append(line[2:])
        elif line.startswith("p") and not header:
            header = line.split()
        elif line:
            try:
                *literals, end = map(int, line.split())
            except ValueError:
                raise PuzzleError(f"line {number} is not a clause: {brief(line)}") from None
            if end:
                raise PuzzleError(f"line {number} is cut short: a clause ends in 0")
            clauses.append(literals)
    if len(header) != 4 or not all(map(_LITERAL.fullmatch, header[2:])):
        raise PuzzleError("it has no `p cnf` line")
    if int(header[3]) != len(clauses):
        raise PuzzleError(f"its header promises {header[3]} clauses, but it has {len(clauses)}")
    return Dimacs(int(header[2]), clauses, comments)


def read_model(output: str, variables: int) -> set[int] | None:
    """The literals of a model, or None for UNSAT, from competition output or MiniSat's result file."""
    lines = [" ".join(fields) for line in output.splitlines() if (fields := line.split())]
    statuses = {_STATUS[line] for line in lines if line in _STATUS}
    if len(statuses) > 1:
        raise PuzzleError("the answer has status lines that contradict each other")
    if statuses == {"unknown"}:
        raise Undecided("the solver stopped without an answer")
    if not statuses:
        if lines and lines[-1] in ("SATISFIABLE", "UNSATISFIABLE"):
            raise PuzzleError(
                "this is MiniSat's log; its answer is in the result file: minisat FORMULA RESULT"
            )
        saw = f"; it starts {brief(lines[0])}" if lines else "; it is empty"
        raise PuzzleError(f"the answer has no line that says SAT or UNSAT{saw}")
    listed = (
        lines[1:] if lines[0] in _STATUS and lines[0][1] != " " else [x[1:] for x in lines if x[0] == "v"]
    )
    words = " ".join(listed).split()
    if statuses == {"unsat"}:
        if words:
            raise PuzzleError("the answer says UNSAT, but lists a model")
        return None
    if odd := [word for word in words if not _LITERAL.fullmatch(word)]:
        raise PuzzleError(f"the model has {brief(odd[0])} where a literal should be")
    if words[-1:] != ["0"]:
        raise PuzzleError("the answer is cut short: its model does not end in 0")
    model = set(map(int, words[:-1]))
    if any(abs(literal) > variables for literal in model):
        raise PuzzleError(f"the model is for another formula: this one has only {variables} variables")
    if any(-literal in model for literal in model):
        raise PuzzleError("the model makes a variable both true and false")
    return model


def false_clause(model: set[int], clauses: Iterable[Clause]) -> int | None:
    """The number of the first clause that the model makes false. A partial model may leave one open."""
    false = {-literal for literal in model}
    return next((number for number, clause in enumerate(clauses, 1) if false.issuperset(clause)), None)
