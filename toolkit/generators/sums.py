"""`generate sums`: the sums of a list's words that have exactly one solution.

A depth-first search lists the candidates whose letters and lengths could make a sum. Direct search screens
them a thousand at a time, and another solver confirms each survivor. A stopped search resumes by counting
the candidates, so their order is part of the format of its state.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, compress, islice, zip_longest
from operator import neg
from random import Random
from typing import Any

from toolkit.backends.search.jit import ACCELERATOR, WORTH_COMPILING
from toolkit.backends.search.kernel import (
    UNLIMITED,
    Frame,
    Integers,
    advance,
    begin,
    fits_64_bits,
    new_frame,
)
from toolkit.core.errors import PuzzleError, brief, require_positive, require_type
from toolkit.core.options import Option
from toolkit.core.text import tidy, upper
from toolkit.generators.generator import GROUP, Generator, Oracle, Task, TaskResult, attempted
from toolkit.generators.pictures import PictureSums
from toolkit.generators.setter import AlphameticSetter
from toolkit.generators.vocabulary import WORDLIST, fingerprint, read_words
from toolkit.kinds.alphametic.options import DigitOptions
from toolkit.kinds.alphametic.syntax.lexer import places_of
from toolkit.runtime.files import Words

_CANDIDATES_PER_TASK = 1000
_FEW_PER_TASK = 20  # choosing clues is slow, and a task runs to its end whatever the limit
_MOST_WITH_REPEATS = 5
_TOTALS_AT_ONCE = 100
_LARGEST_NUMBER = 100_000
_NAMES = {
    "de": "german deutsch deu",
    "en": "english eng",
    "es": "spanish español espanol",
    "fi": "finnish fin",
    "fr": "french français francais fra fre",
    "it": "italian italiano ita",
    "nl": "dutch nld",
    "no": "norwegian norsk nor",
    "pt": "portuguese",
    "ru": "russian rus",
}

Candidate = tuple[str, ...]  # the addends, and then the total


@dataclass(kw_only=True)
class SumSearch(AlphameticSetter):
    """Find the unique sums of a list's words. Emoji or single letters make picture sums.

    \b
    Examples:
      puzzlesat generate sums planets
      puzzlesat generate sums animals --grade easy --reveal --limit 12 -o lesson.jsonl
      puzzlesat generate sums words.txt --max-addends 3 --jobs 4 -o sums.jsonl
      puzzlesat generate sums --doubly-true --largest 60 --max-addends 3
    """

    name = "sums"
    shared_flags = ("base", "leading_zeros", "backend", "seed")

    wordlist: Words | None = WORDLIST.field()
    max_addends: int | None = Option(
        None, int, f"By default there is no limit, or {_MOST_WITH_REPEATS} with --repeats.", GROUP, "N"
    ).field()
    repeats: bool = Option(False, bool, "A word may be added more than once.", GROUP).field()
    doubly_true: bool = Option(False, bool, "Sums of number words that are true as read.", GROUP).field()
    language: str = Option("en", str, "Of the number words: en, de, fr, es, ...", GROUP, "CODE").field()
    largest: int = Option(100, int, "The largest number in a doubly true sum.", GROUP, "N").field()

    def __post_init__(self) -> None:
        super().__post_init__()
        require_positive("the most addends", self.max_addends, whole=True)
        if self.max_addends == 1:
            raise PuzzleError("a sum has at least 2 addends")
        if (self.wordlist is None) != bool(self.doubly_true):
            raise PuzzleError("give either a word list or --doubly-true")
        if self.doubly_true:
            self._words = number_words(self.largest, self.language)
            return
        self._words, notes = read_words(self.wordlist or ())
        self.notes += notes
        if len(self._words) < (fewest := 2 if self.repeats or self._are_pictures else 3):
            raise PuzzleError(f"a sum needs {fewest} different words, and the list has {len(self._words)}")

    @property
    def _are_pictures(self) -> bool:
        """In another base, single letters can make ordinary sums."""
        if not self._words or (self.options.base != 10 and all(map(str.isalpha, self._words))):
            return False
        return all(len(places_of(word)) == 1 for word in self._words)

    def for_its_input(self) -> Generator[DigitOptions]:
        if not self._are_pictures:
            return self
        return PictureSums(
            options=self.options,
            settings=self.settings,
            notes=self.notes,
            grade=self.grade,
            pictures=self._words,
            most_addends=self.max_addends,
        )

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {
            "search": "doubly true sums" if self.doubly_true else "sums",
            "words": fingerprint(self._words),
            "max_addends": self.max_addends,
            "base": self.options.base,
            "leading_zeros": self.options.leading_zeros,
            **({"repeats": True} if self.repeats else {}),
            **({"seed": self.settings.seed} if self.reveal else {}),
        }

    def tasks(self, oracle: Oracle) -> Iterator[Task]:
        candidates, lean = self._candidates(), self.without("wordlist", "_words")
        while bundle := list(islice(candidates, _FEW_PER_TASK if self.reveal else _CANDIDATES_PER_TASK)):
            yield partial(lean._run_task, bundle, oracle)

    def _candidates(self) -> Iterator[Candidate]:
        facts = _WordBounds(self._words, self.options.base, self.options.leading_zeros)
        everything = range(len(self._words))
        if self.doubly_true:
            return _doubly_true_sums(facts, self.max_addends or len(everything))
        most = self.max_addends or (_MOST_WITH_REPEATS if self.repeats else len(everything))
        if self.reveal:
            return _varied_sums(facts, most, self.repeats, self.own_seed)
        return (
            each for total in everything for each in _sums_to(total, everything, facts, most, self.repeats)
        )

    def _run_task(self, candidates: list[Candidate], oracle: Oracle) -> TaskResult:
        unique = compress(candidates, _unique_sums(candidates, self.options.base, self.options.leading_zeros))
        texts = (f"{' + '.join(addends)} = {total}" for *addends, total in unique)
        return attempted((partial(self.batch_line, text, oracle, True) for text in texts), len(candidates))

    def summary(self, tallies: Mapping[str, int], finished: bool) -> str:
        return "sums screened by direct search. A solver confirmed each one found."


@dataclass(slots=True)
class _PartialSum:
    addends: Candidate
    letters: int  # those in use, the total's included, as bits
    least: int  # what the addends can be worth
    most: int
    offered: list[int]  # the words from `first` on may be added next
    first: int = 0
    missing: int = 0  # in a doubly true sum, how far the addends fall short as read


class _WordBounds:
    """Each word's letters as bits, and the least and the most that it can be worth."""

    def __init__(self, words: Sequence[str], base: int, leading_zeros: bool) -> None:
        bit = {letter: 1 << at for at, letter in enumerate(sorted(set("".join(words))))}
        self.words, self.base = words, base
        self.letters = [sum(bit[letter] for letter in set(word)) for word in words]
        self.least = [0 if leading_zeros or len(word) == 1 else base ** (len(word) - 1) for word in words]
        self.most = [base ** len(word) - 1 for word in words]

    def fitting(self, so_far: _PartialSum, total: int) -> list[int]:
        """The offered words that bring neither too many letters nor too much."""
        letters, least, base = self.letters, self.least, self.base
        used, room = so_far.letters, self.most[total] - so_far.least
        offered = so_far.offered[so_far.first :]
        return [x for x in offered if (used | letters[x]).bit_count() <= base and least[x] <= room]

    def longer(self, so_far: _PartialSum, word: int, offered: list[int], first: int) -> _PartialSum:
        return _PartialSum(
            (*so_far.addends, self.words[word]),
            so_far.letters | self.letters[word],
            so_far.least + self.least[word],
            so_far.most + self.most[word],
            offered,
            first,
            so_far.missing - word,
        )


def _sums_to(
    total: int, offered: Sequence[int], facts: _WordBounds, most_addends: int, repeats: bool
) -> Iterator[Candidate]:
    """Sets of other words that have few enough letters, and lengths that could add up to the total."""
    waiting = [_PartialSum((), facts.letters[total], 0, 0, [x for x in offered if x != total])]
    while waiting:
        so_far = waiting.pop()
        if len(so_far.addends) >= 2 and so_far.most >= facts.least[total]:
            yield *so_far.addends, facts.words[total]
        if len(so_far.addends) < most_addends:
            fitting = facts.fitting(so_far, total)
            after = 0 if repeats else 1
            waiting += [facts.longer(so_far, x, fitting, at + after) for at, x in enumerate(fitting)][::-1]


def _varied_sums(facts: _WordBounds, most_addends: int, repeats: bool, seed: str) -> Iterator[Candidate]:
    """The same sums, for one who takes only the first few: short ones first, and each total in turn."""
    chance, count = Random(seed), len(facts.words)
    place_of = {word: at for at, word in enumerate(facts.words)}

    def to(total: int, fewest: int, most: int) -> Iterator[Candidate]:
        sums = _sums_to(total, chance.sample(range(count), count), facts, min(most, most_addends), repeats)
        for *addends, word in sums:
            if len(addends) >= fewest:
                yield *sorted(addends, key=place_of.__getitem__), word

    for fewest, most in ((2, 2), (3, 3), (4, most_addends)):
        totals = chance.sample(range(count), count) if fewest <= most_addends else []
        for start in range(0, len(totals), _TOTALS_AT_ONCE):
            rounds = zip_longest(
                *(to(total, fewest, most) for total in totals[start : start + _TOTALS_AT_ONCE])
            )
            yield from filter(None, chain.from_iterable(rounds))


def _doubly_true_sums(facts: _WordBounds, most_addends: int) -> Iterator[Candidate]:
    """Sums that are true as read, largest addend first. Word n spells n, and zero is not used."""
    words, base = facts.words, facts.base
    for total in range(2, len(words)):
        if facts.letters[total].bit_count() > base:
            continue
        waiting = [_PartialSum((), facts.letters[total], 0, 0, list(range(total - 1, 0, -1)), missing=total)]
        while waiting:
            so_far = waiting.pop()
            if not so_far.missing and so_far.most >= facts.least[total]:
                yield *so_far.addends, words[total]
            places = most_addends - len(so_far.addends)
            fitting = facts.fitting(so_far, total)
            for at, x in reversed(list(enumerate(fitting))):
                if x * places >= so_far.missing:
                    # The numbers are in falling order, so those that would overshoot come first.
                    first = bisect_left(fitting, x - so_far.missing, at, key=neg)
                    waiting.append(facts.longer(so_far, x, fitting, first))


def _unique_sums(candidates: Sequence[Candidate], base: int, leading_zeros: bool) -> list[bool]:
    words = list(dict.fromkeys(word for candidate in candidates for word in candidate))
    alphabet = {letter: at for at, letter in enumerate(set("".join(words)))}
    # A word is stored as its length and then its letters, and a sum as its size and then its words' offsets.
    spellings: Integers = []
    offsets = {}
    for word in words:
        offsets[word] = len(spellings)
        spellings += [len(word), *map(alphabet.__getitem__, word)]
    sums = [
        number
        for candidate in candidates
        for number in (len(candidate), *map(offsets.__getitem__, candidate))
    ]
    counts = [0] * len(candidates)
    fits = fits_64_bits(max(map(len, candidates)) * base ** max(map(len, words)), base)
    if len(candidates) > WORTH_COMPILING:
        ACCELERATOR.lose_patience()
    scratch = new_frame(base, base), [0] * len(alphabet), [0] * 2 * base
    ACCELERATOR.call(
        _count_sums, sums, spellings, base, int(not leading_zeros), *scratch, counts, fits_64_bits=fits
    )
    return [count == 1 for count in counts]


def _count_sums(
    sums: Integers,
    spellings: Integers,
    base: int,
    least_initial: int,
    frame: Frame,
    slots: Integers,
    found: Integers,
    counts: Integers,
) -> int:
    weight, low, high = frame[0], frame[1], frame[2]
    start = 0
    for number in range(len(counts)):
        size, letters = sums[start], 0
        for letter in range(len(slots)):
            slots[letter] = -1
        for term in range(1, size + 1):
            word = sums[start + term]
            place = 1 if term < size else -1
            for at in range(spellings[word], 0, -1):
                letter = spellings[word + at]
                if slots[letter] < 0:
                    slots[letter], weight[letters], low[letters], high[letters] = letters, 0, 0, base - 1
                    letters += 1
                weight[slots[letter]] += place
                place *= base
            if spellings[word] > 1:
                low[slots[spellings[word + 1]]] = least_initial
        begin(frame, letters, base, 0)
        counts[number] = advance(frame, found, 2, UNLIMITED)
        start += size + 1
    return 0


def number_words(largest: int, language: str) -> list[str]:
    """0 to `largest`, each as one word: spaces and hyphens go, and accents stay."""
    from num2words import num2words

    require_positive("the largest number", largest, whole=True)
    if largest > _LARGEST_NUMBER:
        raise PuzzleError(f"the largest number is past the limit of {_LARGEST_NUMBER:,}")
    code = _code(language)
    spelt = [num2words(number, lang=code) for number in range(largest + 1)]
    words = [upper(re.sub(r"[\s,'’-]", "", tidy(text))) for text in spelt]
    if odd := [word for word in words if not word.isalpha()]:
        raise PuzzleError(f"the number word {brief(odd[0])} is not made of plain letters")
    return words


def _code(language: str) -> str:
    """num2words would take any name by its first two letters, and so Estonian for Spanish."""
    from num2words import CONVERTER_CLASSES

    require_type("language", language, str)
    main, _, region = language.lower().replace("-", "_").partition("_")
    main = next((code for code, names in _NAMES.items() if main in names.split()), main)
    for code in (f"{main}_{region.upper()}", main):
        if code in CONVERTER_CLASSES:
            return code
    raise PuzzleError(
        f"there are no number words for {brief(language)}; give a code, such as en, de, fr or es"
    )
