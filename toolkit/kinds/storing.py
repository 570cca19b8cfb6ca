"""A puzzle's canonical form: strict JSON that keeps its meaning, however the readers change."""

from typing import Any

from toolkit.core.errors import PuzzleError
from toolkit.core.puzzle import Puzzle
from toolkit.core.strict import digest
from toolkit.kinds.table import kind_named


def canonical_form(puzzle: Puzzle) -> dict[str, Any]:
    return kind_named(puzzle.kind).store(puzzle)


def restored(kind: str, form: Any) -> Puzzle:
    """Only the one way of storing a puzzle is taken, so nothing can hide in a part that is not read."""
    puzzle = kind_named(kind).restore(form)
    if digest(canonical_form(puzzle)) != digest(form):
        raise PuzzleError("the stored puzzle is not in its canonical form")
    return puzzle
