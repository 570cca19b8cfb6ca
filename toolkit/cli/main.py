"""The command `puzzlesat`. Commands import their jobs only when they run, so that help is quick."""

import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer import Typer

from toolkit.cli.exits import BACKEND_FAILED, BAD_INPUT, INTERRUPTED, PIPE_CLOSED, describe, exit_code_of
from toolkit.cli.flags import GroupedHelp
from toolkit.cli.terminal import complain
from toolkit.core.errors import FAILURES
from toolkit.runtime import interrupts, streams

_EXAMPLES = """\b
Examples:
  puzzlesat solve "SEND + MORE = MONEY"
  puzzlesat solve "L=-U"
  puzzlesat solve data/examples/newspaper.txt
  puzzlesat prove "SEND + MORE = MONEY" -o proof && puzzlesat verify proof
"""


_HELP_FLAGS = ("-h", "--help")
# In the order in which the help lists them.
_COMMANDS = (
    "solve",
    "explain",
    "sheet",
    "play",
    "prove",
    "verify",
    "export",
    "decode",
    "check",
    "compare",
    "backends",
    "generate",
)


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
    """Solve alphametics, Keith grids, cryptograms, codewords and exact covers, and prove the answers."""


def _app_for(arguments: list[str]) -> typer.Typer:
    app = typer.Typer(
        callback=_top,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        add_completion=False,
        no_args_is_help=True,
        epilog=_EXAMPLES,
        context_settings={"help_option_names": list(_HELP_FLAGS), "max_content_width": 100},
    )
    _add_commands(app, arguments)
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


def _add_commands(app: Typer, arguments: list[str]) -> None:
    """Typer builds every flag of each command that it is given, so it gets only what the arguments need."""
    first = next((each for each in arguments if each != "--"), None)
    for name in [first] if first in _COMMANDS else _COMMANDS:
        command = _command(name)
        if first not in _COMMANDS:  # only for the list of commands
            app.command(name, help=command.__doc__)(lambda: None)
        elif name == "generate":
            app.add_typer(command(), name=name)
        else:
            app.command(name, cls=GroupedHelp)(command)


def _command(name: str) -> Callable[..., Any]:
    match name:
        case "solve":
            from toolkit.cli.solve import solve

            return solve
        case "explain":
            from toolkit.cli.explain import explain

            return explain
        case "sheet":
            from toolkit.cli.pages import sheet

            return sheet
        case "play":
            from toolkit.cli.pages import play

            return play
        case "prove":
            from toolkit.cli.certificates import prove

            return prove
        case "verify":
            from toolkit.cli.certificates import verify

            return verify
        case "export":
            from toolkit.cli.export import export

            return export
        case "decode":
            from toolkit.cli.export import decode

            return decode
        case "check":
            from toolkit.cli.check import check

            return check
        case "compare":
            from toolkit.cli.compare import compare

            return compare
        case "backends":
            from toolkit.cli.compare import backends

            return backends
        case "generate":
            from toolkit.cli.generate import generate

            return generate
    raise LookupError(name)
