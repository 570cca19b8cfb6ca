"""How each encoding's cost grows with the size of a family. `compare` does the timing, with no pruning.

python benchmarks/growth.py plot.png      prints the table, and draws the plot of docs/encodings.md
"""

import random
import statistics
import sys
import tempfile
from itertools import groupby
from math import inf
from operator import itemgetter

from processes import saved

import toolkit
from toolkit.generators.families import FAMILIES

SECONDS = 10
PUZZLES = {"sums": 15, "products": 5, "ciphers": 5, "mutilated": 5}  # of each size; sums vary the most
ARITHMETIC = ("cnf", "direct", "order", "bitvector")
# For each family: its sizes, what they measure, and its encodings.
PLAN = {
    "sums": (range(8, 33, 4), "base", ARITHMETIC),
    "products": ((2, 3, 4, 6, 8, 12, 16), "digits of a factor", ARITHMETIC),
    "ciphers": ((30, 100, 300, 1000, 2000, 3000), "words in the register", ("exclusion", "colouring")),
    "mutilated": (range(4, 17, 2), "side of the board", ("cover",)),
}


def runs(family, size, encoding):
    chance, (_, planted, fixed, _) = random.Random(size), FAMILIES[family]
    lines = [planted(size, chance) if planted else fixed(size) for _ in range(PUZZLES[family])]
    backend = "z3" if encoding == "bitvector" else "cadical195"
    with tempfile.TemporaryDirectory() as folder:
        batch = saved(lines, folder)
        done = toolkit.compare(batch, backends=[backend], encodings=[encoding], timeout=SECONDS, prune=False)
    assert {run.status for run in done.runs} <= {"ok", "timeout"}, done.runs
    return done.runs


def measure(plan=PLAN):
    """Medians. An encoding goes on until most of its runs time out."""
    for family, (sizes, _, encodings) in plan.items():
        for encoding in encodings:
            for size in sizes:
                done = runs(family, size, encoding)
                seconds, conflicts = (
                    statistics.median_low(getattr(run, name) if run.status == "ok" else inf for run in done)
                    for name in ("cpu_seconds", "conflicts")
                )
                if seconds == inf:
                    break
                row = {"family": family, "encoding": encoding, "size": size}
                yield row | {"CPU seconds": round(seconds, 4), "conflicts": conflicts}


def plot(rows, path):
    from matplotlib.figure import Figure
    from matplotlib.ticker import ScalarFormatter

    figure = Figure(figsize=(11, 5.6), dpi=100, layout="constrained")
    grid = figure.subplots(2, len(PLAN), sharex="col", sharey="row")
    for column, (family, (sizes, unit, _)) in zip(grid.T, PLAN.items(), strict=True):
        own = [row for row in rows if row["family"] == family]
        for axes, measure in zip(column, ("CPU seconds", "conflicts"), strict=True):
            for (encoding, line), marker in zip(groupby(own, itemgetter("encoding")), "o^sD", strict=False):
                points = [(row["size"], row[measure] or 1) for row in line]
                axes.plot(*zip(*points, strict=True), marker=marker, markersize=4, label=encoding)
            axes.set(yscale="log", ylabel=measure, xlabel=unit)
            axes.label_outer()
            axes.spines[["top", "right"]].set_visible(False)
            axes.grid(axis="y", color="0.92")
        if sizes[-1] > 50 * sizes[0]:
            column[0].set_xscale("log")
            column[0].xaxis.set_major_formatter(ScalarFormatter())
        column[0].set_title(family)
        column[0].legend(frameon=False, loc="lower right")
    figure.savefig(path)


if __name__ == "__main__":
    from run import print_table

    measured = list(measure())
    print_table(measured)
    plot(measured, sys.argv[1])
