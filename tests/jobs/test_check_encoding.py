"""`check` passes right encodings, and shrinks the puzzle that a wrong one fails."""

import json

import pytest
from helpers import json_lines
from hypothesis import given
from hypothesis import strategies as st
from own_encodings import CIPHERS, COVERS, SUMS, losing, saved

import toolkit
from toolkit.cli.main import run
from toolkit.generators.small_puzzles import SmallCipher, SmallCover, SmallSum


@pytest.fixture
def check(tmp_path, capsys):
    def checked(code, old="", new="", *flags, exit_code):
        file = saved(tmp_path, code, old, new)
        assert run(["check", str(file), "--json", "--puzzles", "40", *flags]) == exit_code
        out, err = capsys.readouterr()
        return json_lines(out)[0] if out else err

    return checked


@pytest.mark.parametrize("sort", [SmallSum, SmallCipher, SmallCover])
@given(st.randoms(), st.integers(0, 50))
def test_its_brute_force_agrees_with_our_solvers(sort, chance, choice):
    drawn = sort.draw(chance)
    variants = list(drawn.variants()) or [drawn]
    for puzzle in (drawn, variants[choice % len(variants)]):
        assert toolkit.solve(**puzzle.line(), count=True).count == len(puzzle.solutions())


@pytest.mark.parametrize(("code", "plural"), [(SUMS, "sums"), (CIPHERS, "ciphers"), (COVERS, "covers")])
def test_a_right_encoding_passes_on_its_own_kind(check, code, plural):
    report = check(code, exit_code=0)
    assert list(report["passed"]) == [plural] and report["passed"][plural] > 15
    assert report["declined"].keys() == {"sums", "ciphers", "covers"} - {plural}


def test_a_lost_solution_comes_with_a_line_that_shows_it(check, tmp_path):
    fault = check(losing(("B", 2)), "[-var('B', 2)]", "[-var(puzzle.letters[-1], 0)]", exit_code=1)["fault"]
    assert fault["kind"] == "lost solution" and len(fault["line"]["puzzle"]) == len("A + A = A")
    counts = [
        toolkit.solve(**fault["line"], count=True, encoding=x).count for x in (tmp_path / "mine.py", "order")
    ]
    assert counts[0] < counts[1]


@pytest.mark.parametrize(
    ("code", "old", "new", "kind", "most"),
    [
        (SUMS, "if t]", "if 0]", "false solution", "A + A = B"),
        (SUMS, "var(step + 1, carry)", "var(step + 1, min(carry, 1))", "", "A + A + A = BA"),
        (SUMS, "range(puzzle.base)", "range(min(10, puzzle.base))", "", "A + A = BA, in base 12"),
        (CIPHERS, "x == y or a == b", "x == y", "false solution", "XY Z, with the word list A, AE"),
        (
            COVERS,
            "if item in puzzle.items",
            "if True",
            "lost solution",
            "items ('a',), secondary_items ('x',), options (('a',),)",
        ),
        (COVERS, "yield users", "yield [users[0], *users]", "error", "items ('a', 'b'), options (('a',),)"),
    ],
    ids=["last carry", "wide carry", "large base", "one to one", "secondary", "crash"],
)
def test_a_fault_is_shrunk(check, code, old, new, kind, most):
    fault = check(code, old, new, exit_code=1)["fault"]
    assert kind in fault["kind"] and len(fault["puzzle"]) <= len(most), json.dumps(fault)


@pytest.mark.parametrize(
    ("code", "old", "new"),
    [
        (CIPHERS, "if x == y or a == b:", "if x == y or a == b or 'Z' in a + b:"),
        (COVERS, "if item in option]", "if item in ' '.join(option)]"),
        (COVERS, "combinations(users, 2)", "combinations(users[:12], 2)"),
        (SUMS, "    step, totals = 0", "    len(puzzle.addends) > 2 and puzzle.words\n    step, totals = 0"),
    ],
    ids=["last letter", "part of a name", "many options", "another kind's attribute"],
)
def test_a_fault_that_few_puzzles_show_is_found(check, code, old, new):
    assert check(code, old, new, exit_code=1)["fault"]


def test_a_fault_that_only_pruning_brings_out_is_found(check):
    top = "range(puzzle.base - len(puzzle.digits(x)), puzzle.base)"
    new = f"in (puzzle.digits(x) if len(puzzle.digits(x)) == 1 else {top})]"
    assert check(SUMS, "in puzzle.digits(x)]", new, exit_code=1)["fault"]["is_pruned"]


def test_a_letter_with_two_digits_is_a_fault(check):
    fault = check(SUMS, "combinations(digits, 2)", "[]", exit_code=1)["fault"]
    assert "at once" in fault["detail"]


def test_it_cannot_pass_by_taking_nothing(check):
    assert "not mine" in check("def encode(puzzle):\n    raise NotImplementedError('not mine')", exit_code=2)
    assert "does not take" in check(SUMS, "", "", "--kind", "cover", exit_code=2)
    assert check("def encode(puzzle):\n    1 / 0", exit_code=1)["fault"]["kind"] == "error"


def test_an_endless_encoding_is_stopped(check):
    assert "took over" in check(
        "def encode(puzzle):\n    while True: pass", "", "", "--timeout", "1", exit_code=3
    )
