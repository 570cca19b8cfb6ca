"""Three rows and three columns, which make six equations."""

import json
from itertools import permutations

import pytest
from helpers import run
from hypothesis import example, given
from hypothesis import strategies as st
from oracles import OPERATIONS

import toolkit
from toolkit import PuzzleError
from toolkit.inputs.sources import load
from toolkit.jobs.reading import read_source
from toolkit.kinds.alphametic.serialize import restore, store

GRID = """\
AB :  C =  D
 -    x    +
 E -  F =  C
 =    =    =
AG -  C = AH"""


def read(text, **options):
    return read_source(load(text, **options))


@given(
    st.lists(st.sampled_from(["A", "B", "C", "AB", "1", "2"]), min_size=9, max_size=9),
    st.lists(st.sampled_from("++--*/"), min_size=6, max_size=6),
    st.sampled_from(["= = =", "---------"]),
    st.booleans(),
)
@example([*"AAAA12AAA"], [*"+*++--"], "= = =", True)
def test_a_grid_means_its_six_equations(cells, signs, closing, is_printed):
    cells[0] = "A"
    rows = [cells[:3], cells[3:6], cells[6:]]
    shown = [{"*": "x", "/": ":"}.get(sign, sign) if is_printed else sign for sign in signs]
    lines = [f"{a:>2} {sign} {b:>2} = {c:>2}" for (a, b, c), sign in zip(rows, shown, strict=False)]
    puzzle = read("\n".join([lines[0], "    ".join(shown[3:]), lines[1], closing, lines[2]]), base=4)
    equations = zip([*rows, *zip(*rows, strict=True)], signs, strict=True)
    flat = read("; ".join(f"({a}) {sign} {b} = {c}" for (a, b, c), sign in equations), base=4)
    assert puzzle.conditions == flat.conditions
    stored = restore(json.loads(json.dumps(store(puzzle))))
    assert stored.statement == puzzle.statement and store(read(puzzle.statement, base=4)) == store(puzzle)


def test_the_solutions_are_those_of_a_brute_force():
    def holds(a, b, c, d):
        rows = [(a, b, c), (b, a, c), (c, c, d)]
        return all(OPERATIONS["+"](x, y) == z for x, y, z in (*rows, *zip(*rows, strict=True)))

    result = toolkit.solve("A + B = C\n+   +   +\nB + A = C\n=   =   =\nC + C = D", count=True)
    assert result.count == sum(holds(*digits) for digits in permutations(range(10), 4)) > 0


def test_an_unknown_digit_is_one_digit_in_its_row_and_its_column():
    result = toolkit.solve("? + 2 = 5\n+   +   +\n1 + ? = ?\n=   =   =\n? + 6 = 1?")
    assert (result.verdict, result.solutions[0].wildcards) == ("unique", (3, 4, 5, 4, 0))


def test_it_is_drawn_and_printed_as_a_grid(tmp_path):
    grid = "A + B = C\n+   +   +\nB + A = C\n=   =   =\nC + C = D\nA = 1; B = 3"
    report = run("solve", grid).stdout
    assert "B + A = C      3 + 1 = 4\n  =   =   =      =   =   =" in report
    assert run("solve", grid.partition("\nA = 1")[0], "--all").stdout.count("=   =   =") == 1 + 4
    toolkit.prove(grid, tmp_path / "proof")
    verification = toolkit.verify(tmp_path / "proof")
    assert (verification.fault, verification.puzzle) == (None, toolkit.solve(grid).puzzle)


def test_a_title_and_semicolons():
    assert read("Daily puzzle\n\n" + GRID).statement == read(GRID.replace("\n", "; ")).statement


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GRID.replace(" =    =    =\n", ""), "line of '=' signs"),
        (GRID.rpartition("\n")[0], "its last row"),
        (GRID.replace("E -  F", "E - F - 1"), "a row of a cross grid"),
        (GRID.replace("=  D", "= D and 1 + 1 = J"), "a row of a cross grid"),
        (GRID.replace("F =  C", "F = C = 3"), "a row of a cross grid"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        read(text)


def test_equations_that_are_no_grid_are_not_restored_as_one():
    stored = store(read(GRID))
    stored["comparisons"][4][2] = ["number", 1]
    with pytest.raises(PuzzleError, match="the cross grid"):
        restore(stored)
