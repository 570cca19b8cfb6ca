"""Turn a puzzle into an exercise: its figure, its one answer, and the steps to that."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from toolkit.core.errors import PuzzleError, Unsupported
from toolkit.core.figures import Figure
from toolkit.core.puzzle import Problem
from toolkit.core.results import Result, Solution
from toolkit.core.settings import Settings
from toolkit.core.text import listing, upper
from toolkit.inputs.sources import Source
from toolkit.jobs.explain.explaining import explained
from toolkit.jobs.hints import with_hint
from toolkit.jobs.solve import solve_source
from toolkit.kinds.registry import figure_of, has_exact_verdict
from toolkit.render.layout import fit
from toolkit.render.page import Exercise

_WHY_NOT = {
    "multiple": "it has more than one solution; `solve --suggest` finds clues that leave one",
    "none": "it has no solution",
    "unknown": "the solver gave up on it",
}
_RULES = {
    "base": "The base is {}.",
    "digits": "The letters take only the digits {}.",
    "leading_zeros": "Here a number may start with 0.",
    "distinct": "Here different letters may be the same digit.",
    "maximize": "Make {} as large as it can be.",
    "minimize": "Make {} as small as it can be.",
    "no_self": "No letter stands for itself.",
    "crib": "The message has in it {}.",
}


def exercise_for(
    source: Source, settings: Settings, plain_text: str | None
) -> tuple[Exercise, tuple[str, ...]]:
    """The exercise, and any warnings. `plain_text` is the setter's own answer to a cipher."""
    puzzle = source.read()
    figure = figure_of(puzzle)
    if figure is None or not isinstance(puzzle, Problem):
        raise PuzzleError(f"a sheet cannot draw this {puzzle.kind}")
    known = None if has_exact_verdict(puzzle) else _as_the_setter_has_it(puzzle, figure, plain_text or "")
    result = known or solve_source(source, replace(settings, timeout=None))
    if result.verdict in _WHY_NOT:
        raise PuzzleError(_WHY_NOT[result.verdict] + (f": {result.reason}" if result.reason else ""))
    if result.readable is False:
        raise PuzzleError("it could not be read, so the sheet would have no answer to it")
    figure = result.figure or figure
    if (size := fit(figure)) is None:
        raise PuzzleError("it is too large for one page")
    notes, is_guess = result.notes, result.verdict == "ranked" and not known
    if is_guess:
        notes += ("with no word list its answer is only the likeliest reading: check it",)
    solution, worked = result.solutions[0], _worked(puzzle, settings)
    exercise = Exercise(
        statement=puzzle.statement,
        figure=worked.figure or figure,  # there each ? has the name that the steps use
        fit=size,
        rules=tuple(_rules(puzzle.terms())),
        given=result.given or {},
        answer=solution.unknowns(),
        answer_text=solution.text,
        is_guess=is_guess,
        giveaways=tuple(with_hint(result, len(figure.key)).hint or ()),
        steps=worked.steps or (),
        difficulty=worked.difficulty,
    )
    return exercise, notes


def _worked(problem: Problem, settings: Settings) -> Result:
    try:
        return explained(problem, settings)
    except Unsupported:
        return problem.blank_result()


def _as_the_setter_has_it(problem: Problem, figure: Figure, plain_text: str) -> Result | None:
    """The reading that is this text, if some key gives it."""
    symbols = [cell.unknown for cell in figure.cells() if cell.unknown]
    letters = [letter for letter in upper(plain_text) if letter.isalpha()]
    key = dict(zip(symbols, letters, strict=False))
    if [key.get(symbol) for symbol in symbols] != letters or not problem.accepts(key):
        return None
    solutions = (Solution(plain_text, key),)
    return replace(problem.blank_result(), verdict="ranked", solutions=solutions, doubtful={}, figure=figure)


def _rules(terms: Mapping[str, Any]) -> Iterator[str]:
    for name, value in terms.items():
        if name in _RULES:
            yield _RULES[name].format(listing(list(map(str, value)), 64) if type(value) is list else value)
