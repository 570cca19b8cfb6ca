"""Time-outs and signals never give a verdict, and leave nothing running."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from helpers import (
    ENDLESS,
    SEND,
    WINDOWS,
    eventually,
    if_installed,
    interrupt,
    is_running,
    posix_only,
    run,
    start,
)

import toolkit
from toolkit import BackendError
from toolkit.core import progress
from toolkit.core.progress import Deadline
from toolkit.runtime.worker import Worker, call

# Thirty letters above zero cannot all be below thirty, which solvers take an age to see.
PIGEONS = "; ".join(f"0 < {letter} < 30" for letter in "ABCDEFGHIJKLMNOPQRSTUVWYZÄÖÜÉÈ")


@pytest.mark.parametrize("backend", if_installed("z3", "cadical195", "kissat404", "lingeling", "search"))
def test_a_time_out_is_never_none(backend):
    result = toolkit.solve(PIGEONS, base=31, backend=backend, timeout=1)
    assert (result.verdict, result.complete, result.timed_out) == ("unknown", False, True)


def test_a_time_out_keeps_what_was_found():
    result = toolkit.solve(**ENDLESS, all=True, timeout=4)
    assert (result.verdict, result.complete, result.timed_out) == ("multiple", False, True)
    assert len({solution.text for solution in result.solutions}) == result.count


def test_an_optimum_that_is_not_proved_has_no_value(fake_solver, tmp_path):
    body = f"""
seen = Path({str(tmp_path / "seen")!r})
print("unknown" if seen.exists() else "sat\\n((A #b0001) (B #b0010))")
seen.touch()"""
    backend = fake_solver.python(body, "smt")
    result = toolkit.solve("A + A = B", maximize="B", backend=backend, prune=False).to_json()
    assert (result["verdict"], result["value"], result["best"]) == ("unknown", None, 2)


def temporary_files_in(folder):
    return {**os.environ, "TMPDIR": str(folder)}


@pytest.mark.parametrize(
    ("stop", "code"),
    [
        (interrupt, 130),
        pytest.param(subprocess.Popen.terminate, 130, marks=posix_only),
        pytest.param(subprocess.Popen.kill, 1 if WINDOWS else -9, id="kill"),
    ],
)
@pytest.mark.parametrize("backend", ["z3", "cadical195"])
def test_a_signal_leaves_no_process_or_file(stop, code, backend, tmp_path):
    process = start("solve", PIGEONS, "--base", 31, "-b", backend, env=temporary_files_in(tmp_path))
    owner = psutil.Process(process.pid)
    eventually(lambda: any(tmp_path.iterdir()))  # the worker is up; Wine's processor times do not show that
    eventually(lambda: any(child.cpu_times().user > 0.7 for child in owner.children(recursive=True)))
    children = owner.children(recursive=True)
    stop(process)
    assert (process.communicate(), process.returncode) == (("", ""), code)
    assert eventually(lambda: not any(is_running(child.pid) for child in children))
    if WINDOWS and code != 130:  # nothing outlives a kill there, so the next run clears up
        run("solve", SEND, env=temporary_files_in(tmp_path))
    assert not list(tmp_path.iterdir())


@posix_only
@pytest.mark.parametrize("backend", ["z3", "cadical195"])
def test_ctrl_c_in_a_library_call_is_a_keyboard_interrupt(backend):
    program = f"""
import toolkit
for attempt in range(2):
    try:
        print(toolkit.solve({PIGEONS!r}, base=31, backend={backend!r}).verdict)
    except KeyboardInterrupt:
        print("interrupted")
"""
    process = subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, text=True)
    for seconds in (2, 4):
        eventually(lambda seconds=seconds: psutil.Process(process.pid).cpu_times().user > seconds)
        process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=60)[0].split() == ["interrupted"] * 2


@posix_only
@pytest.mark.parametrize("backend", if_installed("ganak", "xcover"))
def test_ctrl_c_stops_a_solver_that_ignores_it(backend):
    pigeons, holes = [f"p{at}" for at in range(21)], [f"h{at}" for at in range(20)]
    cover = "\n".join([" ".join([*pigeons, "|", *holes]), *(f"{p} {h}" for p in pigeons for h in holes)])
    program = f"""
import toolkit
toolkit.solve("a\\na", kind="cover", backend={backend!r}, count=True)
print("loaded", flush=True)
try:
    print(toolkit.solve({cover!r}, kind="cover", backend={backend!r}, count=True).verdict)
except KeyboardInterrupt:
    print("interrupted")
"""
    process = subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, text=True)
    try:
        assert process.stdout.readline() == "loaded\n"
        family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
        before = sum(each.cpu_times().user for each in family)
        eventually(lambda: sum(each.cpu_times().user for each in family) > before + 1)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[0] == "interrupted\n"
        assert eventually(lambda: not any(is_running(each.pid) for each in family))
    finally:
        process.kill()


def test_a_crash_is_an_error_and_the_next_job_runs():
    with pytest.raises(BackendError, match="died: " if WINDOWS else "died: Abort"):
        call(os.abort)
    assert call(abs, -3) == 3


def test_start_up_is_allowed_for_only_until_the_first_item():
    worker = Worker()
    assert list(worker.run(map, time.sleep, [0.6], deadline=Deadline(0.5), start_up=60)) == [None]
    with pytest.raises(TimeoutError):
        list(worker.run(map, time.sleep, [0, 30], deadline=Deadline(0.5), start_up=60))
    assert not worker.alive


def test_time_that_the_caller_reserves_comes_out_of_the_limit():
    received = []
    with pytest.raises(TimeoutError):
        for item in Worker().run(range, 9, deadline=Deadline(600), reserve=lambda: 200 * len(received)):
            received.append(item)
    assert received == [0, 1, 2]


def test_a_long_list_ends_the_search_in_time_to_print_it(monkeypatch):
    monkeypatch.setattr(progress, "_REPORTING_PER_RECEIVING", 1e9)
    many = {"puzzle": "ABC < DE + FG", "base": 10, "leading_zeros": True, "backend": "search", "timeout": 600}
    listed = toolkit.solve(**many, all=True)
    assert (listed.verdict, listed.complete, listed.timed_out) == ("multiple", False, True)
    assert len(listed.solutions) == listed.count >= 10_000
    assert toolkit.solve(**many, count=True).complete


def test_a_worker_is_reused():
    assert call(os.getpid) == call(os.getpid) != os.getpid()


def test_a_time_limit_works_inside_a_pool():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(toolkit.solve, (SEND,), {"timeout": 60}).verdict == "unique"


@pytest.mark.parametrize("stop", [interrupt, subprocess.Popen.kill])
def test_what_an_outside_solver_started_goes_with_the_command(stop, fake_solver, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    # Its parent has gone by then, so no walk down the tree of processes would find the sleeper.
    sleep = "import time; time.sleep(600)"
    orphan = f"import subprocess, sys; print(subprocess.Popen([sys.executable, '-c', {sleep!r}]).pid)"
    backend = fake_solver.python(f"""
import subprocess
with open({str(tmp_path / "pid")!r}, "w") as pid:
    subprocess.run([sys.executable, "-c", {orphan!r}], stdout=pid)
Path({str(tmp_path / "started")!r}).touch()
time.sleep(600)""")
    process = start("solve", SEND, "-b", backend, env=temporary_files_in(scratch))
    eventually((tmp_path / "started").exists)
    sleeper = int((tmp_path / "pid").read_text())
    assert is_running(sleeper)
    stop(process)
    process.communicate()
    assert eventually(lambda: not is_running(sleeper))
    if stop is interrupt:
        assert not list(scratch.iterdir())
