import random
import re
from dataclasses import replace

import long_working as school
import oracles
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pencil import check_against_solutions, every_step

from toolkit import PuzzleError, explain, solve
from toolkit.core.deduction import Worksheet
from toolkit.inputs.sources import load
from toolkit.jobs.explain.explain import board_of
from toolkit.jobs.reading import read_source
from toolkit.kinds.alphametic.rules.case_analysis import in_ranges

DIVISION = "TETARR / IID = IPN; - TDEI = HNRR; - HHFT = HID"


def check(text, found, **options):
    try:
        result = explain(text, **options)
    except PuzzleError as error:
        assume(not re.search("too hard|too large|only sums|which digits", str(error)))
        raise
    check_against_solutions(result, found)


def check_oracle(puzzle):
    found = [{**key, **{f"?{at}": x for at, x in enumerate(rest, 1)}} for key, rest in puzzle.solutions()[0]]
    check(puzzle.text, found, **puzzle.options)


def solutions(text, **options):
    return [each.unknowns() for each in solve(text, all=True, **options).solutions]


@st.composite
def disguised(draw, number):
    """With letters for up to three of its digits."""
    names = dict(zip(draw(st.lists(st.sampled_from(number), min_size=1, max_size=3)), "ABC", strict=False))
    return "".join(names.get(digit, digit) for digit in number)


@given(oracles.alphametics())
def test_any_equation_against_brute_force(puzzle):
    check_oracle(replace(puzzle, objective=None, base=10))


def test_last_digits_that_are_all_printed():
    assert explain("A0 * 10 = A01").verdict == "none"
    board = board_of(read_source(load("A0 * 10 = A01")))
    found = [
        x.leaves for each in board.rules if each.name == "ending" for x in each.deduce(board.start).values()
    ]
    assert {"A": 0} in found


@given(oracles.conditions())
def test_any_condition_against_brute_force(puzzle):
    check_oracle(replace(puzzle, base=10))


@given(st.data(), st.integers(2, 999), st.integers(2, 99), st.integers(0, 1))
def test_products_against_brute_force(data, first, second, slip):
    digits = data.draw(disguised(f"{first}{second}{first * second + slip}"))
    a, b = len(str(first)), len(f"{first}{second}")
    check_oracle(oracles.Alphametic([("=", ("*", digits[:a], digits[a:b]), digits[b:])], 10, False, {}))


@given(st.data(), st.integers(10, 99999), st.integers(2, 100), st.integers(0, 2))
def test_divisibility_against_brute_force(data, number, divisor, remainder):
    word = data.draw(disguised(str(number)))
    check_oracle(oracles.Alphametic([("=", ("%", word, divisor), remainder)], 10, False, {}))


@given(st.data(), st.integers(4, 99), st.sampled_from(sorted(oracles.FACTS)))
def test_sorts_of_number_against_brute_force(data, root, fact):
    check_oracle(oracles.Alphametic([(fact, data.draw(disguised(str(root * root))))], 10, False, {}))


@given(
    st.randoms(use_true_random=False),
    st.sampled_from("**//√"),
    st.sampled_from([(1, 0), (0, 0.5), (0.4, 0.3)]),
)
def test_long_working_against_the_solver(chance, sign, disguise):
    sheet = school.random_sheet(chance, sign, 10, chance.randint(1, 3), chance.randint(2, 3))
    text = school.in_columns(school.disguised(chance, sheet, *disguise))
    try:
        assume(solve(text, limit=101).complete)
    except PuzzleError:
        assume(False)
    check(text, solutions(text))


@pytest.mark.parametrize(
    ("puzzle", "leaves", "words"),
    [
        ("CSK * TAL = CSK + IBT + ATCA = AHBMCK", {"L": (1,)}, "times L is itself"),
        (DIVISION, {"P": (0,)}, "Two digits were brought down"),
        ("ME7 * 3 = 1881", {"M": (6,), "E": (2,)}, "1881 ÷ 3 = 627"),
        ("A679B is divisible by 72", {"B": (2,)}, "last three digits"),
        ("AABB is a square", {"A": (7,), "B": (4,)}, "88 × 88 = 7744"),
    ],
)
def test_the_obvious_comes_first(puzzle, leaves, words):
    first = explain(puzzle).steps[0]
    assert first.leaves == leaves and words in first.text


@pytest.mark.parametrize(
    ("puzzle", "known", "rule", "leaves", "words"),
    [
        ("?? * AB = ?? + ??? = ????", {"A": 3}, "rows", {"B": (0, 1, 2)}, "longer row has the larger digit"),
        ("CD * ?7 = EFG + EFG = ????", {}, "rows", {"?1": (7,)}, "The two rows are the same"),
        ("AB * 4 = CD", {}, "row", {"D": (0, 2, 4, 6, 8)}, "always even"),
        ("AB * CD = EF3", {}, "ending", {"B": (1, 3, 7, 9), "D": (1, 3, 7, 9)}, "No multiple of 2 or 5"),
        ("AB * AB = CDE", {}, "ending", {"E": (0, 1, 4, 5, 6, 9)}, "A square ends in"),
        ("ABC is divisible by 6", {}, "divisibility", {"C": (0, 2, 4, 6, 8)}, "and so by 2"),
        ("1A4 is divisible by 6", {}, "divisibility", {"A": (1, 4, 7)}, "add up its digits"),
        ("AB2 is divisible by 12", {}, "divisibility", {"B": (1, 3, 5, 7, 9)}, "last two digits"),
        ("ABC is divisible by 15", {}, "divisibility", {"C": (0, 5)}, "and so by 5"),
        ("3A71 is divisible by 99", {}, "divisibility", {"A": (7,)}, "and so by 9"),
        ("3A71 is divisible by 99", {}, "divisibility", {"A": (9,)}, "every other digit"),
        ("AB = 5 * (A + B)", {}, "place values", {"B": (0, 5)}, "a multiple of 5"),
        ("ABC + DEF = GHIJ", {"G": 1, "H": 0, "I": 2}, "remainder", {"J": (6,)}, "Cast out nines"),
    ],
)
def test_the_reasons_that_people_use(puzzle, known, rule, leaves, words):
    board = board_of(read_source(load(puzzle, given=known)))
    state = board.narrowed(board.start, board.start)
    sets = {name: sum(1 << digit for digit in digits) for name, digits in leaves.items()}
    found = [x for each in board.rules if each.name == rule for x in each.deduce(state).values()]
    assert any(words in str(each.wording(Worksheet(state))) for each in found if each.leaves == sets)


def test_two_cases_are_tried_and_no_nines_are_cast_out():
    known = {"A": 3, "B": 4, "C": 7, "D": 8, "E": 5, "G": 1, "H": 2, "I": 0}
    assert {step.rule for step in explain("ABC + DEF = GHIJ", given=known).steps} == {"column"}


def test_every_trial_is_shown():
    table = next(x.text for x in explain("TWO * TWO = THREE").steps if "38 × 38 = 1444" in x.text)
    assert len(re.findall(r"\n  .* × ", table)) >= 6


def test_a_hidden_digit_is_named_by_its_place():
    result = explain("?? * 8? = ??? + ?? = ????")
    words = " ".join(step.text for step in every_step(result.steps))
    assert "digit of the multiplier" in words and not re.search("[α-ω]", words)
    assert "   row 2" in [cell.text for cell in result.figure.cells()]


def texts(puzzle, **options):
    return [step.text for step in every_step(explain(puzzle, **options).steps)]


def test_two_tests_of_divisibility_share_a_table():
    (only,) = texts("2B06A0 is divisible by 99")
    assert "For 9, add up its digits" in only and "For 11, add up every other digit" in only


def test_a_letter_in_both_totals_for_eleven_is_left_out():
    assert "2 + 6 and A + A are equal" in texts("ABB2A6 is divisible by 99")[0]


def test_known_numbers_are_just_multiplied():
    (only,) = texts("DE * 4 = 30C", given={"D": 7, "E": 6}, distinct=False)
    assert "76 × 4 = 304" in only


def test_no_square_root_is_needed_for_a_bound():
    assert "400 × 400 = 160000 is too big" in texts("NSS * NSS = EYNTU")[0]


def test_a_near_miss_is_given_for_the_digit_that_it_rules_out():
    board = board_of(read_source(load("8P98 * 8 = KPK84")))
    state = board.narrowed(board.start, {"P": 0b11111111})
    found = [x for each in board.rules if each.name == "size" for x in each.deduce(state).values()]
    settling = [str(x.wording(Worksheet(state))) for x in found if x.leaves.get("K") == 1 << 6]
    assert settling and all("If K were 7, KPK84 would be at least 70784, too big" in x for x in settling)


@pytest.mark.parametrize("seed", range(8))
def test_a_conclusion_offers_no_digit_that_it_has_just_taken(seed):
    first = random.Random(seed).randint(100, 999)
    puzzle = f"{first} * {first} = {first * first}".translate(str.maketrans("0123456789", "ABCDEFGHIJ"))
    for text in texts(puzzle):
        for taken, left in re.findall(r"So \w = (\d), and \w is (\d(?:, \d| or \d)*)\.", text):
            assert taken not in left


def test_lines_that_count_up_with_one_verdict_are_joined():
    rows = [("1", "4", "fits"), ("2", "5", "5 is taken"), ("3", "6", "6 is taken"), ("4", "7", "7 is taken")]
    gap = [("6", "9", "9 is taken")]
    joined = in_ranges([("A", "total"), *rows, *gap])
    assert joined[1:] == [rows[0], ("2 to 4", "5 to 7", "endings all taken"), *gap]
