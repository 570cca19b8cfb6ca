"""The commands under `generate`: one for each generator that a kind lists."""

import sys
import threading
from collections.abc import Callable
from contextlib import closing
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option, Typer

from toolkit.cli import flags
from toolkit.cli.exits import REFUTED, SOLVED
from toolkit.cli.terminal import Meter, say, say_json, warn
from toolkit.core.errors import PuzzleError, require_positive
from toolkit.core.options import declarations
from toolkit.core.results import BatchLine
from toolkit.core.settings import Settings

if TYPE_CHECKING:
    from toolkit.generators.generator import Generator
    from toolkit.jobs.generate import SearchRun


def generate() -> Typer:
    """Make puzzles with one solution, or hard families."""
    from toolkit.kinds.registry import KINDS

    app = Typer(help=generate.__doc__, no_args_is_help=True, rich_markup_mode=None)
    for kind in KINDS.values():
        for generator in kind.generators():
            own = declarations(generator)
            command = flags.takes(*generator.shared_flags, own=own)(_command(generator, kind.name))
            app.command(generator.name, cls=flags.GroupedHelp, help=generator.__doc__)(command)
    return app


def _command(make: "type[Generator[Any]]", kind: str) -> Callable[..., None]:
    how_many = "Make N puzzles. By default, one." if make.patience else "Stop after N puzzles."

    def command(
        own: dict[str, Any],
        options: dict[str, Any],
        settings: Settings,
        output: Annotated[
            Path | None,
            Option("--output", "-o", metavar="FILE", help="Write a batch here. Run it again to resume."),
        ] = None,
        limit: Annotated[int | None, Option(metavar="N", help=how_many)] = None,
        json: flags.Json = False,
        jobs: flags.Jobs = 1,
        scheduler: flags.Scheduler = None,
    ) -> None:
        from toolkit.cli.inputs import one_puzzle
        from toolkit.inputs.sources import load
        from toolkit.jobs.generate import SearchRun
        from toolkit.runtime.pool import Pool

        if own.get("text") is None:
            source = load("", kind=kind, **options)
        else:
            source = one_puzzle(own["text"], {"kind": kind, **options})
            own["text"] = source.text
        require_positive("limit", limit, whole=True)
        generator = make(options=source.options, settings=settings, notes=source.notes, **own)
        pool = Pool(jobs, scheduler)
        if generator.is_one_off:
            _make_one(generator, output, json)
        else:
            _search(SearchRun(generator, output, limit, pool), json, is_shown=output is None)

    return command


def _search(run: "SearchRun", json: bool, is_shown: bool) -> None:
    for note in run.generator.notes:
        warn(note)
    if sys.stderr.isatty():
        threading.Thread(target=run.count_tasks, daemon=True).start()
    with Meter("Searching") as meter, closing(run.lines(meter.update)) as lines:
        for line in lines:
            if is_shown:
                with meter.aside():
                    _show(run.generator, line, json)
    warn(run.report())
    raise Exit(SOLVED if run.position.lines else REFUTED)


def _make_one(generator: "Generator[Any]", output: Path | None, json: bool) -> None:
    from toolkit.jobs.generate import one_off
    from toolkit.runtime.files import explained, write_whole

    with Meter("Choosing clues"):
        line = one_off(generator, isolated=True)
    if output:
        data = f"{dumps(line)}\n".encode()
        with explained("write", output):
            if output.is_file() and output.read_bytes() not in (b"", data):
                raise PuzzleError(f"{output} holds something else, so it is left alone")
        write_whole(output, data)
    else:
        _show(generator, line, json)
    for note in line["expect"].get("notes", ()):
        warn(note)


def _show(generator: "Generator[Any]", line: BatchLine, json: bool) -> None:
    from toolkit.jobs.generate import ORACLE

    if json:
        say_json(line)
        return
    say(generator.as_text(line, ORACLE))
    for remark in generator.remarks(line):
        warn(remark)
