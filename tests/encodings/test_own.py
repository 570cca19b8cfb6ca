"""The user's own encoding: what it is given, what it may return, and how far it is trusted."""

import json
from dataclasses import FrozenInstanceError, replace

import oracles
import pytest
from helpers import SEND, TWO, as_output, json_lines, projected_models, run
from hypothesis import example, given
from hypothesis import strategies as st
from own_encodings import CIPHERS, COVERS, SUMS, losing, saved

import toolkit
from toolkit import BackendError, PuzzleError
from toolkit.core.errors import Unsupported
from toolkit.generators.small_puzzles import SmallCover


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encodings")
    codes = {"sums": SUMS, "ciphers": CIPHERS, "covers": COVERS}
    return {name: saved(folder, code, name=f"{name}.py") for name, code in codes.items()}


@given(oracles.alphametics(sums_only=True), st.booleans(), st.none() | st.sets(st.integers(0, 1), min_size=1))
def test_sums(files, puzzle, prune, digits):
    puzzle = replace(puzzle, objective=None, digits=digits and sorted(digits))
    text = puzzle.text.replace("(", "").replace(")", "")
    result = toolkit.solve(text, all=True, encoding=files["sums"], prune=prune, **puzzle.options)
    assert result.complete
    assert [each.assignment for each in result.solutions] == [key for key, _ in puzzle.solutions()[0]]


@given(oracles.cryptograms(), st.booleans())
@example(("X'Y XY", {"register": ["I'D", "I'M", "ID", "TO"]}, [{"X": "I", "Y": "D"}]), False)
def test_ciphers(files, puzzle, prune):
    message, options, keys = puzzle
    result = toolkit.solve(message, all=True, encoding=files["ciphers"], prune=prune, **options)
    assert result.complete and [each.assignment for each in result.solutions] == keys


@given(st.randoms().map(SmallCover.draw))
@example(SmallCover(("a",), ("x",), (("a",), ("a", "x"))))
def test_covers(files, cover):
    own, ours = (
        toolkit.solve(**cover.line(), all=True, encoding=encoding) for encoding in (files["covers"], "cover")
    )
    assert own.complete and own.solutions == ours.solutions


def test_an_option_with_no_primary_item_shifts_no_other(files):
    result = toolkit.solve("a | x\nx\na x", kind="cover", encoding=files["covers"])
    assert (result.verdict, result.solutions[0].options) == ("unique", (2,))


def view_of(puzzle, **options):
    def encode(view):
        seen.append(view)
        raise NotImplementedError("only looking")

    seen = []
    with pytest.raises(Unsupported, match="only looking"):
        toolkit.solve(puzzle, encoding=encode, **options)
    return seen[0]


def test_what_it_is_given():
    view = view_of("FOUR = TWO + TWO", given={"O": 4}, base=7, prune=False)
    assert (view.kind, view.addends, view.total, view.base) == ("alphametic", ("TWO", "TWO"), "FOUR", 7)
    assert [view.digits(x) for x in "OTW"] == [(4,), (1, 2, 3, 4, 5, 6), (0, 1, 2, 3, 4, 5, 6)]
    assert isinstance(view, toolkit.PlainSum) and view_of(SEND).digits("M") == (1,)
    assert view_of(TWO, digits=[0, 2, 3, 5, 6, 8], prune=False).digits("T") == (2, 3, 5, 6, 8)
    with pytest.raises(FrozenInstanceError):
        view.base = 10
    view = view_of("12-3 3-12", register=["no", "on", "ooh"])
    assert (view.words, view.candidates(view.words[0])) == ((("12", "3"), ("3", "12")), ("NO", "ON"))


@pytest.mark.parametrize(
    ("puzzle", "options"),
    [
        ("AB * C = DE", {}),
        ("AB - C = DE", {}),
        ("AB + C = DE; A > 3", {}),
        ("AB + C < DE", {}),
        ("AB + C = D + E", {}),
        ("A1 + C = DE", {}),
        ("A? + C = DE", {}),
        ("AB₈ + C = DE", {}),
        ("A + B = C", {"range": (0, 20)}),
        ("AB + C = DE", {"distinct": False}),
        ("AB + C = DE", {"maximize": "DE"}),
        ("AB + C = DE", {"at_most_one": "ladder"}),
        ("AB + C = DE", {"backend": "search"}),
        ("L=-U", {}),
        ("2|a\na\na", {"kind": "cover"}),
        ("a | x\na x:1", {"kind": "cover"}),
    ],
)
def test_it_never_gets_a_puzzle_that_its_view_cannot_say(puzzle, options):
    with pytest.raises(Unsupported):
        toolkit.solve(puzzle, encoding=lambda view: pytest.fail("it was called"), **options)


def test_a_verdict_says_that_it_rests_on_the_users_clauses(tmp_path):
    file = saved(tmp_path, losing(("M", 1)))
    done = run("solve", SEND, "--encoding", file)
    assert f"the clauses of {file} have no model" in done.stdout and "holds only if" in done.stdout
    assert any("rests on the clauses" in note for note in toolkit.solve(SEND, encoding=file).notes)
    assert not toolkit.solve(TWO, encoding=file).notes  # two checked solutions rest on nothing


def test_a_false_model_is_not_shown(tmp_path):
    with pytest.raises(BackendError, match=r"mine\.py.*does not solve the puzzle.*puzzlesat check"):
        toolkit.solve("A + A = B", all=True, prune=False, encoding=saved(tmp_path, SUMS, "if t]", "if 0]"))


def test_a_certificate_refutes_our_clauses(files, tmp_path):
    assert not toolkit.prove(SEND, tmp_path / "proof", encoding=files["sums"]).notes
    assert json.loads((tmp_path / "proof" / "certificate.json").read_text())["encoder"] == "order"
    assert toolkit.verify(tmp_path / "proof").valid
    with pytest.raises(BackendError, match=r"the clauses of .*mine\.py lose"):
        toolkit.prove(SEND, tmp_path / "false", encoding=saved(tmp_path, losing(("M", 1))))
    assert not (tmp_path / "false").exists()


def test_an_export_decodes_without_the_file(tmp_path):
    formula = toolkit.export(TWO, encoding=(file := saved(tmp_path, SUMS)))
    file.unlink()
    found = [toolkit.decode(formula, as_output(model)).solutions[0] for model in projected_models(formula)]
    assert sorted(x.text for x in found) == sorted(x.text for x in toolkit.solve(TWO, all=True).solutions)
    formula = toolkit.export(SEND, encoding=saved(tmp_path, losing(("M", 1))))
    with pytest.raises(BackendError, match=r"mine\.py has lost a solution"):
        toolkit.decode(formula, "s UNSATISFIABLE")


def test_nothing_that_is_stored_can_run_code(tmp_path):
    mark = tmp_path / "ran"
    file = saved(tmp_path, f"open({str(mark)!r}, 'w').close()\n{SUMS}")
    toolkit.prove(SEND, tmp_path / "proof", encoding=file)
    formula = toolkit.export("AB + B = BA", encoding=file)
    toolkit.compare(TWO, backends=["glucose42"], encodings=[file], output=tmp_path / "runs.jsonl")
    mark.unlink()
    assert toolkit.verify(tmp_path / "proof").valid
    assert toolkit.decode(formula, as_output(projected_models(formula)[0])).count == 1
    toolkit.compare(TWO, backends=["glucose42"], output=tmp_path / "runs.jsonl")
    (line,) = json_lines(
        run("solve", "-", "--json", stdin=json.dumps({"puzzle": SEND, "encoding": str(file)})).stdout
    )
    assert line["encoding"] == "bitvector" and not mark.exists()


def test_an_output_never_replaces_the_encoding(tmp_path):
    file = saved(tmp_path, SUMS)
    with pytest.raises(PuzzleError, match="also an input"):
        toolkit.export(SEND, file, encoding=file, format="dimacs")
    assert file.read_text("utf-8") == SUMS


NAMES = "{1: ('A', 1), 2: ('B', 2)}"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return [[1]]", r"must return \(clauses, names\)"),
        (f"return {NAMES}, [[1]]", "its clauses first"),
        (f"return [1, 2], {NAMES}", "clause 1 is 1, and not a list"),
        (f"return [[1], [2, 0]], {NAMES}", "clause 2 has 0"),
        (f"return [[1], [True]], {NAMES}", "clause 2 has True"),
        (f"return [[1], [1.0]], {NAMES}", "clause 2 has 1.0"),
        (f"return [[10**12]], {NAMES}", "the limit is"),
        ("return [], [1]", "names is a dict"),
        ("return [], {('A', 1): 1}", "is no variable"),
        ("return [], {1: ('A', 1)}", "no variable for B"),
        ("return [], {1: ('A', 10), 2: ('B', 2)}", "from 0 to 9"),
        ("return [], {1: ('A', '1'), 2: ('B', 2)}", "from 0 to 9"),
        (f"return [], {NAMES} | {{3: ('A', 1)}}", "variables 1 and 3"),
        ("x = (", r"mine\.py, line 2: SyntaxError"),
        ("return {}['key']", r"mine\.py, line 2, in encode: KeyError: 'key'\n  return \{\}"),
        ("import json; json.loads('')", r"mine\.py, line 2, in encode: JSONDecodeError"),
        ("print('so far'); raise SystemExit", r"(?s)line 2.*SystemExit.*printed:\nso far"),
        ("return puzzle.adends", r"line 2.*AttributeError"),
    ],
)
def test_a_mistake_is_named_with_its_place(body, cause, tmp_path):
    with pytest.raises(PuzzleError, match=cause):
        toolkit.solve("A + A = B", encoding=saved(tmp_path, f"def encode(puzzle):\n    {body}\n"))


def test_a_file_that_is_missing_or_has_no_function(tmp_path):
    with pytest.raises(PuzzleError, match="cannot read the encoding"):
        toolkit.solve(SEND, encoding="nowhere.py")
    with pytest.raises(PuzzleError, match="has no function encode"):
        toolkit.solve(SEND, encoding=saved(tmp_path, ""))


def test_what_it_prints_leaves_the_json_whole(tmp_path):
    saved(tmp_path, SUMS, name="beside.py")
    file = saved(tmp_path, "from beside import encode\nprint('hello')")
    (result,) = json_lines(run("solve", SEND, "--encoding", file, "--json").stdout)
    assert result["verdict"] == "unique" and result["notes"][0].endswith("printed:\nhello")


def test_each_file_has_its_own_neighbours(tmp_path):
    verdicts = []
    for name, code in (("a", losing(("T", 2))), ("b", SUMS)):
        (folder := tmp_path / name).mkdir()
        saved(folder, code, name="helper.py")
        file = saved(folder, "from helper import *")
        verdicts.append(toolkit.solve("TO + GO = OUT", encoding=file).verdict)
    assert verdicts == ["none", "unique"]


def test_a_function_goes_to_a_worker():
    space = {"__name__": "__main__"}
    exec(SUMS, space)
    result = toolkit.solve(TWO, count=True, timeout=100, encoding=space["encode"])
    assert (result.count, result.encoding) == (7, "encode()")
