import pytest

from toolkit import PuzzleError
from toolkit.inputs.sources import load
from toolkit.jobs.reading import read_source
from toolkit.kinds.lookalikes import refuse_as_cipher

SUDOKU = "\n".join(
    " ".join(str((3 * r + r // 3 + c) % 9 + 1 if c % 2 else 0) for c in range(9)) for r in range(9)
)


@pytest.mark.parametrize(
    ("text", "likeness"),
    [
        ("c made by hand\np cnf 3 2\n1 -2 0\n2 3 0\n", "DIMACS CNF"),
        ("1 -2 0\n2 3 0\n-3 1 0\n", "DIMACS clauses"),
        ("h 1 2 0\n5 -1 0\n", "DIMACS"),
        ("s SATISFIABLE\nv 1 -2 0\n", "solver's answer"),
        ("(declare-const x Int)\n(assert (= x 1))", "SMT-LIB"),
        ("* #variable= 2 #constraint= 1\n+1 x1 +1 x2 >= 1 ;", "OPB"),
        ("var 0..9: S;\nconstraint S > 0;\nsolve satisfy;", "MiniZinc"),
        ('{"question": "XYZ ABC", "points": 5}', "JSON"),
        ('["cat", "dog"]', "JSON"),
        ("<html><body>XYZ ABC</body></html>", "web page"),
        ("1 0 1\n0 1 0\n1 1 0", "--kind cover"),
        (SUDOKU, "Sudoku"),
        ("a b c | x\na b\nc x:1\nb c", "exact cover"),
        ("... --- ... / .- -...", "Morse"),
        ("4a6f 6b65 7273 2061 7265", "--symbols"),
        ("♠♣♥ ♦♠♣♥♥ ♠♦ ♣♣♦♥♠ ♥♦♠♣♠♣", "--symbols"),
    ],
)
def test_other_formats_are_named(text, likeness):
    with pytest.raises(PuzzleError, match=likeness):
        read_source(load(text))


def test_a_register_does_not_make_a_formula_a_cipher():
    with pytest.raises(PuzzleError, match="DIMACS"):
        read_source(load("p cnf 1 1\n1 0\n", register="a cat"))


@pytest.mark.parametrize(
    ("text", "likeness"),
    [
        ("  SEND\n  MORE\n MONEY", "sum in columns"),
        ("MONEY\n- SEND\nMORE", "sum in columns"),
        ("       IPN\nIID)TETARR\n    TDEI\n      HNRR", "long division"),
        ("lucky(TWO); happy(FOUR)", "conditions"),
    ],
)
def test_arithmetic_that_no_kind_reads_is_no_cipher(text, likeness):
    with pytest.raises(PuzzleError, match=likeness):
        refuse_as_cipher(text)


@pytest.mark.parametrize(
    "text",
    [
        "XYZ\nABCDE\nQRS\nTU",
        "- XYZ\n- ABCDE\n- QRS",
        "a) XYZ\nb) ABCDE\nc) QRS",
        '"Xyz abc," qr stu (vw 1990). [Xyz]',
        '["Xyz abc" qr stu]',
        "Xyz abc\n   -Qrs",
        "8 26 9 0\n25 9 0\n11 8 4 0",
    ],
)
def test_ciphers_that_only_resemble_them_are_read(text):
    assert read_source(load(text)).kind == "cryptogram"


def test_the_kind_can_be_insisted_on():
    assert read_source(load("  SEND\n  MORE\n MONEY", kind="cryptogram")).kind == "cryptogram"


@pytest.mark.parametrize("text", ["SEND\nMORE\nMONEY", "TO\nGO\nOUT", "Two\ntwo\n\nsix\n"])
def test_a_sum_with_no_sign_and_no_indentation_is_no_cipher(text):
    with pytest.raises(PuzzleError, match=r"sum in columns.*--kind cryptogram"):
        read_source(load(text))
    assert (
        read_source(load(text, kind="cryptogram")).kind
        == read_source(load(text, register="a")).kind
        == "cryptogram"
    )


@pytest.mark.parametrize("text", ["SEND\nMONEY", "MONEY\nSEND\nMORE", "ABC\nDEF\nGHIJK", "TO\nGO\nO UT"])
def test_words_that_are_no_such_sum_are_a_cipher(text):
    assert read_source(load(text)).kind == "cryptogram"


def test_equations_that_share_all_their_parts_are_no_cover():
    assert read_source(load("A + B = C\nB + A = C\nC = A + B\nC = B + A")).kind == "alphametic"
