"""Each entry of `FUNCTIONS`, new ones too, is lowered to what its `value` gives, within its `size`."""

from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest

import toolkit
from toolkit.kinds.alphametic.functions import CALLED, FUNCTIONS, Size, apply

# Whole and not, of both signs.
ARGUMENTS = {(a, b): Fraction(a * a - 4, b) for a, b in product(range(6), range(1, 5))}


def values_of(name):
    for digits, argument in ARGUMENTS.items():
        with suppress(ArithmeticError):
            yield digits, apply(name, [argument])


@pytest.mark.parametrize("backend", ["search", "glucose42"])
@pytest.mark.parametrize("name", CALLED)
def test_the_lowering_gives_the_value(name, backend):
    values, call = dict(values_of(name)), f"{name}((A * A - 4) / B)"
    if FUNCTIONS[name].is_fact:
        cases = {call: bool, f"not {call}": lambda value: not value}
    else:
        middle = Fraction(sorted(values.values())[len(values) // 2])
        shown = f"{middle.numerator} / {middle.denominator}"
        cases = {f"{call} = {shown}": middle.__eq__, f"{call} != {shown}": middle.__ne__}
    for condition, holds in cases.items():
        result = toolkit.solve(f"{condition}; A < 6; 0 < B < 5", distinct=False, all=True, backend=backend)
        found = {(each.assignment["A"], each.assignment["B"]) for each in result.solutions}
        assert found == {digits for digits, value in values.items() if holds(value)}, condition


@pytest.mark.parametrize("name", CALLED)
def test_the_size_bounds_the_value(name):
    for digits, value in values_of(name):
        argument = ARGUMENTS[digits]
        top, bottom = FUNCTIONS[name].size(Size(abs(argument.numerator), argument.denominator))
        assert abs(value.numerator) <= top and value.denominator <= bottom, argument
