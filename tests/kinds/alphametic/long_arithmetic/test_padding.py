"""Partial products that are padded on the right with x or +."""

import pytest

import toolkit

FIGURE = """\
      PQR
    * STU
    -----
      PQR
    VWWP~
    YZP~~
    -----
   SWQWUR"""
BARE = toolkit.solve(FIGURE.replace("~", "")).puzzle


@pytest.mark.parametrize("pad", "x+")
@pytest.mark.parametrize("sign", "x*")
@pytest.mark.parametrize("flush", [False, True])
def test_the_pads_are_no_digits(pad, sign, flush):
    text = FIGURE.replace("~", pad).replace("*", sign)
    result = toolkit.solve("\n".join(map(str.strip, text.split("\n"))) if flush else text)
    assert result.puzzle == BARE and any("padding" in note for note in result.notes)


def test_pads_say_which_digit_is_zero_where_the_rows_are_not_indented():
    result = toolkit.solve("12\nx A0B\n---\n24\n36xx\n----\n3624")
    assert (result.verdict, result.solutions[0].assignment) == ("unique", {"A": 3, "B": 2})


def test_a_capital_is_a_pad_only_where_it_would_be_one_letter_too_many():
    assert toolkit.solve(FIGURE.replace("~", "X")).puzzle == BARE
    few = toolkit.solve("   12\n * AB\n ----\n   24\n  36X\n ----\n  384")
    assert few.solutions[0].assignment == {"A": 3, "B": 2, "X": 0}


def test_an_x_that_is_a_digit_elsewhere_is_no_pad():
    result = toolkit.solve("   1x\n * 32\n ----\n   2A\n  3Bx\n ----\n  320", distinct=False)
    assert result.solutions[0].assignment == {"X": 0, "A": 0, "B": 0}


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        ("  12\n  34\n  56\n  5x\n----\n 160", "12 + 34 + 56 + 5X = 160"),
        ("  34\n* 12\n----\n  6x\n 34\n----\n 408", "34 * 12 = 6X + 34 = 408"),
        ("  34\n* 12\n----\n  68\n 3x\n----\n 408", "34 * 12 = 68 + 3X = 408"),
    ],
)
def test_an_x_where_no_pad_could_stand_is_a_letter(text, statement):
    assert toolkit.solve(text).puzzle == statement


def test_no_letter_is_one_too_many_if_letters_may_be_equal():
    with pytest.raises(toolkit.PuzzleError, match="out of line"):
        toolkit.solve(FIGURE.replace("~", "X"), distinct=False)


def test_a_capital_x_in_a_factor_is_not_taken_for_the_sign():
    assert "36X" in toolkit.solve("   12\n * 3X\n ----\n   00\n  36x\n ----\n  360").puzzle
