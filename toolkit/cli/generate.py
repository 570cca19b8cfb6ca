"""The commands under `generate`."""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option, Typer

from toolkit.cli import flags
from toolkit.cli.exits import REFUTED, SOLVED
from toolkit.cli.terminal import Meter, say, say_json, warn
from toolkit.core.errors import PuzzleError

if TYPE_CHECKING:
    from toolkit.jobs.generate.ledger import Position
    from toolkit.jobs.generate.searching import Search
    from toolkit.runtime.tasks import Pool

app = Typer(help="Make puzzles that have exactly one solution.", no_args_is_help=True, rich_markup_mode=None)

Output = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Write a batch here. Run it again to resume.")
]
Limit = Annotated[int | None, Option(metavar="N", help="Stop after N puzzles.")]


@app.command()
def sums(
    wordlist: Annotated[
        str | None,
        Argument(
            metavar="WORDLIST", help="A file of words, or one of ours: planets, rainbow, greek, metals."
        ),
    ] = None,
    max_addends: Annotated[int | None, Option(metavar="N", help="By default there is no limit.")] = None,
    doubly_true: Annotated[
        bool, Option("--doubly-true", help="Sums of number words that are true as read.")
    ] = False,
    language: flags.Language = "en",
    largest: Annotated[int, Option(metavar="N", help="The largest number in a doubly true sum.")] = 100,
    base: flags.Base = 10,
    leading_zeros: flags.LeadingZeros = False,
    output: Output = None,
    limit: Limit = None,
    json: flags.Json = False,
    backend: flags.Backend = None,
    seed: flags.Seed = 0,
    jobs: flags.Jobs = 1,
    scheduler: flags.Scheduler = None,
) -> None:
    """Find every sum of a list's words that has exactly one solution.

    \b
    Examples:
      puzzlesat generate sums planets
      puzzlesat generate sums words.txt --max-addends 3 --jobs 4 -o sums.jsonl
      puzzlesat generate sums --doubly-true --largest 60 --max-addends 3
    """
    from toolkit.cli.inputs import standard_input
    from toolkit.core.options import Options
    from toolkit.core.settings import Settings
    from toolkit.inputs.sources import read_stream
    from toolkit.jobs.generate.sums import SumSearch, themed_lists
    from toolkit.runtime.tasks import Pool

    words: str | Path | None = None
    if wordlist == "-":
        words = read_stream(standard_input(), "standard input")[0]
    elif wordlist is not None:
        words = Path(wordlist) if os.path.exists(wordlist) else themed_lists().get(wordlist, Path(wordlist))
    options = Options(kind="alphametic", base=base, leading_zeros=leading_zeros)
    numbers = (largest, language) if doubly_true else None
    search = SumSearch(words, numbers, max_addends, options, Settings(backend=backend, seed=seed))
    for note in search.notes:
        warn(note)
    position = _stream(
        search, output, limit, Pool(jobs, scheduler), say_json if json else lambda x: say(x["puzzle"])
    )
    _finish(position, "sums screened by direct search. A solver confirmed each one found.")


@app.command()
def grids(
    length: Annotated[int, Option(metavar="N", help="The number of characters in the code.")] = 4,
    output: Output = None,
    limit: Limit = None,
    json: flags.Json = False,
    seed: flags.Seed = 0,
    jobs: flags.Jobs = 1,
    scheduler: flags.Scheduler = None,
) -> None:
    """Find every qualifying Keith grid that has a code of N characters.

    \b
    Examples:
      puzzlesat generate grids --length 4 --limit 5
      puzzlesat generate grids --length 4 --jobs 2 -o census.jsonl
    """
    from toolkit.core.options import Options
    from toolkit.jobs.generate.grids import GridSearch
    from toolkit.kinds.grid.puzzle import read_grid
    from toolkit.runtime.tasks import Pool

    def show(line: dict[str, Any]) -> None:
        say(f"{line['puzzle']}  {read_grid(line['puzzle'], Options()).statement}")

    position = _stream(
        GridSearch(length, seed), output, limit, Pool(jobs, scheduler), say_json if json else show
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


@app.command()
def cryptogram(
    text: Annotated[str, Argument(metavar="TEXT", help="The plaintext, a file, or - for standard input.")],
    register: Annotated[Path, Option(metavar="FILE", help="The words that a solution may use.")],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write the batch line here.")
    ] = None,
    json: flags.Json = False,
    seed: flags.Seed = 0,
    backend: flags.Backend = None,
    encoding: flags.Encoding = None,
    timeout: flags.Timeout = None,
) -> None:
    """Encipher a text, with just enough clues to make its solution unique.

    \b
    Example:
      puzzlesat generate cryptogram "The cat sat on the mat." --register words.txt --seed 1
    """
    from json import dumps

    from toolkit.cli.inputs import one_puzzle
    from toolkit.core.settings import Settings
    from toolkit.jobs.generate.cryptograms import encipher
    from toolkit.runtime.files import explained, write_whole
    from toolkit.runtime.worker import call

    settings = Settings(backend=backend, encoding=encoding, seed=seed, timeout=timeout)
    source = one_puzzle(text, {"kind": "cryptogram", "register": register})
    for note in source.notes:
        warn(note)
    with Meter("Choosing clues"):
        line = call(encipher, source, settings, seconds=timeout)
    if output:
        data = f"{dumps(line)}\n".encode()
        with explained("write", output):
            if output.is_file() and output.read_bytes() not in (b"", data):
                raise PuzzleError(f"{output} holds something else, so it is left alone")
        write_whole(output, data)
    elif json:
        say_json(line)
    else:
        clues = ", ".join(f"{cipher}={plain}" for cipher, plain in line["given"].items())
        say(line["puzzle"] + (f"\n\nClue: {clues}" if clues else ""))
        warn("no letter stands for itself; solve it with --no-self and the same register")
