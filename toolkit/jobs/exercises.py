"""A batch's puzzles as exercises for a page: each with its figure, its one answer, and the steps to that."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial

from toolkit.core.errors import PuzzleError, Unsupported, brief
from toolkit.core.figures import Figure
from toolkit.core.progress import Progress, silent
from toolkit.core.puzzle import Problem, Puzzle
from toolkit.core.results import Result, Solution
from toolkit.core.settings import Settings
from toolkit.core.steps import Grade
from toolkit.core.text import listing, upper
from toolkit.inputs.batches import Entry
from toolkit.inputs.sources import Source
from toolkit.jobs.explain.explain import explained, graded, with_path
from toolkit.jobs.explain.grading import MOST_SOLUTIONS
from toolkit.jobs.hints import hints_from, letters_as_hints
from toolkit.jobs.picking import Mix, hardness, picked
from toolkit.jobs.reading import read_source
from toolkit.jobs.solve import solve_source
from toolkit.kinds.options import OPTIONS, AllOptions
from toolkit.kinds.registry import figure_of, has_exact_verdict
from toolkit.render.exercise import Exercise
from toolkit.render.sheet import fit
from toolkit.runtime.pool import Pool
from toolkit.runtime.worker import call

_WHY_NOT = {
    "multiple": "it has more than one solution; `solve --suggest` finds clues that leave one",
    "none": "it has no solution",
    "unknown": "the solver gave up on it",
}


@dataclass(frozen=True)
class Selection:
    entries: Sequence[Entry]
    wanted: int | Mix | None  # None for all of them, in their own order
    settings: Settings
    pool: Pool
    progress: Progress = silent

    def exercises(self, must_fit: bool) -> list[Exercise]:
        """Raises PuzzleError unless each puzzle that is looked at is sound, and fits on paper if it must."""
        if self.wanted is None:
            return self._each(partial(exercise_for, must_fit=must_fit), self.entries, "Solving")

        def look(entries: Sequence[Entry], at_most: Grade) -> list[Exercise]:
            return self._each(partial(_graded_exercise, at_most=at_most), entries, "Choosing")

        chosen = picked(self.entries, self.wanted, self.settings.seed, look)
        return sorted(self._each(partial(exercise_for, must_fit=must_fit), chosen, "Solving"), key=hardness)

    def _each(self, make: Callable[..., Exercise], entries: Sequence[Entry], doing: str) -> list[Exercise]:
        made = []
        with closing(
            self.pool.run(partial(_named, make, each, self.settings) for each in entries)
        ) as outcomes:
            for exercise in outcomes:
                made.append(exercise)
                self.progress(doing, len(made), len(entries))
        return made


def _named(make: Callable[..., Exercise], entry: Entry, settings: Settings) -> Exercise:
    name = entry.place
    if entry.id is not None or entry.source:
        name += f", {brief(entry.puzzle().text if entry.id is None else entry.id)}"
    try:
        exercise = call(make, entry.puzzle(), settings, entry.expected_text, seconds=settings.timeout)
    except PuzzleError as error:
        raise PuzzleError(f"{name}: {error}") from None
    except TimeoutError:
        raise TimeoutError(f"{name}: time ran out; nothing was written") from None
    if (word := entry.expected_keyword) and exercise.answer == {x: digit for digit, x in enumerate(word)}:
        return replace(exercise, conclusion=f"In the order of their digits, the letters spell {word}.")
    return exercise


def _solved(source: Source, settings: Settings, plain_text: str | None) -> tuple[Problem, Result, Exercise]:
    """The exercise has no steps or grade yet. `plain_text` is the setter's own answer to a cipher."""
    puzzle = read_source(source)
    figure = figure_of(puzzle)
    if figure is None or not isinstance(puzzle, Problem):
        raise PuzzleError(f"a page cannot draw this {puzzle.kind}")
    known = None if has_exact_verdict(puzzle) else _as_the_setter_has_it(puzzle, figure, plain_text or "")
    result = known or solve_source(source, replace(settings, timeout=None))
    if result.verdict in _WHY_NOT:
        raise PuzzleError(_WHY_NOT[result.verdict] + (f": {result.reason}" if result.reason else ""))
    if result.readable is False:
        raise PuzzleError("it could not be read, so the page would have no answer to it")
    notes, is_guess = result.notes, result.verdict == "ranked" and not known
    if is_guess:
        notes += ("with no word list its answer is only the likeliest reading: check it",)
    stated = puzzle.stated_options()
    exercise = Exercise(
        statement=puzzle.statement,
        figure=result.figure or figure,
        rules=(*_rules(puzzle, source.options), *[f"Find {result.question}."] * bool(result.question)),
        base=stated.get("base", 10),
        distinct=stated.get("distinct", True),
        leading_zeros=stated.get("leading_zeros", False),
        no_self=stated.get("no_self", False),
        given=result.given or {},
        answer=result.solutions[0].unknowns(),
        answer_text=result.solutions[0].text,
        conclusion=f"So {result.question} is {result.answer}." if result.question else "",
        is_guess=is_guess,
        notes=notes,
    )
    return puzzle, result, exercise


def _graded_exercise(source: Source, settings: Settings, plain_text: str | None, at_most: Grade) -> Exercise:
    # As `explain` does, it asks for many solutions, and so gets the solver that is quickest to start.
    problem, result, exercise = _solved(source, replace(settings, wanted=MOST_SOLUTIONS + 1), plain_text)
    if has_exact_verdict(problem):
        return replace(exercise, difficulty=graded(problem, exercise.answer, at_most))
    return replace(exercise, difficulty=with_path(problem, result).difficulty)


def exercise_for(source: Source, settings: Settings, plain_text: str | None, must_fit: bool) -> Exercise:
    problem, result, exercise = _solved(source, settings, plain_text)
    figure = exercise.figure
    if must_fit and not fit(figure):
        raise PuzzleError("it is too large for one page")
    worked = _worked(problem, result, settings)
    # In that figure the rows have the numbers that the steps use.
    if worked.figure and (not must_fit or fit(worked.figure)):
        figure = worked.figure
    if worked.steps:
        hints = tuple(hints_from(worked.steps, result))
    else:
        letters = letters_as_hints(result, len(exercise.answer) - len(exercise.given))
        hints = tuple(f"{name} is {figure.text_of(value)}." for name, value in letters.items())
    return replace(
        exercise, figure=figure, hints=hints, steps=worked.steps or (), difficulty=worked.difficulty
    )


def _worked(problem: Problem, solved: Result, settings: Settings) -> Result:
    if not has_exact_verdict(problem):
        return with_path(problem, solved)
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


def _rules(puzzle: Puzzle, options: AllOptions) -> Iterator[str]:
    """Where they are not the usual ones. An option that changes the question is never left unsaid."""
    stated = puzzle.stated_options()
    for name, value in options.changed().items():
        if OPTIONS[name].essential:
            stated.setdefault(name, value)
    for name, value in stated.items():
        if name in OPTIONS and (sentence := OPTIONS[name].on_sheet) != "":
            shown = listing(list(map(str, value)), 64) if isinstance(value, list | tuple) else value
            yield (sentence or f"The option {name} is {{}}.").format(shown)
