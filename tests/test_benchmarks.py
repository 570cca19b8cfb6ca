"""The benchmarks reach past the public API, so a renaming could break them unseen. Nothing is timed."""

from importlib import import_module
from pathlib import Path

import pytest
from helpers import SEND, needs_package


@pytest.fixture
def benchmarks(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).resolve().parents[1] / "benchmarks")
    return import_module("run")


@needs_package("ortools")
@pytest.mark.parametrize("part", ["sums", "clauses", "at-most-one", "proofs", "cubes"])
def test_a_part_runs_on_a_batch(benchmarks, part):
    assert len(list(benchmarks.PARTS[part]([{"puzzle": SEND}]))) > 1


@needs_package("ortools")
def test_growth_is_measured_and_drawn(benchmarks, tmp_path, monkeypatch):
    growth = benchmarks.growth
    monkeypatch.setattr(growth, "PUZZLES", dict.fromkeys(growth.PUZZLES, 1))
    monkeypatch.setattr(growth, "PLAN", {"sums": ([5], "", ["order"]), "mutilated": ([4], "", ["cover"])})
    growth.plot(rows := list(growth.measure(growth.PLAN)), tmp_path / "plot.png")
    assert [row["size"] for row in rows] == [5, 4] and (tmp_path / "plot.png").exists()


@needs_package("ortools")
@needs_package("xcover")
def test_the_races_with_xcover_run(benchmarks):
    assert [row["solutions"] for row in benchmarks.peers.covers({"two": "a b\na\nb\na b"})] == ["2"]
    assert [row["puzzles"] for row in benchmarks.peers.registers(["XYZ XYW"], "cat\ncar\ndog")] == [1, 1]
