"""Decide whether the key has a pattern, by minimum description length.

A reading's whole cost is its text's plus its key's. A random key is one of 26!, and so costs much; one
with a pattern costs little. The pattern is claimed only if it wins by a wide margin.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from math import inf, log, perm
from string import ascii_uppercase
from typing import Any, NamedTuple

from toolkit.cryptanalysis import weights
from toolkit.cryptanalysis.cache import Building
from toolkit.cryptanalysis.hill_climb import KeySearch, ScoredKey
from toolkit.cryptanalysis.key_patterns import SHIFT_FAMILIES, PatternedKey, SymbolAlphabet, shifted_keys
from toolkit.cryptanalysis.keyed_alphabets import TailSearch, chained_keys, keyword_keys, load_keywords
from toolkit.cryptanalysis.language_model import either, load_language
from toolkit.kinds.cryptogram.keys import KEYWORD_FAMILIES

_FAMILY = log(6)  # half of all keys are taken to be random, and the six families share the rest


class Found(NamedTuple):
    ranked: list[ScoredKey]  # less what each key saves over a random one
    key: dict[str, Any]


class _Candidate(NamedTuple):
    total: float
    patterned: PatternedKey
    symbols: SymbolAlphabet


def shifted(search: KeySearch) -> Found | None:
    """Only the families that need no index, and no good reading to start from."""
    return _claimed(search, list(_shift_candidates(search)))


def patterned(search: KeySearch) -> Building[Found | None]:
    candidates = list(_shift_candidates(search))
    families, best = _among(KEYWORD_FAMILIES, search), search.ranked(1)[0].key
    for symbols in _alphabets_of(search) if families else ():
        # A Spanish puzzle often has an English keyword.
        for code in dict.fromkeys([search.language.code, "en"]):
            words = yield from load_keywords((yield from load_language(code)), symbols.alphabet)
            for family in families:
                candidates += _costed(search, symbols, keyword_keys(words, symbols, family, best))
        for family in _among(("K1", "K2"), search):
            candidates += _costed(
                search, symbols, TailSearch(search, symbols, family).keys(), weights.Patterns.RARE_KEYWORD
            )
        if "K3" in families:
            candidates += _costed(
                search, symbols, chained_keys(search, symbols), weights.Patterns.RARE_KEYWORD
            )
    return _claimed(search, candidates)


def _shift_candidates(search: KeySearch) -> Iterator[_Candidate]:
    for symbols in _alphabets_of(search):
        for family in _among(SHIFT_FAMILIES, search):
            yield from _costed(search, symbols, shifted_keys(search, symbols, family))


def _among(families: Iterable[str], search: KeySearch) -> list[str]:
    return [family for family in families if search.passage.family in (None, family)]


def _alphabets_of(search: KeySearch) -> list[SymbolAlphabet]:
    if not search.language.is_latin:
        return []
    alphabets = [
        SymbolAlphabet(search.passage, x) for x in dict.fromkeys([search.language.basic, ascii_uppercase])
    ]
    return [symbols for symbols in alphabets if symbols.letter]


def _costed(
    search: KeySearch, symbols: SymbolAlphabet, keys: Iterable[PatternedKey], extra: float = 0
) -> Iterator[_Candidate]:
    for each in keys:
        if search.permits(each.key) and search.cost(each.key) < inf:
            by_chance = log(perm(len(symbols.alphabet), len(symbols.letter)))
            yield _Candidate(search.cost(each.key) + each.cost + extra + _FAMILY - by_chance, each, symbols)


def _claimed(search: KeySearch, candidates: list[_Candidate]) -> Found | None:
    if not candidates:
        return None
    candidates.sort(key=lambda candidate: candidate.total)
    total, best, symbols = candidates[0]
    margin = (
        weights.Patterns.SHIFT_MARGIN
        if best.pattern.family in SHIFT_FAMILIES
        else weights.Patterns.KEYWORD_MARGIN
    )
    by_chance, told = search.ranked(), search.passage.family
    if reduce(either, (each.cost for each in by_chance)) - total < (
        weights.Patterns.TOLD_MARGIN if told else margin
    ):
        return None
    if told:
        by_chance = [ScoredKey(cost - weights.Patterns.TOLD_MARGIN, key) for cost, key in by_chance]
    everything = [ScoredKey(each.total, each.patterned.key) for each in candidates] + by_chance
    distinct: dict[frozenset[tuple[str, str]], ScoredKey] = {}
    for each in sorted(everything, key=lambda costed: costed.cost):
        distinct.setdefault(frozenset(each.key.items()), each)
    return Found(list(distinct.values()), symbols.described(best.pattern))
