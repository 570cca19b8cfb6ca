"""`generate sums`: the sums of a list's words that have exactly one solution.

A depth-first search lists the candidates whose letters and lengths could make a sum. Direct search screens
them a thousand at a time, and another solver confirms each survivor. A stopped search resumes by counting
the candidates, so their order is part of the format of its state.
"""

import hashlib
import os
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress, islice
from operator import neg
from pathlib import Path
from typing import Any

from toolkit.backends.registry import DEFAULT_SAT_SOLVER, backend_named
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
from toolkit.core.errors import BackendError, PuzzleError, brief, require_positive, require_type
from toolkit.core.options import Option
from toolkit.core.settings import Settings
from toolkit.core.steps import GRADES
from toolkit.core.text import listing, tidy, upper
from toolkit.core.wordlist import single_words
from toolkit.generators.generator import GROUP, Oracle, Search, TaskResult, themed_lists
from toolkit.kinds.alphametic.options import DigitOptions
from toolkit.runtime.files import Words, read_stream, standard_input, word_list

_CANDIDATES_PER_TASK = 1000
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


def _words_named(argument: str) -> str | Path | list[str]:
    if argument == "-":
        return read_stream(standard_input(), "standard input")[0]
    if os.path.exists(argument):
        return Path(argument)
    ours = themed_lists()
    if argument.lower() in ours:
        return ours[argument.lower()]
    if "," in argument and not re.search(r"[/\\]|\.\w+$", argument):
        return [word.strip() for word in argument.split(",") if word.strip()]
    raise PuzzleError(
        f"no file or built-in list is called {brief(argument, 200)}; the lists are {listing(list(ours))},"
        " or type the words with commas: cat,dog,pig"
    )


@dataclass(kw_only=True)
class SumSearch(Search[DigitOptions]):
    """Find the unique sums of a list's words.

    \b
    Examples:
      puzzlesat generate sums planets
      puzzlesat generate sums words.txt --max-addends 3 --jobs 4 -o sums.jsonl
      puzzlesat generate sums --doubly-true --largest 60 --max-addends 3
    """

    name = "sums"
    shared_flags = ("base", "leading_zeros", "backend", "seed")

    wordlist: Words | None = Option(
        None,
        str,
        "A file; cat,dog,pig; or planets, rainbow, greek or metals.",
        "Arguments",
        "WORDLIST",
        positional=True,
        from_flag=_words_named,
    ).field()
    max_addends: int | None = Option(None, int, "By default there is no limit.", GROUP, "N").field()
    doubly_true: bool = Option(False, bool, "Sums of number words that are true as read.", GROUP).field()
    language: str = Option("en", str, "Of the number words: en, de, fr, es, ...", GROUP, "CODE").field()
    largest: int = Option(100, int, "The largest number in a doubly true sum.", GROUP, "N").field()
    grade: str | None = Option(
        None, str, "Keep only the easy, medium, hard or fiendish ones.", GROUP, "NAME"
    ).field()

    def __post_init__(self) -> None:
        if self.grade is not None and self.grade not in GRADES:
            raise PuzzleError(f"the grade is {listing(list(GRADES), joiner='or')}, not {brief(self.grade)}")
        require_positive("the most addends", self.max_addends, whole=True)
        if self.max_addends == 1:
            raise PuzzleError("a sum has at least 2 addends")
        if (self.wordlist is None) != bool(self.doubly_true):
            raise PuzzleError("give either a word list or --doubly-true")
        backend = self.settings.backend or DEFAULT_SAT_SOLVER
        if backend_named(backend).screens:
            raise PuzzleError(f"{backend} does the screening, so another backend must confirm it")
        # Pruning reasons as the screen does, so the confirmation does without it.
        self.settings = replace(self.settings, backend=backend, prune=False)
        if self.doubly_true:
            self._words = number_words(self.largest, self.language)
            return
        listed, warnings = word_list(self.wordlist or ())
        self._words, skipped = single_words(listed, "the word list")
        self.notes += warnings + skipped
        if len(self._words) < 3:
            raise PuzzleError(f"a sum needs 3 different words, and the list has {len(self._words)}")

    def arguments(self) -> dict[str, Any]:
        return {
            "search": "doubly true sums" if self.doubly_true else "sums",
            "words": hashlib.sha256(" ".join(self._words).encode()).hexdigest(),
            "max_addends": self.max_addends,
            "base": self.options.base,
            "leading_zeros": self.options.leading_zeros,
            **({"grade": self.grade} if self.grade else {}),
        }

    def tasks(self, oracle: Oracle) -> Iterator[Callable[[], TaskResult]]:
        options, most_addends = self.options, self.max_addends or len(self._words)
        sums = _doubly_true_sums if self.doubly_true else _themed_sums
        candidates = sums(self._words, most_addends, options.base, options.leading_zeros)
        while bundle := list(islice(candidates, _CANDIDATES_PER_TASK)):
            yield partial(_run_task, bundle, options, self.settings, self.grade, oracle)

    def summary(self, tallies: Mapping[str, int], finished: bool) -> str:
        return "sums screened by direct search. A solver confirmed each one found."


def _run_task(
    candidates: list[Candidate], options: DigitOptions, settings: Settings, grade: str | None, oracle: Oracle
) -> TaskResult:
    lines = []
    for *addends, total in compress(
        candidates, _unique_sums(candidates, options.base, options.leading_zeros)
    ):
        line = {"puzzle": f"{' + '.join(addends)} = {total}", **options.changed()}
        (problem,) = oracle.read(line).problems()
        result = oracle.solve(problem, settings)
        if result.verdict != "unique":
            raise BackendError(
                f"search found {line['puzzle']} unique, but {result.backend} says {result.verdict}"
            )
        if not grade or oracle.grade(problem, settings) == grade:
            lines.append(line | {"expect": {"count": 1, "assignment": result.solutions[0].assignment}})
    return TaskResult(lines, {"screened": len(candidates)})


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


def _themed_sums(
    words: Sequence[str], most_addends: int, base: int, leading_zeros: bool
) -> Iterator[Candidate]:
    """Sets of different words that have few enough letters, and lengths that could add up to the total."""
    facts = _WordBounds(words, base, leading_zeros)
    for total, total_word in enumerate(words):
        waiting = [_PartialSum((), facts.letters[total], 0, 0, [x for x in range(len(words)) if x != total])]
        while waiting:
            so_far = waiting.pop()
            if len(so_far.addends) >= 2 and so_far.most >= facts.least[total]:
                yield *so_far.addends, total_word
            if len(so_far.addends) < most_addends:
                fitting = facts.fitting(so_far, total)
                waiting += [facts.longer(so_far, x, fitting, at + 1) for at, x in enumerate(fitting)][::-1]


def _doubly_true_sums(
    words: Sequence[str], most_addends: int, base: int, leading_zeros: bool
) -> Iterator[Candidate]:
    """Sums that are true as read, largest addend first. `words[n]` spells n, and zero is not used."""
    facts = _WordBounds(words, base, leading_zeros)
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
