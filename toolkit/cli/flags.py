"""The flags that mean the same on every command, and help that lists flags by group."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from functools import cache, wraps
from itertools import starmap
from typing import Annotated, Any

from typer import Argument, Option
from typer.core import TyperCommand

from toolkit.core import options
from toolkit.core.settings import SETTINGS, split_settings
from toolkit.kinds.options import OPTIONS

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

_SHARED = {**OPTIONS, **SETTINGS}


def takes(
    *names: str, without: Iterable[str] = (), own: Mapping[str, options.Option] | None = None
) -> Callable[[Command], Command]:
    """Give a command these declared flags, gathered into its parameters `options`, `settings` and `own`."""

    def decorate(command: Command) -> Command:
        shared = {name: _SHARED[name] for name in names if name not in without}
        shared = {name: option for name, option in shared.items() if command.__name__ not in option.not_for}
        written = dict(inspect.signature(command).parameters)
        gathered = [name for name in ("settings", "options", "own") if written.pop(name, None)]

        @wraps(command)
        def gathering(**flags: Any) -> None:
            values, own_values = (
                {name: _value(option, flags.pop(name)) for name, option in each.items()}
                for each in (shared, own or {})
            )
            settings, puzzle_options = split_settings(values)
            parts = {"settings": settings, "options": puzzle_options, "own": own_values}
            command(**flags, **{name: parts[name] for name in gathered})

        parameters = [
            *starmap(_parameter, (own or {}).items()),
            *(each.replace(kind=each.KEYWORD_ONLY) for each in written.values()),
            *map(_shared_parameter, shared),
        ]
        gathering.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        gathering.__annotations__ = {each.name: each.annotation for each in parameters}
        return gathering

    return decorate


@cache
def _shared_parameter(name: str) -> inspect.Parameter:
    return _parameter(name, _SHARED[name])


def _parameter(name: str, option: options.Option) -> inspect.Parameter:
    spellings = [("--no-" if option.default is True else "--") + name.replace("_", "-")]
    if option.short:
        spellings.append(option.short)
    if option.positional:
        flag = Argument(metavar=option.metavar, help=option.help)
    else:
        flag = Option(*spellings, metavar=option.metavar, help=option.help, rich_help_panel=option.group)
    typed, default = option.typed, option.default
    if typed is bool:
        default = False
    elif not isinstance(default, int | str):
        typed, default = typed | None, None
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[typed, flag]
    )


def _value(option: options.Option, flag: Any) -> Any:
    if option.default is True:
        return not flag
    return option.from_flag(flag) if option.from_flag and flag is not None else flag


class GroupedHelp(TyperCommand):
    """Typer groups flags only through Rich, which would double the time that help takes."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        order = ["Arguments", "Options", OUTPUT, *(each.group for each in _SHARED.values()), PARALLEL]
        groups: dict[str, list[tuple[str, str]]] = {heading: [] for heading in order}
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                usual = "Arguments" if parameter.param_type_name == "argument" else "Options"
                groups.setdefault(getattr(parameter, "rich_help_panel", None) or usual, []).append(record)
        for heading, records in groups.items():
            if records:
                with formatter.section(heading):
                    formatter.write_dl(records)
