"""Picture sums for young children: a few equations, each of which brings in one more picture."""

import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from toolkit.core.errors import PuzzleError
from toolkit.core.results import BatchLine
from toolkit.generators.generator import Oracle, Rejected
from toolkit.generators.setter import AlphameticSetter, RandomSetter
from toolkit.generators.vocabulary import fingerprint
from toolkit.kinds.alphametic.options import DigitOptions

_PICTURES, _ADDENDS = 3, 3
_SUBTRACTIONS = 0.6  # the share of the later rows with two pictures


@dataclass(kw_only=True)
class PictureSums(AlphameticSetter, RandomSetter[DigitOptions]):
    """What `generate sums` makes of a list of emoji or single letters."""

    name = "picture sums"

    pictures: Sequence[str]
    most_addends: int | None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.options.base != 10:
            raise PuzzleError("picture sums are in base 10")
        if self.grade not in (None, "easy"):
            raise PuzzleError(f"picture sums are all easy, so none is {self.grade}")

    def arguments(self) -> dict[str, Any]:
        """Those of any search for sums, so that a state that was stored for these letters still opens."""
        return {
            "search": "sums",
            "words": fingerprint(self.pictures),
            "max_addends": self.most_addends,
            "base": self.options.base,
            "leading_zeros": self.options.leading_zeros,
            **({"grade": self.grade} if self.grade else {}),
            **({"seed": self.settings.seed} if self.settings.seed else {}),
        }

    def draw(self, number: int, chance: Random, oracle: Oracle) -> BatchLine:
        pictures = chance.sample(self.pictures, min(len(self.pictures), _PICTURES))
        worth = dict(zip(pictures, chance.sample(range(1, 10), len(pictures)), strict=True))
        rows = []
        for at, new in enumerate(pictures):
            size = chance.randint(2, min(self.most_addends or _ADDENDS, _ADDENDS))
            # Each row leans on the one before it.
            row = [pictures[max(at - 1, 0)], new, *chance.choices(pictures[: at + 1], k=size - 2)]
            if at and size == 2 and chance.random() < _SUBTRACTIONS:
                larger, smaller = sorted(row, key=worth.__getitem__, reverse=True)
                rows.append(f"{larger} - {smaller} = {worth[larger] - worth[smaller]}")
            else:
                row.sort(key=pictures.index)
                rows.append(f"{' + '.join(row)} = {sum(map(worth.__getitem__, row))}")
        if worth[pictures[0]] == 1:
            raise Rejected("too plain")
        return self.batch_line("; ".join(rows), oracle)

    def laid_out(self, line: BatchLine, oracle: Oracle) -> str:
        return str(line["puzzle"]).replace("; ", "\n")

    def twin_keys(self, line: BatchLine) -> Iterable[Hashable]:
        """Its answers, and its sums whatever the pictures."""
        answers = tuple(line["expect"]["assignment"].values())
        return [answers, tuple(re.findall(r"[-+;]|\d+", line["puzzle"]))]
