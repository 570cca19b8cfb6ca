import json

import pytest
from helpers import SEND, json_lines, run

import toolkit
from toolkit import PuzzleError
from toolkit.inputs.batches import read_input
from toolkit.inputs.sources import load
from toolkit.jobs.reading import read_source

RECORDS = [{"id": "a", "puzzle": SEND}, {"puzzle": "É + É = B", "base": 5}]


def entries(tmp_path, data, name="batch.json", **options):
    (tmp_path / name).write_bytes(data)
    return list(read_input(tmp_path / name, load("", **options)))


@pytest.mark.parametrize("name", ["batch.json", "batch.jsonl", "batch.txt"])
@pytest.mark.parametrize(
    "data",
    [
        json.dumps(RECORDS).encode(),
        json.dumps(RECORDS, indent=2, ensure_ascii=False).replace("\n", "\r\n").encode("utf-16"),
        json.dumps(RECORDS, indent=2).encode("utf-8-sig"),
        "\n".join(json.dumps(record, indent=2) for record in RECORDS).encode(),
    ],
)
def test_a_json_document_is_a_batch(data, name, tmp_path):
    read = [(x.place, x.id, x.source.text, x.source.options.base) for x in entries(tmp_path, data, name)]
    assert read == [("entry 1", "a", SEND, 10), ("entry 2", None, "É + É = B", 5)]


def test_a_bad_entry_spoils_only_itself(tmp_path):
    read = entries(tmp_path, json.dumps([RECORDS[0], 7, {"puzzle": SEND, "base": 1}, RECORDS[1]]).encode())
    assert [entry.error is None for entry in read] == [True, False, False, True]


def test_an_array_that_is_cut_short_names_the_place(tmp_path):
    with pytest.raises(PuzzleError, match=r"batch\.json, line 8, column"):
        entries(tmp_path, json.dumps(RECORDS, indent=2).encode()[:-8])


def test_lines_keep_their_numbers(tmp_path):
    read = entries(tmp_path, b"A + A = B\r\n\r\nAB + B = BA\r\n", "sums.txt", lines=True)
    assert [(entry.line, read_source(entry.source).statement) for entry in read] == [
        (1, "A + A = B"),
        (3, "AB + B = BA"),
    ]


def test_lines_typed_in_place():
    done = run("solve", "A + A = A; A > 0\nAB + B = BA", "--lines", "--json")
    assert [result["verdict"] for result in json_lines(done.stdout)] == ["none", "unique"]


def test_one_call_takes_no_lines():
    with pytest.raises(PuzzleError, match="one puzzle"):
        toolkit.solve("A + A = B\nAB + B = BA", lines=True)


def test_a_pile_of_accents_is_refused_before_it_is_sorted():
    with pytest.raises(PuzzleError, match="line 2: more than 30 accents"):
        read_source(load("AB CD\nE" + "\u0301\u0316" * 16))


def test_windows_1252_far_down_a_batch(tmp_path):
    lines = [json.dumps(record, ensure_ascii=False) for record in [RECORDS[0]] * 500 + RECORDS[1:]]
    *_, last = entries(tmp_path, "\n".join(lines).encode("cp1252"), "batch.jsonl")
    assert last.source.text == "É + É = B" and "Windows-1252" in last.source.notes[0]
