import tempfile

import pytest
import z3
from helpers import EXAMPLES, SEND, TWO, eventually, is_running, needs, needs_package, run

import toolkit
from toolkit import BackendError, PuzzleError
from toolkit.backends.registry import BACKENDS, is_installed
from toolkit.core.integers import any_length
from toolkit.formulas.integer.terms import Arithmetic, Variable
from toolkit.kinds.registry import KINDS
from toolkit.runtime.worker import stop_idle

BUILT_IN = [
    name
    for name, backend in BACKENDS.items()
    if backend.lists and not backend.is_program and is_installed(backend)
]
PROGRAMS = ["exec:cadical", "exec:minisat -no-luby", "exec:picosat", "exec:cryptominisat5", "smt:cvc5"]
EVERY = [*BUILT_IN, *(pytest.param(name, marks=needs(name.split(":")[1].split()[0])) for name in PROGRAMS)]


@pytest.mark.parametrize("backend", [name for name in EVERY if name != "xcover"])
def test_enumeration_and_optimisation(backend):
    result = toolkit.solve(TWO, backend=backend, all=True, seed=3)
    assert [s.text[:3] for s in result.solutions] == ["734", "765", "836", "846", "867", "928", "938"]
    best = toolkit.solve(TWO, backend=backend, minimize="FOUR - 2 * TWO * W")
    assert (best.verdict, best.solutions[0].text[:3], best.value) == ("unique", "867", -8670)
    assert toolkit.solve("AA + BB = AA", backend=backend).verdict == "none"


@pytest.mark.parametrize("backend", EVERY)
def test_cryptograms_and_covers(backend):
    assert toolkit.solve("XYZ", register="car cot bat", backend=backend, count=True).count == 3
    assert toolkit.solve("XYZ", register="noon", backend=backend).verdict == "none"
    assert toolkit.solve(EXAMPLES / "dominoes.dlx", backend=backend, count=True).count == 5


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("XY", {"backend": "search", "register": "to", "encoding": "exclusion"}, "use colouring"),
        ("2|a\na\na", {"backend": "search", "kind": "cover"}, "multiplicity"),
        pytest.param(
            SEND, {"backend": "xcover"}, "cannot take this alphametic", marks=needs_package("xcover")
        ),
        (SEND, {"backend": "search", "at_most_one": "ladder"}, "search takes none"),
        (SEND, {"encoding": "bitvector", "at_most_one": "ladder"}, "bitvector has none"),
        (SEND, {"backend": "glucose42", "encoding": "bitvector"}, "use cnf"),
        (SEND, {"encoding": "colouring"}, "use bitvector, cnf"),
        pytest.param("A ^ 30 = B", {"backend": "cpsat"}, "64 bits", marks=needs_package("ortools")),
        (SEND, {"backend": "glucose"}, "did you mean"),
        (SEND, {"backend": "exec:no-such-solver"}, "not installed"),
        (SEND, {"backend": "exec:"}, "must follow"),
    ],
)
def test_a_backend_that_cannot_says_so(text, options, cause):
    with pytest.raises(PuzzleError, match=cause):
        toolkit.solve(text, **options)


@pytest.mark.parametrize(
    ("prefix", "body"),
    [
        ("exec", "exit 0"),
        ("exec", "echo rubbish"),
        ("exec", "yes"),
        ("exec", "kill -SEGV $$"),
        ("exec", "echo s UNSATISFIABLE; kill -SEGV $$"),
        ("exec", "echo s UNSATISFIABLE; exit 10"),
        ("exec", "echo s SATISFIABLE; echo v 1 0"),
        ("exec", "echo s SATISFIABLE; echo v 1 2"),
        ("smt", "echo '(error \"no\")'; echo unsat"),
        ("smt", "echo sat"),
        ("smt", "echo sat; echo '((A #b0001) (B #b0001))'"),
        ("smt", "echo sat; echo '((A #b0001) (B #b0010))'"),  # right once, but then forbidden
    ],
)
def test_a_broken_solver_is_an_error(fake_solver, prefix, body):
    with pytest.raises(BackendError):
        toolkit.solve("A + A = B", backend=fake_solver(body, prefix))


@pytest.mark.parametrize(("prefix", "body"), [("exec", "echo s UNKNOWN"), ("smt", "echo unknown")])
def test_a_solver_that_gives_up_is_unknown(fake_solver, prefix, body):
    result = toolkit.solve(SEND, backend=fake_solver(body, prefix))
    assert (result.verdict, result.complete, result.timed_out) == ("unknown", False, True)


def test_a_hanging_solver_leaves_nothing_behind(fake_solver, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    stop_idle()
    backend = fake_solver(f"sleep 600 & echo $! > '{tmp_path}/pid'; wait")
    assert toolkit.solve(SEND, backend=backend, timeout=4).verdict == "unknown"
    assert eventually(lambda: not is_running(int((tmp_path / "pid").read_text())))
    assert not list(scratch.iterdir())


def test_z3_giving_up_is_no_refutation(monkeypatch):
    monkeypatch.setattr("z3.Solver.check", lambda *_: z3.unknown)
    monkeypatch.setattr("z3.Solver.reason_unknown", lambda _: "out of memory")
    result = toolkit.solve(SEND, backend="z3")
    assert (result.verdict, result.complete) == ("unknown", False)
    assert "out of memory" in result.notes[-1]


@needs_package("ortools")
def test_cpsat_tells_an_invalid_model_from_a_large_one():
    from toolkit.backends.cpsat import CpSatSession

    empty = Variable(3, 2, "A")
    with pytest.raises(BackendError, match=r"CP-SAT refused the model: .*domain"):
        list(CpSatSession(Arithmetic([empty], [], [], 10), "cpsat", 0).models())
    wide = [Variable(0, (1 << 62) - 1, name) for name in "ABC"]
    with pytest.raises(PuzzleError, match="64 bits"):
        list(CpSatSession(Arithmetic(wide, [], [], 10), "cpsat", 0).models())


@needs_package("pyganak")
def test_ganak_counts_and_says_what_the_count_rests_on():
    for puzzle, options, count in (
        (TWO, {}, 7),
        (TWO, {"at_most_one": "bitwise"}, 7),  # whose helper variables are not all determined
        ("AA + BB = AA", {}, 0),
        ("XYZ", {"register": "car cot bat"}, 3),
        (EXAMPLES / "dominoes.dlx", {}, 5),
        ("0:2|a\na\na\na", {"kind": "cover"}, 7),
        ("0:1|a", {"kind": "cover"}, 1),
    ):
        result = toolkit.solve(puzzle, backend="ganak", count=True, **options)
        assert (result.count, result.complete) == (count, True)
        assert result.verdict == {0: "none", 1: "unique"}.get(count, "multiple")
        assert "rests on the counter" in result.notes[-1]


@needs_package("pyganak")
@pytest.mark.parametrize(
    "options", [{}, {"all": True}, {"count": True, "maximize": "TWO"}, {"count": True, "ask": "T"}]
)
def test_ganak_does_nothing_but_count(options):
    with pytest.raises(PuzzleError, match="only counts"):
        toolkit.solve(TWO, backend="ganak", **options)


def test_the_list_says_how_to_get_what_is_missing(monkeypatch):
    monkeypatch.setenv("PATH", "")
    infos = {info.name: info for info in toolkit.list_backends()}
    assert infos["z3"].installed and infos["z3"].version
    assert (infos["exec:cadical"].installed, infos["exec:cadical"].how_to_get) == (
        False,
        "apt install cadical",
    )
    assert "alphametic" not in infos["xcover"].kinds
    assert set(infos["z3"].kinds) == set(KINDS)


@needs_package("pyganak")
def test_ganak_prints_nothing_and_says_that_it_is_probabilistic(capfd):
    (note,) = toolkit.solve("A + A = A; A > 0", backend="ganak", count=True).notes
    assert "probabilistic" in note and capfd.readouterr().out == ""


@needs_package("pyganak")
def test_a_count_of_over_4300_digits(tmp_path):
    (cover := tmp_path / "free.dlx").write_text("0:99999|a" + "\na" * 14_400)
    with any_length():
        digits, grouped = str(2**14_400), f"{2**14_400:,}"
    assert grouped in run("solve", cover, "-b", "ganak", "--count").stdout
    assert digits in run("solve", cover, "-b", "ganak", "--count", "--json").stdout
    files = ["-o", tmp_path / "runs.jsonl", "--csv", tmp_path / "runs.csv"]
    for _ in ("afresh", "resumed"):
        assert digits in run("compare", cover, "-b", "ganak", "--task", "all", "--json", *files).stdout
    assert digits in (tmp_path / "runs.csv").read_text()
