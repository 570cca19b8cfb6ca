"""How far to trust a reading: whether it is the language at all, and which of its letters are in doubt."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from toolkit.language.passage import Key
from toolkit.language.reader import Costed, Reader

_FLUENT, _READABLE = 2.0, 2.4
_DOUBT = 6.0


@dataclass(frozen=True)
class Reading:
    reader: Reader
    ranked: list[Costed]
    method: str
    pattern: Mapping[str, Any] | None = None

    @property
    def key(self) -> Key:
        return self.ranked[0].key

    @cached_property
    def cost_per_letter(self) -> float:
        return self.reader.cost(self.key) / self.reader.length

    @property
    def fluent(self) -> bool:
        return self.cost_per_letter < _FLUENT

    @property
    def readable(self) -> bool:
        return self.cost_per_letter < _READABLE or self.pattern is not None

    def plausible(self) -> list[Costed]:
        if not self.readable:
            return self.ranked[:1]
        return [each for each in self.ranked if each.cost <= self.ranked[0].cost + _DOUBT]

    def all_doubtful(self) -> dict[str, tuple[str, ...]]:
        return {cipher: (plain,) for cipher, plain in self.key.items()}

    def doubtful(self) -> dict[str, tuple[str, ...]]:
        rivals = self.plausible()
        options = {cipher: tuple(dict.fromkeys(key[cipher] for _, key in rivals)) for cipher in self.key}
        return {cipher: plains for cipher, plains in options.items() if len(plains) > 1 or not self.readable}
