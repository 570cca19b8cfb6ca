"""Mend a puzzle: the fewest clues that make it unique, or the fewest of its clues that make it impossible.

The second is a smallest unsatisfiable subset. Both try the sets in order of size. Where that would take too
long, `--suggest` settles for a set with no clue to spare.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, combinations, islice
from operator import itemgetter

from toolkit.core.deduction import Fault
from toolkit.core.description import pairs
from toolkit.core.errors import PuzzleError, Unsupported
from toolkit.core.irredundant import irredundant
from toolkit.core.progress import Deadline, More
from toolkit.core.puzzle import Problem
from toolkit.core.results import Answer, Result, is_unknown_digit
from toolkit.core.settings import Settings
from toolkit.core.text import listing
from toolkit.jobs.enumeration import settle
from toolkit.runtime.worker import stream

# Past these, a few seconds would not do to prove that a set of clues is the smallest.
_MOST_SOLUTIONS = 50_000
_MOST_LOOKS = 20_000_000
_MOST_SETS = 100_000

_SMALL = 10**10  # assignments: any solver gets through so many in a moment
_SECONDS_WITHOUT_CLUES = 3


def _assignments(problem: Problem, settings: Settings, wanted: int) -> list[Answer]:
    result = settle(problem, replace(settings, wanted=wanted, listed=None))
    if any(solution.assignment is None for solution in result.solutions):
        raise PuzzleError(f"--suggest is for puzzles with letters, not for a {result.kind}")
    return [solution.unknowns() for solution in result.solutions]


def suggestions(problem: Problem, result: Result, settings: Settings) -> Iterator[More]:
    """The result of a puzzle with several solutions, with `clues` or a note on why it has none."""

    def noted(note: str) -> More:
        return More(replace(result, notes=(*result.notes, note)))

    if result.verdict != "multiple":
        return
    yield noted("time ran out before any clues were found")
    answers = _assignments(problem, settings, _MOST_SOLUTIONS + 1)
    if len(answers) <= _MOST_SOLUTIONS:
        # Letters make the better clues, so an unknown digit is shown only where they will not do.
        lettered = [
            {x: value for x, value in answer.items() if not is_unknown_digit(x)} for answer in answers
        ]
        letters_will_do = 1 in Counter(tuple(answer.values()) for answer in lettered).values()
        if clues := _fewest(lettered if letters_will_do else answers):
            yield More(replace(result, clues=clues))
            return
    clues = _enough(problem, answers[0], settings)
    if len(clues) == 1:
        yield More(replace(result, clues=clues))
    else:
        yield noted(
            f"there are too many solutions to find the fewest clues, but these will do: {pairs(clues)}"
        )


def _fewest(answers: Sequence[Answer]) -> Answer | None:
    """Try each set of letters, smallest first, for values that one solution alone has. None if too slow."""
    # Letters that split the solutions in the same way are as good as each other.
    splits: dict[tuple[int, ...], str] = {}
    for letter in answers[0]:
        seen: dict[int | str, int] = {}
        split = tuple(seen.setdefault(answer[letter], len(seen)) for answer in answers)
        if len(seen) > 1:
            splits.setdefault(split, letter)
    looks = 0
    for size in range(1, len(splits) + 1):
        for letters in combinations(splits.values(), size):
            looks += len(answers)
            if looks > _MOST_LOOKS:
                return None
            view = itemgetter(*letters)
            counts = Counter(map(view, answers))
            if 1 in counts.values():
                alone = next(answer for answer in answers if counts[view(answer)] == 1)
                return {letter: alone[letter] for letter in letters}
    return None


def _enough(problem: Problem, answer: Answer, settings: Settings) -> Answer:
    """Clues that leave only this solution, and of which none can be dropped. Unknown digits go first."""

    def is_unique(names: list[str]) -> bool:
        return len(_assignments(problem.with_clues(answer, names), settings, 2)) == 1

    names = [name for name in answer if name not in problem.given]
    order = sorted(names, key=lambda name: not is_unknown_digit(name))
    return {x: answer[x] for x in irredundant(names, is_unique, order)}


def conflicts(problem: Problem, reason: str | None) -> Iterator[str]:
    """Ever more exact reasons why a problem's clues leave no solution. `reason` is the kind's own."""
    from toolkit.jobs.explain.explain import board_of
    from toolkit.jobs.explain.proof_search import first_fault

    if not problem.given:
        return
    found, is_small = Fault(reason, ()) if reason else None, False
    with suppress(Unsupported):
        board = board_of(problem)
        found, is_small = found or first_fault(board), len(board.symbols) ** len(board.wanted) <= _SMALL
    if found:
        yield found.text
    letters = sorted(problem.given, key=lambda letter: not (found and letter in found.names))
    # Without its clues a large puzzle may be far harder, so that is tried where it can be stopped.
    seconds = None if is_small else _SECONDS_WITHOUT_CLUES
    with suppress(TimeoutError):
        for smallest in stream(
            _smallest_conflict, problem, letters, deadline=Deadline(seconds), isolated=not is_small
        ):
            clues = listing([f"{letter}={problem.given[letter]}" for letter in smallest], len(smallest))
            if not smallest:
                yield f"{found.text + '; ' if found else ''}there is no solution even without the clues"
            else:
                verdict = f"no solution has {clues}{' together' if len(smallest) > 1 else ''}"
                yield f"{found.text}; {verdict}" if found else verdict


def _smallest_conflict(problem: Problem, letters: list[str]) -> Iterator[tuple[str, ...]]:
    """Try each set of clues, smallest first. A solution found for one set clears all that it agrees with."""
    sets = chain.from_iterable(combinations(letters, size) for size in range(len(letters) + 1))
    known: list[Answer] = []
    for chosen in islice(sets, _MOST_SETS):
        clues = {letter: problem.given[letter] for letter in chosen}
        if not any(clues.items() <= answer.items() for answer in known):
            if not (found := _assignments(problem.changed(given=clues), Settings(), 1)):
                yield chosen
                return
            known += found
