"""The likeliest readings of a message, reported again whenever they may have improved.

`readings` sets any plain lines aside, and then follows a `Strategy`: a narrow beam in the likeliest
language first. Other languages, ignoring the spaces and a wider beam come only while the reading is poor.
Last, it looks for a pattern in the key.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from string import ascii_uppercase

from toolkit.backends.registry import BACKENDS, DEFAULT_SAT_SOLVER
from toolkit.core.errors import PuzzleError, Unsupported
from toolkit.core.progress import Deadline
from toolkit.core.results import Result
from toolkit.core.settings import Settings
from toolkit.core.text import listing
from toolkit.cryptanalysis import plain_lines, weights
from toolkit.cryptanalysis.cache import Building
from toolkit.cryptanalysis.confidence import Reading
from toolkit.cryptanalysis.hill_climb import KeySearch
from toolkit.cryptanalysis.language_model import codes_to_try, load_language
from toolkit.cryptanalysis.letter_beam import letter_search
from toolkit.cryptanalysis.maxsat import ENCODING, MaxSat, maxsat_key, require_breaks
from toolkit.cryptanalysis.model_selection import patterned, shifted
from toolkit.cryptanalysis.passage import Key, Passage, passage_of
from toolkit.cryptanalysis.word_beam import WordSearch
from toolkit.kinds.cryptogram.ciphertext import GROUP_LENGTH
from toolkit.kinds.cryptogram.display import figure
from toolkit.kinds.cryptogram.puzzle import Message
from toolkit.kinds.cryptogram.reader import without

BEAM, PATTERNS = "beam", "patterns"
_MAXSAT_SHARE = 0.5  # of the time that is left
_DEFAULT_SECONDS = 10  # the time limit, if none is given
_SEARCHING_SHARE = 0.8  # of the time limit; the rest is for starting up and reporting
_MOST_LISTED = 20  # readings, with --all
_LONG_MESSAGE = 2000  # letters

Updates = Iterator[str | Reading]  # a step in building an index, or the best reading so far


def readings(message: Message, settings: Settings) -> Iterator[Result]:
    deadline = Deadline(_SEARCHING_SHARE * (settings.timeout or _DEFAULT_SECONDS))
    latest = replace(message.blank_result(), backend=BEAM)
    yield latest
    for update in _updates(message, settings, deadline):
        if isinstance(update, Result):
            latest = update
            yield latest
        else:
            if update:
                deadline.pause()
            else:
                deadline.resume()
            yield replace(latest, status=update or None)


def _updates(whole: Message, settings: Settings, deadline: Deadline) -> Iterator[Result | str]:
    """Results, and between them the steps in building an index."""
    solver = _maxsat_solver(settings)
    whole = yield from plain_lines.parted(whole)
    plain = yield from plain_lines.find_plain_lines(whole)
    reading = yield from _read(whole, plain, settings, solver, deadline)
    if reading.readable and deadline.left > 0:
        reviewed = plain_lines.reviewed(whole, plain, reading.search.language, reading.key)
        if reviewed != plain:
            yield from _read(whole, reviewed, settings, solver, deadline)


def _maxsat_solver(settings: Settings) -> MaxSat | None:
    """MaxSAT is slow and seldom changes a reading, so it runs only when it is asked for."""
    if settings.encoding not in (None, ENCODING):
        raise Unsupported(f"the encoding here is {ENCODING}; for an exact verdict, add --register FILE")
    if settings.backend in (None, BEAM) and settings.encoding is None:
        return None
    solvers = [name for name, backend in BACKENDS.items() if backend.maxsat]
    if settings.backend == BEAM:
        raise Unsupported(f"{BEAM} takes no encoding; for {ENCODING}, use {DEFAULT_SAT_SOLVER}")
    if settings.backend not in (None, *solvers):
        choices = listing([BEAM, *solvers], joiner="or")
        raise Unsupported(f"{settings.backend} cannot read a cryptogram without a register; use {choices}")
    return MaxSat(settings.backend or DEFAULT_SAT_SOLVER, settings.at_most_one)


def _read(
    whole: Message, plain: set[int], settings: Settings, solver: MaxSat | None, deadline: Deadline
) -> Generator[Result | str, None, Reading]:
    message = without(whole, plain) if plain else whole
    passage = passage_of(message)
    if solver:
        require_breaks(passage)
    # Setting lines aside changes the figure. Only prose has any.
    blank = replace(message.blank_result(), figure=figure(message) if message.is_prose else None)
    strategy = Strategy(passage, codes_to_try(message.language, passage.letters), deadline, solver)
    for step in strategy.updates():
        yield step if isinstance(step, str) else _reported(blank, message, step, settings.listed, False)
    if strategy.best is None:
        raise PuzzleError(_why_no_key(message))
    result = _reported(blank, message, strategy.best, settings.listed, finished=not strategy.cut_short)
    notes = result.notes + _notes(message, strategy.best, solver)
    yield replace(
        result,
        notes=notes,
        timed_out=strategy.cut_short or (deadline.has_passed and not strategy.best.fluent),
    )
    return strategy.best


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
        """Keep its search's latest reading. Returns the best of all."""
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


def _reported(
    blank: Result, message: Message, reading: Reading, listed: int | None, finished: bool
) -> Result:
    search, solutions = reading.search, []
    for cost, key in reading.plausible()[: _MOST_LISTED if listed is None else listed]:
        answer = search.passage.answer(key)
        message.require(answer, "the search for readings")
        # Splitting a long message takes seconds, so it waits for the last reading.
        lengths = search.word_lengths(key) if finished or len(search.passage.run) < _LONG_MESSAGE else None
        solutions.append(replace(message.show(answer, lengths), score=round(-cost, 2)))
    return replace(
        blank,
        verdict="ranked",
        count=max(len(solutions), 1),
        solutions=tuple(solutions),
        backend=reading.method,
        encoding=None if reading.method in (BEAM, PATTERNS) else ENCODING,
        notes=blank.notes + search.language.notes,
        doubtful={search.passage.symbol(x): plains for x, plains in reading.doubtful(finished).items()},
        readable=reading.readable,
        language=search.language.code,
        key=None if reading.changes_nothing else reading.pattern,
    )


def _notes(message: Message, reading: Reading, solver: MaxSat | None) -> tuple[str, ...]:
    notes = []
    if reading.readable and reading.too_short and reading.doubtful(True):
        notes.append("the message is too short for its letters to be sure; --given or --crib would help")
    if message.has_breaks and not reading.search.passage.has_breaks and " " in message.lettered:
        notes.append("the spaces are not the word breaks, and were ignored")
    if reading.changes_nothing:
        notes.append("this is already plain text; if it is meant as a sum, add its signs, such as + and =")
    if solver and reading.method == BEAM:
        notes.append(f"MaxSAT with {solver.name} did not reach this reading, which is the beam search's")
    if message.key_family and reading.pattern is None:
        notes.append(f"no {message.key_family} key was found to fit, so any key was allowed")
    return tuple(notes)


def _why_no_key(message: Message) -> str:
    if message.cribs and len(message.letters) <= len(ascii_uppercase):
        return "no key was found that puts every crib in the message"
    symbols = "symbols" if message.text.stand_ins else "letters"
    return f"the message has {len(message.letters)} different {symbols}, too many for its language"
