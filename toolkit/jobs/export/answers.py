"""Read a solver's output against the exported file that it answers, in each format."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from toolkit.core.errors import PuzzleError
from toolkit.core.results import Answer
from toolkit.core.strict import require
from toolkit.formulas.cnf import Clause, Cnf
from toolkit.formulas.formats.dimacs import read_dimacs
from toolkit.formulas.formats.opb import opb_size, read_opb_answer
from toolkit.formulas.formats.smtlib import read_smt_answer
from toolkit.formulas.formats.solver_output import false_clause, read_model
from toolkit.formulas.formats.wcnf import read_wcnf, read_wcnf_answer


class Said(NamedTuple):
    answer: Answer | None  # None for UNSAT
    optimal: bool = False


class Reader(NamedTuple):
    size: dict[str, int]  # the formula's
    read: Callable[[str], Said]  # raises Undecided if the solver gave up


def _dimacs(text: str, names: dict[str, Any]) -> Reader:
    variables, clauses, _ = read_dimacs(text)
    meaning = _meaning(names, clauses)

    def read(output: str) -> Said:
        echoed = re.search(r"found 'p cnf (\d+) (\d+)' header", output)
        if echoed and echoed.groups() != (str(variables), str(len(clauses))):
            raise PuzzleError(
                f"the answer is for another formula, with {echoed[1]} variables and {echoed[2]} clauses"
            )
        return Said(meaning(read_model(output, variables)))

    return Reader({"variables": variables, "clauses": len(clauses)}, read)


def _wcnf(text: str, names: dict[str, Any]) -> Reader:
    variables, hard, soft = read_wcnf(text)
    meaning = _meaning(names, hard)

    def read(output: str) -> Said:
        model, optimal = read_wcnf_answer(output, variables)
        return Said(meaning(model), optimal)

    return Reader({"variables": variables, "clauses": len(hard) + len(soft)}, read)


def _opb(text: str, names: dict[str, Any]) -> Reader:
    variables, constraints = opb_size(text)
    meaning = _meaning(names, [])

    def read(output: str) -> Said:
        model, optimal = read_opb_answer(output, variables)
        return Said(meaning(model), optimal)

    return Reader({"variables": variables, "constraints": constraints}, read)


def _smt2(text: str, names: dict[str, Any]) -> Reader:
    require(all(type(name) is str for name in names.values()), "a variable's name")

    def read(output: str) -> Said:
        values = read_smt_answer(output)
        if values is None:
            return Said(None)
        if not values:
            raise PuzzleError("the answer says sat, but has no values: run cvc5 --dump-models, or z3 -model")
        if missing := names.keys() - values.keys():
            raise PuzzleError(f"the answer is cut short, or for another formula: it has no {min(missing)}")
        return Said({name: values[symbol] for symbol, name in names.items()})

    return Reader({"variables": len(names)}, read)


READERS = {"dimacs": _dimacs, "wcnf": _wcnf, "opb": _opb, "smt2": _smt2}


def _meaning(names: dict[str, Any], clauses: Iterable[Clause]) -> Callable[[set[int] | None], Answer | None]:
    cnf = Cnf()
    for variable, fact in names.items():
        is_fact = type(fact) is list and [type(each) for each in fact] in ([str, int], [str, str])
        require(is_fact and re.fullmatch("[0-9]{1,18}", variable), "a variable's name")
        cnf.facts[int(variable)] = fact[0], fact[1]

    def answer(model: set[int] | None) -> Answer | None:
        if model is None:
            return None
        if number := false_clause(model, clauses):
            raise PuzzleError(f"the model makes clause {number} false, so it is wrong or for another formula")
        return cnf.answer(model)

    return answer
