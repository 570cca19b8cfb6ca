"""The job `sheet`: a printable page of puzzles, with hints and answers.

Each puzzle becomes an exercise: its figure, its one answer, and the steps to that. The page is written only
if every one of them is sound.
"""

import random
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from pathlib import Path
from typing import TypeVar

from toolkit.core.errors import PuzzleError, Unsupported, brief, require_positive
from toolkit.core.figures import Figure
from toolkit.core.progress import Progress, silent
from toolkit.core.puzzle import Problem, Puzzle
from toolkit.core.results import Result, Solution
from toolkit.core.settings import Settings
from toolkit.core.text import listing, tidy, upper
from toolkit.inputs.batches import Entry
from toolkit.inputs.sources import Source
from toolkit.jobs.explain.explain import explained, with_path
from toolkit.jobs.hints import hints_from, letters_as_hints
from toolkit.jobs.reading import read_source
from toolkit.jobs.solve import solve_source
from toolkit.kinds.options import OPTIONS, AllOptions
from toolkit.kinds.registry import figure_of, has_exact_verdict
from toolkit.render.page import Exercise, fit, page
from toolkit.runtime.files import check_writable, write_whole
from toolkit.runtime.pool import Pool
from toolkit.runtime.worker import call

_WHY_NOT = {
    "multiple": "it has more than one solution; `solve --suggest` finds clues that leave one",
    "none": "it has no solution",
    "unknown": "the solver gave up on it",
}


Item = TypeVar("Item")

# Each one that is looked at must be solved and graded, so a large batch is sampled.
_LOOKED_AT_FOR_EACH = 10


@dataclass(frozen=True)
class SheetPlan:
    title: str
    hints: int | None = None
    worked: bool = False
    pick: int | None = None

    def __post_init__(self) -> None:
        require_positive("hints", self.hints, whole=True)
        require_positive("pick", self.pick, whole=True)


def write_sheet(
    entries: Sequence[Entry],
    output: Path,
    plan: SheetPlan,
    settings: Settings,
    pool: Pool,
    progress: Progress = silent,
) -> tuple[int, list[str]]:
    """How many puzzles the sheet has, and any warnings."""
    title = tidy(plan.title, "the title")
    if output.suffix.lower() not in (".html", ".htm"):
        raise PuzzleError(
            f"a sheet is HTML, so {output} must end in .html; a browser prints it, or saves a PDF"
        )
    check_writable(output)
    if plan.pick:
        entries = _shortlist(entries, plan.pick, settings.seed)
    notes_on: dict[Exercise, tuple[str, ...]] = {}
    with closing(pool.run(partial(_named_exercise, entry, settings) for entry in entries)) as outcomes:
        for exercise, notes in outcomes:
            notes_on[exercise] = notes
            progress("Solving", len(notes_on), len(entries))
    exercises = pick(list(notes_on), plan.pick) if plan.pick else list(notes_on)
    warnings = [f"puzzle {at}: {note}" for at, each in enumerate(exercises, 1) for note in notes_on[each]]
    stepless = [str(at) for at, each in enumerate(exercises, 1) if not each.steps]
    if stepless and plan.worked:
        warnings.append(f"no steps for puzzle {listing(stepless)}; `puzzlesat explain` says why")
    write_whole(output, page(title, exercises, plan.hints or 0, plan.worked).encode())
    return len(exercises), warnings


def _named_exercise(entry: Entry, settings: Settings) -> tuple[Exercise, tuple[str, ...]]:
    name = entry.place
    if entry.id is not None or entry.source:
        name += f", {brief(entry.puzzle().text if entry.id is None else entry.id)}"
    try:
        return call(exercise_for, entry.puzzle(), settings, entry.expected_text, seconds=settings.timeout)
    except PuzzleError as error:
        raise PuzzleError(f"{name}: {error}") from None
    except TimeoutError:
        raise TimeoutError(f"{name}: time ran out; nothing was written") from None


def exercise_for(
    source: Source, settings: Settings, plain_text: str | None
) -> tuple[Exercise, tuple[str, ...]]:
    """The exercise, and any warnings. `plain_text` is the setter's own answer to a cipher."""
    puzzle = read_source(source)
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
    solution, worked = result.solutions[0], _worked(puzzle, result, settings)
    given, answer = result.given or {}, solution.unknowns()
    # In that figure the rows have the numbers that the steps use.
    if worked.figure and (labelled := fit(worked.figure)):
        figure, size = worked.figure, labelled
    if worked.steps:
        hints = tuple(hints_from(worked.steps, result))
    else:
        letters = letters_as_hints(result, len(answer) - len(given))
        hints = tuple(f"{name} is {figure.text_of(value)}." for name, value in letters.items())
    exercise = Exercise(
        statement=puzzle.statement,
        figure=figure,
        fit=size,
        rules=(*_rules(puzzle, source.options), *[f"Find {result.question}."] * bool(result.question)),
        given=given,
        answer=answer,
        answer_text=solution.text,
        conclusion=f"So {result.question} is {result.answer}." if result.question else "",
        is_guess=is_guess,
        hints=hints,
        steps=worked.steps or (),
        difficulty=worked.difficulty,
    )
    return exercise, notes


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


def _shortlist(items: Sequence[Item], count: int, seed: int) -> list[Item]:
    return random.Random(seed).sample(items, min(len(items), _LOOKED_AT_FOR_EACH * count))


def pick(exercises: Sequence[Exercise], count: int) -> list[Exercise]:
    """One from each band of difficulty: the least like those already picked, and else the earliest."""
    # The same answer means the same puzzle, in other letters or with its addends in another order.
    different = list({tuple(sorted(_words(each.answer_text))): each for each in exercises}.values())
    if len(different) < count:
        raise PuzzleError(f"cannot pick {count}: the batch gave only {len(different)} different puzzles")
    ranked = sorted(range(len(different)), key=lambda at: _hardness(different[at]))
    picked: list[Exercise] = []
    for band in range(count):
        choices = sorted(ranked[band * len(ranked) // count : (band + 1) * len(ranked) // count])
        picked.append(min((different[at] for at in choices), key=lambda each: _likeness(each, picked)))
    return picked


def _hardness(exercise: Exercise) -> tuple[float, int]:
    """What has no grade comes last, the smaller puzzles first."""
    return exercise.difficulty.score if exercise.difficulty else inf, len(exercise.answer)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _likeness(exercise: Exercise, others: Sequence[Exercise]) -> float:
    """The largest share of words that it has in common with one of the others."""
    own, *theirs = (set(_words(x.answer_text if x.is_cipher else x.statement)) for x in (exercise, *others))
    return max((len(own & words) / max(len(own | words), 1) for words in theirs), default=0)
