"""Give away a few letters, and only ones that are sure."""

from collections import Counter
from dataclasses import replace

from toolkit.core.errors import PuzzleError
from toolkit.core.results import Result
from toolkit.core.text import upper


def with_hint(result: Result, count: int) -> Result:
    """The result with its solutions replaced by at most `count` sure letters, the most frequent first."""
    if result.puzzles or any(solution.assignment is None for solution in result.solutions):
        raise PuzzleError(f"hints are for alphametics and cryptograms, not for a {result.kind}")
    keys = [solution.assignment or {} for solution in result.solutions]
    sure: dict[str, int | str] = {}
    if keys and result.doubtful is not None and not result.timed_out:
        sure = {letter: value for letter, value in keys[0].items() if letter not in result.doubtful}
    elif keys and result.complete:
        sure = {
            letter: value for letter, value in keys[0].items() if all(key[letter] == value for key in keys)
        }
    frequency = Counter(upper(result.puzzle))
    news = sorted(
        sure.keys() - set(result.given or ()), key=lambda letter: (-frequency[upper(letter)], letter)
    )
    notes = result.notes
    if keys and len(news) < count:
        notes += (f"only {len(news)} of the letters still open are known for sure",)
    hint = {letter: sure[letter] for letter in news[:count]}
    return replace(result, solutions=(), doubtful=None, hint=hint, notes=notes)
