"""Pictures of a comparison: a cactus plot, bars for a single puzzle, and a scatter plot."""

import io
import warnings
from collections.abc import Callable
from itertools import cycle
from textwrap import shorten
from typing import Any, cast

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from toolkit.jobs.compare.results import Comparison, Run, Standing, by_entrant, median_times, rivals
from toolkit.runtime.escaping import visible

_TASKS = {"first": "find a solution", "unique": "decide uniqueness", "all": "find every solution"}
_SECONDS = FuncFormatter(lambda seconds, _: _duration(seconds))
_MARGIN = 1.6  # a factor, as the axes are logarithmic


def draw(chart: Callable[[Axes, Comparison], None], comparison: Comparison, format: str) -> bytes:
    picture = io.BytesIO()
    # Labels are users' text: a $ in one is not mathematics. Publishers refuse Type 3 fonts in a PDF.
    style = {"text.parse_math": False, "svg.fonttype": "none", "pdf.fonttype": 42}
    with rc_context(cast(Any, style)), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a missing glyph is no error
        figure = Figure(figsize=(8.5, 4.8), dpi=120, layout="constrained")
        axes = figure.subplots()
        axes.spines[["top", "right"]].set_visible(False)
        axes.set_axisbelow(True)
        chart(axes, comparison)
        figure.savefig(picture, format=format)
    return picture.getvalue()


def times(axes: Axes, comparison: Comparison) -> None:
    has_one_puzzle = len({run.number for run in comparison.runs}) == 1
    (_bars if has_one_puzzle else _cactus)(axes, comparison)


def scatter(axes: Axes, comparison: Comparison) -> None:
    """The two best entrants. A puzzle that one of them did not solve sits on a dashed line at its edge."""
    lines = {line.entrant: line for line in comparison.summary}
    pair = rivals(comparison.runs, list(lines))
    if pair is None:
        axes.set_title("No puzzle has been run by two entrants yet", loc="left")
        return
    runs = by_entrant(run for run in comparison.runs if run.status != "unsupported")
    across, up = (median_times(runs[entrant], comparison.timeout) for entrant in pair)
    points = [(across[number], up[number]) for number in across if number in up]
    solved = [seconds for point in points for seconds in point if seconds <= comparison.timeout]
    has_unsolved = len(solved) < 2 * len(points)
    edge = comparison.timeout if has_unsolved else max(solved)
    span = min(solved, default=edge / 10) / _MARGIN, edge * _MARGIN
    axes.plot(span, span, color="0.5", linewidth=0.8)
    if has_unsolved:
        for draw_line in (axes.axvline, axes.axhline):
            edge_line = draw_line(edge, color="C3", linestyle="--", linewidth=0.8)
        edge_line.set_label(f"not solved in {_duration(edge)}")
    shown = [(min(x, edge), min(y, edge)) for x, y in points]
    names = [_name(lines[entrant]) for entrant in pair]
    for label, marker, group in (
        (f"{names[0]} is quicker", "o", [(x, y) for x, y in shown if x < y]),
        (f"{names[1]} is quicker", "s", [(x, y) for x, y in shown if x > y]),
        ("neither is quicker", "x", [(x, y) for x, y in shown if x == y]),
    ):
        if group:
            xs, ys = zip(*group, strict=True)
            axes.plot(xs, ys, marker, label=f"{label}: {len(group)}", markersize=5, alpha=0.7)
    axes.set(xscale="log", yscale="log", xlim=span, ylim=span, xlabel=names[0], ylabel=names[1], aspect=1)
    for axis in (axes.xaxis, axes.yaxis):
        _mark_seconds(axis)
    axes.set_title(f"Time to {_TASKS[comparison.task]}, a point for each puzzle", loc="left")
    axes.grid(alpha=0.3)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)


def _mark_seconds(axis: Axis) -> None:
    """A logarithmic axis that spans little has too few powers of ten to read it by."""
    low, high = axis.get_view_interval()
    axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 200 * low else (1,)))
    axis.set_major_formatter(_SECONDS)
    axis.set_minor_formatter(NullFormatter())


def _duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def _name(line: Standing) -> str:
    backend = line.backend if len(line.backend) < 30 else f"…{line.backend[-28:]}"
    name = visible(", ".join(filter(None, (backend, line.encoding, line.at_most_one))))
    return f"{name} (wrong)" if line.wrong else name


def _runs(comparison: Comparison, line: Standing) -> list[Run]:
    return [run for run in comparison.runs if run.entrant == line.entrant]


def _cactus(axes: Axes, comparison: Comparison) -> None:
    for line, marker in zip(comparison.summary, cycle("osD^vP*")):
        medians = median_times(_runs(comparison, line), comparison.timeout).values()
        solved = sorted(seconds for seconds in medians if seconds <= comparison.timeout)
        label = f"{_name(line)}: {line.solved} of {line.puzzles}"
        style = ":" if line.wrong else "-"
        axes.plot(
            range(1, len(solved) + 1),
            solved,
            style + marker,
            label=label,
            markersize=4,
            markevery=1 + len(solved) // 40,
        )
    if any(line.solved for line in comparison.summary):
        axes.set_yscale("log")
        _mark_seconds(axes.yaxis)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel="puzzles solved, easiest first", ylabel="time for one puzzle")
    axes.set_title(f"Time to {_TASKS[comparison.task]} (lower is better)", loc="left")
    axes.grid(alpha=0.3)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)


def _bars(axes: Axes, comparison: Comparison) -> None:
    for row, line in enumerate(comparison.summary):
        runs = _runs(comparison, line)
        if line.solved:
            solved = [run.seconds for run in runs if run.status == "ok" and run.seconds is not None]
            errors = (
                [[max(0, line.par2 - min(solved))], [max(0, max(solved) - line.par2)]]
                if len(solved) > 1
                else None
            )
            axes.bar_label(
                axes.barh(row, line.par2, xerr=errors, color="C0"), [_duration(line.par2)], padding=4
            )
        else:
            status = next((run.status for run in runs if run.status != "ok"), "timeout")
            axes.annotate(status, (0, row), (4, 0), textcoords="offset points", va="center", color="C3")
    axes.set_yticks(range(len(comparison.summary)), list(map(_name, comparison.summary)))
    axes.set_ylim(len(comparison.summary) - 0.5, -0.5)
    axes.set_xlim(0, 1.12 * max(axes.get_xlim()[1], 1e-4))
    axes.xaxis.set_major_formatter(_SECONDS)
    axes.set_xlabel(f"time to {_TASKS[comparison.task]}")
    axes.set_title(shorten(visible(comparison.runs[0].puzzle), 60, placeholder=" …"), loc="left")
    axes.grid(axis="x", alpha=0.3)
