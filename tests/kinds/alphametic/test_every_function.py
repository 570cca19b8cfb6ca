"""Each entry of `FUNCTIONS`, new ones too, is lowered to what its `value` gives, within its `size`."""

from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest

import toolkit
from toolkit.kinds.alphametic.ast import evaluate, size_of
from toolkit.kinds.alphametic.functions import CALLED, FUNCTIONS
from toolkit.kinds.alphametic.options import AlphameticOptions
from toolkit.kinds.alphametic.wording import read_alphametic


def call_of(name):
    """Its arguments are whole and not, and of both signs."""
    return f"{name}((A * A - 4) / B{', 6 - 2 * A * B' * FUNCTIONS[name].takes_more})"


def tree_of(name):
    stated = call_of(name) + " = 0" * (not FUNCTIONS[name].is_fact)
    return read_alphametic(stated, AlphameticOptions()).conditions[0].left


def values_of(name):
    tree = tree_of(name)
    for a, b in product(range(6), range(1, 5)):
        with suppress(ArithmeticError):
            yield (a, b), Fraction(evaluate(tree, {"A": a, "B": b}, 10))


@pytest.mark.parametrize("backend", ["search", "glucose42"])
@pytest.mark.parametrize("name", CALLED)
def test_the_lowering_gives_the_value(name, backend):
    values, call = dict(values_of(name)), call_of(name)
    if FUNCTIONS[name].is_fact:
        cases = {call: bool, f"not {call}": lambda value: not value}
    else:
        middle = sorted(values.values())[len(values) // 2]
        shown = f"{middle.numerator} / {middle.denominator}"
        cases = {f"{call} = {shown}": middle.__eq__, f"{call} != {shown}": middle.__ne__}
    for condition, holds in cases.items():
        result = toolkit.solve(f"{condition}; A < 6; 0 < B < 5", distinct=False, all=True, backend=backend)
        found = {(each.assignment["A"], each.assignment["B"]) for each in result.solutions}
        assert found == {digits for digits, value in values.items() if holds(value)}, condition


@pytest.mark.parametrize("name", CALLED)
def test_the_size_bounds_the_value(name):
    top, bottom = size_of(tree_of(name), 6)
    for digits, value in values_of(name):
        assert abs(value.numerator) <= top and value.denominator <= bottom, digits
