import copy
import json
import shutil

import oracles
import pytest
from helpers import ENDLESS, EXAMPLES, SEND, TWO
from hypothesis import given, settings

import toolkit
from toolkit import BackendError, PuzzleError
from toolkit.jobs.certificates import prove
from toolkit.jobs.certificates.claims import Finding
from toolkit.jobs.certificates.verify import Verification

PUZZLES = {
    "unique": (SEND, {}, "unique"),
    "none": ("AA + BB = AA", {}, "none"),
    "too many letters": ("ABCDEF + GHIJK = LMNOPQ", {}, "none"),
    "witnesses": (TWO, {}, "multiple"),
    "count": (TWO, {"all": True}, "multiple"),
    "optimum": (TWO, {"minimize": "FOUR"}, "unique"),
    "tied optimum": ("A + B = C", {"maximize": "C"}, "multiple"),
    "wildcards": ("A? * ? = 91; A > 0", {"all": True}, "multiple"),
    "cryptogram": ("Xyz zx", {"register": ["cat", "dog", "to", "out"], "no_self": True}, "unique"),
    "cover": (EXAMPLES / "rota.dlx", {"all": True}, "unique"),
    "conditions": ("prime(AB); square(BA); A < 7", {"digits": "1-8", "distinct": False}, "unique"),
    "long working": ("AB * AA = AB + AB = ACB; B = 2", {}, "unique"),
    "grid": ("ABCD/BADC/CDAB/EDCA", {}, "none"),
}


def proved(name, folder):
    puzzle, options, verdict = PUZZLES[name]
    assert toolkit.prove(puzzle, folder, **options).verdict == verdict
    return json.loads((folder / "certificate.json").read_text())


def rewrite(folder, certificate):
    (folder / "certificate.json").write_text(json.dumps(certificate))
    return toolkit.verify(folder)


def with_option(certificate, **options):
    return {name: certificate[name] | options for name in ("options", "canonical")}


def leaves(value, path=()):
    if isinstance(value, dict | list) and value:
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*path, key))
    else:
        yield path, value


@pytest.mark.parametrize("name", PUZZLES)
def test_it_verifies_and_no_claim_can_be_changed_or_dropped(name, tmp_path):
    certificate = proved(name, tmp_path)
    verification = toolkit.verify(tmp_path)
    assert verification.valid and verification.verdict == PUZZLES[name][2]
    assert any("encoder" in line for line in verification.trusted) == bool(list(tmp_path.glob("*.drat")))
    for path, value in leaves(certificate):
        if path[0] in ("backend", "encoding", "seconds", "stats", "version", "canonical"):
            continue
        other = not value if isinstance(value, bool) else value + 1 if isinstance(value, int) else f"{value}x"
        for change in (
            lambda holder, key, other=other: holder.__setitem__(key, other),
            lambda holder, key: holder.pop(key),
        ):
            holder = changed = copy.deepcopy(certificate)
            for key in path[:-1]:
                holder = holder[key]
            change(holder, path[-1])
            assert not rewrite(tmp_path, changed).valid, path


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        (
            "witnesses",
            lambda c: {"verdict": "unique", "count": 1, "complete": True, "solutions": c["solutions"][:1]},
        ),
        ("witnesses", lambda c: {"solutions": c["solutions"][:1] * 2}),
        ("count", lambda c: {"count": 6, "solutions": c["solutions"][:6]}),
        ("unique", lambda c: {"verdict": "none", "count": 0, "solutions": []}),
        ("unique", lambda c: with_option(c, leading_zeros=True)),
        ("unique", lambda c: {"options": {"leading_zeros": True}}),
        ("unique", lambda c: {"reason": "too many letters"}),
        ("unique", lambda c: {"encoder": "bitvector"}),
        ("unique", lambda c: {"version": 1}),
        ("unique", lambda c: {"solutions": [c["solutions"][0] | {"seconds": 1}]}),
        ("none", lambda c: {"puzzle": "A + B = A"}),
        ("none", lambda c: with_option(c, leading_zeros=True)),
        ("none", lambda c: {"kind": "cover"}),
        ("none", lambda c: {"kind": "grid", "canonical": []}),
        ("witnesses", lambda c: {"canonical": c["canonical"] | {"given": {"W": 9}}}),
        ("witnesses", lambda c: {"canonical": c["canonical"] | {"leading_zeros": 0}}),
        (
            "optimum",
            lambda c: {
                "options": {"maximize": "FOUR"},
                "goal": "max",
                "canonical": c["canonical"] | {"goal": "max"},
            },
        ),
        (
            "cryptogram",
            lambda c: {"canonical": c["canonical"] | {"register": ["CAT", "GO", "ONG", "OUT", "TO"]}},
        ),
        ("cryptogram", lambda c: {"canonical": c["canonical"] | {"note": "and TOT"}}),
    ],
)
def test_a_consistent_lie_fails(name, changes, tmp_path):
    certificate = proved(name, tmp_path)
    assert not rewrite(tmp_path, certificate | changes(certificate)).valid


@pytest.mark.parametrize(
    ("file", "damage"),
    [
        ("puzzle.drat", lambda text: "0\n"),
        ("puzzle.drat", lambda text: ""),
        ("puzzle.drat", lambda text: "rubbish"),
        ("puzzle.drat", lambda text: "-1 0\n0\n"),
        ("puzzle.drat", lambda text: "99999999999999999999 0\n0\n"),
        ("puzzle.drat", None),
        ("puzzle.cnf", lambda text: text.replace("\n1 0\n", "\n-1 0\n", 1)),
        ("puzzle.cnf", lambda text: "p cnf 1 2\n1 0\n-1 0\n"),
        ("puzzle.cnf", None),
        ("certificate.json", lambda text: text[:-20]),
        ("certificate.json", lambda text: f"[{text}]"),
        ("certificate.json", lambda text: text.replace('"version": 2', '"version": 2.0')),
        ("certificate.json", lambda text: text.replace('"solutions": [', '"solutions": [7, ')),
        ("certificate.json", lambda text: text.replace("{", '{"verdict": "none",', 1)),
    ],
)
def test_a_damaged_file_fails(file, damage, tmp_path):
    proved("count", tmp_path)
    path = tmp_path / file
    path.write_text(damage(path.read_text())) if damage else path.unlink()
    assert not toolkit.verify(tmp_path).valid


@pytest.fixture
def forge(tmp_path, monkeypatch):
    """Write the best evidence that there is for some answers, whether or not they are the right ones."""

    def forge(puzzle, answers, complete, **options):
        with monkeypatch.context() as patch:
            patch.setattr(prove, "settle", lambda problem, _: Finding(problem, answers, complete).result())
            patch.setattr(prove, "check", lambda folder: Verification(True))
            toolkit.prove(puzzle, tmp_path, **options)
        return toolkit.verify(tmp_path)

    return forge


@pytest.mark.parametrize(
    ("digits", "complete", "fault"),
    [
        ([4], True, None),
        ([4, 5], False, "reach the optimum"),
        ([4, 5], True, "reach the optimum"),
        ([4, 4], True, "listed twice"),
        ([3], True, "does not solve"),
        ([4], False, "no verdict"),
    ],
)
def test_a_true_refutation_does_not_carry_a_false_claim(digits, complete, fault, forge):
    found = forge(
        "A > 3", [{"A": digit} for digit in digits], complete, minimize="A", kind="alphametic"
    ).fault
    assert fault in found if fault else found is None


def test_a_grid_needs_all_16_results(tmp_path):
    certificate = proved("grid", tmp_path)
    assert "do not match" in rewrite(tmp_path, certificate | {"puzzles": certificate["puzzles"][1:]}).fault


def test_it_can_be_named_by_its_file_and_saved_with_its_keys_in_any_order(tmp_path):
    (tmp_path / "certificate.json").write_text(json.dumps(proved("optimum", tmp_path), sort_keys=True))
    assert toolkit.verify(tmp_path / "certificate.json").valid


def test_a_stray_proof_is_not_passed_over(tmp_path):
    proved("witnesses", tmp_path)
    (tmp_path / "puzzle.drat").write_text("0\n")
    assert "belongs to no claim" in toolkit.verify(tmp_path).fault


def test_a_certificate_is_verified_with_no_reader(tmp_path, monkeypatch):
    for name in PUZZLES:
        proved(name, tmp_path / name)
    monkeypatch.setattr("toolkit.jobs.reading.read_puzzle", None)
    assert all(toolkit.verify(tmp_path / name).valid for name in PUZZLES)


def test_the_report_identifies_a_register_and_a_cover(tmp_path):
    def identity(puzzle, **options):
        toolkit.prove(puzzle, tmp_path, **options)
        verification = toolkit.verify(tmp_path)
        return verification.puzzle, verification.options

    cat, cot = (identity("XYZ", register=[word, "noon"]) for word in ("cat", "cot"))
    assert cat != cot and cat[1]["register"].startswith("2 words, sha256 ")
    one, other = (identity(f"a b\n{first}\na b", kind="cover") for first in "ab")
    assert one != other and "2 options" in one[0]


def test_a_lying_solver_gets_no_certificate(fake_solver, tmp_path):
    with pytest.raises(BackendError, match="was wrong"):
        toolkit.prove(SEND, tmp_path / "proof", backend=fake_solver("echo s UNSATISFIABLE"))
    assert not list(tmp_path.glob("*proof*"))


def test_only_a_certificate_is_overwritten_and_only_by_a_finished_one(tmp_path):
    folder = tmp_path / "proof"
    proved("unique", folder)
    proved("witnesses", folder)
    with pytest.raises(TimeoutError):
        toolkit.prove(folder=folder, all=True, timeout=0.5, **ENDLESS)
    assert [path.name for path in tmp_path.rglob("*")] == ["proof", "certificate.json"]
    (folder / "mine.cnf").write_text("precious")
    with pytest.raises(PuzzleError, match="left alone"):
        toolkit.prove(SEND, folder)
    assert (folder / "mine.cnf").read_text() == "precious"


def test_a_later_version_is_neither_valid_nor_invalid(tmp_path):
    with pytest.raises(PuzzleError, match="version 99"):
        rewrite(tmp_path, proved("none", tmp_path) | {"version": 99})


@settings(max_examples=25)
@given(oracles.alphametics())
def test_any_equation_can_be_proved(tmp_path, puzzle):
    shutil.rmtree(tmp_path)
    assert toolkit.prove(puzzle.text, tmp_path, all=True, **puzzle.options).count == len(
        puzzle.solutions()[0]
    )
    assert toolkit.verify(tmp_path).valid
