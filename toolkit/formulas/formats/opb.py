"""OPB, the Pseudo-Boolean Competition's format, and what its solvers print."""

import re
from collections import Counter
from collections.abc import Iterable

from toolkit.core.errors import PuzzleError
from toolkit.formulas.cnf import TRUE
from toolkit.formulas.formats.solver_output import Outcome, read_outcome
from toolkit.formulas.lowering.pseudo_boolean import Inequality, PseudoBoolean, Weighted

_HEADER = re.compile(r"\* #variable= ([0-9]{1,18}) #constraint= ([0-9]{1,18})")
_LITERAL = re.compile(r"-?x[0-9]{1,18}")


def write_opb(formula: PseudoBoolean, comments: Iterable[str] = ()) -> str:
    """The header has only the two counts, as clasp refuses the fields that later competitions added."""
    rows = [f"+1 x{TRUE} = 1 ;", *filter(None, map(_row, formula.all_rows()))]
    lines = [f"* #variable= {formula.cnf.variables} #constraint= {len(rows)}"]
    lines += [f"* {comment}".rstrip() for comment in comments]
    if formula.score is not None:
        weights, constant = _on_variables([(-weight, literal) for weight, literal in formula.score])
        if constant or not weights:
            weights[TRUE] = constant
        lines.append(f"min: {_terms(weights)} ;")
    return "\n".join([*lines, *rows, ""])


def _row(row: Inequality) -> str | None:
    """None for one that always holds. The format has no empty sum."""
    weights, constant = _on_variables(row.weighted)
    bound = row.bound - constant
    if row.relation == ">=" and sum(weight for weight in weights.values() if weight < 0) >= bound:
        return None
    if weights:
        return f"{_terms(weights)} {row.relation} {bound} ;"
    return f"+1 x{TRUE} = 0 ;" if bound else None


def _on_variables(weighted: Weighted) -> tuple[dict[int, int], int]:
    """A weight for each variable, and a constant. Not every solver reads a negated literal."""
    weights: Counter[int] = Counter()
    for weight, literal in weighted:
        if literal > 0:
            weights[literal] += weight
        else:
            weights[TRUE] += weight
            weights[-literal] -= weight
    constant = weights.pop(TRUE, 0)
    return {variable: weight for variable, weight in weights.items() if weight}, constant


def _terms(weights: dict[int, int]) -> str:
    return " ".join([f"{weight:+} x{variable}" for variable, weight in weights.items()])


def opb_size(text: str) -> tuple[int, int]:
    """How many variables and constraints its header gives."""
    if not (counts := _HEADER.search(text)):
        raise PuzzleError("it has no `* #variable=` line")
    return int(counts[1]), int(counts[2])


def read_opb_answer(output: str, variables: int) -> Outcome:
    return read_outcome(output, variables, _LITERAL)
