import tempfile

import pytest
from helpers import EXAMPLES, SEND, TWO, eventually, is_running, needs

import toolkit
from toolkit import BackendError, PuzzleError
from toolkit.backends.search.compiling import Accelerator
from toolkit.backends.table import BACKENDS, is_installed
from toolkit.runtime.worker import stop_idle

BUILT_IN = [name for name, backend in BACKENDS.items() if not backend.is_program and is_installed(backend)]
PROGRAMS = ["exec:cadical", "exec:minisat -no-luby", "exec:picosat", "exec:cryptominisat5", "smt:cvc5"]
EVERY = [*BUILT_IN, *(pytest.param(name, marks=needs(name.split(":")[1].split()[0])) for name in PROGRAMS)]


@pytest.mark.parametrize("backend", EVERY)
def test_enumeration_and_optimisation(backend):
    result = toolkit.solve(TWO, backend=backend, all=True, seed=3)
    assert [s.text[:3] for s in result.solutions] == ["734", "765", "836", "846", "867", "928", "938"]
    best = toolkit.solve(TWO, backend=backend, minimize="FOUR - 2 * TWO * W")
    assert (best.verdict, best.solutions[0].text[:3], best.value) == ("unique", "867", -8670)
    assert toolkit.solve("AA + BB = AA", backend=backend).verdict == "none"


@pytest.mark.parametrize("backend", [name for name in EVERY if name != "search"])
def test_cryptograms_and_covers(backend):
    assert toolkit.solve("XYZ", register="car cot bat", backend=backend, count=True).count == 3
    assert toolkit.solve("XYZ", register="noon", backend=backend).verdict == "none"
    assert toolkit.solve(EXAMPLES / "dominoes.dlx", backend=backend, count=True).count == 5


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("XY", {"backend": "search", "register": "to"}, "cannot take a cryptogram"),
        (SEND, {"backend": "glucose42", "encoding": "bitvector"}, "use cnf"),
        (SEND, {"encoding": "colouring"}, "bitvector or cnf"),
        ("A ^ 30 = B", {"backend": "cpsat"}, "64 bits"),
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


@pytest.mark.parametrize(
    ("text", "options", "backend"),
    [
        (SEND, {}, "z3"),
        (SEND, {"all": True}, "z3"),
        ("FROST + MIST = WINTER", {"count": True}, "z3"),
        ("AB * C = DE", {}, "z3"),
        ("INK * PEN = LETTER", {}, "z3"),
        ("RAIN * SNOW = WEATHER", {}, "search"),
        ("ABCD + EFGH = IJKL", {"base": 16}, "z3"),
        ("ABCDEFG + HIJKLMA = NOPQRSG", {"base": 36, "count": True}, "z3"),
        ("ABCDEFGH > IJKLMNOP", {"base": 36, "limit": 600}, "z3"),
        ("WEATHER + CLOUDS + THUNDER + SHOWERS = DOWNLOAD", {"base": 14, "limit": 100}, "search"),
        ("AB + CD + EF = GH", {}, "z3"),
        ("AB + CD + EF = GH", {"count": True}, "search"),
    ],
)
def test_the_default_hands_over_only_where_z3_is_slow_and_says_so(text, options, backend):
    result = toolkit.solve(text, **options)
    assert (result.backend, bool(result.notes)) == (backend, backend == "search")


def test_the_kernel_gives_the_same_compiled_or_not(monkeypatch):
    def solutions(accelerator):
        monkeypatch.setattr("toolkit.backends.search.solver.ACCELERATOR", accelerator)
        return toolkit.solve("AB + CD = EFG", backend="search", all=True).solutions

    plain, eager = Accelerator(), Accelerator()
    eager.lose_patience()
    assert eager.compiling and not plain.compiling
    assert (
        solutions(plain)
        == solutions(eager)
        == toolkit.solve("AB + CD = EFG", backend="glucose42", all=True).solutions
    )


def test_the_list_says_how_to_get_what_is_missing(monkeypatch):
    monkeypatch.setenv("PATH", "")
    infos = {info.name: info for info in toolkit.list_backends()}
    assert infos["z3"].installed and infos["z3"].version
    assert (infos["exec:cadical"].installed, infos["exec:cadical"].how_to_get) == (
        False,
        "apt install cadical",
    )
    assert "cryptogram" not in infos["search"].kinds
