"""K1 and K2 keys whose keyword is a phrase or a rare word, known by the alphabetical tail that follows it."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from math import log, perm

from toolkit.language.passage import Key
from toolkit.language.patterns.heads import Heads, Row
from toolkit.language.patterns.layout import Layout, Patterned
from toolkit.language.reader import Reader

FAMILIES = ("K1", "K2")
_PROMISING = 1.5  # nats by which a tail must beat chance to be followed up
_OFFSETS_TRIED, _READINGS_TRIED = 2, 200
_RIVAL_MARGIN = 25.0  # a swap that costs the text more than this cannot win, however well it suits the tail


class Tails:
    def __init__(self, reader: Reader, layout: Layout, family: str) -> None:
        self._reader, self._layout, self._family = reader, layout, family
        self._size = len(layout.alphabet)
        self._heads = Heads(reader.language, layout.alphabet)

    def keys(self) -> Iterator[Patterned]:
        """The best reading for each promising offset, and its rivals."""
        reader = self._reader
        for offset in self._promising(reader.ranked(1)[0].key):
            total = partial(self._total, offset)
            *_, summit = reader.climb(
                min((key for _, key in reader.ranked(_READINGS_TRIED)), key=total), total
            )
            for key in (summit, *reader.neighbours(summit)):
                if reader.cost(key) < reader.cost(summit) + _RIVAL_MARGIN:
                    row = self._row(key, offset)
                    pattern = self._heads.pattern(self._family, row, offset)
                    yield Patterned(self._heads.cost(row) + log(self._size), key, pattern)

    def _promising(self, reading: Key) -> list[int]:
        # A letter that is used only once may be misread, which would break the tail.
        times = Counter(self._layout.passage.run)
        firm = {cipher: plain for cipher, plain in reading.items() if times[cipher] > 1}
        evidence = [max(self._evidence(firm, x), self._evidence(reading, x)) for x in range(self._size)]
        best = sorted(range(self._size), key=evidence.__getitem__, reverse=True)[:_OFFSETS_TRIED]
        return [offset for offset in best if evidence[offset] > _PROMISING]

    def _evidence(self, key: Key, offset: int) -> float:
        row = self._row(key, offset)
        return log(perm(self._size, self._size - row.count(None))) - self._heads.cost(row)

    def _total(self, offset: int, key: Key) -> float:
        return self._reader.cost(key) + self._heads.cost(self._row(key, offset))

    def _row(self, key: Key, offset: int) -> Row:
        row: list[int | None] = [None] * self._size
        for cipher, plain in self._layout.pairs(key):
            if self._family == "K1":
                row[cipher - offset] = plain
            else:
                row[plain - offset] = cipher
        return row
