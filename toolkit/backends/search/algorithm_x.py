"""Search an exact cover as Knuth's Algorithm X does, on thousands of partial covers at a time.

A partial cover keeps the options that are still possible as a set of bits. It is extended by each
option for the item that has the fewest left.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from statistics import median_low
from typing import NamedTuple

import numpy as np

from toolkit.core.answer_tables import Array, ChoiceTable
from toolkit.formulas.exact_cover import NO_COLOUR, ExactCover, NumberedUse

# Words of bits that one step counts: few at first, to reach a cover soon, and then what the cache holds.
_FIRST_STEP, _LARGEST_STEP = 1 << 14, 1 << 21
_MOST_WAITING_BYTES = 1 << 28
_COVERED = np.iinfo(np.uint16).max  # in place of an item's number of options


class _Partial(NamedTuple):
    """The last axis of each array runs over the partial covers."""

    possible: Array  # words of bits, one bit for each option
    covered: Array  # for each primary item, _COVERED or 0
    chosen: Array

    def part(self, which: slice) -> "_Partial":
        return _Partial(*(array[:, which] for array in self))


class CoverTree:
    def __init__(self, formula: ExactCover) -> None:
        self._formula = formula
        # Options on neighbouring items share a word of bits, which can then be skipped for other items.
        self._order = np.argsort([median_low(option)[0] for option in formula.options], kind="stable")
        options = [formula.options[at] for at in self._order]
        self._words = len(formula.options) // 64 + 1
        by_use: dict[NumberedUse, int] = defaultdict(int)
        by_item = [0] * formula.items
        self._covers = np.zeros((formula.primary, len(formula.options)), np.uint16)
        for at, option in enumerate(options):
            for item, colour in option:
                by_use[item, colour] |= 1 << at
                by_item[item] |= 1 << at
            self._covers[[item for item, _ in option if item < formula.primary], at] = _COVERED
        rivals = {
            (item, colour): by_item[item] if colour == NO_COLOUR else by_item[item] & ~agreeing
            for (item, colour), agreeing in by_use.items()
        }
        self._companions = ~self._as_words(_union(map(rivals.__getitem__, each)) for each in options)
        self._offers = self._as_words(by_item[: formula.primary])
        self._everything = self._as_words([(1 << len(formula.options)) - 1])

    def _as_words(self, sets: Iterable[int]) -> Array:
        data = b"".join(bits.to_bytes(8 * self._words, "little") for bits in sets)
        return np.frombuffer(data, "<u8").reshape(-1, self._words).T.copy()

    def solutions(self) -> Iterator[ChoiceTable]:
        primary = self._formula.primary
        waiting = [_Partial(self._everything, np.zeros((primary, 1), np.uint16), np.zeros((0, 1), np.int16))]
        step = _FIRST_STEP
        while waiting:
            whole = waiting.pop()
            block = whole.part(slice(step // (self._words * (primary + 1)) + 1))
            counts = self._counts(block)
            fewest = counts.min(axis=0, initial=_COVERED)
            done = fewest == _COVERED
            # Take only as many as there is room for the children of.
            children = np.where(done, 0, fewest).cumsum()
            taken = max(children.searchsorted(self._room(step), "right"), 1)
            if taken < whole.chosen.shape[1]:
                waiting.append(whole.part(slice(taken, None)))
                step = min(step + step // 4, _LARGEST_STEP)
            if len(covers := np.flatnonzero(done[:taken])):
                yield ChoiceTable(self._order[block.chosen[:, covers].T], self._formula.facts)
            if len(going := np.flatnonzero((fewest[:taken] > 0) & ~done[:taken])):
                waiting.append(self._children(block, going, counts.take(going, axis=1).argmin(axis=0)))

    def _room(self, step: int) -> int:
        """How many partial covers may wait at one depth, of which there is at most one for each item."""
        primary = self._formula.primary
        return min(4 * step, _MOST_WAITING_BYTES // (primary + 1)) // (8 * self._words + 4 * primary)

    def _counts(self, block: _Partial) -> Array:
        """How many options are left for each item of each partial cover."""
        counts = block.covered.copy()
        for word in np.flatnonzero(block.possible.any(axis=1)):
            possible = block.possible[word]
            items = np.flatnonzero(self._offers[word] & np.bitwise_or.reduce(possible))
            counts[items] += np.bitwise_count(self._offers[word, items, None] & possible)
        return counts

    def _children(self, block: _Partial, parents: Array, items: Array) -> _Partial:
        offered = block.possible.take(parents, axis=1) & self._offers.take(items, axis=1)
        word, at = np.divmod(np.flatnonzero(offered), len(parents))
        bits = np.unpackbits(offered[word, at].view(np.uint8), bitorder="little").view(bool)
        which, bit = np.divmod(np.flatnonzero(bits), 64)
        parents, options = parents[at[which]], 64 * word[which] + bit
        return _Partial(
            block.possible.take(parents, axis=1) & self._companions.take(options, axis=1),
            block.covered.take(parents, axis=1) | self._covers.take(options, axis=1),
            np.concatenate([block.chosen.take(parents, axis=1), options[None]], dtype=np.int16),
        )


def _union(sets: Iterable[int]) -> int:
    union = 0
    for each in sets:
        union |= each
    return union
