"""The order in which searches, languages and patterns are tried: each only while the reading is poor."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from toolkit.core.progress import Deadline
from toolkit.cryptanalysis import weights
from toolkit.cryptanalysis.cache import Building
from toolkit.cryptanalysis.confidence import Reading
from toolkit.cryptanalysis.hill_climb import KeySearch
from toolkit.cryptanalysis.language_model import load_language
from toolkit.cryptanalysis.letter_beam import letter_search
from toolkit.cryptanalysis.maxsat import MaxSat, maxsat_key
from toolkit.cryptanalysis.model_selection import patterned, shifted
from toolkit.cryptanalysis.passage import Key, Passage
from toolkit.cryptanalysis.word_beam import WordSearch
from toolkit.kinds.cryptogram.ciphertext import GROUP_LENGTH

BEAM, PATTERNS = "beam", "patterns"
_MAXSAT_SHARE = 0.5  # of the time that is left

Updates = Iterator[str | Reading]  # a step in building an index, or the best reading so far


class Strategy:
    def __init__(
        self, passage: Passage, codes: list[str], deadline: Deadline, solver: MaxSat | None = None
    ) -> None:
        self._passage, self._codes, self._deadline, self._solver = passage, codes, deadline, solver
        self._readings: dict[KeySearch, Reading] = {}
        self.cut_short = False  # whether time ran out before the best reading had its usual search

    @property
    def best(self) -> Reading | None:
        return min(self._readings.values(), key=self._merit, default=None)

    def updates(self) -> Updates:
        first = yield from _search(self._passage, self._codes[0])
        yield from self._read(first, first.widths[:2])
        self.cut_short = self._deadline.has_passed
        if self.best and not self._settled():
            yield from self._patterns(self.best)  # they can rescue a text full of misspellings
        yield from self._other_languages()
        if self._may_rejoin():
            rejoined = yield from _search(replace(self._passage, has_breaks=False), self._codes[0])
            yield from self._read(rejoined, rejoined.widths[:2])
        if self.best and not (self._settled() or self.best.pattern):
            yield from self._read(self.best.search, self.best.search.widths[2:])
        if self.best and self._solver:
            yield from self._maxsat(self.best.search, self._solver)
        if self.best:
            yield from self._patterns(self.best)

    def _other_languages(self) -> Updates:
        """A glance at each until one is fluent, and then the usual search in those that may yet win."""
        searches = []
        for code in self._codes[1:]:
            if not self._settled():
                searches.append((yield from _search(self._passage, code)))
                yield from self._read(searches[-1], searches[-1].widths[:1])
        for reading in sorted((self._readings[x] for x in searches if x in self._readings), key=self._merit):
            if reading is self.best or not (self.best and self.best.readable):
                yield from self._read(reading.search, reading.search.widths[1:2])
                self.cut_short |= self._deadline.has_passed

    def _settled(self) -> bool:
        return self.best is not None and (self.best.fluent or self._deadline.has_passed)

    def _may_rejoin(self) -> bool:
        """The spaces may be there to mislead, or the message too short to show that it has none."""
        passage, best = self._passage, self.best
        if self._solver or best is None or self._deadline.has_passed:
            return False
        if not (passage.has_breaks and passage.is_prose):
            return False
        words = best.search.words(best.key)
        all_known = all(best.search.language.listed_cost(word) for word in words)
        if len(words) == 1 or all(len(word) == GROUP_LENGTH for word in passage.text.split()[:-1]):
            return not all_known and len(passage.run) > GROUP_LENGTH
        return not best.readable and len(passage.run) >= weights.Confidence.FEWEST_TO_REJOIN

    def _merit(self, reading: Reading) -> tuple[int, float]:
        """Lower is better. An unreadable message keeps its spaces, and mostly its first language."""
        search = reading.search
        rejoined = search.passage is not self._passage
        is_second = rejoined or search.language.code != self._codes[0]
        if reading.readable:
            return 0, (reading.cost + (weights.Confidence.SECOND_CHOICE if is_second else 0)) / search.length
        return 2 if rejoined else 1, reading.cost / search.length + (
            weights.Confidence.SECOND_FAILURE if is_second else 0
        )

    def _read(self, search: KeySearch, widths: Sequence[int]) -> Updates:
        for width in widths:
            # The first pass always runs to its end, so that there is a reading to report.
            for _ in search.run(width, self._deadline if self._readings else Deadline()):
                known = self._readings.get(search)
                if (ranked := search.ranked(1)) and (known is None or ranked[0].cost < known.cost):
                    yield self._offer(Reading(search, ranked, BEAM))
                if self._readings and self._deadline.has_passed:
                    break
        if ranked := search.ranked():
            reading = Reading(search, ranked, BEAM)
            # A shift can be found in a message too short for the beam, and saves a longer search.
            if found := shifted(search):
                reading = Reading(search, found.ranked, _finder(reading, found.ranked[0].key), found.key)
            self._offer(reading)

    def _maxsat(self, search: KeySearch, solver: MaxSat) -> Updates:
        """MaxSAT is credited only if its own optimum leads to the best reading."""
        assert isinstance(search, WordSearch)
        key = maxsat_key(search, solver, _MAXSAT_SHARE * self._deadline.left)
        if key is not None:
            *_, summit = search.climb(key)
            ranked = search.ranked()
            if summit == ranked[0].key:
                yield self._offer(Reading(search, ranked, solver.name))

    def _patterns(self, best: Reading) -> Updates:
        if found := (yield from patterned(best.search)):
            yield self._offer(
                Reading(best.search, found.ranked, _finder(best, found.ranked[0].key), found.key)
            )

    def _offer(self, reading: Reading) -> Reading:
        """Keep its reader's latest reading. Returns the best of all."""
        self._readings[reading.search] = reading
        return self.best or reading


def _finder(before: Reading, key: Key) -> str:
    """The method to credit, when a pattern has had its say."""
    return before.method if key == before.key else PATTERNS


def _search(passage: Passage, code: str) -> Building[KeySearch]:
    language = yield from load_language(code)
    if passage.has_breaks:
        return WordSearch(passage, language)
    return (yield from letter_search(passage, language))
