"""Texts that could easily be read as another puzzle, with what they really mean."""

import json

import pytest
from helpers import SEND

import toolkit
from toolkit import PuzzleError
from toolkit.inputs.sources import load
from toolkit.jobs.reading import read_source

COLUMNS = "  SEND\n+ MORE\n------\n MONEY"
DIVISION = "    BC0\n  -----\n2D)8BDC\n   8C\n   --\n    2D\n    2D\n    --\n      C"
ZERO_STEP = "VQVJ / V = MHPL; - V = Q; - H = QV; - QL = UJ; - UL = B"


def read(text, **options):
    return read_source(load(text, **options))


def refusal(text, **options):
    with pytest.raises(PuzzleError) as caught:
        read(text, **options)
    return str(caught.value).split("\n")[0]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("1A3 * 20B = 615 + 246 = 25215 and B is odd", 1),
        ("B is odd AND 1A3 ✖️ 20B = 615 ➕ 246 = 25215", 1),
        ("1A3 *\n20B = 615 + 246 = 25215", 1),
        ("TETARR ➗ IID = IPN ➖ TDEI = HNRR ➖ HHFT = HID", 1),
        ("ONE + ONE = TWO; TWO is divisible by seven", 2),
        ("AB is a multiple of twenty-one", 4),
        ("AB is a multiple of twenty one", 4),
        ("AB + CD = forty; A > two", 0),
        ("dokuz + otuziki = kırkbir", 1),
        ("SEND + MO\ufe0eRE = MON\U000e0100EY", 1),
        ("A + 1\ufe0f\u20e3 = 5", 1),
        ("□ + □ = △; □ + △ = 9", 1),
        ("ONE + ONE = TWO; TWO is divisible by Seven", 2),
        ("TWO + TWO = FOUR; four < 1500", 1),
        ("ONE + ONE = TWO; two % 7 = 0", 2),
        ("ДВАхДВА = ЧЕТЫРЕ", 1),
        ("A + A = 6; and A is odd", 1),
        (ZERO_STEP, 1),
        ("1224 / 4 = 306; - 12 = 2; - H = 24; - 24", 1),
        ("3 * 2Z = Z + 6 = 6Z", 1),
    ],
)
def test_counts(text, count):
    assert toolkit.solve(text, count=True).count == count


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"$$A+B=C$$$$AA-B=2\times C$$", "A + B = C; AA - B = 2 * C"),
        ("$A+B=C$\n$D+E=F$", "A + B = C; D + E = F"),
        (r"\[A+B=C\]\[D<E\]", "A + B = C; D < E"),
        (r"$A+B=C \quad D+E=F$", "A + B = C; D + E = F"),
        (r"\begin{align}A+B&=C\\D&<E\end{align}", "A + B = C; D < E"),
        ("$A$$B$ + $B$ = $B$$A$", "AB + B = BA"),
        ("$A+B=C$$D<E$", "A + B = C; D < E"),
        (f"Addition\n\nEasy\n\n{COLUMNS}", SEND),
        (f"Puzzle 3\nEasy\n\n{COLUMNS}", SEND),
        (f"Easy\n{COLUMNS}", SEND),
        (f"Easy\n\n+{COLUMNS[1:]}", SEND),
        (r"$AB$ $+$ $C$ = $D$", "AB + C = D"),
        (r"$\frac{AB}{C} = 2^{D+1}$ and $A % 2 = 1$", "((AB) / (C)) = 2 ^ (D + 1); A % 2 = 1"),
        (
            r"\begin{array}{r} AB\\ \times CD\\ \hline EF\\ GH\phantom{0}\\ \hline IJF\end{array}",
            "AB * CD = EF + GH = IJF",
        ),
        ("six + six + six = NINE + NINE", "SIX + SIX + SIX = NINE + NINE"),
        ("two x two = SQUARE", "TWO * TWO = SQUARE"),
        ("İki + iki = altı", "İKİ + İKİ = ALTI"),
        ("(11) is odd; A = 1", "(11) is odd; A = 1"),
        ("х + А = БХ", "Х + А = БХ"),
        ("A is odd\nA + B = C", "A is odd; A + B = C"),
        ("A + B = C_", "A + B = C_"),
        ("5 2 ?\nx 3 4\n-------\n? ? ? ? 2", "52? * 34 = ????2"),
    ],
)
def test_readings(typed, meant):
    assert read(typed).statement == meant


@pytest.mark.parametrize(
    "title",
    [
        "Easy",
        "EASY",
        "easy",
        "Puzzle 3",
        "Warm up",
        "Bonus:",
        "# Hard",
        "1",
        "Easy?",
        "**Easy**",
        "Level: Easy",
        "No. 12",
    ],
)
@pytest.mark.parametrize("puzzle", [COLUMNS, DIVISION, SEND])
def test_a_title_is_set_aside_and_named(title, puzzle):
    titled = read(f"{title}\n\n{puzzle}")
    assert titled.statement == read(puzzle).statement
    assert titled.notes == (f"{title!r} is taken as a title, and set aside",)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("SEND\n\n+ MORE\n------\nMONEY", SEND),
        ("FORTY\n\nTEN\n\n+ TEN\n\n-----\n\nSIXTY", "FORTY + TEN + TEN = SIXTY"),
        ("Forty\nTen\nTen\n-----\nSixty", "FORTY + TEN + TEN = SIXTY"),
        ("Forty\n ten\n+ten\n-----\nsixty", "FORTY + TEN + TEN = SIXTY"),
        ("FORTY\n\n+ TEN\n+ TEN\n-----\nSIXTY", "FORTY + TEN + TEN = SIXTY"),
        ("Forty\n  TEN\n+ TEN\n-----\nSIXTY", "FORTY + TEN + TEN = SIXTY"),
        (DIVISION.replace("\n", "\n\n", 1), read(DIVISION).statement),
    ],
)
def test_a_first_row_is_no_title(text, meant):
    assert read(text).statement == meant


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("SEND + M\u041eRE = MONEY", "cyrillic capital letter o"),
        ("ΑB + A = C", "greek capital letter alpha"),
        ("𝐀B + A = C", "look alike"),
        ("AB_7 + BA_7 = AA0_7", "(base 7)"),
        ("ABC / D = EF\nAB - GH = I\nIC - IC = 0", "for a long division"),
        ("AB_b + BA_b = AA0_b", "marks base b"),
        ("AB❌C = DE", "for a sign"),
        (f"ALPHAMETIC\n{COLUMNS}", "a row, not a title"),
        ("ONE + ONE = TWO; TWO IS DIVISIBLE BY SEVEN", "for the number, write 7"),
        ("AB + BA = CC; ? = A + B + C", "--ask"),
        ("AB + BA = CC; A + B + C = ?.", "--ask"),
        ("□ + □ = 8", "a digit of its own"),
        ("□ + ○ = 8", "□ is read as a letter"),
        ("one + one = two; two is divisible by seven", "for the number, write 7"),
        ("AB + CD = EF; AB is divisible by itself", "'itself' is read as letters"),
        ("A + B = C D + E = F", "'C D' is read as one word"),
        ("A + B + C = ?; ABC + ABC + ABC = CCC", "--ask"),
        ("  __\n  AB\n+  C\n----\n  DE", "underscores is read as a rule"),
        ("    A\n B)CD\n   CE\n    _", "underscores is read as a rule"),
        ("kırk + bir = elli", "Turkish"),
    ],
)
def test_a_note_names_the_other_reading(text, note):
    (only,) = read(text).notes
    assert note in only


@pytest.mark.parametrize("text", ["5_3 + 28_ = 830", "Θ + A = B", "ДВА + ДВА = ТРИ", "A / B = C; A + C = D"])
def test_no_note_where_there_is_no_doubt(text):
    assert read(text).notes == ()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AB is half CD", "this condition cannot be read"),
        ("AB IS HALF CD", "this condition cannot be read"),
        ("AB is much bigger than CD", "this condition cannot be read"),
        ("SEND plus MORE equals MONEY", "this condition cannot be read"),
        ("The sum of AB and CD is 99", "this condition cannot be read"),
        ("□△ + △□ = 88", "any digit, or one of the shapes"),
        ("FORTY\n\n  TEN\n+ TEN\n-----\nSIXTY", "a title or a row"),
        (f"Octal\n\n{COLUMNS}", "names the base"),
        (f"No odd digits\n\n{COLUMNS}", "only a title"),
        (f"Base 8\n{SEND}", "names the base"),
        (f"{SEND} base 11", "(base 8)"),
        ("TWO + TWO = FOUR; FOUR is divisible by two", "the number or the word"),
        ("IPN = TETARR / IID; - TDEI = HNRR; - HHFT = HID", "a step of long working"),
        ("TWO is prime, FOUR is not", "this condition cannot be read"),
        ("AB must be prime", "this condition cannot be read"),
        ("Subtract AB from BA to get 27", "cannot be read"),
        ("TWO x TWO is MORE", "this condition cannot be read"),
        ("1A * 23 = 36 + 24 = 276; 1B * 45 = 60 + 48 = 540", "one long working"),
        ("AB + C = D (rows padded with zeros)", "belongs after a long working"),
        ("ABC / D = EF; - GH = I (0 at digit 7 of the quotient)", "does not fit"),
        ("AB / C = D (rows padded with zeros)", "does not fit"),
        (r"$1\frac{A}{B} = C$", "mixed number"),
        (r"$\frac{A}{B = C$", "not well formed"),
        ("$" + "{" * 2000 + "A=B" + "}" * 2000 + "$", "nested too deeply"),
        ("A " * 100_000 + "= B", "100,000 words, signs and separate digits"),
        ("$" + "A+" * 30_000 + "A=B$", "50,000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals(text, cause):
    assert cause in refusal(text)


def test_an_error_in_latex_points_into_the_source():
    with pytest.raises(PuzzleError, match=r"column 11: expected a word.*\n  \$A \\times = B\$"):
        read(r"$A \times = B$")


ADVICE = ["without commas", "multiply through", "separate equations", "as '/'", "title", "unknown digit"]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("A + 1,000 = BCDE", ["without commas"]),
        ("A + B = C, A < B", ["separate equations"]),
        ("A + B = C,A < B", ["separate equations"]),
        ("1,5 * AB = CD", ["multiply through"]),
        ("A, B + C = D", []),
        ("1.5 * AB = CD", ["multiply through", "unknown digit"]),
        ("A.B + C = D", ["multiply through", "unknown digit"]),
        ("A + B = C; A, B > 2", []),
        ("1. A + B = C\n2. A - B = 1", []),
        ("A + B = C. A < B", ["separate equations"]),
        ("A + B = C. Enjoy", []),
        ("AB : C = D", ["as '/'"]),
        ("Teaser: AB + C = D", ["title"]),
    ],
)
def test_advice_fits_the_text(text, advice):
    message = refusal(text)
    assert "unexpected" in message and [each for each in ADVICE if each in message] == advice


def test_a_question_with_no_puzzle_gets_advice():
    message = refusal("A + B + C = ?")
    assert "--ask" in message and "parentheses" not in message


def test_options_name_letters_as_the_puzzle_does():
    assert read("kırk + bir = elli", given={"i": 3, "ı": 4}).given == {"İ": 3, "I": 4}
    assert toolkit.solve("ONE = 123; A = 4", ask="A + A + one").values == (131,)
    assert toolkit.solve("□ + □ = △; □ + △ = 9", ask="△ - □").values == (3,)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("CSK * TAL = CSK + IBT + ATCA; CSK + IBT + ATCA = AHBMCK", {}),
        ("A * B = C + D; C + D = EF", {}),
        ("(AB / C) = D - EF", {}),
        ("AB / C = D; (-E) = F", {}),
        ("A + A = (1?)", {}),
        ("   1??\n  ----\n6)6??\n  6\n   1?\n   1?", {}),
        ("  139\nx ???\n-----\n  ?17\n?560\n-----\n56017", {}),
        ("Aa + a = AA", {"case_sensitive": True}),
        (ZERO_STEP, {}),
    ],
)
def test_verify_shows_the_puzzle_that_was_proved(text, options, tmp_path):
    toolkit.prove(text, tmp_path / "proof", **options)
    shown = toolkit.verify(tmp_path / "proof")
    toolkit.prove(shown.puzzle, tmp_path / "again", **shown.options)
    first, again = (json.loads((tmp_path / x / "certificate.json").read_text()) for x in ("proof", "again"))
    assert first["canonical"] == again["canonical"]


def test_a_grid_keeps_the_turkish_letters_apart():
    assert read("ıiab\nabab\nbaba\naaaa").problems()[0].letters == ["I", "İ", "A", "B"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("824 / 4 = ???; - 8 = 2; - ? = 24; - 24 = 0", "write its row as 0"),
        ("ABC / C = B?D; - A = B; - E = BC; - BC = E", "write its row as 0"),
        ("A + B = 9; A - B = 1; A * B = ___", "--ask"),
    ],
)
def test_no_solution_names_the_other_reading(text, reason):
    assert reason in toolkit.solve(text).reason


@pytest.mark.parametrize("text", ["QKX IS TVVZX ARE MTZ", "Abc de.\nHints:\na=g and b=e", "XYZ ABC\n\nA=B"])
def test_a_cipher_is_neither_a_condition_nor_a_title(text):
    assert read(text).kind == "cryptogram"
