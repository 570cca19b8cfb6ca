"""Word segmentation: restore the breaks in a run of plain letters, so that THECATSAT is THE CAT SAT.

Dynamic programming (Viterbi) finds the cheapest split by word frequency. The words of all the nearly
cheapest splits form a lattice, which is searched again with word trigrams.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from heapq import nsmallest
from itertools import accumulate
from math import inf
from typing import NamedTuple

from toolkit.cryptanalysis import weights
from toolkit.cryptanalysis.cache import Building, cached
from toolkit.cryptanalysis.language_model import END, START, Language, name_of

_WORDS = 120_000  # rarer ones are mostly scraps, which would let any letters pass for words
_LONGEST_UNKNOWN = 14  # letters, in a word outside the vocabulary


class Lexicon:
    """Words by their letters alone, so that DONT is DON'T."""

    def __init__(self, data: bytes) -> None:
        spellings, costs, beginnings = (line.split() for line in data.decode().split("\n"))
        self.spelling = {word.replace("'", ""): word for word in spellings if "'" in word}
        # What only begins a word costs infinitely much. What is absent does not even do that.
        self.costs = dict.fromkeys(beginnings, inf)
        self.costs.update(zip(" ".join(spellings).replace("'", "").split(), map(float, costs), strict=True))


def load_lexicon(language: Language) -> Building[Lexicon]:
    return cached(f"{language.code}-splitting", partial(_build, language), Lexicon)


def _build(language: Language) -> Building[bytes]:
    yield f"building the index of {name_of(language.code)} word beginnings, once"
    entries: dict[str, tuple[str, float]] = {}
    for word, cost in language.vocabulary():
        if len(entries) < _WORDS and language.accented.isdisjoint(word):
            entries.setdefault(word.replace("'", ""), (word, cost))
    beginnings = {word[:end] for word in entries for end in range(1, len(word))} - entries.keys()
    lines = (
        [word for word, _ in entries.values()],
        [str(cost) for _, cost in entries.values()],
        sorted(beginnings),
    )
    return "\n".join(map(" ".join, lines)).encode()


class Split(NamedTuple):
    cost: float
    words: tuple[str, ...]


class _Word(NamedTuple):
    start: int
    end: int
    cost: float


class Segmenter:
    """`surprises` are the costs of a text's letters in sequence, which price its unknown words."""

    def __init__(self, language: Language, lexicon: Lexicon, cribs: Sequence[str]) -> None:
        self._language, self._spelling, self._costs = language, lexicon.spelling, lexicon.costs
        if cribs:
            self._costs = dict(self._costs)
        for word in " ".join(cribs).replace("'", "").split():
            self._costs |= {word[:end]: inf for end in range(1, len(word)) if word[:end] not in self._costs}
            self._costs[word] = min(self._costs.get(word, inf), weights.Segments.CRIB)

    def rough_cost(self, text: str, surprises: Sequence[float]) -> float:
        """Of the cheapest split, by word frequency alone."""
        return self._cheapest_to(text, surprises)[-1]

    def _cheapest_to(self, text: str, surprises: Sequence[float]) -> list[float]:
        """The cost of the cheapest split of each beginning of the text."""
        look_up, length = self._costs.get, len(text)
        best, within_unknown = [0.0] + [inf] * length, inf
        for start, surprise in enumerate(surprises):
            before, end = best[start], start + 1
            within_unknown = min(within_unknown, before + weights.Segments.UNKNOWN_WORD)
            within_unknown += weights.Segments.UNKNOWN_LETTER + weights.Segments.SEQUENCE_SHARE * surprise
            best[end] = min(best[end], within_unknown)
            while end <= length and (cost := look_up(text[start:end])) is not None:
                if before + cost < best[end]:
                    best[end] = before + cost
                end += 1
        return best

    def _plausible_words(self, text: str, surprises: Sequence[float]) -> list[_Word]:
        """In order of their starts, the words of all splits that are nearly the cheapest."""
        before = self._cheapest_to(text, surprises)
        spelt = [
            0,
            *accumulate(
                weights.Segments.UNKNOWN_LETTER + weights.Segments.SEQUENCE_SHARE * each for each in surprises
            ),
        ]
        after, ceiling = [inf] * len(text) + [0.0], before[-1] + weights.Segments.SLACK
        words = []
        for start in reversed(range(len(text))):
            choices = []
            for end in range(start + 1, len(text) + 1):
                cost = self._costs.get(text[start:end])
                if cost is None and end - start > _LONGEST_UNKNOWN:
                    break
                if cost is None or cost == inf:
                    cost = weights.Segments.UNKNOWN_WORD + spelt[end] - spelt[start]
                choices.append((cost + after[end], end, cost))
            after[start] = min(choices)[0]
            # The best word from each place is always kept, so that every path reaches the end.
            most = max(after[start], ceiling - before[start])
            words += [_Word(start, end, cost) for total, end, cost in choices if total <= most]
        return words[::-1]

    def split(self, text: str, surprises: Sequence[float]) -> Split:
        """The cheapest split, with each word weighed after the two before it."""
        lift = self._language.lift
        starting = defaultdict(list)
        for each in self._plausible_words(text, surprises):
            starting[each.start].append(each)
        # At each place, the best path for each pair of last words.
        paths: list[dict[tuple[str, str], Split]] = [{} for _ in range(len(text) + 1)]
        paths[0]["", START] = Split(0.0, ())
        for start, words in starting.items():
            leading = nsmallest(weights.Segments.PATHS, paths[start].items(), key=lambda entry: entry[1].cost)
            if lift and start and leading:
                ending = min(Split(path.cost - lift(*last, END), path.words) for last, path in leading)
                leading.append(
                    (("", START), Split(ending.cost + weights.Segments.SENTENCE_END, ending.words))
                )
            for _, end, cost in words:
                letters = text[start:end]
                word = self._spelling.get(letters, letters)
                for (first, second), path in leading:
                    total = path.cost + cost - (lift(first, second, word) if lift else 0)
                    rival = paths[end].get((second, word))
                    if rival is None or total < rival.cost:
                        paths[end][second, word] = Split(total, (*path.words, letters))
        return min(
            Split(path.cost - (lift(*last, END) if lift else 0), path.words)
            for last, path in paths[-1].items()
        )
