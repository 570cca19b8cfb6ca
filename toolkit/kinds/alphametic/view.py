"""A plain sum, as the user's own encoding is given it."""

from functools import partial

from toolkit.core.errors import Unsupported
from toolkit.core.views import Offer, PlainSum, as_word, letter_fact, whole_number
from toolkit.kinds.alphametic.ast import Comparison, Sum, Word
from toolkit.kinds.alphametic.puzzle import Alphametic


def offer(puzzle: Alphametic) -> Offer:
    *addends, total = (as_word(list(map(str, word.places))) for word in _words(puzzle))
    bounds, letters = puzzle.bounds, tuple(puzzle.letters)
    digits = {
        letter: tuple(
            digit
            for digit in puzzle.letter_digits
            if bounds[letter][0] <= digit <= bounds[letter][1] and puzzle.given.get(letter, digit) == digit
        )
        for letter in letters
    }
    view = PlainSum(tuple(addends), total, letters, puzzle.base, digits)
    is_open = all(digits.values()) and not puzzle.too_many_letters
    fact = partial(letter_fact, letters, partial(whole_number, stop=puzzle.base, what="a digit"))
    return Offer(view if is_open else None, {x: x for x in letters}, fact, '("S", 9)')


def _words(puzzle: Alphametic) -> list[Word]:
    """The addends and then the total. Raises Unsupported if the view could not say all that is asked."""
    match puzzle.conditions:
        case [Comparison(Sum(terms), "=", Word() as total) | Comparison(Word() as total, "=", Sum(terms))]:
            addends = [term for sign, term in terms if sign > 0 and isinstance(term, Word)]
            is_a_sum = 2 <= len(addends) == len(terms) and not puzzle.working
        case _:
            is_a_sum = False
    extras = {
        "is not one sum of words": not is_a_sum,
        "has a digit or a ? in a word": any(x not in puzzle.letters for w in puzzle.words for x in w.places),
        "has a word in a base of its own": puzzle.has_subscripts,
        "has a range of numbers": puzzle.number_range,
        "lets letters be equal": not puzzle.distinct,
        "has a largest or smallest value to find": puzzle.goal,
    }
    if extra := next((what for what, holds in extras.items() if holds), None):
        raise Unsupported(f"your own encoding takes a plain sum such as AB + B = BA, and this puzzle {extra}")
    return [*addends, total]
