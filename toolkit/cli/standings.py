"""A comparison, as the terminal shows it."""

from toolkit.cli.terminal import label, paint, table
from toolkit.jobs.compare.records import Comparison, Standing

_HEADINGS = (
    *("rank", "backend", "encoding", "solved", "PAR-2", "relative", "spread"),
    *("encode", "solve", "variables", "clauses", "conflicts"),
)
_TROUBLES = ("wrong", "error", "memout", "unsupported")
_MOST_TROUBLES = 20


def described(comparison: Comparison) -> str:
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


def _answers(comparison: Comparison) -> str:
    solvable = {run.number: bool(run.count) for run in comparison.runs if run.status == "ok"}
    undecided = len({run.number for run in comparison.runs}) - len(solvable)
    some = sum(solvable.values())
    return f"Puzzles: {some:,} satisfiable, {len(solvable) - some:,} unsatisfiable, {undecided:,} undecided."


def _row(line: Standing) -> list[str]:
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


def _troubles(comparison: Comparison) -> list[str]:
    """Each different one, the gravest first, with the first puzzle that it came on."""
    first_on: dict[str, object] = {}
    troubled = (run for run in comparison.runs if run.status in _TROUBLES)
    for run in sorted(troubled, key=lambda run: _TROUBLES.index(run.status)):
        trouble = f"{label(run.backend)}: {run.status}: {label(run.detail)}"
        first_on.setdefault(trouble, run.number if run.id is None else run.id)
    return [f"{trouble} (puzzle {label(name)})" for trouble, name in first_on.items()][:_MOST_TROUBLES]
