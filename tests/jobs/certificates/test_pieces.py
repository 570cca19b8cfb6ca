"""A proof that is checked in pieces is checked no less."""

import random
from itertools import product

import dratify
import pytest

from toolkit.backends.pysat import refutation
from toolkit.formulas.formats.dimacs import write_dimacs
from toolkit.jobs.certificates import drat
from toolkit.jobs.certificates.drat import dratify_outcome, steps_checked_in_pieces


def clause(chance, variables, sizes):
    return [chance.choice((x, -x)) for x in chance.sample(range(1, variables + 1), chance.choice(sizes))]


@pytest.fixture(scope="module")
def refuted():
    chance = random.Random(1)
    clauses = [clause(chance, 45, [3]) for _ in range(225)]
    return write_dimacs(45, clauses), refutation(clauses).splitlines(keepends=True)


@pytest.mark.parametrize("pieces", [2, 3, 5])
def test_a_right_proof_passes(refuted, pieces):
    dimacs, steps = refuted
    assert steps_checked_in_pieces(dratify.parse_dimacs(dimacs), "".join(steps), pieces) > len(steps) / 2


@pytest.mark.parametrize("false_step", ["1 0\n", "x 0\n", "99999999999 0\n"])
def test_a_false_step_is_found_wherever_it_is(refuted, false_step, monkeypatch):
    monkeypatch.setattr(drat, "_SMALLEST_PIECE", 1)
    dimacs, steps = refuted
    proofs = ["".join([*steps[:at], false_step, *steps[at:]]) for at in range(len(steps))]
    faults = [dratify_outcome(dimacs, proof).fault for proof in proofs]
    assert faults[0] and [dratify_outcome(dimacs, proof, threads=3).fault for proof in proofs] == faults


def test_pieces_never_refute_a_satisfiable_formula():
    chance, satisfiable, refuted = random.Random(2), 0, 0
    for _ in range(600):
        clauses = [clause(chance, 3, [1, 2, 2]) for _ in range(chance.randint(2, 6))]
        steps = [[*"d" * (chance.random() < 0.3), *clause(chance, 3, [1, 2])] for _ in range(4)]
        proof = "".join(chance.choice(" \n").join(map(str, [*step, 0])) + "\n" for step in [*steps, []])
        accepted = (
            steps_checked_in_pieces(dratify.parse_dimacs(write_dimacs(3, clauses)), proof, 3) is not None
        )
        if any(all(set(x) & set(model) for x in clauses) for model in product((1, -1), (2, -2), (3, -3))):
            assert not accepted, (clauses, proof)
            satisfiable += 1
        refuted += accepted
    assert satisfiable > 200 and refuted > 20


def test_a_new_variable_is_left_to_the_whole_check(refuted):
    dimacs, steps = refuted
    weakened = dimacs.splitlines()[-1].replace(" 0", " 46 0\n")
    assert steps_checked_in_pieces(dratify.parse_dimacs(dimacs), "".join([weakened, *steps]), 2) is None
