from dataclasses import replace

import pytest
from helpers import EXAMPLES, SEND

from toolkit import explain, solve
from toolkit.jobs.hints import hints_from, with_hint


def sheet_hints(puzzle):
    result = explain(puzzle)
    return list(hints_from(result.steps, result)), result


def test_hints_for_a_sum_come_in_the_order_of_deduction():
    assert list(solve(SEND, hint=4).hint.items()) == [("M", 1), ("O", 0), ("S", 9), ("R", 8)]
    assert solve(SEND, hint=1, given={"M": 1}).hint == {"O": 0}


def test_hints_for_what_cannot_be_explained_come_by_frequency():
    assert solve("ABB₇ = 106", hint=1).hint == {"B": 1}


def test_an_unreadable_message_gets_no_hint():
    result = solve(EXAMPLES / "mill.in")
    assert with_hint(result, 2).hint
    assert with_hint(replace(result, readable=False), 2).hint == {}


@pytest.mark.parametrize(
    ("puzzle", "given", "count", "shown"),
    [("AB + B = BA", {}, 2, 1), ("AB + B = BA", {"A": 8}, 1, 0), (SEND, {}, 99, 7)],
)
def test_a_hint_is_never_the_whole_answer(puzzle, given, count, shown):
    result = solve(puzzle, given=given, hint=count)
    assert len(result.hint) == shown and "one letter is held back" in result.notes[-1]


@pytest.mark.parametrize(
    "puzzle", [SEND, "AB + B = BA", "TO + GO = OUT", "EAT + THAT = APPLE", "CROSS + ROADS = DANGER"]
)
def test_each_hint_on_a_sheet_settles_a_letter_and_the_last_only_points(puzzle):
    (*hints, last), result = sheet_hints(puzzle)
    known = 0
    for hint in hints:
        if isinstance(hint, str):
            assert "You should find that" in hint and "step" not in hint
            known += hint.partition("You should find that")[2].count(" = ")
        else:
            assert len(hint[-1].known) > known and not any(step.assume for step in hint)
            known = len(hint[-1].known)
    assert known <= 2 / 3 * len(result.solutions[0].assignment)
    assert isinstance(last, str) and last and "You should find" not in last


def test_no_hint_is_the_letter_that_is_asked_for():
    question = "If AB + AB + AB = CBB, what is B?"
    assert solve(question, hint=9).hint.keys() == {"A", "C"}
    hints, _ = sheet_hints(question)
    assert "B = 5" not in str(hints)


@pytest.mark.parametrize(
    ("puzzle", "nudge"), [("AB + A = BCC", "Look at the units column."), ("ABA is a cube", "try them all.")]
)
def test_the_last_hint_says_how_and_does_no_arithmetic(puzzle, nudge):
    assert sheet_hints(puzzle)[0][-1].endswith(nudge)


def test_a_puzzle_with_no_letters_is_sent_to_explain():
    assert "explain --steps" in solve("?7 * ?? = ?1 + ?4 = ?9?", hint=2).notes[-1]
