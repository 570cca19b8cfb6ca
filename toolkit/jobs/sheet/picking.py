"""Pick a few exercises that differ from each other, from easy to hard."""

import random
import re
from collections.abc import Sequence
from math import inf
from typing import TypeVar

from toolkit.core.errors import PuzzleError
from toolkit.render.page import Exercise

Item = TypeVar("Item")

# Each one that is looked at must be solved and graded, so a large batch is sampled.
_LOOKED_AT_FOR_EACH = 10


def shortlist(items: Sequence[Item], count: int, seed: int) -> list[Item]:
    return random.Random(seed).sample(items, min(len(items), _LOOKED_AT_FOR_EACH * count))


def pick(exercises: Sequence[Exercise], count: int) -> list[Exercise]:
    """One from each band of difficulty: the least like those already picked, and else the earliest."""
    # The same answer means the same puzzle, in other letters or with its addends in another order.
    different = list({tuple(sorted(_words(each.answer_text))): each for each in exercises}.values())
    if len(different) < count:
        raise PuzzleError(f"cannot pick {count}: the batch gave only {len(different)} different puzzles")
    ranked = sorted(range(len(different)), key=lambda at: _hardness(different[at]))
    picked: list[Exercise] = []
    for band in range(count):
        choices = sorted(ranked[band * len(ranked) // count : (band + 1) * len(ranked) // count])
        picked.append(min((different[at] for at in choices), key=lambda each: _likeness(each, picked)))
    return picked


def _hardness(exercise: Exercise) -> tuple[float, int]:
    """What has no grade comes last, the smaller puzzles first."""
    return exercise.difficulty.score if exercise.difficulty else inf, len(exercise.answer)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _likeness(exercise: Exercise, others: Sequence[Exercise]) -> float:
    """The largest share of words that it has in common with one of the others."""
    own, *theirs = (set(_words(x.answer_text if x.is_cipher else x.statement)) for x in (exercise, *others))
    return max((len(own & words) / max(len(own | words), 1) for words in theirs), default=0)
