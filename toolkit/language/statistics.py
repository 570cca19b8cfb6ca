"""Build a language's vocabulary and spelling statistics from `wordfreq`. Costs are -ln(probability)."""

import json
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import inf, log

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.text import upper
from toolkit.kinds.cryptogram.register import pattern
from toolkit.language.cache import Building
from toolkit.language.codes import name_of

ELIDING = ("ca", "fr", "it")  # L'HOMME is the two words L' and HOMME
ORDER = 4  # of the letter sequences that price an unknown word
_MOST_WORDS = 200_000
_SPELLING_WORDS = 40_000
_POSSESSIVE_WORDS = 30_000
_RAREST_LETTER = 3e-5
_POSSESSIVE, _STRAY_LETTER = 5.0, 4.0  # extra costs: of an added 'S, and of a letter that is no word
_SHARP_S = 0.5  # the extra cost of ß, which wordfreq does not tell from SS
_DROPPED_TILDE = 2.0  # Ñ is a letter of its own, so Spanish puzzles seldom write N for it
_ELIDED_RANK = 100  # only the commonest short words, such as L' and QU', lose their vowel
_ONE_LETTER_WORDS = 0.002  # a letter that is less frequent than this is no word
_LIGATURES = str.maketrans({"Œ": "OE", "Æ": "AE", "Ø": "O", "Ł": "L"})
_SPANISH_BARE = str.maketrans("ÁÉÍÓÚÜ", "AEIOUU")
_GERMAN_SPELT_OUT = str.maketrans({"Ä": "AE", "Ö": "OE", "Ü": "UE"})


def shape_key(word: str) -> str:
    return "".join(map(chr, [48 + place for place in pattern(word)]))


def build(language: str) -> Building[bytes]:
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
        cost += _STRAY_LETTER * (len(word) == 1 and frequency < _ONE_LETTER_WORDS)
        for spelling, extra in _spellings(word, language, rank):
            if cost + extra < costs.get(spelling, inf) and known.issuperset(spelling):
                costs[spelling] = cost + extra
    ranked = sorted(costs, key=costs.__getitem__)
    shelves = defaultdict(list)
    for word in ranked:
        shelves[shape_key(word)].append(f"{word} {costs[word]:.1f}")
    real = [word for word in ranked if len(word) > 2 and "'" not in word]
    yield f"{title}: step 3 of 3"
    index = {
        "alphabet": "".join(alphabet),
        "shelves": {shape: " ".join(entries) for shape, entries in shelves.items()},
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
            yield from ((word, 0), (word.translate(_SPANISH_BARE), 0), (bare, _DROPPED_TILDE))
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
            yield form.replace("SS", "ß", 1), _SHARP_S
        if language == "en" and rank < _POSSESSIVE_WORDS and "'" not in form:
            yield form + "'S", _POSSESSIVE


def _letter_sequences(words: list[str], letters: int) -> dict[str, dict[str, float]]:
    """A Witten-Bell model: the cost of a sequence's last letter, and of backing off from a context."""
    counts = Counter(
        padded[at : at + ORDER] for padded in map(pad, words) for at in range(len(padded) - ORDER + 1)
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


def pad(word: str) -> str:
    return f"{'^' * (ORDER - 1)}{word}$"
