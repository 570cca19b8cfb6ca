"""Write a comparison as CSV, and as a plot."""

from dataclasses import fields
from pathlib import Path

from toolkit.core.errors import PuzzleError
from toolkit.jobs.compare.records import Comparison, Run
from toolkit.runtime.files import check_writable, write_whole
from toolkit.runtime.plain import as_csv


def check_destinations(plot: Path | None, table: Path | None) -> None:
    if plot and plot.suffix.lower() not in (".png", ".svg"):
        raise PuzzleError(f"a plot is a .png or an .svg file, not {plot}")
    for path in filter(None, (plot, table)):
        check_writable(path)


def write(comparison: Comparison, plot: Path | None, table: Path | None) -> None:
    if table:
        write_whole(table, _table(comparison))
    if plot:
        from toolkit.jobs.compare.plots import draw

        write_whole(plot, draw(comparison, plot.suffix.lower()[1:]))


def _table(comparison: Comparison) -> bytes:
    context = ("task", "timeout", "memory", "seed", "prune", "machine", "versions", "version")
    shared = [getattr(comparison, name) for name in context]
    heading = [*(field.name for field in fields(Run)), *context]
    return as_csv([heading, *([*vars(run).values(), *shared] for run in comparison.runs)])
