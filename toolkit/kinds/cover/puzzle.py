"""Exact cover, with secondary items, colours and multiplicities, as in Knuth's DLX programs."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from toolkit.core.answer_tables import NO_OPTION, Array, ChoiceTable
from toolkit.core.puzzle import Problem
from toolkit.core.results import Answer, Fact, Solution
from toolkit.core.strict_json import digest
from toolkit.core.text import listing

Use = tuple[str, str | None]  # an item, and the colour given to it
Option = tuple[Use, ...]

_MOST_PADDED_USES = 10_000_000  # the bulk check pads every option to the length of the longest


_CELLS = 1 << 16  # in the arrays of one step, so that they stay in the processor's cache
_UNCOLOURED = 0


@dataclass(frozen=True, eq=False)
class Cover(Problem):
    """An answer maps the position of each chosen option, as text, to 1."""

    kind = "cover"
    primary: Mapping[str, tuple[int, int]]  # the least and the most times that each is covered
    secondary: Sequence[str]
    options: Mapping[int, Option]  # by position, from 1; a dropped option leaves a gap
    notes: tuple[str, ...] = ()
    given: Answer = field(default_factory=dict)

    @cached_property
    def statement(self) -> str:  # type: ignore[override]
        items = f"{len(self.primary)} primary and {len(self.secondary)} secondary items"
        return f"{items}, {len(self.options)} options"

    def contents(self) -> dict[str, Any]:
        """All that decides the solutions, as plain JSON."""
        return {
            "primary": [[item, least, most] for item, (least, most) in self.primary.items()],
            "secondary": list(self.secondary),
            "options": [[at, list(map(list, option))] for at, option in self.options.items()],
        }

    def stated_options(self) -> dict[str, Any]:
        return {"sha256": digest(self.contents())}

    @cached_property
    def facts(self) -> tuple[tuple[Fact], ...]:
        """What choosing each option adds to an answer."""
        return tuple(((str(at), 1),) for at in self.options)

    @cached_property
    def _names(self) -> frozenset[str]:
        return frozenset(map(str, self.options))

    def accepts(self, answer: Answer) -> bool:
        if not all(name in self._names and on == 1 for name, on in answer.items()):
            return False
        uses = [use for name in answer for use in self.options[int(name)]]
        times = Counter(item for item, _ in uses)
        colours = dict(uses)
        return all(least <= times[item] <= most for item, (least, most) in self.primary.items()) and all(
            item in self.primary or times[item] == 1 or (colour is not None and colour == colours[item])
            for item, colour in uses
        )

    def accepts_all(self, answers: Sequence[Answer]) -> bool:
        if isinstance(answers, ChoiceTable) and answers.facts is self.facts and self._bulk_check:
            return self._bulk_check.accepts(answers.rows)
        return super().accepts_all(answers)

    @cached_property
    def _bulk_check(self) -> "_BulkCheck | None":
        padded = len(self.options) * max(map(len, self.options.values()), default=0)
        return _BulkCheck(self) if padded <= _MOST_PADDED_USES else None

    @cached_property
    def _lines(self) -> dict[int, str]:
        return {at: _written(option) for at, option in self.options.items()}

    def show(self, answer: Answer) -> Solution:
        chosen = tuple(sorted(map(int, answer)))
        return Solution("\n".join(map(self._lines.__getitem__, chosen)), options=chosen)

    def answer_in(self, solution: Solution) -> Answer:
        return dict.fromkeys(map(str, solution.options or ()), 1)

    def reasons(self, solvable: Callable[[Problem], bool]) -> Iterator[str]:
        offers = Counter(item for option in self.options.values() for item, _ in option)
        if short := [item for item, (least, _) in self.primary.items() if offers[item] < least]:
            yield f"too few options cover {listing(short)}"


def _written(option: Option) -> str:
    return " ".join(item if colour is None else f"{item}:{colour}" for item, colour in option)


class _BulkCheck:
    """The rules of `Cover.accepts`, for many answers at once.

    Each option is a row of item numbers, padded with a spare item. A last, empty one is NO_OPTION.
    """

    def __init__(self, cover: Cover) -> None:
        import numpy as np

        numbers = {item: at for at, item in enumerate((*cover.primary, *cover.secondary))}
        palette: dict[str | None, int] = {None: _UNCOLOURED}
        self._primary, self._spare = len(cover.primary), len(numbers)
        self._least, self._most = np.array(list(cover.primary.values()), np.int64).reshape(-1, 2).T
        shape = len(cover.options) + 1, max(map(len, cover.options.values()), default=1)
        self._items, self._colours = np.full(shape, self._spare, np.int32), np.zeros(shape, np.int32)
        for at, option in enumerate(cover.options.values()):
            self._items[at, : len(option)] = [numbers[item] for item, _ in option]
            self._colours[at, : len(option)] = [palette.setdefault(x, len(palette)) for _, x in option]
        self._has_colours = len(palette) > 1

    def accepts(self, chosen: Array) -> bool:
        if chosen.size and not NO_OPTION <= chosen.min() <= chosen.max() < len(self._items) - 1:
            return False
        step = 1 + _CELLS // (self._spare + 1 + chosen.shape[1] * self._items.shape[1])
        return all(self._accepts_some(chosen[at : at + step]) for at in range(0, len(chosen), step))

    def _accepts_some(self, chosen: Array) -> bool:
        import numpy as np

        rising = np.sort(chosen)
        if ((rising[:, 1:] == rising[:, :-1]) & (rising[:, 1:] != NO_OPTION)).any():
            return False
        # A slot is one item of one answer.
        width = self._spare + 1
        slots = self._items[chosen].reshape(len(chosen), -1) + width * np.arange(len(chosen))[:, None]
        times = np.bincount(slots.ravel(), minlength=width * len(chosen)).reshape(-1, width)
        covered = times[:, : self._primary]
        if (covered < self._least).any() or (covered > self._most).any():
            return False
        shared = times > 1
        shared[:, : self._primary] = shared[:, self._spare] = False
        if not self._has_colours:
            return not shared.any()
        sharing = shared.ravel()[slots]
        slots, colours = slots[sharing], self._colours[chosen].reshape(len(chosen), -1)[sharing]
        last_colour = np.zeros(times.size, np.int32)
        last_colour[slots] = colours
        return bool(((colours != _UNCOLOURED) & (colours == last_colour[slots])).all())
