"""One timed run, in a process of its own.

A built-in solver runs in that worker, so its figures and limits are the worker's, which the owner watches.
An outside solver's are those of its own process, which the worker watches.
"""

import platform
import time
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from toolkit.backends.external import Program
from toolkit.backends.registry import backend_named, runs_a_program
from toolkit.backends.session import Session
from toolkit.core import limits
from toolkit.core.errors import (
    BackendError,
    FaultyEncoding,
    NotInstalled,
    PuzzleError,
    Unsupported,
    WrongAnswer,
)
from toolkit.core.own_encoding import OwnEncoding
from toolkit.core.progress import Deadline, Tally
from toolkit.core.results import Result
from toolkit.core.settings import Settings
from toolkit.inputs.sources import Source, load
from toolkit.jobs.compare.cross_check import findings_in
from toolkit.jobs.compare.foreign_cnf import CnfFile
from toolkit.jobs.compare.proofs import Judgement, judged
from toolkit.jobs.compare.results import Finished, Run, Status
from toolkit.jobs.enumeration import Enumeration, settle
from toolkit.jobs.planning import choose_encoding
from toolkit.jobs.reading import read_source
from toolkit.jobs.solve import combined
from toolkit.runtime.programs import Budget
from toolkit.runtime.usage import Gauge, Usage, own_peak_bytes
from toolkit.runtime.worker import Worker

_START_UP_SECONDS = 120
_CHECKING_PER_LIMIT, _LEAST_CHECKING_SECONDS = 10, 60
_FAILURES: dict[type[Exception], Status] = {
    TimeoutError: "timeout",
    MemoryError: "memout",
    WrongAnswer: "wrong",
    BackendError: "error",
    NotInstalled: "error",
    FaultyEncoding: "error",
    PuzzleError: "unsupported",
}


class Trial(NamedTuple):
    """All that a worker needs for one run."""

    run: Run
    source: Source | CnfFile
    settings: Settings
    megabytes: float
    checker: tuple[str, ...] | None = None  # if proofs are checked, any outside checker's command

    @property
    def timeout(self) -> float:
        assert self.settings.timeout
        return self.settings.timeout

    def failed(self, error: Exception, used: Usage) -> Finished:
        status = next(status for kind, status in _FAILURES.items() if isinstance(error, kind))
        run = replace(self.run, status=status, detail=str(error) or f"past the {status} limit")
        if used.peak_bytes:
            run = replace(run, cpu_seconds=used.cpu_seconds, peak_megabytes=used.peak_bytes / limits.MEGABYTE)
        return Finished(replace(run, seconds=self.timeout if status == "timeout" else None))


def timed_run(trial: Trial) -> Finished:
    trial = trial._replace(run=replace(trial.run, host=platform.node()))
    worker, deadline = Worker(), Deadline(trial.timeout)
    gauge, is_inside = Gauge(worker.processes), not runs_a_program(trial.settings.backend)
    finished, cpu_at_start = None, None

    def watch() -> None:
        if is_inside and finished is None:
            gauge.sample()
            if gauge.peak_bytes > trial.megabytes * limits.MEGABYTE:
                raise MemoryError

    try:
        for item in worker.run(_measure, trial, deadline=deadline, start_up=_START_UP_SECONDS, watch=watch):
            if isinstance(item, Finished):  # which comes again if its proofs are checked
                finished = item
                deadline.restart(max(_CHECKING_PER_LIMIT * trial.timeout, _LEAST_CHECKING_SECONDS))
            elif item.is_running:
                cpu_at_start = item.cpu_seconds
                deadline.resume()
            else:
                deadline.pause()
    except tuple(_FAILURES) as error:
        if finished:
            why = str(error) or "it ran out of time or memory"
            return finished._replace(run=replace(finished.run, detail=f"checking the proof failed: {why}"))
        cpu_seconds = 0 if cpu_at_start is None else max(gauge.cpu_seconds - cpu_at_start, 0)
        return trial.failed(error, Usage(0, cpu_seconds, gauge.peak_bytes))
    finally:
        worker.stop()
    assert finished
    return finished


class _Clock(NamedTuple):
    """Tells the owner whether the time limit runs."""

    is_running: bool
    cpu_seconds: float = 0


def _measure(trial: Trial) -> Iterator[_Clock | Finished]:
    _warm_up(trial.settings)
    bench = _Bench(trial)
    try:
        if isinstance(trial.source, CnfFile):
            result = yield from bench.timed(enumeration_of(trial.source, trial.settings))
        else:
            puzzle, results = read_source(trial.source), []
            choose_encoding(puzzle.problems()[0], trial.settings)  # which imports it
            for problem in puzzle.problems():
                results.append((yield from bench.timed(Enumeration(problem, trial.settings))))
            result = combined(puzzle, results)
        finished = bench.finished(result)
    except tuple(_FAILURES) as error:
        yield trial.failed(error, bench.used)
        return
    yield finished
    if finished.run.proof and trial.checker is not None:
        yield _with_proof(finished, bench.judgement(trial.checker))


def _warm_up(settings: Settings) -> None:
    """Import the solver and compile what it needs, so that neither is timed."""
    if settings.backend:
        backend_named(settings.backend).load().warm_up()
    if not runs_a_program(settings.backend):
        with suppress(Unsupported):
            settle(read_source(load("AB + BA = CC")).problems()[0], replace(settings, encoding=None))
    if isinstance(settings.encoding, OwnEncoding):
        from toolkit.encodings import own

        own.load(settings.encoding)


def enumeration_of(file: CnfFile, settings: Settings) -> Enumeration:
    problem, backend = file.read(), backend_named(str(settings.backend))
    return Enumeration(problem, settings, (problem.encoding(only_counts=not backend.lists), backend))


class _Bench:
    """Adds up what encoding and solving use, over a puzzle's problems. Checking models is not counted."""

    def __init__(self, trial: Trial) -> None:
        self._trial, self._is_inside = trial, not runs_a_program(trial.settings.backend)
        self._budget = Budget(trial.timeout, trial.megabytes * limits.MEGABYTE)
        self._encode_seconds = 0.0
        self._sessions: list[Session] = []

    @property
    def used(self) -> Usage:
        return self._budget.used

    def timed(self, enumeration: Enumeration) -> Generator[_Clock, None, Result]:
        yield _Clock(True, time.process_time())
        tally, start, session = Tally(enumeration.result), time.process_time(), None
        try:
            for update in enumeration.updates():
                tally.add(update)
                if session is None and (session := enumeration.session):
                    self._prepare(session, tally.latest.stats["encode_seconds"], time.process_time() - start)
                    if not self._is_inside:
                        yield _Clock(False)
        finally:
            if self._is_inside:
                stats, checking = tally.latest.stats, enumeration.checking_seconds
                seconds = stats.get("encode_seconds", 0) + stats.get("solve_seconds", checking) - checking
                cpu_seconds = max(time.process_time() - start - checking, 0)
                self._budget.used = self.used.then(Usage(seconds, cpu_seconds, own_peak_bytes()))
        if tally.latest.timed_out:
            raise TimeoutError(tally.latest.notes[-1])
        self._budget.require(Usage(peak_bytes=self.used.peak_bytes))
        return tally.result()

    def _prepare(self, session: Session, encode_seconds: float, cpu_seconds: float) -> None:
        session.keeps_refutations = self._trial.checker is not None
        self._sessions.append(session)
        if isinstance(session, Program):
            session.budget = self._budget
            if isinstance(self._trial.source, CnfFile):  # which needs no encoding
                return
            self._budget.used = self.used.then(Usage(encode_seconds, cpu_seconds))
        self._encode_seconds += encode_seconds

    def finished(self, result: Result) -> Finished:
        findings, solve_seconds = findings_in(result), self.used.seconds - self._encode_seconds
        run = replace(
            self._trial.run,
            verdict=result.verdict,
            count=result.count,
            seconds=self._encode_seconds + solve_seconds,
            encode_seconds=self._encode_seconds,
            solve_seconds=solve_seconds,
            cpu_seconds=self.used.cpu_seconds,
            peak_megabytes=self.used.peak_bytes / limits.MEGABYTE,
            variables=_whole(result.stats.get("variables")),
            clauses=_whole(result.stats.get("clauses")),
            conflicts=_whole(result.stats.get("conflicts")),
            proof="unchecked" if any(each.rests_on_unsat for each in findings) else None,
        )
        return Finished(run, findings)

    def judgement(self, checker: tuple[str, ...]) -> Judgement:
        if not all(session.gives_proofs for session in self._sessions):
            advice = "; if it can write DRAT, put {proof} in its command"
            is_outside = self._trial.run.backend.startswith("exec:")
            return Judgement("unchecked", f"it gives no proof{advice * is_outside}")
        try:
            return judged((each for session in self._sessions for each in session.refutations()), checker)
        except WrongAnswer as error:
            return Judgement("invalid", str(error))


def _whole(figure: float | None) -> int | None:
    return None if figure is None else int(figure)


def _with_proof(finished: Finished, judgement: Judgement) -> Finished:
    run = replace(finished.run, proof=judgement.status, detail=judgement.reason)
    if judgement.status == "invalid":
        return Finished(replace(run, status="wrong", detail=f"its proof is invalid: {judgement.reason}"))
    return finished._replace(run=run)
