"""A working takes every option, is drawn in columns, and is stored, exported and proved."""

import copy
import json

import pytest
from helpers import EXAMPLES, json_lines, projected_models

import toolkit
from toolkit.kinds.options import AllOptions
from toolkit.kinds.registry import KINDS, figure_of, read_puzzle
from toolkit.render.terminal import drawn

KIND = KINDS["alphametic"]
LOOSE = "AB * CD = EB + AB = ??B"
OPEN = "#### / 7 = ###; - 1# = ##; - 2# = 5"
PADDED = "  139\nx ???\n-----\n  ?17\n?56ZZ\n-----\n56017"
SKIPPED = "   1??\n  ----\n6)6??\n  6\n   1?\n   1?"

# The multiplicand, the multiplier and E, for LOOSE in any order of digits.
LOOSE_SOLUTIONS = [
    (a, b, a * (b % 10) // 10)
    for a in range(10, 100)
    for b in range(11, 20)
    if a * (b % 10) < 100 and a * b < 1000 and a * b % 10 == a % 10
]


def operands(text, **options):
    solutions = toolkit.solve(text, all=True, **options).solutions
    return sorted((each.numbers["multiplicand"], each.numbers["multiplier"]) for each in solutions)


def test_the_options():
    different = [(a, b) for a, b, e in LOOSE_SOLUTIONS if len(set(f"{a}{b}{e}")) == 5]
    assert len(different) > 2
    assert operands(LOOSE) == different
    assert operands(LOOSE, distinct=False) == [(a, b) for a, b, _ in LOOSE_SOLUTIONS]
    assert operands(LOOSE, given={"AB": 20}) == [pair for pair in different if pair[0] == 20]
    assert operands(LOOSE, digits=range(1, 10)) == [pair for pair in different if pair[0] % 10]
    assert operands(f"{LOOSE}\nCD is prime") == [pair for pair in different if pair[1] in (13, 17, 19)]
    assert toolkit.solve(LOOSE, maximize="AB * CD").value == max(a * b for a, b in different)
    assert list(toolkit.solve(LOOSE, ask="AB").values) == sorted({a for a, _ in different})


def test_digits_in_a_working_are_in_its_base():
    (solution,) = toolkit.solve("100 ÷ 3 = AA r 1", base=16).solutions
    assert solution.numbers == {"dividend": 256, "divisor": 3, "quotient": 85, "remainder": 1}


@pytest.mark.parametrize(
    ("text", "picture"),
    [
        ("AB * C0D = EF + GH = IJKL", "    AB|x  C0D|------|    EF|  GH|------|  IJKL"),
        ("ABC / D = EF; - GH = IC; - JK = L", "   EF| ----|D)ABC|  GH|  --|   IC|   JK|   --|    L"),
        ("√ABC = DE; - F = GBC; - GBC", " D E|----|√ABC| F| -| GBC| GBC| ---"),
        ("ABC ÷ D = EF r G", "   EF r G| ----|D)ABC"),
        (PADDED, "    139|x   ???|-------|    ?17|  ?56ZZ|-------|  56017"),
    ],
)
def test_the_figure(text, picture):
    assert "|".join(drawn(figure_of(read_puzzle(text, AllOptions())))) == picture


def test_open_zeros_are_drawn_where_each_solution_has_them():
    result = toolkit.solve(OPEN, all=True)
    by_quotient = {each.numbers["quotient"]: each.unknowns() for each in result.solutions}
    pictures = {quotient: drawn(result.figure.filled(by_quotient[quotient]))[3:] for quotient in (203, 230)}
    assert drawn(result.figure)[3:] == ["  1?", "  --", "  ??", "  2?", "  --", "  5"]
    assert pictures[203] == ["  14", "  --", "    26", "    21", "    --", "     5"]
    assert pictures[230] == ["  14", "  --", "   21", "   21", "   --", "     5"]


def test_the_statement_says_what_only_the_columns_show():
    assert toolkit.solve(SKIPPED).puzzle == "6?? / 6 = 1??; - 6 = 1?; - 1? (0 at digit 2 of the quotient)"


@pytest.mark.parametrize("text", [OPEN, PADDED, SKIPPED, f"{LOOSE}; ?A > 50", "∛A?? = B r C"])
def test_a_restored_working_is_the_same(text):
    puzzle = read_puzzle(text, AllOptions())
    restored = KIND.restore(json.loads(json.dumps(KIND.store(puzzle))))
    assert (restored.working, restored.statement) == (puzzle.working, puzzle.statement)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (["operation"], "square root"),
        (["operation"], "multiplication"),
        (["operation"], ["division"]),
        (["factor"], None),
        (["total"], []),
        (["total"], [6, "?1", "?1"]),
        (["total"], [6, 10, "?1", "?2"]),
        (["padded"], True),
        (["padded"], 0),
        (["steps"], {}),
        (["steps", 0], 3),
        (["steps", 0, "above"], [6]),
        (["steps", 1, "above"], None),
        (["steps", 1, "edge"], None),
        (["steps", 1, "edge"], 2),
        (["steps", 1, "edge"], -1),
        (["steps", 1, "edge"], False),
    ],
)
def test_a_damaged_working_is_not_restored(path, value):
    data = copy.deepcopy(KIND.store(read_puzzle(SKIPPED, AllOptions())))
    holder = data["working"]
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    with pytest.raises(toolkit.PuzzleError):
        KIND.restore(data)


@pytest.mark.parametrize("encoding", [each.name for each in KIND.encodings()][1:])
def test_an_export_has_one_model_for_each_solution(encoding):
    # 7 times a digit is 14 in the teens, and 21 or 28 in the twenties.
    assert toolkit.solve(OPEN, count=True).count == len([203, 204, 230, 240])
    assert len(projected_models(toolkit.export(OPEN, encoding=encoding))) == 4


@pytest.mark.parametrize(("text", "verdict"), [(PADDED, "unique"), (f"{OPEN}\n?1 < 5", "none")])
def test_a_working_is_proved(tmp_path, text, verdict):
    toolkit.prove(text, tmp_path / "proof")
    checked = toolkit.verify(tmp_path / "proof")
    assert (checked.valid, checked.verdict) == (True, verdict)


def test_the_examples_have_the_counts_they_state():
    for line in json_lines((EXAMPLES / "long-working.jsonl").read_text("utf-8")):
        result = toolkit.solve(line["puzzle"], base=line.get("base", 10), count=True)
        assert result.count == line["expect"]["count"]
