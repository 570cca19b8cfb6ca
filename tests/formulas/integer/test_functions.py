"""Each function has the right value, within its bounds, and exactly one model for any arguments."""

import math
import operator
from itertools import product
from typing import NamedTuple

import pytest
import z3
from pysat.solvers import Solver

from toolkit.core import integers
from toolkit.core.errors import Unsupported
from toolkit.formulas.formats.smtlib import BitVectorScript
from toolkit.formulas.integer import functions, terms
from toolkit.formulas.integer.presolve import presolve
from toolkit.formulas.integer.terms import Arithmetic, Computed, Constraint, Linear, Variable, linear, number
from toolkit.formulas.lowering.bitblast import bitblast

A = Variable(0, 9, "A")
RANGES = [(-9, 10), (-4, -1), (-1, 0), (0, 0), (0, 5), (1, 3), (2, 2), (4, 17)]
SHORT_RANGES = [(-3, 3), (-2, -1), (0, 0), (0, 2), (1, 4), (2, 3)]


def prime(n):
    return n > 1 and all(n % k for k in range(2, math.isqrt(n) + 1))


class Case(NamedTuple):
    build: object
    expected: object
    arguments: int = 1
    beside: object = lambda *terms: []  # given the result and the arguments, the constraints that it needs
    defined: object = lambda *values: True


def dividing(build, expected):
    return Case(build, expected, 2, lambda _, a, b: [Constraint(b, "!=")], lambda a, b: b)


def equal(left, right):
    return Constraint(terms.minus(left, right), "==")


CASES = {
    "between": Case(lambda x: functions.between(x, -1, 3), lambda x: -1 <= x <= 3),
    "abs": Case(functions.absolute, abs),
    "prime": Case(functions.is_prime, prime),
    "square": Case(lambda x: functions.is_power(x, 2), lambda x: x in (0, 1, 4, 9, 16)),
    "cube": Case(lambda x: functions.is_power(x, 3), lambda x: abs(x) in (0, 1, 8)),
    "x * x": Case(lambda x: terms.times(x, x), lambda x: x * x),
    "% -3": Case(lambda x: functions.remainder(x, number(-3)), lambda x: x % -3),
    "!": Case(
        lambda x: functions.factorial(x, 4),
        math.factorial,
        beside=lambda _, x: [Constraint(x, ">="), Constraint(linear([(-1, x)], 4), ">=")],
        defined=lambda x: 0 <= x <= 4,
    ),
    "root": Case(
        functions.square_root,
        math.isqrt,
        beside=lambda root, x: [equal(terms.times(root, root), x)],
        defined=lambda x: x in (0, 1, 4, 9, 16),
    ),
    "//": dividing(functions.floor_quotient, operator.floordiv),
    "%": dividing(functions.remainder, operator.mod),
    "natural /": Case(
        functions.natural_quotient,
        operator.floordiv,
        2,
        lambda whole, a, b: [Constraint(b, "!="), equal(terms.times(whole, b), a)],
        lambda a, b: b and a % b == 0 and a // b >= 0,
    ),
    "^": Case(terms.power, pow, 2, lambda _, a, b: [Constraint(b, ">=")], lambda a, b: b >= 0),
}
each_case = pytest.mark.parametrize("case", CASES.values(), ids=CASES)


def samples(case):
    """For each choice of ranges: a formula whose score is the function, and the values expected."""
    for ranges in product(RANGES if case.arguments == 1 else SHORT_RANGES, repeat=case.arguments):
        unknowns = [Variable(0, high - low, name) for (low, high), name in zip(ranges, "AB", strict=False)]
        terms = [linear([(1, x)], low) for x, (low, _) in zip(unknowns, ranges, strict=True)]
        result, expected = case.build(*terms), {}
        for digits in product(*(range(x.high + 1) for x in unknowns)):
            values = [digit + low for digit, (low, _) in zip(digits, ranges, strict=True)]
            if case.defined(*values):
                expected[digits] = case.expected(*values)
        yield Arithmetic(unknowns, [], case.beside(result, *terms), 32, score=result), expected


def value_of(term, digits):
    operands = [value_of(operand, digits) for operand in term.operands]
    match term:
        case Computed():
            return term.compute(*operands)
        case Linear():
            return term.constant + sum(map(operator.mul, term.weights.values(), operands))
        case terms.Product():
            return math.prod(operands)
        case terms.Power():
            return operands[0] ** max(operands[1], 0)
    return digits[term]


def all_models(formula):
    """The digits and the score of every model, over all the variables."""
    cnf = bitblast(presolve(formula))
    with Solver(bootstrap_with=cnf.clauses) as solver:
        for model in map(set, solver.enum_models()):
            score = cnf.score_offset + sum(1 << at for at, bit in enumerate(cnf.score_bits) if bit in model)
            yield tuple(cnf.answer(model).values()), score


@each_case
def test_computed_values_are_right_and_always_within_bounds(case):
    for formula, expected in samples(case):
        for digits in product(*(range(x.high + 1) for x in formula.unknowns)):
            value = value_of(formula.score, dict(zip(formula.unknowns, digits, strict=True)))
            assert formula.score.low <= value <= formula.score.high
            assert value == expected.get(digits, value) and isinstance(value, int)


@each_case
def test_clauses_have_one_model_for_each_choice(case):
    for formula, expected in samples(case):
        assert sorted(all_models(formula)) == list(expected.items())


@pytest.mark.parametrize("name", ["square", "cube"])
def test_powers_too_many_for_a_table(name, monkeypatch):
    monkeypatch.setattr(functions, "_MOST_POWERS_IN_TABLE", 0)
    for formula, expected in samples(CASES[name]):
        assert sorted(all_models(formula)) == list(expected.items())


@each_case
def test_smtlib_finds_the_choices_with_a_positive_value(case):
    formula, expected = next(samples(case))
    solver = z3.SolverFor("QF_FD")
    solver.from_string(BitVectorScript(formula.at_least(1)).body)
    letters, found = [z3.BitVec(x.name, 5) for x in formula.unknowns], []
    while solver.check() == z3.sat:
        found.append(tuple(solver.model().eval(x, True).as_long() for x in letters))
        solver.add(z3.Or([x != digit for x, digit in zip(letters, found[-1], strict=True)]))
    assert sorted(found) == [digits for digits, value in expected.items() if value > 0]


def test_a_table_of_primes_has_a_limit():
    fact = functions.is_prime(linear([(2_000_000, A)]))
    with pytest.raises(Unsupported, match="stops at 10,000,000"):
        bitblast(presolve(Arithmetic([A], [], [Constraint(fact, "!=")], 10)))


def test_primes_agree_with_trial_division():
    expected = [n for n in range(-5, 3000) if prime(n)]
    assert [n for n in range(-5, 3000) if integers.is_prime(n)] == expected
    assert list(integers.primes_up_to(2999)) == expected
    assert [list(integers.primes_up_to(most)) for most in (-3, 0, 1, 2)] == [[], [], [], [2]]


def test_strong_pseudoprimes_are_not_prime():
    fooling = (1373653, 25326001, 3215031751, 3825123056546413051, 318665857834031151167461)
    assert not any(map(integers.is_prime, fooling))
    assert integers.is_prime(2**61 - 1)


def test_roots_are_rounded_down():
    for value, degree in product([*range(130), 10**30 - 1, 10**30], (2, 3)):
        root = integers.root(value, degree)
        assert root**degree <= value < (root + 1) ** degree


def test_equations_are_told_from_fixed_unknowns():
    b = Variable(0, 9, "B")
    fixing, doubled, both = linear([(1, A)], -3), linear([(2, b)], -4), linear([(1, A), (1, b)], -5)
    constraints = [*(Constraint(term, "==") for term in (fixing, doubled, both)), Constraint(both, ">=")]
    formula = Arithmetic([A, b], [], constraints, 10)
    assert (formula.equations(), formula.fixed()) == ([doubled, both], {A: 3})
