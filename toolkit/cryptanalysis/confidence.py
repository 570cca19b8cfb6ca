"""How far to trust a reading: whether it is the language at all, and which of its letters are in doubt."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from toolkit.cryptanalysis.hill_climb import KeySearch, ScoredKey
from toolkit.cryptanalysis.passage import Key

_ENDS = 3.0  # what it costs any text to begin and end, which would swamp a word or two
_PATTERN_ALLOWANCE = 12.0  # a key with a pattern vouches for a couple of rare words
_MISSPELLINGS = 0.6  # and, in nats a letter, for a few misspelt ones; another language costs more still
_DOUBT = 6.0  # a rival that is at least e^-6 times as likely puts its letters in doubt
_LETTERS_PER_CLUE = 2  # a known letter of the key is worth about so many more of the text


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
        leeway = _MISSPELLINGS if self.pattern else 0
        return self._cost_per_letter() < self.search.thresholds.readable + leeway

    @property
    def too_short(self) -> bool:
        """Then wrong keys read as well as the right one, however far the best leads its rivals."""
        worth = self.search.length + _LETTERS_PER_CLUE * len(self.search.cribs.known())
        return self.pattern is None and worth < self.search.thresholds.enough_letters

    @property
    def changes_nothing(self) -> bool:
        return all(self.search.passage.symbol(cipher) == plain for cipher, plain in self.key.items())

    def plausible(self) -> list[ScoredKey]:
        if not self.readable:
            return self.ranked[:1]
        return [each for each in self.ranked if each.cost <= self.cost + _DOUBT]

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

    def _cost_per_letter(self) -> float:
        allowance = _ENDS + (_PATTERN_ALLOWANCE if self.pattern else 0)
        return (self.search.cost(self.key) - allowance) / self.search.length
