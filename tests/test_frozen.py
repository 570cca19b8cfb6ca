"""What was stored with a released version still opens. Add to `frozen/`; never change what is there."""

import hashlib
import shutil

import pytest
from helpers import FROZEN, json_lines, run

import toolkit
from toolkit.formulas.formats.dimacs import write_dimacs
from toolkit.generators.vocabulary import themed_lists
from toolkit.inputs.sources import load
from toolkit.jobs.certificates.claims import pinned_encodings
from toolkit.jobs.planning import cnf_encoding
from toolkit.jobs.reading import read_source

V1 = FROZEN / "v1"
GOLDEN = [
    ("FROST + MIST = WINTER", {}, "f788daf47d82054d"),
    ("ABC + C1 = DEF", {"base": 13, "given": {"B": 2}, "leading_zeros": True}, "2cb629a412d6b26a"),
    ("INK * PEN = LETTER", {"minimize": "INK - P * N"}, "c3b544368e552077"),
    ("A ^ (B / C) - (A - B) ^ C >= D / (A - C); ?A != 12; A < D ^ 3", {}, "e67c700dd5c4b211"),
    ("AB + C = D", {"base": 3}, "85f0778bdc940a03"),
    ("'Xy zx'y", {"register": "to on 'em it's no't", "no_self": True}, "ebda723d4c898405"),
    ("2|a 1:3|b 0:1|c d | x\na x:1\na b x:2\na b c\nb d x\nd x:1", {"kind": "cover"}, "083f179cfc4f3347"),
    ("0:300|a" + "\na" * 600, {"kind": "cover"}, "2587aebad2a2934c"),
    ("a\n" * 1501, {"kind": "cover"}, "c38a629e8508df2f"),
]
# Each has the hashes of `order` and of `cnf`.
GOLDEN_2 = [
    ("FROST + MIST = WINTER", {}, "0b9ce0d634af5226 f788daf47d82054d"),
    (
        "ABC + C1 = DEF",
        {"base": 13, "given": {"B": 2}, "leading_zeros": True},
        "96d9c6e39aecc169 2cb629a412d6b26a",
    ),
    ("INK * PEN = LETTER", {"minimize": "INK - P * N"}, "cd94b54b135761df c3b544368e552077"),
    ("A ^ B >= D / (A - C); ?A != 12; A < D ^ 3", {}, "6cb22bba4a0300f8 2c53a40eeb91e092"),
    (" + ".join(["AB", "CA"] * 11) + " = DEF", {}, "8747125ebef4daaa f1cd356b1d4a6d9d"),
    ("A + B + C > 24", {}, "51a09eb29f6bf2e4 e258cff7f31b4a88"),
    (
        "prime(AB); not square(BA); triangular(AC); cube(C); odd(A); A! > abs(sqrt(B) - C); AB % C = 1",
        {"digits": [1, 2, 3, 4, 8], "distinct": False},
        "985b280124fe59f1 d3af5a5fa9675c29",
    ),
    ("AB * CD = EFB + GA = HIB", {}, "8c28bd9465af0db5 ce4644e4c9827ce2"),
    ("#### / 7 = ###; - 1# = ##; - 2# = 5", {}, "b4c4cbbee6061f40 eb7f344e47315358"),
    ("AB'CD gives root EF; - G = HCD; - III = J", {}, "e3a034a313ebf309 189bc623358603eb"),
    (
        "A + B > 3 or not (A = 1 and B / C = 2); if A is odd then at most 1 of (B in {0, 2}, C > 4, A < C)",
        {},
        "d848aa648eb73684 ce87dbd9d3a1b04a",
    ),
    (
        "exactly 1 of (gcd(AB, C) = 2, lcm(A, B) = 6); at least 1 of (min(A / 2, B) = 1, max(A, B, C) = 9)",
        {},
        "d64f118a17703ca5 56c773c417dbcdb4",
    ),
    (
        "digit_sum(AB * C) = digit_sum(AB); reverse(A * B) < reverse(CA); palindrome(AB + C)",
        {},
        "b340578915145cbd 867ed7fedc0da353",
    ),
    ("AB₇ + C = BA₁₂", {}, "ce7dbff898022abf f767e29181386373"),
    ("A + B * C = 90", {"range": "1-20"}, "68dd79b78d921f5e 228b2067a7aea857"),
    ("A + B + C = 290", {"range": "50-100"}, "58e7d5190c3df910 004b15c2f66f7be5"),
]


def hash_of(puzzle, encoding):
    formula = cnf_encoding(puzzle, encoding).encode(puzzle, None)
    clauses = formula.clauses + formula.at_least(3 if puzzle.goal else None)
    return hashlib.sha256(write_dimacs(formula.variables, clauses).encode()).hexdigest()[:16]


@pytest.mark.parametrize(("text", "options", "digest"), GOLDEN, ids=[each[2] for each in GOLDEN])
def test_version_1_of_the_certified_encodings_is_unchanged(text, options, digest):
    puzzle = read_source(load(text, **options))
    assert hash_of(puzzle, pinned_encodings(puzzle.kind, 1)[0].name) == digest


@pytest.mark.parametrize(("text", "options", "digests"), GOLDEN_2, ids=[each[2][:16] for each in GOLDEN_2])
def test_version_2_of_the_certified_encodings_is_unchanged(text, options, digests):
    puzzle = read_source(load(text, **options))
    assert [hash_of(puzzle, "order"), hash_of(puzzle, "cnf")] == digests.split()


@pytest.mark.parametrize(
    ("verdict", "names"),
    [
        ("unique", "unique conditions cryptogram numbers cover styled-cipher logic range cross-grid"),
        ("multiple", "tied-optimum division codeword"),
        ("none", "grid subscripts"),
    ],
)
def test_certificates_of_version_2(verdict, names):
    for name in names.split():
        verification = toolkit.verify(FROZEN / "certificates-v2" / name)
        assert (name, verification.fault, verification.verdict) == (name, None, verdict)


@pytest.mark.parametrize(
    ("name", "verdict"),
    [
        ("unique", "unique"),
        ("tied-optimum", "multiple"),
        ("product", "unique"),
        ("spaced-x", "multiple"),
        ("number-word", "none"),
        ("first-row", "none"),
        ("turkish", "unique"),
        ("cryptogram", "unique"),
        ("cover", "unique"),
        ("grid", "none"),
    ],
)
def test_certificates(name, verdict):
    verification = toolkit.verify(V1 / name)
    assert (verification.fault, verification.verdict) == (None, verdict)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("chain", "A * B = C + D; C + D = EF"),
        ("no-zero-step", "3 * 2Z = Z + 6 = 6Z (no row of one digit is zero)"),
        ("last-unknown", "A + A = 1_"),
        ("small-letters", "a + a = A; a = 4"),
        ("columns", "1A * 12 = 26 + 1A = 156"),
    ],
)
def test_a_certificate_in_an_earlier_wording_is_shown_so_that_it_reads_back(name, shown):
    verification = toolkit.verify(FROZEN / "certificates-v2" / name)
    assert (verification.fault, verification.puzzle) == (None, shown)
    assert toolkit.solve(shown, **verification.options).verdict == verification.verdict


def test_a_stored_letter_that_would_look_like_another_is_spelled_out():
    assert toolkit.verify(FROZEN / "certificates-v2" / "styled-letter").puzzle == r"A + A\ufe0e = 1; A = 0"


def test_a_certificate_of_version_1_still_shows_its_options():
    assert toolkit.verify(V1 / "tied-optimum").options.keys() == {"base", "maximize"}
    assert "sha256" in toolkit.verify(V1 / "cryptogram").options["register"]


def test_exports():
    assert toolkit.decode(V1 / "sum.cnf", V1 / "sum.answer").solutions[0].text == "89 + 9 = 98"
    assert toolkit.decode(V1 / "uniqueness.cnf", "s UNSATISFIABLE").verdict == "unique"
    assert toolkit.solve(V1 / "cover.dlx").solutions[0].options == (1, 2, 5)


def test_a_batch():
    done = run("solve", V1 / "batch.jsonl", "--json")
    assert ([result["verdict"] for result in json_lines(done.stdout)], done.stderr) == (["unique"] * 3, "")


def test_unfinished_searches(tmp_path):
    for path in V1.glob("*.jsonl*"):
        shutil.copy(path, tmp_path)
    greek = themed_lists()["greek"]
    list(toolkit.generate_sums(greek, max_addends=3, limit=50, output=tmp_path / "sums.jsonl"))
    assert json_lines((tmp_path / "sums.jsonl").read_text()) == list(
        toolkit.generate_sums(greek, max_addends=3, limit=50)
    )
    more = toolkit.generate_grids(4, limit=5, output=tmp_path / "grids.jsonl")
    assert [line["puzzle"] for line in more] == ["p]P$", "8]{?"]
