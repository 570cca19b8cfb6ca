"""The job `decode`: turn an outside solver's output back into a checked solution."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from typing import Any, NamedTuple

from toolkit.core.errors import BackendError, PuzzleError, Undecided, brief
from toolkit.core.puzzle import Problem, sort_key
from toolkit.core.results import Answer, Result, verdict_for
from toolkit.core.strict_json import require
from toolkit.formulas.cnf import Clause, Cnf
from toolkit.formulas.formats.dimacs import read_dimacs, text_of
from toolkit.formulas.formats.opb import opb_size, read_opb_answer
from toolkit.formulas.formats.smtlib import read_smt_answer
from toolkit.formulas.formats.solver_output import false_clause, model_of, read_model
from toolkit.formulas.formats.wcnf import read_wcnf, read_wcnf_answer
from toolkit.jobs.enumeration import caveat
from toolkit.jobs.export.header import Exported, read_exported
from toolkit.jobs.planning import cnf_encoding
from toolkit.kinds.registry import KINDS, figure_of, has_exact_verdict
from toolkit.runtime.files import explained

_CONFLICTS_TO_CATCH_A_FALSE_CLAIM = 20_000
_ON_ITS_WORD = "This rests on the solver's word; `puzzlesat prove` gives a proof."


def decode_answer(formula: str | Path, answer: str | Path | Iterable[int]) -> Result:
    name = str(formula) if isinstance(formula, Path) else "the formula"
    text = _text(formula)
    output = _text(answer) if isinstance(answer, str | Path) else _literals(answer)
    try:
        exported = read_exported(text)
        reader = READERS[exported.format](text, exported.names)
    except PuzzleError as error:
        raise PuzzleError(f"{name}: {error}") from None
    problem = exported.header.problem
    blank = replace(
        problem.blank_result(),
        encoding=exported.header.encoding,
        stats=reader.size,
        figure=figure_of(problem),
    )
    try:
        said = reader.read(output) if isinstance(output, str) else reader.take(output)
    except Undecided as stop:
        return replace(blank, timed_out=True, notes=(str(stop),))
    if said.answer is None:
        return _unsatisfied(exported, blank, name)
    if not has_exact_verdict(problem):
        ranked = KINDS[problem.kind].from_maxsat(problem, said.answer)
        return replace(ranked, encoding=blank.encoding, stats=blank.stats, figure=blank.figure)
    return _satisfied(exported, said.answer, said.optimal, blank, name)


def _text(given: str | Path) -> str:
    if isinstance(given, Path):
        with explained("read", given):
            data = given.read_bytes()
        try:
            given = text_of(data)
        except PuzzleError as error:
            raise PuzzleError(f"{given}: {error}") from None
    return given.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _literals(model: Iterable[int]) -> list[int]:
    """A model that a solver's library gave. It may end in 0, as in a file."""
    listed = list(model) if isinstance(model, Iterable) and not isinstance(model, bytes | Mapping) else []
    if not listed or not all(isinstance(each, Integral) and not isinstance(each, bool) for each in listed):
        raise PuzzleError(
            f"an answer is text, a Path, or a list of literals such as [1, -2, 3], not {brief(model)};"
            ' if the solver found no model, give "s UNSATISFIABLE"'
        )
    return list(map(int, listed[:-1] if listed[-1] == 0 else listed))


def _satisfied(exported: Exported, answer: Answer, optimal: bool, blank: Result, name: str) -> Result:
    header, problem = exported.header, exported.header.problem
    # A file that was edited is good only for models, which the puzzle checks anyway.
    forbidden, optimum = (header.forbidden, header.optimum) if exported.intact else (None, None)
    if not problem.accepts(answer) or answer == forbidden:
        raise PuzzleError(
            "the model is no new solution of the puzzle: it is incomplete, or for another formula"
        )
    known = [answer] if forbidden is None else [forbidden, answer]
    note = (
        "A second solution: the puzzle is not unique." if known[1:] else "One model says nothing of others."
    )
    if optimal and problem.goal and exported.intact and optimum is None:
        optimum = problem.value(answer)
        if _quickly_solved(problem, problem.score(optimum) + 1, None):
            raise BackendError(
                f"the answer says that {optimum} is the optimum of {name}, but there is a better"
            )
        note = f"The solver says that this is the optimum, and nothing of ties. {_ON_ITS_WORD}"
    return _with_solutions(blank, problem, known, optimum, complete=False, note=note)


def _unsatisfied(exported: Exported, blank: Result, name: str) -> Result:
    """UNSAT does not say what it is an answer to, so make sure that it can be for this file."""
    header, problem = exported.header, exported.header.problem
    if not exported.intact:
        raise PuzzleError(f"{name} has changed since it was exported, so UNSAT says nothing about the puzzle")
    pinned = header.optimum is not None and header.forbidden is None
    # With no word list, every word may go unread.
    if (
        pinned
        or not has_exact_verdict(problem)
        or _quickly_solved(problem, header.least_score, header.forbidden)
    ):
        if header.is_own:
            raise BackendError(f"the answer says UNSAT, but it or {header.encoding} has lost a solution")
        raise BackendError(
            f"the answer says UNSAT, but {name} has a model: it is wrong, or for another formula"
        )
    if header.is_own:
        blank = replace(blank, rests_on=header.encoding, notes=(*blank.notes, caveat(header.encoding)))
    if header.forbidden is None:
        note = f"UNSAT means that the puzzle has no solution. {_ON_ITS_WORD}"
        return _with_solutions(blank, problem, [], None, complete=True, note=note)
    note = f"This file forbids one solution, so UNSAT means that there is no other. {_ON_ITS_WORD}"
    return _with_solutions(blank, problem, [header.forbidden], header.optimum, complete=True, note=note)


def _with_solutions(
    blank: Result, problem: Problem, known: list[Answer], optimum: int | None, complete: bool, note: str
) -> Result:
    problem.require_all(known, "the solver")
    values = {problem.value(each) for each in known} if problem.goal else set()
    if optimum is not None and values != {optimum}:
        raise BackendError(f"the model does not have the optimum, {optimum}, that the formula pins")
    return replace(
        blank,
        verdict=verdict_for(len(known), complete),
        count=len(known),
        complete=complete,
        solutions=tuple(sorted(map(problem.show, known), key=sort_key)),
        value=optimum,
        best=values.pop() if values and optimum is None else None,
        notes=(*blank.notes, note),
    )


def _quickly_solved(problem: Problem, least_score: int | None, forbidden: Answer | None) -> bool:
    """Whether a short search of our own finds a solution that the solver denied. False proves nothing."""
    from toolkit.backends.pysat import quickly_satisfied

    try:
        cnf = cnf_encoding(problem).encode(problem.pruned(), None)
    except PuzzleError:  # too large for clauses
        return False
    cnf.clauses += cnf.at_least(least_score)
    if forbidden is not None:
        cnf.add(cnf.blocking(forbidden))
    return quickly_satisfied(cnf.clauses, _CONFLICTS_TO_CATCH_A_FALSE_CLAIM)


class Said(NamedTuple):
    answer: Answer | None  # None for UNSAT
    optimal: bool = False


class Reader(NamedTuple):
    size: dict[str, int]  # the formula's
    read: Callable[[str], Said]  # raises Undecided if the solver gave up
    meaning: Callable[[set[int]], Answer | None] | None = None  # of a model, if its variables are numbered

    def take(self, literals: list[int]) -> Said:
        if self.meaning is None:
            raise PuzzleError("SMT-LIB has no numbered variables, so its answer must be the solver's text")
        return Said(self.meaning(model_of(literals, self.size["variables"])))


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

    return Reader({"variables": variables, "clauses": len(clauses)}, read, meaning)


def _wcnf(text: str, names: dict[str, Any]) -> Reader:
    variables, hard, soft = read_wcnf(text)
    meaning = _meaning(names, hard)

    def read(output: str) -> Said:
        model, optimal = read_wcnf_answer(output, variables)
        return Said(meaning(model), optimal)

    return Reader({"variables": variables, "clauses": len(hard) + len(soft)}, read, meaning)


def _opb(text: str, names: dict[str, Any]) -> Reader:
    variables, constraints = opb_size(text)
    meaning = _meaning(names, [])

    def read(output: str) -> Said:
        model, optimal = read_opb_answer(output, variables)
        return Said(meaning(model), optimal)

    return Reader({"variables": variables, "constraints": constraints}, read, meaning)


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
