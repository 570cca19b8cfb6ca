"""The package xcover: Knuth's dancing cells, compiled by Numba."""

import time
import warnings
from collections.abc import Iterator
from itertools import chain

import numpy as np

from toolkit.backends.session import Batches, BulkSession
from toolkit.core.answer_tables import NO_OPTION, ChoiceTable
from toolkit.formulas.exact_cover import NO_COLOUR, ExactCover

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # Numba's, while it compiles a part of xcover that we do not call
    from xcover import covers

_HOLDING_SECONDS = 0.01  # how long covers wait for others to be checked with


class XcoverSession(BulkSession):
    def __init__(self, formula: ExactCover, name: str, seed: int) -> None:
        self._formula = formula

    def batches(self, at_least: int | None = None) -> Batches:
        held: list[list[int]] = []
        sent, due = 0, 0.0
        for chosen in self._covers():
            held.append(chosen)
            if len(held) > sent // 4 or time.perf_counter() > due:
                yield self._table(held)
                held, sent, due = [], sent + len(held), time.perf_counter() + _HOLDING_SECONDS
        if held:
            yield self._table(held)

    def _covers(self) -> Iterator[list[int]]:
        formula = self._formula
        # xcover fails on the smallest covers, so it also gets two items that one more option covers.
        padding = ["a", "b"]
        options = [
            [str(item) if colour == NO_COLOUR else f"{item}:{colour}" for item, colour in option]
            for option in formula.options
        ]
        items = list(map(str, range(formula.items)))
        primary, secondary = padding + items[: formula.primary], items[formula.primary :]
        found: Iterator[list[int]] = covers([*options, padding], primary, secondary, colored=True)
        return found

    def _table(self, held: list[list[int]]) -> ChoiceTable:
        lengths = np.fromiter(map(len, held), np.intp)
        rows = np.full((len(held), lengths.max()), NO_OPTION)
        rows[np.arange(rows.shape[1]) < lengths[:, None]] = np.fromiter(chain.from_iterable(held), np.intp)
        rows[rows == len(self._formula.options)] = NO_OPTION
        return ChoiceTable(rows, self._formula.facts)
