"""How a result travels while it grows, so that a time-out keeps what was found."""

import time
from dataclasses import replace
from typing import NamedTuple

from toolkit.core.puzzle import sort_key
from toolkit.core.results import Result, Solution

_LONG_LIST = 10_000
_REPORTING_PER_RECEIVING = 2.5


class More(NamedTuple):
    """A result whose solutions add to those already sent. A bare `Result` replaces them."""

    result: Result


Update = Result | More


class Tally:
    def __init__(self, latest: Result) -> None:
        self.latest = latest
        self._solutions: list[Solution] = []
        self._start = time.thread_time()

    def add(self, update: Update) -> None:
        if isinstance(update, More):
            update = update.result
        else:
            self._solutions.clear()
        self._solutions += update.solutions
        self.latest = update

    def time_to_report(self) -> float:
        """Seconds to sort and print the solutions, gauged by the work of receiving them from a worker."""
        if len(self._solutions) < _LONG_LIST:
            return 0
        return _REPORTING_PER_RECEIVING * (time.thread_time() - self._start)

    def result(self) -> Result:
        ranked = self.latest.verdict == "ranked"
        return replace(
            self.latest, solutions=tuple(self._solutions if ranked else sorted(self._solutions, key=sort_key))
        )
