"""A checker is tested with false proofs, and not only with true ones."""

import json
import random
import sys
from itertools import product

import pytest
from helpers import SEND

import toolkit
from toolkit import PuzzleError
from toolkit.formulas.formats.dimacs import write_dimacs
from toolkit.jobs.certificates import prove
from toolkit.jobs.certificates.drat import dratify_outcome
from toolkit.jobs.certificates.verify import check, checker_command


def test_a_proof_that_forgets_a_reason_refutes_nothing():
    assert dratify_outcome("p cnf 1 1\n1 0\n", "2 -1 0\nd 2 -1 0\n-2 0\n0\n").fault


def test_sound_steps_that_stop_short_refute_nothing():
    assert dratify_outcome("p cnf 2 2\n1 2 0\n1 -2 0\n", "1 0\n").fault


def test_a_forged_none_does_not_verify(tmp_path, monkeypatch):
    def forgery(clauses):
        fresh = 1 + max(abs(literal) for clause in clauses for literal in clause)
        return f"{fresh} -1 0\nd {fresh} -1 0\n-{fresh} 0\n0\n"

    monkeypatch.setattr("toolkit.backends.pysat.refutation", forgery)
    monkeypatch.setattr(prove, "settle", lambda problem, settings: prove.Finding(problem, [], True).result())
    with pytest.raises(toolkit.BackendError, match="does not refute"):
        toolkit.prove(SEND, tmp_path / "proof")


def test_random_proofs_never_refute_a_satisfiable_formula():
    chance, satisfiable, refuted = random.Random(1), 0, 0

    def clause(variables):
        return [chance.choice((x, -x)) for x in chance.sample(range(1, variables + 1), chance.randint(1, 2))]

    for _ in range(3000):
        clauses = [clause(3) for _ in range(chance.randint(1, 4))]
        steps, live = [], list(clauses)
        for _ in range(chance.randint(1, 4)):
            if live and chance.random() < 0.4:
                steps.append(["d", *live.pop(chance.randrange(len(live)))])
            else:
                live.append(clause(4))
                steps.append(live[-1])
        proof = "".join(" ".join(map(str, [*step, 0])) + "\n" for step in [*steps, []])
        accepted = dratify_outcome(write_dimacs(3, clauses), proof).fault is None
        if any(
            all(set(each) & set(model) for each in clauses) for model in product((1, -1), (2, -2), (3, -3))
        ):
            assert not accepted, (clauses, proof)
            satisfiable += 1
        else:
            refuted += accepted
    assert satisfiable > 1000 and refuted > 50


@pytest.fixture(scope="module")
def proof(tmp_path_factory):
    folder = tmp_path_factory.mktemp("proofs") / "a proof"
    toolkit.prove("AB + B = BA", folder)
    return folder


def checker(tmp_path, prints, code=0):
    script, seen = tmp_path / "checker.py", tmp_path / "seen.json"
    record = f"json.dump(sys.argv[1:], open({str(seen)!r}, 'w'))"
    script.write_text(f"import json, sys\n{record}\nprint({prints!r})\nsys.exit({code})")
    return f'"{sys.executable}" "{script}"'


@pytest.mark.parametrize(
    ("prints", "code", "valid"),
    [
        ("c parsing\n\rs VERIFIED", 0, True),
        ("s VERIFIED UNSAT", 0, True),
        ("c trivial UNSAT\ns VERIFIED", 1, True),
        ("s VERIFIED", 1, False),
        ("c trivial UNSAT\ns VERIFIED", 2, False),
        ("s NOT VERIFIED", 0, False),
        ("s VERIFIED\ns NOT VERIFIED", 0, False),
        ("", 0, False),
        ("", 1, False),
        ("s NOT VERIFIED", 1, False),
    ],
)
def test_an_outside_checker_must_say_so(prints, code, valid, proof, tmp_path):
    verification = check(proof, checker_command(checker(tmp_path, prints, code)))
    assert verification.valid == valid
    assert valid or "not confirmed" in verification.fault


@pytest.mark.parametrize(("places", "order"), [("", ["cnf", "drat"]), (" {drat} {cnf}", ["drat", "cnf"])])
def test_an_outside_checker_gets_both_files(places, order, proof, tmp_path):
    check(proof, checker_command(checker(tmp_path, "s VERIFIED") + places))
    assert json.loads((tmp_path / "seen.json").read_text()) == [str(proof / f"puzzle.{x}") for x in order]


def test_the_report_says_who_checked(proof, tmp_path):
    alone, helped = toolkit.verify(proof), toolkit.verify(proof, checker=checker(tmp_path, "s VERIFIED"))
    assert len(alone.checked) == 4 and alone.checked[-1].endswith("checked by dratify")
    assert helped.checked[-1].endswith(f"checked by dratify and `{sys.executable} {tmp_path / 'checker.py'}`")
    assert (len(alone.trusted), alone.trusted[-1]) == (3, "the checker, dratify")
    assert helped.trusted[-1].startswith("one of the checkers")


@pytest.mark.parametrize("command", ["no-such-checker", " "])
def test_a_missing_checker_is_no_verdict(command, proof):
    with pytest.raises(PuzzleError):
        toolkit.verify(proof, checker=command)


@pytest.mark.parametrize(
    "arguments", ["no-such-script.py", "-c 1/0", '-c "exit(127)"', "--version", '-c "print(0); exit(1)"']
)
def test_a_checker_that_cannot_run_is_no_verdict(arguments, proof):
    with pytest.raises(toolkit.BackendError, match=r"the checker .* does not work"):
        toolkit.verify(proof, checker=f'"{sys.executable}" {arguments}')


def test_a_verdict_in_a_comment_confirms_nothing(proof, tmp_path):
    with pytest.raises(toolkit.BackendError, match="does not work"):
        toolkit.verify(proof, checker=checker(tmp_path, "c s VERIFIED"))


def test_a_checker_that_works_may_refuse_in_its_own_words(proof, tmp_path):
    script = tmp_path / "checker.py"
    script.write_text(
        "import sys\nprint('s VERIFIED') if 'right' in sys.argv[1][-9:] else sys.exit('bad step')"
    )
    verification = toolkit.verify(proof, checker=f'"{sys.executable}" "{script}"')
    assert not verification.valid and "said 'bad step'" in verification.fault
