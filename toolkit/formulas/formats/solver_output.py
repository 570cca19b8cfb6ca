"""What SAT, MaxSAT and pseudo-Boolean solvers print: a status line, and a model on `v` lines."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from toolkit.core.errors import PuzzleError, Undecided, brief
from toolkit.formulas.cnf import Clause

_OPTIMUM = "s OPTIMUM FOUND"
_OPTIMISER_STATUS: dict[str, bool | None] = {
    _OPTIMUM: True,
    "s SATISFIABLE": True,
    "s UNSATISFIABLE": False,
    "s UNKNOWN": None,
    "s UNSUPPORTED": None,
}
_BITS = re.compile(r"[01]+")


_SAT_STATUS: dict[str, bool | None] = {
    **dict.fromkeys(("s SATISFIABLE", "SAT"), True),
    **dict.fromkeys(("s UNSATISFIABLE", "UNSAT"), False),
    **dict.fromkeys(("s UNKNOWN", "c UNKNOWN", "s INDETERMINATE", "INDET", "INDETERMINATE"), None),
}
_LITERAL = re.compile(r"-?[0-9]{1,18}")


class Outcome(NamedTuple):
    model: set[int] | None  # its literals, or None for UNSAT
    optimal: bool = False


def read_outcome(output: str, variables: int, literal: re.Pattern[str]) -> Outcome:
    """The last model counts, as a solver may print each one that improves on those before."""
    lines = [" ".join(fields) for line in output.splitlines() if (fields := line.split())]
    listed = [line[2:] for line in lines if line.startswith("v ")]
    if not _status_in(lines, _OPTIMISER_STATUS):
        if listed:
            raise PuzzleError("the answer says UNSAT, but lists a model")
        return Outcome(None)
    if not listed:
        raise PuzzleError("the answer has no `v` line: ask the solver to print its model (for RC2, -vv)")
    if all(map(_BITS.fullmatch, listed)) and listed[-1] != "0":
        last = [at if bit == "1" else -at for at, bit in enumerate(listed[-1], 1)]
    else:
        words = [word for word in " ".join(listed).split() if word != "0"]
        _require_literals(words, literal)
        last = _last_model([int(word.replace("x", "")) for word in words])
    return Outcome(model_of(last, variables), _OPTIMUM in lines)


def _last_model(literals: list[int]) -> list[int]:
    """Each model starts with the same variable."""
    starts = [at for at, literal in enumerate(literals) if abs(literal) == abs(literals[0])]
    return literals[max(starts, default=0) :]


def read_model(output: str, variables: int) -> set[int] | None:
    """The literals of a model, or None for UNSAT, from competition output or a solver's result file."""
    lines = [" ".join(fields) for line in output.splitlines() if (fields := line.split())]
    if lines and all(_LITERAL.fullmatch(word) for line in lines for word in line.split()):
        lines.insert(0, "SAT")  # Glucose's result file is the bare model
    satisfiable = _status_in(lines, _SAT_STATUS)
    result_file = lines[0] in ("SAT", "UNSAT")
    words = " ".join(lines[1:] if result_file else [line[1:] for line in lines if line[0] == "v"]).split()
    if not satisfiable:
        if words:
            raise PuzzleError("the answer says UNSAT, but lists a model")
        return None
    _require_literals(words, _LITERAL)
    if words[-1:] != ["0"]:
        raise PuzzleError("the answer is cut short: its model does not end in 0")
    return model_of(map(int, words[:-1]), variables)


def _status_in(lines: Sequence[str], meanings: Mapping[str, bool | None]) -> bool:
    """Whether the answer says that there is a model. Raises Undecided if the solver gave up."""
    statuses = {meanings[line] for line in lines if line in meanings}
    if len(statuses) > 1:
        raise PuzzleError("the answer has status lines that contradict each other")
    if not statuses:
        if lines and lines[-1] in ("SATISFIABLE", "UNSATISFIABLE"):
            raise PuzzleError(
                "this is MiniSat's log; its answer is in the result file: minisat FORMULA RESULT"
            )
        saw = f"; it starts {brief(lines[0])}" if lines else "; it is empty"
        raise PuzzleError(f"the answer has no line that says SAT or UNSAT{saw}")
    if (status := statuses.pop()) is None:
        raise Undecided("the solver stopped without an answer")
    return status


def _require_literals(words: Iterable[str], literal: re.Pattern[str]) -> None:
    if odd := next((word for word in words if not literal.fullmatch(word)), None):
        raise PuzzleError(f"the model has {brief(odd)} where a literal should be")


def model_of(literals: Iterable[int], variables: int) -> set[int]:
    model = set(literals)
    if 0 in model:
        raise PuzzleError("the answer has more than one model")
    if any(abs(literal) > variables for literal in model):
        raise PuzzleError(f"the model is for another formula: this one has only {variables} variables")
    if any(-literal in model for literal in model):
        raise PuzzleError("the model makes a variable both true and false")
    return model


def false_clause(model: set[int], clauses: Iterable[Clause]) -> int | None:
    """The number of the first clause that the model makes false. A partial model may leave one open."""
    false = {-literal for literal in model}
    return next((number for number, clause in enumerate(clauses, 1) if false.issuperset(clause)), None)
