import csv
import signal
import sys

import pytest
from helpers import SEND, TWO, eventually, json_lines, start

import toolkit
from toolkit import Result, Solution
from toolkit.jobs.compare.judging import faults, standings
from toolkit.jobs.compare.records import Run


def test_a_folder_with_repeats_a_plot_and_csv(tmp_path):
    (folder := tmp_path / "puzzles").mkdir()
    (folder / "a.txt").write_text("-A + B = 7")
    (folder / "b.jsonl").write_text('{"id": "=$x^$", "puzzle": "XY", "register": ["to", "at"]}\nbad\n')
    plot, table = tmp_path / "plot.svg", tmp_path / "runs.csv"
    comparison = toolkit.compare(
        folder, backends=["z3", "search"], repeat=2, task="all", plot=plot, csv=table, jobs=2
    )
    assert comparison.agree and "b.jsonl, line 2" in comparison.errors[0]
    assert [(run.backend, run.status, run.count) for run in comparison.runs] == [
        *[("z3", "ok", 3)] * 2,
        *[("search", "ok", 3)] * 2,
        *[("z3", "ok", 2)] * 2,
        ("search", "unsupported", None),
    ]
    assert all(run.encode_seconds + run.solve_seconds <= run.seconds for run in comparison.runs[:6])
    assert "z3, colouring" in plot.read_text()
    rows = list(csv.DictReader(table.read_text().splitlines()))
    assert (rows[0]["puzzle"], rows[4]["id"], rows[0]["seed"]) == ("'-A + B = 7", "'=$x^$", "0")


def test_each_failure_costs_only_its_own_run(fake_solver, tmp_path):
    hog = f"exec '{sys.executable}' -c 'import time; x = b\"x\" * (400 << 20); time.sleep(60)'"
    bodies = {"sleep 60": "timeout", "kill -SEGV $$": "error", "echo s UNSATISFIABLE": "wrong", hog: "memout"}
    backends = ["glucose42", *map(fake_solver, bodies)]
    comparison = toolkit.compare(
        SEND, backends=backends, timeout=4, memory=300, jobs=2, plot=tmp_path / "p.png"
    )
    assert [run.status for run in comparison.runs] == ["ok", *bodies.values()]
    assert not comparison.agree
    assert [(line.rank, line.par2 == 8) for line in comparison.summary] == [(1, False), *[(None, True)] * 4]
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")


def found(*digits, complete=True, **fields):
    solutions = tuple(Solution("", {"A": digit}) for digit in digits)
    return Result(kind="alphametic", count=len(digits), complete=complete, solutions=solutions, **fields)


@pytest.mark.parametrize(
    ("results", "expected", "wrong"),
    [
        ([found(1, 2, complete=False), found(3, 4, complete=False)], None, [False, False]),
        ([found(), found()], 0, [False, False]),
        ([found(), found(1, complete=False)], None, [True, False]),
        ([found(1), found(1, 2, complete=False)], None, [True, False]),
        ([found(1), found(2)], None, [True, True]),
        ([found(1, goal="min", value=5), found(2, goal="min", value=4)], None, [True, False]),
        ([found(1), found(1, complete=False)], 2, [True, False]),
        ([found(1, 2)], 1, [True]),
    ],
)
def test_who_is_convicted(results, expected, wrong):
    assert list(map(bool, faults(results, expected))) == wrong


def test_par2_takes_medians_and_doubles_the_limit():
    def runs(backend, *puzzles):
        common = {"puzzle": "", "id": None, "backend": backend, "encoding": "cnf", "repeat": 1}
        return [
            Run(number=number, seconds=seconds, status="ok" if seconds else "timeout", **common)
            for number, times in enumerate(puzzles)
            for seconds in times
        ]

    table = standings(runs("a", [1, 2, 9], [None, None, 1]) + runs("b", [5, 5, 5], [6, 6, 6]), timeout=10)
    assert [(x.backend, x.rank, x.solved, x.par2, x.relative) for x in table] == [
        ("b", 1, 2, 5.5, 1),
        ("a", 2, 1, 11, 2),
    ]


def test_ctrl_c_keeps_the_finished_runs(fake_solver, tmp_path):
    hanging = fake_solver(f"touch '{tmp_path}/started'; sleep 600")
    process = start("compare", TWO, "-b", "z3", "-b", hanging, "--json", "--timeout", 600)
    eventually((tmp_path / "started").exists)
    process.send_signal(signal.SIGINT)
    (comparison,) = json_lines(process.communicate()[0])
    assert ([run["backend"] for run in comparison["runs"]], process.returncode) == (["z3"], 130)
