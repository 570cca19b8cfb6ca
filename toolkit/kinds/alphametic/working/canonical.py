"""A working as strict JSON, from which it is rebuilt with no reader."""

from typing import Any

from toolkit.core.errors import PuzzleError
from toolkit.core.strict import exactly, list_of, one_of, part, require
from toolkit.kinds.alphametic.expression import Word
from toolkit.kinds.alphametic.words import restore_word
from toolkit.kinds.alphametic.working.lengths import Misshapen
from toolkit.kinds.alphametic.working.model import NAMES, ROOT_SIGNS, Step, Working
from toolkit.kinds.alphametic.working.shape import MOST_DIGITS, shaped_placements


def store_working(working: Working) -> dict[str, Any]:
    def stored(word: Word | None) -> list[Any] | None:
        return list(word.places) if word else None

    return {
        "operation": working.operation,
        "total": stored(working.total),
        "factor": stored(working.factor),
        "stepped": stored(working.stepped),
        "steps": [{"above": stored(s.above), "row": stored(s.row), "edge": s.edge} for s in working.steps],
        "remainder": stored(working.remainder),
        "padded": working.padded,
        **({"zero_steps": True} if working.zero_steps else {}),
    }


def restore_working(data: Any, base: int, leading_zeros: bool) -> Working:
    def word(holder: dict[str, Any], name: str) -> Word:
        require(len(part(holder, name, list)) <= MOST_DIGITS, name)
        return restore_word(holder[name], base)

    def optional(holder: dict[str, Any], name: str) -> Word | None:
        return None if holder.get(name) is None else word(holder, name)

    def step(holder: dict[str, Any]) -> Step:
        edge = None if holder.get("edge") is None else one_of(holder["edge"], int, range(MOST_DIGITS), "edge")
        return Step(word(holder, "row"), optional(holder, "above"), edge)

    exactly(data, dict, "working")
    operation = next((name for name in NAMES if name == data.get("operation")), None)
    require(operation, "operation")
    assert operation
    working = Working(
        operation=operation,
        total=word(data, "total"),
        factor=optional(data, "factor"),
        stepped=word(data, "stepped"),
        steps=tuple(map(step, list_of(data.get("steps"), dict, "steps"))),
        remainder=optional(data, "remainder"),
        padded=part(data, "padded", bool),
        zero_steps="zero_steps" in data,
        base=base,
        leading_zeros=leading_zeros,
    ).with_rows_of_zeros()
    _require_fitting_parts(working)
    try:
        shaped_placements(working)
    except Misshapen as error:
        raise PuzzleError(f"the working is damaged: {error}") from None
    return working


def _require_fitting_parts(working: Working) -> None:
    steps = working.steps
    require((working.factor is None) == (working.operation in ROOT_SIGNS), "factor")
    require(len({step.edge is None for step in steps}) <= 1, "edge")
    require(not working.padded or (working.multiplies and steps and steps[0].edge is not None), "padded")
    require(not working.multiplies or (steps and not working.remainder), "steps")
    for at, step in enumerate(steps):
        require((step.above is None) == (working.multiplies or at == 0), "above")
