"""Choose some of a batch's puzzles: a spread of grades, and no two alike.

Grading is slow, and slowest for the hardest puzzles. So the batch is looked at a few puzzles at a time, in
random order, and a puzzle is dropped as soon as it proves harder than any grade that is still wanted.
"""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, zip_longest
from math import ceil, inf
from typing import NamedTuple, TypeVar

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.steps import GRADES, Grade
from toolkit.core.text import listing
from toolkit.render.exercise import Exercise

Item = TypeVar("Item")
Mix = Mapping[Grade, int]

_AT_A_TIME = 8
_CHOICE = 1.5  # so many are found for each one that is wanted
_MOST_LOOKED_AT_TO_PICK, _MOST_LOOKED_AT_TO_MIX = 15, 100  # for each one that is wanted
_USUAL = GRADES[:-1]  # a fiendish puzzle is no use to a class, and its working takes pages


def read_mix(text: str) -> Mix:
    """
    >>> read_mix("Easy=6, hard = 2")
    {'easy': 6, 'hard': 2}
    """
    mix: dict[Grade, int] = {}
    for part in re.sub(r"\s*=\s*", "=", text.lower()).replace(",", " ").split():
        name, _, count = part.partition("=")
        if not (grade := next((each for each in GRADES if each == name), None)):
            raise PuzzleError(f"--mix: the grades are {listing(list(GRADES))}, not {brief(name)}")
        if not re.fullmatch("[0-9]{1,6}", count):
            raise PuzzleError(f"--mix: say how many, as in {grade}=4, not {brief(part)}")
        if grade in mix:
            raise PuzzleError(f"--mix: {grade} is given twice")
        mix[grade] = int(count)
    if not any(mix.values()):
        raise PuzzleError("--mix asks for no puzzles; write it as easy=6,medium=4,hard=2")
    return {grade: mix[grade] for grade in GRADES if mix.get(grade)}


class _Seen(NamedTuple):
    at: int  # its place in the shuffled batch
    exercise: Exercise

    @property
    def grade(self) -> Grade | None:
        return self.exercise.difficulty.grade if self.exercise.difficulty else None


def picked(
    items: Sequence[Item],
    wanted: int | Mix,
    seed: int,
    look: Callable[[Sequence[Item], Grade], Sequence[Exercise]],
) -> list[Item]:
    """`look` solves some puzzles, and grades at least those that are no harder than it is told."""
    count = wanted if isinstance(wanted, int) else sum(wanted.values())
    aim = dict.fromkeys(_USUAL, count / len(_USUAL)) if isinstance(wanted, int) else wanted
    most = count * (_MOST_LOOKED_AT_TO_PICK if isinstance(wanted, int) else _MOST_LOOKED_AT_TO_MIX)
    sample = random.Random(seed).sample(items, min(len(items), most))
    # The same answer means the same puzzle, in other letters or with its addends in another order.
    twins: dict[tuple[str, ...], list[_Seen]] = {}
    for start in range(0, len(sample), _AT_A_TIME):
        have = {grade: len(pool) for grade, pool in _pools(twins.values(), aim).items()}
        if not (hardest := _hardest_wanted(have, aim, is_exact=not isinstance(wanted, int))):
            break
        for at, exercise in enumerate(look(sample[start : start + _AT_A_TIME], hardest), start):
            twins.setdefault(tuple(sorted(_words(exercise.answer_text))), []).append(_Seen(at, exercise))
    pools = _pools(twins.values(), aim)
    if isinstance(wanted, int):
        shares = _even_shares(pools, count)
    else:
        _require_enough(pools, wanted, "the batch" if len(sample) == len(items) else f"a sample of {most:,}")
        shares = dict(wanted.items())
    chosen: list[_Seen] = []
    for grade, share in shares.items():
        chosen += _unlike(pools[grade], share, chosen)
    return [sample[each.at] for each in chosen]


def _hardest_wanted(
    have: Mapping[Grade | None, int], aim: Mapping[Grade, float], is_exact: bool
) -> Grade | None:
    """Unless the aim is exact, a grade may also have to make up for the easier ones."""
    hardest, lacking = None, 0.0
    for grade, count in aim.items():
        lacking += count - have[grade]
        if have[grade] < _CHOICE * count or (lacking > 0 and not is_exact):
            hardest = grade
    return hardest


def _pools(twins: Iterable[list[_Seen]], aim: Mapping[Grade, float]) -> dict[Grade | None, list[_Seen]]:
    """By grade. Twins may differ in their clues, and then the one whose grade is most needed is kept."""
    pools: dict[Grade | None, list[_Seen]] = {grade: [] for grade in (*GRADES, None)}

    def need(seen: _Seen) -> float:
        return aim[seen.grade] - len(pools[seen.grade]) if seen.grade and seen.grade in aim else -inf

    for same in sorted(twins, key=lambda same: len({each.grade for each in same} & aim.keys())):
        kept = max(same, key=need)
        pools[kept.grade].append(kept)
    return pools


def _even_shares(pools: Mapping[Grade | None, list[_Seen]], count: int) -> dict[Grade | None, int]:
    """The usual grades take turns. What one of them lacks is made up from the easiest that are left."""
    share = ceil(count / len(_USUAL))
    turns = chain.from_iterable(zip_longest(*(pools[grade][:share] for grade in _USUAL)))
    spare = (each for grade, pool in pools.items() for each in pool[share if grade in _USUAL else 0 :])
    queue = [*filter(None, turns), *spare]
    if len(queue) < count:
        raise PuzzleError(f"cannot pick {count}: the batch gave only {len(queue)} different puzzles")
    return Counter(each.grade for each in queue[:count])


def _require_enough(pools: Mapping[Grade | None, list[_Seen]], mix: Mix, looked_at: str) -> None:
    for grade, count in mix.items():
        if (have := len(pools[grade])) < count:
            raise PuzzleError(
                f"--mix asks for {count} {grade}, and {looked_at} has {have} with answers of their own;"
                f" `puzzlesat generate` makes more with --grade {grade} (for sums, add --reveal)"
            )


def _unlike(pool: Sequence[_Seen], count: int, earlier: Sequence[_Seen]) -> list[_Seen]:
    """Each is the least like those before it, and else the easiest."""
    left, chosen = sorted(pool, key=lambda each: hardness(each.exercise)), list(earlier)
    for _ in range(count):
        others = [each.exercise for each in chosen]
        chosen.append(min(left, key=lambda each: _likeness(each.exercise, others)))
        left.remove(chosen[-1])
    return chosen[len(earlier) :]


def hardness(exercise: Exercise) -> tuple[float, int]:
    """What has no grade comes last, the smaller puzzles first."""
    return exercise.difficulty.score if exercise.difficulty else inf, len(exercise.answer)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _likeness(exercise: Exercise, others: Sequence[Exercise]) -> float:
    """The largest share of words that it has in common with one of the others."""
    own, *theirs = (set(_words(x.answer_text if x.is_cipher else x.statement)) for x in (exercise, *others))
    return max((len(own & words) / max(len(own | words), 1) for words in theirs), default=0)
