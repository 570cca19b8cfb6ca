"""Figures and reports."""

import pytest

import toolkit
from toolkit.cli.output import report
from toolkit.inputs.sources import load
from toolkit.jobs.reading import read_source
from toolkit.kinds.alphametic.display import figure
from toolkit.render.terminal import drawn


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("ABC = DE + F + 7", ["   DE", "    F", "+   7", "-----", "  ABC"]),
        ("ABC - D? = F", ["  ABC", "-  D?", "-----", "    F"]),
        ("AB * C = DE", ["  AB", "x  C", "----", "  DE"]),
        ("A + B = C; prime(A)", ["A + B = C", "prime(A)"]),
        ("AB / C = D", ["AB / C = D"]),
        ("AB + 12 = CD (base 16)", ["AB + 12 = CD (base 16)"]),
    ],
)
def test_figures(text, lines):
    assert drawn(figure(read_source(load(text)))) == lines


def shown(text, **options):
    return report(toolkit.solve(text, **options))


def test_the_letters_stand_in_digit_order():
    assert "  0 1 2 3\n  T ? A C\n" in shown("CAT = 320")


def test_a_long_list_has_the_digit_order_and_the_spelling_on_each_line():
    assert "               01234\n  0 + 4 = 4    A???B    B\n" in shown("A + B = 4", all=True, spell="4")


def test_unknown_digits_that_differ_are_named_by_their_number():
    assert "?? in row 1: 13 or 91" in shown("?? * ? = 91", all=True)
    assert "the 1st ?: 8 or 9\n  the 2nd ?: 9 or 8" in shown("17 <= ? + ? < 18", all=True)
