from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import toolkit
from toolkit import PuzzleError
from toolkit.generators.grids import shapes
from toolkit.inputs.sources import load
from toolkit.jobs.reading import read_source
from toolkit.kinds.grid import gridcode

CHARACTERS = [chr(code) for code in range(33, 127)]


@pytest.mark.parametrize(
    "text", ["L=-U", "L = – U", "abcd / efge / hcdi / fjac", "A B C D\nE F G E\nH C D I\nF J A C\n"]
)
def test_keiths_grid_however_it_is_typed(text):
    grid = read_source(load(text))
    assert (grid.statement, grid.code) == ("ABCD/EFGE/HCDI/FJAC", "L=-U")


def test_keiths_grid_qualifies_but_not_with_leading_zeros():
    result = toolkit.solve("L=-U")
    assert (result.verdict, [part.count for part in result.puzzles]) == ("unique", [1] * 16)
    turned = toolkit.solve("L=-U", leading_zeros=True).puzzles[3]
    assert (turned.rotation, turned.goal, turned.rows[0]) == (90, "min", "FHEA")
    assert (turned.verdict, turned.value) == ("multiple", 4563)


@pytest.mark.parametrize("rows", ["ABCD/BADC/CDAB/EDCA", "ABAB/CCDA/BDAC/DABD", "AAAA/AAAA/AAAA/BBBB"])
def test_all_16_match_brute_force(rows):
    letters = sorted(set(rows) - {"/"})
    for part in toolkit.solve(rows, all=True).puzzles:
        totals = []
        for digits in permutations("0123456789", len(letters)):
            *addends, total = (
                " ".join(part.rows).translate(dict(zip(map(ord, letters), digits, strict=True))).split()
            )
            if sum(map(int, addends)) == int(total) and all(row[0] != "0" for row in (*addends, total)):
                totals.append(int(total))
        best = {"max": max, "min": min}[part.goal](totals, default=None)
        assert (part.value, part.count) == (best, totals.count(best))


def test_three_character_codes_by_brute_force():
    codes = {}
    # The first value must be 9 or 8 for 24 bits to be enough, so the first three bits are set.
    for code in map("".join, product(CHARACTERS[7::8], CHARACTERS, CHARACTERS)):
        try:
            codes.setdefault(gridcode.shape_of(gridcode.decode(code)), code)
        except PuzzleError:
            continue
    assert sorted(codes) == sorted(shapes(3))
    assert all(gridcode.encode(shape) == code for shape, code in codes.items())


@given(st.lists(st.integers(0, 9), min_size=16, max_size=16))
def test_a_code_decodes_to_its_grid(cells):
    code = gridcode.encode(cells)
    assert code is None or gridcode.shape_of(gridcode.decode(code)) == gridcode.shape_of(cells)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("L=-", "runs out"),
        ("L=-U!", "left over"),
        ("@!!!", "past J"),
        ("L=é", "only the characters"),
        ("ABCD/EFGH/IJKA/AAAA", "at most 10"),
    ],
)
def test_bad_grids(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        toolkit.solve(text, kind="grid")


def test_a_code_that_is_also_an_equation_gets_a_note():
    assert "--kind alphametic" in read_source(load("L=-U")).notes[0]
    assert toolkit.solve("L=-U", kind="alphametic").verdict == "none"


@pytest.mark.parametrize(
    ("choice", "posed"),
    [
        ({"rotation": 0}, "ABCD + EFGE + HCDI = FJAC"),
        ({"rotation": 90}, "FHEA + JCFB + ADGC = CIED"),
        ({"mirrored": True}, "DCBA + EGFE + IDCH = CAJF"),
        ({"mirrored": True, "rotation": 90}, "CIED + ADGC + JCFB = FHEA"),
    ],
)
def test_a_grid_is_mirrored_and_then_turned_clockwise(choice, posed):
    assert read_source(load("L=-U")).picked(choice)[0].statement == posed
