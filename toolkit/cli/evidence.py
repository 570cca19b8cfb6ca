"""The commands that let others check a verdict: `export`, `decode`, `prove` and `verify`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from toolkit.cli import flags
from toolkit.cli.exits import REFUTED, SOLVED, exit_code
from toolkit.cli.terminal import Meter, label, paint, say, say_json, warn

if TYPE_CHECKING:
    from toolkit.jobs.certificates.verifying import Verification


@flags.takes_a_puzzle
def export(
    puzzle: flags.PuzzleText,
    options: dict[str, Any],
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
    backend: flags.Backend = None,
    encoding: flags.Encoding = None,
    timeout: flags.Timeout = None,
    seed: flags.Seed = 0,
) -> None:
    """Write a puzzle's formula for another solver.

    \b
    The round trip:
      puzzlesat export "SEND + MORE = MONEY" -o send.cnf
      cadical send.cnf | puzzlesat decode send.cnf -
    """
    from toolkit.cli.inputs import one_puzzle
    from toolkit.core.settings import Settings
    from toolkit.jobs.export.writing import export_source
    from toolkit.kinds.grid.puzzle import view_named

    settings = Settings(backend=backend, encoding=encoding, timeout=timeout, seed=seed)
    source, part = one_puzzle(puzzle, options), view_named(mirrored, rotation, goal)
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


@flags.takes_a_puzzle
def prove(
    puzzle: flags.PuzzleText,
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The certificate's folder.")],
    options: dict[str, Any],
    all: Annotated[bool, Option("--all", help="Prove the exact count, not just that there are two.")] = False,
    json: flags.Json = False,
    backend: flags.Backend = None,
    encoding: flags.Encoding = None,
    timeout: flags.Timeout = None,
    seed: flags.Seed = 0,
) -> None:
    """Write a certificate of the verdict, and check it.

    It exits 0 if the puzzle is unique, and 1 if it is proved not to be. A batch gets a folder for
    each line, inside DIR.

    \b
    Example:
      puzzlesat prove "SEND + MORE = MONEY" -o proof
    """
    from toolkit.cli.inputs import open_puzzle
    from toolkit.cli.outputs import Printer
    from toolkit.core.settings import Settings
    from toolkit.inputs.batches import run_entry
    from toolkit.inputs.sources import Source
    from toolkit.jobs.certificates.folders import line_folder, require_batch_folder
    from toolkit.jobs.certificates.proving import prove_source

    settings = Settings(backend=backend, encoding=encoding, timeout=timeout, seed=seed)
    job = partial(prove_source, settings=settings, all=all, isolated=True)
    printer, opened = Printer(json, require_unique=True), open_puzzle(puzzle, options)
    if not isinstance(opened, Source):
        require_batch_folder(output)
        raise Exit(
            printer.batch(run_entry(partial(job, folder=line_folder(output, e.line)), e) for e in opened)
        )
    with Meter("Proving"):
        result = job(opened, output)
    printer.one(result)
    if not json:
        say(f"The certificate is in {output}, and it verifies.")
    raise Exit(exit_code(result, require_unique=True))


def verify(
    folder: Annotated[Path, Argument(metavar="DIR", help="A certificate, or a batch of them, from `prove`.")],
    json: flags.Json = False,
    timeout: flags.Timeout = None,
) -> None:
    """Check a certificate, without trusting any solver.

    \b
    Example:
      puzzlesat verify proof
    """
    from toolkit.core.checks import require_positive
    from toolkit.jobs.certificates.folders import certificates_in
    from toolkit.jobs.certificates.verifying import check
    from toolkit.runtime.worker import call

    require_positive("timeout", timeout)
    code = SOLVED
    for each in certificates_in(folder):
        with Meter("Verifying"):
            verification = call(check, each, seconds=timeout)
        if json:
            say_json({"certificate": str(each), **vars(verification)})
        else:
            say(_described(each, verification))
        code = code if verification.valid else REFUTED
    raise Exit(code)


def _described(folder: Path, verification: "Verification") -> str:
    if not verification.valid:
        return f"{paint('Not valid:', 'red', bold=True)} {folder}: {label(verification.fault)}"
    lines = [f"{paint('Valid:', 'green', bold=True)} {folder} proves the verdict {verification.verdict} for"]
    lines.append(f"  the {verification.kind} {verification.puzzle}")
    lines += [f"  with {name}: {label(value)}" for name, value in (verification.options or {}).items()]
    lines += ["Checked:", *(f"  - {line}" for line in verification.checked)]
    return "\n".join([*lines, "Still trusted:", *(f"  - {line}" for line in verification.trusted)])
