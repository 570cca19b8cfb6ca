"""DIMACS CNF, and what solvers print about it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from toolkit.core.errors import PuzzleError, Undecided, brief
from toolkit.core.text import encoding_of
from toolkit.formulas.cnf import Clause
from toolkit.formulas.compression import unpacked

_STATUS: dict[str, bool | None] = {
    **dict.fromkeys(("s SATISFIABLE", "SAT"), True),
    **dict.fromkeys(("s UNSATISFIABLE", "UNSAT"), False),
    **dict.fromkeys(("s UNKNOWN", "c UNKNOWN", "s INDETERMINATE", "INDET", "INDETERMINATE"), None),
}
_TELLING_BYTES = 4096
_LITERAL = re.compile(r"-?[0-9]{1,18}")
_HEADER = re.compile(r"p\s+cnf\s+([0-9]{1,18})\s+([0-9]{1,18})")


class Dimacs(NamedTuple):
    variables: int
    clauses: list[Clause]
    comments: list[str]


class _Words(dict[int, str]):
    """Looking a literal up is quicker than spelling it again."""

    def __missing__(self, literal: int) -> str:
        word = self[literal] = f"{literal} "
        return word


def clause_lines(clauses: Iterable[Clause]) -> list[str]:
    word = _Words().__getitem__
    return ["".join(map(word, clause)) + "0" for clause in clauses]


def write_dimacs(variables: int, clauses: Sequence[Clause], comments: Iterable[str] = ()) -> str:
    lines = [f"c {comment}".rstrip() for comment in comments]
    return "\n".join([*lines, f"p cnf {variables} {len(clauses)}", *clause_lines(clauses), ""])


def read_dimacs(content: str | bytes) -> Dimacs:
    """Anyone's CNF. Bytes may be compressed, and clauses may span lines or share them."""
    text = content if isinstance(content, str) else text_of(content)
    comments: list[str] = []
    clauses: list[Clause] = []
    header: tuple[int, int] | None = None
    unfinished: list[int] = []
    for number, line in numbered_lines(text):
        if line[0] == "c":
            comments.append(line[2:])
        elif line == "%":  # SATLIB's files end so, with a stray 0 below
            break
        elif line[0] == "p":
            if header:
                raise PuzzleError(f"line {number} is a second header")
            header = _header(line, number)
        elif header is None:
            raise PuzzleError(f"it has no `p cnf` line before line {number}: {brief(line)}")
        else:
            literals = _literals(line, number, header[0])
            if not unfinished and literals[-1] == 0 and literals.count(0) == 1:
                clauses.append(literals[:-1])
                continue
            for literal in literals:
                if literal:
                    unfinished.append(literal)
                else:
                    clauses.append(unfinished)
                    unfinished = []
    if header is None:
        raise PuzzleError("it has no `p cnf` line")
    if unfinished:
        raise PuzzleError("it is cut short: its last clause does not end in 0")
    if header[1] != len(clauses):
        raise PuzzleError(f"its header promises {header[1]} clauses, but it has {len(clauses)}")
    return Dimacs(header[0], clauses, comments)


def text_of(data: bytes) -> str:
    """A formula's file as text. Only a comment can be outside ASCII, so a wrong guess there is harmless."""
    data = unpacked(data)
    return data.decode(encoding_of(data[:_TELLING_BYTES]), "replace")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Those that are not blank, without their margins."""
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return ((number, line) for number, line in enumerate(map(str.strip, lines), 1) if line)


def _header(line: str, number: int) -> tuple[int, int]:
    if not (counts := _HEADER.fullmatch(line)):
        raise PuzzleError(f"line {number} should be `p cnf VARIABLES CLAUSES`, not {brief(line)}")
    return int(counts[1]), int(counts[2])


def _literals(line: str, number: int, variables: int) -> list[int]:
    try:
        if "_" in line:  # which `int` would pass over
            raise ValueError
        literals = list(map(int, line.split()))
    except ValueError:
        raise PuzzleError(f"line {number} is not a clause: {brief(line)}") from None
    if (largest := max(max(literals), -min(literals))) > variables:
        raise PuzzleError(f"line {number} has variable {brief(largest)}, but the header promises {variables}")
    return literals


def read_model(output: str, variables: int) -> set[int] | None:
    """The literals of a model, or None for UNSAT, from competition output or a solver's result file."""
    lines = [" ".join(fields) for line in output.splitlines() if (fields := line.split())]
    if lines and all(_LITERAL.fullmatch(word) for line in lines for word in line.split()):
        lines.insert(0, "SAT")  # Glucose's result file is the bare model
    satisfiable = status_in(lines, _STATUS)
    result_file = lines[0] in ("SAT", "UNSAT")
    words = " ".join(lines[1:] if result_file else [line[1:] for line in lines if line[0] == "v"]).split()
    if not satisfiable:
        if words:
            raise PuzzleError("the answer says UNSAT, but lists a model")
        return None
    require_literals(words, _LITERAL)
    if words[-1:] != ["0"]:
        raise PuzzleError("the answer is cut short: its model does not end in 0")
    return model_of(map(int, words[:-1]), variables)


def status_in(lines: Sequence[str], meanings: Mapping[str, bool | None]) -> bool:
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


def require_literals(words: Iterable[str], literal: re.Pattern[str]) -> None:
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
