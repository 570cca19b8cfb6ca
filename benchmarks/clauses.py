"""The CNF encodings of alphametics beside each other: size, search and proofs. Nothing is pruned.

python benchmarks/clauses.py plot.png sums.jsonl      draws the plot of docs/encodings.md for a batch
"""

import statistics
import sys
import time
from typing import NamedTuple

import workloads
from pysat.solvers import Solver

from toolkit.backends.pysat import refutation
from toolkit.core.settings import AT_MOST_ONE
from toolkit.formulas.formats.dimacs import write_dimacs
from toolkit.inputs.sources import from_record
from toolkit.jobs.certificates.drat import dratify_outcome
from toolkit.jobs.planning import cnf_encoding
from toolkit.jobs.reading import read_source
from toolkit.kinds.options import OPTIONS

ENCODINGS = ("cnf", "order", "direct")


class Run(NamedTuple):
    variables: int
    clauses: int
    conflicts: int
    encoding: float
    solving: float
    solutions: list


def read(lines):
    return [
        read_source(from_record({key: line[key] for key in line.keys() & {"puzzle", *OPTIONS}}))
        for line in lines
    ]


def decided(puzzle, encoding, at_most_one=None):
    """Glucose looks for two solutions. Times are CPU seconds."""
    start = time.process_time()
    cnf = cnf_encoding(puzzle, encoding).encode(puzzle, at_most_one)
    encoded, solutions = time.process_time(), []
    with Solver(name="glucose42", bootstrap_with=cnf.clauses) as solver:
        while len(solutions) < 2 and solver.solve():
            solutions.append(cnf.answer(set(solver.get_model())))
            solver.add_clause(cnf.blocking(solutions[-1]))
        conflicts = solver.accum_stats()["conflicts"]
    solved = time.process_time()
    puzzle.require_all(solutions, encoding)
    return Run(cnf.variables, len(cnf.clauses), conflicts, encoded - start, solved - encoded, solutions)


def summary(runs, baseline):
    assert [len(run.solutions) for run in runs] == [len(run.solutions) for run in baseline]
    conflicts = sum(run.conflicts for run in runs)
    return {
        "median variables": f"{statistics.median_low(run.variables for run in runs):,}",
        "median clauses": f"{statistics.median_low(run.clauses for run in runs):,}",
        "conflicts": f"{conflicts:,}",
        "conflicts / first row's": f"{conflicts / sum(run.conflicts for run in baseline):.2f}",
        "encoding s": f"{sum(run.encoding for run in runs):.1f}",
        "solving s": f"{sum(run.solving for run in runs):.1f}",
    }


def encodings(lines):
    puzzles, baseline = read(lines), None
    for encoding in ENCODINGS:
        runs = [decided(puzzle, encoding) for puzzle in puzzles]
        baseline = baseline or runs
        yield {"encoding": encoding, "puzzles": len(runs), **summary(runs, baseline)}


def at_most_one(lines):
    puzzles, baseline = read(lines), None
    for method in AT_MOST_ONE:
        runs = [decided(puzzle, "order", method) for puzzle in puzzles]
        baseline = baseline or runs
        yield {"at most one": method, **summary(runs, baseline)}


def proofs(lines):
    """What `prove` does after solving, on the puzzles that have one solution or none."""
    found = [(puzzle, decided(puzzle, "order").solutions) for puzzle in read(lines)]
    found = [(puzzle, solutions) for puzzle, solutions in found if len(solutions) < 2]
    for encoding in ENCODINGS[:2]:
        times = []
        for puzzle, solutions in found:
            start = time.process_time()
            cnf = cnf_encoding(puzzle, encoding).encode(puzzle, None)
            cnf.clauses += map(cnf.blocking, solutions)
            proof = refutation(cnf.clauses)
            refuted = time.process_time()
            assert dratify_outcome(write_dimacs(cnf.variables, cnf.clauses), proof).fault is None
            times.append((refuted - start, time.process_time() - refuted))
        yield {
            "encoding": encoding,
            "puzzles": len(times),
            "refuting s": f"{sum(refuting for refuting, _ in times):.1f}",
            "checking s": f"{sum(checking for _, checking in times):.1f}",
            "slowest s": f"{max(map(sum, times)):.1f}",
        }


def plot(lines, path):
    from matplotlib.figure import Figure

    puzzles = read(lines)
    runs = {encoding: [decided(puzzle, encoding) for puzzle in puzzles] for encoding in ENCODINGS}
    figure = Figure(figsize=(8.5, 4.2), dpi=110, layout="constrained")
    for axes, measure in zip(figure.subplots(1, 2), ("clauses", "conflicts"), strict=True):
        values = {name: [max(getattr(run, measure), 1) for run in each] for name, each in runs.items()}
        for name, marker, colour in (("direct", "^", "tab:orange"), ("order", "o", "tab:blue")):
            axes.scatter(values["cnf"], values[name], 14, colour, marker=marker, alpha=0.6, label=name, lw=0)
        ends = min(map(min, values.values())) / 1.5, max(map(max, values.values())) * 1.5
        axes.plot(ends, ends, color="grey", linewidth=0.8, label="the same as cnf")
        axes.set(
            xscale="log", yscale="log", xlim=ends, ylim=ends, title=f"{measure.capitalize()}, a point a sum"
        )
        axes.set(xlabel=f"{measure} with cnf", ylabel=f"{measure} with order or direct")
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(frameon=False, loc="upper left")
    figure.savefig(path)


if __name__ == "__main__":
    plot(workloads.batch(*sys.argv[2:] or [workloads.EXAMPLES / "sums.jsonl"]), sys.argv[1])
