"""A comparison as a table and the sentences under it: for the terminal, in Markdown and in LaTeX."""

import re
from collections import Counter
from collections.abc import Iterator

from toolkit.core.text import listing
from toolkit.jobs.compare.results import Comparison, Standing
from toolkit.runtime.escaping import visible

HEADINGS = (
    *("rank", "backend", "encoding", "solved", "time-outs", "PAR-2", "relative", "spread", "CPU", "peak MB"),
    *("encode", "solve", "variables", "clauses", "conflicts"),
)
FIRST_FIGURE = HEADINGS.index("solved")
_MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]<>|&~$#!]")


def rows(comparison: Comparison) -> list[list[str]]:
    return list(map(_row, (*comparison.summary, *comparison.virtual_best)))


def _row(line: Standing) -> list[str]:
    def shown(value: float | None, form: str) -> str:
        return "-" if value is None else form.format(value)

    return [
        "wrong" if line.wrong else shown(line.rank, "{}"),
        _on_one_line(line.backend),
        _on_one_line(", ".join(filter(None, (line.encoding, line.at_most_one))) or "-"),
        f"{line.solved}/{line.puzzles}",
        str(line.timeouts),
        shown(line.par2, "{:.4f} s"),
        shown(line.relative, "{:,.2f}×"),
        shown(line.spread, "{:.0%}"),
        shown(line.cpu_seconds, "{:.4f} s"),
        shown(line.peak_megabytes, "{:,.0f}"),
        *(shown(seconds, "{:.4f} s") for seconds in (line.encode_seconds, line.solve_seconds)),
        *(shown(size, "{:,.0f}") for size in (line.variables, line.clauses, line.conflicts)),
    ]


def _on_one_line(text: str) -> str:
    return visible(text).replace("\n", "\\n").replace("\t", " ")


def sentences(comparison: Comparison) -> Iterator[str]:
    """What a reader needs in order to trust the table."""
    seeds = f" and {comparison.seeds} seeds" if comparison.seeds > 1 else ""
    cost = f"an unsolved run costs {2 * comparison.timeout:g} s"
    yield f"Task: {comparison.task}. PAR-2 is the mean time over all puzzles{seeds}, where {cost}."
    solvable = {run.number: bool(run.count) for run in comparison.runs if run.status == "ok"}
    undecided, some = len({run.number for run in comparison.runs}) - len(solvable), sum(solvable.values())
    yield f"Puzzles: {some:,} satisfiable, {len(solvable) - some:,} unsatisfiable, {undecided:,} undecided."
    if sum(line.rank == 1 for line in comparison.summary) > 1:
        yield "Entrants that had different puzzles are ranked apart."
    if comparison.virtual_best:
        yield "The virtual best takes the quickest entrant for each puzzle."
    if proofs := Counter(run.proof for run in comparison.runs if run.proof):
        counts = [f"{proofs[x]:,} {x}" for x in ("valid", "invalid", "unchecked") if proofs[x]]
        yield f"Proofs of UNSAT, by run: {listing(counts)}."
    yield from comparison.notes


def agreement(comparison: Comparison) -> str:
    if not comparison.agree:
        return "The answers do not agree."
    has_answers = any(run.status == "ok" for run in comparison.runs)
    return "The answers agree." if has_answers else "No run gave an answer."


def _caption(comparison: Comparison) -> list[str]:
    machine, versions = comparison.machine, comparison.versions
    limits = f"Limits: {comparison.timeout:g} s and {comparison.memory:,g} MB a run."
    where = f"Machine: {machine.get('processor')}, {machine.get('cores')} cores, {machine.get('system')}."
    known = ", ".join(f"{name} {version}" for name, version in versions.items() if version)
    lines = [*sentences(comparison), limits, where, f"Versions: {known}.", agreement(comparison)]
    return list(map(_on_one_line, lines))


def _filled_columns(comparison: Comparison) -> list[tuple[bool, tuple[str, ...]]]:
    """Each that has some entry, and whether it holds figures. A page is narrow."""
    columns = enumerate(zip(HEADINGS, *rows(comparison), strict=True))
    return [(at >= FIRST_FIGURE, column) for at, column in columns if set(column[1:]) != {"-"}]


def as_markdown(comparison: Comparison) -> str:
    def escaped(text: str) -> str:
        return _MARKDOWN_MARKS.sub(r"\\\g<0>", text)

    columns = [
        (heading, "---:" if is_figures else "---", *map(escaped, cells))
        for is_figures, (heading, *cells) in _filled_columns(comparison)
    ]
    table = [f"| {' | '.join(row)} |" for row in zip(*columns, strict=True)]
    return "\n".join([*table, "", " ".join(map(escaped, _caption(comparison))), ""])


def as_latex(comparison: Comparison) -> str:
    """A bare `tabular` that needs no package, under a comment from which to write its caption."""
    from pylatexenc.latexencode import UnicodeToLatexEncoder

    encoder = UnicodeToLatexEncoder(unknown_char_policy="unihex", unknown_char_warning=False)

    def escaped(text: str) -> str:
        # LaTeX would set -- as a dash, and | as another.
        text = encoder.unicode_to_latex(text).replace("|", r"\textbar{}")
        return re.sub("-(?=-)", "-{}", text)

    columns = _filled_columns(comparison)
    heading, *body = (
        " & ".join(map(escaped, row)) + r" \\" for row in zip(*(cells for _, cells in columns), strict=True)
    )
    alignment = "".join("r" if is_figures else "l" for is_figures, _ in columns)
    table = [rf"\begin{{tabular}}{{{alignment}}}", r"\hline", heading, r"\hline", *body, r"\hline"]
    return "\n".join([*(f"% {line}" for line in _caption(comparison)), *table, r"\end{tabular}", ""])
