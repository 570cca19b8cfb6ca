from itertools import product

import pytest
from pysat.solvers import Solver

from toolkit.core.errors import PuzzleError
from toolkit.core.settings import AT_MOST_ONE
from toolkit.formulas.cnf import KEEP_COUNTS, Cnf


@pytest.mark.parametrize("method", [*AT_MOST_ONE, None])
@pytest.mark.parametrize("size", [0, 1, 2, 3, 5, 9])
def test_none_or_one_may_hold(method, size):
    cnf = Cnf(method)
    groups = [[sign * cnf.fresh() for _ in range(size)] for sign in (1, -1)]
    for group in groups:
        cnf.at_most_one(group, in_pairs=False)
    assert max(abs(literal) for clause in cnf.clauses for literal in clause) <= cnf.variables
    with Solver(bootstrap_with=cnf.clauses) as solver:
        for signs in product((1, -1), repeat=size):
            # The second group gets other values, which would clash if the two shared a helper.
            assumed = [s * x for s, x in zip(signs + signs[::-1], groups[0] + groups[1], strict=True)]
            assert solver.solve(assumed) == (signs.count(1) <= 1)


@pytest.mark.parametrize("method", ["pairwise", "totalizer"])
def test_too_many_pairs_are_refused(method):
    cnf = Cnf(method)
    with pytest.raises(PuzzleError, match="limit"):
        cnf.at_most_one([cnf.fresh() for _ in range(6400)])


def test_counts_can_be_kept_whole():
    cnf = Cnf(KEEP_COUNTS)
    cnf.at_most_one(literals := [cnf.fresh(), cnf.fresh()])
    assert (cnf.counts, cnf.clauses) == ([(literals, 0, 1)], [(1,)])
