"""Weigh the keys that have a pattern against chance.

A reading's whole cost is its text's plus its key's. A random key is one of very many, and so is dear;
one with a pattern is cheap. The pattern is claimed only if it wins by a wide margin.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from math import inf, log, perm
from string import ascii_uppercase
from typing import Any, NamedTuple

from toolkit.language.cache import Building
from toolkit.language.model import either, load_language
from toolkit.language.patterns import chains, keywords, shifts, tails
from toolkit.language.patterns.layout import Layout, Patterned
from toolkit.language.reader import Costed, Reader

_FAMILY = log(6)  # half of all keys are taken to be random, and the six families share the rest
_RARE_KEYWORD = log(4)  # a fifth of keywords are phrases or rare words
# Chance wins by a margin of m nats at most once in e^m tries.
_KEYWORD_MARGIN = 11.0
_SHIFT_MARGIN = 6.0  # this only binds below some ten letters, where a rare word can still be a shift's
_TOLD_MARGIN = -5.0  # the family was named, so the doubt is on the other side


class Found(NamedTuple):
    ranked: list[Costed]  # less what each key saves over a random one
    key: dict[str, Any]


class _Candidate(NamedTuple):
    total: float
    patterned: Patterned
    layout: Layout


def shifted(reader: Reader) -> Found | None:
    """Only the families that need no index, and no good reading to start from."""
    return _claimed(reader, list(_shift_candidates(reader)))


def patterned(reader: Reader) -> Building[Found | None]:
    candidates = list(_shift_candidates(reader))
    families, best = _among(keywords.FAMILIES, reader), reader.ranked(1)[0].key
    for layout in _layouts(reader) if families else ():
        # A Spanish puzzle often has an English keyword.
        for code in dict.fromkeys([reader.language.code, "en"]):
            words = yield from keywords.load_keywords((yield from load_language(code)), layout.alphabet)
            for family in families:
                candidates += _costed(reader, layout, keywords.keyword_keys(words, layout, family, best))
        for family in _among(tails.FAMILIES, reader):
            candidates += _costed(reader, layout, tails.Tails(reader, layout, family).keys(), _RARE_KEYWORD)
        if chains.FAMILY in families:
            candidates += _costed(reader, layout, chains.chained_keys(reader, layout), _RARE_KEYWORD)
    return _claimed(reader, candidates)


def _shift_candidates(reader: Reader) -> Iterator[_Candidate]:
    for layout in _layouts(reader):
        for family in _among(shifts.FAMILIES, reader):
            yield from _costed(reader, layout, shifts.shifted_keys(reader, layout, family))


def _among(families: Iterable[str], reader: Reader) -> list[str]:
    return [family for family in families if reader.passage.family in (None, family)]


def _layouts(reader: Reader) -> list[Layout]:
    if not reader.language.is_latin:
        return []
    layouts = [Layout(reader.passage, x) for x in dict.fromkeys([reader.language.basic, ascii_uppercase])]
    return [layout for layout in layouts if layout.letter]


def _costed(
    reader: Reader, layout: Layout, keys: Iterable[Patterned], extra: float = 0
) -> Iterator[_Candidate]:
    for each in keys:
        if reader.permits(each.key) and reader.cost(each.key) < inf:
            by_chance = log(perm(len(layout.alphabet), len(layout.letter)))
            yield _Candidate(reader.cost(each.key) + each.cost + extra + _FAMILY - by_chance, each, layout)


def _claimed(reader: Reader, candidates: list[_Candidate]) -> Found | None:
    if not candidates:
        return None
    candidates.sort(key=lambda candidate: candidate.total)
    total, best, layout = candidates[0]
    margin = _SHIFT_MARGIN if best.pattern.family in shifts.FAMILIES else _KEYWORD_MARGIN
    by_chance, told = reader.ranked(), reader.passage.family
    if reduce(either, (each.cost for each in by_chance)) - total < (_TOLD_MARGIN if told else margin):
        return None
    if told:
        by_chance = [Costed(cost - _TOLD_MARGIN, key) for cost, key in by_chance]
    everything = [Costed(each.total, each.patterned.key) for each in candidates] + by_chance
    distinct: dict[frozenset[tuple[str, str]], Costed] = {}
    for each in sorted(everything, key=lambda costed: costed.cost):
        distinct.setdefault(frozenset(each.key.items()), each)
    return Found(list(distinct.values()), layout.described(best.pattern))
