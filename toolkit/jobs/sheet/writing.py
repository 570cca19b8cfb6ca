"""Work a batch into exercises, and write the page only if every one of them is sound."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from toolkit.core.checks import require_positive
from toolkit.core.errors import PuzzleError, brief
from toolkit.core.settings import Settings
from toolkit.core.text import listing, tidy
from toolkit.inputs.batches import Entry
from toolkit.jobs.sheet.exercises import exercise_for
from toolkit.jobs.sheet.picking import pick, shortlist
from toolkit.render.page import Exercise, page
from toolkit.runtime.files import check_writable, write_whole
from toolkit.runtime.tasks import Pool
from toolkit.runtime.worker import call


@dataclass(frozen=True)
class Plan:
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
    plan: Plan,
    settings: Settings,
    pool: Pool,
    watch: Callable[[int, int], None] = lambda done, total: None,
) -> tuple[int, list[str]]:
    """How many puzzles the sheet has, and any warnings."""
    title = tidy(plan.title, "the title")
    if output.suffix.lower() not in (".html", ".htm"):
        raise PuzzleError(
            f"a sheet is HTML, so {output} must end in .html; a browser prints it, or saves a PDF"
        )
    check_writable(output)
    if plan.pick:
        entries = shortlist(entries, plan.pick, settings.seed)
    notes_on: dict[Exercise, tuple[str, ...]] = {}
    with closing(pool.run(partial(_exercise, entry, settings) for entry in entries)) as outcomes:
        for exercise, notes in outcomes:
            notes_on[exercise] = notes
            watch(len(notes_on), len(entries))
    exercises = pick(list(notes_on), plan.pick) if plan.pick else list(notes_on)
    warnings = [f"puzzle {at}: {note}" for at, each in enumerate(exercises, 1) for note in notes_on[each]]
    stepless = [str(at) for at, each in enumerate(exercises, 1) if not each.steps]
    if stepless and plan.worked:
        warnings.append(f"no steps for puzzle {listing(stepless)}; `puzzlesat explain` says why")
    write_whole(output, page(title, exercises, plan.hints or 0, plan.worked).encode())
    return len(exercises), warnings


def _exercise(entry: Entry, settings: Settings) -> tuple[Exercise, tuple[str, ...]]:
    name = entry.place
    if entry.id is not None or entry.source:
        name += f", {brief(entry.puzzle().text if entry.id is None else entry.id)}"
    try:
        return call(exercise_for, entry.puzzle(), settings, entry.expected_text, seconds=settings.timeout)
    except PuzzleError as error:
        raise PuzzleError(f"{name}: {error}") from None
    except TimeoutError:
        raise TimeoutError(f"{name}: time ran out; nothing was written") from None
