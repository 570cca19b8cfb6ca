"""Hill climbing over whole keys: swap two letters for as long as that lowers the cost.

`KeySearch` climbs from the few good keys that a beam search finds. It remembers the cost of every key that
it meets, and the runners-up then show which letters are in doubt.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from heapq import nsmallest
from math import inf
from typing import NamedTuple

from toolkit.core.progress import Deadline
from toolkit.cryptanalysis.cribs import Cribs
from toolkit.cryptanalysis.language_model import Language
from toolkit.cryptanalysis.passage import Key, Passage

_KEYS_RANKED = 1500  # enough to hold a rival for every letter that has one


class ScoredKey(NamedTuple):
    cost: float
    key: Key


class Thresholds(NamedTuple):
    """See `weights.Confidence`."""

    fluent: float
    readable: float
    enough_letters: int  # for any of them to be sure


class KeySearch(ABC):
    """Reads one passage in one language."""

    widths: tuple[int, int, int]  # of its beam: for a glance, for most messages, and for hard ones
    thresholds: Thresholds
    length: int  # how many letters a cost covers: of a long message, only a part is weighed

    def __init__(self, passage: Passage, language: Language, allowed: dict[str, list[str]]) -> None:
        self.passage, self.language, self.allowed = passage, language, allowed
        self.cribs = Cribs(passage)
        self._costs: dict[str, float] = {}
        self._next: dict[str, Key] = {}

    @abstractmethod
    def starts(self, width: int, deadline: Deadline) -> list[Key]:
        """A few good keys from a beam search, or no key if the deadline comes first."""

    @abstractmethod
    def text_cost(self, key: Key) -> float: ...

    @abstractmethod
    def words(self, key: Key) -> list[str]:
        """The plain words that `text_cost` weighs."""

    @abstractmethod
    def neighbours(self, key: Key) -> Iterable[Key]: ...

    def word_lengths(self, key: Key) -> list[int] | None:
        """Of the whole message, where its breaks had to be restored."""
        return None

    def cost(self, key: Key) -> float:
        """For a key that has every cipher letter. It is infinite if a crib is missing."""
        name = self._name(key)
        if name not in self._costs:
            self._costs[name] = self.text_cost(key) if self.cribs.held_by(key) else inf
        return self._costs[name]

    def permits(self, key: Key) -> bool:
        return len(set(key.values())) == len(key) and all(key[x] in self.allowed[x] for x in key)

    def ranked(self, most: int = _KEYS_RANKED) -> list[ScoredKey]:
        best = nsmallest(most, ((cost, name) for name, cost in self._costs.items() if cost < inf))
        return [ScoredKey(cost, dict(zip(self.passage.letters, name, strict=True))) for cost, name in best]

    def run(self, width: int, deadline: Deadline) -> Iterator[None]:
        """One pass. It pauses whenever there may be a better reading."""
        if len(self.allowed) > len(set().union(*self.allowed.values())):
            return
        for key in self.starts(width, deadline):
            yield
            for _ in self.climb(key):
                yield

    def climb(self, key: Key, cost: Callable[[Key], float] | None = None) -> Iterator[Key]:
        """Move to the best neighbour until none is better. The last key is the summit."""
        while True:
            name = self._name(key)
            if cost:
                better = min([key, *self.neighbours(key)], key=cost)
            elif name in self._next:
                better = self._next[name]
            else:
                better = self._next[name] = min([key, *self.neighbours(key)], key=self.cost)
            yield better
            if better == key:
                return
            key = better

    def swaps(self, key: Key) -> Iterator[Key]:
        """The keys that give one letter an unused value, or exchange the values of two."""
        owners = {plain: cipher for cipher, plain in key.items()}
        for cipher in self.passage.letters:
            for plain in self.allowed[cipher]:
                owner = owners.get(plain)
                if owner is None:
                    yield {**key, cipher: plain}
                elif owner < cipher and key[cipher] in self.allowed[owner]:
                    yield {**key, cipher: plain, owner: key[cipher]}

    def _name(self, key: Key) -> str:
        return "".join([key[cipher] for cipher in self.passage.letters])
