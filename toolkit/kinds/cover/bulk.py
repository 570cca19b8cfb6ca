"""Check many choices of options at once, by the same rules as `Cover.accepts`."""

from typing import TYPE_CHECKING

import numpy as np

from toolkit.core.answers import NO_OPTION, Array

if TYPE_CHECKING:
    from toolkit.kinds.cover.puzzle import Cover

_CELLS = 1 << 16  # in the arrays of one step, so that they stay in the processor's cache
_UNCOLOURED = 0


class BulkCheck:
    """Each option is a row of item numbers, padded with a spare item. A last, empty one is NO_OPTION."""

    def __init__(self, cover: "Cover") -> None:
        numbers = {item: at for at, item in enumerate((*cover.primary, *cover.secondary))}
        palette: dict[str | None, int] = {None: _UNCOLOURED}
        self._primary, self._spare = len(cover.primary), len(numbers)
        self._least, self._most = np.array(list(cover.primary.values()), np.int64).reshape(-1, 2).T
        shape = len(cover.options) + 1, max(map(len, cover.options.values()), default=1)
        self._items, self._colours = np.full(shape, self._spare, np.int32), np.zeros(shape, np.int32)
        for at, option in enumerate(cover.options.values()):
            self._items[at, : len(option)] = [numbers[item] for item, _ in option]
            self._colours[at, : len(option)] = [palette.setdefault(x, len(palette)) for _, x in option]
        self._has_colours = len(palette) > 1

    def accepts(self, chosen: Array) -> bool:
        if chosen.size and not NO_OPTION <= chosen.min() <= chosen.max() < len(self._items) - 1:
            return False
        step = 1 + _CELLS // (self._spare + 1 + chosen.shape[1] * self._items.shape[1])
        return all(self._accepts_some(chosen[at : at + step]) for at in range(0, len(chosen), step))

    def _accepts_some(self, chosen: Array) -> bool:
        rising = np.sort(chosen)
        if ((rising[:, 1:] == rising[:, :-1]) & (rising[:, 1:] != NO_OPTION)).any():
            return False
        # A slot is one item of one answer.
        width = self._spare + 1
        slots = self._items[chosen].reshape(len(chosen), -1) + width * np.arange(len(chosen))[:, None]
        times = np.bincount(slots.ravel(), minlength=width * len(chosen)).reshape(-1, width)
        covered = times[:, : self._primary]
        if (covered < self._least).any() or (covered > self._most).any():
            return False
        shared = times > 1
        shared[:, : self._primary] = shared[:, self._spare] = False
        if not self._has_colours:
            return not shared.any()
        sharing = shared.ravel()[slots]
        slots, colours = slots[sharing], self._colours[chosen].reshape(len(chosen), -1)[sharing]
        last_colour = np.zeros(times.size, np.int32)
        last_colour[slots] = colours
        return bool(((colours != _UNCOLOURED) & (colours == last_colour[slots])).all())
