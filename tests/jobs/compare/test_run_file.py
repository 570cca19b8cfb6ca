"""The run file, from which a comparison resumes."""

import json
import subprocess

import pytest
from helpers import FROZEN, eventually, interrupt, json_lines, posix_only, start

import toolkit
from toolkit import PuzzleError
from toolkit.jobs.compare import compare

SAMPLE = FROZEN / "runs-v1"
STORED = (SAMPLE / "runs.jsonl").read_bytes()
FIRST, *_, LAST = STORED.splitlines(keepends=True)


def resumed(path, data=None, **changes):
    if data is not None:
        path.write_bytes(data)
    arguments = {"backends": ["glucose42"], "seeds": 2, "task": "all", **changes}
    return toolkit.compare([SAMPLE / "batch.jsonl", SAMPLE / "own.cnf"], output=path, **arguments)


def test_the_frozen_sample_is_only_reported_again(tmp_path, monkeypatch):
    monkeypatch.setattr(compare, "timed_run", None)
    path = tmp_path / "runs.jsonl"
    for data in (STORED, b"\xef\xbb\xbf" + STORED.replace(b"\n", b"\r\n"), STORED.replace(b"\n", b"\r")[:-1]):
        comparison = resumed(path, data, plot=tmp_path / "again.svg")
        assert [run.count for run in comparison.runs] == [7, 7, 2, 2, 4, 4] and comparison.agree
        assert path.read_bytes() == data.removesuffix(b"\n") + b"\n"
    assert sorted(run.seconds for run in comparison.runs) == sorted(x["seconds"] for x in json_lines(STORED))
    assert comparison.machine == json_lines(LAST)[0]["machine"]


def test_the_frozen_sample_of_version_2(tmp_path, monkeypatch):
    monkeypatch.setattr(compare, "timed_run", None)
    data = (FROZEN / "runs-v2" / "runs.jsonl").read_bytes()
    comparison = resumed(tmp_path / "runs.jsonl", data, check_proofs=True)
    assert [(run.count, run.proof) for run in comparison.runs] == [(x, "valid") for x in (7, 7, 2, 2, 4, 4)]
    assert {(run.cpu_seconds, run.peak_megabytes) for run in comparison.runs} == {
        (line["cpu_seconds"], line["peak_megabytes"]) for line in json_lines(data)
    }
    assert not any("version 1" in note for note in comparison.notes)


def test_old_and_new_times_are_said_to_be_mixed(tmp_path):
    comparison = resumed(tmp_path / "runs.jsonl", STORED.removesuffix(LAST))
    assert "5 runs are from version 1 of the run file, mixed" in comparison.notes[-1]


def test_a_run_is_done_again_to_check_its_proof(tmp_path):
    first, *others = (FROZEN / "runs-v2" / "runs.jsonl").read_bytes().splitlines(keepends=True)
    unchecked = first.replace(b'"valid"', b'"unchecked"').replace(b'"dratify"', b"null")
    comparison = resumed(tmp_path / "runs.jsonl", b"".join([unchecked, *others]), check_proofs=True)
    assert {run.proof for run in comparison.runs} == {"valid"}


@pytest.mark.parametrize("status", ["error", "unsupported"])
def test_a_run_whose_solver_was_missing_is_done_again(status, tmp_path):
    failure = {"status": status, "seconds": None, "findings": [], "detail": "the backend x is not installed"}
    data = STORED.removesuffix(LAST) + json.dumps(json.loads(LAST) | failure).encode()
    assert {run.status for run in resumed(tmp_path / "runs.jsonl", data).runs} == {"ok"}


def test_stored_runs_are_judged_with_the_rest(tmp_path):
    comparison = resumed(tmp_path / "runs.jsonl", STORED.replace(b'[{"count": 7', b'[{"count": 6', 1))
    assert [run.status for run in comparison.runs[:2]] == ["wrong", "ok"]


def test_a_text_that_was_read_as_another_puzzle_is_run_again(tmp_path):
    misread = STORED.replace(b"= FOUR", b"= FOOR").replace(b'[{"count": 7', b'[{"count": 6', 1)
    comparison = resumed(tmp_path / "runs.jsonl", misread)
    assert comparison.agree and len(json_lines((tmp_path / "runs.jsonl").read_bytes())) == 8


@pytest.mark.parametrize("torn", [LAST[:5], LAST[:-9] + b"\0\0"], ids=["early", "zeros"])
def test_a_line_that_was_cut_short_is_run_again(torn, tmp_path):
    kept = STORED.removesuffix(LAST)
    assert len(resumed(path := tmp_path / "runs.jsonl", kept + torn).runs) == 6
    assert path.read_bytes().startswith(kept) and len(json_lines(path.read_bytes())) == 6


def test_a_puzzle_with_other_options_is_another_puzzle(tmp_path):
    comparison = resumed(tmp_path / "runs.jsonl", STORED, seeds=1, given={"O": 4})
    assert comparison.runs[0].count == 1  # 734 + 734 = 1468


@pytest.mark.parametrize(
    ("data", "changes", "cause"),
    [
        (b"my notes", {}, "line 1 is not a run"),
        (b'{"puzzle": "A + A = B"}\n', {}, "line 1 is not a run"),
        (FIRST + LAST[:40] + b"\n" + LAST[:40], {}, "line 2 is not a run"),
        (FIRST.replace(b'"version": 1', b'"version": 3'), {}, "version 3"),
        (FIRST.replace(b'"ok"', b'"fine"'), {}, "status is missing or damaged"),
        (FIRST.replace(b'"seconds": ', b'"seconds": -'), {}, "seconds is missing or damaged"),
        (FIRST.replace(b'"complete": true', b'"complete": "no"'), {}, "complete is missing or damaged"),
        (FIRST, {"timeout": 5}, "timeout 60"),
        (FIRST, {"prune": False}, "prune True"),
    ],
    ids=range(9),
)
def test_a_file_that_cannot_resume_is_left_alone(data, changes, cause, tmp_path):
    with pytest.raises(PuzzleError, match=cause):
        resumed(path := tmp_path / "runs.jsonl", data, **changes)
    assert path.read_bytes() == data


@pytest.mark.parametrize(
    "stop", [interrupt, pytest.param(subprocess.Popen.terminate, marks=posix_only), subprocess.Popen.kill]
)
def test_a_stopped_comparison_goes_on_from_where_it_was(stop, fake_solver, tmp_path):
    calls = tmp_path / "calls"
    backend = fake_solver.python(f"""
with open({str(calls)!r}, "a") as file:
    file.write("x")
if os.path.getsize({str(calls)!r}) == 2:
    time.sleep(600)
print("s UNSATISFIABLE")""")
    (folder := tmp_path / "formulas").mkdir()
    for name in ("a.cnf", "the same.cnf"):
        (folder / name).write_text("p cnf 1 2\n1 0\n-1 0\n")
    path = folder / "runs.jsonl"
    process = start("compare", folder, "-b", backend, "-o", path)
    eventually(lambda: calls.exists() and calls.read_text() == "xx")
    with pytest.raises(PuzzleError, match="another comparison"):
        toolkit.compare(folder, backends=[backend], output=path)
    stop(process)
    process.communicate()
    (before,) = json_lines(path.read_bytes())
    comparison = toolkit.compare(folder, backends=[backend], output=path)
    assert [run.verdict for run in comparison.runs] == ["none"] * 2 and not comparison.errors
    assert (comparison.runs[0].seconds, calls.read_text()) == (before["seconds"], "xxx")
