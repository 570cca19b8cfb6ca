import json
import random
import re
from dataclasses import replace
from itertools import permutations

import oracles
import pytest
from helpers import EXAMPLES, SEND, json_lines, run
from hypothesis import given, settings
from pencil import Sum, check_against_solutions, check_sentences, every_step, random_sum

from toolkit import explain, solve
from toolkit.core.errors import Unsupported, WrongAnswer
from toolkit.core.steps import GRADES
from toolkit.inputs.sources import load
from toolkit.jobs.explain.check import confirm
from toolkit.jobs.explain.explain import board_of, explained, graded
from toolkit.jobs.explain.grading import MOST_WORK, easiest_proof
from toolkit.jobs.explain.proof import supposing
from toolkit.jobs.explain.render import render_steps
from toolkit.jobs.reading import read_source
from toolkit.kinds.alphametic.rules import bounds

CROSS = "CROSS + ROADS = DANGER"
WORDS = "A I AN AT IT IN NO ON TO TEA TEN TIN TON NOT NET ANT EAT ONE TOE TENT NOON NONE NOTE TONE".split()


def texts(result):
    return " ".join(step.text for step in every_step(result.steps))


def answers(puzzle, **options):
    return [solution.unknowns() for solution in solve(puzzle, all=True, **options).solutions]


def unconfirmed(puzzle):
    """The board, and steps that still have their facts."""
    board = board_of(read_source(load(puzzle)))
    found = easiest_proof(board, board.start, answers(puzzle), MOST_WORK)
    return board, render_steps(found.replayer, found.proof, board.start).steps


@pytest.mark.parametrize("seed", range(60))
def test_each_step_of_a_sum_follows_from_what_it_cites(seed):
    chance = random.Random(seed)
    base = chance.choice([4, 5, 6, 6])
    text = random_sum(chance, base, chance.choice([2, 2, 3]), chance.choice([2, 3, 4]))
    result, pencil = explain(text, base=base), Sum(text, base)
    end = pencil.follow(result.steps)
    assert all(end.values()) == (result.verdict != "none")
    check_against_solutions(result, pencil.solutions())


@pytest.mark.parametrize(
    ("puzzle", "rule"),
    [
        (CROSS, "suppose"),
        ("EH + HU = HBE", "total"),
        ("SDLMR + LRLLL = OMASDO", "remainder"),
        ("FORTY + TEN + TEN = SIXTY", "digits"),
    ],
)
def test_the_rules_of_a_decimal_sum(puzzle, rule):
    result = explain(puzzle)
    assert rule in {step.rule for step in every_step(result.steps)}
    Sum(puzzle).follow(result.steps)
    check_against_solutions(result, answers(puzzle))


@settings(max_examples=25)
@given(oracles.alphametics(sums_only=True))
def test_options_and_conditions_are_respected(puzzle):
    puzzle = replace(puzzle, objective=None)
    result = explain(puzzle.text, **puzzle.options)
    found = [{**key, **{f"?{at}": x for at, x in enumerate(rest, 1)}} for key, rest in puzzle.solutions()[0]]
    check_against_solutions(result, found)


@pytest.mark.parametrize(
    ("puzzle", "options"),
    [
        ("COUNT - COIN = SNUB", {}),
        ("4? + ?7 = ?21", {}),
        ("AB + BA = CC", {"digits": [1, 2, 3]}),
        ("AB + B = CA", {"distinct": False}),
        ("AB + CD = EA; A > C; B = 2 * D", {}),
        ("AB + C = D + EF", {"given": {"A": 2, "F": 9}}),
        ("ABCD * 4 = DCBA", {}),
        ("AB * AB = CAB", {}),
        ("AB ^ 2 = CDA", {}),
        ("ABA / C = DB", {}),
        ("AB * C = AB", {"given": {"C": 2}}),
        ("ABC * DE = FDDB + ECF = ECGDB", {}),
        ("?? * 8? = ??? + ?? = ????", {}),
        ("ABCD / EF = GH; - AE = GD; - GD", {}),
        ("√AB'CD = EF; - G = HCD; - HCD", {}),
        ("A + B = CD; 1 > 2", {}),
        ("0NE + 0NE = TWO", {}),
        ("0NE + 0NE = TWO", {"leading_zeros": True}),
        ("AB * C = DE; 0A < 5", {}),
        ("ABCDEF + GHIJK = AAAAAA", {}),
        (SEND, {"given": {"M": 0}}),
        (SEND, {"given": {"S": 3, "E": 3}}),
        (SEND, {"given": {"E": 4}}),
    ],
)
def test_other_arithmetic(puzzle, options):
    check_against_solutions(explain(puzzle, **options), answers(puzzle, **options))


@pytest.mark.parametrize("seed", range(25))
def test_cryptograms_against_every_key(seed):
    chance = random.Random(seed)
    plain = " ".join(chance.sample(WORDS, chance.randint(1, 4)))
    message = plain.translate(str.maketrans("AEINOT", "UVWXYZ"))
    register = chance.sample(WORDS, 19)
    symbols = sorted(set(message) - {" "})
    keys = (dict(zip(symbols, each, strict=True)) for each in permutations("AEINOT", len(symbols)))
    found = [key for key in keys if set(message.translate(str.maketrans(key)).split()) <= set(register)]
    check_against_solutions(explain(message, register=register, kind="cryptogram"), found)


def test_a_cryptogram_goes_word_by_word():
    result = explain("QWERT EZ", register=["think", "thank", "is", "it"], kind="cryptogram")
    assert "only THANK and THINK fit" in texts(result) or "It cannot be THANK" in texts(result)
    assert result.steps[-1].known["E"] == "I"


def test_a_codeword():
    result = explain("1 2 3\n2 x 4\n5 6 1", register=["tea", "ten", "not", "ant", "aft"], kind="codeword")
    check_against_solutions(
        result, answers("1 2 3\n2 x 4\n5 6 1", register=["tea", "ten", "not", "ant", "aft"], kind="codeword")
    )


def test_send_more_money_is_short_and_gives_reasons():
    result = explain(SEND)
    assert len(result.steps) <= 12 and all(step.rule == "column" for step in result.steps)
    assert "at most 9 + 1 + 1 = 11" in result.steps[1].text and "N and E cancel" in texts(result)
    check_sentences(result.steps)


def test_every_step_is_needed_or_saves_work():
    board = board_of(read_source(load(SEND)))
    replayer, proof, goal, cost = easiest_proof(board, board.start, answers(SEND), MOST_WORK)
    for at in range(len(proof)):
        without = replayer.replay(proof[:at] + proof[at + 1 :], board.start)
        assert not goal(without.end) or without.cost > cost


def test_a_carry_may_be_larger_than_the_base():
    options = {"base": 2, "leading_zeros": True, "given": {"A": 0}}
    check_against_solutions(explain("A + B + BB + ABA = A", **options), [])


@pytest.mark.parametrize(
    "spoil",
    [
        lambda step: replace(step, leaves={"O": (2,)}),
        lambda step: replace(step, leaves={"O": (0,), "S": (9,)}),  # true, but not from this column
        lambda step: replace(step, facts=step.facts[1:]),
        lambda step: replace(step, rule="suppose", assume={"O": (2,)}, steps=()),
    ],
)
def test_a_false_step_is_caught(spoil):
    board, (first, second, *_) = unconfirmed(SEND)
    confirm(board, [first, second])
    with pytest.raises(WrongAnswer, match="did not confirm"):
        confirm(board, [first, spoil(second)])


def test_a_supposition_strikes_only_what_it_assumed():
    board, steps = unconfirmed(CROSS)
    confirm(board, steps)
    at = next(at for at, step in enumerate(steps) if step.assume and len(*step.leaves.values()) > 1)
    greedy = replace(steps[at], leaves={name: left[1:] for name, left in steps[at].leaves.items()})
    with pytest.raises(WrongAnswer):
        confirm(board, [*steps[:at], greedy])


def test_a_rule_that_guesses_rightly_is_not_believed(monkeypatch):
    honest = bounds.Deduction

    def lucky(leaves, effort, wording):
        return honest({**leaves, "Y": 1 << 2}, effort, wording)

    monkeypatch.setattr(bounds, "Deduction", lucky)
    with pytest.raises(WrongAnswer, match="did not confirm"):
        explain(SEND)


def test_grades_follow_the_work():
    puzzles = ["AB + B = BA", SEND, CROSS, "LEARN + LINEAR + LOGIC = PROLOG"]
    assert [explain(puzzle).difficulty.grade for puzzle in puzzles] == list(GRADES)


@pytest.mark.parametrize(
    ("easier", "harder"),
    [
        ("AB + B = BA", "TWO * TWO = THREE"),
        ("AB * 3 = 111", "ABCD * 37 = 45658"),  # the same steps, with larger arithmetic
        ("TO + GO = OUT", "TETARR / IID = IPN; - TDEI = HNRR; - HHFT = HID"),
    ],
)
def test_more_arithmetic_scores_more(easier, harder):
    assert explain(easier).difficulty.score < explain(harder).difficulty.score


def test_work_counts_for_more_inside_a_supposition():
    assert supposing(supposing(100)) - supposing(100) > supposing(100) - 100 > supposing(0)


@pytest.mark.parametrize("puzzle", [SEND, CROSS, "TO + GO = OUT", "A679B is divisible by 72"])
def test_the_grade_alone_is_that_of_the_explanation(puzzle):
    problem, result = read_source(load(puzzle)), explain(puzzle)
    answer, how_hard = result.solutions[0].unknowns(), result.difficulty
    assert graded(problem, answer) == graded(problem, answer, how_hard.grade) == how_hard


def test_grading_gives_up_on_what_is_far_too_hard():
    text = "DONALD + GERALD = ROBERT"
    assert graded(read_source(load(text)), explain(text).solutions[0].unknowns(), "easy") is None


def test_steps_give_a_hint_and_no_answer():
    result = explain(SEND, steps=2)
    assert result.steps == explain(SEND).steps[:2] and not result.solutions
    assert "9567" not in json.dumps(result.to_json())


def test_given_starts_from_what_is_known():
    (step,) = explain(SEND, given={"M": 1, "O": 0, "S": 9, "R": 8, "E": 5, "N": 6, "D": 7}).steps
    assert step.leaves["Y"] == (2,)


def test_multiple_says_where_the_solutions_part():
    assert "exactly 7 solutions, and here they part" in explain("TWO + TWO = FOUR").reason


@pytest.mark.parametrize(
    ("puzzle", "options", "message"),
    [
        ("AB₇ = BA₁₀", {}, "one base"),
        ("TWO + TWO = FOUR", {"maximize": "FOUR"}, "leave out maximize"),
        ("AB * CD = EFG", {"base": 12}, "only sums"),
        (" + ".join(["AB"] * 40) + " = CDEF", {}, "too large"),
        ("A" * 30 + " + B = " + "C" * 30, {}, "too large"),
        (EXAMPLES / "rota.dlx", {}, "not a cover"),
        (EXAMPLES / "grid.txt", {}, "not a grid"),
    ],
)
def test_refusals_are_plain(puzzle, options, message):
    with pytest.raises(Unsupported, match=message):
        explain(puzzle, **options)


def test_no_thousand_step_list(monkeypatch):
    with pytest.raises(Unsupported, match="too hard"):
        explained(read_source(load(CROSS)), most_work=1000)
    monkeypatch.setattr("toolkit.jobs.explain.grading.MOST_STEPS", 5)
    with pytest.raises(Unsupported, match="too hard"):
        explain(SEND)


def test_the_command_fills_in_the_sum():
    done = run("explain", SEND)
    assert done.returncode == 0 and re.search(r"SEND.*10NEY.*10652.*medium", done.stdout, re.DOTALL)


def test_the_command_keeps_a_table_in_line_and_numbers_nested_steps():
    printed = run("explain", CROSS).stdout
    assert re.search(r"^ +\d+\.1\. ", printed, re.MULTILINE)
    heading, row = re.search(r"^( +\w +)total\n( +\d +)\d+ ", printed, re.MULTILINE).groups()
    assert len(heading) == len(row)


@pytest.mark.parametrize(
    "puzzle", ["A679B is divisible by 72", "AABB is a square", "A + B = 3; A = 1 or A = 5"]
)
def test_the_steps_for_a_condition_come_back_from_a_worker(puzzle):
    done = run("explain", puzzle, "--json")
    assert done.returncode == 0 and json.loads(done.stdout)["steps"]


def test_a_batch_goes_on_past_what_cannot_be_explained():
    lines = [{"id": "a", "puzzle": "TO + GO = OUT"}, {"puzzle": "AB₇ = BA₁₀"}, {"puzzle": "AB + AB = ABC"}]
    done = run("explain", "-", "--json", stdin="".join(json.dumps(line) + "\n" for line in lines))
    first, second, third = json_lines(done.stdout)
    assert first["id"] == "a" and first["steps"][0].keys() == {"rule", "text", "leaves", "columns"}
    assert "error" in second and third["verdict"] == "none" and done.returncode == 2


def test_running_out_of_time_is_undecided():
    result = explain("LEARN + LINEAR + LOGIC = PROLOG", timeout=0.01)
    assert (result.verdict, result.timed_out, result.steps) == ("unknown", True, None)


def test_the_command_answers_a_question():
    assert "A + B + C is 15" in run("explain", "If AB + AB + AB = CBB, what is A + B + C?").stdout
    assert "Answer" not in run("explain", "If AB + AB + AB = CBB, what is A + B + C?", "--steps", 1).stdout


def test_two_columns_share_a_step_only_if_both_are_needed():
    assert all(len(step.columns) == 1 for step in explain("EAT + THAT = APPLE").steps)
