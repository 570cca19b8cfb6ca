"""The command `sheet`."""

import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from toolkit.cli import flags
from toolkit.cli.terminal import Meter, say, warn
from toolkit.core.settings import Settings
from toolkit.kinds.options import OPTIONS


@flags.takes(*OPTIONS, "timeout", "seed")
def sheet(
    batch: Annotated[str, Argument(metavar="BATCH", help="A batch, one puzzle, or - for standard input.")],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The page, as .html.")],
    options: dict[str, Any],
    settings: Settings,
    title: Annotated[str, Option(metavar="TEXT", help="The page's heading.")] = "Puzzles",
    hints: Annotated[
        int | None, Option(metavar="N", help="Add N hints for each puzzle, short of its answer.")
    ] = None,
    worked: Annotated[bool, Option("--worked", help="Add every step to each answer.")] = False,
    pick: Annotated[
        int | None, Option(metavar="N", help="Choose N that differ, in order from easy to hard.")
    ] = None,
    jobs: flags.Jobs = 1,
) -> None:
    """Make a printable page of puzzles, with their answers.

    \b
    Examples:
      puzzlesat generate sums greek --max-addends 2 -o greek.jsonl
      puzzlesat sheet greek.jsonl --pick 6 --hints 2 --title "Greek sums" -o greek.html
      puzzlesat sheet my-sums.txt --lines --worked -o my-sums.html
    """
    from toolkit.cli.inputs import open_puzzle
    from toolkit.inputs.batches import Entry
    from toolkit.inputs.sources import Source, files_among
    from toolkit.jobs.sheet import SheetPlan, write_sheet
    from toolkit.runtime.files import check_not_an_input
    from toolkit.runtime.pool import Pool

    plan = SheetPlan(title, hints, worked, pick)
    check_not_an_input(output, [sys.stdin if batch == "-" else batch, *files_among(options)])
    opened = open_puzzle(batch, options)
    entries = [Entry(1, opened, unit="puzzle")] if isinstance(opened, Source) else list(opened)
    with Meter("Solving") as meter:
        count, notes = write_sheet(entries, output, plan, settings, Pool(jobs), meter.update)
    for note in notes:
        warn(note)
    say(f"{output} has {count} puzzle{'' if count == 1 else 's'}. Open it in a browser, and print it.")
