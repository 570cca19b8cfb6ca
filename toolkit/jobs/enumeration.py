"""One problem's verdict: encode it, find its optimum if it has a goal, and enumerate checked models."""

import time
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import Any

from toolkit.backends.defaults import default_backend
from toolkit.backends.session import Session
from toolkit.backends.table import USUAL, Backend, backend_named
from toolkit.core.errors import Undecided, Unsupported, WrongAnswer
from toolkit.core.progress import More, Tally, Update
from toolkit.core.puzzle import Problem
from toolkit.core.results import Answer, Result, Solution, verdict_for
from toolkit.core.settings import Settings
from toolkit.encodings.table import Encoding, encodings_for

_REPORT_SECONDS = 0.02
_REPORT_EACH_UP_TO = 100
_GREEDY_STEPS = 8


def choose_encoding(problem: Problem, settings: Settings) -> tuple[Encoding, Backend | None]:
    encodings = encodings_for(problem, settings.encoding)
    if settings.backend is None:
        return encodings[0], None
    backend = backend_named(settings.backend)
    for encoding in encodings:
        if encoding.makes in backend.takes:
            return encoding, backend
    others = [encoding.name for encoding in encodings_for(problem) if encoding.makes in backend.takes]
    if others:
        raise Unsupported(f"{backend.name} cannot take the encoding {settings.encoding}; use {others[0]}")
    raise Unsupported(f"{backend.name} cannot take a {problem.kind}; it solves alphametics and grids")


class Enumeration:
    def __init__(self, problem: Problem, settings: Settings) -> None:
        self._problem = problem
        self._settings = replace(settings, wanted=None) if problem.asks else settings
        self.result = problem.blank_result()

    def updates(self) -> Iterator[Update]:
        """Each update is what to report if time runs out just then."""
        problem, settings = self._problem, self._settings
        encoding, backend = choose_encoding(problem, settings)
        (backend or USUAL[encoding.makes]).load()  # importing a solver is start-up, and is not timed
        self._start = time.perf_counter()
        yield self._change(encoding=encoding.name, backend=settings.backend)
        prune = settings.prune and not (backend and backend.prunes_itself)
        formula = encoding.formula(problem.pruned() if prune else problem, settings)
        if backend is None:
            backend, why = default_backend(formula, settings.wanted)
            self._change(notes=self.result.notes + ((why,) if why else ()))
        self._solver = backend.name
        with closing(backend.open(formula, settings.seed)) as session:
            encoded = time.perf_counter()
            yield self._change(
                backend=backend.name, stats={**formula.size(), "encode_seconds": encoded - self._start}
            )
            try:
                if problem.goal:
                    yield from self._optimise(session, formula.best_possible())
                if not self.result.complete:
                    yield from self._enumerate(session)
            except Undecided as stop:
                self._change(timed_out=True, notes=(*self.result.notes, str(stop)))
            stats = {**self.result.stats, **session.stats(), "solve_seconds": time.perf_counter() - encoded}
        yield More(self._change(stats=stats))

    def _change(self, **changes: Any) -> Result:
        self.result = replace(self.result, solutions=(), seconds=time.perf_counter() - self._start, **changes)
        return self.result

    def _check(self, answer: Answer, at_least: int | None, at_most: int | None) -> int:
        """The answer's score, once it is known to be a solution that the solver was free to give."""
        self._problem.require(answer, self._solver)
        if not self._problem.goal:
            return 0
        score = self._problem.score(self._problem.value(answer))
        if (at_least is not None and score < at_least) or (at_most is not None and score > at_most):
            raise WrongAnswer(
                f"{self._solver} gave a model that contradicts a bound, or its own earlier UNSAT"
            )
        return score

    def _optimise(self, session: Session, ceiling: int) -> Iterator[Update]:
        """Ask for any improvement a few times, which is mostly enough, and then bisect."""
        best: int | None = None
        steps = 0
        while best is None or best < ceiling:
            steps += 1
            bound = (
                None if best is None else best + 1 if steps <= _GREEDY_STEPS else (best + ceiling + 1) // 2
            )
            with closing(session.models(bound)) as models:
                answer = next(models, None)
            if answer is not None:
                best = self._check(answer, bound, ceiling)
                shown = () if self._settings.listed == 0 else (self._problem.show(answer),)
                yield replace(self._change(count=1, best=self._problem.value(answer)), solutions=shown)
            elif bound is None:
                self._change(verdict="none", complete=True)
                return
            else:
                ceiling = bound - 1
        yield More(self._change(value=self.result.best, best=None))

    def _enumerate(self, session: Session) -> Iterator[Update]:
        wanted, listed = self._settings.wanted, self._settings.listed
        optimum = None if self.result.value is None else self._problem.score(self.result.value)
        count, reported = 0, time.perf_counter()
        fresh: list[Solution] = []
        values: set[int | str] = set()

        def report(complete: bool) -> Update:
            if self._problem.asks:
                self._change(values=tuple(sorted(values, key=Fraction)))
            result = self._change(count=count, complete=complete, verdict=verdict_for(count, complete))
            result = replace(result, solutions=tuple(fresh))
            fresh.clear()
            return result if count == 1 and result.solutions else More(result)

        with closing(session.models(optimum)) as models:
            for count, answer in enumerate(islice(models, wanted), 1):
                self._check(answer, optimum, optimum)
                if self._problem.asks:
                    values.add(self._problem.asked(answer))
                if listed is None or count <= listed:
                    fresh.append(self._problem.show(answer))
                if count <= _REPORT_EACH_UP_TO or time.perf_counter() - reported > _REPORT_SECONDS:
                    yield report(complete=False)
                    reported = time.perf_counter()
        if optimum is not None and not count:
            raise WrongAnswer(f"{self._solver} said UNSAT of a formula that it had solved")
        yield report(complete=count != wanted)


def settle(problem: Problem, settings: Settings) -> Result:
    """Solve in this process, to the end. Raises TimeoutError if the solver gives up."""
    tally = Tally(problem.blank_result())
    for update in Enumeration(problem, settings).updates():
        tally.add(update)
    if tally.latest.timed_out:
        raise TimeoutError(tally.latest.notes[-1])
    return tally.result()


def explanations(problem: Problem) -> Iterator[str]:
    """Why the problem has no solution, ever more exactly."""
    with suppress(TimeoutError):
        yield from problem.reasons(lambda part: settle(part, Settings(wanted=1)).count > 0)
