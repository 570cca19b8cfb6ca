"""WCNF, OPB and SMT-LIB go to outside solvers and back, and a file's ending chooses among them."""

import bz2
import gzip
import lzma
import re
import subprocess

import oracles
import pytest
from helpers import SEND, TWO, needs, projected_models
from hypothesis import assume, given, settings
from pysat.examples.rc2 import RC2
from pysat.formula import WCNF

import toolkit
from toolkit import BackendError, PuzzleError
from toolkit.core.settings import AT_MOST_ONE

COVER = "1:2|a b | c\na c:x\na b c:y\nb c:x\na\nb"


def rc2(text, as_bits=True):
    with RC2(WCNF(from_string=text)) as solver:
        model = solver.compute()
        if model is None:
            return "s UNSATISFIABLE\n"
        listed = "".join(str(int(x > 0)) for x in model) if as_bits else " ".join(map(str, model))
        return f"s OPTIMUM FOUND\no {solver.cost}\nv {listed}\n"


def clasp(text, *flags):
    return subprocess.run(["clasp", *flags], input=text, capture_output=True, text=True).stdout


def clasp_count(text):
    return int(re.search(r"Models +: (\d+)\n", clasp(text, "-n0", "-q", "--opt-mode=ignore"))[1])


@pytest.mark.parametrize(("goal", "best"), [("maximize", 1876), ("minimize", 1468)])
@pytest.mark.parametrize(("encoding", "as_bits"), [("cnf", True), ("order", False), ("direct", True)])
def test_rc2_finds_the_optimum(goal, best, encoding, as_bits):
    text = toolkit.export(TWO, format="wcnf", encoding=encoding, **{goal: "FOUR"})
    output = rc2(text, as_bits)
    result = toolkit.decode(text, output)
    assert (result.value, result.verdict, result.solutions[0].text[-4:]) == (best, "unknown", str(best))
    start, sign = re.search(r"c the objective is (\S+) ([+-]) the cost", text).groups()
    assert int(start) + int(sign + re.search(r"o (\d+)", output)[1]) == best


def test_an_optimum_is_only_taken_from_a_solver_that_claims_it_and_is_not_caught_out():
    text = toolkit.export(TWO, format="wcnf", maximize="FOUR")
    worst = rc2(re.sub(r"(?m)^(\d+) (\d+) 0$", r"\1 -\2 0", text))
    with pytest.raises(BackendError, match="there is a better"):
        toolkit.decode(text, worst)
    for formula, output in ((text, worst.replace("OPTIMUM FOUND", "SATISFIABLE")), (text + "h 1 0\n", worst)):
        result = toolkit.decode(formula, output)
        assert (result.value, result.best) == (None, 1468)


def test_a_weight_past_63_bits_is_refused():
    with pytest.raises(PuzzleError, match="use opb"):
        toolkit.export("A < B", format="wcnf", maximize="AB" * 10)


@pytest.mark.parametrize("format", ["wcnf", "opb", "smt2"])
def test_unsat_is_weighed_in_every_format(format):
    unsat = "unsat\n" if format == "smt2" else "s UNSATISFIABLE\n"
    only = toolkit.export(TWO, format=format, maximize="FOUR", uniqueness=True)
    assert (toolkit.decode(only, unsat).verdict, toolkit.decode(only, unsat).value) == ("unique", 1876)
    assert toolkit.decode(toolkit.export("AA + BB = AA", format=format), unsat).verdict == "none"
    with pytest.raises(BackendError, match="has a model"):
        toolkit.decode(toolkit.export(TWO, format=format, uniqueness=True), unsat)
    with pytest.raises(PuzzleError, match="has changed"):
        toolkit.decode(only + only.splitlines()[-1], unsat)
    assert toolkit.decode(only, "unknown" if format == "smt2" else "s UNKNOWN").timed_out


@pytest.mark.parametrize(
    ("format", "output", "cause"),
    [
        ("wcnf", "s OPTIMUM FOUND\no 0", "no `v` line"),
        ("wcnf", "s OPTIMUM FOUND\nv 1001", "cut short"),
        ("wcnf", "s OPTIMUM FOUND\nv " + "1" * 999, "another formula"),
        ("wcnf", "s UNSATISFIABLE\nv 1", "lists a model"),
        ("opb", "s SATISFIABLE\nv x1 x2", "no new solution"),
        ("opb", "s SATISFIABLE\nv 1 2 0", "where a literal"),
        ("smt2", '(error "line 3")\nunsat', "should start with"),
        ("smt2", "sat\nunsat", "more than one"),
        ("smt2", "sat", "--dump-models"),
        ("smt2", "sat\n((S #x9))", "cut short"),
        ("smt2", "sat\n(" + "".join(f"({x} #x1)" for x in "SENDMORY") + ")", "no new solution"),
    ],
    ids=range(11),
)
def test_a_bad_answer(format, output, cause):
    with pytest.raises(PuzzleError, match=cause):
        toolkit.decode(toolkit.export(SEND, format=format), output)


def test_a_message_with_no_register_is_maxsat():
    plain = "the people of the world would like to have more time with their children"
    text = toolkit.export(plain.translate({x: 97 + (x - 90) % 26 for x in range(97, 123)}), format="wcnf")
    result = toolkit.decode(text, rc2(text))
    right = [a == b for a, b in zip(result.solutions[0].text.split(), plain.split(), strict=True)]
    assert (result.verdict, result.encoding, sum(right) >= 11) == ("ranked", "likelihood", True)
    with pytest.raises(BackendError, match="has a model"):
        toolkit.decode(text, "s UNSATISFIABLE")


@needs("clasp")
@settings(max_examples=25)
@given(oracles.alphametics())
def test_opb_has_the_solutions_of_brute_force(puzzle):
    text = toolkit.export(puzzle.text, format="opb", **puzzle.options)
    assume(not re.search(r"(?m)^[-+m].*\d{8}", text))  # clasp's sums have 32 bits
    solutions, optimum = puzzle.solutions()
    result = toolkit.decode(text, clasp(text))
    assert (result.count, result.value) == (min(len(solutions), 1), optimum)
    assert optimum is not None or clasp_count(text) == len(solutions)


@needs("clasp")
@pytest.mark.parametrize(
    ("puzzle", "options", "count"),
    [
        (TWO, {"encoding": "order"}, 7),
        (TWO, {"encoding": "direct", "uniqueness": True}, 6),
        (TWO, {"uniqueness": True}, 6),
        (TWO, {"uniqueness": True, "minimize": "F + T"}, 1),
        ("prime(AB); AB % 10 = 7; A != 3", {}, 4),
        (COVER, {"kind": "cover"}, 8),
        ("XYZ", {"register": ["CAR", "COT", "BAT", "TOT"]}, 3),
    ],
)
def test_opb_has_a_model_for_each_solution(puzzle, options, count):
    assert clasp_count(toolkit.export(puzzle, format="opb", **options)) == count


@needs("clasp")
def test_the_last_of_several_models_counts_and_the_cost_is_the_objective():
    text = toolkit.export(TWO, format="opb", minimize="FOUR - 5")
    output = clasp(text, "--quiet=0")
    assert (toolkit.decode(text, output).value, re.findall(r"\no (\d+)", output)[-1]) == (1463, "1463")
    earlier = "\n".join(x for x in clasp(re.sub("min:.*\n", "", text)).splitlines() if x.startswith("v "))
    assert toolkit.decode(text, f"{earlier}\n{output}").value == 1463


@needs("cvc5")
def test_cvc5_answers(tmp_path):
    for puzzle, uniqueness, count in ((SEND, False, 1), ("é? + 1 = 100", False, 1), (TWO, True, 2)):
        toolkit.export(puzzle, path := tmp_path / "f.smt2", uniqueness=uniqueness)
        command = ["cvc5", *["--dump-models"] * uniqueness, path]
        assert (
            toolkit.decode(path, subprocess.run(command, capture_output=True, text=True).stdout).count
            == count
        )


@pytest.mark.parametrize("ending", ["", "(get-model)"])
def test_z3_answers(ending):
    import z3

    text = toolkit.export("TO + GO = OUT", format="smt2")
    script = re.sub(r"\(get-value.*", ending, text) if ending else text
    context = z3.Context()
    output = z3.Z3_eval_smtlib2_string(context.ref(), script)
    assert toolkit.decode(text, output).solutions[0].text == "21 + 81 = 102"


@pytest.mark.parametrize(
    ("puzzle", "options", "count"),
    [
        (TWO, {}, 7),
        (TWO, {"encoding": "order"}, 7),
        (TWO, {"encoding": "direct"}, 7),
        ("a\n" + "a\n" * 6, {"kind": "cover"}, 6),
        ("XY", {"register": "at be do if my up"}, 6),
        ("XY", {"register": "at be do if my up", "encoding": "exclusion"}, 6),
    ],
)
def test_each_at_most_one_has_its_own_clauses_and_the_same_solutions(puzzle, options, count):
    texts = [toolkit.export(puzzle, at_most_one=method, **options) for method in AT_MOST_ONE]
    assert len({text[text.index("\np cnf") :] for text in texts}) == len(AT_MOST_ONE)
    assert {len(projected_models(text)) for text in texts} == {count}


@pytest.mark.parametrize(
    ("name", "flag", "format", "unpack"),
    [
        ("f.CNF.Gz", None, "dimacs", gzip.decompress),
        ("f.wcnf.xz", "wcnf", "wcnf", lzma.decompress),
        ("f.opb.bz2", None, "opb", bz2.decompress),
        ("f.gz", "smt2.gz", "smt2", gzip.decompress),
        ("f.SMT2", None, "smt2", bytes),
        ("f.txt", None, "dimacs", bytes),
        ("tmp.Xq3vLr8ZbA", None, "dimacs", bytes),
        ("f.cnf", "opb", "opb", bytes),
        ("send.v2", None, "dimacs", bytes),
        ("f.pb", "opb", "opb", bytes),
    ],
)
def test_the_ending_chooses_the_format(name, flag, format, unpack, tmp_path):
    toolkit.export("AA + BB = AA", path := tmp_path / name, format=flag)
    assert unpack(path.read_bytes()).decode() == toolkit.export("AA + BB = AA", format=format)
    assert toolkit.decode(path, "unsat" if format == "smt2" else "s UNSATISFIABLE").verdict == "none"


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("f.mzn", {}, "no .mzn files"),
        ("f.LP.gz", {}, "no .lp files"),
        ("f.cnf.zip", {"format": "dimacs"}, "not as .zip"),
        ("f.cnf", {"format": "cnf.gz"}, "ends in .gz"),
        ("f", {"format": "cnf.zip"}, "no format is called"),
        ("f.dlx", {}, "holds a cover"),
        ("f.smt2", {"at_most_one": "ladder"}, "for clauses"),
    ],
)
def test_no_wrong_format_is_written(name, options, cause, tmp_path):
    with pytest.raises(PuzzleError, match=cause):
        toolkit.export(SEND, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_no_input_is_overwritten(tmp_path):
    (words := tmp_path / "words.txt").write_text("cat dog")
    (grid := tmp_path / "plain-0-max.cnf").write_text("L=-U")
    for puzzle, output, options in (
        ("XYZ", words, {"register": words}),
        (grid, grid, {}),
        (grid, tmp_path, {}),
    ):
        with pytest.raises(PuzzleError, match="also an input"):
            toolkit.export(puzzle, output, **options)
    assert (words.read_text(), grid.read_text(), len(list(tmp_path.iterdir()))) == ("cat dog", "L=-U", 2)
