"""Give away a few letters, and only ones that are sure."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from toolkit.core.errors import PuzzleError, Unsupported
from toolkit.core.progress import More
from toolkit.core.puzzle import Problem
from toolkit.core.results import Answer, Result
from toolkit.core.settings import Settings
from toolkit.core.text import upper

_MOST_WORK = 500_000  # about two seconds; a harder sum gets its hints by frequency


def in_order_of_deduction(problem: Problem, result: Result, settings: Settings) -> Iterator[More]:
    """The result with every letter that the steps settle as its `hint`, for `with_hint` to choose from."""
    from toolkit.jobs.explain.explain import board_of, explained

    with suppress(Unsupported):
        if result.complete and result.count and board_of(problem).orders_hints:
            steps = explained(problem, settings, confirm=False, most_work=_MOST_WORK).steps or ()
            order = {
                x: step.known[x] for step in steps for x in (*step.leaves, *step.known) if x in step.known
            }
            yield More(replace(result, hint=order))


def with_hint(result: Result, count: int) -> Result:
    """The result with its solutions replaced by at most `count` sure letters.

    They come in the order of deduction where that is known, and otherwise the most frequent first.
    """
    if result.puzzles or any(solution.assignment is None for solution in result.solutions):
        raise PuzzleError(f"hints are for alphametics and cryptograms, not for a {result.kind}")
    sure, order = _sure(result), list(result.hint or ())
    frequency = (
        Counter(cell.unknown for cell in result.figure.cells())
        if result.figure
        else Counter(upper(result.puzzle))
    )
    news = sorted(
        sure.keys() - set(result.given or ()),
        key=lambda x: (order.index(x) if x in order else len(order), -frequency[x], x),
    )
    notes = result.notes
    if result.readable is False:
        notes += ("there is no hint, as the message could not be read",)
    elif result.solutions and len(news) < count:
        notes += (f"only {len(news)} of the letters still open are known for sure",)
    hint = {letter: sure[letter] for letter in news[:count]}
    # A key's pattern, or a value that was asked for, would give the rest away.
    return replace(result.without_answers(), doubtful=None, key=None, hint=hint, notes=notes)


def _sure(result: Result) -> Answer:
    keys = [solution.assignment or {} for solution in result.solutions]
    if not keys or result.readable is False:
        return {}
    if result.doubtful is not None and not result.timed_out:
        return {letter: value for letter, value in keys[0].items() if letter not in result.doubtful}
    if result.complete:
        return {x: value for x, value in keys[0].items() if all(key[x] == value for key in keys)}
    return {}
