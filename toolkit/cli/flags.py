"""The flags that mean the same on every command, and help that lists flags by group."""

import inspect
from collections.abc import Callable, Iterable
from functools import cache, wraps
from typing import Annotated, Any

from typer import Argument, Option
from typer.core import TyperCommand

from toolkit.core import options, settings
from toolkit.core.declaring import Declaration

Command = Callable[..., None]

OUTPUT, PARALLEL = "What is shown", "Many puzzles at once"

PuzzleText = Annotated[
    str,
    Argument(metavar="PUZZLE", help="The puzzle itself, a file or a .jsonl batch, or - for standard input."),
]
Json = Annotated[bool, Option("--json", help="Print JSON, one object a line.", rich_help_panel=OUTPUT)]
Jobs = Annotated[
    int, Option("--jobs", "-j", metavar="N", help="Work in N local processes.", rich_help_panel=PARALLEL)
]
Scheduler = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="Work on the Dask cluster at this address.", rich_help_panel=PARALLEL),
]

_DECLARED = options.DECLARED | settings.DECLARED
OPTIONS, SETTINGS = tuple(options.DECLARED), tuple(settings.DECLARED)


def takes(*names: str, without: Iterable[str] = ()) -> Callable[[Command], Command]:
    """Give a command these declared flags, gathered into its parameters `options` and `settings`."""
    declared = {name: _DECLARED[name] for name in names if name not in without}

    def decorate(command: Command) -> Command:
        own = dict(inspect.signature(command).parameters)
        gathered = [name for name in ("settings", "options") if own.pop(name, None)]

        @wraps(command)
        def gathering(**flags: Any) -> None:
            values = {name: _value(declaration, flags.pop(name)) for name, declaration in declared.items()}
            parts = dict(zip(("settings", "options"), settings.split_settings(values), strict=True))
            command(**flags, **{name: parts[name] for name in gathered})

        parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in own.values()]
        parameters += map(_parameter, declared)
        gathering.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        gathering.__annotations__ = {each.name: each.annotation for each in parameters}
        return gathering

    return decorate


@cache
def _parameter(name: str) -> inspect.Parameter:
    declaration = _DECLARED[name]
    spellings = [("--no-" if declaration.default is True else "--") + name.replace("_", "-")]
    if declaration.short:
        spellings.append(declaration.short)
    flag = Option(
        *spellings, metavar=declaration.metavar, help=declaration.help, rich_help_panel=declaration.group
    )
    typed, default = declaration.typed, declaration.default
    if typed is bool:
        default = False
    elif not isinstance(default, int):
        typed, default = typed | None, None
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[typed, flag]
    )


def _value(declaration: Declaration, flag: Any) -> Any:
    if declaration.default is True:
        return not flag
    return declaration.from_flag(flag) if declaration.from_flag and flag is not None else flag


class GroupedHelp(TyperCommand):
    """Typer groups flags only through Rich, which would double the time that help takes."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        order = ["Arguments", "Options", OUTPUT, *(each.group for each in _DECLARED.values()), PARALLEL]
        groups: dict[str, list[tuple[str, str]]] = {heading: [] for heading in order}
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                usual = "Arguments" if parameter.param_type_name == "argument" else "Options"
                groups.setdefault(getattr(parameter, "rich_help_panel", None) or usual, []).append(record)
        for heading, records in groups.items():
            if records:
                with formatter.section(heading):
                    formatter.write_dl(records)
