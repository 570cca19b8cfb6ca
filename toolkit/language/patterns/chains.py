"""K3 keys whose keyword is a phrase or a rare word.

In K3 a letter's cipher stands `offset` places after it in the keyed alphabet. So a reading links the
letters into chains, and placing one letter places its whole chain. The alphabet is filled from its
end, where it must be in order.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial, reduce
from itertools import islice
from math import log

from toolkit.language.model import either
from toolkit.language.patterns.heads import USUAL_HEAD, Heads, Row
from toolkit.language.patterns.layout import Layout, Patterned
from toolkit.language.reader import Reader

FAMILY = "K3"
_FIRM = 6.0  # a letter is trusted if all readings within this many nats agree on it
_FEWEST_LINKS = 16  # with fewer, a great many alphabets fit, and none beats chance
_READINGS_COMPARED, _ALPHABETS_FOR_AN_OFFSET = 100, 300
_DIFFERENT = 4.0  # the alphabets within this many nats of the best must agree on a letter for it to be shown


def chained_keys(reader: Reader, layout: Layout) -> Iterator[Patterned]:
    size = len(layout.alphabet)
    ranked = reader.ranked(_READINGS_COMPARED)
    rivals = [key for cost, key in ranked if cost <= ranked[0].cost + _FIRM]
    firm = {x: plain for x, plain in rivals[0].items() if all(key[x] == plain for key in rivals)}
    links = {plain: cipher for cipher, plain in layout.pairs(firm)}
    if len(links) < _FEWEST_LINKS:
        return
    heads = Heads(reader.language, layout.alphabet)
    for offset in range(1, size):
        if (chains := _chains(links, size, offset)) is None:
            continue
        placings = cache(partial(_placings, chains, size))
        alike: dict[tuple[str, ...], list[tuple[float, Row]]] = defaultdict(list)
        for row in islice(_alphabets([None] * size, placings), _ALPHABETS_FOR_AN_OFFSET):
            alike[tuple(layout.key(heads.pattern(FAMILY, row, offset)).values())].append(
                (heads.cost(row), row)
            )
        for plains, rows in alike.items():
            costs = [cost for cost, _ in rows]
            likely = [row for cost, row in rows if cost <= min(costs) + _DIFFERENT]
            agreed = [column[0] if len(set(column)) == 1 else None for column in zip(*likely, strict=True)]
            key = dict(zip(layout.passage.letters, plains, strict=True))
            yield Patterned(reduce(either, costs) + log(size), key, heads.pattern(FAMILY, agreed, offset))


Chains = Mapping[int, Mapping[int, int]]  # for each letter, those linked to it, and how far after it they are
Placing = Mapping[int, int]  # the letter at each of some places


def _chains(links: Mapping[int, int], size: int, offset: int) -> Chains | None:
    """None if the links contradict the offset."""
    chains: dict[int, dict[int, int]] = {}
    # A chain is walked from its start. Whatever is then left lies on closed loops.
    for first in sorted(range(size), key=lambda letter: letter in links.values()):
        if first in chains:
            continue
        places, letter = {first: 0}, first
        while letter in links:
            place, letter = (places[letter] + offset) % size, links[letter]
            if letter == first:
                if place:
                    return None
                break
            if place in places.values():
                return None
            places[letter] = place
        for letter, own in places.items():
            chains[letter] = {other: place - own for other, place in places.items()}
    return chains


def _placings(chains: Chains, size: int, at: int) -> list[Placing]:
    """The ways to fill this place, with a letter and its chain, that the tail could hold by themselves."""
    placings = [
        {(at + step) % size: x for x, step in chains[letter].items()} for letter in reversed(range(size))
    ]
    return [
        placing
        for placing in placings
        if all(place < USUAL_HEAD or 0 <= place - x <= USUAL_HEAD for place, x in placing.items())
    ]


def _alphabets(row: list[int | None], placings: Callable[[int], list[Placing]]) -> Iterator[Row]:
    """Every way to fill the row that leaves it in order after the usual head."""
    if None not in row:
        yield row
        return
    at = len(row) - 1 - row[::-1].index(None)
    for placing in placings(at):
        if placing[at] not in row and all(row[place] is None for place in placing):
            fuller = row.copy()
            for place, letter in placing.items():
                fuller[place] = letter
            if _ends_in_order(fuller):
                yield from _alphabets(fuller, placings)


def _ends_in_order(row: Row) -> bool:
    """In the tail, a letter lags behind its place by the number of later letters that the head took."""
    lag = 0
    for place in range(len(row) - 1, USUAL_HEAD - 1, -1):
        if (letter := row[place]) is not None:
            if place - letter < lag:
                return False
            lag = place - letter
    return True
