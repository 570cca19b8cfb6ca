"""The commands under `generate`: one for each generator that a kind lists."""

import sys
import threading
from collections.abc import Callable
from contextlib import closing
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option, Typer

from toolkit.cli import flags
from toolkit.cli.exits import REFUTED, SOLVED
from toolkit.cli.terminal import Meter, say, say_json, warn
from toolkit.core.errors import PuzzleError
from toolkit.core.options import declarations
from toolkit.core.settings import Settings

if TYPE_CHECKING:
    from toolkit.generators.generator import Composer, Search


def generate() -> Typer:
    """Make puzzles that have exactly one solution."""
    from toolkit.generators.generator import Composer, Search
    from toolkit.kinds.registry import KINDS

    app = Typer(help=generate.__doc__, no_args_is_help=True, rich_markup_mode=None)
    for kind in KINDS.values():
        for generator in kind.generators():
            if issubclass(generator, Search):
                command = _search_command(generator, kind.name)
            else:
                assert issubclass(generator, Composer)
                command = _compose_command(generator, kind.name)
            command = flags.takes(*generator.shared_flags, own=declarations(generator))(command)
            app.command(generator.name, cls=flags.GroupedHelp, help=generator.__doc__)(command)
    return app


def _search_command(generator: "type[Search[Any]]", kind: str) -> Callable[..., None]:
    def command(
        own: dict[str, Any],
        options: dict[str, Any],
        settings: Settings,
        output: Annotated[
            Path | None,
            Option("--output", "-o", metavar="FILE", help="Write a batch here. Run it again to resume."),
        ] = None,
        limit: Annotated[int | None, Option(metavar="N", help="Stop after N puzzles.")] = None,
        json: flags.Json = False,
        jobs: flags.Jobs = 1,
        scheduler: flags.Scheduler = None,
    ) -> None:
        from toolkit.inputs.sources import load
        from toolkit.jobs.generate import SearchRun
        from toolkit.runtime.pool import Pool

        defaults = load("", kind=kind, **options)
        search = generator(options=defaults.options, settings=settings, notes=defaults.notes, **own)
        for note in search.notes:
            warn(note)
        run = SearchRun(search, output, limit, Pool(jobs, scheduler))
        if sys.stderr.isatty():
            threading.Thread(target=run.count_tasks, daemon=True).start()
        with Meter("Searching") as meter, closing(run.lines(meter.update)) as lines:
            for line in lines:
                if output is None:
                    with meter.aside():
                        say_json(line) if json else say(search.as_text(line))
        end = run.position
        extent, how = "" if end.finished else " before the limit", search.summary(end.tallies, end.finished)
        warn(f"{end.lines:,} found{extent}, of {end.tallies.get('screened', 0):,} {how}")
        raise Exit(SOLVED if end.lines else REFUTED)

    return command


def _compose_command(generator: "type[Composer[Any]]", kind: str) -> Callable[..., None]:
    def command(
        text: Annotated[
            str, Argument(metavar="TEXT", help="The plaintext, a file, or - for standard input.")
        ],
        own: dict[str, Any],
        options: dict[str, Any],
        settings: Settings,
        output: Annotated[
            Path | None, Option("--output", "-o", metavar="FILE", help="Write the batch line here.")
        ] = None,
        json: flags.Json = False,
    ) -> None:
        from toolkit.cli.inputs import one_puzzle
        from toolkit.jobs.generate import compose
        from toolkit.runtime.files import explained, write_whole

        source = one_puzzle(text, {"kind": kind, **options})
        composer = generator(
            text=source.text, options=source.options, settings=settings, notes=source.notes, **own
        )
        with Meter("Choosing clues"):
            line = compose(composer, isolated=True)
        if output:
            data = f"{dumps(line)}\n".encode()
            with explained("write", output):
                if output.is_file() and output.read_bytes() not in (b"", data):
                    raise PuzzleError(f"{output} holds something else, so it is left alone")
            write_whole(output, data)
        elif json:
            say_json(line)
        else:
            say(composer.as_text(line))
            for remark in composer.remarks(line):
                warn(remark)
        for note in line["expect"].get("notes", ()):
            warn(note)

    return command
