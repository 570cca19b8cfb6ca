"""The job `export`: write a puzzle's formula for another solver. Nothing is pruned from it."""

from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from toolkit.backends.table import DEFAULT_SAT_SOLVER
from toolkit.core.errors import NoSolution, PuzzleError, Unsupported, brief
from toolkit.core.puzzle import Problem
from toolkit.core.results import Answer
from toolkit.core.settings import Settings, split_settings
from toolkit.encodings.table import cnf_encoding, encodings_for
from toolkit.formulas.arithmetic import Arithmetic
from toolkit.formulas.cnf import Cnf
from toolkit.formulas.smtlib import query, script_for
from toolkit.inputs.sources import Source, load
from toolkit.jobs.enumeration import choose_encoding, settle
from toolkit.jobs.export.heading import Heading, write_exported
from toolkit.kinds.cover.dlx import write_dlx
from toolkit.runtime.files import check_writable, explained, write_whole
from toolkit.runtime.worker import call

_SUFFIXES = {"dimacs": ".cnf", "smt2": ".smt2", "dlx": ".dlx"}
_FEW_SOLUTIONS = 50


@dataclass(frozen=True)
class Request:
    format: str
    uniqueness: bool
    part: dict[str, Any]  # picks one of a puzzle's problems
    to_folder: bool


def export(
    puzzle: str | Path,
    output: str | Path | None = None,
    *,
    format: str | None = None,
    uniqueness: bool = False,
    rotation: int | None = None,
    mirrored: bool = False,
    goal: str | None = None,
    **keywords: Any,
) -> str | None:
    """Return the formula as text, or write it to `output`, which is a folder for a whole grid.

    `format` is `dimacs`, `smt2` or `dlx`. Raises `TimeoutError` if time runs out.
    """
    settings, options = split_settings(keywords)
    part = part_chosen(rotation, mirrored, goal)
    path = None if output is None else Path(output)
    return export_source(load(puzzle, **options), settings, path, format, uniqueness, part)[0]


def part_chosen(rotation: int | None, mirrored: bool, goal: str | None) -> dict[str, Any]:
    flags = {"rotation": rotation, "mirrored": mirrored or None, "goal": goal}
    return {name: value for name, value in flags.items() if value is not None}


def export_source(
    source: Source,
    settings: Settings,
    output: Path | None,
    format: str | None,
    uniqueness: bool,
    part: dict[str, Any],
    isolated: bool = False,
) -> tuple[str | None, tuple[str, ...]]:
    """The text, unless it was written to `output`, and any warnings."""
    by_suffix = {suffix: name for name, suffix in _SUFFIXES.items()}
    format = format or by_suffix.get(output.suffix if output else "", "dimacs")
    if format not in _SUFFIXES:
        raise PuzzleError(f"no format is called {brief(format)}; use dimacs, smt2 or dlx")
    request = Request(format, uniqueness, part, output is not None)
    isolated = isolated or settings.runs_a_program
    texts, notes = call(_formulas, source, settings, request, seconds=settings.timeout, isolated=isolated)
    if output is None:
        return next(iter(texts.values())), notes
    if len(texts) == 1:
        files = {output: next(iter(texts.values()))}
    else:
        with explained("make the folder", output):
            output.mkdir(exist_ok=True)
        files = {output / (name + _SUFFIXES[format]): text for name, text in texts.items()}
    for path in files:
        check_writable(path)
    for path, text in files.items():
        write_whole(path, text.encode("ascii"))
    return None, notes


def _formulas(source: Source, settings: Settings, request: Request) -> tuple[dict[str, str], tuple[str, ...]]:
    puzzle = source.read()
    problems = puzzle.picked(request.part)
    if len(problems) > 1 and not request.to_folder:
        raise PuzzleError(
            "a grid is 16 puzzles: give -o FOLDER, or pick one with --rotation, --mirrored and --goal"
        )
    record = source.record(puzzle.kind)
    return {problem.name: _formula(problem, record, settings, request) for problem in problems}, puzzle.notes


def _formula(problem: Problem, record: dict[str, Any], settings: Settings, request: Request) -> str:
    encodings = encodings_for(problem, settings.encoding)
    # The encoding is the file's. Solving, where it is needed, uses whichever suits the backend.
    solving = replace(settings, encoding=None)
    choose_encoding(problem, solving)
    if request.format == "dlx":
        if (as_cover := encodings[0].as_cover) is None or request.uniqueness:
            raise Unsupported("dlx holds a cover, or a cryptogram by colouring, and has no --uniqueness form")
        return write_dlx(as_cover(problem))
    if request.format == "dimacs":
        encoding = cnf_encoding(problem, settings.encoding)
    elif (encoding := encodings[0]).makes is not Arithmetic:
        raise Unsupported("smt2 holds an alphametic or a grid as bit-vectors; use --format dimacs")
    optimum, first = _solved(problem, solving, request.uniqueness)
    heading = Heading(record, problem.name, encoding.name, optimum, first)
    score = None if optimum is None else problem.score(optimum)
    formula = encoding.formula(problem, settings)
    if request.format == "dimacs":
        formula.clauses += formula.at_least(score) + ([] if first is None else [formula.blocking(first)])
        return write_exported(heading, problem, formula)
    script = script_for(formula)
    comments = heading.comments("smt2", problem) + [f"name {x} {name!a}" for x, name in script.names.items()]
    assertions = [script.at_least(score), "true" if first is None else script.blocking(first)]
    return "".join(f"; {line}\n" for line in comments) + query(script, assertions, ask_values=first is None)


def _solved(problem: Problem, settings: Settings, uniqueness: bool) -> tuple[int | None, Answer | None]:
    """The optimum to pin, and the solution to forbid."""
    if not (uniqueness or problem.goal):
        return None, None
    result = settle(problem, replace(settings, wanted=_FEW_SOLUTIONS if uniqueness else 1, listed=None))
    if not uniqueness:
        return result.value, None
    if not result.count:
        raise NoSolution("the puzzle has no solution, so there is no uniqueness to confirm")
    if result.complete:
        return result.value, problem.answer_in(result.solutions[0])
    return result.value, _first_of_many(
        problem, None if result.value is None else problem.score(result.value)
    )


def _first_of_many(problem: Problem, score: int | None) -> Answer:
    """Facts are listed in sorted order, so the first solution takes each fact that it still can."""
    from toolkit.backends.pysat import Solver

    formula: Cnf = cnf_encoding(problem).encode(problem.pruned())
    taken: list[int] = []
    with closing(Solver(formula, DEFAULT_SAT_SOLVER, 0)) as session:
        for variable in formula.facts:
            if problem.accepts(formula.answer(set(taken))):
                break
            if session.find(score, [*taken, variable]) is not None:
                taken.append(variable)
    first = formula.answer(set(taken))
    problem.require(first, DEFAULT_SAT_SOLVER)
    return first
