"""What a run is charged for, and what the report says of it. Nothing here depends on the machine's speed."""

import gzip
from dataclasses import replace

import pytest
from helpers import SEND, TWO, needs_package, posix_only
from own_encodings import SUMS, losing, saved

import toolkit
from toolkit.core.settings import Settings
from toolkit.inputs.sources import load
from toolkit.jobs.compare.results import Run
from toolkit.jobs.compare.runner import Trial, timed_run
from toolkit.jobs.compare.summary import as_latex, as_markdown

MODEL = "print('s SATISFIABLE\\nv 1 2 0')"


@posix_only
def test_an_outside_solver_is_charged_for_itself_alone(fake_solver, tmp_path):
    """Our copy of these clauses takes more than the limit."""
    (file := tmp_path / "large.cnf").write_text("p cnf 2 400000\n" + "1 2 0\n" * 400_000)
    small = fake_solver("printf 's SATISFIABLE\\nv 1 2 0\\n'")
    (run,) = toolkit.compare(file, backends=[small], memory=25).runs
    assert (run.status, run.encode_seconds) == ("ok", 0) and 0 < run.peak_megabytes < 25


@posix_only
def test_its_own_memory_and_processor_time_count(fake_solver):
    works = fake_solver.python(f"x = b'x' * (90 << 20)\nwhile time.process_time() < 0.3: pass\n{MODEL}")
    waits = fake_solver.python(f"time.sleep(0.4); {MODEL}")
    worked, waited = toolkit.compare("p cnf 2 1\n1 2 0\n", backends=[works, waits], jobs=2).runs
    assert worked.cpu_seconds >= 0.3 and worked.peak_megabytes > 90 > waited.peak_megabytes
    assert waited.seconds >= 0.4 > waited.cpu_seconds


def test_a_built_in_solver_does_not_inherit_the_callers_peak():
    ballast = b"x" * (300 << 20)
    (run,) = toolkit.compare(SEND, backends=["glucose42"]).runs
    assert 5 < run.peak_megabytes < len(ballast) >> 20 and run.cpu_seconds is not None


@pytest.mark.parametrize(
    ("data", "as_it_is"), [(b"c mine\np cnf 2 1\n2   1\n0\n", True), (b"p cnf 2 1\n2 1 0\n%\n0\n", False)]
)
def test_a_file_goes_to_a_solver_as_it_is_if_it_is_standard(data, as_it_is, fake_solver, tmp_path):
    (file := tmp_path / "f.cnf.gz").write_bytes(gzip.compress(data))
    keep = f"Path({str(tmp_path / 'seen')!r}).write_bytes(Path(sys.argv[1]).read_bytes())"
    assert toolkit.compare(file, backends=[fake_solver.python(f"{keep}; {MODEL}")]).runs[0].status == "ok"
    assert (tmp_path / "seen").read_bytes() == (data if as_it_is else b"p cnf 2 1\n2 1 0\n")


def test_a_solver_that_a_worker_lacks_is_an_error():
    backend = "exec:no-such-solver"
    run = Run(number=1, puzzle=SEND, id=None, backend=backend, encoding="cnf", repeat=1)
    assert (
        timed_run(Trial(run, load(SEND), Settings(backend=backend, timeout=60), 1000)).run.status == "error"
    )


def test_a_wrong_encoding_does_not_convict_its_solver(tmp_path):
    file = saved(tmp_path, losing(("M", 1)))
    comparison = toolkit.compare(SEND, backends=["glucose42"], encodings=["order", file], jobs=2)
    assert [(x.encoding, x.rank, x.wrong) for x in comparison.summary] == [
        ("order", 1, False),
        (str(file), None, True),
    ]


def test_a_run_file_knows_an_encoding_by_its_text(tmp_path):
    def lines_after(code, name):
        encodings = [saved(tmp_path, code, name=name)]
        toolkit.compare(TWO, backends=["glucose42"], encodings=encodings, output=tmp_path / "runs.jsonl")
        return len((tmp_path / "runs.jsonl").read_bytes().splitlines())

    assert [lines_after(SUMS, "a.py"), lines_after(SUMS, "b.py"), lines_after(SUMS + "#", "a.py")] == [
        1,
        1,
        2,
    ]


@needs_package("ortools")
def test_a_run_file_knows_an_encodings_neighbours(tmp_path):
    file = saved(tmp_path, "from helper import encode")
    statuses = []
    for code in (SUMS, "def encode(puzzle):\n    return 1 / 0"):
        saved(tmp_path, code, name="helper.py")
        comparison = toolkit.compare(TWO, backends="glucose42", encodings=[file], output=tmp_path / "r.jsonl")
        statuses.append(comparison.runs[0].status)
    assert statuses == ["ok", "error"] and "helper.py, line 2" in comparison.runs[0].detail
    with pytest.raises(toolkit.PuzzleError, match="is a run file"):
        toolkit.compare(tmp_path / "r.jsonl")


@pytest.mark.parametrize("name", ["runs.jsonl", "runs.ndjson"])
def test_a_run_file_in_the_folder_is_no_batch(tmp_path, name):
    (tmp_path / "two.txt").write_text(TWO)
    for _ in range(2):
        comparison = toolkit.compare(tmp_path, backends="glucose42", output=tmp_path / name)
        assert len(comparison.runs) == 1 and not comparison.errors


def test_an_encoding_is_ranked_on_the_puzzles_that_it_takes(tmp_path):
    encodings = [saved(tmp_path, SUMS), "order"]
    comparison = toolkit.compare([TWO, "AB * C = DE"], backends="glucose42", encodings=encodings)
    assert [(line.rank, line.solved, line.puzzles) for line in comparison.summary] == [(1, 1, 1), (1, 2, 2)]


def test_the_report_and_its_files(tmp_path):
    table, plot = tmp_path / "table.md", tmp_path / "plot.pdf"
    comparison = toolkit.compare(SEND, backends=["cpsat", "glucose42"], table=table, plot=plot, jobs=2)
    assert plot.read_bytes().startswith(b"%PDF")
    for said in ("pruned first", "without its presolve", "2 unchecked", "| time-outs |", "| peak MB |"):
        assert said in table.read_text("utf-8")
    line = replace(comparison.summary[0], backend="exec:a_b --x 5% & | \\input{f}\n<b>")
    odd = replace(comparison, summary=(line,), virtual_best=())
    assert r"| exec:a\_b --x 5% \& \| \\input{f}\\n\<b\> |" in as_markdown(odd)
    assert r"exec:a\_b -{}-x 5\% \& \textbar{} {\textbackslash}input\{f\}{\textbackslash}n" in as_latex(odd)
