"""What a question leaves unsaid: whether letters differ, and that the number it asks for has no leading zero.

Where a rule does not settle it, a solver does.
"""

from dataclasses import replace

from toolkit.core.errors import PuzzleError
from toolkit.core.puzzle import Solver
from toolkit.core.results import Result
from toolkit.core.text import listing
from toolkit.kinds.alphametic.ast import Call, Comparison, Numeral, Word, comparisons_in, is_fact, words_of
from toolkit.kinds.alphametic.puzzle import Alphametic

_FEWEST_LETTERS = 4  # in equations whose letters surely differ
_UNSAID = "the text does not say whether letters differ"
_TO_DIFFER = 'add the sentence "Different letters are different digits."'


def with_assumptions(puzzle: Alphametic, says_if_distinct: bool, says_so_of_some: bool) -> Alphametic:
    """The puzzle has a question, and its letters differ unless its text says otherwise."""
    in_equations = _letters_in_equations(puzzle)
    if says_if_distinct or len(puzzle.letters) < 2:
        return puzzle.then(_with_nonzero_initials)
    if in_equations is None:
        note = f"{_UNSAID}; with no equation they may be equal; if not, {_TO_DIFFER}"
        return replace(puzzle, distinct=False, notes=(*puzzle.notes, note)).then(_with_nonzero_initials)
    if len(in_equations) >= _FEWEST_LETTERS and not says_so_of_some:
        note = f"{_UNSAID}; as is usual, they do; if they need not, add --no-distinct"
        noted = replace(puzzle, notes=(*puzzle.notes, note))
        return noted.then(_unless_only_equal_letters_fit).then(_with_nonzero_initials)
    return puzzle.then(_either_way)


def _letters_in_equations(puzzle: Alphametic) -> set[str] | None:
    if puzzle.working:
        return set(puzzle.letters)
    equations = [x for x in comparisons_in(puzzle.conditions) if x.relation == "=" and not says_a_property(x)]
    usual = [each for each in equations if puzzle.number_range or not _is_about_digits(each)]
    places = {place for each in usual for word in words_of(each.left, each.right) for place in word.places}
    return {letter for letter in puzzle.letters if letter in places} if equations else None


def _is_about_digits(equation: Comparison) -> bool:
    """As `A + B + C + D = 9` is. That is no alphametic, so no custom says that its letters differ."""
    is_a_digit_sum = isinstance(equation.left, Call) and equation.left.name == "digit_sum"
    return is_a_digit_sum or not words_of(equation.left, equation.right, shortest=2)


def says_a_property(comparison: Comparison) -> bool:
    """A fact or a remainder is stored as an equation, but nobody would call it one."""
    left = comparison.left
    return is_fact(left) or (
        isinstance(left, Call) and left.name == "mod" and isinstance(comparison.right, Numeral)
    )


def _with_nonzero_initials(puzzle: Alphametic, solve: Solver) -> Alphametic:
    """Unless that leaves no solution: then the question's word is just a row of digits."""
    words = words_of(puzzle.asked_for, puzzle.objective, shortest=2)
    initials = dict.fromkeys(word.places[0] for word in words)
    open_ones = [x for x in initials if isinstance(x, str) and x not in puzzle.initials]
    if puzzle.leading_zeros or not open_ones or 0 not in puzzle.letter_digits:
        return puzzle
    stricter = puzzle.with_conditions([Comparison(Word((x,)), "!=", Numeral(0)) for x in open_ones])
    note = f"no number starts with zero, so 0 is ruled out for {listing(open_ones)}"
    return replace(stricter, notes=(*puzzle.notes, note)) if solve(stricter, 1).count else puzzle


def _unless_only_equal_letters_fit(puzzle: Alphametic, solve: Solver) -> Alphametic:
    """`No solution` would then be our assumption's doing, and not the puzzle's."""
    bare = replace(puzzle, question=None, asked_for=None, goal=None, objective=None)
    if puzzle.too_many_letters or solve(bare, 1).count or not solve(replace(bare, distinct=False), 1).count:
        return puzzle
    raise _it_matters("there is no solution", "there is a solution")


def _it_matters(if_they_differ: str, if_not: str) -> PuzzleError:
    return PuzzleError(
        f"{_UNSAID}, and that matters: if they do, {if_they_differ}; if they need not, {if_not}.\n"
        f"For the first, {_TO_DIFFER} For the second, add --no-distinct"
    )


def _either_way(puzzle: Alphametic, solve: Solver) -> Alphametic:
    ways = [_with_nonzero_initials(replace(puzzle, distinct=x), solve) for x in (True, False)]
    apart, alike = (solve(way, 2) for way in ways)
    if _outcome(apart) != _outcome(alike):
        raise _it_matters(_outcome(apart, 6), _outcome(alike, 6))
    note = f"{_UNSAID}; they were taken to, and that makes no difference"
    return replace(ways[0], notes=(*ways[0].notes, note))


def _outcome(result: Result, most: int | None = None) -> str:
    if result.answer is not None:
        return f"the answer is {result.answer}"
    values = list(map(str, result.values or ()))
    return f"it can be {listing(values, most or len(values), 'or')}" if values else "there is no solution"
