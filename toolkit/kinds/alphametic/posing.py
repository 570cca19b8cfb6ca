"""Put an alphametic together from its text and its options."""

from dataclasses import replace
from typing import Any

from toolkit.core.errors import PuzzleError
from toolkit.core.options import Options
from toolkit.core.puzzle import Readings
from toolkit.kinds.alphametic import asking
from toolkit.kinds.alphametic.puzzle import GOAL_OPTIONS, Alphametic
from toolkit.kinds.alphametic.syntax.reader import read_text


def read_alphametic(text: str, options: Options) -> Alphametic:
    return constrain(parse_alphametic(text, options), options)


def parse_alphametic(text: str, options: Options, may_have_title: bool = True) -> Alphametic:
    reading = read_text(text, options, may_have_title)
    blank = Alphametic(
        comparisons=(),
        spelling=(),
        base=reading.stated_base or options.base,
        leading_zeros=options.leading_zeros,
        distinct=options.distinct,
        given={},
    )
    rivals = [replace(blank, working=working) for working in reading.rivals]
    return replace(
        blank,
        working=reading.working,
        comparisons=reading.comparisons,
        spelling=reading.spelling,
        states_base=reading.stated_base is not None,
        if_none=reading.if_none,
        notes=reading.notes,
        readings=Readings(rivals, reading.judge) if rivals else None,
    )


def constrain(puzzle: Alphametic, options: Options) -> Alphametic:
    """Add the options that speak of the puzzle's letters and digits."""
    letters, base = puzzle.letters, puzzle.base
    changes: dict[str, Any] = {"given": asking.read_given(options, letters, base), "digits": options.digits}
    if options.digits and options.digits[-1] >= base:
        raise PuzzleError(f"digits: {options.digits[-1]} is not a digit in base {base}")
    for goal, option in GOAL_OPTIONS.items():
        if (text := getattr(options, option)) is not None:
            changes |= {
                "goal": goal,
                "objective": asking.read_expression(option, text, letters, options, base),
            }
            asking.require_objective(option, changes["objective"])
    if options.ask is not None:
        changes["question"] = asking.read_expression("ask", options.ask, letters, options, base)
    if options.spell is not None:
        changes["to_spell"] = asking.read_spell(options.spell, base)
    return replace(puzzle, **changes)
