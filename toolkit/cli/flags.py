"""The flags that mean the same on every command."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from toolkit.core.errors import PuzzleError, brief

PuzzleText = Annotated[
    str,
    Argument(metavar="PUZZLE", help="The puzzle itself, a file or a .jsonl batch, or - for standard input."),
]
Backend = Annotated[
    str | None, Option("--backend", "-b", metavar="NAME", help="The solver; `puzzlesat backends` lists them.")
]
Encoding = Annotated[
    str | None,
    Option(
        metavar="NAME", help="bitvector or cnf for sums and grids; colouring or exclusion for cryptograms."
    ),
]
Timeout = Annotated[float | None, Option(metavar="SECONDS", help="Wall time for one puzzle.")]
Seed = Annotated[int, Option(metavar="N", help="Seed for whatever is random.")]
Json = Annotated[bool, Option("--json", help="Print JSON, one object a line.")]
NoPrune = Annotated[
    bool, Option("--no-prune", help="Give the solver the whole encoding, with nothing ruled out first.")
]
Jobs = Annotated[int, Option("--jobs", "-j", metavar="N", help="Work in N local processes.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Work on the Dask cluster at this address.")]
Base = Annotated[int, Option(metavar="N", help="The base, from 2 to 64.")]
LeadingZeros = Annotated[bool, Option("--leading-zeros", help="Let a word start with zero.")]
Language = Annotated[str, Option(metavar="CODE", help="The language: en, de, fr, es, ...")]


def _puzzle_options(
    kind: Annotated[
        str | None,
        Option("--kind", metavar="KIND", help="alphametic, grid, cryptogram or cover. Detected if left out."),
    ] = None,
    base: Base = 10,
    leading_zeros: LeadingZeros = False,
    case_sensitive: Annotated[
        bool, Option("--case-sensitive", help="Take a and A as different letters.")
    ] = False,
    given: Annotated[
        list[str] | None,
        Option(metavar="M=1", help="Fix a letter: M=1, or cipher=plain. Repeat it, or use commas."),
    ] = None,
    maximize: Annotated[
        str | None, Option(metavar="EXPR", help="Keep the solutions that make this largest.")
    ] = None,
    minimize: Annotated[
        str | None, Option(metavar="EXPR", help="Keep the solutions that make this smallest.")
    ] = None,
    register: Annotated[
        Path | None, Option(metavar="FILE", help="The words that a cryptogram may use.")
    ] = None,
    no_self: Annotated[bool, Option("--no-self", help="No cipher letter stands for itself.")] = False,
    language: Language = "en",
) -> None:
    """Never called: its signature is the list of flags."""


def takes_a_puzzle(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the puzzle's flags, gathered into its parameter `options`."""
    shared = inspect.signature(_puzzle_options).parameters
    own = [each for each in inspect.signature(command).parameters.values() if each.name != "options"]

    @wraps(command)
    def gathering(**flags: Any) -> None:
        options = {name: flags.pop(name) for name in shared}
        command(**flags, options=options | {"given": _read_given(options["given"] or [])})

    parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in (*own, *shared.values())]
    gathering.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    gathering.__annotations__ = {each.name: each.annotation for each in parameters}
    return gathering


def _read_given(flags: list[str]) -> dict[str, int | str]:
    from toolkit.core.options import add_given

    given: dict[str, int | str] = {}
    for flag in flags:
        for pair in "=".join(part.strip() for part in flag.split("=")).replace(",", " ").split():
            letter, _, value = pair.partition("=")
            if not letter or not value:
                raise PuzzleError(f"--given {brief(pair)}: write LETTER=VALUE, such as M=1 or X=e")
            add_given(given, letter, value)
    return given
