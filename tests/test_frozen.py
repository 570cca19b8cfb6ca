"""What was stored with a released version still opens. Add to `frozen/`; never change what is there."""

import hashlib
import shutil

import pytest
from helpers import FROZEN, json_lines, run

import toolkit
from toolkit.encodings.table import encoding_named
from toolkit.formulas.dimacs import write_dimacs
from toolkit.inputs.sources import load
from toolkit.jobs.certificates.claims import pinned_encodings
from toolkit.jobs.generate.sums import themed_lists

V1 = FROZEN / "v1"
GOLDEN = [
    ("FROST + MIST = WINTER", {}, "f788daf47d82054d"),
    ("ABC + C1 = DEF", {"base": 13, "given": {"B": 2}, "leading_zeros": True}, "2cb629a412d6b26a"),
    ("INK * PEN = LETTER", {"minimize": "INK - P * N"}, "c3b544368e552077"),
    ("A ^ (B / C) - (A - B) ^ C >= D / (A - C); ?A != 12; A < D ^ 3", {}, "e67c700dd5c4b211"),
    ("AB + C = D", {"base": 3}, "85f0778bdc940a03"),
    ("'Xy zx'y", {"register": "to on 'em it's no't", "no_self": True}, "ebda723d4c898405"),
    ("2|a 1:3|b 0:1|c d | x\na x:1\na b x:2\na b c\nb d x\nd x:1", {"kind": "cover"}, "083f179cfc4f3347"),
    ("a\n" * 1501, {"kind": "cover"}, "c38a629e8508df2f"),
]


@pytest.mark.parametrize(("text", "options", "digest"), GOLDEN, ids=[each[2] for each in GOLDEN])
def test_version_1_of_the_certified_encodings_is_unchanged(text, options, digest):
    puzzle = load(text, **options).read()
    formula = encoding_named(pinned_encodings(puzzle.kind, 1)[0]).encode(puzzle)
    clauses = formula.clauses + formula.at_least(3 if puzzle.goal else None)
    assert hashlib.sha256(write_dimacs(formula.variables, clauses).encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize(
    ("name", "verdict"),
    [
        ("unique", "unique"),
        ("tied-optimum", "multiple"),
        ("product", "unique"),
        ("cryptogram", "unique"),
        ("cover", "unique"),
        ("grid", "none"),
    ],
)
def test_certificates(name, verdict):
    verification = toolkit.verify(V1 / name)
    assert (verification.fault, verification.verdict) == (None, verdict)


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
