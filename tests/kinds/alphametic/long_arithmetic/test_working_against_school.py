"""Every layout gives just the solutions whose school working matches, on puzzles full of zeros."""

import random
from itertools import product

import long_working as school
import pytest
from helpers import projected_models
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import toolkit
from toolkit.kinds.options import AllOptions
from toolkit.kinds.registry import read_puzzle

# The base, and the lengths of the multiplicand or divisor and of the multiplier, quotient or root.
SIZES = {
    "*": [(3, 2, 4), (4, 2, 3), (5, 1, 3), (10, 1, 2), (2, 3, 4)],
    "/": [(3, 2, 4), (4, 1, 4), (4, 2, 3), (10, 1, 2), (2, 3, 5)],
    "√": [(3, 1, 3), (4, 1, 3), (10, 1, 1), (2, 1, 5), (6, 1, 2)],
    "∛": [(2, 1, 3), (3, 1, 2), (4, 1, 2), (10, 1, 1)],
}
SEEDS = st.integers(0, 2**32)
FEW = settings(max_examples=settings.default.max_examples // 3)


def posed(seed, sign):
    rng = random.Random(seed)
    base, *lengths = rng.choice(SIZES[sign])
    sheet = school.random_sheet(rng, sign, base, *lengths)
    puzzle = school.disguised(rng, sheet, rng.choice([0, 0.6, 1]), rng.choice([0, 0.5, 0.9, 1]))
    assume(not school.on_one_line(puzzle).translate(dict.fromkeys(map(ord, " *+-=/;√∛"))).isdigit())
    return rng, base, puzzle


def laid_out(rng, puzzle):
    return school.in_columns(
        puzzle,
        gap=rng.choice(["", " "]),
        rule=rng.choice(["-", "=", "─", ""]),
        minus=rng.choice(" -"),
        bracket=rng.choice(")|│(/"),
    ).replace("?", rng.choice("?*.#_□"))


def may_have_rows_of_zeros(puzzle):
    """The brute force writes no such rows, so they have tests of their own."""
    return any(len(set(step.row)) == 1 and step.row.isalpha() for step in puzzle.steps)


def check(text, sheets, base, **options):
    result = toolkit.solve(text, all=True, base=base, **options)
    found = sorted(sorted(solution.numbers.items()) for solution in result.solutions)
    assert result.complete
    assert found == sorted(sorted(school.numbers(sheet, base).items()) for sheet in sheets), text


@pytest.mark.parametrize("sign", SIZES)
@FEW
@given(seed=SEEDS, backend=st.sampled_from(["glucose42", "glucose42", "search", "z3"]))
def test_columns(sign, seed, backend):
    rng, base, puzzle = posed(seed, sign)
    assume(not may_have_rows_of_zeros(puzzle))
    distinct = rng.random() < 0.7
    sheets = school.brute_force(puzzle, base, edges=True, distinct=distinct)
    check(laid_out(rng, puzzle), sheets, base, backend=backend, distinct=distinct)


@pytest.mark.parametrize("sign", SIZES)
@FEW
@given(seed=SEEDS, backend=st.sampled_from(["glucose42", "glucose42", "search", "z3"]))
def test_one_line(sign, seed, backend):
    rng, base, puzzle = posed(seed, sign)
    assume(not may_have_rows_of_zeros(puzzle))
    distinct = rng.random() < 0.7
    sheets = school.brute_force(puzzle, base, edges=False, distinct=distinct)
    check(school.on_one_line(puzzle).replace("?", "#"), sheets, base, backend=backend, distinct=distinct)


@pytest.mark.parametrize("sign", SIZES)
@FEW
@given(seed=SEEDS)
def test_lost_indentation_is_refused_just_when_two_layouts_have_solutions(sign, seed):
    rng, base, puzzle = posed(seed, sign)
    assume(not may_have_rows_of_zeros(puzzle))
    sheets = school.brute_force(puzzle, base, edges=False)
    layouts = {tuple(step.place for step in sheet.steps) for sheet in sheets}
    text = school.flush_left(laid_out(rng, puzzle))
    try:
        check(text, sheets, base, backend="glucose42")
    except toolkit.PuzzleError as error:
        assert "fits two digits" in str(error) if len(layouts) > 1 else "digit or padding" in str(error)
    else:
        assert len(layouts) == 1


@pytest.mark.parametrize("sign", SIZES)
@FEW
@given(seed=SEEDS, edges=st.booleans())
def test_the_check_of_an_answer_takes_the_solutions_and_nothing_else(sign, seed, edges):
    rng, base, puzzle = posed(seed, sign)
    assume(not may_have_rows_of_zeros(puzzle))
    text = laid_out(rng, puzzle) if edges else school.on_one_line(puzzle).replace("?", "#")
    read = read_puzzle(text, AllOptions(base=base))
    names = [*read.letters, *read.wildcards]
    assume(base ** len(names) <= 3000)
    answers = [dict(zip(names, digits, strict=True)) for digits in product(range(base), repeat=len(names))]
    assert sum(map(read.accepts, answers)) == len(school.brute_force(puzzle, base, edges))


@pytest.mark.parametrize("sign", SIZES)
@FEW
@given(seed=SEEDS, edges=st.booleans())
def test_a_changed_figure_is_refused_only_if_it_has_no_solution(sign, seed, edges):
    rng, base, puzzle = posed(seed, sign)

    def changed(row):
        return (
            rng.choice([row] * 6 + ["?" + row, row[:-1] or row, row[:-1] + "?", row[:-1] + "1"])
            if row
            else ""
        )

    puzzle = puzzle.mapped(changed)._replace(total=puzzle.total, factor=puzzle.factor, stepped=puzzle.stepped)
    assume(not may_have_rows_of_zeros(puzzle) and not puzzle.remainder.startswith("0"))
    sheets = school.brute_force(puzzle, base, edges)
    text = laid_out(rng, puzzle) if edges else school.on_one_line(puzzle).replace("?", "#")
    try:
        check(text, sheets, base, backend="search")
    except toolkit.PuzzleError:
        assert not sheets


@pytest.mark.parametrize("sign", SIZES)
@FEW
@given(seed=SEEDS, edges=st.booleans())
def test_rows_of_zeros(sign, seed, edges):
    rng = random.Random(seed)
    base, *lengths = rng.choice(SIZES[sign])
    sheet = school.random_sheet(rng, sign, base, *lengths, rows_for_zeros=True)
    puzzle = sheet.mapped(lambda row: row if row == "0" else "?" * len(row))
    sheets = school.brute_force(puzzle, base, edges, rows_for_zeros=True)
    zeros = [step.row == "0" for step in puzzle.steps]
    sheets = [each for each in sheets if [step.row == "0" for step in each.steps] == zeros]
    text = laid_out(rng, puzzle) if edges else school.on_one_line(puzzle).replace("?", "#")
    check(text, sheets, base, backend="search")


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [
        ("???? / ? = ????; - ? = ?; - ?", ("/", "????", "?", "????", [("", "?"), ("?", "?")], "")),
        ("?? * ???? = ??? + ?? = ?????", ("*", "?????", "??", "????", [("", "???"), ("", "??")], "")),
    ],
)
def test_open_zeros_on_cpsat_and_in_an_export(text, puzzle):
    sign, total, factor, stepped, steps, remainder = puzzle
    sheet = school.Sheet(sign, total, factor, stepped, [school.Step(0, *step) for step in steps], remainder)
    sheets = school.brute_force(sheet, 4, edges=False)
    assert len({tuple(step.place for step in each.steps) for each in sheets}) > 1
    assert len(projected_models(toolkit.export(text, base=4))) == len(sheets)
    pytest.importorskip("ortools")
    check(text, sheets, 4, backend="cpsat")


@pytest.mark.parametrize(
    ("text", "options", "count"),
    [
        ("? * 11 = ? + ? = ??", {"leading_zeros": True}, 9),  # the multiplicand is not 0
        ("? / ? = 1; - ?", {}, 9),  # nor is the divisor
        ("? ÷ 7 = ? r 3", {}, 1),  # a lone digit may be
        ("4A / 2 = 2?; - 4 = ?; - 6", {}, 1),  # a letter is brought down as an unknown digit
        ("4A6A / 2 = ????; - 4 = 6; - 6", {}, 1),
        ("8?? / 4 = 2??; - 8 = A; - 4", {}, 2),  # the other way round, with the zero in either place
    ],
)
def test_corners(text, options, count):
    assert toolkit.solve(text, count=True, **options).count == count


def test_the_check_of_an_answer_refuses_a_digit_with_no_row():
    for text in ("   11\n× 1A1\n   11\n 11\n 1BC1", "11 * 1A1 = 11 + 11 = 1BC1"):
        puzzle = read_puzzle(text, AllOptions(distinct=False))
        assert puzzle.accepts({"A": 0, "B": 1, "C": 1})
        assert not puzzle.accepts({"A": 1, "B": 2, "C": 2})
