"""Run many tasks: here, on several local processes, or on a Dask cluster.

A task does its heavy work in a `Worker`. So a thread is enough to drive one, locally or on Dask,
and every limit holds in both places.
"""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from toolkit.core.errors import BackendError, PuzzleError, require_positive
from toolkit.runtime.worker import THIS_THREAD

Outcome = TypeVar("Outcome")
Submit = Callable[[Callable[[], Any]], Any]

_IN_FLIGHT_PER_WORKER = 8
_CONNECT_SECONDS = 5
_WAKE_SECONDS = 0.1  # on Windows, Ctrl-C cannot break into a wait for a lock


@dataclass(frozen=True)
class Pool:
    jobs: int = 1
    scheduler: str | None = None

    def __post_init__(self) -> None:
        require_positive("jobs", self.jobs, whole=True)

    def run(
        self, tasks: Iterable[Callable[[], Outcome]], ordered: bool = True
    ) -> Generator[Outcome, None, None]:
        """Each task's outcome, in the tasks' order or as they finish. Only a few are in flight at once."""
        if self.jobs == 1 and not self.scheduler:
            yield from (task() for task in tasks)
            return
        with _cluster(self.scheduler) if self.scheduler else _threads(self.jobs) as (submit, workers):
            waiting = iter(tasks)
            flying: list[Any] = []
            news = threading.Event()
            while True:
                for task in islice(waiting, _IN_FLIGHT_PER_WORKER * workers - len(flying)):
                    flying.append(future := submit(task))
                    future.add_done_callback(lambda _: news.set())
                if not flying:
                    return
                future = _first_done(flying[:1] if ordered else flying, news)
                flying.remove(future)
                yield future.result()


def _first_done(futures: list[Any], news: threading.Event) -> Any:
    while True:
        news.clear()
        for future in futures:
            if future.done():
                return future
        news.wait(_WAKE_SECONDS)


@contextmanager
def _threads(count: int) -> Iterator[tuple[Submit, int]]:
    from concurrent.futures import ThreadPoolExecutor

    over = threading.Event()
    executor = ThreadPoolExecutor(count, initializer=partial(setattr, THIS_THREAD, "cancelled", over.is_set))
    try:
        yield executor.submit, count
    finally:
        over.set()
        executor.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Submit, int]]:
    try:
        from distributed import Client
        from distributed.comm.addressing import resolve_address
    except ImportError:
        raise PuzzleError('a scheduler needs Dask: pip install ".[cluster]" in the clone') from None
    try:
        resolve_address(address)  # a Client that is given a malformed one hangs as it closes
        client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise PuzzleError(f"cannot reach the Dask scheduler at {address}: {_first_line(error)}") from None

    def submit(task: Callable[[], Any]) -> Any:
        # As one opaque callable, so that Dask does not search the arguments for keys.
        return client.submit(partial(_on_dask, task), pure=False)

    try:
        yield submit, max(2, sum(client.nthreads().values()))
    except (PuzzleError, BackendError):
        raise
    except Exception as error:
        raise BackendError(f"the Dask cluster failed: {type(error).__name__}: {_first_line(error)}") from None
    finally:
        client.close(timeout=1)


def _on_dask(task: Callable[[], Outcome]) -> Outcome:
    from distributed import get_worker

    dask_worker = get_worker()
    state = dask_worker.state.tasks[dask_worker.get_current_task()]
    THIS_THREAD.cancelled = lambda: state.state == "cancelled"
    return task()


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]
