"""Beam search a word at a time, for a message whose word breaks are known.

A cipher word can only be a vocabulary word with the same pattern of repeats: XYZZW may be HELLO but not
WORLD. The search fills in the words one by one, the most constrained first, and keeps the cheapest partial
keys. Any word may also be left unknown, at a cost. The whole keys are then priced with word trigrams.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from heapq import nsmallest
from itertools import islice, zip_longest
from math import exp, inf, log
from operator import itemgetter

from toolkit.core.progress import Deadline
from toolkit.cryptanalysis import weights
from toolkit.cryptanalysis.hill_climb import KeySearch, Thresholds
from toolkit.cryptanalysis.language_model import END, START, Language, either
from toolkit.cryptanalysis.passage import Key, Passage, Token, sample, tokens_of
from toolkit.kinds.cryptogram.register import PatternBucket

State = tuple[float, Key]


_WORDS_IN_AN_ENTROPY = 3000  # the rarer words of a bucket add next to nothing
_LEAST_BUCKET_CHANCE = 1e-7  # a bucket whose words are together this rare probably lacks the right one
_UNKNOWN_WORD_DOUBT = 20.0  # more than any bucket's entropy, so that such a word comes last


@dataclass(eq=False)
class Slot:
    """A distinct cipher word, and the vocabulary's words that could fill it."""

    word: str
    uses: int
    is_name: bool
    bucket: PatternBucket
    listed: dict[str, float]
    costed: dict[str, float] = field(default_factory=dict)  # every word that has been tried here
    places: dict[str, dict[str, int]] = field(init=False)  # as in `Register.places`

    def __post_init__(self) -> None:
        self.letters = [letter for letter in dict.fromkeys(self.word) if letter != "'"]
        self.places = {letter: {} for letter in self.letters}
        self.places |= {
            x: having for x, having in zip(self.word, self.bucket.having, strict=False) if x != "'"
        }

    @property
    def unknown_cost(self) -> float:
        return weights.Words.UNKNOWN_NAME if self.is_name else weights.Words.UNKNOWN_WORD

    def total(self, cost: float) -> float:
        return cost + (self.uses - 1) * min(cost, weights.Words.REPEAT)

    @property
    def escape_cost(self) -> float:
        """About what it costs as a word that the vocabulary lacks, before its letters are known."""
        return self.total(self.unknown_cost + weights.Words.UNKNOWN_LETTER * (len(self.word) + 1))


class Scorer:
    """The cost of a whole reading: its words, their trigrams, and its key."""

    def __init__(self, passage: Passage, language: Language) -> None:
        self.passage, self._language = passage, language
        tokens = sample(tokens_of(passage.text, language.elides))
        uses = Counter(token.word for token in tokens if not token.is_initial)
        ordinary = {token.word for token in tokens if not token.is_name}
        self.slots = [Slot(word, n, word not in ordinary, *language.bucket(word)) for word, n in uses.items()]
        number = {slot.word: at for at, slot in enumerate(self.slots)}
        self._triples = Counter(_triples(tokens, number))
        self._initials = [token.word for token in tokens if token.is_initial]
        self.length = sum(len(token.word) for token in tokens)
        self._words = " ".join(uses)
        self.rarities = {
            x: max(0, language.letter_cost(x) - weights.WordBeam.USUAL_LETTER) for x in language.alphabet
        }
        self.allowed = language.letters_for(passage)
        self.candidates = {slot: self._allowed_words(slot) for slot in self.slots}

    def _allowed_words(self, slot: Slot) -> int:
        """The words in the slot's bucket that the clues allow."""
        chosen = slot.bucket.everything
        for cipher, having in slot.places.items():
            chosen &= sum(having.get(plain, 0) for plain in self.allowed[cipher])
        return chosen

    def key_cost(self, pairs: Iterable[tuple[str, str]]) -> float:
        accented = self._language.accented
        return weights.Words.ACCENT * sum(plain in accented and cipher != plain for cipher, plain in pairs)

    def word_cost(self, slot: Slot, word: str) -> float:
        if word not in slot.costed:
            unknown = self._language.spelling_cost(word) + slot.unknown_cost
            listed = slot.listed.get(word)
            slot.costed[word] = slot.total(unknown if listed is None else either(listed, unknown))
        return slot.costed[word]

    def words(self, key: Key) -> list[str]:
        return self._words.translate(str.maketrans(dict(key))).split()

    def cost(self, key: Key) -> float:
        """For a key that has every cipher letter."""
        words = self.words(key)
        total = sum(map(self.word_cost, self.slots, words)) + self.key_cost(key.items())
        if self.passage.is_prose and (lift := self._language.lift):
            words += ["", START, END]
            total -= sum(
                [uses * lift(words[a], words[b], words[c]) for (a, b, c), uses in self._triples.items()]
            )
        return total + sum(self._language.initial_cost(key[x]) for x in self._initials)


def _triples(tokens: list[Token], number: Mapping[str, int]) -> Iterator[tuple[int, int, int]]:
    """Each word with the two before it, by slot. After the slots come nothing, START and END."""
    nothing, start, end = range(len(number), len(number) + 3)
    before = nothing, nothing
    for token, following in zip_longest(tokens, tokens[1:]):
        if token.is_initial:
            before = nothing, nothing
            continue
        if token.starts_sentence:
            before = nothing, nothing if token.is_name else start
        yield *before, number[token.word]
        before = before[1], number[token.word]
        if not token.is_name and (following is None or following.starts_sentence):
            yield *before, end


def _fitting(slot: Slot, key: Key, chosen: int) -> int:
    """Those of the chosen words that agree with a partial key."""
    open_places = []
    for cipher, having in slot.places.items():
        if cipher in key:
            chosen &= having.get(key[cipher], 0)
        else:
            open_places.append(having)
    for having in open_places:
        if chosen:
            chosen &= ~sum([having.get(plain, 0) for plain in key.values()])
    return chosen


def likeliest(slot: Slot, chosen: int) -> Iterator[str]:
    while chosen:
        lowest = chosen & -chosen
        yield slot.bucket.words[lowest.bit_length() - 1]
        chosen ^= lowest


def _pairs_of(slot: Slot, word: str) -> dict[str, str]:
    return {cipher: plain for cipher, plain in zip(slot.word, word, strict=True) if cipher != "'"}


def _partial_keys(scorer: Scorer, seeds: Sequence[Key], width: int, deadline: Deadline) -> list[Key]:
    """The cheapest keys that extend a seed, by word frequency alone.

    A letter met only in unknown words is left out.
    """
    allowed = scorer.candidates
    order = _in_order(scorer, set(seeds[0]).intersection(*seeds))
    beam: list[State] = [(0.0, seed) for seed in seeds]

    def outlook(state: State, ahead: list[Slot]) -> float:
        """The cost so far, and about the least that is still to come."""
        total, key = state
        # Letters still open must take plain letters still free, however rare those are.
        taken = set(key.values())
        free = (rarity for plain, rarity in scorer.rarities.items() if plain not in taken)
        total += sum(islice(free, len(scorer.passage.letters) - len(key)))
        for slot in ahead:
            word = next(likeliest(slot, _fitting(slot, key, allowed[slot])), None)
            total += min(slot.escape_cost, slot.total(slot.listed[word])) if word else slot.escape_cost
        return total

    for at, slot in enumerate(order, 1):
        if deadline.has_passed:
            return []
        grown = _grown(scorer, beam, slot, allowed[slot], weights.WordBeam.SHORTLIST * width)
        beam = nsmallest(
            width, grown, key=partial(outlook, ahead=order[at : at + weights.WordBeam.LOOKAHEAD])
        )
    return [key for _, key in beam]


def _grown(scorer: Scorer, beam: list[State], slot: Slot, allowed: int, most: int) -> list[State]:
    """The cheapest ways to go on with one more word, as a vocabulary word or an unknown one."""
    grown: dict[frozenset[tuple[str, str]], State] = {}
    ceiling = inf

    def offer(cost: float, key: Key) -> None:
        nonlocal ceiling
        name = frozenset(key.items())
        if cost < min(ceiling, grown.get(name, (inf,))[0]):
            grown[name] = cost, key
            ceiling = min(ceiling, cost + weights.WordBeam.MARGIN)

    for cost, key in beam:
        offer(cost + slot.escape_cost, key)
        for word in islice(likeliest(slot, _fitting(slot, key, allowed)), most):
            if (total := cost + slot.total(slot.listed[word])) > ceiling:
                break
            new = {cipher: plain for cipher, plain in _pairs_of(slot, word).items() if cipher not in key}
            offer(total + scorer.key_cost(new.items()), {**key, **new})
        if len(grown) > 2 * most:
            grown = dict(nsmallest(most, grown.items(), key=lambda entry: entry[1][0]))
            ceiling = min(ceiling, max(cost for cost, _ in grown.values()))
    return nsmallest(most, (state for state in grown.values() if state[0] <= ceiling), key=itemgetter(0))


def _in_order(scorer: Scorer, known: set[str]) -> list[Slot]:
    """Next comes the word with the least choice left, given the letters of those before it."""
    one_of_each_bucket = {slot.bucket: slot for slot in scorer.slots}
    entropies = {bucket: _entropy(slot) for bucket, slot in one_of_each_bucket.items()}
    doubt = {slot: _doubt(slot, entropies[slot.bucket]) for slot in scorer.slots}
    order: list[Slot] = []
    while doubt and len(known) < len(scorer.passage.letters):
        slot = min(
            doubt, key=lambda x: doubt[x] - weights.WordBeam.KNOWN_LETTER * len(known.intersection(x.letters))
        )
        order.append(slot)
        known.update(slot.letters)
        del doubt[slot]
    return order + list(doubt)


def _doubt(slot: Slot, entropy: float) -> float:
    doubt = entropy - weights.WordBeam.LETTER_LEARNT * len(slot.letters)
    return doubt + weights.WordBeam.NAME_DOUBT if slot.is_name else doubt


def _entropy(slot: Slot) -> float:
    """Of the choice among the slot's words."""
    chances = [exp(-cost) for cost in islice(slot.listed.values(), _WORDS_IN_AN_ENTROPY)]
    total = sum(chances)
    if total <= _LEAST_BUCKET_CHANCE:
        return _UNKNOWN_WORD_DOUBT
    return -sum(chance / total * log(chance / total) for chance in chances)


class WordSearch(KeySearch):
    widths = 15, 100, 600

    def __init__(self, passage: Passage, language: Language) -> None:
        self.scorer = Scorer(passage, language)
        super().__init__(passage, language, self.scorer.allowed)
        self.length = self.scorer.length
        trust = weights.Confidence
        extra = 0 if passage.is_prose else trust.LISTED_WORD * len(self.scorer.slots) / self.length
        self.thresholds = Thresholds(trust.FLUENT + extra, trust.READABLE + extra, trust.ENOUGH_LETTERS)
        self._slots_with = Counter(cipher for slot in self.scorer.slots for cipher in slot.letters)

    def text_cost(self, key: Key) -> float:
        return self.scorer.cost(key)

    def words(self, key: Key) -> list[str]:
        words = zip(self.scorer.slots, self.scorer.words(key), strict=True)
        return [word for slot, word in words for _ in range(slot.uses)]

    def starts(self, width: int, deadline: Deadline) -> list[Key]:
        found = _partial_keys(self.scorer, self.cribs.seeds, width, deadline)
        keys = [key for key in map(self.completed, found[: weights.WordBeam.KEYS_RERANKED]) if key]
        return sorted(keys, key=self.cost)[: weights.WordBeam.KEYS_CLIMBED]

    def completed(self, start: Key) -> Key | None:
        """Give each open letter the commonest plain letter left, and then the one that reads best."""
        key = dict(start)
        missing = [cipher for cipher in self.passage.letters if cipher not in key]
        for cipher in missing:
            taken = set(key.values())
            spare = next((plain for plain in self.allowed[cipher] if plain not in taken), None)
            if spare is None:
                return None
            key[cipher] = spare
        for cipher in missing:
            taken = set(key.values()) - {key[cipher]}
            key = min(({**key, cipher: x} for x in self.allowed[cipher] if x not in taken), key=self.cost)
        return key

    def neighbours(self, key: Key) -> Iterator[Key]:
        yield from self.swaps(key)
        # The letters that only one word has can all change at once.
        for slot in self.scorer.slots:
            own = [cipher for cipher in slot.letters if self._slots_with[cipher] == 1]
            if len(own) > 1:
                rest = {cipher: plain for cipher, plain in key.items() if cipher not in own}
                words = likeliest(slot, _fitting(slot, rest, self.scorer.candidates[slot]))
                for word in islice(words, weights.WordBeam.WORDS_TRIED):
                    yield {**key, **_pairs_of(slot, word)}
