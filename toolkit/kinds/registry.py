"""The kinds of puzzle. Jobs reach a kind only through here."""

from typing import Any

from toolkit.core import limits
from toolkit.core.errors import PuzzleError, brief
from toolkit.core.figures import Figure
from toolkit.core.options import declarations
from toolkit.core.puzzle import Problem, Puzzle
from toolkit.core.strict_json import digest
from toolkit.core.text import listing, tidy
from toolkit.kinds.alphametic.kind import ALPHAMETIC
from toolkit.kinds.base import Kind
from toolkit.kinds.codeword.kind import CODEWORD
from toolkit.kinds.cover.kind import COVER
from toolkit.kinds.cryptogram.kind import CRYPTOGRAM
from toolkit.kinds.detection import detect
from toolkit.kinds.grid.kind import GRID
from toolkit.kinds.options import OPTIONS, AllOptions

AnyKind = Kind[Any, Any, Any]

KINDS: dict[str, AnyKind] = {kind.name: kind for kind in (ALPHAMETIC, GRID, CODEWORD, CRYPTOGRAM, COVER)}


def _kind_named(name: str) -> AnyKind:
    if name not in KINDS:
        raise PuzzleError(f"no kind is called {brief(name)}; the kinds are {listing(sorted(KINDS))}")
    return KINDS[name]


def kind_by_suffix(file_name: str) -> str | None:
    return next((name for name, kind in KINDS.items() if file_name.lower().endswith(kind.suffixes)), None)


def most_bytes(kind: str | None) -> int:
    return limits.PUZZLE_BYTES if kind is None else _kind_named(kind).most_bytes


def has_exact_verdict(problem: Problem) -> bool:
    return KINDS[problem.kind].is_exact(problem)


def figure_of(puzzle: Puzzle) -> Figure | None:
    return KINDS[puzzle.kind].figure(puzzle)


def read_puzzle(text: str, options: AllOptions) -> Puzzle:
    limits.check_bytes(len(text.encode(errors="replace")), most_bytes(options.kind), "the puzzle")
    text = tidy(text)
    if not text.strip():
        raise PuzzleError("the puzzle is empty")
    puzzle: Puzzle = KINDS[options.kind].read(text, options) if options.kind else detect(text, options)
    notes: tuple[str, ...] = ()
    for name in sorted(options.changed().keys() - declarations(KINDS[puzzle.kind].options).keys()):
        misfit = f"the option {name} does not apply to this {puzzle.kind}"
        if OPTIONS[name].essential:
            raise PuzzleError(misfit)
        notes += (misfit,)
    return puzzle.changed(notes=puzzle.notes + notes) if notes else puzzle


def canonical_form(puzzle: Puzzle) -> dict[str, Any]:
    """Strict JSON that keeps the puzzle's meaning, however the readers change."""
    return _kind_named(puzzle.kind).store(puzzle)


def restored(kind: str, form: Any) -> Puzzle:
    """Only the one way of storing a puzzle is taken, so nothing can hide in a part that is not read."""
    puzzle: Puzzle = _kind_named(kind).restore(form)
    if digest(canonical_form(puzzle)) != digest(form):
        raise PuzzleError("the stored puzzle is not in its canonical form")
    return puzzle
