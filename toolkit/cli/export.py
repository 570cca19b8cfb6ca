"""The commands for outside solvers: `export` and `decode`."""

import sys
from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from toolkit.cli import flags
from toolkit.cli.exits import SOLVED, describe, exit_code_of
from toolkit.cli.terminal import Meter, complain, label, say, say_json, warn
from toolkit.core.settings import SETTINGS, Settings
from toolkit.kinds.options import OPTIONS

if TYPE_CHECKING:
    from toolkit.inputs.batches import Entry
    from toolkit.jobs.export.export import Request


@flags.takes(*OPTIONS, *SETTINGS, without=["prune"])
def export(
    puzzle: flags.PuzzleText,
    options: dict[str, Any],
    settings: Settings,
    output: Annotated[
        Path | None,
        Option(
            "--output", "-o", metavar="FILE", help="Where to write; a folder for a batch or a whole grid."
        ),
    ] = None,
    format: Annotated[
        str | None,
        Option(metavar="NAME", help="dimacs, wcnf, opb, smt2 or dlx. By the file's ending, or else dimacs."),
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

    The file's ending chooses the format: .cnf, .wcnf, .opb, .smt2 or .dlx, and then .gz, .xz or
    .bz2 to compress it. A batch gets a file for each puzzle, and index.csv.

    \b
    Examples:
      puzzlesat export "SEND + MORE = MONEY" -o send.cnf
      cadical send.cnf | puzzlesat decode send.cnf -
      puzzlesat export "TWO + TWO = FOUR" --maximize FOUR -o two.opb
      puzzlesat export sums.jsonl --encoding order --format cnf.xz -o formulas
    """
    from toolkit.cli.inputs import open_puzzle
    from toolkit.inputs.sources import Source, files_among
    from toolkit.jobs.export.export import Request, export_source, part_chosen

    output = None if output == Path("-") else output
    request = Request(
        settings, output, format, uniqueness, part_chosen(rotation, mirrored, goal), isolated=True
    )
    opened = open_puzzle(puzzle, options)
    if not isinstance(opened, Source):
        first = list(islice(opened, 2))
        if len(first) != 1 or (output is not None and output.is_dir()):
            raise Exit(_export_batch(chain(first, opened), request, json))
        opened = first[0].puzzle()
    inputs = [sys.stdin if puzzle == "-" else puzzle, *files_among(options)]
    with Meter("Encoding"):
        text, notes = export_source(opened, request, inputs)
    for note in notes:
        warn(note)
    if json:
        say_json({"output": output and str(output), "text": text})
    elif text is not None:
        say(text, end="")


def _export_batch(entries: Iterable["Entry"], request: "Request", json: bool) -> int:
    from toolkit.jobs.export.export import Member, export_batch
    from toolkit.jobs.export.index import INDEX

    codes = []

    def tell(member: Member) -> None:
        entry, files, notes, error = member
        codes.append(exit_code_of(error) if error else SOLVED)
        with meter.aside(for_errors=True):
            for note in notes:
                warn(f"{entry.place}: {note}")
            if error:
                complain(f"{entry.place}: {describe(error)}")
            if json:
                identity = {} if entry.id is None else {"id": entry.id}
                outcome = {"error": describe(error)} if error else {"files": files}
                say_json({**identity, "line": entry.line, **outcome})
        meter.update(f"{len(codes):,} puzzles done")

    with Meter("Encoding") as meter:
        written = export_batch(entries, request, tell)
    if not json:
        say(f"{label(str(request.output))} has {written:,} formula{'s' if written > 1 else ''}, and {INDEX}.")
    return max(codes)


def decode(
    formula: Annotated[
        Path, Argument(metavar="FORMULA", help="A file from `export`, in any format but DLX.")
    ],
    answer: Annotated[
        str, Argument(metavar="ANSWER", help="The solver's output, or - for standard input.")
    ] = "-",
    json: flags.Json = False,
) -> None:
    """Turn a solver's output back into a checked solution.

    \b
    Examples:
      cadical send.cnf | puzzlesat decode send.cnf -
      minisat send.cnf result.txt; puzzlesat decode send.cnf result.txt
      clasp two.opb | puzzlesat decode two.opb -
      cvc5 send.smt2 | puzzlesat decode send.smt2 -
    """
    from toolkit.cli.output import Printer
    from toolkit.jobs.export.decode import decode_answer
    from toolkit.runtime.files import read_stream, standard_input

    output = read_stream(standard_input(), "standard input")[0] if answer == "-" else Path(answer)
    raise Exit(Printer(json).one(decode_answer(formula, output)))
