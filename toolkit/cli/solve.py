"""The command `solve`."""

import gc
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from toolkit.cli import flags
from toolkit.cli.terminal import Meter, warn
from toolkit.core.errors import PuzzleError, brief
from toolkit.core.settings import SETTINGS, Settings, how_many
from toolkit.core.text import listing
from toolkit.kinds.options import OPTIONS

if TYPE_CHECKING:
    from toolkit.core.results import Result

_Shown = partial(Option, rich_help_panel=flags.OUTPUT)


@flags.takes(*OPTIONS, *SETTINGS)
def solve(
    puzzle: flags.PuzzleText,
    options: dict[str, Any],
    settings: Settings,
    limit: Annotated[int, _Shown(metavar="N", help="List up to N solutions. The verdict is the same.")] = 2,
    all: Annotated[bool, _Shown("--all", help="List every solution.")] = False,
    count: Annotated[bool, _Shown("--count", help="Count every solution, and list none.")] = False,
    require_unique: Annotated[bool, _Shown("--require-unique", help="Exit 1 unless it is unique.")] = False,
    hint: Annotated[
        int | None, _Shown(metavar="N", help="Show only N sure letters, and no solution.")
    ] = None,
    suggest: Annotated[
        bool, _Shown("--suggest", help="Name the fewest clues that leave one solution.")
    ] = False,
    format: Annotated[
        str, _Shown(metavar="NAME", help="text, json, or codingame for a cryptogram.")
    ] = "text",
    json: flags.Json = False,
    jobs: flags.Jobs = 1,
    scheduler: flags.Scheduler = None,
) -> None:
    """Solve a puzzle, and say whether its solution is unique.

    \b
    Examples:
      puzzlesat solve "SEND + MORE = MONEY"
      puzzlesat solve "TWO + TWO = FOUR" --maximize FOUR
      puzzlesat solve "?? * ? = 623"                    (each ? is any digit)
      puzzlesat solve "AB + CD = EF; A > C; E = 3 * B"  (; joins conditions)
      puzzlesat solve "Ebiil tloia, qefp fp x zfmebo."
      puzzlesat solve message.txt --register words.txt --hint 2
      puzzlesat solve puzzles.jsonl --json --jobs 4
    """
    from toolkit.runtime.serving import RARE_COLLECTIONS

    gc.set_threshold(RARE_COLLECTIONS)  # before the imports, which it speeds up too
    from toolkit.backends.registry import backend_named
    from toolkit.cli.inputs import open_puzzle
    from toolkit.cli.output import BATCH_STATUS, Printer, report
    from toolkit.inputs.batches import run_entry
    from toolkit.inputs.sources import Source
    from toolkit.jobs.solve import solve_source
    from toolkit.kinds.registry import KINDS
    from toolkit.runtime.pool import Pool
    from toolkit.runtime.worker import fork_one

    formats = ["text", "json", *(name for kind in KINDS.values() for name in kind.formats)]
    if format not in formats:
        raise PuzzleError(f"--format is {listing(formats, joiner='or')}, not {brief(format)}")
    if json and format not in ("text", "json"):
        raise PuzzleError(f"give --json or --format {format}, not both")
    as_text = report if format in ("text", "json") else partial(_in_format, format)
    printer = Printer(json or format == "json", require_unique, as_text)
    job = partial(
        solve_source,
        settings=how_many(settings, limit, all, count, hint),
        hint=hint,
        suggest=suggest,
        isolated=True,
        drawn=not printer.as_json,
    )
    pool = Pool(jobs, scheduler)
    gc.freeze()  # or the collection at exit would go through all that is imported
    fork_one()
    opened = open_puzzle(puzzle, options)
    if not isinstance(opened, Source):
        if settings.backend and not scheduler:
            backend_named(settings.backend)  # one error, not one for each line
        meter = Meter(BATCH_STATUS)
        if not scheduler:
            job = partial(job, preparing=meter.update)
        raise Exit(printer.batch(pool.run(partial(run_entry, job, entry) for entry in opened), meter))
    with Meter("Solving") as meter:
        result = job(opened, progress=meter.update, preparing=meter.update)
    raise Exit(printer.one(result))


def _in_format(name: str, result: "Result") -> str:
    from toolkit.cli.output import report
    from toolkit.kinds.registry import KINDS

    if result.kind in KINDS and name not in KINDS[result.kind].formats:
        owners = listing([f"{kind.name}s" for kind in KINDS.values() if name in kind.formats])
        raise PuzzleError(f"--format {name} is for {owners}, not for this {result.kind}")
    if not result.solutions:
        return report(result)
    if result.verdict != "unique":
        warn(f"the verdict is {result.verdict}, so this may not be the only answer")
    return KINDS[result.kind].formats[name](result.solutions[0])
