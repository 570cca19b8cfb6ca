"""The commands that search for puzzles: `generate sums` and `generate grids`."""

import os
import re
import sys
import threading
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from toolkit.cli import flags
from toolkit.cli.exits import REFUTED, SOLVED
from toolkit.cli.terminal import Meter, say, say_json, warn
from toolkit.core.errors import PuzzleError, brief
from toolkit.core.settings import Settings
from toolkit.core.text import listing

if TYPE_CHECKING:
    from toolkit.jobs.generate.ledger import Position
    from toolkit.jobs.generate.searching import Search
    from toolkit.runtime.pool import Pool

Output = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Write a batch here. Run it again to resume.")
]
Limit = Annotated[int | None, Option(metavar="N", help="Stop after N puzzles.")]


@flags.takes("base", "leading_zeros", "backend", "seed")
def sums(
    options: dict[str, Any],
    settings: Settings,
    wordlist: Annotated[
        str | None,
        Argument(
            metavar="WORDLIST",
            help="A file; cat,dog,pig; or planets, rainbow, greek or metals.",
        ),
    ] = None,
    max_addends: Annotated[int | None, Option(metavar="N", help="By default there is no limit.")] = None,
    doubly_true: Annotated[
        bool, Option("--doubly-true", help="Sums of number words that are true as read.")
    ] = False,
    language: Annotated[str, Option(metavar="CODE", help="Of the number words: en, de, fr, es, ...")] = "en",
    largest: Annotated[int, Option(metavar="N", help="The largest number in a doubly true sum.")] = 100,
    grade: Annotated[
        str | None, Option(metavar="NAME", help="Keep only the easy, medium, hard or fiendish ones.")
    ] = None,
    output: Output = None,
    limit: Limit = None,
    json: flags.Json = False,
    jobs: flags.Jobs = 1,
    scheduler: flags.Scheduler = None,
) -> None:
    """Find the unique sums of a list's words.

    \b
    Examples:
      puzzlesat generate sums planets
      puzzlesat generate sums words.txt --max-addends 3 --jobs 4 -o sums.jsonl
      puzzlesat generate sums --doubly-true --largest 60 --max-addends 3
    """
    from toolkit.core.options import Options
    from toolkit.jobs.generate.sums import SumSearch
    from toolkit.runtime.pool import Pool

    words = None if wordlist is None else _words_named(wordlist)
    numbers = (largest, language) if doubly_true else None
    search = SumSearch(words, numbers, max_addends, Options(kind="alphametic", **options), settings, grade)
    for note in search.notes:
        warn(note)
    position = _stream(
        search, output, limit, Pool(jobs, scheduler), say_json if json else lambda x: say(x["puzzle"])
    )
    _finish(position, "sums screened by direct search. A solver confirmed each one found.")


def _words_named(argument: str) -> str | Path | list[str]:
    from toolkit.cli.inputs import standard_input
    from toolkit.inputs.sources import read_stream
    from toolkit.jobs.generate.sums import themed_lists

    if argument == "-":
        return read_stream(standard_input(), "standard input")[0]
    if os.path.exists(argument):
        return Path(argument)
    ours = themed_lists()
    if argument.lower() in ours:
        return ours[argument.lower()]
    if "," in argument and not re.search(r"[/\\]|\.\w+$", argument):
        return [word.strip() for word in argument.split(",") if word.strip()]
    raise PuzzleError(
        f"no file or built-in list is called {brief(argument, 200)}; the lists are {listing(list(ours))},"
        " or type the words with commas: cat,dog,pig"
    )


@flags.takes("seed")
def grids(
    settings: Settings,
    length: Annotated[int, Option(metavar="N", help="The number of characters in the code.")] = 4,
    output: Output = None,
    limit: Limit = None,
    json: flags.Json = False,
    jobs: flags.Jobs = 1,
    scheduler: flags.Scheduler = None,
) -> None:
    """Find the qualifying Keith grids with short codes.

    \b
    Examples:
      puzzlesat generate grids --length 4 --limit 5
      puzzlesat generate grids --length 4 --jobs 2 -o census.jsonl
    """
    from toolkit.core.options import Options
    from toolkit.jobs.generate.grids import GridSearch
    from toolkit.kinds.grid.puzzle import read_grid
    from toolkit.runtime.pool import Pool

    def show(line: dict[str, Any]) -> None:
        say(f"{line['puzzle']}  {read_grid(line['puzzle'], Options()).statement}")

    position = _stream(
        GridSearch(length, settings.seed), output, limit, Pool(jobs, scheduler), say_json if json else show
    )
    kept, dropped = (position.tallies.get(f"confirmed {outcome}", 0) for outcome in ("kept", "dropped"))
    ten_letters = f" {position.tallies.get('ten letters', 0):,} use all ten letters." * position.finished
    sample = f"Z3 confirmed a seeded sample: {kept} kept and {dropped} dropped."
    _finish(position, f"grids screened.{ten_letters} Direct search decided alone; {sample}")


def _stream(
    search: "Search",
    output: Path | None,
    limit: int | None,
    pool: "Pool",
    show: Callable[[dict[str, Any]], None],
) -> "Position":
    from toolkit.jobs.generate.searching import run_search

    positions: list[Position] = []
    totals: list[int] = []
    if sys.stderr.isatty():  # counting the tasks can take long too, so the search does not wait for it
        threading.Thread(target=lambda: totals.append(sum(1 for _ in search.tasks())), daemon=True).start()
    with Meter("Searching") as meter:

        def watch(position: "Position") -> None:
            positions[:] = [position]
            meter.update(f"{position.lines:,} found", position.tasks_done, totals[0] if totals else None)

        with closing(run_search(search, output, limit, pool, watch)) as lines:
            for line in lines:
                if output is None:
                    with meter.aside():
                        show(line)
    return positions[0]


def _finish(position: "Position", how: str) -> None:
    extent = "" if position.finished else " before the limit"
    warn(f"{position.lines:,} found{extent}, of {position.tallies.get('screened', 0):,} {how}")
    raise Exit(SOLVED if position.lines else REFUTED)
