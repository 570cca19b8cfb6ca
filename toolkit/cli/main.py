"""The command `puzzlesat`. Commands import their jobs only when they run, so that help is quick."""

import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer import Typer

from toolkit.cli.exits import (
    BACKEND_FAILED,
    BAD_INPUT,
    FAILURES,
    INTERRUPTED,
    PIPE_CLOSED,
    describe,
    exit_code_of,
)
from toolkit.cli.flags import GroupedHelp
from toolkit.cli.terminal import complain
from toolkit.runtime import interrupts, streams

_EXAMPLES = """\b
Examples:
  puzzlesat solve "SEND + MORE = MONEY"
  puzzlesat solve "L=-U"
  puzzlesat solve data/examples/newspaper.txt
  puzzlesat prove "SEND + MORE = MONEY" -o proof && puzzlesat verify proof
"""


HELP_FLAGS = ("-h", "--help")

# The module here that defines each, in the order in which the help lists them.
_HOMES = {
    "solve": "solve",
    "explain": "explain",
    "sheet": "sheet",
    "prove": "certificates",
    "verify": "certificates",
    "export": "export",
    "decode": "export",
    "compare": "compare",
    "backends": "compare",
    "generate": "generate",
}


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"puzzlesat {version('puzzlesat')}")
        raise typer.Exit


def _top(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Solve alphametics, Keith grids, cryptograms and exact covers, and prove the answers."""


def _app_for(arguments: list[str]) -> typer.Typer:
    app = typer.Typer(
        callback=_top,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        add_completion=False,
        no_args_is_help=True,
        epilog=_EXAMPLES,
        context_settings={"help_option_names": list(HELP_FLAGS), "max_content_width": 100},
    )
    add_commands(app, arguments)
    return app


def main() -> None:
    """No failure may reach Python, whose exit code 1 would read as "no solution"."""
    interrupts.exit_at_once()
    streams.prepare()
    try:
        with interrupts.unwinding():
            code = run(sys.argv[1:])
            sys.stdout.flush()
    except KeyboardInterrupt:
        code = INTERRUPTED
    except streams.OutputFailed as failure:
        code = PIPE_CLOSED
        if not failure.reader_left:
            complain(str(failure))
            code = BAD_INPUT
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        from toolkit.runtime.serving import unexpected

        complain(str(unexpected(error)))
        code = BACKEND_FAILED
    sys.exit(code)


def run(arguments: list[str]) -> int:
    try:
        app = _app_for(arguments)
        return int(app(arguments, prog_name="puzzlesat", standalone_mode=False) or 0)
    except typer.TyperException as error:
        message = error.format_message()
        if message.startswith("Usage:"):
            print(message, file=sys.stderr)
        else:
            complain(message + _minus_advice(arguments))
        return BAD_INPUT
    except FAILURES as error:
        complain(describe(error))
        return exit_code_of(error)
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except OSError as error:
        complain(f"{error.filename or 'input or output failed'}: {error.strerror or error}")
        return BAD_INPUT


def _minus_advice(arguments: list[str]) -> str:
    if "--" not in arguments and any(x[:1] == "-" and x[1:2] != "-" and len(x) > 3 for x in arguments):
        return " (a puzzle that starts with a minus needs -- before it, and after the options)"
    return ""


def add_commands(app: Typer, arguments: list[str]) -> None:
    """Add as much as these arguments need."""
    if not arguments or arguments[0] in HELP_FLAGS:
        for name in _HOMES:
            _add_summary(app, name)
    elif arguments[0] in _HOMES:
        _add(app, arguments[0])
    else:
        for name in _HOMES:
            _add(app, name)


def _add(app: Typer, name: str) -> None:
    command = _load(name)
    if isinstance(command, Typer):
        app.add_typer(command, name=name)
    else:
        app.command(name, cls=GroupedHelp)(command)


def _add_summary(app: Typer, name: str) -> None:
    """Only for the list of commands: it has no flags, and is never run."""
    command = _load(name)
    app.command(name, help=command.info.help if isinstance(command, Typer) else command.__doc__)(lambda: None)


def _load(name: str) -> Any:
    return getattr(import_module(f"toolkit.cli.{_HOMES[name]}"), name)
