"""What processes use: wall time, processor time and peak memory."""

import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

# The unit of `ru_maxrss`.
MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


class Usage(NamedTuple):
    seconds: float = 0
    cpu_seconds: float = 0
    peak_bytes: int = 0

    def then(self, later: "Usage") -> "Usage":
        return Usage(
            self.seconds + later.seconds,
            self.cpu_seconds + later.cpu_seconds,
            max(self.peak_bytes, later.peak_bytes),
        )


def processes_under(pid: int, with_itself: bool) -> list[Any]:
    import psutil

    try:
        top = psutil.Process(pid)
        return [*[top] * with_itself, *top.children(recursive=True)]
    except psutil.Error:
        return []


class Gauge:
    """Samples some processes as they run, which still tells something of those that are killed."""

    def __init__(self, processes: Callable[[], Iterable[Any]]) -> None:
        self._processes = processes
        self.cpu_seconds, self.peak_bytes = 0.0, 0

    def sample(self) -> None:
        import psutil

        cpu_seconds, resident = 0.0, 0
        for process in self._processes():
            with suppress(psutil.Error), process.oneshot():
                cpu_seconds += sum(process.cpu_times()[:4])  # its own, and its finished children's
                resident += process.memory_info().rss
        self.cpu_seconds = max(self.cpu_seconds, cpu_seconds)
        self.peak_bytes = max(self.peak_bytes, resident)


def own_peak_bytes() -> int:
    """Of this process. A worker is forked from its small keeper, so it inherits no larger peak."""
    if sys.platform == "win32":
        import psutil

        return int(psutil.Process().memory_info().peak_wset)
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * MAXRSS_BYTES
