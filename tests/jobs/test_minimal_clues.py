import random
from itertools import combinations

import pytest
from helpers import SEND, run
from pencil import Sum, random_sum

from toolkit import PuzzleError, explain, prove, solve, verify
from toolkit.jobs import minimal_clues

ANSWER = {"S": 9, "E": 5, "N": 6, "D": 7, "M": 1, "O": 0, "R": 8, "Y": 2}


def agreeing(solutions, clues):
    return [key for key in solutions if dict(clues).items() <= key.items()]


def subsets(items):
    return (chosen for size in range(len(items) + 1) for chosen in combinations(items, size))


@pytest.mark.parametrize("seed", range(20))
def test_suggested_clues_are_the_fewest(seed):
    text = random_sum(random.Random(seed), 7, 2, 2)
    solutions, result = Sum(text, 7).solutions(), solve(text, base=7, suggest=True)
    if len(solutions) < 2:
        assert result.clues is None
        return
    enough = (x for key in solutions for x in subsets(key.items()) if len(agreeing(solutions, x)) == 1)
    assert len(agreeing(solutions, result.clues)) == 1 and len(result.clues) == min(map(len, enough))


def test_clues_for_a_cryptogram_add_to_those_given():
    words = ["cat", "cot", "cog", "dog", "dot", "bat", "bag", "cag"]
    result = solve("XYZ", register=words, kind="cryptogram", given={"X": "C"}, suggest=True)
    assert result.clues.keys() == {"Y", "Z"} and result.solutions


def test_clues_that_are_not_proved_fewest_are_only_a_note(monkeypatch):
    monkeypatch.setattr(minimal_clues, "_MOST_SOLUTIONS", 10)
    result = solve("AB + CD = EF", suggest=True)
    clues = dict(pair.split("=") for pair in result.notes[-1].split(": ")[1].split())
    assert result.clues is None and solve("AB + CD = EF", given=clues).verdict == "unique"


@pytest.mark.parametrize("text", ["?? + ?7 = 4?", "1? * ? = ?2", "A + ? > 3", "?? * ?? = ?? + ?? = 9?1"])
def test_the_fewest_digits_of_a_skeleton_are_shown(text):
    solutions = [each.unknowns() for each in solve(text, all=True).solutions]
    clues = solve(text, suggest=True).clues
    enough = (x for key in solutions for x in subsets(key.items()) if len(agreeing(solutions, x)) == 1)
    assert len(clues) == min(map(len, enough))
    assert [each.unknowns() for each in solve(text, given=clues).solutions] == agreeing(solutions, clues)
    assert len(agreeing(solutions, clues)) == 1


def test_letters_are_the_clues_where_they_will_do():
    assert solve("A + B = 9; ? * 1 = A * B", suggest=True).clues.keys() <= {"A", "B"}
    assert solve("A + B + C = 6; ??? = ABC * 1", suggest=True).clues.keys() <= {"A", "B", "C"}


def test_the_digits_to_show_are_drawn_in_their_places():
    shown = run("solve", "1? + ?? = 22", "--suggest").stdout.partition("one solution: ")[2]
    assert shown.split("\n")[:4] == ["?1=0", "", "    10", "  + ??"]


def test_a_puzzle_with_a_given_digit_is_proved_and_explained(tmp_path):
    text, given = "?? + ?7 = 4?", {"?1": 2, "?2": 2}  # these may be equal, as letters may not
    assert prove(text, tmp_path / "proof", given=given).solutions[0].text == "22 + 27 = 49"
    assert verify(tmp_path / "proof").valid and explain(text, given=given).verdict == "unique"
    assert "both given" not in (solve(text, given={"?1": 9, "?2": 9}).reason or "")
    with pytest.raises(PuzzleError, match="has 4 unknown digits"):
        solve(text, given={"?5": 1})


def test_a_cover_has_no_letters_to_give():
    with pytest.raises(PuzzleError, match="letters"):
        solve("a b\na b\na\nb", kind="cover", suggest=True)


@pytest.mark.parametrize("seed", range(20))
def test_the_conflict_is_a_smallest_one(seed):
    chance = random.Random(seed)
    text = random_sum(chance, 7, 2, 2)
    pencil = Sum(text, 7)
    clues = dict(zip(pencil.letters, chance.sample(range(1, 7), 3), strict=False))
    solutions, reason = pencil.solutions(), solve(text, base=7, given=clues).reason
    if agreeing(solutions, clues):
        assert reason is None
    elif not solutions:
        assert "even without the clues" in reason
    else:
        named = {x: digit for x, digit in clues.items() if f"{x}={digit}" in reason}
        fewest = next(x for x in subsets(clues.items()) if not agreeing(solutions, x))
        assert not agreeing(solutions, named) and len(named) == len(fewest)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"D": 8, "R": 7, "Y": 3}, "the tens column fails: 6 + 7 + 1 does not end in 5; no solution has R=7"),
        ({"Y": 3}, "the units column fails: 7 + 5 does not end in 3; no solution has Y=3"),
    ],
)
def test_a_pupils_answer_gets_the_column_that_fails(changes, reason):
    assert solve(SEND, given=ANSWER | changes).reason == reason


def test_a_column_with_the_same_letter_above_and_below():
    assert "3 + 4 does not end in 3" in solve("CA + B = DA", given={"A": 3, "B": 4}).reason


def test_a_guess_that_fails_later_still_gets_its_place():
    assert "contradiction in the" in solve(SEND, given={"E": 4}).reason
