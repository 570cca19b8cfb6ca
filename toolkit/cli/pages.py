"""The commands `sheet` and `play`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from toolkit.cli import flags
from toolkit.cli.terminal import Meter, say, warn
from toolkit.core.errors import PuzzleError, require_positive
from toolkit.core.settings import Settings
from toolkit.kinds.options import OPTIONS

if TYPE_CHECKING:
    from toolkit.jobs.exercises import Selection

Batch = Annotated[str, Argument(metavar="BATCH", help="A batch, one puzzle, or - for standard input.")]
Output = Annotated[Path, Option("--output", "-o", metavar="FILE", help="The page, as .html.")]
Title = Annotated[str, Option(metavar="TEXT", help="The page's heading.")]
Pick = Annotated[int | None, Option(metavar="N", help="Choose N that differ, in order from easy to hard.")]
Mix = Annotated[
    str | None, Option(metavar="GRADES", help="Choose so many of each grade: easy=6,medium=4,hard=2.")
]


@flags.takes(*OPTIONS, "timeout", "seed")
def sheet(
    batch: Batch,
    output: Output,
    options: dict[str, Any],
    settings: Settings,
    title: Title = "Puzzles",
    hints: Annotated[
        int | None, Option(metavar="N", help="Add N hints for each puzzle, short of its answer.")
    ] = None,
    worked: Annotated[bool, Option("--worked", help="Add every step to each answer.")] = False,
    answers: Annotated[
        Path | None,
        Option(metavar="FILE", help="Put hints and answers in this second page, for the teacher."),
    ] = None,
    pick: Pick = None,
    mix: Mix = None,
    jobs: flags.Jobs = 1,
) -> None:
    """Make a printable page of puzzles, with their answers.

    \b
    Examples:
      puzzlesat generate sums greek --max-addends 2 -o greek.jsonl
      puzzlesat sheet greek.jsonl --pick 6 --hints 2 --title "Greek sums" -o greek.html
      puzzlesat sheet my-sums.txt --lines --worked -o pupils.html --answers teacher.html
    """
    from toolkit.jobs.pages import SheetPlan, write_sheet

    plan = SheetPlan(hints, worked, answers)
    with _selection(batch, [output, answers], options, settings, pick, mix, jobs) as selection:
        count, notes = write_sheet(selection, output, title, plan)
    second = f", and {answers} has the answers. Open them" if answers else ". Open it"
    _report(output, count, notes, f"{second} in a browser, and print {'them' if answers else 'it'}.")


@flags.takes(*OPTIONS, "timeout", "seed")
def play(
    batch: Batch,
    output: Output,
    options: dict[str, Any],
    settings: Settings,
    title: Title = "Puzzles",
    pick: Pick = None,
    mix: Mix = None,
    jobs: flags.Jobs = 1,
) -> None:
    """Make a page on which anyone can fill in puzzles, check them and get hints.

    \b
    Examples:
      puzzlesat play "SEND + MORE = MONEY" -o money.html
      puzzlesat generate sums animals --grade easy --reveal --limit 12 -o lesson.jsonl
      puzzlesat play lesson.jsonl --title "Animal sums" -o animals.html
    """
    from toolkit.jobs.pages import write_playable

    with _selection(batch, [output], options, settings, pick, mix, jobs) as selection:
        count, notes = write_playable(selection, output, title)
    _report(output, count, notes, ". Open it in a browser, or send it to someone: it needs no network.")


@contextmanager
def _selection(
    batch: str,
    outputs: list[Path | None],
    options: dict[str, Any],
    settings: Settings,
    pick: int | None,
    mix: str | None,
    jobs: int,
) -> Iterator["Selection"]:
    from toolkit.cli.inputs import open_puzzle
    from toolkit.inputs.batches import Entry
    from toolkit.inputs.sources import Source, files_among
    from toolkit.jobs.exercises import Selection
    from toolkit.jobs.picking import read_mix
    from toolkit.runtime.files import check_not_an_input
    from toolkit.runtime.pool import Pool

    require_positive("pick", pick, whole=True)
    if pick and mix is not None:
        raise PuzzleError("give --pick or --mix, not both")
    wanted = pick if mix is None else read_mix(mix)
    for output in outputs:
        check_not_an_input(output, [sys.stdin if batch == "-" else batch, *files_among(options)])
    opened = open_puzzle(batch, options)
    entries = [Entry(1, opened, unit="puzzle")] if isinstance(opened, Source) else list(opened)
    with Meter("Solving") as meter:
        yield Selection(entries, wanted, settings, Pool(jobs), meter.update)


def _report(output: Path, count: int, notes: list[str], ending: str) -> None:
    for note in notes:
        warn(note)
    say(f"{output} has {count} puzzle{'' if count == 1 else 's'}{ending}")
