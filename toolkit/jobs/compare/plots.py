"""A cactus plot of a comparison, or bars if it has a single puzzle."""

import io
import warnings
from itertools import cycle
from textwrap import shorten

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from toolkit.jobs.compare.judging import median_times
from toolkit.jobs.compare.records import Comparison, Run, Standing

_TASKS = {"first": "find a solution", "unique": "decide uniqueness", "all": "find every solution"}
_SECONDS = FuncFormatter(lambda seconds, _: _duration(seconds))


def draw(comparison: Comparison, format: str) -> bytes:
    picture = io.BytesIO()
    # Labels are users' text: a $ in one is not mathematics, and a missing glyph is no error.
    with rc_context({"text.parse_math": False, "svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        figure = Figure(figsize=(8.5, 4.8), dpi=120, layout="constrained")
        axes = figure.subplots()
        axes.spines[["top", "right"]].set_visible(False)
        axes.set_axisbelow(True)
        if len({run.number for run in comparison.runs}) == 1:
            _bars(axes, comparison)
        else:
            _cactus(axes, comparison)
        figure.savefig(picture, format=format)
    return picture.getvalue()


def _duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def _name(line: Standing) -> str:
    backend = line.backend if len(line.backend) < 30 else f"…{line.backend[-28:]}"
    return backend + (f", {line.encoding}" if line.encoding else "") + " (wrong)" * line.wrong


def _runs(comparison: Comparison, line: Standing) -> list[Run]:
    return [run for run in comparison.runs if (run.backend, run.encoding) == (line.backend, line.encoding)]


def _cactus(axes: Axes, comparison: Comparison) -> None:
    for line, marker in zip(comparison.summary, cycle("osD^vP*")):
        times = sorted(
            t for t in median_times(_runs(comparison, line), comparison.timeout) if t <= comparison.timeout
        )
        label = f"{_name(line)}: {line.solved} of {line.puzzles}"
        style = ":" if line.wrong else "-"
        axes.plot(
            range(1, len(times) + 1),
            times,
            style + marker,
            label=label,
            markersize=4,
            markevery=1 + len(times) // 40,
        )
    if any(line.solved for line in comparison.summary):
        axes.set_yscale("log")
    axes.yaxis.set_major_formatter(_SECONDS)
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel="puzzles solved, easiest first", ylabel="time for one puzzle")
    axes.set_title(f"Time to {_TASKS[comparison.task]} (lower is better)", loc="left")
    axes.grid(alpha=0.3)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)


def _bars(axes: Axes, comparison: Comparison) -> None:
    for row, line in enumerate(comparison.summary):
        runs = _runs(comparison, line)
        if line.solved:
            times = [run.seconds for run in runs if run.status == "ok" and run.seconds is not None]
            errors = (
                [[max(0, line.par2 - min(times))], [max(0, max(times) - line.par2)]]
                if len(times) > 1
                else None
            )
            axes.bar_label(
                axes.barh(row, line.par2, xerr=errors, color="C0"), [_duration(line.par2)], padding=4
            )
        else:
            status = next(run.status for run in runs if run.status != "ok")
            axes.annotate(status, (0, row), (4, 0), textcoords="offset points", va="center", color="C3")
    axes.set_yticks(range(len(comparison.summary)), list(map(_name, comparison.summary)))
    axes.set_ylim(len(comparison.summary) - 0.5, -0.5)
    axes.set_xlim(0, 1.12 * max(axes.get_xlim()[1], 1e-4))
    axes.xaxis.set_major_formatter(_SECONDS)
    axes.set_xlabel(f"time to {_TASKS[comparison.task]}")
    axes.set_title(shorten(comparison.runs[0].puzzle, 60, placeholder=" …"), loc="left")
    axes.grid(axis="x", alpha=0.3)
