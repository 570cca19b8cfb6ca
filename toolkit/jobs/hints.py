"""Give away a few letters: only ones that are sure, and never all of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from toolkit.core.errors import PuzzleError, Unsupported
from toolkit.core.progress import More
from toolkit.core.puzzle import Problem
from toolkit.core.results import Answer, Result
from toolkit.core.settings import Settings
from toolkit.core.steps import Step
from toolkit.core.text import upper

_MOST_WORK = 500_000  # about two seconds; a harder sum gets its hints by frequency
_MOST_STEPS_IN_A_HINT = 3
_SHARE_GIVEN_AWAY = 2 / 3  # by a sheet's hints, at most


def in_order_of_deduction(problem: Problem, result: Result, settings: Settings) -> Iterator[More]:
    """The result with every letter that the steps settle as its `hint`, for `with_hint` to choose from."""
    from toolkit.jobs.explain.explain import board_of, explained

    with suppress(Unsupported):
        if result.complete and result.count and board_of(problem).orders_hints:
            settling = _settling(explained(problem, settings, _MOST_WORK).steps or ())
            yield More(replace(result, hint={name: step.known[name] for name, step in settling.items()}))


def along_the_path(problem: Problem, reading: Result) -> Result:
    """The same for a likeliest reading, where each letter has its reason."""
    from toolkit.jobs.explain.explain import with_path

    settling = _settling(with_path(problem, reading).steps or ())
    hint = {name: step.known[name] for name, step in settling.items()}
    # The last step names the last word, and so would give all away.
    reasons = {name: step.hint.reason for name, step in settling.items() if len(step.known) < len(hint)}
    return replace(reading, hint=hint, hint_reasons=reasons)


def _settling(steps: Sequence[Step]) -> dict[str, Step]:
    """The step that settles each letter, in their order."""
    found: dict[str, Step] = {}
    for step in steps:
        found |= {x: step for x in (*step.leaves, *step.known) if x in step.known and x not in found}
    return found


def with_hint(result: Result, count: int) -> Result:
    """The result with its solutions replaced by at most `count` sure letters.

    They come in the order of deduction where that is known, and otherwise the most frequent first.
    """
    if result.puzzles or any(solution.assignment is None for solution in result.solutions):
        raise PuzzleError(f"hints are for alphametics and ciphers, not for a {result.kind}")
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
    elif result.solutions and not result.solutions[0].assignment:
        notes += ("a hint is a letter, and this puzzle has none; try explain --steps 1",)
    elif news and (asked := _asked(result)) and asked <= set(news[:count]):
        notes += ("a hint is never the whole answer, so one letter is held back",)
        news.remove(max(asked, key=news.index))
    elif result.solutions and len(news) < count:
        notes += (f"only {len(news)} of the letters still open are known for sure",)
    hint = {letter: sure[letter] for letter in news[:count]}
    reasons = {
        letter: reason for letter, reason in (result.hint_reasons or {}).items() if reason and letter in hint
    }
    return replace(result.without_answers(), hint=hint, hint_reasons=reasons or None, notes=notes)


def _asked(result: Result) -> set[str]:
    """The open unknowns that together give the answer: those in the question, if there is one."""
    unknowns = result.solutions[0].unknowns().keys() - set(result.given or ())
    subject = (result.question or "").partition(" of ")[2]  # as in "the largest value of A + B"
    return (unknowns & set(subject)) or unknowns


def hints_from(steps: Sequence[Step], result: Result) -> Iterator[tuple[Step, ...] | str]:
    """For a sheet. Each hint settles a letter: with the steps to it while they are few, and then in brief.

    One that would give away too much only says where to look, and is the last.
    """
    given, answer, asked = result.given or {}, result.solutions[0].unknowns(), _asked(result)
    known, start, is_brief = len(given), 0, False
    most = len(given) + _SHARE_GIVEN_AWAY * (len(answer) - len(given))
    for end, step in enumerate(steps, 1):
        if step.hint.finding and len(step.known) > known:
            run, known, start = tuple(steps[start:end]), len(step.known), end
            supposing = [each for each in run if each.assume]
            nudge = (supposing or [step])[0].hint.nudge
            if known > most or asked <= step.known.keys():
                yield nudge
                return
            # A later step may refer to any that is left out.
            is_brief |= bool(supposing) or len(run) > _MOST_STEPS_IN_A_HINT
            yield (
                f"{step.hint.reason or nudge} You should find that {step.hint.finding}." if is_brief else run
            )


def letters_as_hints(result: Result, count: int) -> Answer:
    """For a sheet's puzzle that has no steps, and so many open unknowns."""
    return with_hint(result, int(_SHARE_GIVEN_AWAY * count)).hint or {}


def _sure(result: Result) -> Answer:
    keys = [solution.assignment or {} for solution in result.solutions]
    if not keys or result.readable is False:
        return {}
    if result.doubtful is not None and not result.timed_out:
        return {letter: value for letter, value in keys[0].items() if letter not in result.doubtful}
    if result.complete:
        return {x: value for x, value in keys[0].items() if all(key[x] == value for key in keys)}
    return {}
