import pytest

import toolkit
from toolkit import PuzzleError
from toolkit.inputs.sources import load
from toolkit.jobs.reading import read_source


def statement(text, **options):
    return read_source(load(text, **options)).statement


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("frost+Mist==WINTER", "FROST + MIST = WINTER"),
        ("\ufeffFROST\u00a0+\u200b MIST = WINTER.\r\n", "FROST + MIST = WINTER"),
        ("ＦＲＯＳＴ＋ＭＩＳＴ＝ＷＩＮＴＥＲ", "FROST + MIST = WINTER"),
        ("F O X + T A X I = N E X T", "FOX + TAXI = NEXT"),
        ("FROST +\nMIST\n= WINTER", "FROST + MIST = WINTER"),
        (" FROST\n+ MIST\n------\nWINTER\n======", "FROST + MIST = WINTER"),
        ("FROST +\n MIST\n- - - -\nWINTER", "FROST + MIST = WINTER"),
        ("ELM\nSEED\nALDER\n_____\nFOREST", "ELM + SEED + ALDER = FOREST"),
        ("ELM\nSEED\n+ ALDER\n= FOREST", "ELM + SEED + ALDER = FOREST"),
        ("WINTER\n– MIST\n──────\nFROST", "WINTER - MIST = FROST"),
        ("ELM\n+ SEED\n- ASH\n---\nOAK\nE < L", "ELM + SEED - ASH = OAK; E < L"),
        ("INK\nx PEN\n-----\nLETTER", "INK * PEN = LETTER"),
        ("I N K\nx P E N\n-----\nL E T T E R", "INK * PEN = LETTER"),
        ("DAY\nX 7\n----\nWEEK", "DAY * 7 = WEEK"),
        ("X M A S\n+ E L F\n----\nG I F T", "XMAS + ELF = GIFT"),
        ("INK X PEN = LETTER", "INK * PEN = LETTER"),
        ("I N K x P E N = L E T T E R", "INK * PEN = LETTER"),
        ("I N K  X  P E N = L E T T E R", "INK * PEN = LETTER"),
        ("X x X = AX", "X * X = AX"),
        ("OWL² = WISDOM", "OWL ^ 2 = WISDOM"),
        ("A**2 ÷ B · C ≤ D × E && A ≠ 3", "A ^ 2 / B * C <= D * E; A != 3"),
        ("A + A = B\n-A + C = 8", "A + A = B; -A + C = 8"),
        ("e\u0301te\u0301 + ete = straße", "ÉTÉ + ETE = STRAßE"),
        ("A + B = (C?)", "A + B = (C?)"),
        ("A + 007 = 1B", "A + 7 = 1B"),
        ("A=BC", "A = BC"),
        ("PINxPIN=NEEDLE", "PIN * PIN = NEEDLE"),
        ("AxBxC=DE", "A * B * C = DE"),
        ("ABC x4 = DCBA", "ABC * 4 = DCBA"),
        (" BOX\nxBOX\n-----\nCRATES", "BOX * BOX = CRATES"),
        ("ABCx\nDE\n----\nFGHI", "ABC * DE = FGHI"),
        ("Box + Boxes = Crates", "BOX + BOXES = CRATES"),
    ],
)
def test_ways_of_writing(typed, meant):
    assert statement(typed) == meant
    assert statement(meant, kind="alphametic") == meant


@pytest.mark.parametrize(
    ("typed", "doubted"),
    [
        ("PINXPIN = NEEDLE", True),
        ("pinxpin = needle", True),
        ("PIN\nXPIN\n----\nNEEDLE", True),
        ("PINxPIN = NEEDLE", False),
        ("PIN\n+XPIN\n----\nNEEDLE", False),
        ("BOX\nBOXES\n----\nCRATES", False),
        ("BOX + BOXES = CRATES", False),
    ],
)
def test_an_x_that_could_be_the_only_operator_gets_a_warning(typed, doubted):
    assert read_source(load(typed)).notes == ("X is read as a letter; for times, write '*'",) * doubted


def test_a_small_x_is_a_letter_when_case_matters():
    assert statement("AxB + C = DEF", case_sensitive=True) == "AxB + C = DEF"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("A X B = C", "letter or times"),
        ("ABxC + D = EFG", "letter or times"),
        ("A B X 4 = C D", "letter or times"),
        ("I N K X P E N = L E T T E R", "letter or times"),
        ("I N K\nX P E N\n-----\nL E T T E R", "letter or times"),
        ("FROST + MIST = WINTER?", "question mark"),
        ("   AB\n  ----\nC) DEF", "long division"),
        ("LOG(AB) = C", "the functions are"),
        ("AB\nCD\n- EF\n---\nGH", "which rows"),
        ("AB + CD", "expected '='"),
        ("AB CD + EF = GH", "operator is missing"),
        ("(A + B = C", "not closed"),
        ("A + B) = C", "unexpected"),
        ("A + B = C, A < B", "separate equations"),
        ("A ^ 99999 = B", "4,096 bits"),
        ("A ^ BCDEFG = B", "4,096 bits"),
        ("9" * 5000 + " = A", "4,096 bits"),
        ("(" * 101 + "A" + ")" * 101 + " = B", "limit of 100"),
        ("B = " + "-" * 500 + "A", "limit of 100"),
        ("A + " * 10_000 + "A = B", "10,000"),
        ("A" * 2_000_000, "1 MB"),
        ("12 + 1 = 13", "no letter"),
        ("puzzle", "several words"),
        (" \n ", "empty"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals_name_the_cause(typed, cause):
    with pytest.raises(PuzzleError, match=cause):
        toolkit.solve(typed)


def test_the_caret_stands_under_the_place():
    with pytest.raises(PuzzleError) as caught:
        toolkit.solve("A + A = B\nCAT + * DOG = C")
    first, line, caret = str(caught.value).split("\n")
    assert first.startswith("line 2, column 7:") and "cryptogram" not in first
    assert line[caret.index("^")] == "*"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"base": 1}, "2 to 64"),
        ({"base": "10"}, "whole number"),
        ({"given": {"Q": 1}}, "not a letter of"),
        ({"given": {"A": 10}}, "0 to 9"),
        ({"given": {"A": 1, "a": 2}}, "twice"),
        ({"maximize": "A / B"}, "no '/'"),
        ({"maximize": "Q"}, "not a letter of"),
        ({"maximize": "A", "minimize": "B"}, "not both"),
        ({"maximize": "2 ^ (A - B)"}, "negative"),
        ({"colour": "red"}, "no option"),
        ({"limit": 0}, "above 0"),
        ({"timeout": float("nan")}, "above 0"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(PuzzleError, match=cause):
        toolkit.solve("A + B = CD", **options)


def test_the_limits_themselves_are_allowed():
    assert toolkit.solve("(" * 100 + "A" + ")" * 100 + " = 4").count == 1
    assert toolkit.solve("A + " * 9_998 + "A = 69993").solutions[0].assignment == {"A": 7}
    assert toolkit.solve("A ^ 1000 = 1", backend="search").count == 1
    assert toolkit.solve("1 ^ ABCDEFG = A", backend="glucose42").verdict == "multiple"


def test_a_formula_past_the_limit_is_refused_before_it_is_built():
    with pytest.raises(PuzzleError, match="20 million"):
        toolkit.export("A ^ 1200 = B ^ 1200")


def test_precedence():
    assert toolkit.solve("A ^ 3 ^ 2 = 512").solutions[0].assignment == {"A": 2}
    assert toolkit.solve("-A ^ 2 = -16").solutions[0].assignment == {"A": 4}
    assert toolkit.solve("12 / A / 2 = 9 - 4 - 3").solutions[0].assignment == {"A": 3}
    assert toolkit.solve("0 ^ A = 1").solutions[0].assignment == {"A": 0}


def test_digits_beyond_nine():
    assert toolkit.solve("A + B = 75; A = 35", base=64).solutions[0].text == "Z + [40] = 75; Z = 35"
    assert "decimal" in toolkit.solve("A + 1 = 12", base=16).notes[0]


def test_wildcards_are_part_of_the_solution():
    solutions = toolkit.solve("A? + ? = 99; A = 9; ? < 1", limit=20).solutions
    assert [s.wildcards for s in solutions] == [(digit, 9 - digit, 0) for digit in range(10)]


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        ("ABCDEF + GHIJ = K", {}, "too many letters"),
        ("A + B = C", {"given": {"A": 1, "B": 1}}, "both given as 1"),
        ("AB + C = D", {"given": {"A": 0}}, "starts with zero"),
    ],
)
def test_plain_reasons(text, options, reason):
    result = toolkit.solve(text, **options)
    assert result.verdict == "none" and reason in result.reason
