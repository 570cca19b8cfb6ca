"""Tell a puzzle about digits from school algebra, where `2B` is a product and a letter may be any number.

What could be either is refused. Where a solver finds that only digits fit, they are what was meant.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from toolkit.core.errors import PuzzleError
from toolkit.core.puzzle import Solver
from toolkit.kinds.alphametic.ast import (
    Call,
    Comparison,
    Numeral,
    Product,
    Word,
    comparisons_in,
    constants_in,
    parts,
    words_of,
)
from toolkit.kinds.alphametic.options import LARGEST_IN_RANGE, AlphameticOptions
from toolkit.kinds.alphametic.prose.assumptions import says_a_property
from toolkit.kinds.alphametic.puzzle import Alphametic
from toolkit.kinds.alphametic.reader import parse_alphametic
from toolkit.kinds.alphametic.syntax.printer import written

_COEFFICIENT = r"([2-9]|[1-9][0-9]|10+)(\D)"  # nobody writes 1A for A
_USUAL_RANGE = 100
_AS_DIGITS = 'add the sentence "Each letter is a digit."'


class Evidence(NamedTuple):
    """What the wording shows."""

    names_digits: bool
    overlines_numbers: bool  # then the LaTeX reader has refused any word without a line
    sure_numbers: frozenset[str]  # words that it calls numbers, or sets in a figure
    has_capitals: bool


def told_from_algebra(puzzle: Alphametic, evidence: Evidence) -> Alphametic:
    if puzzle.number_range:
        if evidence.names_digits:
            raise PuzzleError("range: the text speaks of digits, so its symbols are not whole numbers")
        return puzzle
    if evidence.overlines_numbers:
        return puzzle
    doubtful = [
        word for word in _in_equations(puzzle, evidence) if written(word) not in evidence.sure_numbers
    ]
    long_words = [word for word in puzzle.words if len(word.places) > 1 and word not in doubtful]
    are_digits = evidence.names_digits or bool(long_words or puzzle.working or puzzle.is_cross_grid)
    if not are_digits and (doubtful or not evidence.has_capitals):
        raise PuzzleError(f"this may be algebra; if it is not, {_AS_DIGITS}")
    for word in words_of(puzzle.asked_for, puzzle.objective, shortest=2):
        if _may_ask_for_a_product(word, puzzle, evidence, are_digits):
            raise _either(word)
    if doubtful:
        return puzzle.then(lambda read, solve: _unless_products_fit(read, solve, doubtful))
    return puzzle.then(_unless_larger_numbers_fit) if puzzle.question and not are_digits else puzzle


def _as_product(word: Word) -> str | None:
    """None if nobody would mean one by it. A fruit that is drawn twice is worth twice as much."""
    places = list(map(str, word.places))
    if word.base or any(place[0] == "?" for place in places):
        return None
    if found := re.fullmatch(_COEFFICIENT, "".join(place[0] for place in places)):
        return f"{found[1]} * {places[-1]}"
    if len(set(places)) == 1 and not places[0][0].isalnum():
        return f"{len(places)} * {places[0]}"
    return " * ".join(places) if "".join(places).isalpha() else None


def _has_a_coefficient(word: Word) -> bool:
    return (_as_product(word) or " ")[0].isdecimal()


def _in_equations(puzzle: Alphametic, evidence: Evidence) -> Iterator[Word]:
    """The words that may be products. An equation has none if it has a word like `B2`, or multiplies one."""
    for comparison in comparisons_in(puzzle.conditions):
        words = words_of(comparison.left, comparison.right, shortest=2)
        inner = (*parts(comparison.left), *parts(comparison.right))
        factors = [x for part in inner if isinstance(part, Product) for sense, x in part.factors if sense > 0]
        is_plain = all(_as_product(word) and word not in factors for word in words)
        is_a_number = says_a_property(comparison) and (evidence.has_capitals or evidence.names_digits)
        if is_plain and not is_a_number:
            is_given = any(isinstance(x, Numeral) for x in (comparison.left, comparison.right))
            pairs_too = not evidence.has_capitals or (is_given and len(inner) == 2)  # as in AB = 28
            yield from (x for x in words if _has_a_coefficient(x) or (pairs_too and len(x.places) == 2))


def _may_ask_for_a_product(word: Word, puzzle: Alphametic, evidence: Evidence, are_digits: bool) -> bool:
    if word in puzzle.words or written(word) in evidence.sure_numbers or not _as_product(word):
        return False
    is_a_part = any(written(word) in written(each) for each in puzzle.words)
    is_spelled = (is_a_part and evidence.has_capitals) or (are_digits and len(word.places) > 2)
    return _has_a_coefficient(word) or not is_spelled


def _either(word: Word) -> PuzzleError:
    shown = written(word)
    return PuzzleError(
        f'is {shown} a number or a product? Write "the number {shown}", or {_as_product(word)}'
    )


def _unless_products_fit(puzzle: Alphametic, solve: Solver, doubtful: Sequence[Word]) -> Alphametic:
    text = "".join(
        x if isinstance(x, str) else f"({_as_product(x)})" if x in doubtful else written(x)
        for x in puzzle.spelling
    )
    with suppress(PuzzleError):
        rival = _reread(text, puzzle, AlphameticOptions(base=puzzle.base))
        if not solve(replace(rival, digits=puzzle.digits), 1).count:
            return puzzle
    raise _either(doubtful[0])


def _unless_larger_numbers_fit(puzzle: Alphametic, solve: Solver) -> Alphametic:
    if puzzle.wildcards or puzzle.digits or puzzle.base != 10:  # those speak of digits
        return puzzle
    most = min(max([_USUAL_RANGE, *constants_in(puzzle.conditions)]), LARGEST_IN_RANGE)
    largest = Call("max", (Numeral(0), *(Word((letter,)) for letter in puzzle.letters)))
    with suppress(PuzzleError):
        rival = _reread(puzzle.statement, puzzle, AlphameticOptions(range=(0, most)))
        if not solve(rival.with_conditions([Comparison(largest, ">", Numeral(9))]), 1).count:
            return puzzle
    raise PuzzleError(
        "nothing says that each symbol is one digit, and larger numbers may fit.\n"
        f"For whole numbers, add --range 0-{most}, or a wider one. For digits, {_AS_DIGITS}"
    )


def _reread(text: str, puzzle: Alphametic, options: AlphameticOptions) -> Alphametic:
    """Letters may be equal in algebra, so the rival is given that chance too."""
    options = replace(options, case_sensitive=True, distinct=False, leading_zeros=puzzle.leading_zeros)
    return parse_alphametic(text, options, may_have_title=False)
