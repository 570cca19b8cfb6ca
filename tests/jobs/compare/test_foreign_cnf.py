"""Anyone's CNF."""

import gzip
import lzma
from itertools import product

import pytest
from helpers import if_installed
from hypothesis import example, given, settings
from hypothesis import strategies as st

import toolkit
from toolkit import PuzzleError
from toolkit.cli.compare import described
from toolkit.core.settings import Settings
from toolkit.formulas.formats.dimacs import write_dimacs
from toolkit.jobs.compare.foreign_cnf import CnfFile
from toolkit.jobs.compare.runner import enumeration_of

OWN = b"p cnf 3 2\n1 -2 0\n2 3 0\n"


@st.composite
def formulas(draw):
    variables = draw(st.integers(1, 5))
    literals = st.integers(-variables, variables).filter(bool)
    clauses = draw(st.lists(st.lists(literals, min_size=1, max_size=3), max_size=7))
    return variables, clauses, draw(st.none() | st.sets(st.integers(1, variables)))


@pytest.mark.parametrize(
    "backend", if_installed("glucose42", "cadical195", "kissat404", "z3", "cpsat", "ganak")
)
@settings(max_examples=20)
@given(formulas())
@example((0, [], None))
@example((2, [[1], []], None))
@example((2, [[-1]], set()))
@example((9, [[-1, 2, 9]], {1, 2, 3, 4, 5, 6, 7, 8}))  # enough models for a search to be split
def test_counts_agree_with_brute_force(backend, formula):
    variables, clauses, shown = formula
    models = [
        model
        for model in map(set, product(*((each, -each) for each in range(1, variables + 1))))
        if all(model.intersection(clause) for clause in clauses)
    ]
    expected = len(models) if shown is None else len({frozenset(model & shown) for model in models})
    comments = [] if shown is None else [" ".join(map(str, ["p show", *shown, 0]))]
    cnf = CnfFile("f", write_dimacs(variables, clauses, comments).encode())
    result = enumeration_of(cnf, Settings(backend=backend, wanted=None)).finish()
    assert (result.count, result.complete) == (expected, True)


def test_a_folder_of_formulas_packed_or_not(tmp_path):
    (tmp_path / "a.cnf.gz").write_bytes(gzip.compress(OWN))
    (tmp_path / "b.CNF.xz").write_bytes(lzma.compress(b"p cnf 1 2\n1 0 -1 0\n"))
    (tmp_path / "c.txt").write_bytes(b"c no telling name\r\n" + OWN.replace(b"\n", b"\r\n"))
    (tmp_path / "d.cnf").write_bytes(OWN[:-2])
    comparison = toolkit.compare(tmp_path, backends=["glucose42", "search"], jobs=2)
    assert comparison.agree and comparison.task == "first"
    assert [(run.status, run.count, run.clauses) for run in comparison.runs[::2]] == [
        ("ok", count, 2) for count in (1, 0, 1)
    ]
    assert {run.status for run in comparison.runs[1::2]} == {"unsupported"}
    assert "2 satisfiable, 1 unsatisfiable, 0 undecided" in described(comparison)
    (error,) = comparison.errors
    assert "d.cnf: it is cut short" in error


@pytest.mark.parametrize(
    ("prefix", "printed", "fault"),
    [
        ("exec", "s SATISFIABLE\nv -1 2 -3 0", "makes clause 1 false"),
        ("exec", "s SATISFIABLE\nv 0", "makes clause 2 false"),
        ("exec", "s UNSATISFIABLE", "another run found"),
        ("smt", "sat\n((b1 false) (b2 true) (b3 false))", "makes clause 1 false"),
    ],
)
def test_a_false_answer_is_wrong(prefix, printed, fault, fake_solver):
    liar = fake_solver.python(f"print({printed!r})", prefix)
    honest, lying = toolkit.compare(OWN.decode(), backends=["glucose42", liar]).runs
    assert (honest.status, lying.status) == ("ok", "wrong") and fault in lying.detail


@pytest.mark.parametrize(
    ("text", "cause"),
    [("p cnf 999999999 0\n", "the limit"), ("c p show 2 0\np cnf 1 0\n", "shows variable 2")],
)
def test_a_bad_formula_is_refused(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        toolkit.compare(text)
