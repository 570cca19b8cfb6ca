"""The files that a comparison writes."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from toolkit.core.errors import PuzzleError
from toolkit.core.integers import any_length
from toolkit.jobs.compare.results import Comparison, Run, rivals
from toolkit.jobs.compare.summary import as_latex, as_markdown
from toolkit.runtime.escaping import as_csv
from toolkit.runtime.files import check_not_an_input, check_writable, write_whole

_PICTURES = (".png", ".svg", ".pdf")
_TABLES = {".tex": as_latex, ".md": as_markdown}
# A new column goes last, for scripts that count them.
_COLUMNS = (
    *("number", "puzzle", "id", "backend", "encoding", "repeat", "host", "status", "verdict", "count"),
    *("seconds", "encode_seconds", "solve_seconds", "variables", "clauses", "conflicts", "detail"),
    *("task", "timeout", "memory", "seed", "prune", "machine", "versions", "version", "at_most_one"),
    *("cpu_seconds", "peak_megabytes", "proof", "encoding_digest"),
)


@dataclass(frozen=True)
class Destinations:
    runs: Path | None
    plot: Path | None
    scatter: Path | None
    csv: Path | None
    table: Path | None

    def check(self, inputs: Sequence[object]) -> None:
        for picture in filter(None, (self.plot, self.scatter)):
            if picture.suffix.lower() not in _PICTURES:
                raise PuzzleError(f"a plot is a .png, .svg or .pdf file, not {picture}")
        if self.table and self.table.suffix.lower() not in _TABLES:
            raise PuzzleError(f"a table is a .tex or an .md file, not {self.table}")
        taken: set[Path] = set()
        for path in filter(None, (self.runs, self.plot, self.scatter, self.csv, self.table)):
            check_writable(path)
            check_not_an_input(path, inputs)
            if path.resolve() in taken:
                raise PuzzleError(f"{path} is named for two outputs; give each its own file")
            taken.add(path.resolve())

    def check_plan(self, runs: Sequence[Run]) -> None:
        if self.scatter and not rivals(runs):
            raise PuzzleError("a scatter plot needs two backends or encodings that take the same puzzle")

    @any_length()
    def write(self, comparison: Comparison) -> None:
        if self.csv:
            rows = (vars(comparison) | vars(run) for run in comparison.runs)
            write_whole(self.csv, as_csv([_COLUMNS, *([row[name] for name in _COLUMNS] for row in rows)]))
        if self.table:
            write_whole(self.table, _TABLES[self.table.suffix.lower()](comparison).encode())
        if self.plot or self.scatter:
            from toolkit.jobs.compare import plots

            for path, chart in ((self.plot, plots.times), (self.scatter, plots.scatter)):
                if path:
                    write_whole(path, plots.draw(chart, comparison, path.suffix.lower()[1:]))
