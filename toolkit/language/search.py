"""The order in which things are tried: the likely first, and the rest only while the reading is poor."""

import time
from collections.abc import Iterator
from dataclasses import replace
from math import inf

from toolkit.language import formula
from toolkit.language.cache import Building
from toolkit.language.judging import Reading
from toolkit.language.model import load_language
from toolkit.language.passage import Passage
from toolkit.language.reader import Reader
from toolkit.language.spaced import SpacedReader

BEAM, PATTERNS = "beam", "patterns"
_FEWEST_TO_REJOIN = 40  # with fewer letters, and its breaks ignored, anything can be read as words
_MAXSAT_SHARE = 0.5  # of the time that is left

Progress = Iterator[str | Reading]  # a step in building an index, or the best reading so far


class Clock:
    """A time limit that can be stopped, as it is while an index is built."""

    def __init__(self, seconds: float) -> None:
        self.deadline = time.monotonic() + seconds
        self._stopped_at: float | None = None

    @property
    def left(self) -> float:
        return self.deadline - time.monotonic()

    def set_running(self, running: bool) -> None:
        now = time.monotonic()
        if self._stopped_at is not None:
            self.deadline += now - self._stopped_at
        self._stopped_at = None if running else now


class Search:
    def __init__(self, passage: Passage, codes: list[str], clock: Clock, solver: str | None = None) -> None:
        self._passage, self._codes, self._clock, self._solver = passage, codes, clock, solver
        self._readings: dict[Reader, Reading] = {}

    @property
    def best(self) -> Reading | None:
        return min(self._readings.values(), key=self._merit, default=None)

    def progress(self) -> Progress:
        first = yield from self._reader(self._passage, self._codes[0])
        yield from self._read(first, first.widths[:2])
        readers = [first]
        for code in self._codes[1:]:
            if self._settled(readable_will_do=True):
                break
            readers.append((yield from self._reader(self._passage, code)))
            yield from self._read(readers[-1], readers[-1].widths[:1])
        yield from self._widen(readers)
        if self._may_rejoin() and not self._settled(readable_will_do=True):
            rejoined = yield from self._reader(replace(self._passage, has_breaks=False), self._codes[0])
            yield from self._read(rejoined, rejoined.widths[:2])
        if self._solver:
            yield from self._maxsat(self._solver)
        yield from self._patterns()

    def _widen(self, readers: list[Reader]) -> Progress:
        """Give the most promising language its usual beam, then the others, and last its widest."""
        found = sorted((self._readings[x] for x in readers if x in self._readings), key=self._merit)
        for reading in found:
            if reading.reader is not readers[0] and (reading is found[0] or not self._settled(True)):
                yield from self._read(reading.reader, reading.reader.widths[1:2])
        if self.best and not self._settled():
            yield from self._read(self.best.reader, self.best.reader.widths[2:])

    def _settled(self, readable_will_do: bool = False) -> bool:
        best = self.best
        if best is None:
            return False
        return self._clock.left <= 0 or best.fluent or (readable_will_do and best.readable)

    def _may_rejoin(self) -> bool:
        """The spaces may be there to mislead."""
        passage = self._passage
        if self._solver or not (passage.has_breaks and passage.is_prose):
            return False
        return len(passage.run) >= _FEWEST_TO_REJOIN

    def _merit(self, reading: Reading) -> tuple[bool, bool, float]:
        """Lower is better. With nothing readable, the first thing tried is as good as any."""
        if not reading.readable:
            return True, reading.reader.passage is not self._passage, reading.cost_per_letter
        return False, reading.pattern is None, reading.cost_per_letter

    def _reader(self, passage: Passage, code: str) -> Building[Reader]:
        language = yield from load_language(code)
        if passage.has_breaks:
            return SpacedReader(passage, language)
        from toolkit.language.unbroken import unbroken_reader

        return (yield from unbroken_reader(passage, language))

    def _read(self, reader: Reader, widths: tuple[int, ...]) -> Progress:
        for width in widths:
            # The first pass always runs to its end, so that there is a reading to report.
            for _ in reader.search(width, self._clock.deadline if self._readings else inf):
                known = self._readings.get(reader)
                if (ranked := reader.ranked(1)) and (known is None or ranked[0].cost < known.ranked[0].cost):
                    yield from self._offer(Reading(reader, ranked, BEAM))
                if self._readings and self._clock.left <= 0:
                    break
        if not (ranked := reader.ranked()):
            return
        self._readings[reader] = Reading(reader, ranked, BEAM)
        if not self._readings[reader].readable:
            from toolkit.language.patterns.finding import shifted

            if found := shifted(reader):
                yield from self._offer(Reading(reader, found.ranked, PATTERNS, found.key))

    def _maxsat(self, solver: str) -> Progress:
        """MaxSAT is credited only if its own optimum leads to the best reading."""
        reader = self.best and self.best.reader
        if isinstance(reader, SpacedReader):
            key = formula.maxsat_key(reader, solver, _MAXSAT_SHARE * self._clock.left)
            if key is not None:
                *_, summit = reader.climb(key)
                ranked = reader.ranked()
                yield from self._offer(Reading(reader, ranked, solver if summit == ranked[0].key else BEAM))

    def _patterns(self) -> Progress:
        from toolkit.language.patterns.finding import patterned

        best = self.best
        if best and (self._passage.is_prose or self._passage.family):
            found = yield from patterned(best.reader)
            if found:
                method = best.method if found.ranked[0].key == best.key else PATTERNS
                yield from self._offer(Reading(best.reader, found.ranked, method, found.key))

    def _offer(self, reading: Reading) -> Progress:
        self._readings[reading.reader] = reading
        yield self.best or reading
