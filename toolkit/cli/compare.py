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
    from toolkit.jobs.compare.results import Comparison, Standing


_OWN = "Options"  # the group that the help lists first


_HEADINGS = (
    *("rank", "backend", "encoding", "solved", "PAR-2", "relative", "spread"),
    *("encode", "solve", "variables", "clauses", "conflicts"),
)
_TROUBLES = ("wrong", "error", "memout", "unsupported")
_MOST_TROUBLES = 20


def _flag(group: str, metavar: str, help: str, *spellings: str) -> Any:
    return Option(*spellings, metavar=metavar, help=help, rich_help_panel=group)


Backends = Annotated[
    list[str] | None,
    _flag(_OWN, "NAME", "Repeat it. By default, a set of those installed.", "--backend", "-b"),
]
Encodings = Annotated[list[str] | None, _flag(_OWN, "NAME", "Repeat it to compare encodings.")]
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
Plot = Annotated[Path | None, _flag(flags.OUTPUT, "FILE", "Draw a cactus plot, as .png or .svg.")]
Scatter = Annotated[
    Path | None, _flag(flags.OUTPUT, "FILE", "Plot the two best entrants against each other.")
]
Csv = Annotated[Path | None, _flag(flags.OUTPUT, "FILE", "Write the runs as CSV.")]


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
    output: RunFile = None,
    plot: Plot = None,
    scatter: Scatter = None,
    csv: Csv = None,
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
    """
    from toolkit.cli.inputs import named_file
    from toolkit.jobs.compare.compare import open_experiment
    from toolkit.jobs.compare.reports import Destinations
    from toolkit.runtime.files import standard_input
    from toolkit.runtime.pool import Pool

    files, pool = Destinations(output, plot, scatter, csv), Pool(jobs, scheduler)
    interrupted = False
    with open_experiment(
        [standard_input() if each == "-" else named_file(each) or each for each in puzzles],
        options,
        settings,
        files,
        task,
        backends=tuple(backend or ()),
        encodings=tuple(encoding or ()),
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
    rows = map(_row, (*comparison.summary, *comparison.virtual_best))
    lines = [table(_HEADINGS, rows, right=range(_HEADINGS.index("solved"), len(_HEADINGS))), ""]
    lines.append(
        f"Task: {comparison.task}. Figures are means; an unsolved run costs {2 * comparison.timeout:g} s."
    )
    lines.append(_answers(comparison))
    if comparison.seeds > 1:
        lines.append(f"Each puzzle counts with its median over {comparison.seeds} seeds.")
    if comparison.virtual_best:
        lines.append("The virtual best takes the quickest entrant for each puzzle.")
    if comparison.prune and any(run.encoding for run in comparison.runs):
        lines.append(
            "Puzzles were pruned first, as `solve` does; --no-prune leaves all the work to the solvers."
        )
    verdict = (
        "The answers agree." if comparison.agree else paint("The answers do not agree.", "red", bold=True)
    )
    return "\n".join([*lines, *_troubles(comparison), verdict])


def _answers(comparison: "Comparison") -> str:
    solvable = {run.number: bool(run.count) for run in comparison.runs if run.status == "ok"}
    undecided = len({run.number for run in comparison.runs}) - len(solvable)
    some = sum(solvable.values())
    return f"Puzzles: {some:,} satisfiable, {len(solvable) - some:,} unsatisfiable, {undecided:,} undecided."


def _row(line: "Standing") -> list[str]:
    def shown(value: float | None, form: str) -> str:
        return "-" if value is None else form.format(value)

    return [
        "wrong" if line.wrong else shown(line.rank, "{}"),
        label(line.backend),
        ", ".join(filter(None, (line.encoding, line.at_most_one))) or "-",
        f"{line.solved}/{line.puzzles}",
        shown(line.par2, "{:.4f} s"),
        shown(line.relative, "{:,.2f}×"),
        shown(line.spread, "{:.0%}"),
        *(shown(seconds, "{:.4f} s") for seconds in (line.encode_seconds, line.solve_seconds)),
        *(shown(size, "{:,.0f}") for size in (line.variables, line.clauses, line.conflicts)),
    ]


def _troubles(comparison: "Comparison") -> list[str]:
    """Each different one, the gravest first, with the first puzzle that it came on."""
    first_on: dict[str, object] = {}
    troubled = (run for run in comparison.runs if run.status in _TROUBLES)
    for run in sorted(troubled, key=lambda run: _TROUBLES.index(run.status)):
        trouble = f"{label(run.backend)}: {run.status}: {label(run.detail)}"
        first_on.setdefault(trouble, run.number if run.id is None else run.id)
    return [f"{trouble} (puzzle {label(name)})" for trouble, name in first_on.items()][:_MOST_TROUBLES]
