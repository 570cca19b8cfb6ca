"""What counts as a solution, and what the options add."""

from itertools import permutations, product

import numpy as np
import pytest
from helpers import EXAMPLES, json_lines

import toolkit
from toolkit import PuzzleError
from toolkit.core.answer_tables import WORTH_A_BULK_CHECK, DigitTable
from toolkit.core.errors import Unsupported
from toolkit.inputs.sources import load
from toolkit.jobs.reading import read_source
from toolkit.kinds.alphametic.serialize import store


def read(text, **options):
    return read_source(load(text, **options))


@pytest.mark.parametrize(
    ("text", "options", "right", "wrong"),
    [
        ("A + B = 4", {}, {"A": 1, "B": 3}, {"A": 2, "B": 2}),
        ("AB < 20", {}, {"A": 1, "B": 3}, {"A": 0, "B": 3}),
        ("?B < 20", {}, {"?1": 1, "B": 1}, {"?1": 0, "B": 1}),
        ("A + B = 4", {"given": {"A": 1}}, {"A": 1, "B": 3}, {"A": 3, "B": 1}),
        ("A + B = 4", {"digits": [0, 1, 3]}, {"A": 1, "B": 3}, {"A": 0, "B": 4}),
        ("A + B = 10", {}, {"A": 1, "B": 9}, {"A": 0, "B": 10}),
        ("A + B = 4", {}, {"A": 0, "B": 4}, {"A": -1, "B": 5}),
        ("A + B = 4", {}, {"A": 1, "B": 3}, {"A": True, "B": 3}),
        ("A + B = 4", {}, {"A": 1, "B": 3}, {"A": 1, "B": 3, "C": 2}),
        ("A + B = 4; A < B", {}, {"A": 1, "B": 3}, {"A": 3, "B": 1}),
        ("A % B != 5", {}, {"A": 1, "B": 3}, {"A": 1, "B": 0}),
        ("not prime(A / B)", {}, {"A": 8, "B": 2}, {"A": 7, "B": 2}),
        ("2 ^ (A - 3) < 9", {}, {"A": 3}, {"A": 2}),
        ("4 ^ (A / 2) < 9", {}, {"A": 2}, {"A": 1}),
        ("sqrt(A) < 9", {}, {"A": 4}, {"A": 5}),
        ("A + B = 4", {"given": {"A": 1, "B": 3}}, {"A": 1, "B": 3}, {"A": 3, "B": 1}),
        ("AB ÷ 5 = C r D", {}, {"A": 1, "B": 7, "C": 3, "D": 2}, {"A": 0, "B": 7, "C": 1, "D": 2}),
        ("A ÷ 5 = 1 r B; CA < 50", {}, {"A": 7, "B": 2, "C": 1}, {"A": 7, "B": 2, "C": 0}),
        ("17 ÷ 5 = A r B", {}, {"A": 3, "B": 2}, {"A": 2, "B": 7}),
    ],
)
def test_each_rule_alone_rejects_an_answer(text, options, right, wrong):
    puzzle = read(text, **options)
    assert puzzle.accepts(right) and not puzzle.accepts(wrong)
    if right.keys() == wrong.keys() and bool not in map(type, wrong.values()):
        rows = np.array([list(right.values())] * WORTH_A_BULK_CHECK + [list(wrong.values())])
        assert puzzle.accepts_all(DigitTable(rows[:-1], list(right)))
        assert not puzzle.accepts_all(DigitTable(rows, list(right)))


def test_the_options_lift_the_rules():
    assert read("A + B = 4", distinct=False).accepts({"A": 2, "B": 2})
    assert read("AB < 20", leading_zeros=True).accepts({"A": 0, "B": 3})
    assert not read("0A < 20").accepts({"A": 3})


@pytest.mark.parametrize("text", ["9A + B = 1C2", "A5B - 3C = 3B1", "7AB + 15 = C0A", "1A + 2B + 3C = 66"])
def test_narrowed_bounds_count_the_digits_inside_words(text):
    puzzle = read(text)
    answers = (dict(zip(puzzle.letters, each, strict=True)) for each in permutations(range(10), 3))
    solutions = list(filter(puzzle.accepts, answers))
    columns = {x: [solution[x] for solution in solutions] for x in puzzle.letters}
    assert puzzle.pruned().bounds == {x: (min(column), max(column)) for x, column in columns.items()}


@pytest.mark.parametrize(
    ("text", "options", "count"),
    [
        ("A + ? = 18", {}, 1),
        ("A + A + ? = 24", {}, 2),
        ("A + A + A - B - C - D = -21", {}, 24),
        ("A < 3 ^ 0 + A ^ 0", {}, 2),
        ("A + B = C", {"digits": [1, 2], "maximize": "A"}, 0),
        ("17 ÷ 5 = A r B", {}, 1),
        ("A + A - B - B = 18", {}, 1),
        ("A + A + B + C = 33", {}, 2),
        ("A + A - B - C = -17", {}, 2),
        ("A + A + A + B + C + D = 6", {}, 6),
        ("ABC + DEF = 1839", {}, 8),
        ("1A < 12", {}, 2),
        ("A / (B - 9) <= 1; A = 1", {}, 8),
        ("A > 0; B = 0", {"digits": [0]}, 0),
        ("A < 1", {"digits": [0]}, 1),
        ("AB < 20", {"digits": [0], "distinct": False}, 0),
        ("A1 * B2 + C3 * A4 = 1334", {}, 1),
        ("A * B * C1 = 66", {}, 2),
    ],
)
def test_counts_at_the_edges_of_bounds(text, options, count):
    puzzle = read(text, **options)
    names = [*puzzle.letters, *puzzle.wildcards]
    if len(names) < 5:
        answers = (dict(zip(names, each, strict=True)) for each in product(range(10), repeat=len(names)))
        assert sum(map(puzzle.accepts, answers)) == count
    for backend in ("glucose42", "search"):
        assert toolkit.solve(text, count=True, backend=backend, **options).count == count


def test_narrowing_stops_when_there_are_too_many_choices():
    assert read("A + B + C + D + E = 22").pruned().narrowed == dict.fromkeys("ABCDE", (0, 9))


def test_digits_may_have_gaps():
    assert toolkit.solve("A > 2", digits="1, 3, 5-6", ask="A", backend="glucose42").values == (3, 5, 6)


def test_bounds_do_not_assume_that_letters_differ():
    assert read("A + A + B = 24", distinct=False).pruned().bounds["A"][0] <= 8


@pytest.mark.parametrize("backend", ["z3", "glucose42", "search"])
@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("-7 % 3 = A", (2,)),
        ("7 % -3 = -A", (2,)),
        ("sqrt(B) = A - 5", (5, 6, 7, 8)),
        ("sqrt(A / 4) * 2 = 3", (9,)),
        ("cube(A - 8)", (0, 7, 8, 9)),
        ("triangular(A)", (0, 1, 3, 6)),
        ("A! = 1", (0, 1)),
        ("BA! = 39916800 * 12", (2,)),
        ("8 is divisible by A", (1, 2, 4, 8)),
        ("0 is divisible by A; A < 2", (1,)),
        ("sqrt(A) < 3", (0, 1, 4)),
        ("sqrt(-9 / (A - 5)) + 1 = 4", (4,)),
        ("abs(6 / (A - 5)) = 3", (3, 7)),
        ("(A - 7)! < 2", (7, 8)),
        ("even(A / 3)", (0, 6)),
    ],
)
def test_functions_at_their_edges(text, values, backend):
    assert toolkit.solve(text, ask="A", backend=backend).values == values


def test_a_prime_too_large_for_a_table_is_still_solved_by_search():
    text = "prime(100000000 + A)"
    assert toolkit.solve(text, ask="A").values == (7,)
    with pytest.raises(Unsupported, match="10,000,000"):
        toolkit.export(text)


def test_what_is_asked_is_listed_over_all_solutions():
    assert toolkit.solve("A + B = 4", ask="A * B").values == (0, 3)
    assert toolkit.solve("A + B = 4; B > 0", ask="A / B").values == (0, "1/3", 3)
    with pytest.raises(PuzzleError, match=r"A / B has no value in the solution 4 \+ 0 = 4"):
        toolkit.solve("A + B = 4", ask="A / B")


def test_spelling():
    assert toolkit.solve("OX = 42", spell="24, 470").solutions[0].spelled == "XO, O??"
    assert toolkit.solve("OX = 44", spell="4", distinct=False).solutions[0].spelled == "[OX]"
    assert toolkit.solve("OX = 171", spell="ba", base=16).solutions[0].spelled == "XO"


def test_a_clue_may_be_a_whole_word():
    assert read("AB < CA", given={"ab": 12, "C": "3"}).given == {"A": 1, "B": 2, "C": 3}
    assert read("AB < CA", given={"AB": "F0"}, base=16).given == {"A": 15, "B": 0}
    assert read("AB < CA", given={"AB": 7}, leading_zeros=True).given == {"A": 0, "B": 7}


def test_an_objective_may_use_functions_that_always_have_a_value():
    assert toolkit.solve("A + B = 9", minimize="abs(A - B) + A % 2").value == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"given": {"AB": 123}}, "needs 2 digits"),
        ({"given": {"AA": 12}}, "twice"),
        ({"given": {"AQ": 12}}, "'Q' is not a letter"),
        ({"given": {"AB": "1F"}}, "0 to 9"),
        ({"digits": "1-10"}, "10 is not a digit in base 10"),
        ({"ask": "AQ"}, "Q is not a letter"),
        ({"ask": "A?"}, r"no '\?'"),
        ({"ask": "A = B"}, "unexpected"),
        ({"spell": "12F"}, "not a digit"),
        ({"spell": " "}, "no digits"),
        ({"maximize": "A % B"}, "only functions"),
        ({"maximize": "sqrt(A)"}, "only functions"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(PuzzleError, match=cause):
        read("A + B = CD", **options)


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        ("A + B = C", {"digits": "1-2"}, "only 2 digits"),
        ("A + B = C", {"digits": "1-5", "given": {"A": 7}}, "--digits leaves out"),
        ("ABC / D = EF; GH = IJ; AB = C", {}, "without its minus signs"),
        ("AB + AB = C.", {}, "full stop"),
        ("xx + xx = 9x1", {}, "write '?'"),
        ("  xx\nx xx\n----\n  xx\n xx\n----\n 9x1", {}, "write '?'"),
        ("AB\nAB\nAB\nAB\n----\nBBBA", {}, "the rows were added up"),
        ("AB = C mod 7", {}, "for a congruence"),
        ("A + A = B\nB + B = A + 1", {}, "--lines"),
        ("ABCDE > FGH\nIJ < KA", {}, "only 10 digits; the lines were joined"),
    ],
)
def test_reasons(text, options, reason):
    assert reason in toolkit.solve(text, **options).reason


def test_one_puzzle_on_several_lines_is_not_called_joined():
    assert toolkit.solve("AB + AB\n= 99").reason is None
    assert toolkit.solve("AB\n+ AB\n---\n99\nA > 0").reason is None


@pytest.mark.parametrize(
    "line", json_lines((EXAMPLES / "conditions.jsonl").read_text("utf-8")), ids=lambda x: x["id"]
)
def test_the_examples_have_their_counts(line):
    options = {key: line[key] for key in line.keys() - {"id", "puzzle", "expect"}}
    assert (
        toolkit.solve(line["puzzle"], count=True, backend="glucose42", **options).count
        == line["expect"]["count"]
    )


@pytest.mark.parametrize("text", ["AB is prime", "AB / C = D", "ABC / D = EF; - D = GC; - GC = 0"])
def test_added_conditions_read_back_and_leave_the_text_as_it_was(text):
    puzzle = read_source(load(text))
    fuller = puzzle.with_conditions(read_source(load("-A = -1")).conditions)
    assert (
        fuller.statement.startswith(puzzle.statement) and len(fuller.conditions) == len(puzzle.conditions) + 1
    )
    assert store(read_source(load(fuller.statement))) == store(fuller)
