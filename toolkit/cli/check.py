"""The command `check`."""

from dataclasses import asdict
from json import dumps
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from toolkit.cli import flags
from toolkit.cli.exits import REFUTED, SOLVED
from toolkit.cli.terminal import Meter, paint, say, say_json, warn
from toolkit.core.own_encoding import read_encoding
from toolkit.core.text import listing

if TYPE_CHECKING:
    from toolkit.jobs.check_encoding import Checked

_FAULTS = {
    "lost solution": ("loses a solution", "Its clauses rule out this solution:"),
    "false solution": ("lets in a false solution", "Its clauses allow this, which is no solution:"),
    "error": ("fails", "The error:"),
}


def check(
    encoding: Annotated[Path, Argument(metavar="FILE", help="A Python file that defines encode(puzzle).")],
    kind: Annotated[
        str | None,
        Option(metavar="NAME", help="alphametic, cryptogram or cover. By default, each that it takes."),
    ] = None,
    puzzles: Annotated[int, Option(metavar="N", help="Draw N puzzles of each kind.")] = 300,
    seed: Annotated[int, Option(metavar="N", help="Another seed draws other puzzles.")] = 0,
    timeout: Annotated[float, Option(metavar="SECONDS", help="The time limit for one puzzle.")] = 30,
    json: flags.Json = False,
) -> None:
    """Test your own encoding against a brute force.

    It exits 1 on a fault, and shows the smallest puzzle that it can find with that fault.

    \b
    Example:
      puzzlesat check mine.py
    """
    from toolkit.jobs.check_encoding import Checker

    checker = Checker(read_encoding(encoding), puzzles, seed, timeout)
    with Meter("Checking") as meter:
        checked = checker.check(kind, meter.update)
    if json:
        say_json(asdict(checked))
    else:
        for note in checked.fault.notes if checked.fault else ():
            warn(note)
        say(_described(checked))
    raise Exit(REFUTED if checked.fault else SOLVED)


def _described(checked: "Checked") -> str:
    if fault := checked.fault:
        what, introduction = _FAULTS[fault.kind]
        verdict = f"{paint('Fault:', 'red', bold=True)} {checked.encoding} {what}."
        if fault.is_pruned:
            verdict += " That happens only once pruning has narrowed what `encode` is given."
        command = "solve FILE.jsonl --all" + ("" if fault.is_pruned else " --no-prune")
        blocks = {
            f"{verdict} The smallest puzzle found:": fault.puzzle,
            introduction: fault.detail,
            f"As a batch line, for `{command}`:": dumps(fault.line),
        }
        return "\n".join(f"{heading}\n{indent(text, '  ')}" for heading, text in blocks.items())
    counts = listing([f"{count:,} small {plural}" for plural, count in checked.passed.items()])
    verdict = (
        f"{paint('Passed:', 'green', bold=True)} {checked.encoding} agrees with brute force on {counts}."
    )
    skipped = [
        f"Not tried on {'some ' if plural in checked.passed else ''}{plural}: {why}"
        for plural, why in checked.declined.items()
    ]
    return "\n".join([f"{verdict} That is evidence, and no proof.", *skipped])
