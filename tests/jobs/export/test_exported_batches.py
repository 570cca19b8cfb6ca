import csv
import json

import pytest
from helpers import SEND, TWO, json_lines, run

import toolkit
from toolkit import PuzzleError
from toolkit.core.settings import Settings
from toolkit.inputs.batches import read_input
from toolkit.inputs.sources import load
from toolkit.jobs.export.export import Request, export_batch


def batch(tmp_path, *records):
    (path := tmp_path / "b.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def family(path, folder, **choices):
    export_batch(read_input(path, load("")), Request(Settings(), folder, **choices), lambda member: None)
    with (folder / "index.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_file_for_each_puzzle_and_an_index(tmp_path):
    records = [
        {"puzzle": TWO, "id": "=../Two é", "expect": {"count": 7}},
        {"puzzle": "A +"},
        {"puzzle": SEND},
    ]
    two, bad, send = family(batch(tmp_path, *records), folder := tmp_path / "family")
    assert sorted(path.name for path in folder.iterdir()) == ["0001-Two.cnf", "0003.cnf", "index.csv"]
    assert (two["id"], two["count"], send["count"], bad["file"]) == ("'=../Two é", "7", "", "")
    assert bad["error"] and not two["error"]
    text = (folder / send["file"]).read_bytes().decode()
    assert text == toolkit.export(SEND) and f"\np cnf {send['variables']} {send['constraints']}\n" in text


def test_a_grid_gets_16_files_and_no_count(tmp_path):
    path = batch(tmp_path, {"puzzle": "L=-U", "expect": {"count": 16}})
    rows = family(path, tmp_path / "family", format="opb.gz")
    assert (len(rows), rows[0]["file"], rows[0]["count"]) == (16, "0001-plain-0-max.opb.gz", "")


def test_only_an_earlier_family_is_replaced_and_only_by_one(tmp_path):
    folder = tmp_path / "family"
    family(batch(tmp_path, {"puzzle": SEND}, {"puzzle": TWO}), folder)
    family(batch(tmp_path, {"puzzle": TWO}), folder, format="wcnf")
    with pytest.raises(PuzzleError, match="left as it was"):
        family(batch(tmp_path, {"puzzle": "A +"}), folder)
    (folder / "times.txt").write_text("mine")
    with pytest.raises(PuzzleError, match=r"times\.txt is no part"):
        family(batch(tmp_path, {"puzzle": TWO}), folder)
    assert sorted(path.name for path in folder.iterdir()) == ["0001.wcnf", "index.csv", "times.txt"]
    (folder / "index.csv").write_text("file\n0001.wcnf\ntimes.txt\n")
    with pytest.raises(PuzzleError, match="left alone"):
        family(batch(tmp_path, {"puzzle": TWO}), folder)


def test_the_command(tmp_path):
    path = batch(tmp_path, {"puzzle": SEND, "id": 7}, {"puzzle": "A +"})
    done = run("export", path, "-o", tmp_path / "family", "--json")
    good, bad = json_lines(done.stdout)
    assert (done.returncode, good, bad["line"]) == (2, {"id": 7, "line": 1, "files": ["0001-7.cnf"]}, 2)
    assert "written to a folder" in run("export", path, "-o", tmp_path / "all.cnf").stderr
    assert run("export", batch(tmp_path, {"puzzle": SEND})).stdout == toolkit.export(SEND)
    assert "also an input" in run("export", path, "--format", "dimacs", "-o", path).stderr
