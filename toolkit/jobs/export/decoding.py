"""The job `decode`: turn an outside solver's output back into a checked solution."""

import re
from dataclasses import replace
from pathlib import Path

from toolkit.core.errors import BackendError, PuzzleError, Undecided
from toolkit.core.puzzle import Problem, sort_key
from toolkit.core.results import Answer, Result, verdict_for
from toolkit.formulas.dimacs import false_clause, read_model
from toolkit.inputs.sources import read_file
from toolkit.jobs.export.heading import Exported, read_exported
from toolkit.kinds.table import figure_of

_CONFLICTS_TO_CATCH_A_FALSE_UNSAT = 20_000
_ON_ITS_WORD = "This rests on the solver's word; `puzzlesat prove` gives a proof."


def decode(formula: str | Path, answer: str | Path) -> Result:
    """Read a solver's answer to an exported DIMACS formula. Each is text, or a `Path` to read."""
    name = str(formula) if isinstance(formula, Path) else "the formula"
    text, output = (read_file(each)[0] if isinstance(each, Path) else each for each in (formula, answer))
    try:
        exported = read_exported(text)
        problem = exported.heading.read_problem()
    except PuzzleError as error:
        raise PuzzleError(f"{name}: {error}") from None
    blank = replace(problem.blank_result(), encoding=exported.heading.encoding, stats=exported.formula.size())
    blank = replace(blank, figure=figure_of(problem))
    try:
        model = read_model(output, exported.formula.variables)
    except Undecided as stop:
        return replace(blank, timed_out=True, notes=(str(stop),))
    # A file that was edited is good only for models, which the puzzle checks anyway.
    known = [exported.heading.forbidden] if exported.intact and exported.heading.forbidden is not None else []
    if model is None:
        note = _meaning_of_unsat(exported, output, name)
    else:
        known.append(_answer(exported, problem, model))
        note = (
            "A second solution: the puzzle is not unique."
            if known[1:]
            else "One model says nothing of others."
        )
    for each in known:
        problem.require(each, "the solver")
    values = {problem.value(each) for each in known} if problem.goal else set()
    optimum = exported.heading.optimum if exported.intact else None
    if optimum is not None and values != {optimum}:
        raise BackendError(f"the model does not have the optimum, {optimum}, that {name} pins")
    return replace(
        blank,
        verdict=verdict_for(len(known), model is None),
        count=len(known),
        complete=model is None,
        solutions=tuple(sorted(map(problem.show, known), key=sort_key)),
        value=optimum,
        best=values.pop() if values and optimum is None else None,
        notes=(*blank.notes, note),
    )


def _answer(exported: Exported, problem: Problem, model: set[int]) -> Answer:
    if number := false_clause(model, exported.formula.clauses):
        raise PuzzleError(f"the model makes clause {number} false, so it is wrong or for another formula")
    answer = exported.formula.answer(model)
    if not problem.accepts(answer) or (exported.intact and answer == exported.heading.forbidden):
        raise PuzzleError(
            "the model is no new solution of the puzzle: it is incomplete, or for another formula"
        )
    return answer


def _meaning_of_unsat(exported: Exported, output: str, name: str) -> str:
    """UNSAT does not say what it is an answer to, so make sure that it can be for this file."""
    from toolkit.backends.pysat import quickly_satisfied

    formula, heading = exported.formula, exported.heading
    if not exported.intact:
        raise PuzzleError(f"{name} has changed since it was exported, so UNSAT says nothing about the puzzle")
    echoed = re.search(r"found 'p cnf (\d+) (\d+)' header", output)
    if echoed and echoed.groups() != (str(formula.variables), str(len(formula.clauses))):
        raise PuzzleError(
            f"the answer is for another formula, with {echoed[1]} variables and {echoed[2]} clauses"
        )
    pinned = heading.optimum is not None and heading.forbidden is None
    if pinned or quickly_satisfied(formula.clauses, _CONFLICTS_TO_CATCH_A_FALSE_UNSAT):
        raise BackendError(
            f"the answer says UNSAT, but {name} has a model: it is wrong, or for another formula"
        )
    if heading.forbidden is None:
        return f"UNSAT means that the puzzle has no solution. {_ON_ITS_WORD}"
    return f"This file forbids one solution, so UNSAT means that there is no other. {_ON_ITS_WORD}"
