import csv

import pytest
from helpers import SEND, TWO, eventually, interrupt, json_lines, needs_package, start

import toolkit
from toolkit import PuzzleError, Result, Solution
from toolkit.jobs.compare import plots
from toolkit.jobs.compare.cross_check import faults, findings_in
from toolkit.jobs.compare.results import Comparison, Finding, Run, standings, virtual_best


def test_a_folder_with_repeats_a_plot_and_csv(tmp_path):
    (folder := tmp_path / "puzzles").mkdir()
    (folder / "a.txt").write_text("-A + B = 7")
    (folder / "b.jsonl").write_text('{"id": "=$x^$", "puzzle": "XY", "register": ["to", "at"]}\nbad\n')
    plot, table = tmp_path / "plot.svg", tmp_path / "runs.csv"
    comparison = toolkit.compare(
        folder, backends=["z3", "glucose42"], repeat=2, task="all", plot=plot, csv=table, jobs=2
    )
    assert comparison.agree and "b.jsonl, line 2" in comparison.errors[0]
    assert [(run.backend, run.status, run.count) for run in comparison.runs] == [
        *[("z3", "ok", 3)] * 2,
        *[("glucose42", "ok", 3)] * 2,
        *[("z3", "ok", 2)] * 2,
        *[("glucose42", "ok", 2)] * 2,
    ]
    assert all(run.encode_seconds + run.solve_seconds <= run.seconds for run in comparison.runs[:6])
    assert "z3, colouring" in plot.read_text("utf-8")
    rows = list(csv.DictReader(table.read_text("utf-8").splitlines()))
    assert (rows[0]["puzzle"], rows[4]["id"], rows[0]["seed"]) == ("'-A + B = 7", "'=$x^$", "0")


def test_each_failure_costs_only_its_own_run(fake_solver, tmp_path):
    hog = 'x = b"x" * (400 << 20); time.sleep(60)'
    bodies = {
        "time.sleep(60)": "timeout",
        "os.abort()": "error",
        "print('s UNSATISFIABLE')": "wrong",
        hog: "memout",
    }
    backends = ["glucose42", *map(fake_solver.python, bodies)]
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


def counted(count):
    return Result(kind="alphametic", count=count, complete=True)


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
        ([found(1, 2), counted(2)], None, [False, False]),
        ([found(1, 2), counted(1)], None, [False, True]),
        ([found(1, 2), counted(3)], None, [False, True]),
        ([found(), counted(3)], None, [False, True]),
        ([counted(2), counted(3)], None, [True, True]),
    ],
)
def test_who_is_convicted(results, expected, wrong):
    assert list(map(bool, faults(list(map(findings_in, results)), expected))) == wrong


def test_solutions_that_were_not_checked_to_differ_convict_no_one():
    def stored(count, *solutions):
        return [Finding(count=count, complete=True, solutions=solutions)]

    right = findings_in(found(1, 2))
    first, second = right[0].solutions
    assert list(map(bool, faults([right, stored(3, first, second, first)], None))) == [False, True]
    assert list(map(bool, faults([right, stored(99, first, second)], None))) == [False, True]
    assert faults([stored(99, first), stored(99, second)], None) == [None, None]


@needs_package("ortools")
def test_helper_variables_make_no_disagreement():
    comparison = toolkit.compare(
        "AB + B = BA", backends=["cpsat", "glucose42"], encodings=["order"], at_most_one=["seqcounter"]
    )
    assert comparison.agree and [run.verdict for run in comparison.runs] == ["unique"] * 2


def runs(backend, *puzzles, **fields):
    common = {"puzzle": "", "id": None, "backend": backend, "encoding": "cnf", "repeat": 1}
    return [
        Run(number=number, seconds=seconds, **{"status": "ok" if seconds else "timeout", **common, **fields})
        for number, times in enumerate(puzzles)
        for seconds in times
    ]


TIMED = runs("a", [1, 2, 9], [None, None, 1]) + runs("b", [5, 5, 5], [6, 6, 6])


def test_par2_is_the_mean_over_runs_and_doubles_the_limit():
    assert [(x.backend, x.rank, x.solved, x.timeouts, x.par2) for x in standings(TIMED, timeout=10)] == [
        ("b", 1, 2, 0, 5.5),
        ("a", 2, 1, 2, pytest.approx((1 + 2 + 9 + 20 + 20 + 1) / 6)),
    ]


def test_one_hang_in_three_seeds_shows():
    steady, hanging = standings(runs("hanging", [1, 1, None]) + runs("steady", [2, 2, 2]), timeout=10)
    assert (steady.backend, hanging.timeouts, hanging.relative) == ("steady", 1, pytest.approx(22 / 3 / 2))


def test_the_virtual_best_takes_each_puzzles_best_mean_and_no_convicts():
    liar = runs("liar", [0.1], [0.1]) + runs("liar", [0.1], encoding="order", status="wrong")
    (best,) = virtual_best(TIMED + liar, timeout=10)
    assert (best.solved, best.par2, best.relative, best.rank) == (2, (4 + 6) / 2, 5 / 5.5, None)
    assert virtual_best(runs("a", [1]) + runs("b", [None], status="unsupported"), timeout=10) == []


def test_the_scatter_plot_has_the_best_two_with_the_unsolved_at_the_edge():
    from matplotlib.figure import Figure

    timed = runs("slow", [None], [None]) + TIMED
    context = {"agree": True, "task": "first", "memory": 1, "seed": 0, "prune": True, "errors": ()}
    summary = standings(timed, timeout=10)
    axes = Figure().subplots()
    plots.scatter(
        axes, Comparison(**context, machine={}, versions={}, timeout=10, summary=summary, runs=timed)
    )
    points = {line.get_label(): line.get_xydata().tolist() for line in axes.lines}
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("b, cnf", "a, cnf")
    assert (points["a, cnf is quicker: 1"], points["b, cnf is quicker: 1"]) == ([[5, 2]], [[6, 10]])


def test_seeds_and_at_most_one_reach_the_solver(fake_solver, tmp_path):
    (seen := tmp_path / "seen").mkdir()
    keep = f"Path({str(seen)!r}, str(os.getpid())).write_bytes(Path(sys.argv[1]).read_bytes())"
    backends = [fake_solver.python(f"{keep}; print('s UNKNOWN')"), "z3"]
    comparison = toolkit.compare(TWO, backends=backends, at_most_one=["ladder", "bitwise"], seeds=2, seed=5)
    assert [(run.at_most_one, run.seed) for run in comparison.runs] == [
        (method, seed) for method in ("bitwise", "ladder", None) for seed in (5, 6)
    ]
    assert len({path.read_bytes() for path in seen.iterdir()}) == 4 and len(comparison.summary) == 3


@needs_package("pyganak")
def test_a_counter_is_compared_on_counting():
    comparison = toolkit.compare(TWO, backends=["ganak", "glucose42"], task="all")
    assert [(run.status, run.count) for run in comparison.runs] == [("ok", 7)] * 2
    with pytest.raises(PuzzleError, match="--task all"):
        toolkit.compare(TWO, backends=["ganak"])


@pytest.mark.parametrize(
    ("outputs", "cause"),
    [
        ({"csv": "b.jsonl"}, "also an input"),
        ({"output": "b.jsonl"}, "also an input"),
        ({"csv": "words"}, "also an input"),
        ({"csv": "x.png", "plot": "./x.png"}, "two outputs"),
        ({"scatter": "x.png", "output": "runs.jsonl"}, "needs two"),
        ({"scatter": "x.gif"}, "a .png, .svg or .pdf"),
        ({"table": "x.html"}, "a .tex or an .md"),
    ],
)
def test_a_bad_output_is_refused_before_any_run(outputs, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    inputs = {"b.jsonl": '{"puzzle": "XY Z"}', "words": "to a"}
    for name, text in inputs.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(PuzzleError, match=cause):
        toolkit.compare(tmp_path, backends=["z3"], register=tmp_path / "words", **outputs)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == inputs


def test_ctrl_c_keeps_the_finished_runs(fake_solver, tmp_path):
    hanging = fake_solver.python(f"Path({str(tmp_path / 'started')!r}).touch(); time.sleep(600)")
    process = start("compare", TWO, "-b", "glucose42", "-b", hanging, "--json", "--timeout", 600)
    eventually((tmp_path / "started").exists)
    interrupt(process)
    (comparison,) = json_lines(process.communicate()[0])
    assert ([run["backend"] for run in comparison["runs"]], process.returncode) == (["glucose42"], 130)
