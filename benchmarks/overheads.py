"""What puzzlesat adds to a solver's own work, as ratios within one run."""

import json
import random
import shutil
import statistics
import tempfile
from pathlib import Path

import workloads
from processes import SEND, saved, timed

import toolkit
from toolkit.generators import families

# Each built-in solver, and the program to set beside it. Debian 12's CaDiCaL is 1.5.3.
TWINS = {"kissat404": "kissat", "cadical153": "cadical"}


def measure():
    with tempfile.TemporaryDirectory() as name:
        for what, pairs in [*_grid(), *_batch(Path(name)), *_outside(Path(name))]:
            above, below = map(statistics.median, zip(*pairs, strict=True))
            ratio = statistics.median(a / b for a, b in pairs)
            yield {"work": what, "s": f"{above:.2f}", "to s": f"{below:.2f}", "ratio": f"{ratio:.2f}"}


def _grid():
    pairs = [[timed(["solve", puzzle])[0] for puzzle in ("L=-U", SEND)] for _ in range(21)]
    yield f"solve L=-U, to {SEND}", pairs[1:]


def _batch(folder):
    chance = random.Random(1)
    batch = saved((workloads.planted_sum(chance, chance.randint(5, 40), 9) for _ in range(2000)), folder)

    def pair(jobs):
        whole, printed = timed(["solve", batch, "-b", "search", "--json", "--jobs", jobs])
        return whole, sum(json.loads(line)["stats"]["solve_seconds"] for line in printed.splitlines())

    for jobs in "12":
        yield f"2,000 sums with --jobs {jobs}, to their solve_seconds", [pair(jobs) for _ in range(3)]


def _outside(folder):
    toolkit.export(families.queens(82)["puzzle"], formula := folder / "queens.cnf", kind="cover")
    for inside, program in TWINS.items():
        if shutil.which(program):
            runs = toolkit.compare(formula, backends=[f"exec:{program}", inside], repeat=5).runs
            assert {run.status for run in runs} == {"ok"}
            pairs = [(a.seconds, b.seconds) for a, b in zip(runs[:5], runs[5:], strict=True)]
            yield f"exec:{program}, to {inside}, on {runs[0].clauses:,} clauses", pairs
