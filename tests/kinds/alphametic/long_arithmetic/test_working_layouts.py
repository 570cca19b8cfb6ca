"""The ways that a working is printed, and what is refused."""

import pytest

import toolkit

# 286 x 43, 8371 / 27 and the root of 5937, with a few digits hidden.
PRODUCT = "  2A6\nx  4B\n-----\n  A5A\n1144\n-----\n1229A"
PRODUCT_NUMBERS = {"multiplicand": 286, "multiplier": 43, "product": 12298}
DIVISION = "    BC0\n  -----\n2D)8BDC\n   8C\n   --\n    2D\n    2D\n    --\n      C"
DIVISION_NUMBERS = {"dividend": 8371, "divisor": 27, "quotient": 310, "remainder": 1}
ROOT_NUMBERS = {"radicand": 5937, "root": 77, "remainder": 8}


def solved(text, **options):
    return toolkit.solve(text, all=True, **options)


def numbers(text, **options):
    (solution,) = solved(text, **options).solutions
    return solution.numbers


def refusal(text, **options):
    with pytest.raises(toolkit.PuzzleError) as error:
        solved(text, **options)
    return str(error.value).split("\n")[0]


@pytest.mark.parametrize(
    "text",
    [
        PRODUCT,
        *(PRODUCT.replace("x  4B", row) for row in ("×  4B", "*  4B", "X  4B", "  x4B", "   4B x", "   4B")),
        PRODUCT.replace("x  4B\n-----", "   4B\n----- x"),
        PRODUCT.replace("-----\n", ""),
        PRODUCT.replace("-----\n", "").replace("x", " "),
        *(PRODUCT.replace("-", stroke) for stroke in "=─_"),
        PRODUCT.replace("1144", "11440"),
        PRODUCT.replace("1144", "1144Z"),
        PRODUCT.replace("\n", "\n ").replace(" 1144", "+1144"),
        PRODUCT.replace("\n", "\n\n"),
        PRODUCT.lower(),
        PRODUCT + ".",
        PRODUCT.lstrip(),
        "\n".join(" ".join(line) for line in PRODUCT.split("\n")),
        "\n".join("\t".join(line).replace(" ", "") for line in PRODUCT.split("\n")),
        "\n".join(line.strip() for line in PRODUCT.split("\n")),
        "　　２□６\n×　　４□\n─────\n　　８５□\n１１４４\n─────\n１２２９□",
        "  2*6\n*  4*\n-----\n  85*\n1144\n-----\n1229*",
        "  2?6\nx  43\n-----\n  85?\n????0\n-----\n1229?",
        PRODUCT.replace("A", "🍎").replace("B", "🍌"),
        "2A6 * 4B = A5A + 1144 = 1229A",
        "2A6×4B=A5A+1144=1229A",
        "2a6 x 4b = a5a + 1144\n= 1229a",
        "2 A 6 * 4 B = A 5 A + 1 1 4 4 = 1 2 2 9 A",
        "2*6*4*=85*+1144=1229*",
    ],
)
def test_a_multiplication(text):
    assert numbers(text) == PRODUCT_NUMBERS


@pytest.mark.parametrize(
    "text",
    [
        DIVISION,
        *(DIVISION.replace(")", bar) for bar in "|│"),
        DIVISION.replace("  -----", "  _____"),
        DIVISION.replace("  -----", "  ┌────"),
        DIVISION.replace("-", "_"),
        DIVISION.replace("   8C", "  -8C"),
        DIVISION.replace("      C", "     0C"),
        DIVISION.replace("      C", "     0C\n      0\n      C"),
        DIVISION.replace("    BC0", "   0BC0"),
        *(
            DIVISION.replace("    BC0\n  -----\n2D)8BDC", heading)
            for heading in ("2D)8BDC(BC0", "2D/8BDC\\BC0", "   8BDC : 2D = BC0")
        ),
        "\n".join(line.strip() for line in DIVISION.split("\n")),
        "8BDC / 2D = BC0; - 8C = 2D; - 2D = C",
        "8BDC/2D=BC0-8C=2D-2D=C",
        "8BDC ÷ 2D = BC0\n− 8C = 2D\n− 2D = C.",
        "B < 9; 8BDC / 2D = BC0; - 8C = 2D; - 2D = C; D is odd",
        *(
            f"83?1 ÷ 27 = ?10{left}"
            for left in (" r 1", " R 1", " remainder 1", ", remainder 1", "r1", " r1")
        ),
    ],
)
def test_a_division(text):
    assert numbers(text) == DIVISION_NUMBERS


@pytest.mark.parametrize(
    "text",
    [
        "  A A\n -----\n√5B3A\n 4B\n --\n 103A\n 102B\n ----\n    C",
        "√5B'3A(AA\n 4B\n 10 3A\n 10 2B\n     C",
        "  A A\n√5B'3A\n 4B\n 103A\n 102B\n    C",
        "5B'3A gives root AA; - 4B = 103A; - 102B = C",
        "5B’3A GIVES ROOT AA -4B = 103A -102B = C",
        "√5B3A = AA; - 4B = 103A; - 102B = C",
        "√593A = AA r 8",
    ],
)
def test_a_square_root(text):
    assert numbers(text) == ROOT_NUMBERS


@pytest.mark.parametrize(
    "text",
    [
        "8'365'42? gives root ???; - 8 = 365427; - 365427",
        "8'365'427 gives root 2?? r 0",
        "∛8365427 = 2?3",
        " 2  ?  ?\n∛8365427\n 8\n  365427\n  365427",
    ],
)
def test_a_cube_root_with_a_zero(text):
    assert numbers(text) == {"radicand": 8365427, "root": 203, "remainder": 0}


@pytest.mark.parametrize(
    "rows",
    [
        "  ?17\n?56",
        "  ?17\n 000\n?56",
        "  ?17\n ZZZ\n?56",
        "  ?17\n   Z\n?56",
        "  ?17\n?560",
        "  ?17\n?5600",
        "  ?17\n?56ZZ",
        "  ?17\n ZZZZ\n?56ZZ",
    ],
)
def test_a_zero_in_the_multiplier(rows):
    found = numbers(f"  139\nx ???\n-----\n{rows}\n-----\n56017")
    assert found == {"multiplicand": 139, "multiplier": 403, "product": 56017}


def test_unknown_digits_are_never_a_row_of_zeros_unless_they_may_lead_with_zero():
    text = "  139\nx ???\n-----\n  417\n ???\n556\n-----\n56017"
    assert "--leading-zeros" in solved(text).reason
    assert numbers(text, leading_zeros=True)["multiplier"] == 403


def test_one_line_skips_zeros_but_takes_a_row_that_can_be_nothing_else():
    assert solved("? * ?Z = Z + ? = ??").count == sum(
        (a * z, a * b < 10) == (z, True) for a in range(1, 10) for b in range(1, 10) for z in range(10)
    )
    assert numbers("139 * 4Z? = 417 + ZZZ + 556 = 56017")["multiplier"] == 403
    assert numbers("1224 / 12 = 1Z?; - 12 = 2; - Z = 24; - 24 = ZZ")["quotient"] == 102


def test_a_quotient_may_lead_with_zero_if_asked():
    text = "144 / 12 = A12; - 12 = 24; - 24"
    assert "add --leading-zeros" in refusal(text)
    assert solved(text, leading_zeros=True).solutions[0].assignment == {"A": 0}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PRODUCT.replace("1144", " 1144"), "line 5, column 2: this row is out of line"),
        (PRODUCT.replace("1144", " 114B"), "line 5, column 2: this row is out of line: it should end one"),
        (PRODUCT.replace("1144", " 114Z"), "line 5, column 2: this row is out of line"),
        (PRODUCT.replace("1144", " ????"), "line 5, column 2: this row is out of line"),
        (PRODUCT.replace("  A5A", "   A5A"), "line 4, column 4: this row is out of line"),
        (PRODUCT.replace("1144", "1144\n123"), "line 6, column 1: this row is one too many"),
        (PRODUCT.replace("1144\n", ""), "line 4, column 3: the first digit of the multiplier has no row"),
        (PRODUCT.replace("1144", "  44"), "line 5, column 3: this row is too short"),
        (PRODUCT.replace("  A5A", "AAA5A"), "line 4, column 1: this row is too long"),
        (PRODUCT.replace("1144", "11 4"), "line 5, column 1: this row has a space"),
        (PRODUCT.replace("1229A", " 229A"), "line 7, column 2: the rows above cannot add up"),
        (PRODUCT.replace("-----\n  A", "  A").replace("-", "_"), "line 5, column 1: are these underscores"),
        (DIVISION.replace("   8C", "    8C"), "line 4, column 5: the first digit of the quotient has no row"),
        (DIVISION.replace("    2D\n    2D", "     2D\n    2D"), "line 6, column 6: this row is out of line"),
        (DIVISION.replace("    2D\n    2D", "    2D\n     2D"), "line 7, column 6: this row is out of line"),
        (DIVISION.replace("      C", "     C"), "line 9, column 6: the remainder is out of line"),
        (DIVISION.replace("      C", "    CCB"), "line 9, column 5: this remainder is too long"),
        (DIVISION.replace("    2D\n    2D", "    2D"), "line 6, column 5: this row has a rule under it"),
        (DIVISION.replace("    2D\n    2D", "   -2D\n    2D"), "line 6, column 4: this row has a minus"),
        (DIVISION.replace("    2D\n    2D", "    2,D\n    2D"), "line 6, column 5: a row of a working holds"),
        (
            DIVISION.replace("    BC0\n", "").replace("2D)", "ED)"),
            "line 2, column 4: the quotient is missing",
        ),
        ("ABC / D = EF; - G = HI; - HI = J; - J", "column 37: this row is one too many"),
        ("ABC / D = EF; - G; - HI", "column 22: the step before this one needs"),
        ("ABC / D = EF; - G = HI; - J + K = L", "column 25: a step is written"),
        ("ABC / D = EF; - GH = IJ; - K", "column 28: this row is too short to leave nothing"),
        ("ABC / D = EF; - G = H; - IJ", "column 26: this row is longer than"),
        ("ABC / D = EF; - G = HIJ; - IJ", "column 21: this row is too long to be a difference"),
        ("248 / 2 = 1?4; - 2 = Z4; - 4 = 8; - 8", "column 32: the subtraction above cannot leave"),
        ("ABCDE ÷ F = GH r I", "column 1: the dividend is too long"),
        ("AB ÷ CD = EF r G", "column 1: the dividend is too short"),
        ("√ABCD = EF; - GHI = J; - J", "column 15: this row is too long to be this step of the root"),
        ("A'BC'D gives root EF; - G", "column 1: apostrophes group"),
        ("AB * C00D = EF + 0 + GH = IJKLM", "column 18: one 0 of the multiplier has this row"),
        (f"{'?' * 31} / ?? = {'?' * 30}{'; - ?? = ??' * 12}", "its zeros could stand in over 2,000 ways"),
        (f"{'A' * 101} ÷ B = C r D", "column 1: a row of a working has at most 100 digits"),
    ],
)
def test_a_figure_that_is_no_working_is_pointed_at(text, message):
    assert message in refusal(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("AB\nx CD\nEFG\nHIJ\nKLMN", "may be a digit or padding"),
        ("???\n?)???\n?\n?\n?", "line 5, column 1: the rows are not indented, and this one fits two digits"),
        ("ABCD gives root EF; - G = HI", "a square or a cube root?"),
        ("AB / C = D - E = F", "is this a step of long working?"),
        ("ABOO / C = DOO - AB", "is this a step of long working?"),
        ("A*B ÷ CD = E r F", "is this '*' times or an unknown digit?"),
        ("AB ÷ C = D r E?", "a question mark or a digit?"),
        ("A B ÷ C = D R E", "is this R a letter?"),
        ("******=***+***=*****", "which of these is the times sign?"),
    ],
)
def test_what_could_mean_two_things_is_refused(text, message):
    assert message in refusal(text, distinct=not text.startswith("AB\n"))


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        ("AB / C = D - E", "AB / C = D - E"),
        ("A * B = C + D = E", "A * B = C + D = E"),
        ("√AB = C", "√AB = C"),
        ("AB\nx CD\n---\nEFG\n___", "AB * CD = EFG"),
        ("A\nx BC\nx DE\n===\nFGH", "A * BC * DE = FGH"),
        (" AB\n AB\n CB\n CA\n---\nBCA", "AB + AB + CB + CA = BCA"),
    ],
)
def test_plain_equations_stay_plain(text, statement):
    result = toolkit.solve(text)
    assert result.puzzle == statement
    assert all(solution.numbers is None for solution in result.solutions)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (PRODUCT.replace("x", " "), "no times sign"),
        (PRODUCT.replace("1144", "1144Z"), "padded"),
        (PRODUCT + ".", "full stop"),
        ("\n".join(line.strip() for line in DIVISION.split("\n")), "not indented"),
    ],
)
def test_a_guess_is_noted(text, note):
    (only,) = solved(text).notes
    assert note in only


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("ABC / D = EF; - G = HI; - HI", "C is brought down, but the row below has I"),
        ("AB * CAD = DE + FG = BIJK", "with fewer steps than digits the multiplier has a 0"),
        ("123 * 8? = 1107 + 9840 = ?????", "end in padding"),
        ("2472 / 12 = 2?6; - 24 = Z72; - Z72", "--leading-zeros"),
    ],
)
def test_a_working_with_no_solution_says_why(text, reason):
    result = solved(text)
    assert result.verdict == "none"
    assert reason in result.reason
