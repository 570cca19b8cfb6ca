from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toolkit.core.errors import PuzzleError, Undecided
from toolkit.formulas.arithmetic import Term
from toolkit.formulas.cnf import Cnf
from toolkit.formulas.dimacs import read_dimacs, read_model, write_dimacs


@given(st.integers(-300, 300), st.integers(0, 300))
def test_a_width_is_the_least_that_holds_the_bounds(low, spread):
    def holds(width):
        return (
            -(2 ** (width - 1)) <= low and low + spread < 2 ** (width - 1)
            if low < 0
            else low + spread < 2**width
        )

    assert Term(low, low + spread).width == next(width for width in range(1, 20) if holds(width))


@pytest.mark.parametrize("score", range(-7, 15))
def test_a_bound_allows_exactly_the_scores_that_reach_it(score):
    cnf = Cnf()
    cnf.score_bits, cnf.score_offset = [cnf.fresh() for _ in range(4)], -5
    for bits in product((0, 1), repeat=4):
        model = {1, *(x if bit else -x for x, bit in zip(cnf.score_bits, bits, strict=True))}
        value = sum(bit << place for place, bit in enumerate(bits)) - 5
        assert all(model.intersection(clause) for clause in cnf.at_least(score)) == (value >= score)


def test_dimacs_round_trip():
    text = write_dimacs(3, [(1, -3), (2,)], ["hello"])
    assert text == "c hello\np cnf 3 2\n1 -3 0\n2 0\n"
    assert read_dimacs(text) == (3, [[1, -3], [2]], ["hello"])


@pytest.mark.parametrize(
    ("output", "model"),
    [
        ("c hi\ns SATISFIABLE\nv 1 -2\nv 3 0\n", {1, -2, 3}),
        ("v 1 0\r\ns SATISFIABLE\r\n", {1}),
        ("SAT\n1 -2 0\n", {1, -2}),
        ("UNSAT\n", None),
        ("s UNSATISFIABLE\n", None),
    ],
)
def test_solver_output(output, model):
    assert read_model(output, 3) == model


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("", "empty"),
        ("hello", "no line that says"),
        ("s SATISFIABLE\nv 1 -2", "cut short"),
        ("s SATISFIABLE\n", "cut short"),
        ("s SATISFIABLE\nv 1 9 0", "another formula"),
        ("s SATISFIABLE\nv 1 -1 0", "both true and false"),
        ("s SATISFIABLE\nv 1 x 0", "where a literal"),
        ("s SATISFIABLE\nv 1 0\ns UNSATISFIABLE", "contradict"),
        ("s UNSATISFIABLE\nv 1 0", "lists a model"),
        ("restarts : 1\nSATISFIABLE", "result file"),
    ],
)
def test_bad_solver_output(output, cause):
    with pytest.raises(PuzzleError, match=cause):
        read_model(output, 3)


@pytest.mark.parametrize("output", ["c UNKNOWN", "s UNKNOWN", "INDET", "s INDETERMINATE"])
def test_giving_up_is_not_unsat(output):
    with pytest.raises(Undecided):
        read_model(output, 3)
