"""Write a comparison as CSV, and as a plot."""

import csv
import io
import json
from dataclasses import fields
from pathlib import Path

from toolkit.core.errors import PuzzleError
from toolkit.jobs.compare.records import Comparison, Run
from toolkit.runtime.files import check_writable, write_whole

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def check_destinations(plot: Path | None, table: Path | None) -> None:
    if plot and plot.suffix.lower() not in (".png", ".svg"):
        raise PuzzleError(f"a plot is a .png or an .svg file, not {plot}")
    for path in filter(None, (plot, table)):
        check_writable(path)


def write(comparison: Comparison, plot: Path | None, table: Path | None) -> None:
    if table:
        write_whole(table, _as_csv(comparison).encode(errors="backslashreplace"))
    if plot:
        from toolkit.jobs.compare.plots import draw

        write_whole(plot, draw(comparison, plot.suffix.lower()[1:]))


def _as_csv(comparison: Comparison) -> str:
    context = ("task", "timeout", "memory", "seed", "prune", "machine", "versions", "version")
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*(field.name for field in fields(Run)), *context])
    for run in comparison.runs:
        writer.writerow(map(_cell, [*vars(run).values(), *(getattr(comparison, name) for name in context)]))
    return text.getvalue()


def _cell(value: object) -> object:
    """A spreadsheet would run `-A + B = C` as a formula, unless an apostrophe comes first."""
    if isinstance(value, dict | list):
        return json.dumps(value)
    return f"'{value}" if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS) else value
