"""What SMT solvers print: a status, and then the answer to `get-value` or a whole model."""

import re

from toolkit.core.errors import PuzzleError, Undecided, brief

_VALUE = r"#b(?P<binary>[01]+)|#x(?P<hex>[0-9a-fA-F]+)|\(\s*_\s+bv(?P<decimal>\d{1,999})\s+\d+\s*\)"
_SORT = r"\s+\(\s*\)\s+(?:Bool|\(\s*_\s+BitVec\s+\d+\s*\))"
_PAIR = re.compile(
    rf"\(\s*(?:define-fun\s+)?\|?(?P<symbol>\w+)\|?(?:{_SORT})?\s+(?:{_VALUE}|(?P<truth>true|false))\s*\)"
)


def read_smt_answer(output: str) -> dict[str, int] | None:
    """The values, or None for `unsat`. After an error a solver goes on with part of the formula."""
    lines = [line for line in map(str.strip, output.splitlines()) if line not in ("", "success")]
    lines = [line for line in lines if not line.startswith(";")]
    if not lines:
        raise PuzzleError("the answer has no line that says sat or unsat; it is empty")
    status, *rest = lines
    if status in ("unknown", "timeout") or "interrupted by timeout" in status:
        raise Undecided("the solver stopped without an answer")
    if status not in ("sat", "unsat"):
        raise PuzzleError(f"the answer should start with sat or unsat, not {brief(status, 120)}")
    if {"sat", "unsat"} & set(rest):
        raise PuzzleError("the answer has more than one status line")
    values = read_values("\n".join(rest))
    if status == "unsat" and values:
        raise PuzzleError("the answer says unsat, but lists a model")
    return values if status == "sat" else None


def read_values(text: str) -> dict[str, int]:
    """A Boolean is 0 or 1."""
    return {pair["symbol"]: _value(pair) for pair in _PAIR.finditer(text)}


def _value(pair: re.Match[str]) -> int:
    if pair["truth"]:
        return int(pair["truth"] == "true")
    if pair["decimal"]:
        return int(pair["decimal"])
    return int(pair["binary"], 2) if pair["binary"] else int(pair["hex"], 16)
