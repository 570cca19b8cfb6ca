"""The commands about certificates: `prove` and `verify`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from toolkit.cli import flags
from toolkit.cli.exits import REFUTED, SOLVED, exit_code
from toolkit.cli.terminal import Meter, label, paint, say, say_json, warn
from toolkit.core.settings import SETTINGS, Settings
from toolkit.kinds.options import OPTIONS

if TYPE_CHECKING:
    from toolkit.jobs.certificates.verify import Verification


@flags.takes(*OPTIONS, *SETTINGS, without=["prune"])
def prove(
    puzzle: flags.PuzzleText,
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The certificate's folder.")],
    options: dict[str, Any],
    settings: Settings,
    all: Annotated[bool, Option("--all", help="Prove the exact count, not just that there are two.")] = False,
    json: flags.Json = False,
) -> None:
    """Write a certificate of the verdict, and check it.

    It exits 0 if the puzzle is unique, and 1 if it is proved not to be. A batch gets a folder for
    each line, inside DIR.

    \b
    Example:
      puzzlesat prove "SEND + MORE = MONEY" -o proof
    """
    from toolkit.cli.inputs import open_puzzle
    from toolkit.cli.output import Outcomes, Printer
    from toolkit.inputs.batches import run_entry
    from toolkit.inputs.sources import Source
    from toolkit.jobs.certificates.folders import batch_folder, line_folder, write_index
    from toolkit.jobs.certificates.prove import prove_source

    job = partial(prove_source, settings=settings, all=all, isolated=True)
    printer, opened = Printer(json, require_unique=True), open_puzzle(puzzle, options)
    if not isinstance(opened, Source):
        lines: list[int] = []

        def outcomes(folder: Path) -> Outcomes:
            for entry in opened:
                lines.append(entry.line)
                yield run_entry(partial(job, folder=line_folder(folder, entry.line)), entry)

        with batch_folder(output) as folder:
            code = printer.batch(outcomes(folder))
            write_index(folder, lines)
        raise Exit(code)
    with Meter("Proving"):
        result = job(opened, output)
    printer.one(result)
    if not json:
        say(f"The certificate is in {output}, and it verifies.")
    raise Exit(exit_code(result, require_unique=True))


@flags.takes("timeout")
def verify(
    folder: Annotated[Path, Argument(metavar="DIR", help="A certificate, or a batch of them, from `prove`.")],
    settings: Settings,
    checker: Annotated[
        str | None, Option(metavar="COMMAND", help="Also check each proof with this, such as drat-trim.")
    ] = None,
    json: flags.Json = False,
) -> None:
    """Check a certificate, without trusting any solver.

    \b
    Examples:
      puzzlesat verify proof
      puzzlesat verify proof --checker drat-trim
    """
    from toolkit.jobs.certificates.folders import certificates_in, missing_lines
    from toolkit.jobs.certificates.verify import check, checker_command
    from toolkit.runtime.worker import call

    code, command = SOLVED, checker_command(checker)
    for each in certificates_in(folder):
        with Meter("Verifying"):
            verification = call(check, each, command, seconds=settings.timeout)
        if json:
            say_json({"certificate": str(each), **vars(verification)})
        else:
            say(_described(each, verification))
        code = code if verification.valid else REFUTED
    if missing := missing_lines(folder):
        warn(missing)
    raise Exit(code)


def _described(folder: Path, verification: "Verification") -> str:
    if not verification.valid:
        return f"{paint('Not valid:', 'red', bold=True)} {folder}: {label(verification.fault)}"
    lines = [f"{paint('Valid:', 'green', bold=True)} {folder} proves the verdict {verification.verdict} for"]
    lines.append(f"  the {verification.kind} {verification.puzzle}")
    lines += [f"  with {name}: {label(value)}" for name, value in (verification.options or {}).items()]
    lines += ["Checked:", *(f"  - {line}" for line in verification.checked)]
    return "\n".join([*lines, "Still trusted:", *(f"  - {line}" for line in verification.trusted)])
