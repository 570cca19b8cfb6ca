"""A beam search over the key, a letter at a time, by the costs of letter sequences.

After Nuhn, Schamper and Ney, "Beam Search for Solving Substitution Ciphers" (2013). A key is a row
of places in the model's alphabet, one for each cipher letter, and a text is a row of cipher letters.
"""

import time
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from toolkit.language.ngrams import ORDER, LetterModel

Keys = NDArray[np.uint8]
Window = tuple[int, ...]  # of cipher letters, with -1 for one that is still unknown

_OPEN = -1


def cheapest_keys(
    model: LetterModel,
    text: Sequence[int],
    seeds: Keys,
    allowed: NDArray[np.bool_],
    width: int,
    deadline: float,
) -> Keys:
    """Whole keys that extend a seed, cheapest first. `allowed` is by cipher letter and plain letter."""
    keys, costs = seeds, np.zeros(len(seeds), np.int32)
    known: set[int] = set()
    counted: Counter[Window] = Counter()
    while len(known) < len(allowed):
        if time.monotonic() > deadline:
            return seeds[:0]
        cipher = _next_letter(text, known, (keys != model.unknown).all(axis=0))
        known.add(cipher)
        parents, plains = np.nonzero(_choices(model, keys, cipher, allowed[cipher]))
        grown = costs[parents]
        windows = _windows(text, known)
        windows.subtract(counted)
        counted.update(windows)
        for window, times in windows.items():
            if times:
                rest, weight = _index_parts(model, keys, window, cipher)
                grown += np.int32(times) * model.costs.take(rest.take(parents) + weight * plains)
        kept = np.argpartition(grown, width)[:width] if len(grown) > width else np.arange(len(grown))
        keys, costs = keys[parents[kept]], grown[kept]
        keys[:, cipher] = plains[kept]
    return keys[np.argsort(costs, kind="stable")]


def _choices(model: LetterModel, keys: Keys, cipher: int, allowed: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """For each key, the values that the cipher letter can take: its seed's, or else any unused one."""
    rows = np.arange(len(keys))
    free = np.ones((len(keys), model.base), np.bool_)
    free[rows[:, None], keys] = False
    seeded = keys[:, cipher] != model.unknown
    free[seeded] = False
    free[rows[seeded], keys[seeded, cipher]] = True
    return free[:, : model.unknown] & allowed


def _index_parts(model: LetterModel, keys: Keys, window: Window, cipher: int) -> tuple[NDArray[np.intp], int]:
    """A window's index is the first part, plus the second times the value of the cipher letter."""
    rest, weight = np.zeros(len(keys), np.intp), 0
    for power, letter in enumerate(reversed(window)):
        if letter == cipher:
            weight += model.base**power
        elif letter == _OPEN:
            rest += model.unknown * model.base**power
        else:
            rest += keys[:, letter].astype(np.intp) * model.base**power
    return rest, weight


def _windows(text: Sequence[int], known: set[int]) -> Counter[Window]:
    """Each known letter of the text, with those before it."""
    shown = [_OPEN] * (ORDER - 1) + [letter if letter in known else _OPEN for letter in text]
    return Counter(tuple(shown[at : at + ORDER]) for at, letter in enumerate(text) if letter in known)


def _next_letter(text: Sequence[int], known: set[int], seeded: NDArray[np.bool_]) -> int:
    """A letter that every seed has, or else the one that stands most often beside known ones."""
    worth: Counter[int] = Counter()
    for at, letter in enumerate(text):
        if letter not in known:
            worth[letter] += 1
            for distance in range(1, ORDER):
                beside = [text[x] for x in (at - distance, at + distance) if 0 <= x < len(text)]
                worth[letter] += (ORDER - distance) * sum(x in known or x == letter for x in beside)
    return max(worth, key=lambda letter: (seeded[letter], worth[letter]))
