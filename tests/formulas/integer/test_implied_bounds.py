from itertools import product

from hypothesis import given
from hypothesis import strategies as st

import toolkit
from toolkit.formulas.integer.presolve import implied_bounds
from toolkit.formulas.integer.terms import Arithmetic, Constraint, Variable, linear


def holds(bound, digits):
    met = [step.coefficient for step in bound.steps if (digits[step.letter] >= step.digit) == step.holds]
    return sum(met) >= bound.needed


def crowded_sum(weights, solution):
    letters = [Variable(at % 2, 9, f"x{at}") for at in range(len(weights))]
    total = linear(zip(weights, letters, strict=True), -sum(map(int.__mul__, weights, solution)))
    return letters, list(implied_bounds(Arithmetic(letters, [], [Constraint(total, "==")], 10)))


# Digits of 4 and 5 crowd every column, and with so many of them the weights must be scaled down.
weights = st.builds(
    lambda sign, digits: sign * int(digits), st.sampled_from([1, -1]), st.text("45", min_size=7, max_size=7)
)


@given(st.lists(st.tuples(weights, st.integers(1, 8)), min_size=4, max_size=5))
def test_a_bound_loses_no_solution(terms):
    weights, solution = zip(*terms, strict=True)
    letters, bounds = crowded_sum(weights, solution)
    assert bounds
    assert all(holds(bound, dict(zip(letters, solution, strict=True))) for bound in bounds)


@given(st.integers(-60, 60).filter(bool), st.integers(1, 9))
def test_a_weight_that_scales_to_almost_nothing(light, digit):
    solution = [3, 5, 2, digit]
    letters, bounds = crowded_sum([4545454, -5454545, 4444444, light], solution)
    assert len(bounds) == 2
    for bound in bounds:
        assert holds(bound, dict(zip(letters, solution, strict=True)))
        assert {type(bound.needed), *(type(step.coefficient) for step in bound.steps)} == {int}


def test_unscaled_bounds_are_exact():
    weights, solution = [4545, -5454, 4444, 1], [3, 5, 2, 8]
    letters, bounds = crowded_sum(weights, solution)
    for last in range(1, 10):
        digits = dict(zip(letters, [*solution[:3], last], strict=True))
        assert all(holds(bound, digits) for bound in bounds) == (last == 8)


def test_the_bounds_rule_out_most_other_assignments():
    letters, bounds = crowded_sum([4545454, -5454545, 4444444], [3, 5, 2])
    every = product(*(range(letter.low, 10) for letter in letters))
    left = [x for x in every if all(holds(bound, dict(zip(letters, x, strict=True))) for bound in bounds)]
    assert left == [(3, 5, 2)]


def test_z3_keeps_every_solution_of_a_crowded_sum():
    text = " + ".join(["ABABABAB"] * 4 + ["CBCACBCA"] * 4 + ["DDDDDDDD"] * 4) + " = 391879184"
    found = [toolkit.solve(text, backend=name, all=True, prune=False).solutions for name in ("z3", "search")]
    assert found[0] == found[1] != ()
