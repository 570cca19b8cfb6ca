"""The language model: how unlikely a word is by itself, by its spelling, and after other words.

Word frequencies come from `wordfreq`. A word outside that vocabulary is priced by a Witten-Bell model of
its letter 4-grams. In English, CMU Sphinx's word trigrams then adjust a word for the two before it.
Every cost is in nats: -ln(probability).
"""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from math import exp, inf, log, log1p
from string import ascii_uppercase
from typing import Any

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.text import upper
from toolkit.cryptanalysis import weights
from toolkit.cryptanalysis.cache import Building, cached
from toolkit.cryptanalysis.passage import Passage
from toolkit.kinds.cryptogram.keys import SPANISH_ALPHABET
from toolkit.kinds.cryptogram.options import LANGUAGE_NAMES
from toolkit.kinds.cryptogram.register import PatternBucket, pattern

_SPELLINGS_KEPT = 1 << 17  # in the cache of their costs

ELIDING = ("ca", "fr", "it")  # L'HOMME is the two words L' and HOMME
ORDER = 4  # of the letter sequences that price an unknown word
_MOST_WORDS = 200_000  # in the vocabulary
_SPELLING_WORDS = 40_000  # the commonest, from which the letter sequences are counted
_POSSESSIVE_WORDS = 30_000  # the commonest, which may take an 'S
_RAREST_LETTER = 3e-5  # a letter that is less frequent is foreign to the language
_ELIDED_RANK = 100  # only the commonest short words, such as L' and QU', lose their vowel
_ONE_LETTER_WORDS = 0.002  # a letter that is less frequent than this is no word
_LIGATURES = str.maketrans({"Œ": "OE", "Æ": "AE", "Ø": "O", "Ł": "L"})
_SPANISH_BARE = str.maketrans("ÁÉÍÓÚÜ", "AEIOUU")
_GERMAN_SPELT_OUT = str.maketrans({"Ä": "AE", "Ö": "OE", "Ü": "UE"})

_TELLING_LETTERS = {"es": "ÑÁÍÓÚ", "de": "ÄÖÜß", "fr": "ÀÂÇÈÊÎÔÙÛ"}

# For the model of neighbouring words.
START, END = "<s>", "</s>"
MISSING_NOTE = (
    'neighbouring words are not weighed without pocketsphinx: pip install ".[context]" in the clone'
)
_IMPOSSIBLE = -100  # a log-probability below this means that Sphinx lacks the word

Lift = Callable[[str, str, str], float]


def code_for(name: str) -> str:
    """`es` for es, es-MX or Spanish. Nothing is guessed from part of a name."""
    for code, known in LANGUAGE_NAMES.items():
        if name.lower() == known.lower():
            return code
    found = re.fullmatch(r"([a-z]{2,3})(?:[-_][a-z]{2})?", name.lower())
    if not found:
        raise PuzzleError(f"give the language as a code, such as en, de, fr or es, not {brief(name)}")
    return found[1]


def name_of(code: str) -> str:
    return LANGUAGE_NAMES.get(code, code)


def codes_to_try(named: str | None, letters: Iterable[str]) -> list[str]:
    """English comes first, unless the cipher's own letters point elsewhere."""
    if named is not None:
        return [code_for(named)]
    present = set(letters)
    return sorted(LANGUAGE_NAMES, key=lambda code: -len(present.intersection(_TELLING_LETTERS.get(code, ""))))


def either(first: float, second: float) -> float:
    """The cost of a thing that can come about in two ways."""
    return min(first, second) - log1p(exp(-abs(first - second)))


class Language:
    def __init__(self, code: str, index: dict[str, Any]) -> None:
        self.code = code
        self.elides = code in ELIDING
        self.alphabet: str = index["alphabet"]  # commonest first
        self.is_latin = self.alphabet[0].isascii()
        # The letters that a puzzle enciphers, in their own order.
        self.basic = "".join(sorted(self.alphabet))
        if self.is_latin:
            self.basic = SPANISH_ALPHABET if code == "es" else ascii_uppercase
        self.accented = frozenset(self.alphabet).difference(self.basic)
        self.spelling_cost = lru_cache(_SPELLINGS_KEPT)(self._spelling_cost)
        self._index = index
        self._buckets: dict[str, tuple[PatternBucket, dict[str, float]]] = {}

    @cached_property
    def lift(self) -> Lift | None:
        return _english_lift() if self.code == "en" else None

    @property
    def notes(self) -> tuple[str, ...]:
        return (MISSING_NOTE,) if self.code == "en" and not self.lift else ()

    def bucket(self, cipher_word: str) -> tuple[PatternBucket, dict[str, float]]:
        """The words of this pattern, likeliest first, and the cost of each."""
        shape = _shape_key(cipher_word)
        if shape not in self._buckets:
            costs = _numbered(self._index["shelves"].get(shape, ""))
            self._buckets[shape] = PatternBucket(list(costs)), costs
        return self._buckets[shape]

    def listed_cost(self, word: str) -> float | None:
        """Of a word in the vocabulary."""
        return self.bucket(word)[1].get(word)

    def vocabulary(self) -> Iterator[tuple[str, float]]:
        """Every word and its cost, likeliest first."""
        fields = " ".join(self._index["shelves"].values()).split()
        words, costs = fields[::2], list(map(float, fields[1::2]))
        return ((words[at], costs[at]) for at in sorted(range(len(words)), key=costs.__getitem__))

    def letters_for(self, passage: Passage) -> dict[str, list[str]]:
        """The plain letters that each cipher letter may be, commonest first."""
        # In a Latin text, a foreign letter such as the É of CAFÉ may have been left as it was.
        foreign = [x for x in passage.letters if not x.isascii() and x not in self.basic]
        if not any(map(str.isascii, passage.letters)):
            foreign = []
        alphabet = list(self.alphabet)
        if self.code == "es" and not foreign and len(passage.letters) <= len(self.basic):
            alphabet = [x for x in alphabet if x in self.basic]
        plains = dict.fromkeys([*alphabet, *passage.given.values(), *"".join(passage.cribs), *foreign])
        return {
            cipher: [x for x in plains if x.isalpha() and passage.allows(cipher, x)]
            for cipher in passage.letters
        }

    def letter_cost(self, letter: str) -> float:
        sequences: dict[str, float] = self._index["sequences"]
        return sequences.get(letter, weights.Words.UNSEEN_LETTER)

    def initial_cost(self, letter: str) -> float:
        return self._sequence_cost(_pad(letter)[:-1])

    def _spelling_cost(self, word: str) -> float:
        """Of the word's letters in sequence, and of its ending there."""
        return self._sequence_cost(_pad(word))

    def _sequence_cost(self, padded: str) -> float:
        sequences, backoffs = self._index["sequences"], self._index["backoffs"]
        total = 0.0
        for at in range(len(padded) - ORDER + 1):
            sequence = padded[at : at + ORDER]
            while sequence not in sequences:
                total += backoffs.get(sequence[:-1], 0)
                sequence = sequence[1:]
            total += sequences[sequence]
        return total


def _english_lift() -> Lift | None:
    """A function of three words: the logarithm of how much likelier the first two make the third."""
    try:
        import pocketsphinx
    except ImportError:
        return None
    logarithms = pocketsphinx.LogMath()
    path = pocketsphinx.get_model_path("en-us/en-us.lm.bin")
    model = pocketsphinx.NGramModel(pocketsphinx.Config(loglevel="FATAL"), logarithms, path)

    @lru_cache(maxsize=1 << 17)
    def lift(first: str, second: str, word: str) -> float:
        latest_first = [each.lower() for each in (word, second, first) if each]
        alone: float = logarithms.log_to_ln(model.prob(latest_first[:1]))
        return float(logarithms.log_to_ln(model.prob(latest_first))) - alone if alone > _IMPOSSIBLE else 0

    return lift


def _numbered(entries: str) -> dict[str, float]:
    fields = entries.split()
    return dict(zip(fields[::2], map(float, fields[1::2]), strict=True))


def load_language(code: str) -> Building[Language]:
    return cached(f"{code}-words", lambda: _build_index(code), lambda data: Language(code, json.loads(data)))


def _shape_key(word: str) -> str:
    return "".join(map(chr, [48 + place for place in pattern(word)]))


def _build_index(language: str) -> Building[bytes]:
    _require_vocabulary(language)
    title = f"building the index of {name_of(language)} words, once"
    yield f"{title}: step 1 of 3"
    frequencies = _frequencies(language)
    yield f"{title}: step 2 of 3"
    alphabet = _alphabet(frequencies, language)
    known = {*alphabet, "'"}
    costs: dict[str, float] = {}
    for rank, (word, frequency) in enumerate(frequencies.items()):
        cost = -log(frequency)
        cost += weights.Indexes.STRAY_LETTER * (len(word) == 1 and frequency < _ONE_LETTER_WORDS)
        for spelling, extra in _spellings(word, language, rank):
            if cost + extra < costs.get(spelling, inf) and known.issuperset(spelling):
                costs[spelling] = cost + extra
    ranked = sorted(costs, key=costs.__getitem__)
    buckets = defaultdict(list)
    for word in ranked:
        buckets[_shape_key(word)].append(f"{word} {costs[word]:.1f}")
    real = [word for word in ranked if len(word) > 2 and "'" not in word]
    yield f"{title}: step 3 of 3"
    index = {
        "alphabet": "".join(alphabet),
        # The words by pattern. Indexes in users' caches have them under this name.
        "shelves": {shape: " ".join(entries) for shape, entries in buckets.items()},
        **_letter_sequences(real[:_SPELLING_WORDS], len(known)),
    }
    return json.dumps(index, separators=(",", ":")).encode()


def _require_vocabulary(language: str) -> None:
    import wordfreq

    available = sorted(set(wordfreq.available_languages()) - {"ja", "ko", "zh"})
    if language not in available:
        raise PuzzleError(
            f"no vocabulary for the language {brief(language)}; there is {', '.join(available)}"
        )


def _frequencies(language: str) -> dict[str, float]:
    import wordfreq

    frequencies: dict[str, float] = {}
    for centibels, words in enumerate(wordfreq.get_frequency_list(language)):
        for word in words:
            if word.replace("'", "").isalpha() and len(frequencies) < _MOST_WORDS:
                frequencies.setdefault(upper(word.strip("'")), 10 ** (-centibels / 100))
    return frequencies


def _alphabet(frequencies: dict[str, float], language: str) -> list[str]:
    """The language's letters, commonest first."""
    shares: dict[str, float] = defaultdict(float)
    for word, frequency in list(frequencies.items())[:_SPELLING_WORDS]:
        for letter in word:
            shares[letter] += frequency
    letters = [x for x in sorted(shares, key=shares.__getitem__, reverse=True) if shares[x] > _RAREST_LETTER]
    if language == "de":
        letters.append("ß")  # wordfreq writes it as ss
    return [letter for letter in letters if letter not in "'ºª"]


def _spellings(word: str, language: str, rank: int) -> Iterator[tuple[str, float]]:
    """The ways that a puzzle may spell the word, each with its extra cost."""
    forms = [word]
    if not word.isascii():
        bare = unicodedata.normalize("NFD", word.translate(_LIGATURES)).encode("ascii", "ignore").decode()
        if len(bare) >= len(word):
            forms.append(bare)
        if language == "de":
            forms.append(word.translate(_GERMAN_SPELT_OUT))
        if language == "es" and "Ñ" in word:
            yield from ((word, 0), (word.translate(_SPANISH_BARE), 0), (bare, weights.Indexes.DROPPED_TILDE))
            return
    for form in forms:
        if language in ELIDING and "'" in form:
            before, _, after = form.partition("'")
            yield from ((before + "'", 0), (after, 0))
        else:
            yield form, 0
        if language in ELIDING and rank < _ELIDED_RANK and (len(form) == 1 or form == "QU"):
            yield form + "'", 0
        if language == "de" and "SS" in form:
            yield form.replace("SS", "ß", 1), weights.Indexes.SHARP_S
        if language == "en" and rank < _POSSESSIVE_WORDS and "'" not in form:
            yield form + "'S", weights.Indexes.POSSESSIVE


def _letter_sequences(words: list[str], letters: int) -> dict[str, dict[str, float]]:
    """A Witten-Bell model: the cost of a sequence's last letter, and of backing off from a context."""
    counts = Counter(
        padded[at : at + ORDER] for padded in map(_pad, words) for at in range(len(padded) - ORDER + 1)
    )
    by_length = [counts]
    for _ in range(ORDER - 1):
        shorter: Counter[str] = Counter()
        for sequence, count in by_length[0].items():
            shorter[sequence[1:]] += count
        by_length.insert(0, shorter)
    chances = {"": 1 / letters}
    backoffs: dict[str, float] = {}
    for counts in by_length:
        seen: Counter[str] = Counter()
        kinds = Counter(sequence[:-1] for sequence in counts)
        for sequence, count in counts.items():
            seen[sequence[:-1]] += count
        for sequence, count in counts.items():
            context = sequence[:-1]
            chances[sequence] = (count + kinds[context] * chances[sequence[1:]]) / (
                seen[context] + kinds[context]
            )
        backoffs |= {context: round(log(1 + seen[context] / kinds[context]), 2) for context in kinds}
    return {"sequences": {x: round(-log(chance), 2) for x, chance in chances.items()}, "backoffs": backoffs}


def _pad(word: str) -> str:
    return f"{'^' * (ORDER - 1)}{word}$"
