"""The commands about solvers: `compare` and `backends`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from toolkit.cli import flags
from toolkit.cli.exits import BACKEND_FAILED, BAD_INPUT, INTERRUPTED, SOLVED
from toolkit.cli.terminal import Meter, complain, label, paint, say, say_json, table, warn
from toolkit.core.settings import Settings

if TYPE_CHECKING:
    from toolkit.jobs.compare.records import Comparison


@flags.takes(*flags.OPTIONS, "seed", "prune")
def compare(
    puzzles: Annotated[list[str], Argument(metavar="PUZZLE...", help="Puzzles, files, batches and folders.")],
    options: dict[str, Any],
    settings: Settings,
    backend: Annotated[
        list[str] | None,
        Option("--backend", "-b", metavar="NAME", help="Repeat it. By default, a set of those installed."),
    ] = None,
    encoding: Annotated[
        list[str] | None, Option(metavar="NAME", help="Repeat it to compare encodings.")
    ] = None,
    task: Annotated[str, Option(metavar="first|unique|all", help="What is timed.")] = "unique",
    repeat: Annotated[int, Option(metavar="N", help="Run each N times, for a median and a spread.")] = 1,
    timeout: Annotated[float, Option(metavar="SECONDS", help="The time limit of one run.")] = 60,
    memory: Annotated[
        float, Option("--memory", "--memory-limit", metavar="MB", help="The memory limit of one run.")
    ] = 4096,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Draw a plot, as .png or .svg.")] = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write the runs as CSV.")] = None,
    json: flags.Json = False,
    jobs: flags.Jobs = 1,
    scheduler: flags.Scheduler = None,
) -> None:
    """Run backends and encodings side by side.

    \b
    Examples:
      puzzlesat compare sums.jsonl -b z3 -b cadical195 -b search --plot cactus.png
      puzzlesat compare message.in --encoding colouring --encoding exclusion --no-prune
    """
    from toolkit.cli.inputs import named_file, open_puzzle
    from toolkit.inputs.sources import load
    from toolkit.jobs.compare import files
    from toolkit.jobs.compare.runs import Contest, Rules, entries_of
    from toolkit.runtime.tasks import Pool

    files.check_destinations(plot, csv)
    rules = Rules(
        tuple(backend or ()),
        tuple(encoding or ()),
        task,
        repeat,
        timeout,
        memory,
        settings.seed,
        settings.prune,
    )
    defaults = load("", **options)
    given = [open_puzzle(x, options) if x == "-" else named_file(x) or x for x in puzzles]
    contest = Contest([entry for each in given for entry in entries_of(each, defaults)], rules)
    for note in contest.notes:
        warn(note)
    interrupted = False
    try:
        with Meter("Comparing") as meter:
            for done, total in contest.run(Pool(jobs, scheduler)):
                meter.update(f"Run {done:,} of {total:,}", done, total)
    except KeyboardInterrupt:
        interrupted = True
        warn("interrupted; these are the runs that had finished")
    comparison = contest.outcome()
    for error in comparison.errors:
        complain(error)
    if json:
        say_json(comparison.to_json())
    else:
        say(_described(comparison))
    files.write(comparison, plot, csv)
    failed = not comparison.agree or any(run.status == "error" for run in comparison.runs)
    raise Exit(
        INTERRUPTED
        if interrupted
        else BACKEND_FAILED
        if failed
        else BAD_INPUT
        if comparison.errors
        else SOLVED
    )


def _described(comparison: "Comparison") -> str:
    def shown(value: float | None, form: str) -> str:
        return "-" if value is None else form.format(value)

    headings = ["rank", "backend", "encoding", "solved", "PAR-2", "relative", "spread", "encode", "solve"]
    headings += ["variables", "clauses", "conflicts"]
    rows = [
        [
            "wrong" if line.wrong else shown(line.rank, "{}"),
            label(line.backend),
            line.encoding or "-",
            f"{line.solved}/{line.puzzles}",
            shown(line.par2, "{:.4f} s"),
            shown(line.relative, "{:,.1f}×"),
            shown(line.spread, "{:.0%}"),
            *(shown(seconds, "{:.4f} s") for seconds in (line.encode_seconds, line.solve_seconds)),
            *(shown(size, "{:,.0f}") for size in (line.variables, line.clauses, line.conflicts)),
        ]
        for line in comparison.summary
    ]
    lines = [table(headings, rows, right=range(3, len(headings))), ""]
    lines.append(
        f"Task: {comparison.task}. Figures are means; an unsolved run costs {2 * comparison.timeout:g} s."
    )
    if comparison.prune:
        lines.append(
            "Puzzles were pruned first, as `solve` does; --no-prune leaves all the work to the solvers."
        )
    troubles = [run for run in comparison.runs if run.status in ("wrong", "error", "memout", "unsupported")]
    told = {f"{label(run.backend)}: {run.status}: {label(run.detail)}": run.id for run in reversed(troubles)}
    lines += [f"{trouble} (puzzle {label(name)})" for trouble, name in reversed(told.items())][:20]
    lines.append(
        "The answers agree." if comparison.agree else paint("The answers do not agree.", "red", bold=True)
    )
    return "\n".join(lines)


def backends(json: flags.Json = False) -> None:
    """List the backends, and how to get a missing one."""
    from toolkit.backends.listing import list_backends

    infos = list_backends()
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
    say("PySAT's solvers show PySAT's version. `search` is compiled if the extra `fast` is installed.")
