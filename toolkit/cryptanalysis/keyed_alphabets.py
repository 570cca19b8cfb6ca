"""Recover the keyword behind a K1, K2 or K3 key, from a reading that is nearly right.

A keyed alphabet has a head, which is its keyword without repeats, and then a tail of the other letters in
order: ZEBRAS gives ZEBRAS CDFGH...Y. K1 uses it for the plain row, K2 for the cipher row, and K3 for both,
with one row moved along by an offset. There are three ways to find it:

- `keyword_keys` tries each word of the vocabulary as the keyword.
- `TailSearch` is for K1 and K2 with any other keyword. It looks for the offset at which the reading shows
  a tail in alphabetical order.
- `chained_keys` is for K3 with any other keyword. There a letter's cipher stands `offset` places after it,
  so a reading links the letters into chains, and placing one letter places its whole chain.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial, reduce
from itertools import islice
from math import exp, factorial, inf, log, perm, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from toolkit.cryptanalysis import weights
from toolkit.cryptanalysis.cache import Building, cached
from toolkit.cryptanalysis.hill_climb import KeySearch
from toolkit.cryptanalysis.key_patterns import UNKNOWN, Pattern, PatternedKey, SymbolAlphabet, keyword_pattern
from toolkit.cryptanalysis.language_model import Language, either, name_of
from toolkit.cryptanalysis.passage import Key

_KEYWORD_COUNT, _SHORTEST = 120_000, 3  # how many words are tried as keywords, and their fewest letters
_ANCHORS = 2  # of the most used cipher letters, one is taken to be read rightly
_KEYS_TRIED = 12  # of the keywords that agree best, so many have their texts priced

Row = Sequence[int | None]  # a keyed alphabet, as places in the normal one, with holes


class Keywords:
    """One word for each different alphabet. `places[letter][word]` is where that alphabet has the letter."""

    def __init__(self, size: int, data: bytes) -> None:
        words, _, numbers = data.partition(b"\n")
        self.words = words.decode().split()
        self.costs = np.frombuffer(numbers, "<f4", len(self.words))
        self.places = np.frombuffer(numbers, np.uint8, offset=self.costs.nbytes).reshape(size, -1)


def load_keywords(language: Language, alphabet: str) -> Building[Keywords]:
    name = f"{language.code}-keywords{len(alphabet)}"
    return cached(name, partial(_build_keywords, language, alphabet), partial(Keywords, len(alphabet)))


def _build_keywords(language: Language, alphabet: str) -> Building[bytes]:
    yield f"building the index of {name_of(language.code)} keywords, once"
    words: dict[str, str] = {}
    chances: dict[str, float] = defaultdict(float)
    known = set(alphabet)
    usable = (word for word, _ in language.vocabulary() if len(word) >= _SHORTEST and known.issuperset(word))
    for rank, word in enumerate(islice(usable, _KEYWORD_COUNT)):
        mixed = "".join(dict.fromkeys(word + alphabet))
        words.setdefault(mixed, word)
        chances[mixed] += 1 / (rank + weights.Indexes.FLAT_RANKS)
    costs = -np.log(np.array(list(chances.values())) / sum(chances.values()))
    letters = "".join(words).translate({ord(letter): at for at, letter in enumerate(alphabet)}).encode()
    places = np.frombuffer(letters, np.uint8).reshape(-1, len(alphabet)).argsort(axis=1).astype(np.uint8)
    return b"".join(
        [" ".join(words.values()).encode(), b"\n", costs.astype("<f4").tobytes(), places.T.tobytes()]
    )


def keyword_keys(
    keywords: Keywords, symbols: SymbolAlphabet, family: str, reading: Key
) -> Iterator[PatternedKey]:
    alphabet = symbols.alphabet
    pairs = symbols.pairs({x: reading[x] for x, _ in Counter(symbols.passage.run).most_common()})
    offsets = [_offsets(keywords.places, family, cipher, plain) for cipher, plain in pairs]
    promise: dict[tuple[int, int], float] = {}
    for anchor in offsets[:_ANCHORS]:
        agreeing = np.zeros_like(anchor)
        for each in offsets:
            agreeing += each == anchor
        near = np.flatnonzero(agreeing >= weights.Patterns.LEAST_AGREEMENT * len(pairs))
        if family == "K3":
            near = near[anchor[near] > 0]  # with no offset, every keyword leaves the text as it is
        costs = keywords.costs[near] - weights.Patterns.CHANGED_LETTER * agreeing[near]
        for at in np.argsort(costs, kind="stable")[:_KEYS_TRIED]:
            promise[int(near[at]), int(anchor[near[at]])] = float(costs[at])
    for word, offset in sorted(promise, key=promise.__getitem__)[:_KEYS_TRIED]:
        mixed = "".join(alphabet[letter] for letter in keywords.places[:, word].argsort())
        pattern = keyword_pattern(family, alphabet, mixed, keywords.words[word], offset)
        yield PatternedKey(float(keywords.costs[word]) + log(len(alphabet)), symbols.key(pattern), pattern)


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


class _Head(NamedTuple):
    chance: float
    length: int


class AlphabetPrior:
    """The chance of a keyed alphabet whose keyword is not known, and some of whose letters are not either.

    A head is any set of letters in any order, and a set's chance is in proportion to the product of its
    letters' frequencies.
    """

    def __init__(self, language: Language, alphabet: str) -> None:
        self._alphabet, self._size = alphabet, len(alphabet)
        self._chances = [exp(-language.letter_cost(letter)) for letter in alphabet]
        lengths = [min(1, 2.0 ** (weights.Patterns.USUAL_HEAD - length)) for length in range(self._size + 1)]
        sets = _products(self._chances)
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
        chances = self._chances
        unused = sorted(set(range(self._size)).difference(row))
        in_head = prod(chances[letter] for letter in row if letter is not None)
        holes_in_head, holes, above = len(unused), 0, self._size
        for length in reversed(range(self._size + 1)):
            # The holes at the start of the tail take unused letters below `above`. The rest go to the head.
            below = [chances[letter] for letter in unused if letter < above]
            if len(below) < holes:
                return
            ways = _all_but(holes, below) * factorial(holes_in_head)
            yield _Head(self._scales[length] * in_head * ways, length)
            letter = row[length - 1]
            if letter is None:
                holes, holes_in_head = holes + 1, holes_in_head - 1
                continue
            between = [chances[other] for other in unused if letter < other < above]
            if letter >= above or len(between) < holes:
                return
            in_head *= _all_but(holes, between) / chances[letter]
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


def _all_but(count: int, chances: Sequence[float]) -> float:
    """The sum, over the ways to leave out so many chances, of the product of the rest."""
    return _products(chances)[len(chances) - count] if count else prod(chances)


def _products(chances: Iterable[float]) -> Sequence[float]:
    """For each k, the sum over all sets of k chances of their product."""
    sums = [1.0]
    for chance in chances:
        sums = [without + chance * lesser for without, lesser in zip([*sums, 0], [0, *sums], strict=True)]
    return sums


_OFFSETS_TRIED, _READINGS_TRIED = 2, 200  # for a tail: the likeliest offsets, and the leading keys


class TailSearch:
    """For each offset at which the reading shows a tail, a hill climb that also prices the alphabet."""

    def __init__(self, search: KeySearch, symbols: SymbolAlphabet, family: str) -> None:
        self._search, self._symbols, self._family = search, symbols, family
        self._size = len(symbols.alphabet)
        self._prior = AlphabetPrior(search.language, symbols.alphabet)

    def keys(self) -> Iterator[PatternedKey]:
        """The best reading for each promising offset, and its rivals."""
        search = self._search
        for offset in self._promising(search.ranked(1)[0].key):
            total = partial(self._total, offset)
            *_, summit = search.climb(
                min((key for _, key in search.ranked(_READINGS_TRIED)), key=total), total
            )
            for key in (summit, *search.neighbours(summit)):
                if search.cost(key) < search.cost(summit) + weights.Patterns.RIVAL_MARGIN:
                    row = self._row(key, offset)
                    pattern = self._prior.pattern(self._family, row, offset)
                    yield PatternedKey(self._prior.cost(row) + log(self._size), key, pattern)

    def _promising(self, reading: Key) -> list[int]:
        # A letter that is used only once may be misread, which would break the tail.
        times = Counter(self._symbols.passage.run)
        firm = {cipher: plain for cipher, plain in reading.items() if times[cipher] > 1}
        evidence = [max(self._evidence(firm, x), self._evidence(reading, x)) for x in range(self._size)]
        best = sorted(range(self._size), key=evidence.__getitem__, reverse=True)[:_OFFSETS_TRIED]
        return [offset for offset in best if evidence[offset] > weights.Patterns.PROMISING]

    def _evidence(self, key: Key, offset: int) -> float:
        row = self._row(key, offset)
        return log(perm(self._size, self._size - row.count(None))) - self._prior.cost(row)

    def _total(self, offset: int, key: Key) -> float:
        return self._search.cost(key) + self._prior.cost(self._row(key, offset))

    def _row(self, key: Key, offset: int) -> Row:
        row: list[int | None] = [None] * self._size
        for cipher, plain in self._symbols.pairs(key):
            if self._family == "K1":
                row[cipher - offset] = plain
            else:
                row[plain - offset] = cipher
        return row


_READINGS_COMPARED, _ALPHABETS_FOR_AN_OFFSET = 100, 300  # for chains: the leading keys, and the most to fill


def chained_keys(search: KeySearch, symbols: SymbolAlphabet) -> Iterator[PatternedKey]:
    size = len(symbols.alphabet)
    ranked = search.ranked(_READINGS_COMPARED)
    rivals = [key for cost, key in ranked if cost <= ranked[0].cost + weights.Patterns.FIRM]
    firm = {x: plain for x, plain in rivals[0].items() if all(key[x] == plain for key in rivals)}
    links = {plain: cipher for cipher, plain in symbols.pairs(firm)}
    if len(links) < weights.Patterns.FEWEST_LINKS:
        return
    prior = AlphabetPrior(search.language, symbols.alphabet)
    for offset in range(1, size):
        if (chains := _chains(links, size, offset)) is None:
            continue
        placings = cache(partial(_placings, chains, size))
        alike: dict[tuple[str, ...], list[tuple[float, Row]]] = defaultdict(list)
        for row in islice(_alphabets([None] * size, placings), _ALPHABETS_FOR_AN_OFFSET):
            alike[tuple(symbols.key(prior.pattern("K3", row, offset)).values())].append(
                (prior.cost(row), row)
            )
        for plains, rows in alike.items():
            costs = [cost for cost, _ in rows]
            likely = [row for cost, row in rows if cost <= min(costs) + weights.Patterns.AGREEMENT]
            agreed = [column[0] if len(set(column)) == 1 else None for column in zip(*likely, strict=True)]
            key = dict(zip(symbols.passage.letters, plains, strict=True))
            yield PatternedKey(reduce(either, costs) + log(size), key, prior.pattern("K3", agreed, offset))


Chains = Mapping[int, Mapping[int, int]]  # for each letter, those linked to it, and how far after it they are
Placing = Mapping[int, int]  # the letter at each of some places


def _chains(links: Mapping[int, int], size: int, offset: int) -> Chains | None:
    """None if the links contradict the offset."""
    chains: dict[int, dict[int, int]] = {}
    # A chain is walked from its start. Whatever is then left lies on closed loops.
    for first in sorted(range(size), key=lambda letter: letter in links.values()):
        if first in chains:
            continue
        places, letter = {first: 0}, first
        while letter in links:
            place, letter = (places[letter] + offset) % size, links[letter]
            if letter == first:
                if place:
                    return None
                break
            if place in places.values():
                return None
            places[letter] = place
        for letter, own in places.items():
            chains[letter] = {other: place - own for other, place in places.items()}
    return chains


def _placings(chains: Chains, size: int, at: int) -> list[Placing]:
    """Each letter that could stand at this place, with the places that its chain then takes.

    In the tail a letter can only stand later than in the plain alphabet, and by at most the head's length.
    """
    placings = [
        {(at + step) % size: x for x, step in chains[letter].items()} for letter in reversed(range(size))
    ]
    return [
        placing
        for placing in placings
        if all(
            place < weights.Patterns.USUAL_HEAD or 0 <= place - x <= weights.Patterns.USUAL_HEAD
            for place, x in placing.items()
        )
    ]


def _alphabets(row: list[int | None], placings: Callable[[int], list[Placing]]) -> Iterator[Row]:
    """Every way to fill the row that leaves it in order after the usual head."""
    if None not in row:
        yield row
        return
    at = len(row) - 1 - row[::-1].index(None)
    for placing in placings(at):
        if placing[at] not in row and all(row[place] is None for place in placing):
            fuller = row.copy()
            for place, letter in placing.items():
                fuller[place] = letter
            if _ends_in_order(fuller):
                yield from _alphabets(fuller, placings)


def _ends_in_order(row: Row) -> bool:
    """In the tail, a letter lags behind its place by the number of later letters that the head took."""
    lag = 0
    for place in range(len(row) - 1, weights.Patterns.USUAL_HEAD - 1, -1):
        if (letter := row[place]) is not None:
            if place - letter < lag:
                return False
            lag = place - letter
    return True
