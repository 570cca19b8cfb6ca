"""A long job as it runs: its deadline, its progress, and a result that grows, which a time-out keeps."""

import time
from math import inf
from typing import NamedTuple, Protocol

from toolkit.core.puzzle import sort_key
from toolkit.core.results import Result, Solution

_LONG_LIST = 10_000
_REPORTING_PER_RECEIVING = 2.5


class Progress(Protocol):
    """Told what a long job is doing, and how far it has got."""

    def __call__(self, status: str, done: float = 0, total: float | None = None) -> None: ...


def silent(status: str, done: float = 0, total: float | None = None) -> None:
    pass


_LONGEST_PREPARATION = 60  # seconds


class Deadline:
    """A time limit, or none. It can be paused for one-off work, such as building an index."""

    def __init__(self, seconds: float | None = None) -> None:
        self.restart(seconds)

    def restart(self, seconds: float | None) -> None:
        self.seconds = seconds
        self._end = inf if seconds is None else time.monotonic() + seconds
        self._paused = 0.0  # in the pauses that are over
        self._pause: tuple[float, float] | None = None  # when this one began, and the most that all may last

    @property
    def left(self) -> float:
        return self._end + self._time_paused() - time.monotonic()

    @property
    def has_passed(self) -> bool:
        return self.left <= 0

    def pause(self, most_in_all: float = inf) -> None:
        self.resume()
        self._pause = time.monotonic(), most_in_all

    def pause_while(self, is_preparing: bool) -> None:
        """Or a short limit would never let the one-off work finish."""
        if is_preparing:
            self.pause(_LONGEST_PREPARATION)
        else:
            self.resume()

    def resume(self) -> None:
        self._paused, self._pause = self._time_paused(), None

    def _time_paused(self) -> float:
        if self._pause is None:
            return self._paused
        start, most = self._pause
        return max(self._paused, min(self._paused + time.monotonic() - start, most))


class More(NamedTuple):
    """A result whose solutions add to those already sent. A bare `Result` replaces them."""

    result: Result


Update = Result | More


class Tally:
    """Puts a result together again from its updates."""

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
        return self.latest.changed(
            solutions=tuple(self._solutions if ranked else sorted(self._solutions, key=sort_key))
        )
