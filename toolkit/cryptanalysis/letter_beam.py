"""Beam search a letter at a time, for a message that has no word breaks.

After Nuhn, Schamper and Ney, "Beam Search for Solving Substitution Ciphers" (2013): give one more cipher
letter each free plain letter, and keep the partial keys whose letter 5-grams cost least. The leading keys
are then ranked again, by splitting their texts into words. Within the beam, a key is a row of places in
the model's alphabet, one for each cipher letter.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from toolkit.core.progress import Deadline
from toolkit.cryptanalysis import weights
from toolkit.cryptanalysis.cache import Building, cached
from toolkit.cryptanalysis.hill_climb import KeySearch, Thresholds
from toolkit.cryptanalysis.language_model import Language, name_of
from toolkit.cryptanalysis.passage import Key, Passage
from toolkit.cryptanalysis.segmentation import Segmenter, Split, load_lexicon

ORDER = 5
STEPS_PER_NAT = 16  # a cost is stored in one byte
_MOST_LETTERS = 33  # the table has (letters + 1) ** ORDER bytes
_SAMPLED_WORDS = 100_000  # the commonest, from which the text is sampled
_BATCHES, _WORDS_IN_A_BATCH = 8, 500_000  # of sampled text; a batch at a time bounds the memory

Counts = NDArray[np.float32]


# Of a long message, only its start is weighed, and the surroundings of letters that are rare there.
_ENOUGH_LETTERS, _ENOUGH_LETTER_USES, _REACH = 400, 3, 12
_WIDTHS = 500, 4000, 30_000  # as `KeySearch.widths`
_SHORT_TEXT = 70  # letters; they say little, so the beam must be wider
_SHORT_TEXT_WIDTHS = 2000, 20_000, 60_000
_PIECE = 2000  # a long text is split a piece at a time
_UNSETTLED_WORDS = 3  # at the end of a piece, which may have cut one


Keys = NDArray[np.uint8]
Window = tuple[int, ...]  # of cipher letters, with -1 for one that is still unknown

_OPEN = -1


class LetterModel:
    """The cost of a letter after the four before it, any of which may be unknown.

    It is trained on words drawn at random by their frequency, and run together. `costs` is indexed by five
    letters' places in `alphabet`, as the digits of a number in `base`.
    """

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
    return cached(
        f"{language.code}-letters", partial(_build_letter_model, language), partial(LetterModel, language)
    )


def _build_letter_model(language: Language) -> Building[bytes]:
    title = f"building the index of {name_of(language.code)} letter sequences, once"
    yield f"{title}: step 1 of {_BATCHES + 1}"
    alphabet = _alphabet_of(language)
    base, known = len(alphabet) + 1, {*alphabet, "'"}
    costs = [(word, cost) for word, cost in language.vocabulary() if known.issuperset(word)][:_SAMPLED_WORDS]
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
    return _smoothed_costs(counts.reshape((base,) * ORDER)).tobytes()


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


def _smoothed_costs(counts: Counts) -> NDArray[np.uint8]:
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


class LetterSearch(KeySearch):
    def __init__(
        self, passage: Passage, language: Language, model: LetterModel, segmenter: Segmenter
    ) -> None:
        allowed = language.letters_for(passage)
        # A letter that the model lacks cannot be searched for, but may be given or left as it was.
        for cipher, plains in allowed.items():
            if cipher not in passage.given:
                allowed[cipher] = [x for x in plains if x in model.alphabet or x == cipher]
        super().__init__(passage, language, allowed)
        self._model, self._segmenter = model, segmenter
        self._run = _sample(passage.run)
        self.length = len(self._run)
        self.widths = _SHORT_TEXT_WIDTHS if self.length < _SHORT_TEXT else _WIDTHS
        trust = weights.Confidence
        self.thresholds = Thresholds(
            trust.UNBROKEN_FLUENT, trust.UNBROKEN_READABLE, trust.UNBROKEN_ENOUGH_LETTERS
        )
        self._place = {plain: at for at, plain in enumerate(model.alphabet)}
        self._rough: dict[str, float] = {}

    def text_cost(self, key: Key) -> float:
        return self._split(self._run, key).cost

    def words(self, key: Key) -> list[str]:
        return list(self._split(self._run, key).words)

    def word_lengths(self, key: Key) -> list[int]:
        run, lengths = self.passage.run, []
        while run:
            words = self._split(run[:_PIECE], key).words
            if len(run) > _PIECE:
                words = words[:-_UNSETTLED_WORDS]
            lengths += [len(word) for word in words]
            run = run[sum(map(len, words)) :]
        return lengths

    def starts(self, width: int, deadline: Deadline) -> list[Key]:
        seeds = self.cribs.seeds
        foreign = {x: plain for seed in seeds[:1] for x, plain in seed.items() if plain not in self._place}
        foreign |= {
            x: x for x in self.language.accented if x in self.allowed.get(x, ()) and x not in seeds[0]
        }
        letters = [cipher for cipher in self.passage.letters if cipher not in foreign]
        text = [letters.index(cipher) for cipher in self._run if cipher not in foreign]
        allowed = np.array([[x in self.allowed[cipher] for x in self._model.alphabet] for cipher in letters])
        rows = cheapest_keys(self._model, text, self._rows(seeds, letters), allowed, width, deadline)
        spelt = ([self._model.alphabet[x] for x in row] for row in rows.tolist())
        keys = ({**dict(zip(letters, plains, strict=True)), **foreign} for plains in spelt)
        leading = self._by_rough_cost(key for key in keys if self.permits(key) and self.cribs.held_by(key))
        return sorted(leading[: weights.LetterBeam.KEYS_RERANKED], key=self.cost)[
            : weights.LetterBeam.KEYS_CLIMBED
        ]

    def neighbours(self, key: Key) -> Iterator[Key]:
        """Only the swaps that the quicker costs do not rule out."""
        swaps = [swap for swap in self.swaps(key) if self.cribs.held_by(swap)]
        order = np.argsort(self._surprises(self._run, swaps).sum(axis=1), kind="stable")
        ceiling = self._rough_cost(key) + weights.LetterBeam.RERANKING_MARGIN
        leading = self._by_rough_cost(swaps[at] for at in order[: weights.LetterBeam.SWAPS_SPLIT])[
            : weights.LetterBeam.SWAPS_RERANKED
        ]
        return (swap for swap in leading if self._rough_cost(swap) < ceiling)

    def _by_rough_cost(self, keys: Iterable[Key]) -> list[Key]:
        """The first few different keys, sorted."""
        distinct: dict[str, Key] = {}
        for key in keys:
            distinct[self._name(key)] = key
            if len(distinct) == weights.LetterBeam.KEYS_SPLIT:
                break
        return sorted(distinct.values(), key=self._rough_cost)

    def _rough_cost(self, key: Key) -> float:
        name = self._name(key)
        if name not in self._rough:
            self._rough[name] = self._segmenter.rough_cost(*self._plain(self._run, key))
        return self._rough[name]

    def _split(self, run: str, key: Key) -> Split:
        return self._segmenter.split(*self._plain(run, key))

    def _plain(self, run: str, key: Key) -> tuple[str, list[float]]:
        return run.translate(str.maketrans(dict(key))), self._surprises(run, [key])[0].tolist()

    def _surprises(self, run: str, keys: Sequence[Key]) -> NDArray[np.float64]:
        """For each key, the cost of each letter after those before it."""
        column = {cipher: at for at, cipher in enumerate(self.passage.letters)}
        texts = self._rows(keys, self.passage.letters)[:, [column[cipher] for cipher in run]]
        return self._model.costs[sequences_in(texts, self._model.base)] / STEPS_PER_NAT

    def _rows(self, keys: Sequence[Key], letters: Sequence[str]) -> Keys:
        rows = [[self._place.get(key.get(x, ""), self._model.unknown) for x in letters] for key in keys]
        return np.array(rows, np.uint8).reshape(len(keys), len(letters))


def letter_search(passage: Passage, language: Language) -> Building[KeySearch]:
    model = yield from load_letter_model(language)
    lexicon = yield from load_lexicon(language)
    return LetterSearch(passage, language, model, Segmenter(language, lexicon, passage.cribs))


def _sample(run: str) -> str:
    """The start of a long message, and later stretches only while they show a letter that is still rare."""
    kept, end = run[:_ENOUGH_LETTERS], _ENOUGH_LETTERS
    for at in range(_ENOUGH_LETTERS, len(run)):
        if at >= end and kept.count(run[at]) < _ENOUGH_LETTER_USES:
            kept += run[max(end, at - _REACH) : at + _REACH]
            end = at + _REACH
    return kept


def cheapest_keys(
    model: LetterModel,
    text: Sequence[int],
    seeds: Keys,
    allowed: NDArray[np.bool_],
    width: int,
    deadline: Deadline,
) -> Keys:
    """Whole keys that extend a seed, cheapest first. `allowed` is by cipher letter and plain letter."""
    keys, costs = seeds, np.zeros(len(seeds), np.int32)
    known: set[int] = set()
    counted: Counter[Window] = Counter()
    while len(known) < len(allowed):
        if deadline.has_passed:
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
