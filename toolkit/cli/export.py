"""The commands for outside solvers: `export` and `decode`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from toolkit.cli import flags
from toolkit.cli.terminal import Meter, say, say_json, warn
from toolkit.core.settings import Settings


@flags.takes(*flags.OPTIONS, *flags.SETTINGS, without=["prune"])
def export(
    puzzle: flags.PuzzleText,
    options: dict[str, Any],
    settings: Settings,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Where to write; a folder for a whole grid."),
    ] = None,
    format: Annotated[
        str | None, Option(metavar="NAME", help="dimacs, smt2 or dlx. By the file's suffix, or else dimacs.")
    ] = None,
    uniqueness: Annotated[
        bool, Option("--uniqueness", help="Forbid the first solution, so that UNSAT confirms uniqueness.")
    ] = False,
    rotation: Annotated[int | None, Option(metavar="DEGREES", help="Of a grid: 0, 90, 180 or 270.")] = None,
    mirrored: Annotated[bool, Option("--mirrored", help="Of a grid: mirror it first.")] = False,
    goal: Annotated[
        str | None, Option(metavar="max|min", help="Of a grid: the largest or smallest sum.")
    ] = None,
    json: flags.Json = False,
) -> None:
    """Write a puzzle's formula for another solver.

    \b
    The round trip:
      puzzlesat export "SEND + MORE = MONEY" -o send.cnf
      cadical send.cnf | puzzlesat decode send.cnf -
    """
    from toolkit.cli.inputs import one_puzzle
    from toolkit.jobs.export.writing import export_source, part_chosen

    source, part = one_puzzle(puzzle, options), part_chosen(rotation, mirrored, goal)
    output = None if output == Path("-") else output
    with Meter("Encoding"):
        text, notes = export_source(source, settings, output, format, uniqueness, part, isolated=True)
    for note in notes:
        warn(note)
    if json:
        say_json({"output": output and str(output), "text": text})
    elif text is not None:
        say(text, end="")


def decode(
    formula: Annotated[Path, Argument(metavar="FORMULA", help="A DIMACS file from `export`.")],
    answer: Annotated[
        str, Argument(metavar="ANSWER", help="The solver's output, or - for standard input.")
    ] = "-",
    json: flags.Json = False,
) -> None:
    """Turn a SAT solver's output back into a checked solution.

    \b
    Examples:
      cadical send.cnf | puzzlesat decode send.cnf -
      minisat send.cnf result.txt; puzzlesat decode send.cnf result.txt
    """
    from toolkit.cli.inputs import standard_input
    from toolkit.cli.outputs import Printer
    from toolkit.inputs.sources import read_stream
    from toolkit.jobs.export import decoding

    output = read_stream(standard_input(), "standard input")[0] if answer == "-" else Path(answer)
    raise Exit(Printer(json).one(decoding.decode(formula, output)))
