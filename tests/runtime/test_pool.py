import json
import socket
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest
from helpers import EXAMPLES, WINE, eventually, json_lines, needs_package, run

import toolkit
from toolkit.runtime.pool import Pool

not_on_wine = pytest.mark.skipif(WINE, reason="under Wine, Dask neither listens nor gives up connecting")
WORDS = "oak ash elm tree trees forest leaf root seed pine alder cedar larch aspen"


def test_outcomes_keep_their_order_and_few_tasks_are_in_flight():
    made = []

    def tasks():
        for number in range(200):
            made.append(number)
            yield partial(lambda n: time.sleep(n % 3 / 1000) or n, number)

    for expected, outcome in enumerate(Pool(jobs=2).run(tasks())):
        assert outcome == expected and len(made) - outcome <= 16
    assert len(made) == 200


@pytest.fixture
def cluster(tmp_path):
    """A real scheduler and two workers, on loopback."""

    def launch(program, *arguments):
        command = [
            sys.executable,
            "-m",
            f"distributed.cli.dask_{program}",
            "--host",
            "127.0.0.1",
            "--no-dashboard",
        ]
        command += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", str(where), *arguments]
        processes.append(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))

    processes, where = [], tmp_path / "scheduler.json"
    try:
        launch("scheduler", "--port", "0")
        eventually(lambda: where.exists() and where.read_text().strip().endswith("}"))
        for _ in range(2):
            launch("worker", "--nthreads", "1", "--no-nanny", "--local-directory", str(tmp_path))
        yield json.loads(where.read_text())["address"], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@not_on_wine
@needs_package("distributed")
def test_a_cluster_that_loses_a_worker_gives_the_same_results(cluster, tmp_path):
    address, workers = cluster
    from distributed import Client

    with Client(address) as client:
        client.wait_for_workers(2, timeout=90)
    batch = tmp_path / "many.jsonl"
    batch.write_text((EXAMPLES / "sums.jsonl").read_text() * 8 + "not json\n")
    process = subprocess.Popen(
        [sys.executable, "-m", "toolkit", "solve", batch, "--json", "--scheduler", address],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    eventually(lambda: psutil.Process(workers[0].pid).children())  # it is at work
    assert process.poll() is None
    workers[0].kill()
    *results, bad = json_lines(process.communicate(timeout=120)[0])
    assert [(r["id"], r["verdict"]) for r in results] == [
        (x["id"], "unique") for x in json_lines(batch.read_text()[:-9])
    ]
    assert (bad["line"], process.returncode) == (97, 2)

    assert list(toolkit.generate_sums(WORDS, scheduler=address)) == list(toolkit.generate_sums(WORDS))
    comparison = toolkit.compare("A + A = B", backends=["z3", "glucose42"], scheduler=address)
    assert [each.status for each in comparison.runs] == ["ok", "ok"]


@not_on_wine
@pytest.mark.parametrize("scheme", ["nonsense", "tcp"])
def test_a_bad_address_is_one_line(scheme):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"{scheme}://127.0.0.1:{deaf.getsockname()[1]}"
        done = run("solve", EXAMPLES / "sums.jsonl", "--scheduler", address)
    assert done.returncode == 2 and done.stderr.count("\n") == 1 and "scheduler" in done.stderr
