import copy
import json
import shutil

import oracles
import pytest
from helpers import ENDLESS, EXAMPLES, SEND, TWO
from hypothesis import given, settings

import toolkit
from toolkit import BackendError, PuzzleError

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
    "grid": ("ABCD/BADC/CDAB/EDCA", {}, "none"),
}


def proved(name, folder):
    puzzle, options, verdict = PUZZLES[name]
    assert toolkit.prove(puzzle, folder, **options).verdict == verdict
    return json.loads((folder / "certificate.json").read_text())


def rewrite(folder, certificate):
    (folder / "certificate.json").write_text(json.dumps(certificate))
    return toolkit.verify(folder)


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
        if path[0] in ("backend", "encoding", "seconds", "stats", "version", "puzzle", "options"):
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
        ("unique", lambda c: {"options": {"kind": "alphametic", "leading_zeros": True}}),
        ("unique", lambda c: {"reason": "too many letters"}),
        ("none", lambda c: {"puzzle": "A + B = A"}),
        ("none", lambda c: {"options": {"kind": "alphametic", "leading_zeros": True}}),
        ("optimum", lambda c: {"options": {"kind": "alphametic", "maximize": "FOUR"}, "goal": "max"}),
        (
            "cryptogram",
            lambda c: {"options": c["options"] | {"register": [*c["options"]["register"], "go", "ong"]}},
        ),
        ("cryptogram", lambda c: {"options": {"kind": "cryptogram"}}),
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
        ("puzzle.drat", lambda text: "9999 -1 0\nd 9999 -1 0\n-9999 0\n0\n"),
        ("puzzle.drat", None),
        ("puzzle.cnf", lambda text: text.replace("\n1 0\n", "\n-1 0\n", 1)),
        ("puzzle.cnf", lambda text: "p cnf 1 2\n1 0\n-1 0\n"),
        ("puzzle.cnf", None),
        ("certificate.json", lambda text: text[:-20]),
        ("certificate.json", lambda text: text.replace("{", '{"verdict": "none",', 1)),
    ],
)
def test_a_damaged_file_fails(file, damage, tmp_path):
    proved("count", tmp_path)
    path = tmp_path / file
    path.write_text(damage(path.read_text())) if damage else path.unlink()
    assert not toolkit.verify(tmp_path).valid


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
