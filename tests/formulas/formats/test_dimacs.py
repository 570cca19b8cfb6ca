import bz2
import gzip
import lzma

import pytest

from toolkit.core.errors import PuzzleError, Undecided
from toolkit.formulas.formats import compression
from toolkit.formulas.formats.dimacs import read_dimacs, write_dimacs
from toolkit.formulas.formats.solver_output import read_model

PLAIN = b"p cnf 3 2\n1 -3 0\n2 0\n"


def test_dimacs_round_trip():
    text = write_dimacs(3, [(1, -3), (2,)], ["hello"])
    assert text == "c hello\np cnf 3 2\n1 -3 0\n2 0\n"
    assert read_dimacs(text) == (3, [[1, -3], [2]], ["hello"])


@pytest.mark.parametrize(
    ("output", "model"),
    [
        ("c hi\ns SATISFIABLE\nv 1 -2\nv 3 0\n", {1, -2, 3}),
        ("v 1 0\r\ns SATISFIABLE\r\n", {1}),
        ("SAT\n1 -2 0\n", {1, -2}),
        ("1 -2 3 0\n", {1, -2, 3}),
        ("UNSAT\n", None),
        ("s UNSATISFIABLE\n", None),
    ],
)
def test_solver_output(output, model):
    assert read_model(output, 3) == model


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("", "empty"),
        ("hello", "no line that says"),
        ("s SATISFIABLE\nv 1 -2", "cut short"),
        ("s SATISFIABLE\n", "cut short"),
        ("1 -2", "cut short"),
        ("s SATISFIABLE\nv 1 0\nv 2 0", "more than one"),
        ("s SATISFIABLE\nv 1 9 0", "another formula"),
        ("s SATISFIABLE\nv 1 -1 0", "both true and false"),
        ("s SATISFIABLE\nv 1 x 0", "where a literal"),
        ("s SATISFIABLE\nv 1 0\ns UNSATISFIABLE", "contradict"),
        ("s UNSATISFIABLE\nv 1 0", "lists a model"),
        ("restarts : 1\nSATISFIABLE", "result file"),
    ],
)
def test_bad_solver_output(output, cause):
    with pytest.raises(PuzzleError, match=cause):
        read_model(output, 3)


@pytest.mark.parametrize("output", ["c UNKNOWN", "s UNKNOWN", "INDET", "s INDETERMINATE"])
def test_giving_up_is_not_unsat(output):
    with pytest.raises(Undecided):
        read_model(output, 3)


@pytest.mark.parametrize(
    "content",
    [
        b"c caf\xe9\r\np  cnf\t3 2 \r\n 1\t-3\r\nc between\r\n0 2 0",
        b"\xef\xbb\xbf" + PLAIN,
        PLAIN.decode().encode("utf-16"),
        PLAIN.replace(b"\n", b"\r"),
        PLAIN + b"%\n0\n\n",
        gzip.compress(PLAIN),
        gzip.compress(PLAIN[:12]) + gzip.compress(PLAIN[12:]),
        lzma.compress(PLAIN),
        bz2.compress(PLAIN),
    ],
    ids=range(9),
)
def test_cnf_as_others_write_it(content):
    assert read_dimacs(content)[:2] == (3, [[1, -3], [2]])


def test_an_empty_clause_and_unused_variables_are_kept():
    assert read_dimacs(write_dimacs(10**9, [(), (7,)]))[:2] == (10**9, [[], [7]])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no `p cnf`"),
        (b"1 2 0\n", "no `p cnf` line before line 1"),
        (b"p wcnf 3 2 9\n", "line 1 should be"),
        (PLAIN + PLAIN, "line 4 is a second header"),
        (PLAIN + b"1 0", "promises 2 clauses, but it has 3"),
        (PLAIN[:-2], "cut short"),
        (PLAIN.replace(b"-3", b"-4"), "line 2 has variable 4"),
        (PLAIN.replace(b"-3", b"0_3"), "line 2 is not a clause"),
        (PLAIN + b"x1 2 0", "line 4 is not a clause"),
        (gzip.compress(PLAIN)[:-9], "unfinished .gz"),
        (lzma.compress(PLAIN)[:-9], "unfinished .xz"),
        (b"BZh, said the bee", "damaged"),
    ],
    ids=range(12),
)
def test_what_is_not_cnf_is_refused(content, cause):
    with pytest.raises(PuzzleError, match=cause):
        read_dimacs(content)


def test_unpacking_stops_at_its_limit(monkeypatch):
    monkeypatch.setattr(compression, "_MOST_BYTES", len(PLAIN) - 1)
    with pytest.raises(PuzzleError, match="larger than the limit"):
        read_dimacs(gzip.compress(PLAIN))


def test_a_gzip_header_has_no_time_name_or_system():
    assert compression.packed(PLAIN, ".gz")[:10] == b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
