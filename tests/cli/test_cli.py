import os
import subprocess
import sys

import pytest
from helpers import COMMAND, ENDLESS, EXAMPLES, SEND, TWO, json_lines, posix_only, run

import toolkit


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        ([SEND], 0, "+  MORE      +  1085"),
        ([TWO, "--all"], 0, "W: 3, 6, 4 or 2"),
        ([TWO, "--require-unique"], 1, "at least 2"),
        ([TWO, "--count", "--given", "t = 7, O=4"], 0, "exactly one"),
        (["ABCDEF + GHIJK = L"], 1, "too many letters"),
        ([ENDLESS["puzzle"], "--base", 36, "--count", "--timeout", 1], 3, "ran out"),
        (["--", "-A + 9 = 2"], 0, "A=7"),
        ([EXAMPLES / "mill.in", "--format", "codingame"], 0, "lantern.\nA -> "),
        ([EXAMPLES / "dominoes.dlx"], 0, "differ in the options"),
        (["XY [bold]", "--register", EXAMPLES / "mill.in"], 1, "XY [bold]"),
    ],
)
def test_solve(arguments, code, said):
    done = run("solve", *arguments)
    assert (done.returncode, said in done.stdout) == (code, True), done.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "missing.txt"], "no such file"),
        (["solve", "missing.ndjson"], "no such file"),
        (["solve", "."], "directory"),
        (["solve", "-A + 9 = 2"], "needs --"),
        (["solve", SEND, "--limit", "many"], "--limit"),
        (["solve", SEND, "--given", "M"], "LETTER=VALUE"),
        (["solve", SEND, "--format", "codingame"], "for cryptograms"),
        (["export", "AB CD"], "--register"),
        (["export", SEND, "-o", "/no/such/folder/f.cnf"], "does not exist"),
        (["verify", "nowhere"], "cannot read"),
        (["compare", SEND, "--plot", "p.gif"], ".png"),
        (["generate", "sums"], "word list"),
    ],
)
def test_bad_input_is_one_line(arguments, cause):
    done = run(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1) and cause in done.stderr


def test_json_has_the_promised_fields():
    (result,) = json_lines(run("solve", "-", "--json", "--limit", 1, stdin=TWO).stdout)
    assert {
        "kind",
        "verdict",
        "count",
        "complete",
        "solutions",
        "backend",
        "encoding",
        "seconds",
        "stats",
    } <= set(result)
    assert (result["verdict"], len(result["solutions"]), set(result["solutions"][0])) == (
        "multiple",
        1,
        {"text", "assignment"},
    )


BATCH = """{"id": 7, "puzzle": "A + A = B"}

{"puzzle": "A + A = B", "base": 10, "backend": "exec:false"}
[1]
{"puzzle": "XY", "register": "words.txt"}
{"id": "é", "puzzle": "A + = B"}
{"puzzle": "A + A = B", "version": 2}
{"puzzle": "A + A = A1", "given": {"A": 3}}
"""


@pytest.mark.parametrize(("encoding", "jobs"), [("utf-8", 1), ("utf-8-sig", 2), ("utf-16", 1)])
def test_a_bad_line_spoils_only_itself(encoding, jobs, tmp_path):
    (tmp_path / "b.jsonl").write_text(BATCH, encoding, newline="\r\n")
    done = run("solve", tmp_path / "b.jsonl", "--json", "--count", "--base", 5, "--jobs", jobs)
    outcomes = [(r.get("id"), r.get("count"), r.get("line")) for r in json_lines(done.stdout)]
    assert outcomes == [
        (7, 2, None),
        (None, 4, None),
        (None, None, 4),
        (None, None, 5),
        ("é", None, 6),
        (None, None, 7),
        (None, 0, None),
    ]
    assert done.returncode == 2 and "line 3: the key 'backend' is unknown" in done.stderr


def test_generated_lines_feed_prove_and_verify(tmp_path):
    lines = run("generate", "sums", "rainbow", "--json").stdout
    assert run("prove", "-", "-o", tmp_path / "proofs", stdin=lines).returncode == 0
    assert [v["valid"] for v in json_lines(run("verify", tmp_path / "proofs", "--json").stdout)] == [True] * 4
    (tmp_path / "proofs" / "line-0002" / "puzzle.drat").unlink()
    assert run("verify", tmp_path / "proofs").returncode == 1


def test_compare_prints_a_table_and_passes_on_warnings():
    done = run("compare", "-", "-b", "glucose42", stdin='{"puzzle": "A + A = B", "bass": 5}')
    assert (done.returncode, done.stdout.splitlines()[2].split()[:4]) == (0, ["1", "glucose42", "cnf", "1/1"])
    assert "line 1: the key 'bass' is unknown" in done.stderr


def test_uniqueness_of_nothing_writes_nothing(tmp_path):
    done = run("export", "AA + BB = AA", "--uniqueness", "-o", tmp_path / "f.cnf")
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])


def test_exports_do_not_depend_on_hash_order():
    arguments = "export", EXAMPLES / "mill.in", "--encoding", "exclusion"
    first, second = (run(*arguments, env={**os.environ, "PYTHONHASHSEED": seed}).stdout for seed in "12")
    assert first == second != ""


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
@posix_only
def test_colour_only_on_a_terminal(no_color, coloured):
    import pty

    ours, theirs = pty.openpty()
    subprocess.run(
        [*COMMAND, "solve", SEND], stdout=theirs, env={**os.environ, "NO_COLOR": no_color, "TERM": "xterm"}
    )
    assert (b"\x1b[" in os.read(ours, 4096)) == coloured
    os.close(ours)
    os.close(theirs)


def test_a_small_puzzle_loads_only_the_solver_it_needs():
    program = f"""
import sys, toolkit, toolkit.cli.main
heavy = {{"z3", "pysat", "numba", "numpy", "matplotlib", "ortools", "wordfreq"}}
def loaded(): return sorted(heavy & set(sys.modules))
print(loaded())
toolkit.solve({SEND!r}, backend="search")
print(loaded())
"""
    assert (
        subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "[]\n[]\n"
    )


def test_the_public_names():
    assert [name for name in toolkit.__all__ if not callable(getattr(toolkit, name))] == []
    with pytest.raises(AttributeError):
        toolkit.solve(SEND).verdict = "none"
