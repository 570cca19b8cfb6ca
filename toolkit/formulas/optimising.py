"""What MaxSAT and pseudo-Boolean solvers print: `s`, `o` and `v` lines."""

import re
from typing import NamedTuple

from toolkit.core.errors import PuzzleError
from toolkit.formulas.dimacs import model_of, require_literals, status_in

_OPTIMUM = "s OPTIMUM FOUND"
_STATUS: dict[str, bool | None] = {
    _OPTIMUM: True,
    "s SATISFIABLE": True,
    "s UNSATISFIABLE": False,
    "s UNKNOWN": None,
    "s UNSUPPORTED": None,
}
_BITS = re.compile(r"[01]+")


class Outcome(NamedTuple):
    model: set[int] | None  # its literals, or None for UNSAT
    optimal: bool = False


def read_outcome(output: str, variables: int, literal: re.Pattern[str]) -> Outcome:
    """The last model counts, as a solver may print each one that improves on those before."""
    lines = [" ".join(fields) for line in output.splitlines() if (fields := line.split())]
    listed = [line[2:] for line in lines if line.startswith("v ")]
    if not status_in(lines, _STATUS):
        if listed:
            raise PuzzleError("the answer says UNSAT, but lists a model")
        return Outcome(None)
    if not listed:
        raise PuzzleError("the answer has no `v` line: ask the solver to print its model (for RC2, -vv)")
    if all(map(_BITS.fullmatch, listed)) and listed[-1] != "0":
        last = [at if bit == "1" else -at for at, bit in enumerate(listed[-1], 1)]
    else:
        words = [word for word in " ".join(listed).split() if word != "0"]
        require_literals(words, literal)
        last = _last_model([int(word.replace("x", "")) for word in words])
    return Outcome(model_of(last, variables), _OPTIMUM in lines)


def _last_model(literals: list[int]) -> list[int]:
    """Each model starts with the same variable."""
    starts = [at for at, literal in enumerate(literals) if abs(literal) == abs(literals[0])]
    return literals[max(starts, default=0) :]
