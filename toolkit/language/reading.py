"""The likeliest readings of a message, reported again whenever they may have improved."""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import inf

from toolkit.backends import maxsat
from toolkit.core.errors import PuzzleError, Unsupported
from toolkit.core.results import Result
from toolkit.core.settings import Settings
from toolkit.encodings import likelihood
from toolkit.encodings.table import encodings_for
from toolkit.kinds.cryptogram.puzzle import Message
from toolkit.language.beam import likeliest, partial_keys
from toolkit.language.model import language_named
from toolkit.language.polish import Readings
from toolkit.language.scoring import Key, Scorer

ENCODING = "likelihood"
_DEFAULT_SECONDS = 10
_BEAM_WIDTHS = (15, 100)
_KEYS_RERANKED, _KEYS_CLIMBED = 25, 3
_MOST_LISTED = 20
_DOUBT = 5.0  # a rival reading that is at least e^-5 times as likely puts its letters in doubt
_MAXSAT_SECONDS = 1.5
_MAXSAT_WORDS, _MAXSAT_CANDIDATES = 40, 400
_NATS_PER_WEIGHT = 2.0
_POOR_COST_PER_CHARACTER = 1.7  # plain prose costs about 1.2
_WIDEST_BEAM = 600


def readings(message: Message, settings: Settings) -> Iterator[Result]:
    deadline = time.monotonic() + 0.9 * (settings.timeout or _DEFAULT_SECONDS)
    if settings.encoding not in (None, ENCODING):
        encodings_for(message, settings.encoding)  # raises: the others need a register
    solver = settings.backend or maxsat.SOLVERS[0]
    if solver not in maxsat.SOLVERS:
        raise Unsupported(
            f"{solver} cannot read a cryptogram without a register; use {' or '.join(maxsat.SOLVERS)}"
        )
    if clash := message.clashing_clues():
        raise PuzzleError(f"the clues cannot all hold: {clash}")
    result = replace(message.blank_result(), backend=solver, encoding=ENCODING)
    yield result
    language = language_named(message.language)
    result = replace(result, notes=result.notes + language.notes)
    scorer = Scorer(message, language)
    found = Readings(scorer)
    for _ in _search(scorer, found, solver, deadline):
        late = time.monotonic() >= deadline
        result = replace(_ranked(result, scorer, found.ranked(), settings.listed), timed_out=late)
        yield result
        if late:
            return
    if not result.count:
        raise PuzzleError(
            f"the message has {len(message.letters)} different letters, too many for its language"
        )


def _search(scorer: Scorer, found: Readings, solver: str, deadline: float) -> Iterator[None]:
    """Pauses whenever there is more to report."""
    for width in _BEAM_WIDTHS:
        # The first pass always runs to its end, so that there is a reading to report.
        yield from _polish(found, partial_keys(scorer, width, deadline if found.ranked() else inf))
    formula, soft = likelihood.encode(_choices(scorer, [key for _, key in found.ranked()[:_KEYS_RERANKED]]))
    seconds = min(_MAXSAT_SECONDS, deadline - time.monotonic())
    optimum = maxsat.cheapest_model(formula, soft, solver, seconds)
    if optimum:
        yield from _polish(found, [{cipher: str(plain) for cipher, plain in optimum.items()}])
    if (ranked := found.ranked()) and ranked[0][0] > _POOR_COST_PER_CHARACTER * scorer.characters:
        yield from _polish(found, partial_keys(scorer, _WIDEST_BEAM, deadline))


def _polish(found: Readings, partial: list[Key]) -> Iterator[None]:
    keys = [key for key in map(found.completed, partial[:_KEYS_RERANKED]) if key]
    for key in sorted(keys, key=found.cost)[:_KEYS_CLIMBED]:
        yield
        yield from found.climb(key)


def _choices(scorer: Scorer, leading: list[Key]) -> list[likelihood.Choice]:
    """Each word's likeliest candidates, and those of the leading readings, however rare."""
    choices = []
    read = list(zip(*map(scorer.words, leading), strict=True)) or [()] * len(scorer.slots)
    for slot, rivals in sorted(zip(scorer.slots, read, strict=True), key=lambda pair: -pair[0].uses)[
        :_MAXSAT_WORDS
    ]:
        words = [*islice(likeliest(slot, scorer.candidates[slot]), _MAXSAT_CANDIDATES), *rivals]
        escape = round(slot.escape_cost / _NATS_PER_WEIGHT)
        costs = {
            word: round(slot.total(slot.listed[word]) / _NATS_PER_WEIGHT)
            for word in words
            if word in slot.listed
        }
        choices.append(
            likelihood.Choice(slot.word, {w: cost for w, cost in costs.items() if cost < escape}, escape)
        )
    return choices


def _ranked(result: Result, scorer: Scorer, ranked: list[tuple[float, Key]], listed: int | None) -> Result:
    message, (least, best) = scorer.message, ranked[0]
    rivals = [key for cost, key in ranked if cost <= least + _DOUBT]
    options = {cipher: tuple(dict.fromkeys(key[cipher] for key in rivals)) for cipher in sorted(best)}
    shown = ranked[: _MOST_LISTED if listed is None else listed]
    for _, key in shown:
        message.require(key, "the search for readings")
    return replace(
        result,
        verdict="ranked",
        count=max(len(shown), 1),
        solutions=tuple(replace(message.show(key), score=round(-cost, 2)) for cost, key in shown),
        doubtful={cipher: plains for cipher, plains in options.items() if len(plains) > 1},
    )
