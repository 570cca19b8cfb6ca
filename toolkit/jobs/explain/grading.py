"""How hard a puzzle is, from the steps that solve it."""

from collections.abc import Iterator

from toolkit.core.steps import GRADES, Difficulty, Grade
from toolkit.jobs.explain.plans import Move, Plan

# Past so many steps, a puzzle goes up a grade. docs/explaining.md says how these were chosen.
_MOST_STEPS: dict[Grade, int] = {"easy": 15, "medium": 30, "hard": 60}
_POINTS_PER_GRADE = 100


def difficulty(plan: Plan, steps: int) -> Difficulty:
    """The grade of the hardest kind of step, raised if there are many steps."""
    level = max(map(GRADES.index, _grades(plan)), default=0)
    while steps > _MOST_STEPS.get(GRADES[level], steps):
        level += 1
    return Difficulty(level * _POINTS_PER_GRADE + steps, GRADES[level])


def _grades(plan: Plan) -> Iterator[Grade]:
    for move in plan:
        if isinstance(move, Move):
            yield "medium" if move.rule.advanced else "easy"
        else:
            yield "hard"
