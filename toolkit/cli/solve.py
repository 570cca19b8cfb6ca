"""The command `solve`."""

import gc
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from toolkit.cli import flags
from toolkit.cli.terminal import Meter
from toolkit.core.errors import PuzzleError

if TYPE_CHECKING:
    from toolkit.core.results import Result


@flags.takes_a_puzzle
def solve(
    puzzle: flags.PuzzleText,
    options: dict[str, Any],
    limit: Annotated[int, Option(metavar="N", help="List up to N solutions. The verdict is the same.")] = 2,
    all: Annotated[bool, Option("--all", help="List every solution.")] = False,
    count: Annotated[bool, Option("--count", help="Count every solution, and list none.")] = False,
    require_unique: Annotated[bool, Option("--require-unique", help="Exit 1 unless it is unique.")] = False,
    hint: Annotated[
        int | None, Option(metavar="N", help="Show only N sure letters, and no solution.")
    ] = None,
    format: Annotated[
        str, Option(metavar="NAME", help="text, json, or codingame for a cryptogram.")
    ] = "text",
    json: flags.Json = False,
    backend: flags.Backend = None,
    encoding: flags.Encoding = None,
    timeout: flags.Timeout = None,
    seed: flags.Seed = 0,
    no_prune: flags.NoPrune = False,
    jobs: flags.Jobs = 1,
    scheduler: flags.Scheduler = None,
) -> None:
    """Solve a puzzle, and say whether its solution is unique.

    \b
    Examples:
      puzzlesat solve "SEND + MORE = MONEY"
      puzzlesat solve "TWO + TWO = FOUR" --maximize FOUR
      puzzlesat solve "L=-U"
      puzzlesat solve message.txt --register words.txt
      puzzlesat solve message.txt --hint 2
      puzzlesat solve puzzles.jsonl --json --jobs 4
    """
    from toolkit.backends.table import backend_named
    from toolkit.cli.inputs import open_puzzle
    from toolkit.cli.outputs import Printer
    from toolkit.cli.reports import report
    from toolkit.core.settings import Settings, how_many
    from toolkit.inputs.batches import run_entry
    from toolkit.inputs.sources import Source
    from toolkit.jobs.solve import solve_source
    from toolkit.runtime.keeper import RARE_COLLECTIONS
    from toolkit.runtime.tasks import Pool
    from toolkit.runtime.worker import fork_one

    if format not in ("text", "json", "codingame") or (json and format == "codingame"):
        raise PuzzleError("--format is text, json or codingame, and --json goes with no other")
    printer = Printer(
        json or format == "json", require_unique, _codingame if format == "codingame" else report
    )
    settings = Settings(backend=backend, encoding=encoding, timeout=timeout, seed=seed, prune=not no_prune)
    job = partial(
        solve_source, settings=how_many(settings, limit, all, count, hint), hint=hint, isolated=True
    )
    pool = Pool(jobs, scheduler)
    gc.set_threshold(RARE_COLLECTIONS)
    fork_one()
    opened = open_puzzle(puzzle, options)
    if not isinstance(opened, Source):
        if backend and not scheduler:
            backend_named(backend)  # one error, not one for each line
        raise Exit(printer.batch(pool.run(partial(run_entry, job, entry) for entry in opened)))
    with Meter("Solving") as meter:
        result = job(opened, watch=partial(_show_progress, meter))
    raise Exit(printer.one(result))


def _show_progress(meter: Meter, result: "Result") -> None:
    if result.puzzles:
        meter.update(
            "Solving the grid", sum(x.verdict != "unknown" for x in result.puzzles), len(result.puzzles)
        )
    elif result.count:
        meter.update(
            f"Solving: {result.count:,} found" if result.best is None else f"Best so far: {result.best}"
        )


def _codingame(result: "Result") -> str:
    from toolkit.cli.reports import report
    from toolkit.cli.terminal import warn
    from toolkit.kinds.cryptogram.codingame import write_codingame

    if result.kind not in ("cryptogram", "unknown"):
        raise PuzzleError(f"--format codingame is for cryptograms, not for this {result.kind}")
    if result.solutions and result.verdict != "unique":
        warn(f"the verdict is {result.verdict}, so this may not be the only answer")
    return write_codingame(result.solutions[0]) if result.solutions else report(result)
