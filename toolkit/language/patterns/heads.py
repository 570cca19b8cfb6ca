"""The chance of a keyed alphabet whose keyword is not known, and some of whose letters are not either.

Such an alphabet is a head, which is a set of letters in any order, and then a tail of the rest in
alphabetical order. A set's chance is in proportion to the product of its letters' frequencies.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import exp, factorial, inf, log, prod
from typing import NamedTuple

from toolkit.language.model import Language
from toolkit.language.patterns.layout import UNKNOWN, Pattern, keyword_pattern

USUAL_HEAD = 14  # heads of up to this many letters are equally likely; each letter more halves the chance

Row = Sequence[int | None]  # a keyed alphabet, as places in the normal one, with holes


class _Head(NamedTuple):
    chance: float
    length: int


class Heads:
    def __init__(self, language: Language, alphabet: str) -> None:
        self._alphabet, self._size = alphabet, len(alphabet)
        self._weights = [exp(-language.letter_cost(letter)) for letter in alphabet]
        lengths = [min(1, 2.0 ** (USUAL_HEAD - length)) for length in range(self._size + 1)]
        sets = _products(self._weights)
        self._scales = [x / sum(lengths) / sets[at] / factorial(at) for at, x in enumerate(lengths)]

    def cost(self, row: Row) -> float:
        """Of all the ways to fill the row's holes, together."""
        chance = sum(head.chance for head in self._heads(row))
        return -log(chance) if chance else inf

    def pattern(self, family: str, row: Row, offset: int) -> Pattern:
        """The likeliest head stands in for the keyword."""
        length = max(self._heads(row)).length
        mixed = "".join(UNKNOWN if x is None else self._alphabet[x] for x in _filled(row, length))
        return keyword_pattern(family, self._alphabet, mixed, mixed[:length], offset)

    def _heads(self, row: Row) -> Iterator[_Head]:
        """Each length that the head can have, longest first."""
        weights = self._weights
        unused = sorted(set(range(self._size)).difference(row))
        in_head = prod(weights[letter] for letter in row if letter is not None)
        holes_in_head, holes, above = len(unused), 0, self._size
        for length in reversed(range(self._size + 1)):
            # The holes at the start of the tail take unused letters below `above`. The rest go to the head.
            below = [weights[letter] for letter in unused if letter < above]
            if len(below) < holes:
                return
            ways = _all_but(holes, below) * factorial(holes_in_head)
            yield _Head(self._scales[length] * in_head * ways, length)
            letter = row[length - 1]
            if letter is None:
                holes, holes_in_head = holes + 1, holes_in_head - 1
                continue
            between = [weights[other] for other in unused if letter < other < above]
            if letter >= above or len(between) < holes:
                return
            in_head *= _all_but(holes, between) / weights[letter]
            holes, above = 0, letter


def _filled(row: Row, head: int) -> Row:
    """With each hole filled that only one letter can fill."""
    size, filled = len(row), list(row)
    start, below = head, -1
    for at, letter in [*enumerate(row), (size, size)][head:]:
        if letter is not None:
            between = [other for other in range(below + 1, letter) if other not in row]
            if len(between) == at - start:
                filled[start:at] = between
            start, below = at + 1, letter
    if filled.count(None) == 1:
        (filled[filled.index(None)],) = set(range(size)).difference(filled)
    return filled


def _all_but(count: int, weights: Sequence[float]) -> float:
    """The sum, over the ways to leave out so many weights, of the product of the rest."""
    return _products(weights)[len(weights) - count] if count else prod(weights)


def _products(weights: Iterable[float]) -> Sequence[float]:
    """For each k, the sum over all sets of k weights of their product."""
    sums = [1.0]
    for weight in weights:
        sums = [without + weight * lesser for without, lesser in zip([*sums, 0], [0, *sums], strict=True)]
    return sums
