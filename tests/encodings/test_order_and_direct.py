"""`order` and `direct` have exactly one model for each solution that brute force finds."""

import math
from itertools import permutations, product

import oracles
import pytest
from hypothesis import given, reject, settings
from pysat.solvers import Solver

from toolkit.core import limits
from toolkit.core.errors import Unsupported
from toolkit.encodings import bitvector, direct, order
from toolkit.formulas.cnf import Cnf
from toolkit.formulas.integer import functions
from toolkit.formulas.integer.terms import Arithmetic, Constraint, Variable, linear, times
from toolkit.formulas.lowering import csp
from toolkit.formulas.lowering.csp import csp_to_cnf, to_csp
from toolkit.inputs.sources import load
from toolkit.jobs.reading import read_source

both = pytest.mark.parametrize("encoding", [order, direct], ids=["order", "direct"])
both_notations = pytest.mark.parametrize("notation", [order.Order, direct.Direct])


def models(cnf):
    """Each whole model's answer and score. A helper that is left free would repeat one."""
    with Solver(name="glucose4", bootstrap_with=cnf.clauses) as solver:
        solver.add_clause([cnf.variables, -cnf.variables])
        for model in map(set, solver.enum_models()):
            score = cnf.score_offset + sum(1 << at for at, bit in enumerate(cnf.score_bits) if bit in model)
            yield cnf.answer(model), score


def digits_of(encoding, text, **options):
    return sorted(
        tuple(key.values()) for key, _ in models(encoding.encode(read_source(load(text, **options))))
    )


def check(encoding, puzzle):
    problem = read_source(load(puzzle.text, **puzzle.options))
    try:
        to_csp(bitvector.encode(problem), most_clauses=20_000)
    except Unsupported:
        reject()  # a large power would take most of the time
    found = list(models(encoding.encode(problem)))
    if problem.goal:
        assert all(score == problem.score(problem.value(answer)) for answer, score in found)
    best = max((score for _, score in found), default=0)
    assert sorted(tuple(answer.values()) for answer, score in found if score == best) == [
        (*key.values(), *wildcards) for key, wildcards in puzzle.solutions()[0]
    ]


@both
@settings(max_examples=25)
@given(oracles.alphametics(sums_only=True))
def test_sums(encoding, puzzle):
    check(encoding, puzzle)


@both
@settings(max_examples=40)
@given(oracles.alphametics())
def test_any_equation(encoding, puzzle):
    check(encoding, puzzle)


@both
@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("AB * BA = CAC", lambda a, b, c: a * b * c and (10 * a + b) * (10 * b + a) == 101 * c + 10 * a),
        ("AB ^ 2 = CAB", lambda a, b, c: a * c and (10 * a + b) ** 2 == 100 * c + 10 * a + b),
        ("(A - B) * (C - 7) * A > 150", lambda a, b, c: (a - b) * (c - 7) * a > 150),
        ("A ^ B = C * 8", lambda a, b, c: a**b == c * 8),
        ("AB != 7 * C; A + C = 8; B < 3", lambda a, b, c: a and 10 * a + b != 7 * c and a + c == 8 and b < 3),
        ("A + B + C >= 24", lambda a, b, c: a + b + c >= 24),
        ("A + B - C = 17", lambda a, b, c: a + b - c == 17),
        ("A + 2 * B + C = 3", lambda a, b, c: a + 2 * b + c == 3),
        ("2 * AB + 4 * C = 51", lambda a, b, c: False),
    ],
)
def test_decimal_equations(encoding, text, holds):
    assert digits_of(encoding, text) == [key for key in permutations(range(10), 3) if holds(*key)]


@both
def test_early_carries_change_no_solution(encoding, monkeypatch):
    monkeypatch.setattr(csp, "_WIDE_VALUES", 0)
    monkeypatch.setattr(csp, "_WIDE_CARRIES", 2)
    weights = (2, -2, 1, 2, -1)
    expected = [
        key for key in permutations(range(5)) if sum(map(math.prod, zip(weights, key, strict=True))) == 4
    ]
    assert expected and digits_of(encoding, "2*A - 2*B + C + 2*D - E = 4", base=5) == expected


A, B = Variable(0, 9, "A"), Variable(0, 9, "B")
SIGNED = linear([(10, A), (1, B)], -30)


@both_notations
@pytest.mark.parametrize(
    ("term", "value"),
    [
        (functions.between(SIGNED, -7, 33), lambda n, a: -7 <= n <= 33),
        (functions.absolute(SIGNED), lambda n, a: abs(n)),
        (functions.remainder(SIGNED, linear([(1, A)], 1)), lambda n, a: n % (a + 1)),
        (functions.factorial(A, 9), lambda n, a: math.factorial(a)),
        (times(functions.is_prime(SIGNED), A), lambda n, a: a * (n > 1 and all(n % k for k in range(2, n)))),
    ],
    ids=["between", "abs", "remainder", "factorial", "prime"],
)
def test_functions(notation, term, value):
    assert solved(notation, Arithmetic([A, B], [], [], 10, score=term)) == [
        (a, b, value(10 * a + b - 30, a)) for a, b in product(range(10), repeat=2)
    ]


def solved(notation, formula):
    cnf = csp_to_cnf(to_csp(formula), notation(Cnf()))
    return sorted((*answer.values(), score) for answer, score in models(cnf))


@both_notations
@pytest.mark.parametrize(("low", "high"), [(3, 24), (3, 5), (2, 12), (0, 10)])
def test_a_helper_keeps_within_its_bounds(notation, low, high):
    pinned = Constraint(linear([(1, SIGNED), (-1, Variable(low, high))]), "==")
    found = solved(notation, Arithmetic([A, B], [], [pinned], 10))
    assert [10 * a + b - 30 for a, b, _ in found] == list(range(low, high + 1))


@both_notations
@pytest.mark.parametrize("weight", [1, -1])
def test_not_equal_to_a_value_at_the_end_of_the_range(notation, weight):
    found = solved(notation, Arithmetic([A], [], [Constraint(linear([(weight, A)]), "!=")], 10))
    assert [a for a, _ in found] == list(range(1, 10))


@both_notations
def test_unknowns_and_carries_with_one_value(notation):
    fixed, large = Variable(7, 7, "F"), Variable(8, 9, "L")
    total = linear([(1, fixed), (1, large), (1, Variable(5, 5)), (-10, A), (-1, B)])
    for term in (total, linear([(1, large), (1, other := Variable(6, 7, "M")), (-10, A), (-1, B)])):
        found = solved(notation, Arithmetic([fixed, large, other, A, B], [], [Constraint(term, "==")], 10))
        assert found == [
            (7, x, y, *divmod(x + 12 if term is total else x + y, 10), 0) for x in (8, 9) for y in (6, 7)
        ]


@both_notations
def test_a_factor_and_a_score_far_from_zero(notation):
    x, y, z = (Variable(1, 2, name) for name in "XYZ")
    many = linear([(1, x), (1, y), (1, z), (1, w := Variable(0, 1, "W"))], 120)
    found = solved(notation, Arithmetic([x, y, z, w], [], [], 10, score=times(many, x)))
    keys = product((1, 2), (1, 2), (1, 2), (0, 1))
    assert found == [(*key, (sum(key) + 120) * key[0]) for key in keys]


@both
@pytest.mark.parametrize("ending", ["> 325", "= 326", "= 324", "< 325"])
def test_a_total_that_different_digits_cannot_reach_needs_no_search(encoding, ending):
    cnf = encoding.encode(read_source(load("+".join("ABCDEFGHIJKLMNOPQRSTUVWXYZ") + ending, base=26)))
    with Solver(name="glucose4", bootstrap_with=cnf.clauses) as solver:
        solver.conf_budget(1)
        assert solver.solve_limited() is False


@both
def test_what_is_too_large_is_refused_before_it_is_built(encoding, monkeypatch):
    puzzle = read_source(load("ABC * DEF = GHIJA"))
    size = len(encoding.encode(puzzle).clauses)
    monkeypatch.setattr(limits, "CLAUSES", 2 * size)
    encoding.encode(puzzle)
    monkeypatch.setattr(limits, "CLAUSES", size // 2)
    with pytest.raises(Unsupported, match="cnf takes fewer"):
        encoding.encode(puzzle)


def test_order_is_for_proofs_unless_it_is_huge():
    assert order.suits_a_proof(read_source(load("GOLD * IRON = LEAD * TIN")))
    assert not order.suits_a_proof(read_source(load("A ^ BC > D ^ EF")))
