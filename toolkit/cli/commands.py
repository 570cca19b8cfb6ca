"""The commands. Typer builds every flag of each command that it is given, so it is given few."""

from importlib import import_module
from typing import Any

from typer import Typer

from toolkit.cli.flags import GroupedHelp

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
