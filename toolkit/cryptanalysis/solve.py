"""The likeliest readings of a message, reported again whenever they may have improved."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from string import ascii_uppercase

from toolkit.backends.registry import BACKENDS, DEFAULT_SAT_SOLVER
from toolkit.core.errors import PuzzleError, Unsupported
from toolkit.core.progress import Deadline
from toolkit.core.results import Result
from toolkit.core.settings import Settings
from toolkit.core.text import listing
from toolkit.cryptanalysis import plain_lines
from toolkit.cryptanalysis.confidence import Reading
from toolkit.cryptanalysis.language_model import codes_to_try
from toolkit.cryptanalysis.maxsat import ENCODING, MaxSat, require_breaks
from toolkit.cryptanalysis.passage import passage_of
from toolkit.cryptanalysis.strategy import BEAM, PATTERNS, Strategy
from toolkit.kinds.cryptogram.display import figure
from toolkit.kinds.cryptogram.puzzle import Message
from toolkit.kinds.cryptogram.reader import without

_DEFAULT_SECONDS = 10  # the time limit, if none is given
_SEARCHING_SHARE = 0.8  # of the time limit; the rest is for starting up and reporting
_MOST_LISTED = 20  # readings, with --all
_LONG_MESSAGE = 2000  # letters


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
