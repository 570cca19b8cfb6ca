"""The solving that an export can need: the optimum to pin, and the solution to forbid."""

from contextlib import closing
from dataclasses import replace

from toolkit.backends.registry import DEFAULT_SAT_SOLVER
from toolkit.core.errors import NoSolution
from toolkit.core.puzzle import Problem
from toolkit.core.results import Answer
from toolkit.core.settings import Settings
from toolkit.encodings.table import cnf_encoding
from toolkit.formulas.cnf import Cnf
from toolkit.jobs.enumeration import settle

_FEW_SOLUTIONS = 50


def optimum_of(problem: Problem, settings: Settings) -> int | None:
    return settle(problem, replace(settings, wanted=1, listed=None)).value if problem.goal else None


def first_solution(problem: Problem, settings: Settings) -> tuple[int | None, Answer]:
    """The optimum, if there is a goal, and the first solution in sorted order, whichever solver looks."""
    result = settle(problem, replace(settings, wanted=_FEW_SOLUTIONS, listed=None))
    if not result.count:
        raise NoSolution("the puzzle has no solution, so there is no uniqueness to confirm")
    if result.complete:
        return result.value, problem.answer_in(result.solutions[0])
    score = None if result.value is None else problem.score(result.value)
    return result.value, _first_of_many(problem, score)


def _first_of_many(problem: Problem, score: int | None) -> Answer:
    """Facts are listed in sorted order, so the first solution takes each fact that it still can."""
    from toolkit.backends.pysat import PysatSession

    formula: Cnf = cnf_encoding(problem).encode(problem.pruned())
    taken: list[int] = []
    with closing(PysatSession(formula, DEFAULT_SAT_SOLVER, 0)) as session:
        for variable in formula.facts:
            if problem.accepts(formula.answer(set(taken))):
                break
            if session.find(score, [*taken, variable]) is not None:
                taken.append(variable)
    first = formula.answer(set(taken))
    problem.require(first, DEFAULT_SAT_SOLVER)
    return first
