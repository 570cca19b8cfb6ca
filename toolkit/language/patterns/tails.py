"""K1 and K2 keys whose keyword is a phrase or a rare word, known by the alphabetical tail that follows it.

Such an alphabet is modelled as a head, which is a set of letters in any order, and then the rest in
order. A set's chance is in proportion to the product of its letters' weights.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import exp, factorial, inf, log, perm, prod
from typing import NamedTuple

from toolkit.language.passage import Key
from toolkit.language.patterns.layout import UNKNOWN, Layout, Patterned, keyword_pattern
from toolkit.language.reader import Reader

FAMILIES = ("K1", "K2")
_USUAL_HEAD = (
    14  # heads of up to this many letters are equally likely, and each letter more halves the chance
)
_PROMISING = 1.5  # nats by which a tail must beat chance, on the letters used twice, to be followed up
_OFFSETS_TRIED, _READINGS_TRIED = 2, 200
_RIVAL_MARGIN = 25.0  # a swap that costs the text more than this cannot win, however well it suits the tail

Row = list[int | None]  # a keyed alphabet, with holes for the letters that the message lacks


class _Head(NamedTuple):
    chance: float
    length: int


class Tails:
    def __init__(self, reader: Reader, layout: Layout, family: str) -> None:
        self._reader, self._layout, self._family = reader, layout, family
        self._size = len(layout.alphabet)
        self._weights = [exp(-reader.language.letter_cost(letter)) for letter in layout.alphabet]
        lengths = [min(1, 2.0 ** (_USUAL_HEAD - length)) for length in range(self._size + 1)]
        sets = _products(self._weights)
        self._scales = [x / sum(lengths) / sets[at] / factorial(at) for at, x in enumerate(lengths)]

    def keys(self) -> Iterator[Patterned]:
        """The best reading for each promising offset, and its rivals."""
        readings = [each.key for each in self._reader.ranked(_READINGS_TRIED)]
        for offset in self._promising(readings[0]):
            total = partial(self._total, offset)
            *_, summit = self._reader.climb(min(readings, key=total), total)
            ceiling = self._reader.cost(summit) + _RIVAL_MARGIN
            for key in (summit, *self._reader.neighbours(summit)):
                if self._reader.cost(key) < ceiling:
                    yield self._patterned(key, offset)

    def _promising(self, reading: Key) -> list[int]:
        times = Counter(self._layout.passage.run)
        firm = {cipher: plain for cipher, plain in reading.items() if times[cipher] > 1}
        evidence = {
            offset: max(
                log(perm(self._size, len(self._layout.pairs(key)))) - self._cost(key, offset)
                for key in (firm, reading)
            )
            for offset in range(self._size)
        }
        best = sorted(evidence, key=evidence.__getitem__, reverse=True)[:_OFFSETS_TRIED]
        return [offset for offset in best if evidence[offset] > _PROMISING]

    def _total(self, offset: int, key: Key) -> float:
        return self._reader.cost(key) + self._cost(key, offset)

    def _cost(self, key: Key, offset: int) -> float:
        chance = sum(head.chance for head in self._heads(self._row(key, offset)))
        return -log(chance) if chance else inf

    def _row(self, key: Key, offset: int) -> Row:
        row: Row = [None] * self._size
        for cipher, plain in self._layout.pairs(key):
            if self._family == "K1":
                row[cipher - offset] = plain
            else:
                row[plain - offset] = cipher
        return row

    def _heads(self, row: Row) -> Iterator[_Head]:
        """Each length that the head can have, with the chance of all the ways to fill the holes."""
        weights = self._weights
        unused = sorted(set(range(self._size)).difference(row))
        in_head = prod(weights[letter] for letter in row if letter is not None)
        holes_in_head, holes, above = len(unused), 0, self._size
        for length in reversed(range(self._size + 1)):
            # The holes at the start of the tail take unused letters below `above`. The rest go to the head.
            below = [weights[letter] for letter in unused if letter < above]
            if len(below) < holes:
                return
            ways = _products(below)[len(below) - holes] * factorial(holes_in_head)
            yield _Head(self._scales[length] * in_head * ways, length)
            letter = row[length - 1]
            if letter is None:
                holes, holes_in_head = holes + 1, holes_in_head - 1
                continue
            between = [weights[other] for other in unused if letter < other < above]
            if letter >= above or len(between) < holes:
                return
            in_head *= _products(between)[len(between) - holes] / weights[letter]
            holes, above = 0, letter

    def _patterned(self, key: Key, offset: int) -> Patterned:
        row, alphabet = self._row(key, offset), self._layout.alphabet
        length = max(self._heads(row)).length
        mixed = "".join(UNKNOWN if x is None else alphabet[x] for x in _filled(row, length))
        pattern = keyword_pattern(self._family, alphabet, mixed, mixed[:length], offset)
        return Patterned(self._cost(key, offset) + log(self._size), key, pattern)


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


def _products(weights: Iterable[float]) -> Sequence[float]:
    """For each k, the sum over all sets of k weights of their product."""
    sums = [1.0]
    for weight in weights:
        sums = [without + weight * lesser for without, lesser in zip([*sums, 0], [0, *sums], strict=True)]
    return sums
