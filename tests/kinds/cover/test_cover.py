import copy
from itertools import product

import oracles
import pytest
from helpers import EXAMPLES
from hypothesis import given

import toolkit
from toolkit import PuzzleError
from toolkit.encodings import cover as encoding
from toolkit.formulas import sorting_network
from toolkit.formulas.lowering import cover_to_cnf
from toolkit.inputs.sources import load
from toolkit.jobs.certificates.verify import check
from toolkit.jobs.reading import read_source
from toolkit.kinds.cover.serialize import restore, store


def read(text):
    return read_source(load(text, kind="cover"))


@pytest.mark.parametrize(
    "text",
    [
        "100\n011\n110\n001",
        "1 0 0\n0 1 1\n\n1 1 0\n0 0 1\n",
        "1\t0\t0\r\n0\t1\t1\r\n1\t1\t0\r\n0\t0\t1\r\n",
        "1,0,0\n0,1,1\n1,1,0\n0,0,1",
        '"1";"0";"0"\n"0";"1";"1"\n"1";"1";"0"\n"0";"0";"1"',
        "A,B,C\n1,0,0\n0,1,1\n1,1,0\n0,0,1",
        "[[1, 0, 0], [0, 1, 1], [1, 1, 0], [0, 0, 1]]",
        "[[1 0 0]\n [0 1 1]\n [1 1 0]\n [0 0 1]]",
        "[[1. 0. 0.]\n [0. 1. 1.]\n [1. 1. 0.]\n [0. 0. 1.]]",
        "1.0e+00,0.0,0\nFALSE,TRUE,True\n,,\n1,1,0\n0,0,1",
        "array([[1, 0, 0],\n       [0, 1, 1],\n       [1, 1, 0],\n       [0, 0, 1]])",
        "[\n  (1, 0, 0),\n  (0, 1, 1),\n  (1, 1, 0),\n  (0, 0, 1),\n]",
    ],
)
def test_a_matrix_as_people_write_it(text):
    result = toolkit.solve(text, kind="cover", all=True)
    assert ([solution.options for solution in result.solutions], result.notes) == ([(1, 2), (3, 4)], ())
    with pytest.raises(PuzzleError, match="add --kind cover"):
        toolkit.solve(text)


def test_a_row_of_zeros_is_dropped_and_keeps_its_number():
    result = toolkit.solve("10\n00\n01", kind="cover")
    assert (result.solutions[0].options, result.notes) == ((1, 3), ("row 2: a row with no 1 is dropped",))


@pytest.mark.parametrize(
    "text",
    [
        "1 0\n1 0",
        "1\n1",
        "1 0\n0 1",
        "0 1\n0\n1",
        "101\n101",
        "1,0\n1,0",
        "True False\nFalse True",
        "11",
        "10 01",
    ],
)
def test_valid_dlx_stays_dlx_and_says_how_to_write_a_matrix(text):
    items, *options = text.split("\n")
    cover, commented = read(text), read(f"|\n{text}")
    assert (list(cover.primary), len(cover.options)) == (items.split(), len(options))
    assert "nested lists" in cover.notes[0]
    assert (commented.contents(), commented.notes) == (cover.contents(), ())


@pytest.mark.parametrize(("text", "count"), [("[[1],[1]]", 2), ("[[1,0],[1,0]]", 0), ("[[1,1],\n[1,1]]", 2)])
def test_nested_lists_are_a_matrix_though_one_line_could_be_items(text, count):
    result = toolkit.solve(text, kind="cover", all=True)
    assert (result.count, result.notes, len(read(text).options)) == (count, (), 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 0 0\n\n0 1", "line 3: the matrix has 3 columns, but this row has 2"),
        ("[[1, 0], [1]]", "row 2: the matrix has 2 columns"),
        ("1,0,1\n1,,1", "line 2: a cell of the matrix is 0 or 1, not ''"),
        ("1,0\n0,1\n1.5,0", "line 3: a cell of the matrix is 0 or 1, not '1.5'"),
        ("1 0 1\n1 10 1", "not '10'"),
        ("[[1, 0], 0, 1]", "outside"),
        ("[[1,0],[2,1]]", "only 0s and 1s"),
        ("m = [[1,0],[0,1]]", "nothing round the lists"),
        ("[1 0 0; 0 1 1]", "several rows"),
        ("[1 0\n 0 1]", "brackets round each row"),
        ("a b c\na c b c", "line 2: the item 'c' is repeated"),
    ],
)
def test_a_bad_cover_is_refused_at_its_place(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        read(text)


ITEMS = [f"p{at}" for at in range(60)]


@pytest.mark.parametrize(
    "lines",
    [
        [" ".join([*ITEMS, "| s"]), *(f"{item} s:{item}" for item in ITEMS)],
        [" ".join([*ITEMS, "| s"]), *(f"{item} s:r" for item in ITEMS[1:]), *["p0 s"] * 20],
        ["2:20|a 2:20|b", *["a b"] * 60],
    ],
    ids=["colours", "rivals without a colour", "multiplicities"],
)
def test_the_clause_limit_is_met_before_the_clauses_are_made(monkeypatch, lines):
    cover = read("\n".join(lines))
    monkeypatch.setattr("toolkit.core.limits.CLAUSES", len(encoding.encode(cover).clauses) // 2)
    with pytest.raises(PuzzleError, match="clauses"):
        encoding.encode(cover)


def test_an_answer_names_only_real_options():
    cover = read("a\na")
    assert [cover.accepts(answer) for answer in ({"1": 1}, {"1": 0}, {"2": 1})] == [True, False, False]


@given(oracles.covers())
def test_a_restored_cover_has_the_same_clauses(puzzle):
    cover = read(puzzle[0])
    restored = restore(store(cover))
    assert encoding.encode(restored).clauses == encoding.encode(cover).clauses
    assert (restored.statement, restored.stated_options()) == (cover.statement, cover.stated_options())


@pytest.mark.parametrize(
    ("path", "damage"),
    [
        (("primary", 0), ["mon", 3, 2]),
        (("primary", 0), ["mon", True, 2]),
        (("secondary", 0), "mon"),
        (("secondary",), ["room1", "room2", "cook", "a\x1b"]),
        (("options", 1, 0), 1),
        (("options", 0, 1), [["mon", "a"]]),
        (("options", 0, 1), [["cook", None]]),
        (("options", 0, 1), [["mon", None], ["mon", None]]),
        (("options", 0, 1), [["mon", None], ["cook", ""]]),
        (("options", 0, 1), [["mon", None], ["sun", None]]),
        (("options",), None),
    ],
)
def test_a_damaged_cover_is_not_restored(path, damage):
    holder = data = copy.deepcopy(store(read_source(load(EXAMPLES / "rota.dlx"))))
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = damage
    with pytest.raises(PuzzleError, match="damaged"):
        restore(data)


@given(oracles.covers())
def test_a_sorting_network_keeps_the_solutions(puzzle):
    text, solutions = puzzle
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cover_to_cnf, "_LARGEST_COUNTERS", 0)
        patch.setattr(sorting_network, "_CLAUSES_PER_COMPARATOR", 0)
        result = toolkit.solve(text, kind="cover", all=True, backend="glucose42")
    assert [solution.options for solution in result.solutions] == solutions


@pytest.mark.parametrize("wires", range(12))
def test_the_network_sorts(wires):
    for bits in map(list, product((0, 1), repeat=wires)):
        for first, second in sorting_network.comparators(wires):
            bits[first], bits[second] = bits[first] | bits[second], bits[first] & bits[second]
        assert bits == sorted(bits, reverse=True)


def test_a_wide_range_takes_few_clauses():
    puzzle = read_source(load("0:300|a" + "\na" * 600, kind="cover"))
    assert len(encoding.encode(puzzle).clauses) <= sorting_network.clause_estimate(600) < 100_000
    assert len(encoding.as_first_pinned(puzzle).clauses) > 500_000


def test_a_certificate_verifies_with_a_counter_or_with_a_network(tmp_path, monkeypatch):
    text = "2|a b" + "\na" * 5
    toolkit.prove(text, tmp_path / "counter", kind="cover")
    monkeypatch.setattr(sorting_network, "comparators", lambda wires: [])  # any smaller formula will do
    monkeypatch.setattr(cover_to_cnf, "_smaller_networks", lambda counters, users: counters)
    toolkit.prove(text, tmp_path / "network", kind="cover")
    sizes = [(tmp_path / name / "puzzle.cnf").stat().st_size for name in ("network", "counter")]
    assert sizes[0] < sizes[1] and check(tmp_path / "counter").valid and check(tmp_path / "network").valid


MATRIX = "1 0 0 1\n0 1 1 0\n1 1 0 0\n0 0 1 1\n1 1 1 0"


@pytest.mark.parametrize("first", ["4", "5", "5 4", "4 5", "5x4", "5, 4", "0 1 2 3", "1 2 3 4"])
def test_a_matrix_under_its_size_or_its_columns_numbers(first):
    result = toolkit.solve(f"{first}\n{MATRIX}", kind="cover", all=True)
    assert [solution.options for solution in result.solutions] == [(1, 2), (3, 4)]
    with pytest.raises(PuzzleError, match="--kind cover"):
        toolkit.solve(f"{first}\n{MATRIX}")


def test_a_size_that_is_wrong_or_could_be_a_row():
    with pytest.raises(PuzzleError, match="size as 4 by 4, but the matrix has 5 rows"):
        toolkit.solve(f"4 4\n{MATRIX}", kind="cover")
    assert len(read_source(load("10\n01\n11", kind="cover")).options) == 3
    assert len(read_source(load("10\n" + "1" * 10, kind="cover")).primary) == 10


@pytest.mark.parametrize(
    "text",
    [
        (EXAMPLES / "rota.dlx").read_text("utf-8"),
        (EXAMPLES / "dominoes.dlx").read_text("utf-8"),
        "| n = 3, so 1 + 2\n1 2 3 s1\n1 s1\n2 3",
        "1 2 3 4\n1 2\n3 4\n2 3",
        "a+ b- c*\na+ b-\nc*\nb- c*\na+\nc* typo",
    ],
)
def test_dlx_under_another_name_is_told_its_kind(text):
    with pytest.raises(PuzzleError, match="an exact cover; add --kind cover"):
        toolkit.solve(text)
