"""What to give away: enough to leave one solution, or to bring a puzzle down to a grade."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations
from typing import TypeVar

from toolkit.core.irredundant import irredundant
from toolkit.core.puzzle import Problem
from toolkit.core.results import Answer
from toolkit.core.settings import Settings
from toolkit.core.steps import GRADES, Grade
from toolkit.generators.generator import Oracle, Rejected

Clue = TypeVar("Clue")
# The grade with these unknowns given away. None is too hard to say.
Grader = Callable[[Sequence[str]], Grade | None]

TOO_EASY, TOO_HARD = "too easy", "too hard"
_RIVALS_WEIGHED = 20


def grader(problem: Problem, truth: Answer, wanted: Grade, oracle: Oracle) -> Grader:
    return lambda names: oracle.grade(problem.with_clues(truth, names), truth, wanted)


def is_easier(grade: Grade | None, than: Grade) -> bool:
    return grade is not None and GRADES.index(grade) < GRADES.index(than)


def require_grade(grade: Grade | None, wanted: Grade) -> None:
    if grade != wanted:
        raise Rejected(TOO_EASY if is_easier(grade, wanted) else TOO_HARD)


def for_one_solution(problem: Problem, truth: Answer, settings: Settings, oracle: Oracle) -> list[str]:
    """Add the clue that rules out the most rival answers until none is left, and then drop any to spare."""

    def rivals(names: list[str], most: int) -> list[Answer]:
        result = oracle.solve(
            problem.with_clues(truth, names), replace(settings, wanted=most + 1, listed=None)
        )
        return [answer for answer in map(problem.answer_in, result.solutions) if answer != truth]

    given: list[str] = []
    while others := rivals(given, _RIVALS_WEIGHED):
        given.append(
            Counter(x for other in others for x in truth if other[x] != truth[x]).most_common(1)[0][0]
        )
    return irredundant(given, lambda fewer: not rivals(fewer, 1))


def fewest_for_grade(names: Sequence[str], grade_with: Grader, wanted: Grade) -> Sequence[str]:
    """Try every set of up to half of the unknowns, smallest first."""
    overshot: list[set[str]] = []
    for size in range(len(names) // 2 + 1):
        for chosen in combinations(names, size):
            if not any(each.issubset(chosen) for each in overshot):
                if (grade := grade_with(chosen)) == wanted:
                    return chosen
                if is_easier(grade, wanted):
                    overshot.append(set(chosen))
    raise Rejected(TOO_EASY if overshot else TOO_HARD)


def enough_for_grade(
    clues: Sequence[Clue], grade_with: Callable[[Sequence[Clue]], Grade | None], wanted: Grade
) -> list[Clue]:
    """Where there are too many sets to try: add these in turn, and then drop any that the grade can spare."""
    grade, given = grade_with([]), list[Clue]()
    for clue in [] if is_easier(grade, wanted) else clues:
        if grade == wanted:
            break
        if not is_easier(new := grade_with([*given, clue]), wanted):
            grade, given = new, [*given, clue]
    require_grade(grade, wanted)
    return irredundant(given, lambda fewer: grade_with(fewer) == wanted, given[:-1])
