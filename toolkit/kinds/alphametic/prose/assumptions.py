"""What a question leaves unsaid: whether letters differ, and that the number it asks for has no leading zero.

Where a rule does not settle it, a solver does.
"""

from dataclasses import replace

from toolkit.core.errors import PuzzleError
from toolkit.core.puzzle import Solver
from toolkit.core.results import Result
from toolkit.core.text import listing
from toolkit.kinds.alphametic.ast import Call, Comparison, Numeral, Word, comparisons_in, is_fact, parts
from toolkit.kinds.alphametic.puzzle import Alphametic

_FEWEST_LETTERS = 4  # in equations whose letters surely differ
_UNSAID = "the text does not say whether letters differ"
_TO_DIFFER = 'add the sentence "Different letters are different digits."'


def with_assumptions(puzzle: Alphametic, says_if_distinct: bool) -> Alphametic:
    """The puzzle has a question, and its letters differ unless its text says otherwise."""
    in_equations = _letters_in_equations(puzzle)
    if says_if_distinct or len(puzzle.letters) < 2:
        return puzzle.then(_with_nonzero_initials)
    if in_equations is None:
        note = f"{_UNSAID}; with no equation they may be equal; if not, {_TO_DIFFER}"
        return replace(puzzle, distinct=False, notes=(*puzzle.notes, note)).then(_with_nonzero_initials)
    if len(in_equations) >= _FEWEST_LETTERS:
        note = f"{_UNSAID}; as is usual, they do; if they need not, add --no-distinct"
        return replace(puzzle, notes=(*puzzle.notes, note)).then(_with_nonzero_initials)
    return puzzle.then(_either_way)


def _letters_in_equations(puzzle: Alphametic) -> set[str] | None:
    if puzzle.working:
        return set(puzzle.letters)
    equations = [
        x for x in comparisons_in(puzzle.conditions) if x.relation == "=" and not _says_a_property(x)
    ]
    # A number of which only the digit sum is known is no alphametic of the usual kind.
    usual = [x for x in equations if not (isinstance(x.left, Call) and x.left.name == "digit_sum")]
    sides = [part for each in usual for part in (*parts(each.left), *parts(each.right))]
    places = {place for part in sides if isinstance(part, Word) for place in part.places}
    return {letter for letter in puzzle.letters if letter in places} if equations else None


def _says_a_property(comparison: Comparison) -> bool:
    """A fact or a remainder is stored as an equation, but nobody would call it one."""
    left = comparison.left
    return is_fact(left) or (
        isinstance(left, Call) and left.name == "mod" and isinstance(comparison.right, Numeral)
    )


def _with_nonzero_initials(puzzle: Alphametic, solve: Solver) -> Alphametic:
    """Unless that leaves no solution: then the question's word is just a row of digits."""
    asked = puzzle.asked_for or puzzle.objective
    words = [part for part in parts(asked) if isinstance(part, Word)] if asked else []
    initials = dict.fromkeys(word.places[0] for word in words if len(word.places) > 1)
    open_ones = [x for x in initials if isinstance(x, str) and x not in puzzle.initials]
    if puzzle.leading_zeros or not open_ones or 0 not in puzzle.letter_digits:
        return puzzle
    stricter = puzzle.with_conditions([Comparison(Word((x,)), "!=", Numeral(0)) for x in open_ones])
    return stricter if solve(stricter, 1).count else puzzle


def _either_way(puzzle: Alphametic, solve: Solver) -> Alphametic:
    ways = [_with_nonzero_initials(replace(puzzle, distinct=x), solve) for x in (True, False)]
    apart, alike = (solve(way, 2) for way in ways)
    if _outcome(apart) != _outcome(alike):
        raise PuzzleError(
            f"{_UNSAID}, and that matters: if they do, {_outcome(apart, 6)};"
            f" if they need not, {_outcome(alike, 6)}.\n"
            f"For the first, {_TO_DIFFER} For the second, add --no-distinct"
        )
    note = f"{_UNSAID}; they were taken to, and that makes no difference"
    return replace(ways[0], notes=(*puzzle.notes, note))


def _outcome(result: Result, most: int | None = None) -> str:
    if result.answer is not None:
        return f"the answer is {result.answer}"
    values = list(map(str, result.values or ()))
    return f"it can be {listing(values, most or len(values), 'or')}" if values else "there is no solution"
