"""A reusable process that runs jobs under limits, and is killed when one is reached.

It is normally started with `subprocess`, as a `multiprocessing` child cannot be started from inside a pool
or a Dask worker. A job is a module-level generator function, and its items stream back.
"""

import atexit
import os
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import Pipe
from typing import Any, TypeVar

from toolkit.core.errors import BackendError
from toolkit.core.progress import Deadline
from toolkit.runtime.serving import DONE, ITEM, crash_of

if sys.platform == "win32":
    from toolkit.runtime.windows import START_UP_SECONDS, ProcessTree
else:
    from toolkit.runtime.posix import START_UP_SECONDS, ProcessTree

Item = TypeVar("Item")

_POLL_SECONDS = 0.05


class Cancelled(Exception):
    """Whoever asked for this task no longer wants it."""


class _Thread(threading.local):
    cancelled: Callable[[], bool] = staticmethod(lambda: False)


THIS_THREAD = _Thread()


class Worker:
    def __init__(self, forked: bool = False) -> None:
        self.surroundings = _surroundings()
        self._exit_code = 0
        self._channel, theirs = Pipe()
        with theirs:
            self._processes = ProcessTree(theirs.fileno(), forked)

    @property
    def alive(self) -> bool:
        return not self._channel.closed

    def processes(self) -> list[Any]:
        """Those that work on the job, as psutil has them."""
        return self._processes.members()

    def run(
        self,
        job: Callable[..., Iterable[Item]],
        *arguments: Any,
        deadline: Deadline,
        watch: Callable[[], None] | None = None,
        start_up: float = 0,
        reserve: Callable[[], float] = lambda: 0,
    ) -> Generator[Item, None, None]:
        """Stream the job's items. Raises TimeoutError at the deadline. `watch` is called as it runs.

        The wait for the first item does not count, up to `start_up` seconds. `reserve` tells how
        many of the seconds the caller will need afterwards, for the items that it has so far.
        """
        deadline.pause(start_up)
        is_starting = True
        next_watch = 0.0
        try:
            self._channel.send((job, arguments))
            while True:
                now = time.monotonic()
                if deadline.left <= reserve():
                    raise TimeoutError
                if THIS_THREAD.cancelled():
                    raise Cancelled
                if watch and now >= next_watch:
                    next_watch = now + _POLL_SECONDS
                    watch()
                if self._channel.poll(max(0, min(_POLL_SECONDS, deadline.left))):
                    tag, payload = self._channel.recv()
                    if tag != ITEM:
                        break
                    if is_starting:
                        deadline.resume()
                        is_starting = False
                    yield payload
        except (EOFError, ConnectionError):
            cause = crash_of(self.stop()) or "it exited"
            raise BackendError(f"the solver's process died: {cause}") from None
        except BaseException:
            self.stop()
            raise
        if tag != DONE:
            raise payload

    def stop(self) -> int:
        """End it and all that it started. Returns the exit code of the job's process."""
        if self.alive:
            self._channel.close()
            self._exit_code = self._processes.end()
        return self._exit_code


_idle: list[Worker] = []
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_idle.clear)


def _surroundings() -> object:
    """A worker is reused only while it would find the same files and programs as its owner."""
    return os.getcwd(), dict(os.environ), list(sys.path)


def fork_one() -> None:
    """Have a worker ready early, and where there is `fork` in half the time.

    Only for a program of ours that has started no thread.
    """
    _idle.append(Worker(forked=True))


@contextmanager
def _borrowed() -> Iterator[Worker]:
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
    deadline: Deadline,
    isolated: bool = True,
    reserve: Callable[[], float] = lambda: 0,
) -> Generator[Item, None, None]:
    """Run a job in a worker, or right here if it has no time limit and need not be isolated."""
    if deadline.seconds is None and not isolated:
        yield from job(*arguments)
        return
    with _borrowed() as worker:
        yield from worker.run(job, *arguments, deadline=deadline, start_up=START_UP_SECONDS, reserve=reserve)


def call(
    function: Callable[..., Item], *arguments: Any, seconds: float | None = None, isolated: bool = True
) -> Item:
    """`stream`, for a function with one result."""
    results: list[Item] = list(
        stream(_once, function, *arguments, deadline=Deadline(seconds), isolated=isolated)
    )
    return results[0]


def _once(function: Callable[..., Item], *arguments: Any) -> Iterator[Item]:
    yield function(*arguments)
