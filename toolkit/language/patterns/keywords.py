"""K1, K2 and K3 keys whose keyword is in the vocabulary: those that nearly agree with a reading."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import islice
from math import log

import numpy as np
from numpy.typing import NDArray

from toolkit.language.cache import Building, cached
from toolkit.language.codes import name_of
from toolkit.language.model import Language
from toolkit.language.passage import Key
from toolkit.language.patterns.layout import Layout, Patterned, keyword_pattern

FAMILIES = ("K1", "K2", "K3")
_WORDS, _SHORTEST = 120_000, 3
_FLAT_RANKS = 3000  # a keyword's chance falls as 1 / (rank + this): setters do not favour the commonest words
_ANCHORS = 2  # of the most used cipher letters, one is taken to be read rightly
_LEAST_AGREEMENT = 0.7  # the share of a reading's letters that a keyword must explain
_NATS_PER_LETTER = 4.0  # about what it costs a reading to have one letter changed
_KEYS_TRIED = 12


class Keywords:
    """One word for each different alphabet. `places[letter][word]` is where that alphabet has the letter."""

    def __init__(self, size: int, data: bytes) -> None:
        words, _, numbers = data.partition(b"\n")
        self.words = words.decode().split()
        self.costs = np.frombuffer(numbers, "<f4", len(self.words))
        self.places = np.frombuffer(numbers, np.uint8, offset=self.costs.nbytes).reshape(size, -1)


def load_keywords(language: Language, alphabet: str) -> Building[Keywords]:
    name = f"{language.code}-keywords{len(alphabet)}"
    return cached(name, partial(_build, language, alphabet), partial(Keywords, len(alphabet)))


def _build(language: Language, alphabet: str) -> Building[bytes]:
    yield f"building the index of {name_of(language.code)} keywords, once"
    words: dict[str, str] = {}
    chances: dict[str, float] = defaultdict(float)
    known = set(alphabet)
    usable = (word for word, _ in language.vocabulary() if len(word) >= _SHORTEST and known.issuperset(word))
    for rank, word in enumerate(islice(usable, _WORDS)):
        mixed = "".join(dict.fromkeys(word + alphabet))
        words.setdefault(mixed, word)
        chances[mixed] += 1 / (rank + _FLAT_RANKS)
    costs = -np.log(np.array(list(chances.values())) / sum(chances.values()))
    letters = "".join(words).translate({ord(letter): at for at, letter in enumerate(alphabet)}).encode()
    places = np.frombuffer(letters, np.uint8).reshape(-1, len(alphabet)).argsort(axis=1).astype(np.uint8)
    return b"".join(
        [" ".join(words.values()).encode(), b"\n", costs.astype("<f4").tobytes(), places.T.tobytes()]
    )


def keyword_keys(keywords: Keywords, layout: Layout, family: str, reading: Key) -> Iterator[Patterned]:
    alphabet = layout.alphabet
    pairs = layout.pairs({x: reading[x] for x, _ in Counter(layout.passage.run).most_common()})
    offsets = [_offsets(keywords.places, family, cipher, plain) for cipher, plain in pairs]
    promise: dict[tuple[int, int], float] = {}
    for anchor in offsets[:_ANCHORS]:
        agreeing = np.zeros_like(anchor)
        for each in offsets:
            agreeing += each == anchor
        near = np.flatnonzero(agreeing >= _LEAST_AGREEMENT * len(pairs))
        if family == "K3":
            near = near[anchor[near] > 0]  # with no offset, every keyword leaves the text as it is
        costs = keywords.costs[near] - _NATS_PER_LETTER * agreeing[near]
        for at in np.argsort(costs, kind="stable")[:_KEYS_TRIED]:
            promise[int(near[at]), int(anchor[near[at]])] = float(costs[at])
    for word, offset in sorted(promise, key=promise.__getitem__)[:_KEYS_TRIED]:
        mixed = "".join(alphabet[letter] for letter in keywords.places[:, word].argsort())
        pattern = keyword_pattern(family, alphabet, mixed, keywords.words[word], offset)
        yield Patterned(float(keywords.costs[word]) + log(len(alphabet)), layout.key(pattern), pattern)


def _offsets(places: NDArray[np.uint8], family: str, cipher: int, plain: int) -> NDArray[np.uint8]:
    """For each keyword, the offset at which this cipher letter would be this plain letter."""
    size = np.uint8(len(places))
    if family == "K1":
        difference = np.uint8(cipher) - places[plain]
    elif family == "K2":
        difference = np.uint8(plain) - places[cipher]
    else:
        difference = places[cipher] - places[plain]
    # A negative difference has wrapped round to a large byte. This is far quicker than %.
    wrapped: NDArray[np.uint8] = np.minimum(difference, difference + size)
    return wrapped
