"""WCNF as the MaxSAT Evaluation has had it since 2022: no header, and `h` before a hard clause."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from toolkit.core.errors import PuzzleError, Unsupported, brief
from toolkit.formulas.cnf import Clause, Cnf
from toolkit.formulas.formats.dimacs import clause_lines, numbered_lines
from toolkit.formulas.formats.solver_output import Outcome, read_outcome

_WEIGHT_BITS = 63
_LITERAL = re.compile(r"-?[0-9]{1,18}")


class Wcnf(NamedTuple):
    variables: int
    hard: list[Clause]
    soft: list[tuple[int, Clause]]  # with their weights


def score_as_soft(cnf: Cnf) -> dict[int, int]:
    """Each bit of the score should hold, so a model costs the best possible score less its own."""
    soft: Counter[int] = Counter()
    for place, bit in enumerate(cnf.score_bits):
        soft[bit] += 1 << place
    return soft


def write_wcnf(hard: Iterable[Clause], soft: Mapping[int, int], comments: Iterable[str] = ()) -> str:
    """`soft` has the weight of each literal that should hold."""
    if sum(soft.values()) >> _WEIGHT_BITS:
        raise Unsupported(f"wcnf's weights have {_WEIGHT_BITS} bits, too few for this objective; use opb")
    lines = [f"c {comment}".rstrip() for comment in comments]
    lines += [f"h {line}" for line in clause_lines(hard)]
    lines += [f"{weight} {literal} 0" for literal, weight in soft.items() if weight]
    return "\n".join([*lines, ""])


def read_wcnf(text: str) -> Wcnf:
    hard: list[Clause] = []
    soft: list[tuple[int, Clause]] = []
    variables = 0
    for number, line in numbered_lines(text):
        if line[0] == "c":
            continue
        try:
            weight, *words = line.split()
            *literals, end = map(int, words)
            if end:
                raise ValueError
            if weight == "h":
                hard.append(literals)
            else:
                soft.append((int(weight), literals))
        except ValueError:
            raise PuzzleError(f"line {number} is not a whole clause: {brief(line)}") from None
        variables = max([variables, *map(abs, literals)])
    return Wcnf(variables, hard, soft)


def read_wcnf_answer(output: str, variables: int) -> Outcome:
    outcome = read_outcome(output, variables, _LITERAL)
    # With no closing 0, only its length shows that a model is whole.
    if outcome.model is not None and not {variables, -variables} & outcome.model:
        raise PuzzleError(f"the model is cut short, or for another formula: it has no variable {variables}")
    return outcome
