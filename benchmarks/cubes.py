"""Cube and conquer on a sum: does splitting on its heaviest letters make a refutation quicker?

A cube gives those letters their digits. CaDiCaL tries each with a small budget of conflicts, and one that is
left open is split on the next letter. No proof is logged or checked, on either side.
"""

import random
import time

import workloads
from clauses import read
from pysat.solvers import Solver

from toolkit.core.settings import Settings
from toolkit.encodings import bitvector
from toolkit.jobs.enumeration import settle
from toolkit.jobs.planning import cnf_encoding

BUDGETS = (None, 5000, 300)


def refute(solver, choices, budget, cube=()):
    """Returns how many cubes it tried. `choices` has each letter's variables, heaviest letter first."""
    if budget and len(cube) < len(choices):
        solver.conf_budget(budget)
        outcome = solver.solve_limited(list(cube))
    else:
        outcome = solver.solve(list(cube))
    assert not outcome, "a solution was left"
    parts = choices[len(cube)] if outcome is None else ()
    tried = 1 + sum(refute(solver, choices, budget, (*cube, variable)) for variable in parts)
    if cube:
        solver.add_clause([-variable for variable in cube])
    return tried


def measure(lines):
    for puzzle in read(lines or [workloads.planted_sum(random.Random(1), 8, 9, base=14)]):
        cnf = cnf_encoding(puzzle, "order").encode(puzzle, None)
        solutions = settle(puzzle, Settings(backend="search", wanted=None, listed=None)).solutions
        cnf.clauses += [cnf.blocking(solution.assignment) for solution in solutions]
        (total,) = bitvector.encode(puzzle).equations()
        letters = sorted(total.weights, key=lambda letter: -abs(total.weights[letter]))
        choices = [[v for v, (name, _) in cnf.facts.items() if name == letter.name] for letter in letters]
        for budget in BUDGETS:
            start = time.process_time()
            with Solver(name="cadical195", bootstrap_with=cnf.clauses) as solver:
                tried, conflicts = refute(solver, choices, budget), solver.accum_stats()["conflicts"]
            row = {"base": puzzle.base, "conflicts a cube": budget or "no limit", "cubes": f"{tried:,}"}
            yield row | {"conflicts": f"{conflicts:,}", "s": f"{time.process_time() - start:.1f}"}
