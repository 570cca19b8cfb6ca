"""A quick first pass: fill the words one by one, keeping only the cheapest partial keys."""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from heapq import nsmallest
from itertools import islice
from math import exp, inf, log
from operator import itemgetter

from toolkit.language.passage import Key
from toolkit.language.scoring import Scorer, Slot

State = tuple[float, Key]

# Costs are in nats: -ln(probability).
_MARGIN = 26.0  # a key this far behind the leader, about two unknown words, never catches up
_SHORTLIST = 4  # so many times the beam's width are grown, and then judged by their outlook
_LOOKAHEAD = 10  # the words that an outlook covers; more cost time, and seldom change the order

# What puts one word before another.
_NATS_PER_KNOWN_LETTER = 2.2  # a letter that is already placed leaves about a ninth of the choices
_NATS_PER_LETTER_LEARNT = 0.4  # a word with many letters tells more about the others
_NAME_DOUBT = 5.0  # a name is often missing from the vocabulary, so it should not lead
_WORDS_IN_AN_ENTROPY = 3000  # the rarer words of a shelf add next to nothing
_LEAST_SHELF_CHANCE = 1e-7  # a shelf whose words are together this rare probably lacks the right one
_UNKNOWN_WORD_DOUBT = 20.0  # more than any shelf's entropy, so that such a word comes last


def fitting(slot: Slot, key: Key, chosen: int) -> int:
    """Those of the chosen words that agree with a partial key."""
    open_places = []
    for cipher, having in slot.places.items():
        if cipher in key:
            chosen &= having.get(key[cipher], 0)
        else:
            open_places.append(having)
    for having in open_places:
        if chosen:
            chosen &= ~sum([having.get(plain, 0) for plain in key.values()])
    return chosen


def likeliest(slot: Slot, chosen: int) -> Iterator[str]:
    while chosen:
        lowest = chosen & -chosen
        yield slot.shelf.words[lowest.bit_length() - 1]
        chosen ^= lowest


def pairs_of(slot: Slot, word: str) -> dict[str, str]:
    return {cipher: plain for cipher, plain in zip(slot.word, word, strict=True) if cipher != "'"}


def partial_keys(scorer: Scorer, seeds: Sequence[Key], width: int, deadline: float) -> list[Key]:
    """The cheapest keys that extend a seed, by word frequency alone.

    A letter met only in unknown words is left out.
    """
    allowed = scorer.candidates
    order = _in_order(scorer, set(seeds[0]).intersection(*seeds))
    beam: list[State] = [(0.0, seed) for seed in seeds]

    def outlook(state: State, ahead: list[Slot]) -> float:
        """The cost so far, and about the least that is still to come."""
        total, key = state
        # Letters still open must take plain letters still free, however rare those are.
        taken = set(key.values())
        free = (rarity for plain, rarity in scorer.rarities.items() if plain not in taken)
        total += sum(islice(free, len(scorer.passage.letters) - len(key)))
        for slot in ahead:
            word = next(likeliest(slot, fitting(slot, key, allowed[slot])), None)
            total += min(slot.escape_cost, slot.total(slot.listed[word])) if word else slot.escape_cost
        return total

    for at, slot in enumerate(order, 1):
        if time.monotonic() > deadline:
            return []
        grown = _grown(scorer, beam, slot, allowed[slot], _SHORTLIST * width)
        beam = nsmallest(width, grown, key=partial(outlook, ahead=order[at : at + _LOOKAHEAD]))
    return [key for _, key in beam]


def _grown(scorer: Scorer, beam: list[State], slot: Slot, allowed: int, most: int) -> list[State]:
    """The cheapest ways to go on with one more word, as a vocabulary word or an unknown one."""
    grown: dict[frozenset[tuple[str, str]], State] = {}
    ceiling = inf

    def offer(cost: float, key: Key) -> None:
        nonlocal ceiling
        name = frozenset(key.items())
        if cost < min(ceiling, grown.get(name, (inf,))[0]):
            grown[name] = cost, key
            ceiling = min(ceiling, cost + _MARGIN)

    for cost, key in beam:
        offer(cost + slot.escape_cost, key)
        for word in islice(likeliest(slot, fitting(slot, key, allowed)), most):
            if (total := cost + slot.total(slot.listed[word])) > ceiling:
                break
            new = {cipher: plain for cipher, plain in pairs_of(slot, word).items() if cipher not in key}
            offer(total + scorer.key_cost(new.items()), {**key, **new})
        if len(grown) > 2 * most:
            grown = dict(nsmallest(most, grown.items(), key=lambda entry: entry[1][0]))
            ceiling = min(ceiling, max(cost for cost, _ in grown.values()))
    return nsmallest(most, (state for state in grown.values() if state[0] <= ceiling), key=itemgetter(0))


def _in_order(scorer: Scorer, known: set[str]) -> list[Slot]:
    """Next comes the word with the least choice left, given the letters of those before it."""
    one_of_each_shelf = {slot.shelf: slot for slot in scorer.slots}
    entropies = {shelf: _entropy(slot) for shelf, slot in one_of_each_shelf.items()}
    doubt = {slot: _doubt(slot, entropies[slot.shelf]) for slot in scorer.slots}
    order: list[Slot] = []
    while doubt and len(known) < len(scorer.passage.letters):
        slot = min(
            doubt, key=lambda x: doubt[x] - _NATS_PER_KNOWN_LETTER * len(known.intersection(x.letters))
        )
        order.append(slot)
        known.update(slot.letters)
        del doubt[slot]
    return order + list(doubt)


def _doubt(slot: Slot, entropy: float) -> float:
    doubt = entropy - _NATS_PER_LETTER_LEARNT * len(slot.letters)
    return doubt + _NAME_DOUBT if slot.is_name else doubt


def _entropy(slot: Slot) -> float:
    """Of the choice among the slot's words."""
    chances = [exp(-cost) for cost in islice(slot.listed.values(), _WORDS_IN_AN_ENTROPY)]
    total = sum(chances)
    if total <= _LEAST_SHELF_CHANCE:
        return _UNKNOWN_WORD_DOUBT
    return -sum(chance / total * log(chance / total) for chance in chances)
