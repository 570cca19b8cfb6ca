"""Exports of version 2, as they were first written. They are never edited."""

import shutil

import pytest
from helpers import FROZEN

import toolkit
from toolkit.core.settings import Settings
from toolkit.inputs.batches import Entry
from toolkit.inputs.sources import load
from toolkit.jobs.export.export import Request, export_batch

EXPORTS = FROZEN / "exports-2"


@pytest.mark.parametrize(
    ("name", "text", "optimum"),
    [
        ("best.wcnf", "4 + 4 = 8", 8),
        ("least.opb", "1 + 1 = 2", 2),
        ("sum.smt2", "89 + 9 = 98", None),
        ("cipher.cnf", "COT", None),
    ],
)
def test_a_model(name, text, optimum):
    result = toolkit.decode(EXPORTS / name, EXPORTS / f"{name}.answer")
    assert (result.solutions[0].text, result.value) == (text, optimum)


def test_uniqueness():
    result = toolkit.decode(EXPORTS / "uniqueness.cnf.gz", "s UNSATISFIABLE")
    assert (result.verdict, result.solutions[0].text) == ("unique", "89 + 9 = 98")


def test_a_family_is_known_by_its_index(tmp_path):
    folder = shutil.copytree(EXPORTS / "family", tmp_path / "family", copy_function=shutil.copyfile)
    export_batch([Entry(1, load("A = 1"))], Request(Settings(), folder), lambda member: None)
    assert sorted(path.name for path in folder.iterdir()) == ["0001.cnf", "index.csv"]
