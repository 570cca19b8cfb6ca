"""A letter 5-gram model for text with no spaces: the cost of a letter after the four before it.

It is trained on words drawn at random by their frequency, and run together. Any of the four letters may be
unknown, so that a beam search can price a partial key.
"""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from toolkit.cryptanalysis import weights
from toolkit.cryptanalysis.cache import Building, cached
from toolkit.cryptanalysis.language_model import Language, name_of

ORDER = 5
STEPS_PER_NAT = 16  # a cost is stored in one byte
_MOST_LETTERS = 33  # the table has (letters + 1) ** ORDER bytes
_WORDS = 100_000  # the commonest, from which the text is sampled
_BATCHES, _WORDS_IN_A_BATCH = 8, 500_000  # of sampled text; a batch at a time bounds the memory

Counts = NDArray[np.float32]


class LetterModel:
    """`costs` is indexed by five letters' places in `alphabet`, as the digits of a number in `base`."""

    def __init__(self, language: Language, data: bytes) -> None:
        self.alphabet = _alphabet_of(language)
        self.unknown = len(self.alphabet)
        self.base = self.unknown + 1
        self.costs = np.frombuffer(data, np.uint8)


def _alphabet_of(language: Language) -> str:
    if language.is_latin:
        return language.basic
    return language.alphabet[:_MOST_LETTERS]


def load_letter_model(language: Language) -> Building[LetterModel]:
    return cached(f"{language.code}-letters", partial(_build, language), partial(LetterModel, language))


def _build(language: Language) -> Building[bytes]:
    title = f"building the index of {name_of(language.code)} letter sequences, once"
    yield f"{title}: step 1 of {_BATCHES + 1}"
    alphabet = _alphabet_of(language)
    base, known = len(alphabet) + 1, {*alphabet, "'"}
    costs = [(word, cost) for word, cost in language.vocabulary() if known.issuperset(word)][:_WORDS]
    places = str.maketrans(alphabet, "".join(map(chr, range(len(alphabet)))), "'")
    words = np.array([word.translate(places).encode() for word, _ in costs], object)
    chances = np.exp([-weights.Indexes.FLATTENING * cost for _, cost in costs])
    chance = np.random.default_rng(0)
    counts = np.zeros(base**ORDER, np.float32)
    for batch in range(_BATCHES):
        sample = chance.choice(words, _WORDS_IN_A_BATCH, p=chances / chances.sum())
        text = np.frombuffer(b"".join(sample.tolist()), np.uint8)
        sequences, times = np.unique(sequences_in(text, base)[ORDER:], return_counts=True)
        counts[sequences] += times
        yield f"{title}: step {batch + 2} of {_BATCHES + 1}"
    return _costs(counts.reshape((base,) * ORDER)).tobytes()


def sequences_in(texts: NDArray[np.uint8], base: int) -> NDArray[np.int32]:
    """For each letter along the last axis, the index of it and those before it."""
    length = texts.shape[-1]
    padded = np.full((*texts.shape[:-1], length + ORDER - 1), base - 1, np.int32)
    padded[..., ORDER - 1 :] = texts
    index = np.zeros(texts.shape, np.int32)
    for at in range(ORDER):
        index *= base
        index += padded[..., at : at + length]
    return index


def _costs(counts: Counts) -> NDArray[np.uint8]:
    """Witten-Bell smoothing. The last place on each axis is the unknown letter, which matches all."""
    for axis in range(ORDER - 1):
        along = np.moveaxis(counts, axis, 0)
        along[-1] = along[:-1].sum(axis=0)
    chances: Counts = np.full(len(counts), 1 / len(counts), np.float32)
    for dropped in reversed(range(ORDER)):
        seen = counts[(-1,) * dropped]
        weight = (
            weights.Indexes.SMOOTHING * np.count_nonzero(seen, axis=-1, keepdims=True).astype(np.float32) + 1
        )
        chances = weight * chances
        chances += seen
        chances /= seen.sum(axis=-1, keepdims=True) + weight
    costs = np.log(chances, out=chances)
    costs *= -STEPS_PER_NAT
    costs[..., -1] = 0
    return costs.round(out=costs).clip(0, np.iinfo(np.uint8).max, out=costs).astype(np.uint8)
