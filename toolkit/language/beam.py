"""A quick first pass: fill the words one by one, keeping only the cheapest partial keys."""

import time
from collections.abc import Iterator
from functools import partial
from heapq import nsmallest
from itertools import islice
from math import exp, inf, log
from operator import itemgetter

from toolkit.language.scoring import Key, Scorer, Slot

State = tuple[float, Key]

_MARGIN = 26.0
_SHORTLIST, _LOOKAHEAD = 4, 10
_NATS_PER_KNOWN_LETTER = 2.2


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


def partial_keys(scorer: Scorer, width: int, deadline: float) -> list[Key]:
    """The cheapest keys, by word frequency alone. A letter met only in unknown words is left out."""
    given = {cipher: str(plain) for cipher, plain in scorer.message.given.items()}
    allowed = scorer.candidates
    order = _in_order(scorer)
    beam: list[State] = [(0.0, given)]

    def outlook(state: State, ahead: list[Slot]) -> float:
        """The cost so far, and about the least that is still to come."""
        total, key = state
        # Letters still open must take plain letters still free, however rare those are.
        taken = set(key.values())
        free = (rarity for plain, rarity in scorer.rarities.items() if plain not in taken)
        total += sum(islice(free, len(scorer.message.letters) - len(key)))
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


def _in_order(scorer: Scorer) -> list[Slot]:
    """Next comes the word with the least choice left, given the letters of those before it."""
    # Names are often unknown words, and a long word tells more.
    doubt = {slot: _entropy(slot) + 5 * slot.is_name - 0.4 * len(slot.letters) for slot in scorer.slots}
    known = set(scorer.message.given)
    order: list[Slot] = []
    while doubt and len(known) < len(scorer.message.letters):
        slot = min(
            doubt, key=lambda x: doubt[x] - _NATS_PER_KNOWN_LETTER * len(known.intersection(x.letters))
        )
        order.append(slot)
        known.update(slot.letters)
        del doubt[slot]
    return order + list(doubt)


def _entropy(slot: Slot) -> float:
    """Of the choice among the slot's words. With none but very rare ones, it is probably unknown."""
    chances = [exp(-cost) for cost in islice(slot.listed.values(), 3000)]
    total = sum(chances)
    return -sum(chance / total * log(chance / total) for chance in chances) if total > 1e-7 else 20.0
