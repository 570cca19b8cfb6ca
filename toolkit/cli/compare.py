"""The commands about solvers: `compare` and `backends`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from toolkit.cli import flags
from toolkit.cli.exits import BACKEND_FAILED, BAD_INPUT, INTERRUPTED, SOLVED
from toolkit.cli.terminal import Meter, complain, label, paint, say, say_json, table, warn
from toolkit.core.settings import AT_MOST_ONE, SETTINGS, Settings
from toolkit.kinds.options import OPTIONS

if TYPE_CHECKING:
    from toolkit.jobs.compare.results import Comparison


_OWN = "Options"  # the group that the help lists first

_TROUBLES = ("wrong", "error", "memout", "unsupported", "unchecked")
_MOST_TROUBLES = 20


def _flag(group: str, metavar: str, help: str, *spellings: str) -> Any:
    return Option(*spellings, metavar=metavar, help=help, rich_help_panel=group)


Backends = Annotated[
    list[str] | None,
    _flag(_OWN, "NAME", "Repeat it. By default, a set of those installed.", "--backend", "-b"),
]
Encodings = Annotated[
    list[str] | None, _flag(_OWN, "NAME", "A built-in one, or your own .py file. Repeat it.")
]
Methods = Annotated[list[str] | None, _flag(_OWN, "NAME", f"Repeat it: {', '.join(AT_MOST_ONE)}.")]
Task = Annotated[
    str | None, _flag(_OWN, "first|unique|all", "What is timed: by default unique, or first for CNF files.")
]
Repeat = Annotated[int, _flag(_OWN, "N", "Run each N times, for a median and a spread.")]
Seeds = Annotated[int, _flag(_OWN, "N", "Run each under N seeds, from --seed upwards.")]
Timeout = Annotated[float, _flag(_OWN, "SECONDS", "The time limit of one run.")]
Memory = Annotated[float, _flag(_OWN, "MB", "The memory limit of one run.", "--memory", "--memory-limit")]
RunFile = Annotated[
    Path | None,
    _flag(flags.OUTPUT, "FILE", "Add each run to this file, and resume from it.", "--output", "-o"),
]
Plot = Annotated[Path | None, _flag(flags.OUTPUT, "FILE", "Draw a cactus plot, as .png, .svg or .pdf.")]
Scatter = Annotated[
    Path | None, _flag(flags.OUTPUT, "FILE", "Plot the two best entrants against each other.")
]
Csv = Annotated[Path | None, _flag(flags.OUTPUT, "FILE", "Write the runs as CSV.")]
Table = Annotated[Path | None, _flag(flags.OUTPUT, "FILE", "Write the summary as a table: .tex or .md.")]
CheckProofs = Annotated[
    bool, Option("--check-proofs", help="Check the proof of each UNSAT. In an exec: command, it is {proof}.")
]
Checker = Annotated[str | None, _flag(_OWN, "COMMAND", "Check proofs with this too, such as drat-trim.")]


@flags.takes(*OPTIONS, *SETTINGS, without=["backend", "encoding", "at_most_one", "timeout"])
def compare(
    puzzles: Annotated[
        list[str], Argument(metavar="PUZZLE...", help="Puzzles, batches, CNF files and folders.")
    ],
    options: dict[str, Any],
    settings: Settings,
    backend: Backends = None,
    encoding: Encodings = None,
    at_most_one: Methods = None,
    task: Task = None,
    repeat: Repeat = 1,
    seeds: Seeds = 1,
    timeout: Timeout = 60,
    memory: Memory = 4096,
    check_proofs: CheckProofs = False,
    checker: Checker = None,
    output: RunFile = None,
    plot: Plot = None,
    scatter: Scatter = None,
    csv: Csv = None,
    table: Table = None,
    json: flags.Json = False,
    jobs: flags.Jobs = 1,
    scheduler: flags.Scheduler = None,
) -> None:
    """Run backends and encodings side by side.

    \b
    Examples:
      puzzlesat compare sums.jsonl -b z3 -b cadical195 -b search --plot cactus.png
      puzzlesat compare sums.jsonl -b glucose42 --encoding cnf --encoding order --scatter two.png
      puzzlesat compare formulas/ -b kissat404 -b exec:./mine --seeds 5 -o runs.jsonl
      puzzlesat compare formulas/ -b "exec:cadical {input} {proof}" --check-proofs --table t.tex
    """
    from toolkit.cli.inputs import named_file
    from toolkit.jobs.compare.compare import open_experiment
    from toolkit.jobs.compare.reports import Destinations
    from toolkit.runtime.files import standard_input
    from toolkit.runtime.pool import Pool

    files, pool = Destinations(output, plot, scatter, csv, table), Pool(jobs, scheduler)
    interrupted = False
    with open_experiment(
        [standard_input() if each == "-" else named_file(each) or each for each in puzzles],
        options,
        settings,
        files,
        task,
        backends=tuple(backend or ()),
        encodings=encoding or (),
        check_proofs=check_proofs,
        checker=checker,
        at_most_one=tuple(at_most_one or ()),
        repeat=repeat,
        seeds=seeds,
        timeout=timeout,
        memory=memory,
    ) as experiment:
        for note in experiment.notes:
            warn(note)
        try:
            with Meter("Comparing") as meter:
                experiment.run(pool, meter.update)
        except KeyboardInterrupt:
            interrupted = True
            warn("interrupted; these are the runs that had finished")
            if output:
                warn("the same command goes on from here")
    comparison = experiment.outcome()
    for error in comparison.errors:
        complain(error)
    try:
        if json:
            say_json(comparison.to_json())
        else:
            say(described(comparison))
    finally:
        files.write(comparison)  # even if the reader of standard output has left
    raise Exit(INTERRUPTED if interrupted else _exit_code(comparison))


def _exit_code(comparison: "Comparison") -> int:
    if any(run.status in ("wrong", "error") for run in comparison.runs):
        return BACKEND_FAILED
    return BAD_INPUT if comparison.errors else SOLVED


def backends(json: flags.Json = False) -> None:
    """List the backends, and how to get a missing one."""
    from toolkit.jobs.list_backends import backend_infos, missing

    infos = backend_infos()
    if json:
        for info in infos:
            say_json(vars(info))
        return
    rows = [
        [
            x.name,
            x.version or "-",
            ", ".join(x.kinds),
            ", ".join(x.formulas),
            "ready" if x.installed else f"{x.how_to_get}",
        ]
        for x in infos
    ]
    say(table(["backend", "version", "puzzles", "formulas", "status"], rows))
    say("\nAny DIMACS solver works as exec:COMMAND, and any SMT-LIB solver as smt:COMMAND.")
    say("PySAT's solvers show PySAT's version.")
    for sentence in missing():
        say(sentence)


def described(comparison: "Comparison") -> str:
    from toolkit.jobs.compare.summary import FIRST_FIGURE, HEADINGS, agreement, rows, sentences

    lines = [table(HEADINGS, rows(comparison), right=range(FIRST_FIGURE, len(HEADINGS))), ""]
    last = agreement(comparison) if comparison.agree else paint(agreement(comparison), "red", bold=True)
    return "\n".join([*lines, *sentences(comparison), *_troubles(comparison), last])


def _troubles(comparison: "Comparison") -> list[str]:
    """Each different one, the gravest first, with the first puzzle that it came on."""
    first_on: dict[str, object] = {}
    troubled = [(run.status if run.status in _TROUBLES else run.proof, run) for run in comparison.runs]
    for wanted in _TROUBLES:
        for run in (run for trouble, run in troubled if trouble == wanted and run.detail):
            who = f"{run.backend}, {run.encoding}" if run.encoding_digest else run.backend
            detail, *_ = str(run.detail).split("\n")
            trouble = f"{label(who)}: {wanted}: {label(detail)}"
            first_on.setdefault(trouble, run.number if run.id is None else run.id)
    return [f"{trouble} (puzzle {label(name)})" for trouble, name in first_on.items()][:_MOST_TROUBLES]
