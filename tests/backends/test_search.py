"""`search` on formulas that no reader would make, against trying every assignment."""

import operator
from itertools import islice, product
from math import isqrt

import numpy as np
import pytest
from helpers import needs_package
from hypothesis import given, settings
from hypothesis import strategies as st

import toolkit
from toolkit.backends.search import evaluation, solver, tree
from toolkit.backends.search.jit import Accelerator
from toolkit.formulas.integer import functions
from toolkit.formulas.integer.terms import (
    Arithmetic,
    Constraint,
    Linear,
    Power,
    Product,
    Variable,
    linear,
    power,
    times,
)

SENSES = {"==": operator.eq, "!=": operator.ne, ">=": operator.ge}
WEIGHTS = [1, -1, 2, -3, 5, 10, -10, 25, 100, 1 << 31, 1 << 61, -(1 << 63), 10**25]


def value(term, digits):
    if isinstance(term, Variable):
        return digits[term.name]
    operands = [value(part, digits) for part in term.operands]
    if isinstance(term, Linear):
        return term.constant + sum(map(operator.mul, term.weights.values(), operands))
    if isinstance(term, Product | Power):
        return operands[0] * operands[1] if isinstance(term, Product) else operands[0] ** operands[1]
    return term.compute(*operands)


def assignments(unknowns, distinct):
    for digits in product(*(range(x.low, x.high + 1) for x in unknowns)):
        if len(set(digits[: len(distinct)])) == len(distinct):
            yield {x.name: digit for x, digit in zip(unknowns, digits, strict=True)}


@st.composite
def formulas(draw):
    """Each constraint is just met, or just missed, by one assignment, so that few are trivial."""
    base = draw(st.integers(2, 5))
    ranges = st.sampled_from([(0, base - 1), (0, base - 1), (1, base - 1), (1, 1)])
    unknowns = [Variable(*draw(ranges), name) for name in "ABCD"[: draw(st.integers(1, 4))]]
    distinct = unknowns[: draw(st.integers(0, 4))]
    unknown = st.sampled_from(unknowns)

    def sums(parts):
        return st.lists(st.tuples(st.sampled_from(WEIGHTS), parts), min_size=1, max_size=4).map(linear)

    words = sums(unknown)
    parts = st.one_of(
        unknown,
        st.builds(times, words, words),
        words.map(lambda word: times(word, word)),
        st.builds(power, words, unknown),
        st.builds(functions.remainder, words, words),
        words.map(functions.absolute),
        words.map(functions.square_root),
        st.builds(functions.is_power, words, st.integers(2, 3)),
    )
    witness = draw(st.sampled_from(list(assignments(unknowns, distinct)) or list(assignments(unknowns, []))))
    constraints = []
    for term in draw(st.lists(words | sums(parts), min_size=1, max_size=2)):
        shift = draw(st.sampled_from([0, 0, 0, 1, -1])) - value(term, witness)
        constraints.append(Constraint(linear([(1, term)], shift), draw(st.sampled_from(["==", *SENSES]))))
    return Arithmetic(unknowns, distinct, constraints, base)


@settings(max_examples=max(150, settings().max_examples))
@given(formulas(), st.sampled_from([1, 7, 4096]))
def test_the_tree_finds_what_brute_force_does(formula, step):
    wanted = [
        tuple(digits.values())
        for digits in assignments(formula.unknowns, formula.distinct)
        if all(SENSES[sense](value(term, digits), 0) for term, sense in formula.constraints)
    ]
    with pytest.MonkeyPatch.context() as patch:  # so that small formulas take the paths of large ones
        patch.setattr(tree, "_FIRST_STEP", step)
        patch.setattr(tree, "_WORTH_BOUNDING", 0)
        patch.setattr(evaluation, "_WORTH_MATCHING", 1)
        found = [tuple(answer.values()) for table in tree.Tree(formula).solutions() for answer in table]
    assert sorted(found) == wanted


def test_functions_on_arrays_are_exact_next_to_large_powers():
    x = Variable(0, (1 << 62) - 1)
    roots = [*range(5), 94906267, 1664510, isqrt(x.high)]  # 94906267 is the first square past a float
    near = {root**degree + step for root in roots for degree in (2, 3) for step in (-1, 0, 1)}
    values = sorted(each for each in near if 0 <= each <= x.high)
    for term in (functions.square_root(x), functions.is_power(x, 2), functions.is_power(x, 3)):
        assert term.on_arrays(np.array(values)).tolist() == list(map(term.compute, values))


def test_the_top_digit_of_base_64_is_taken_once():
    result = toolkit.solve("A * B > 3800; A > 60", base=64, all=True, backend="search")
    pairs = {tuple(solution.assignment.values()) for solution in result.solutions}
    assert pairs == {(61, 63), (63, 61), (62, 63), (63, 62)}


@pytest.mark.parametrize(
    ("text", "base"),
    [
        ("{} > 45", 10),
        ("{} = 326", 26),
        ("{} = 324", 26),
        ("{} != 325", 26),
        ("{} + 2 * A = 2 * B + 2 * C + 2 * D + 2 * E + 2 * F + 2 * G + 2 * H + 200", 26),  # odd against even
    ],
)
def test_a_sum_of_all_the_digits_is_refuted_at_once(monkeypatch, text, base):
    steps = iter(range(20))
    children = tree._children
    monkeypatch.setattr(tree, "_children", lambda *arguments: (next(steps), children(*arguments))[1])
    result = toolkit.solve(text.format(" + ".join(islice("ABCDEFGHIJKLMNOPQRSTUVWXYZ", base))), base=base)
    assert (result.verdict, result.backend) == ("none", "search")


@pytest.fixture
def compiled(monkeypatch):
    accelerator = Accelerator()
    accelerator.lose_patience()
    assert accelerator.compiling
    return lambda: monkeypatch.setattr(solver, "ACCELERATOR", accelerator)


@needs_package("numba")
def test_the_kernel_gives_the_same_compiled_or_not(monkeypatch, compiled):
    monkeypatch.setattr(solver, "ACCELERATOR", Accelerator())
    wanted = toolkit.solve("AB + CD = EFG", backend="glucose42", all=True).solutions
    assert toolkit.solve("AB + CD = EFG", backend="search", all=True).solutions == wanted
    compiled()
    assert toolkit.solve("AB + CD = EFG", backend="search", all=True).solutions == wanted


@needs_package("numba")
@pytest.mark.parametrize("length", [18, 19, 20, 30])
def test_a_sum_past_64_bits_is_not_compiled(compiled, length):
    compiled()
    a, b, c = (letter * length for letter in "ABC")
    assert toolkit.solve(f"{a} + {b} = {c}", backend="search", count=True).count == 32
