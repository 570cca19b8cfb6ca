"""How far to trust a reading: whether it is the language at all, and which of its letters are in doubt."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from toolkit.cryptanalysis import weights
from toolkit.cryptanalysis.hill_climb import KeySearch, ScoredKey
from toolkit.cryptanalysis.passage import Key


@dataclass(frozen=True)
class Reading:
    search: KeySearch
    ranked: list[ScoredKey]
    method: str
    pattern: Mapping[str, Any] | None = None

    @property
    def key(self) -> Key:
        return self.ranked[0].key

    @property
    def cost(self) -> float:
        return self.ranked[0].cost

    @property
    def fluent(self) -> bool:
        """So good that a longer search, or another language, would hardly do better."""
        return self._cost_per_letter() < self.search.thresholds.fluent

    @property
    def readable(self) -> bool:
        leeway = weights.Patterns.MISSPELLINGS if self.pattern else 0
        return self._cost_per_letter() < self.search.thresholds.readable + leeway or self._is_all_words()

    @property
    def too_short(self) -> bool:
        """Then wrong keys read as well as the right one, however far the best leads its rivals."""
        worth = self.search.length + weights.Confidence.LETTERS_PER_CLUE * len(self.search.cribs.known())
        return self.pattern is None and worth < self.search.thresholds.enough_letters

    @property
    def changes_nothing(self) -> bool:
        return all(self.search.passage.symbol(cipher) == plain for cipher, plain in self.key.items())

    def plausible(self) -> list[ScoredKey]:
        if not self.readable:
            return self.ranked[:1]
        return [each for each in self.ranked if each.cost <= self.cost + weights.Confidence.DOUBT]

    def doubtful(self, finished: bool) -> dict[str, tuple[str, ...]]:
        """The values of each letter that is not sure, likeliest first."""
        rivals = self.plausible()
        values = {
            cipher: tuple(dict.fromkeys(key[cipher] for _, key in rivals)) for cipher in sorted(self.key)
        }
        if not self.readable:
            return values
        if self.too_short or not finished:
            known = self.search.cribs.known()
            return {cipher: plains for cipher, plains in values.items() if cipher not in known}
        return {cipher: plains for cipher, plains in values.items() if len(plains) > 1}

    def _is_all_words(self) -> bool:
        """Rare words cost as much as nonsense does, but no wrong key makes so many long words."""
        if not self.search.passage.has_breaks:
            return False
        trust = weights.Confidence
        words = [word for word in set(self.search.words(self.key)) if len(word) > trust.SHORT_WORD]
        listed = [word for word in words if self.search.language.listed_cost(word) is not None]
        evidence = sum(len(word) - trust.SHORT_WORD for word in listed)
        is_nearly_all = sum(map(len, listed)) >= trust.NEARLY_ALL * sum(map(len, words))
        return evidence >= trust.ENOUGH_IN_WORDS and is_nearly_all

    def _cost_per_letter(self) -> float:
        allowance = weights.Confidence.ENDS + (weights.Patterns.ALLOWANCE if self.pattern else 0)
        return (self.search.cost(self.key) - allowance) / self.search.length
