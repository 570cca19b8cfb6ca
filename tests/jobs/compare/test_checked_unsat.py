"""An UNSAT is held to a known count, and on request to its proof."""

import gzip
import json
import sys

import pytest
from helpers import SEND, needs
from own_encodings import losing, saved

import toolkit
from toolkit.backends.pysat import _WITH_PROOFS
from toolkit.backends.registry import BACKENDS, is_installed
from toolkit.backends.session import Refutation
from toolkit.cli.main import run
from toolkit.core.settings import Settings
from toolkit.inputs.sources import load
from toolkit.jobs.compare import proofs
from toolkit.jobs.compare.instances import instances_in
from toolkit.jobs.enumeration import Enumeration
from toolkit.jobs.export.index import IndexRow
from toolkit.jobs.reading import read_source

NO_MODEL = "p cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n"
RAT = b"3 0\n1 0\n0\n"


@pytest.fixture
def judged(tmp_path):
    def status(proof, checker_says=None):
        refutation = Refutation(tmp_path / "f.cnf", tmp_path / "p.drat")
        refutation.formula.write_text(NO_MODEL)
        refutation.proof.write_bytes(proof)
        return proofs.judged(
            [refutation], [sys.executable, "-c", checker_says] if checker_says else []
        ).status

    return status


@pytest.mark.parametrize(
    ("proof", "status"),
    [
        (b"1 0\n0\n", "valid"),
        (b"1 0\r\n", "valid"),
        (b"a\x02\0a\0", "valid"),
        (b"", "invalid"),
        (b"0\n", "invalid"),
        (b"d 1 2 0\n2 0\n0\n", "invalid"),
        (b"a\x02\0a", "invalid"),
        (b"UNSAT", "invalid"),
        (RAT, "unchecked"),
        (b"%RUPD32 2 4    \n1 0\n0\n", "valid"),
        (b"o 1 1 2 0\n", "unchecked"),
        (b"1000 0\n1 0\n0\n", "unchecked"),
    ],
)
def test_how_a_proof_is_judged(judged, proof, status):
    assert judged(proof) == status


def test_a_checker_settles_what_we_cannot(judged, monkeypatch):
    says = ["print('s VERIFIED')", "print('s NOT VERIFIED')", "1 / 0"]
    assert [judged(RAT, each) for each in says] == ["valid", "invalid", "unchecked"]
    assert judged(b"0\n", says[0]) == "invalid"
    assert [judged(b"another format", each) for each in says[:2]] == ["valid", "invalid"]
    assert judged(b"1 0\n", "print('s TIMEOUT')") == "valid"
    monkeypatch.setattr(proofs, "_MOST_BYTES", 3)
    assert [judged(b"1 0\n0\n", each) for each in (None, says[0])] == ["unchecked", "valid"]


@pytest.mark.parametrize("backend", [name for name in _WITH_PROOFS if is_installed(BACKENDS[name])])
def test_built_in_solvers_prove_an_optimum_and_its_uniqueness(backend, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    puzzle = read_source(load("TWO + TWO = FOUR", maximize="FOUR"))
    enumeration = Enumeration(puzzle, Settings(backend=backend, prune=False))
    for _ in enumeration.updates():
        if enumeration.session:
            enumeration.session.keeps_refutations = True
    refutations = list(enumeration.session.refutations())
    assert len(refutations) == 2 and proofs.judged(refutations, []).status == "valid"


def test_an_unsat_with_a_false_proof_is_wrong(fake_solver):
    def solver(body):
        return fake_solver.python(f"{body}; print('s UNSATISFIABLE')")

    backends = [
        solver("Path(sys.argv[2]).write_text('1 0\\n0\\n')") + " {input} {proof}",
        solver("pass") + " {input} {proof}",
        solver("Path(sys.argv[1]).write_text('p cnf 1 1\\n0\\n')") + " {input} {proof}",
        solver("pass"),
    ]
    quoted = [
        each.replace(":", ':"', 1).replace(" {input}", '" {input}') if "{" in each else each
        for each in backends
    ]
    comparison = toolkit.compare(NO_MODEL, backends=quoted, check_proofs=True, jobs=2)
    assert [(run.status, run.proof) for run in comparison.runs] == [
        ("ok", "valid"),
        ("wrong", "invalid"),
        ("wrong", "invalid"),
        ("ok", "unchecked"),
    ]


@needs("cadical")
def test_a_real_binary_proof():
    backends = ["exec:cadical {input} {proof}"]
    (checked,) = toolkit.compare(SEND, backends=backends, check_proofs=True, prune=False).runs
    assert (checked.verdict, checked.proof) == ("unique", "valid")


@pytest.fixture
def exported(tmp_path):
    def folder(*flags):
        lines = [{"puzzle": "AB + B = BA", "expect": {"count": 1}}, {"puzzle": "A + A = B"}]
        (tmp_path / "b.jsonl").write_text("\n".join(map(json.dumps, lines)))
        assert run(["export", str(tmp_path / "b.jsonl"), "-o", str(tmp_path / "family"), *flags]) == 0
        return tmp_path / "family"

    return folder


def expected_counts(folder):
    return [each.expected_count for each in instances_in(sorted(folder.glob("*.cnf*")), load(""))]


def test_the_index_convicts_a_solver_that_always_says_unsat(exported, fake_solver):
    comparison = toolkit.compare(exported(), backends=[fake_solver.python("print('s UNSATISFIABLE')")])
    assert [run.status for run in comparison.runs] == ["wrong", "ok"] and comparison.summary[0].rank is None
    assert "index.csv expects 1" in comparison.runs[0].detail


def test_a_false_count_may_be_the_fault_of_the_users_clauses(exported, tmp_path):
    folder = exported("--encoding", str(saved(tmp_path, losing(("B", 9)))))
    assert "mine.py are right" in toolkit.compare(folder, backends=["glucose42"]).runs[0].detail
    proved = toolkit.compare(folder, backends=["glucose42"], check_proofs=True)
    assert proved.agree and "mine.py are right" in proved.errors[0]


def test_nothing_refuted_is_no_valid_proof():
    assert proofs.judged([], []).status is None


def test_a_formula_for_uniqueness_has_one_model_fewer(exported):
    assert expected_counts(exported("--uniqueness")) == [0, None]


def test_the_index_holds_for_a_packed_file_and_not_for_an_edited_one(exported):
    file = min((folder := exported()).glob("*.cnf"))
    file.with_suffix(".cnf.gz").write_bytes(gzip.compress(file.read_bytes()))
    file.write_text(file.read_text().replace("\n1 0\n", "\n-1 0\n"))
    assert expected_counts(folder) == [None, 1, None]


def test_an_index_that_is_not_ours_gets_only_a_note(tmp_path, capsys):
    for name in "ab":
        (tmp_path / f"{name}.cnf").write_text(NO_MODEL)
    (tmp_path / "index.csv").write_text("file,count\na.cnf,1\nb.cnf,n/a\n")
    assert run(["compare", str(tmp_path), "-b", "glucose42"]) == 0
    assert capsys.readouterr().err.count("no count in it is checked") == 1


def test_a_count_that_is_no_number_is_refused(tmp_path):
    (tmp_path / "a.cnf").write_text(NO_MODEL)
    (tmp_path / "index.csv").write_text(";".join(IndexRow._fields) + "\r\na.cnf;;;;;;;1E+5;;1\r\n")
    with pytest.raises(toolkit.PuzzleError, match=r"index\.csv, line 2"):
        expected_counts(tmp_path)
