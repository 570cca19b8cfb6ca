"""One problem's formula as text, in each format. Nothing is pruned from it."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from typing import Any, NamedTuple

from toolkit.backends.registry import DEFAULT_SAT_SOLVER
from toolkit.core.errors import NoSolution, Unsupported
from toolkit.core.puzzle import Problem
from toolkit.core.results import Answer
from toolkit.core.settings import Settings
from toolkit.encodings.encoding import ArithmeticEncoding, CnfEncoding
from toolkit.formulas.cnf import KEEP_COUNTS, TRUE, Cnf
from toolkit.formulas.formats.dimacs import write_dimacs
from toolkit.formulas.formats.dlx import write_dlx
from toolkit.formulas.formats.opb import opb_size, write_opb
from toolkit.formulas.formats.smtlib import query, script_for
from toolkit.formulas.formats.wcnf import score_as_soft, write_wcnf
from toolkit.formulas.lowering.pseudo_boolean import from_arithmetic, from_clauses
from toolkit.jobs.enumeration import settle
from toolkit.jobs.export.header import Header, Written, sealed
from toolkit.jobs.planning import choose_encoding, cnf_encoding, encodings_for
from toolkit.kinds.registry import KINDS, has_exact_verdict

_FEW_SOLUTIONS = 50


class Task(NamedTuple):
    problem: Problem
    settings: Settings
    uniqueness: bool


def _dimacs(task: Task) -> Written:
    encoding = cnf_encoding(task.problem, task.settings.encoding)
    header = _header(task, encoding.name, can_optimise=False)
    cnf = _clauses(header, encoding, task.settings.at_most_one)
    comments = ["t pmc", *header.comments("dimacs", cnf.facts.items(), task.settings.at_most_one)]
    comments.append(f"p show {' '.join(map(str, cnf.facts or [TRUE]))} 0")
    text = sealed(write_dimacs(cnf.variables, cnf.clauses, comments), "dimacs")
    return Written(text, header.encoding, cnf.variables, len(cnf.clauses), cnf.notes)


def _wcnf(task: Task) -> Written:
    problem = task.problem
    if not has_exact_verdict(problem) and not task.uniqueness:
        return _likeliest_answer(task)
    encoding = cnf_encoding(problem, task.settings.encoding)
    header = _header(task, encoding.name, can_optimise=True)
    cnf = _clauses(header, encoding, task.settings.at_most_one)
    soft = score_as_soft(cnf) if header.optimum is None else {}
    remarks = []
    if soft:
        best, sign = problem.score(cnf.best_possible()), "-" if problem.goal == "max" else "+"
        remarks.append(f"the objective is {best} {sign} the cost")
    comments = header.comments("wcnf", cnf.facts.items(), task.settings.at_most_one, remarks)
    text = sealed(write_wcnf(cnf.clauses, soft, comments), "wcnf")
    return Written(text, header.encoding, cnf.variables, len(cnf.clauses) + len(soft), cnf.notes)


def _likeliest_answer(task: Task) -> Written:
    """For a problem that has no exact verdict."""
    encoding, cnf, soft, problem, notes = KINDS[task.problem.kind].to_maxsat(task.problem, task.settings)
    comments = Header(problem, encoding).comments("wcnf", cnf.facts.items(), task.settings.at_most_one)
    text = sealed(write_wcnf(cnf.clauses, soft, comments), "wcnf")
    return Written(text, encoding, cnf.variables, len(cnf.clauses) + len(soft), notes)


def _opb(task: Task) -> Written:
    problem, settings = task.problem, task.settings
    encoding = next(encodings_for(problem, settings.encoding))
    if settings.at_most_one:
        encoding = cnf_encoding(problem, settings.encoding)
    header = _header(task, encoding.name, can_optimise=True)
    if isinstance(encoding, ArithmeticEncoding):
        formula = from_arithmetic(encoding.encode(problem).at_least(header.least_score))
        if header.forbidden is not None:
            formula.cnf.add(formula.cnf.blocking(header.forbidden))
    else:
        as_clauses = cnf_encoding(problem, settings.encoding)
        formula = from_clauses(_clauses(header, as_clauses, settings.at_most_one or KEEP_COUNTS))
    remarks = []
    if problem.goal and header.optimum is None:
        remarks.append(f"the objective is {'minus ' if problem.goal == 'max' else ''}the cost")
    else:
        formula.score = None
    text = write_opb(
        formula, header.comments("opb", formula.cnf.facts.items(), settings.at_most_one, remarks)
    )
    return Written(sealed(text, "opb"), encoding.name, *opb_size(text), formula.cnf.notes)


def _smt2(task: Task) -> Written:
    encoding = next(encodings_for(task.problem, task.settings.encoding))
    if not isinstance(encoding, ArithmeticEncoding) or task.settings.at_most_one:
        raise Unsupported(
            "smt2 holds an alphametic or a grid as bit-vectors; for clauses use --format dimacs"
        )
    header = _header(task, encoding.name, can_optimise=False)
    formula = encoding.encode(task.problem)
    script = script_for(formula)
    assertions = [script.at_least(header.least_score)]
    if header.forbidden is not None:
        assertions.append(script.blocking(header.forbidden))
    # Asking for values after `unsat` is an error.
    body = query(script, assertions, ask_values=header.forbidden is None)
    comments = "".join(f"; {line}\n" for line in header.comments("smt2", script.names.items()))
    declared, asserted = body.count("\n(declare-const "), body.count("\n(assert ")
    return Written(sealed(comments + body, "smt2"), encoding.name, declared, asserted)


def _dlx(task: Task) -> Written:
    encoding = next(encodings_for(task.problem, task.settings.encoding))
    if not isinstance(encoding, CnfEncoding) or encoding.before_cnf is None:
        raise Unsupported("dlx holds a cover, or a cipher by the encoding colouring")
    if task.uniqueness or task.settings.at_most_one:
        raise Unsupported("dlx has no clauses, so it takes neither --uniqueness nor --at-most-one")
    cover = encoding.before_cnf.as_cover(task.problem)
    items = len(cover.primary) + len(cover.secondary)
    return Written(write_dlx(cover), encoding.name, len(cover.options), items)


WRITERS: dict[str, Callable[[Task], Written]] = {
    "dimacs": _dimacs,
    "wcnf": _wcnf,
    "opb": _opb,
    "smt2": _smt2,
    "dlx": _dlx,
}


def _header(task: Task, encoding: str, can_optimise: bool) -> Header:
    """A format with no objective has the optimum pinned, and so does any formula for uniqueness."""
    # The encoding is the file's. Solving, where it is needed, uses whichever suits the backend.
    solving = replace(task.settings, encoding=None, at_most_one=None)
    choose_encoding(task.problem, solving)  # a wrong backend is an error even if nothing is solved
    if task.uniqueness:
        return Header(task.problem, encoding, *_first_solution(task.problem, solving))
    optimum = None if can_optimise else _optimum_of(task.problem, solving)
    return Header(task.problem, encoding, optimum)


def _clauses(header: Header, encoding: CnfEncoding[Any], at_most_one: str | None) -> Cnf:
    cnf = encoding.encode(header.problem, at_most_one)
    cnf.clauses += cnf.at_least(header.least_score)
    if header.forbidden is not None:
        cnf.add(cnf.blocking(header.forbidden))
    return cnf


def _optimum_of(problem: Problem, settings: Settings) -> int | None:
    return settle(problem, replace(settings, wanted=1, listed=None)).value if problem.goal else None


def _first_solution(problem: Problem, settings: Settings) -> tuple[int | None, Answer]:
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

    formula = cnf_encoding(problem).encode(problem.pruned(), None)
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
