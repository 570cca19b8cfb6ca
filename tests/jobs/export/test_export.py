import subprocess

import pytest
from helpers import SEND, TWO, as_output, needs, projected_models

import toolkit
from toolkit import BackendError, PuzzleError

UNSAT = "s UNSATISFIABLE\n"


def test_a_lone_model_is_a_solution_but_no_verdict():
    dimacs = toolkit.export(SEND)
    (model,) = projected_models(dimacs)
    for output in (
        as_output(model),
        as_output([x for x in model if x > 0]),
        f"SAT\n{' '.join(map(str, model))} 0",
    ):
        result = toolkit.decode(dimacs.replace("\n", "\r\n"), output)
        assert (result.verdict, result.solutions[0].text) == ("unknown", "9567 + 1085 = 10652")


def test_what_unsat_means_depends_on_the_file():
    assert toolkit.decode(toolkit.export("AA + BB = AA"), UNSAT).verdict == "none"
    confirmed = toolkit.decode(toolkit.export(TWO, maximize="FOUR", uniqueness=True), UNSAT)
    assert (confirmed.verdict, confirmed.value, confirmed.solutions[0].text) == (
        "unique",
        1876,
        "938 + 938 = 1876",
    )


@pytest.mark.parametrize("options", [{}, {"uniqueness": True}, {"maximize": "FOUR"}])
def test_an_unsat_for_another_formula_gives_no_false_verdict(options):
    with pytest.raises(BackendError, match="has a model"):
        toolkit.decode(toolkit.export(TWO, **options), UNSAT)


def test_unsat_of_an_edited_file_means_nothing():
    lines = toolkit.export(SEND).splitlines()
    with pytest.raises(PuzzleError, match="has changed"):
        toolkit.decode("\n".join([*lines[:-1], "-1 0"]), UNSAT)


def test_a_model_of_another_formula_is_refused():
    (model,) = projected_models(toolkit.export("A + A = 4"))
    with pytest.raises(PuzzleError, match="another formula"):
        toolkit.decode(toolkit.export("A + A = 6"), as_output(model))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-40], "promises|cut short"),
        (lambda text: "p cnf 1 1\n1 0\n", "not written by"),
        (lambda text: text.replace("dimacs 2", "dimacs 99"), "cannot read"),
        (lambda text: text.replace('"kind"', '"dnik"'), "damaged"),
    ],
)
def test_a_damaged_formula(damage, cause):
    with pytest.raises(PuzzleError, match=cause):
        toolkit.decode(damage(toolkit.export(SEND)), UNSAT)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (TWO, {}),
        ("AB + C = DE", {}),
        ("A + B + C > 5; D = 9", {"base": 10, "maximize": "D", "given": {"B": 3}}),
        ("0:9|a b\na\na\nb\na\na\na\nb\na", {"kind": "cover"}),
    ],
)
def test_uniqueness_forbids_the_first_solution_in_sorted_order(text, options):
    first, *others = toolkit.solve(text, all=True, **options).solutions
    dimacs = toolkit.export(text, uniqueness=True, **options)
    models = projected_models(dimacs)
    result = toolkit.decode(dimacs, as_output(models[0]))
    assert (len(models), result.verdict, result.solutions[0]) == (len(others), "multiple", first)


def test_a_grid_is_16_files_or_one_picked(tmp_path):
    toolkit.export("L=-U", tmp_path / "grid")
    assert len(list((tmp_path / "grid").iterdir())) == 16
    picked = toolkit.export("L=-U", rotation=90, mirrored=True, goal="min")
    assert picked == (tmp_path / "grid" / "mirrored-90-min.cnf").read_text()
    (model,) = projected_models(picked)
    assert toolkit.decode(picked, as_output(model)).puzzle == "CIED + ADGC + JCFB = FHEA"
    with pytest.raises(PuzzleError, match="16 puzzles"):
        toolkit.export("L=-U")


def test_users_text_stays_inside_the_comments():
    message = "Xé |\np cnf 9 9\nc ind 0\n" + ". " * 900
    dimacs = toolkit.export(message, register="to a cab dot ion sun mix", kind="cryptogram")
    assert dimacs.isascii() and [line[:5] for line in dimacs.splitlines()].count("p cnf") == 1
    assert toolkit.decode(dimacs, UNSAT).puzzle == message.strip()


@needs("cvc5")
@pytest.mark.parametrize(
    ("text", "options", "answer"),
    [
        (SEND, {}, "sat"),
        (SEND, {"uniqueness": True}, "unsat"),
        ("é ^ b / (c - 3) < -2; ? != b", {"minimize": "b"}, "sat"),
        ("A = 3", {"uniqueness": True}, "unsat"),
    ],
)
def test_cvc5_and_z3_accept_smtlib(text, options, answer, tmp_path):
    import z3

    toolkit.export(text, path := tmp_path / "f.smt2", **options)
    output = subprocess.run(["cvc5", path], capture_output=True, text=True).stdout
    assert output.split()[0] == answer and "error" not in output
    solver = z3.Solver()
    solver.from_file(str(path))
    assert str(solver.check()) == answer


def test_dlx_is_written_strictly():
    text = toolkit.export(
        "a_very_long_name 2:3|i0 | é\na_very_long_name é:green i0\ni0 é:a", kind="cover", format="dlx"
    )
    lines = [line for line in text.splitlines() if not line.startswith("|")]
    assert lines == ["i1 2:3|i0 | i2", "i1 i2:b i0", "i0 i2:a"] and text.isascii() and text.endswith("\n")
