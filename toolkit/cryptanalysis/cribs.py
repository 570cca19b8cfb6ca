"""Where plain words that are known to be in the message could lie."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from toolkit.core.errors import PuzzleError, brief
from toolkit.cryptanalysis.passage import Key, Passage, tokens_of

_MOST_SEEDS = 10_000  # beyond this a crib no longer steers the search, and only sifts its readings


class Cribs:
    def __init__(self, passage: Passage) -> None:
        self._given = passage.given
        self._placings = sorted((_placings(passage, crib) for crib in passage.cribs), key=len)

    def held_by(self, key: Key) -> bool:
        return all(any(placing.items() <= key.items() for placing in crib) for crib in self._placings)

    def known(self) -> Key:
        """The letters that the clues settle."""
        first, *others = self.seeds
        return {x: plain for x, plain in first.items() if all(seed.get(x) == plain for seed in others)}

    @cached_property
    def seeds(self) -> list[Key]:
        """Partial keys to start from. Every reading extends one of them."""
        seeds = [self._given]
        for placings in self._placings:
            if len(seeds) > 1 and len(seeds) * len(placings) > _MOST_SEEDS:
                break
            seeds = _distinct(_joined([*a.items(), *b.items()]) for a in seeds for b in placings)
        if not seeds:
            raise PuzzleError("the cribs cannot all be in the message under one key")
        return seeds[:_MOST_SEEDS]


def _placings(passage: Passage, crib: str) -> list[Key]:
    plain = "".join(filter(str.isalpha, crib))
    for places in _places(passage, crib, len(plain)):
        keys = _distinct(_joined(zip(place, plain, strict=True)) for place in places)
        if fitting := [key for key in keys if all(passage.allows(*pair) for pair in key.items())]:
            return fitting
    clues = ", given the clues" if passage.given or passage.no_self else ""
    raise PuzzleError(f"the crib {brief(crib)} fits nowhere in the message{clues}")


def _places(passage: Passage, crib: str, length: int) -> Iterator[list[str]]:
    """Runs of cipher letters: those that are whole words, or failing that, parts of a word."""
    if not passage.has_breaks:
        yield _stretches(passage.run, length)
        return
    words, wanted = _bare_words(passage.text), list(map(len, _bare_words(crib)))
    phrases = (words[at : at + len(wanted)] for at in range(len(words)))
    yield ["".join(phrase) for phrase in phrases if list(map(len, phrase)) == wanted]
    yield [stretch for word in words for stretch in _stretches(word, length)]


def _bare_words(text: str) -> list[str]:
    return [token.word.replace("'", "") for token in tokens_of(text, elides=False)]


def _stretches(run: str, length: int) -> list[str]:
    return [run[at : at + length] for at in range(len(run) - length + 1)]


def _joined(pairs: Iterable[tuple[str, str]]) -> Key | None:
    """The pairs as a key, if they are one to one."""
    distinct = list(dict.fromkeys(pairs))
    key = dict(distinct)
    return key if len(distinct) == len(key) == len(set(key.values())) else None


def _distinct(keys: Iterable[Key | None]) -> list[Key]:
    return list({frozenset(key.items()): key for key in keys if key is not None}.values())
