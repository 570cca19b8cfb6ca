"""A message with no register as a weighted formula, and the reading that MaxSAT finds for it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from toolkit.core.errors import PuzzleError, Unsupported, brief
from toolkit.core.results import Answer, Result
from toolkit.core.settings import Settings
from toolkit.cryptanalysis import plain_lines
from toolkit.cryptanalysis.cache import finished
from toolkit.cryptanalysis.language_model import codes_to_try, load_language
from toolkit.cryptanalysis.passage import Key, Passage, passage_of
from toolkit.cryptanalysis.word_beam import Scorer, WordSearch, likeliest
from toolkit.encodings import likelihood
from toolkit.encodings.encoding import MaxSatFormula
from toolkit.formulas.cnf import Cnf
from toolkit.kinds.cryptogram.puzzle import Message
from toolkit.kinds.cryptogram.reader import without

ENCODING = "likelihood"
_UNKNOWN_LETTER = "?"
_WORDS, _CANDIDATES = 40, 400  # the formula's size: the most used cipher words, and the likeliest for each
_RIVALS = 25  # leading readings, whose words are candidates however rare
_NATS_PER_WEIGHT = 2.0  # coarse weights make few strata, which RC2 solves far sooner


class MaxSat(NamedTuple):
    name: str  # of the SAT solver under RC2
    at_most_one: str | None


def weighted_formula(message: Message, settings: Settings) -> MaxSatFormula:
    """The same for every run, as no search goes into it."""
    if settings.encoding not in (None, ENCODING):
        raise Unsupported(f"with no word list, the only encoding is {ENCODING}; or add --register FILE")
    message = finished(plain_lines.parted(message))
    if plain := finished(plain_lines.find_plain_lines(message)):
        message = without(message, plain)
    passage = passage_of(message)
    require_breaks(passage)
    if passage.cribs:
        raise Unsupported("the likelihood formula takes no cribs: place them with --given CIPHER=PLAIN")
    code = codes_to_try(message.language, passage.letters)[0]
    cnf, soft = _encode(Scorer(passage, finished(load_language(code))), [], settings.at_most_one)
    cnf.facts = {variable: (passage.symbol(cipher), plain) for variable, (cipher, plain) in cnf.facts.items()}
    return MaxSatFormula(
        ENCODING, cnf, soft, message, tuple(f"set aside as plain: {brief(x, 80)}" for x in message.set_aside)
    )


def reading_in(message: Message, found: Answer) -> Result:
    """What a model of that formula says. Its key lacks any symbol that is only in words left unread."""
    key = {**message.given, **found}
    one_to_one = key.keys() <= set(message.letters) and len(set(key.values())) == len(key)
    if not one_to_one or not all(
        str(x).isalpha() and message.allows(cipher, str(x)) for cipher, x in key.items()
    ):
        raise PuzzleError("the model is no key for this message: it is wrong, or for another formula")
    solution = message.show(dict.fromkeys(message.letters, _UNKNOWN_LETTER) | key)
    note = "This key goes by the frequency of words alone; `puzzlesat solve` also weighs their context."
    blank = message.blank_result()
    return replace(blank, verdict="ranked", count=1, solutions=(solution,), notes=(*blank.notes, note))


def require_breaks(passage: Passage) -> None:
    if not passage.has_breaks:
        raise Unsupported("MaxSAT and the likelihood encoding need the message's word breaks")


def maxsat_key(search: WordSearch, solver: MaxSat, seconds: float) -> Key | None:
    """The cheapest key by word frequency, made whole. None if time runs out first."""
    from toolkit.backends.pysat import cheapest_model

    leading = [each.key for each in search.ranked(_RIVALS)]
    optimum = cheapest_model(*_encode(search.scorer, leading, solver.at_most_one), solver.name, seconds)
    if optimum is None:
        return None
    return search.completed({**search.passage.given, **{x: str(plain) for x, plain in optimum.items()}})


def _encode(scorer: Scorer, leading: Sequence[Key], at_most_one: str | None) -> tuple[Cnf, dict[int, int]]:
    readings = [scorer.words(key) for key in leading]
    choices = []
    for at, slot in sorted(enumerate(scorer.slots), key=lambda entry: -entry[1].uses)[:_WORDS]:
        words = [*islice(likeliest(slot, scorer.candidates[slot]), _CANDIDATES), *(x[at] for x in readings)]
        escape = round(slot.escape_cost / _NATS_PER_WEIGHT)
        costs = {x: round(slot.total(slot.listed[x]) / _NATS_PER_WEIGHT) for x in words if x in slot.listed}
        cheaper = {word: cost for word, cost in costs.items() if cost < escape}
        choices.append(likelihood.Choice(slot.word, cheaper, escape))
    return likelihood.encode(choices, at_most_one)
