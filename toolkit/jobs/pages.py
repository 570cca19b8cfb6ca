"""The jobs `sheet` and `play`: a page of puzzles to print, or to fill in on a screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from toolkit.core.errors import PuzzleError, require_positive
from toolkit.core.steps import every_step
from toolkit.core.text import listing, tidy
from toolkit.jobs.exercises import Selection
from toolkit.render import play, sheet
from toolkit.render.exercise import Exercise
from toolkit.runtime.files import check_writable, write_whole

_MANY_STEPS = 150


@dataclass(frozen=True)
class SheetPlan:
    hints: int | None = None
    worked: bool = False
    answers: Path | None = None  # a second file, for all but the puzzles

    def __post_init__(self) -> None:
        require_positive("hints", self.hints, whole=True)


def write_sheet(selection: Selection, output: Path, title: str, plan: SheetPlan) -> tuple[int, list[str]]:
    """How many puzzles the sheet has, and any warnings."""
    title = tidy(title, "the title")
    for path in filter(None, (output, plan.answers)):
        _check_destination(path, "a browser prints it, or saves a PDF")
    if plan.answers and _are_one_file(plan.answers, output):
        raise PuzzleError("the answers need a file of their own")
    exercises = selection.exercises(must_fit=True)
    parts = {plan.answers: sheet.ANSWERS, output: sheet.PUZZLES} if plan.answers else {output: sheet.BOTH}
    pages = {path: sheet.page(title, exercises, plan.hints or 0, plan.worked, parts[path]) for path in parts}
    for path, page in pages.items():
        write_whole(path, page.encode())
    warnings = _warnings(exercises, "no steps" * plan.worked)
    lengths = (sum(1 for _ in every_step(each.steps)) for each in exercises if plan.worked)
    if long := [str(at) for at, length in enumerate(lengths, 1) if length > _MANY_STEPS]:
        warnings.append(
            f"the working of puzzle {listing(long)} has over {_MANY_STEPS} steps, and takes pages"
        )
    return len(exercises), warnings


def write_playable(selection: Selection, output: Path, title: str) -> tuple[int, list[str]]:
    """As `write_sheet`."""
    title = tidy(title, "the title")
    _check_destination(output, "any browser opens it")
    exercises = selection.exercises(must_fit=False)
    write_whole(output, play.page(title, exercises).encode())
    return len(exercises), _warnings(exercises, "hints that give no reasons")


def _check_destination(path: Path, use: str) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise PuzzleError(f"the page is HTML, so {path} must end in .html; {use}")
    check_writable(path)


def _are_one_file(path: Path, other: Path) -> bool:
    """Some file systems take no notice of capitals."""
    return str(path.resolve()).casefold() == str(other.resolve()).casefold()


def _warnings(exercises: Sequence[Exercise], if_stepless: str) -> list[str]:
    warnings = [f"puzzle {at}: {note}" for at, each in enumerate(exercises, 1) for note in each.notes]
    stepless = [str(at) for at, each in enumerate(exercises, 1) if not each.steps]
    if stepless and if_stepless:
        warnings.append(f"{if_stepless} for puzzle {listing(stepless)}; `puzzlesat explain` says why")
    return warnings
