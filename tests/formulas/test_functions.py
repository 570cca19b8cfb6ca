"""Each function, lowered to clauses and to SMT-LIB, has one model for each pair of digits, with its value."""

import math
from itertools import product

import pytest
import z3
from pysat.solvers import Solver

from toolkit.core import integers
from toolkit.core.errors import Unsupported
from toolkit.formulas import functions
from toolkit.formulas.arithmetic import Arithmetic, Computed, Constraint, Linear, Variable, linear, number
from toolkit.formulas.circuits import to_cnf
from toolkit.formulas.rewriting import for_circuits
from toolkit.formulas.smtlib import BitVectorScript

A, B = Variable(0, 9, "A"), Variable(0, 9, "B")
SIGNED, DIVISOR = linear([(10, A), (1, B)], -30), linear([(1, B)], -4)
NOT_ZERO = [Constraint(DIVISOR, "!=")]
WIDE = linear([(9_000_000, A), (1, B)], -9_000_003)


def square(n):
    return n >= 0 and math.isqrt(n) ** 2 == n


def prime(n):
    return n > 1 and all(n % k for k in range(2, math.isqrt(n) + 1))


CASES = {
    "between": (functions.between(SIGNED, -7, 33), [], lambda a, b: -7 <= 10 * a + b - 30 <= 33),
    "abs": (functions.absolute(SIGNED), [], lambda a, b: abs(10 * a + b - 30)),
    "//": (functions.floor_quotient(SIGNED, DIVISOR), NOT_ZERO, lambda a, b: (10 * a + b - 30) // (b - 4)),
    "%": (functions.remainder(SIGNED, DIVISOR), NOT_ZERO, lambda a, b: (10 * a + b - 30) % (b - 4)),
    "% 7": (functions.remainder(SIGNED, number(7)), [], lambda a, b: (10 * a + b - 30) % 7),
    "% -7": (functions.remainder(SIGNED, number(-7)), [], lambda a, b: (10 * a + b - 30) % -7),
    "!": (functions.factorial(A, 9), [], lambda a, b: math.factorial(a)),
    "prime": (functions.is_prime(SIGNED), [], lambda a, b: prime(10 * a + b - 30)),
    "square": (functions.is_power(SIGNED, 2), [], lambda a, b: square(10 * a + b - 30)),
    "wide square": (functions.is_power(WIDE, 2), [], lambda a, b: square(9_000_000 * (a - 1) + b - 3)),
    "cube": (functions.is_power(SIGNED, 3), [], lambda a, b: abs(10 * a + b - 30) in (0, 1, 8, 27, 64)),
}


def value_of(term, digits):
    if isinstance(term, Computed):
        return term.compute(*(value_of(argument, digits) for argument in term.arguments))
    if isinstance(term, Linear):
        return term.constant + sum(weight * value_of(part, digits) for part, weight in term.weights.items())
    return digits[term]


def pairs(beside):
    return [(a, b) for a, b in product(range(10), repeat=2) if not beside or b != 4]


@pytest.mark.parametrize(("term", "beside", "expected"), CASES.values(), ids=CASES)
def test_computed_values_are_right_and_within_bounds(term, beside, expected):
    for a, b in pairs(beside):
        assert term.low <= value_of(term, {A: a, B: b}) == expected(a, b) <= term.high


@pytest.mark.parametrize(("term", "beside", "expected"), CASES.values(), ids=CASES)
def test_clauses_have_one_model_for_each_pair(term, beside, expected):
    cnf = to_cnf(for_circuits(Arithmetic([A, B], [], beside, 10, score=term)))
    found = []
    with Solver(bootstrap_with=cnf.clauses) as solver:
        for model in map(set, solver.enum_models()):
            value = cnf.score_offset + sum(1 << at for at, bit in enumerate(cnf.score_bits) if bit in model)
            found.append((*cnf.answer(model).values(), value))
    assert sorted(found) == [(a, b, expected(a, b)) for a, b in pairs(beside)]


@pytest.mark.parametrize(("term", "beside", "expected"), CASES.values(), ids=CASES)
def test_smtlib_finds_the_pairs_with_a_positive_value(term, beside, expected):
    script = BitVectorScript(Arithmetic([A, B], [], [*beside, Constraint(linear([(1, term)], -1), ">=")], 10))
    solver = z3.SolverFor("QF_FD")
    solver.from_string(script.body)
    letters, found = z3.BitVecs("A B", 4), []
    while solver.check() == z3.sat:
        found.append(tuple(solver.model().eval(x, True).as_long() for x in letters))
        solver.add(z3.Or([x != digit for x, digit in zip(letters, found[-1], strict=True)]))
    assert sorted(found) == [(a, b) for a, b in pairs(beside) if expected(a, b) > 0]


def test_a_table_of_primes_has_a_limit():
    fact = functions.is_prime(linear([(2_000_000, A)]))
    with pytest.raises(Unsupported, match="stops at 10,000,000"):
        to_cnf(for_circuits(Arithmetic([A], [], [Constraint(fact, "!=")], 10)))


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
