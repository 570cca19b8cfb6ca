import json
from itertools import permutations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import toolkit
from toolkit import PuzzleError
from toolkit.cli.output import report
from toolkit.inputs.sources import load
from toolkit.jobs.reading import read_source

ROWS = [[3, 1, 20], [15, None, 15], [23, 5, 5]]
SQUARES = tuple(tuple(x and str(x) for x in row) for row in ROWS)
WORDS = "cat cow toe wee"


def typed(separator=" ", black="#"):
    return "\n".join(separator.join(black if x is None else str(x) for x in row) for row in ROWS)


def read(text, **options):
    return read_source(load(text, **options))


@pytest.mark.parametrize(
    "text",
    [
        *(typed(" ", black) for black in ("x", "X", "#", ".", "-", "–", "■", "0", "00", "-1")),
        *(typed(" ", black) for black in ("*", "**", "_", "__", "##", "XX", "--", "..")),
        *(typed(separator, "") for separator in (",", ", ", ";", "\t")),
        "```\n3.0,1.0,20.0\n15.0,,15.0\n２３,5,5\n```",
        "3E+00,1,2.000000e+01\n1.5E+01,0.0e+00,15\n2.3E+01,5,5",
        json.dumps(ROWS),
        json.dumps(ROWS, indent=2),
        f"grid = {ROWS}",
        json.dumps(ROWS).replace("null", '"x"'),
        "03,01,20,\r\n15,x,15,\r\n23,05,05\r\n,,,\r\n",
        '"3","1","20"\n"15","","15"\n"23","5","5"',
        "| 3 | 1 | 20 |\n|---|---|---|\n| 15 | | 15 |\n| 23 | 5 | 5 |",
        f"# number 12, from 2020\n#\n{typed()}\n#9=E",
    ],
)
def test_grids_as_people_have_them(text):
    codeword = read(text)
    assert (codeword.kind, codeword.squares, codeword.given, codeword.notes) == ("codeword", SQUARES, {}, ())


@pytest.mark.parametrize("starters", ["5=E, 3=C", "5 = e\n03 = c", "5 e\n3 c", "Starters: E=5 and C=3"])
def test_starters_above_or_below(starters):
    for text in (f"{starters}\n\n{typed()}", f"{typed(',')}\n{starters}"):
        assert read(text).given == {"5": "E", "3": "C"}


@pytest.mark.parametrize("black", ["#", "##", "###", "*", "_"])
def test_a_row_may_start_with_a_black_square(black):
    text = "# 1 2\n3 4 5\n# 6 #".replace("#", black)
    assert read(text, register=WORDS).squares == ((None, "1", "2"), ("3", "4", "5"), (None, "6", None))


@pytest.mark.parametrize(
    "text",
    [
        *(typed(" ", black) for black in ("@", "+", "/", "?", "●", "~", "B", "black")),
        typed(",", "@") + "\n3=C",
        "@ @ 1\n2 3 4\n5 @ 6",
        "1 2 3\n2 * 2",
        "1 2 3\n2 @ 2\n4 2 5 6",
    ],
)
def test_a_grid_with_another_mark_is_not_taken_for_a_cipher(text):
    with pytest.raises(PuzzleError, match=r"a codeword; .* write it as # .*--kind cryptogram"):
        read(text, register=WORDS)
    assert read(text, register=WORDS, kind="cryptogram").kind == "cryptogram"


def test_black_squares_may_all_be_at_the_ends_of_rows():
    assert read("1 2 3\n4 # #").words == (("1", "2", "3"), ("1", "4"))


def test_a_title_is_set_aside_and_named():
    assert toolkit.solve(f"Sunday codeword 12\n{typed()}", register=WORDS).set_aside == (
        "Sunday codeword 12",
    )


def test_zero_is_a_number_where_something_else_marks_the_black_squares():
    codeword = read("0 1 2\n3 x 4\n5 6 7")
    assert codeword.words[0] == ("0", "1", "2") and "0 is taken as a number" in codeword.notes[0]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("1 2 3\n4 # 5 6\n7 8 9", "row 2 has 4 squares"),
        ("1 2 3 4\n4 # S 6\n7 8 9 1", "row 2, square 3: 's'"),
        ("1 2 3 4\n4 # 5 6\n# 8 g 1", "row 3, square 3: 'g'"),
        ("1 2 3\n4 # 5\nand then\n7 8 9", "row 3, square 1"),
        ("1,2,3\n4,x,5\n7,,9", "row 3, square 2 is empty"),
        ("1 2 3\n# # #\n# 9 #", "row 3: 9 is in no word"),
        ("1 2 3\n4 # 5\n7 8 9\n12", "neither a row nor a starter"),
    ],
)
def test_a_slip_is_pointed_at(text, fault):
    with pytest.raises(PuzzleError, match=fault):
        read(text)


@pytest.mark.parametrize(
    "text", ["1 2 3\n4 5 6\n7 8 9", "1,2,3,4\n4,5,,\n7,8,9,", "1 2 - 3\n4 5 6\n7 - 8 9 1", "1 2 / 3\n4 / 5 6"]
)
def test_words_in_numbers_are_a_cryptogram(text):
    assert read(text).kind == "cryptogram"


def test_a_skeleton_division_is_no_grid():
    rule = "-" * 7
    rows = ["3 . . / . . . . . . \\ . . 4", " " * 8 + ". . . 2", " " * 8 + rule]
    rows += [" " * 10 + row for row in (". 1 . .", ". . 5 .", rule)]
    rows += [" " * 12 + row for row in (". . . .", ". . 6 .", rule, "      0")]
    assert read("\n".join(rows)).kind == "alphametic"


def test_the_report_draws_the_grid_and_the_key_from_1_to_26():
    text = report(toolkit.solve(typed(), register=WORDS))
    assert "  C A T\n  O █ O\n  W E E\n" in text
    assert "cipher   1  2  3  4  5" in text and "plain    A  ·  C  ·  E" in text and " 26\n" in text
    assert "3-1-20: CAT or CUT" in report(toolkit.solve(typed(), register=f"{WORDS} cut"))


def test_it_is_proved_and_exported(tmp_path):
    assert toolkit.prove(typed(), tmp_path / "proof", register=WORDS).verdict == "unique"
    verification = toolkit.verify(tmp_path / "proof")
    assert (verification.fault, verification.verdict) == (None, "unique")
    assert "p cnf " in toolkit.export(typed(), register=WORDS)


@settings(max_examples=40)
@given(
    st.lists(st.lists(st.sampled_from("1234#"), min_size=3, max_size=3), min_size=2, max_size=3),
    st.sets(st.text("ABCD", min_size=2, max_size=3), min_size=30, max_size=60),
    st.sampled_from(["colouring", "exclusion"]),
)
def test_against_brute_force(rows, register, encoding):
    lines = [*rows, *zip(*rows, strict=True)]
    words = [word for line in lines for word in "".join(line).split("#") if len(word) > 1]
    numbers = sorted({square for row in rows for square in row} - {"#"})
    assume(words and set("".join(words)) == set(numbers))
    keys = [str.maketrans("".join(numbers), "".join(plain)) for plain in permutations("ABCD", len(numbers))]
    grid = "\n".join(map("".join, rows))
    wanted = {grid.translate(key) for key in keys if all(word.translate(key) in register for word in words)}
    text = "\n".join(map(" ".join, rows))
    result = toolkit.solve(text, kind="codeword", register=sorted(register), all=True, encoding=encoding)
    assert sorted(solution.text for solution in result.solutions) == sorted(wanted)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("1 2 3\n2 # 2\n4 2 5\n1=b", {}),
        ("1 2 3\n2 # 2\n4 2 5", {}),
        ("1-2-3 1-2-4 3-2-5 4-2-5\n1=b", {}),
        ("!@$ !@% $@& %@&\nClue: ! = b", {"symbols": True}),
    ],
    ids=["codeword", "no starter", "numbers", "symbols"],
)
def test_conflicting_words_are_named_though_a_part_lacks_some_symbols(text, options):
    result = toolkit.solve(text, register="cat cab tan ban" if "=" in text else "cat cab tan", **options)
    assert result.verdict == "none" and "these words conflict" in result.reason


@pytest.mark.parametrize(
    "text", ["3,1,20\n15,,\n23,5,5", "3 1 20\n15 0 0\n23 5 5", "3\t1\t20\n15\t\t\n23\t5\t5"]
)
def test_a_square_of_rows_with_blank_ends_is_a_grid(text):
    codeword = read(text, register=WORDS)
    assert codeword.squares == read("3 1 20\n15 # #\n23 5 5").squares
    assert "--kind cryptogram" in codeword.notes[0]


def test_other_rows_of_one_length_are_words_with_a_note_or_are_refused():
    words = read("3,1,20,\n3,15,23,\n9,8,7,6", register=WORDS)
    assert (words.kind, len(words.words)) == ("cryptogram", 3) and "--kind codeword" in words.notes[0]
    with pytest.raises(PuzzleError, match="a grid, or one word a row"):
        read("3,1,20\n15,,", register=WORDS)


@pytest.mark.parametrize(
    "text",
    [
        f"0,1,2\n{typed(',', '')}",
        f"0,1,2\n{typed(',', '0')}",
        f"0\t1\t2\n{typed(chr(9))}",
        ",0,1,2\n0,3,1,20\n1,15,,15\n2,23,5,5",
        ",1,2,3\n1,3,1,20\n2,15,,15\n3,23,5,5",
        "0,3,1,20\n1,15,,15\n2,23,5,5",
        ",A,B,C\n1,3,1,20\n2,15,,15\n3,23,5,5",
        "    0  1   2\n0   3  1  20\n1  15  0  15\n2  23  5   5",
    ],
)
def test_a_tables_labels_are_no_squares(text):
    codeword = read(text, register=WORDS)
    assert codeword.squares == SQUARES and "labels" in codeword.notes[0]


def test_a_first_row_that_counts():
    assert len(read("1 2 3\n4 # 5\n6 7 8\n9 # 1").squares) == 4
    with pytest.raises(PuzzleError, match="only numbers the columns"):
        read(f"1 2 3\n{typed()}")
    assert len(read(f"1 2 3\n{typed()}", kind="codeword").squares) == 4
    assert read("0,1,2,3\n3,1,20,\n3,15,23,\n9,8,7,6").set_aside == ("0,1,2,3",)


@pytest.mark.parametrize(
    ("text", "comments"),
    [
        ("3 1 20 # across\n23 5 5 # down 2", ("# across", "# down 2")),
        ("# 12 words, 2020\n3-1-20\n23-5-5", ("# 12 words, 2020",)),
        ("# across\nXYZ\nABB # the last", ("# across", "# the last")),
        ("3 1 20 # top\n# # #\n23 5 5", ("# top",)),
    ],
)
def test_comments_are_named_and_not_deciphered(text, comments):
    result = toolkit.solve(text, register="cat wee")
    assert (result.verdict, result.set_aside) == ("unique", comments)
