"""A message with no register as a weighted formula, and the reading that MaxSAT finds for it."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from toolkit.core.errors import Unsupported, brief
from toolkit.cryptanalysis import plain_lines
from toolkit.cryptanalysis.cache import finished
from toolkit.cryptanalysis.language_model import codes_to_try, load_language
from toolkit.cryptanalysis.passage import Key, Passage, passage_of
from toolkit.cryptanalysis.word_beam import Scorer, WordSearch, likeliest
from toolkit.encodings import likelihood
from toolkit.formulas.cnf import Cnf
from toolkit.kinds.cryptogram.puzzle import Message
from toolkit.kinds.cryptogram.reader import without

_WORDS, _CANDIDATES = 40, 400  # the formula's size: the most used cipher words, and the likeliest for each
_RIVALS = 25  # leading readings, whose words are candidates however rare
_NATS_PER_WEIGHT = 2.0  # coarse weights make few strata, which RC2 solves far sooner


class Weighted(NamedTuple):
    cnf: Cnf  # its facts are pairs of a symbol and a plain letter
    soft: dict[int, int]  # the weight of each literal that should hold
    message: Message  # without its plain lines
    notes: tuple[str, ...]


class MaxSat(NamedTuple):
    name: str  # of the SAT solver under RC2
    at_most_one: str | None


def weighted_formula(message: Message, at_most_one: str | None = None) -> Weighted:
    """The same for every run, as no search goes into it."""
    message = finished(plain_lines.parted(message))
    if plain := finished(plain_lines.find_plain_lines(message)):
        message = without(message, plain)
    passage = passage_of(message)
    require_breaks(passage)
    if passage.cribs:
        raise Unsupported("the likelihood formula takes no cribs: place them with --given CIPHER=PLAIN")
    code = codes_to_try(message.language, passage.letters)[0]
    cnf, soft = _encode(Scorer(passage, finished(load_language(code))), [], at_most_one)
    cnf.facts = {variable: (passage.symbol(cipher), plain) for variable, (cipher, plain) in cnf.facts.items()}
    return Weighted(
        cnf, soft, message, tuple(f"set aside as plain: {brief(x, 80)}" for x in message.set_aside)
    )


def require_breaks(passage: Passage) -> None:
    if not passage.has_breaks:
        raise Unsupported("MaxSAT and the likelihood encoding need the message's word breaks")


def maxsat_key(search: WordSearch, solver: MaxSat, seconds: float) -> Key | None:
    """The cheapest key by word frequency, made whole. None if time runs out first."""
    from toolkit.backends.maxsat import cheapest_model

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
