"""One timed run, in a process of its own, and the machine and versions that it is timed on."""

import os
import platform
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from toolkit.backends.registry import BACKENDS, backend_named, runs_a_program
from toolkit.core.errors import BackendError, PuzzleError, Unsupported, WrongAnswer
from toolkit.core.progress import Deadline
from toolkit.core.results import Result
from toolkit.core.settings import Settings
from toolkit.inputs.sources import Source, load
from toolkit.jobs.compare.cross_check import findings_in
from toolkit.jobs.compare.foreign_cnf import CnfFile
from toolkit.jobs.compare.results import FIGURES, Finished, Run, Status
from toolkit.jobs.enumeration import Enumeration, settle
from toolkit.jobs.list_backends import backend_infos
from toolkit.jobs.planning import choose_encoding
from toolkit.jobs.reading import read_source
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


_ACCELERATORS = ("numpy", "numba")


def timed_run(run: Run, source: Source | CnfFile, settings: Settings, megabytes: float) -> Finished:
    run = replace(run, host=platform.node())
    worker = Worker()
    seconds = settings.timeout
    try:
        _, finished = worker.run(
            _measure,
            run,
            source,
            settings,
            deadline=Deadline(seconds),
            start_up=_START_UP_SECONDS,
            megabytes=megabytes,
        )
    except tuple(_FAILURES) as error:
        status = next(status for kind, status in _FAILURES.items() if isinstance(error, kind))
        detail = str(error) or f"past the {status} limit"
        return Finished(
            replace(run, status=status, seconds=seconds if status == "timeout" else None, detail=detail)
        )
    finally:
        worker.stop()
    assert finished is not None
    return finished


def _warm_up(settings: Settings) -> None:
    """Import the solver and compile what it needs, so that neither is timed."""
    if settings.backend:
        backend_named(settings.backend).load().warm_up()
    if not runs_a_program(settings.backend):
        with suppress(Unsupported):
            settle(read_source(load("AB + BA = CC")).problems()[0], replace(settings, encoding=None))


def enumeration_of(file: CnfFile, settings: Settings) -> Enumeration:
    problem, backend = file.read(), backend_named(str(settings.backend))
    return Enumeration(problem, settings, (problem.encoding(only_counts=not backend.lists), backend))


def _without_checking(result: Result, seconds: float) -> Result:
    """To check a model against every clause can take longer than to find it, so that is not timed."""
    stats = {**result.stats, "solve_seconds": result.stats["solve_seconds"] - seconds}
    return replace(result, seconds=result.seconds - seconds, stats=stats)


def _measure(run: Run, source: Source | CnfFile, settings: Settings) -> Iterator[Finished | None]:
    """The first item starts the clock."""
    _warm_up(settings)
    if isinstance(source, CnfFile):
        enumeration = enumeration_of(source, settings)
        yield None
        result = _without_checking(enumeration.finish(), enumeration.checking_seconds)
    else:
        puzzle = read_source(source)
        choose_encoding(puzzle.problems()[0], settings)  # which imports it
        yield None
        start = time.perf_counter()
        results = [settle(problem, settings) for problem in puzzle.problems()]
        seconds = time.perf_counter() - start
        result = replace(combined(puzzle, results), seconds=seconds)
    figures: dict[str, Any] = {name: result.stats.get(name) for name in FIGURES}
    run = replace(run, verdict=result.verdict, count=result.count, seconds=result.seconds, **figures)
    yield Finished(run, findings_in(result))


def machine() -> dict[str, Any]:
    import psutil

    processor = platform.machine()
    with suppress(OSError, StopIteration):
        lines = Path("/proc/cpuinfo").read_text("utf-8").splitlines()
        processor = next(line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return {
        "host": platform.node(),
        "system": platform.platform(),
        "processor": processor,
        "cores": os.cpu_count(),
        "memory_mb": psutil.virtual_memory().total >> 20,
    }


def versions(backends: Iterable[str]) -> dict[str, str | None]:
    found: dict[str, str | None] = {"python": platform.python_version()}
    for name in dict.fromkeys((*(backend.distribution for backend in BACKENDS.values()), *_ACCELERATORS)):
        with suppress(PackageNotFoundError):
            found[name] = version(name)
    if programs := sorted(name for name in backends if backend_named(name).is_program):
        known = {info.name: info.version for info in backend_infos()}
        found |= {name: known.get(name) for name in programs}
    return found
