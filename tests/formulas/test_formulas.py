from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toolkit.formulas.cnf import Cnf
from toolkit.formulas.integer.terms import Term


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
    assert cnf.best_possible() == 10
    for bits in product((0, 1), repeat=4):
        model = {1, *(x if bit else -x for x, bit in zip(cnf.score_bits, bits, strict=True))}
        value = sum(bit << place for place, bit in enumerate(bits)) - 5
        assert all(model.intersection(clause) for clause in cnf.at_least(score)) == (value >= score)
