"""Many answers in one NumPy array, so that a puzzle can check them all at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self, overload

from toolkit.core.results import Answer, Fact

Array = Any  # of NumPy, which only those who fill or read a table import
NO_OPTION = -1

# Fewer answers are checked sooner one by one.
WORTH_A_BULK_CHECK = 24


@dataclass(frozen=True, eq=False)
class _Table(Sequence[Answer]):
    rows: Array  # one for each answer

    def __len__(self) -> int:
        return len(self.rows)

    @overload
    def __getitem__(self, at: int) -> Answer: ...

    @overload
    def __getitem__(self, at: slice) -> Self: ...

    def __getitem__(self, at: int | slice) -> Answer | Self:
        if isinstance(at, slice):
            return type(self)(**vars(self) | {"rows": self.rows[at]})
        return self._answer(self.rows[at].tolist())

    def __iter__(self) -> Iterator[Answer]:
        return map(self._answer, self.rows.tolist())

    def _answer(self, row: list[int]) -> Answer:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class DigitTable(_Table):
    """A row has a 64-bit integer for each name."""

    names: Sequence[str]

    def _answer(self, row: list[int]) -> Answer:
        return dict(zip(self.names, row, strict=True))


@dataclass(frozen=True, eq=False)
class ChoiceTable(_Table):
    """A row has the indices of the chosen options, padded with NO_OPTION. Its answer is all their facts."""

    facts: Sequence[Sequence[Fact]]  # of each option

    def _answer(self, row: list[int]) -> Answer:
        return {name: value for at in row if at != NO_OPTION for name, value in self.facts[at]}
