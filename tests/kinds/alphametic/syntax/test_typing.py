"""The ways in which people type conditions, unknown digits and frames, and what must be refused."""

import pytest

from toolkit import PuzzleError
from toolkit.inputs.sources import load
from toolkit.jobs.reading import read_source

SUM = "FROST + MIST = WINTER"


def read(text, **options):
    return read_source(load(text, **options))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Prime(ONE)\nnot is_even(TEN)", "prime(ONE); not even(TEN)"),
        ("ONE is prime", "ONE is prime"),
        ("X is a perfect square and Y IS NOT an odd number", "X is a square; Y is not odd"),
        ("AB is not a multiple of C + 1", "AB is not divisible by C + 1"),
        ("S I X mod 2 = 0", "SIX % 2 = 0"),
        ("X mod Y = 0; A x X is odd", "X % Y = 0; A * X is odd"),
        ("PRIME + SQUARE = NOT; prime(PRIME)", "PRIME + SQUARE = NOT; prime(PRIME)"),
        ("MOD x IS x NOT = AND", "MOD * IS * NOT = AND"),
        ("A x MOD = IS", "A * MOD = IS"),
        ("√AB + SQRT(C) = abs(D-E)", "√AB + sqrt(C) = abs(D - E)"),
        ("T A R / A = A R T", "TAR / A = ART"),
        ("a b c / d = e r f", "ABC / D = ERF"),
        ("AB/C=D; -A=B-C", "AB / C = D; -A = B - C"),
        ("AB/C=D\n-A=B-C-D", "AB / C = D; -A = B - C - D"),
        ("A!=B", "A != B"),
        ("A! = BC", "A! = BC"),
        (f"12. {SUM}", SUM),
        (f"C-3. {SUM}", SUM),
        (f"2) {SUM}", SUM),
        ("3.\n FROST\n+ MIST\n------\nWINTER", SUM),
        ("1. + 2. = 35", "1? + 2? = 35"),
        (f"{SUM}, in base 11.", f"{SUM} (base 11)"),
        ("3(ABC) = (A+B)(C+D)", "3 * (ABC) = (A + B) * (C + D)"),
        ("(A+B) x C = D x (E+F)", "(A + B) * C = D * (E + F)"),
        ("A² x B = CD", "A ^ 2 * B = CD"),
        ("A + '10' = BC", "A + 10 = BC"),
        ("WINTER\n- MIST\nFROST", "WINTER - MIST = FROST"),
        ("WINTER -\nMIST\nFROST", "WINTER - MIST = FROST"),
        ("ABC\nx 4\nDEF\nA is odd", "ABC * 4 = DEF; A is odd"),
        ("** x * = 91", "?? * ? = 91"),
        ("** * * = 91", "?? * ? = 91"),
        ("AB * C = ***", "AB * C = ???"),
        ("AB* - C = DE", "AB? - C = DE"),
        ("  **\n* *7\n----\n **1", "?? * ?7 = ??1"),
        ("___\n+ 9__\n-----\n_998", "??? + 9?? = ?998"),
        ("? + 1 = 10.", "? + 1 = 10"),
        ("AB\nx CD\n---\nEFG\n___", "AB * CD = EFG"),
        ("A\nx BC\nx DE\n===\nFGH.", "A * BC * DE = FGH"),
        (
            r"$$\begin{array}{ccc} & A & B \\ + & & C \\ \hline & \square & D \end{array}$$",
            "AB + C = ?D",
        ),
        (r"\begin{array}{r} ABC \\ \underline{\times\ 4} \\ \text{DEF} \end{array}", "ABC * 4 = DEF"),
        (r"$\sqrt{AB} \le C^2$", "sqrt(AB) <= C ^ 2"),
        ("❤️❤ ➕ 👍🏽👍 = 🇫🇷🇩🇪", "❤❤ + 👍🏽👍 = 🇫🇷🇩🇪"),
        ("ДВА х ДВА = ЧЕТЫРЕ", "ДВА * ДВА = ЧЕТЫРЕ"),
    ],
)
def test_ways_of_writing(typed, meant):
    puzzle = read(typed)
    assert (puzzle.kind, puzzle.statement) == ("alphametic", meant)
    assert read(puzzle.statement).statement == puzzle.statement


@pytest.mark.parametrize("mark", "?*.#_□")
@pytest.mark.parametrize(
    "layout", ["4?1 + ?6? = ?293", "  4?1\n+ ?6?\n-----\n ?293", "    4 ? 1\n+   ? 6 ?\n---------\n  ? 2 9 3"]
)
def test_every_mark_for_an_unknown_digit(layout, mark):
    assert read(layout.replace("?", mark)).statement == "4?1 + ?6? = ?293"


def test_an_emoji_of_several_characters_is_one_letter():
    assert read("👨‍🍳👍🏽 + 🇫🇷🇩🇪 = ❤️❤").letters == ["👨‍🍳", "👍🏽", "🇫🇷", "🇩🇪", "❤"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("A²B = CD", "operator is missing"),
        ("A²^3 = B", "unexpected"),
        ("Aⁿ = BC", "unexpected 'ⁿ'"),
        ("AB / C + 1 = D r E", "letter or a remainder"),
        ("(A B + 1) / C = D r E", "letter or a remainder"),
        ("AB = 3 mod 7", "X % 7 = 3"),
        ("AB ≡ 3 (mod 7)", "write a congruence"),
        ("AB isn't prime; AB<12", "this condition cannot be read"),
        ("AB is a power of 2", "this condition cannot be read"),
        ("A + B = C; AB is composite", "this condition cannot be read"),
        ("prime AB", "this condition cannot be read"),
        ("A is prime; B + = C", "expected a word"),
        ("7)9A(13", "no working under it"),
        ("123 * 4A = 615 + 4920 = 5535", "zeros that pad it"),
        ("  1A R 2\n  --\n7)9B\n  7\n  --\n  2B\n  21\n  --\n   2", "quotient alone"),
        ("a b x c + d = e f", "letter or times"),
        ("A X B < C", "letter or times"),
        ("ABC / D = EF; A < B; - GH = I", "working"),
        ("AB\n+ CD\nEF\n----", "expected '='"),
        ("A / 7(B) = C", "what this bracket multiplies"),
        ("A ^ 2(B) = C", "what this bracket multiplies"),
        ("A + B = 12 (hard)", "operator is missing"),
        ("prme(ONE); squre(TEN)", "the functions are"),
        ("A + B = C; A is big", "this condition cannot be read"),
        ("A = prime(B)", "condition by itself"),
        ("not A = B", "before a fact"),
        ("A!! = B", "unexpected '!'"),
        (f"{SUM}!", "no factorial, drop it"),
        (f"prime({'A' * 25})", "24 decimal digits"),
        ("A" + " % 7" * 400 + " = B", "nested deeper"),
        ("1.5 * AB = CD", "for decimals"),
        ("A + B = C.\nA < B.", "unexpected '.'"),
        ("A + ... + B = C", "and so on"),
        ("AB*C = ***", "digit or a sign"),
        ("* * *\n* 7\n-----\n* * 1", "digit or times"),
        ("A + * B = C", "expected a word"),
        (f"**{SUM}**", "emphasis"),
        ("A + B = C # D", "comment"),
        ("A + B = C (base 99)", "2 to 64"),
        (r"$A \oplus B = C$", "oplus"),
        ("$A_1 + A_2 = B$", "subscript"),
        ("FROST MIST = WINTER", "operator is missing"),
        ("AB < CD -", "expected a word"),
    ],
    ids=lambda value: value[:30],
)
def test_what_could_be_misread_is_refused_as_an_equation(typed, cause):
    with pytest.raises(PuzzleError, match=cause) as caught:
        read(typed)
    assert "cryptogram" not in str(caught.value)


def test_prose_with_a_sign_is_offered_as_a_cryptogram():
    with pytest.raises(PuzzleError, match="--kind cryptogram"):
        read("GUR PNG + FNG BA GUR ZNG")


@pytest.mark.parametrize(
    ("typed", "guess"),
    [
        (f"12. {SUM}", "puzzle's number"),
        ("AB + C D = EF", "'C D' is read as one word"),
        ("T A X I + O X = C A B S", "X is read as a letter"),
        ("T A X I + AB = CABS", "X is read as a letter"),
        ("4*1 + *6 = 457", "unknown digit"),
        ("A + B = C!", "factorial"),
        ("A!+B!=C", "not equal"),
        ("A + B mod 3 = 0", "before '+'"),
    ],
)
def test_a_guess_is_said(typed, guess):
    (note,) = read(typed).notes
    assert guess in note


def test_a_base_in_the_text_is_used_and_cannot_be_contradicted():
    assert read("A + B = C (base 12)").base == read("A + B = C (base 12)", base=12).base == 12
    with pytest.raises(PuzzleError, match="says base 12, but the option says 16"):
        read("A + B = C (base 12)", base=16)
