"""A reusable process that runs jobs under limits, and is killed when one is reached.

It is normally started with `subprocess`, as a `multiprocessing` child cannot be started from inside a pool
or a Dask worker. A job is a module-level generator function, and its items stream back.
"""

import atexit
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from multiprocessing.connection import Pipe
from typing import Any, TypeVar

from toolkit.core import limits
from toolkit.core.errors import BackendError
from toolkit.runtime.keeper import DONE, ITEM, keep

Item = TypeVar("Item")

_BOOT = (
    "import sys; channel, lifeline, scratch, *sys.path[:] = sys.argv[1:]; "
    "from toolkit.runtime.keeper import keep; keep(int(channel), int(lifeline), scratch)"
)
_POLL_SECONDS = 0.05
# Without this allowance, each time-out would eat into the next job's time, as its worker is new.
_START_UP_SECONDS = 0.3


class Cancelled(Exception):
    """Whoever asked for this task no longer wants it."""


class _Thread(threading.local):
    cancelled: Callable[[], bool] = staticmethod(lambda: False)


THIS_THREAD = _Thread()


def _spawn(channel: int, lifeline: int, scratch: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _BOOT, str(channel), str(lifeline), scratch, *sys.path],
        pass_fds=(channel, lifeline),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # Ctrl-C reaches only the owner, which then stops this
    )


class _Fork:
    """What `_spawn` gives, as a copy of this process, which has its imports done already."""

    def __init__(self, channel: int, lifeline: int, scratch: str) -> None:
        self._exit_code: int | None = None
        self.pid = os.fork()
        if self.pid == 0:
            try:
                os.setsid()
                signal.signal(signal.SIGTERM, signal.SIG_DFL)
                nowhere = os.open(os.devnull, os.O_RDWR)
                for descriptor in {*map(int, os.listdir("/dev/fd"))} - {channel, lifeline}:
                    os.dup2(nowhere, descriptor)
                keep(channel, lifeline, scratch)
            finally:
                os._exit(1)

    def wait(self) -> int:
        if self._exit_code is None:
            self._exit_code = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        return self._exit_code


class Worker:
    def __init__(self, forked: bool = False) -> None:
        if not hasattr(os, "fork"):
            raise BackendError("this needs Linux or macOS; on Windows, use WSL")
        self.surroundings = _surroundings()
        self._channel, theirs = Pipe()
        waited_on, self._lifeline = os.pipe()
        scratch = os.path.join(tempfile.gettempdir(), f"puzzlesat-{os.urandom(8).hex()}")
        try:
            self._keeper = (_Fork if forked else _spawn)(theirs.fileno(), waited_on, scratch)
        finally:
            theirs.close()
            os.close(waited_on)

    @property
    def alive(self) -> bool:
        return not self._channel.closed

    def run(
        self,
        job: Callable[..., Iterable[Item]],
        *arguments: Any,
        seconds: float | None = None,
        megabytes: float | None = None,
        start_up: float = 0,
        reserve: Callable[[], float] = lambda: 0,
    ) -> Generator[Item, None, None]:
        """Stream the job's items. Raises TimeoutError or MemoryError at a limit.

        The wait for the first item does not count, up to `start_up` seconds. `reserve` tells how
        many of the seconds the caller will need afterwards, for the items that it has so far.
        """
        deadline = inf if seconds is None else time.monotonic() + start_up + seconds
        next_weighing = 0.0
        try:
            self._channel.send((job, arguments))
            while True:
                now = time.monotonic()
                if now + reserve() >= deadline:
                    raise TimeoutError
                if THIS_THREAD.cancelled():
                    raise Cancelled
                if megabytes is not None and now >= next_weighing:
                    next_weighing = now + _POLL_SECONDS
                    if self._resident_bytes() > megabytes * limits.MEGABYTE:
                        raise MemoryError
                if self._channel.poll(min(_POLL_SECONDS, deadline - now)):
                    tag, payload = self._channel.recv()
                    if tag != ITEM:
                        break
                    if start_up and seconds is not None:
                        deadline, start_up = min(deadline, time.monotonic() + seconds), 0
                    yield payload
        except (EOFError, ConnectionError):
            cause = signal.strsignal(number) if (number := self.stop()) > 0 else "it exited"
            raise BackendError(f"the solver's process died: {cause}") from None
        except BaseException:
            self.stop()
            raise
        if tag != DONE:
            raise payload

    def _resident_bytes(self) -> int:
        import psutil

        total = 0
        with suppress(psutil.Error):
            for process in psutil.Process(self._keeper.pid).children(recursive=True):
                total += process.memory_info().rss
        return total

    def stop(self) -> int:
        """End it and all that it started. Returns the signal that the job's process died of."""
        if self.alive:
            with suppress(OSError):
                os.write(self._lifeline, b"x")
            os.close(self._lifeline)
            self._channel.close()
        return self._keeper.wait()


_idle: list[Worker] = []
if hasattr(os, "fork"):
    os.register_at_fork(after_in_child=_idle.clear)


def _surroundings() -> object:
    """A worker is reused only while it would find the same files and programs as its owner."""
    return os.getcwd(), dict(os.environ), list(sys.path)


def fork_one() -> None:
    """Have a worker ready in half the time. Only for a program of ours that has started no thread."""
    _idle.append(Worker(forked=True))


@contextmanager
def borrowed() -> Iterator[Worker]:
    try:
        worker = _idle.pop()
    except IndexError:
        worker = Worker()
    if worker.surroundings != _surroundings():
        worker.stop()
        worker = Worker()
    try:
        yield worker
    finally:
        if worker.alive:
            _idle.append(worker)


@atexit.register
def stop_idle() -> None:
    while _idle:
        _idle.pop().stop()


def stream(
    job: Callable[..., Iterable[Item]],
    *arguments: Any,
    seconds: float | None = None,
    isolated: bool = True,
    reserve: Callable[[], float] = lambda: 0,
) -> Generator[Item, None, None]:
    """Run a job in a worker, or right here if it has no time limit and need not be isolated."""
    if seconds is None and not isolated:
        yield from job(*arguments)
        return
    with borrowed() as worker:
        yield from worker.run(job, *arguments, seconds=seconds, start_up=_START_UP_SECONDS, reserve=reserve)


def call(
    function: Callable[..., Item], *arguments: Any, seconds: float | None = None, isolated: bool = True
) -> Item:
    """`stream`, for a function with one result."""
    results: list[Item] = list(stream(_once, function, *arguments, seconds=seconds, isolated=isolated))
    return results[0]


def _once(function: Callable[..., Item], *arguments: Any) -> Iterator[Item]:
    yield function(*arguments)
