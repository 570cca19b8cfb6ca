"""One timed run, in a process of its own."""

import platform
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from toolkit.backends.search.compiling import ACCELERATOR
from toolkit.core.errors import BackendError, PuzzleError, WrongAnswer
from toolkit.core.results import Result
from toolkit.core.settings import Settings
from toolkit.inputs.sources import Source, load
from toolkit.jobs.compare.records import Run, Status
from toolkit.jobs.enumeration import settle
from toolkit.jobs.solve import combined
from toolkit.runtime.worker import Worker

_START_UP_SECONDS = 120
_FAILURES: dict[type[Exception], Status] = {
    TimeoutError: "timeout",
    MemoryError: "memout",
    WrongAnswer: "wrong",
    BackendError: "error",
    PuzzleError: "unsupported",
}


def timed_run(run: Run, source: Source, settings: Settings, megabytes: float) -> tuple[Run, Result | None]:
    """The finished record, and the result for cross-checking."""
    run = replace(run, host=platform.node())
    worker = Worker()
    job = worker.run(
        _measure, source, settings, seconds=settings.timeout, start_up=_START_UP_SECONDS, megabytes=megabytes
    )
    try:
        _, result = job
    except tuple(_FAILURES) as error:
        status = next(status for kind, status in _FAILURES.items() if isinstance(error, kind))
        seconds = settings.timeout if status == "timeout" else None
        return replace(
            run, status=status, seconds=seconds, detail=str(error) or f"past the {status} limit"
        ), None
    finally:
        worker.stop()
    assert result is not None
    figures = ("encode_seconds", "solve_seconds", "variables", "clauses", "conflicts")
    measured: dict[str, Any] = {name: result.stats.get(name) for name in figures}
    return replace(
        run, verdict=result.verdict, count=result.count, seconds=result.seconds, **measured
    ), result


def warm_up(settings: Settings) -> None:
    """Import the solver and compile what it needs, so that neither is timed."""
    ACCELERATOR.lose_patience()
    if not settings.runs_a_program:
        settle(load("AB + BA = CC").read().problems()[0], replace(settings, encoding=None, wanted=2))


def _measure(source: Source, settings: Settings) -> Iterator[Result | None]:
    warm_up(settings)
    puzzle = source.read()
    yield None  # the clock starts
    start = time.perf_counter()
    results = [settle(problem, settings) for problem in puzzle.problems()]
    seconds = time.perf_counter() - start
    yield replace(combined(puzzle, results), seconds=seconds)
