"""One problem's verdict: encode it, find its optimum if it has a goal, and enumerate checked models."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from toolkit.backends.registry import Backend, Formula
from toolkit.backends.search.solver import quick_solutions
from toolkit.backends.session import Batches, Session
from toolkit.core.errors import Undecided, WrongAnswer
from toolkit.core.progress import More, Tally, Update
from toolkit.core.puzzle import Problem
from toolkit.core.results import Answer, Result, Solution, verdict_for
from toolkit.core.settings import Settings
from toolkit.formulas.cnf import Cnf
from toolkit.formulas.integer.terms import Arithmetic
from toolkit.jobs.planning import AnyEncoding, choose_encoding, plan_for
from toolkit.jobs.repeats import RepeatCheck

_REPORT_SECONDS = 0.02
_REPORT_EACH_UP_TO = 100
_SEARCHING_PER_REPORTING = 10  # a report goes over all that is found so far, so they grow rarer
_LARGEST_PIECE = 8192
_GREEDY_STEPS = 8


class Enumeration:
    """`chosen` is the encoding and the backend for a problem that is of no kind, such as anyone's CNF."""

    def __init__(
        self, problem: Problem, settings: Settings, chosen: tuple[AnyEncoding, Backend] | None = None
    ) -> None:
        self._problem, self._chosen = problem, chosen
        self.checking_seconds = 0.0  # of the result's, those spent on the models and not on finding them
        self._asks = problem.asks and settings.wanted != 1  # 1 only wants to know that there is a solution
        needs_all = self._asks or (problem.counts and settings.wanted != 1)
        self._settings = replace(settings, wanted=None) if needs_all else settings
        self._author: str | None = None
        self.session: Session | None = None  # from the update that says how long encoding took
        self.result = problem.blank_result()

    def updates(self) -> Iterator[Update]:
        """Each update is what to report if time runs out just then."""
        problem, settings = self._problem, self._settings
        encoding, named = self._chosen or choose_encoding(problem, settings)
        self._start = time.perf_counter()
        yield self._change(encoding=encoding.name, backend=settings.backend)
        encoding, backend, formula = plan_for(problem, settings, encoding, named)
        loading = time.perf_counter()
        backend.load()
        self._start += time.perf_counter() - loading  # importing a solver is start-up, and is not timed
        self._solver = backend.name
        if isinstance(formula, Cnf):
            self._change(notes=(*self.result.notes, *formula.notes))
            self._author = formula.author
        with closing(backend.open(formula, settings.seed)) as session:
            self.session, encoded = session, time.perf_counter()
            stats = {**formula.size(), "encode_seconds": encoded - self._start}
            yield self._change(backend=backend.name, encoding=encoding.name, stats=stats)
            try:
                guess, is_alone = self._guess(formula, backend)
                if problem.goal and not is_alone:
                    yield from self._optimise(session, formula.best_possible(), guess)
                if not backend.lists:
                    self._count(session)
                if not self.result.complete:
                    yield from self._enumerate(session, guess if is_alone else None)
            except Undecided as stop:
                self._change(timed_out=True, notes=(*self.result.notes, str(stop)))
            except WrongAnswer as error:
                if self._author:
                    advice = "`puzzlesat check` looks for a small puzzle that shows the fault"
                    raise WrongAnswer(f"with the clauses of {self._author}, {error}; {advice}") from None
                raise
            stats = {**stats, **session.stats(), "solve_seconds": time.perf_counter() - encoded}
        yield More(self._change(stats=stats))

    def finish(self) -> Result:
        """Solve in this process, to the end. Raises TimeoutError if the solver gives up."""
        tally = Tally(self.result)
        for update in self.updates():
            tally.add(update)
        if tally.latest.timed_out:
            raise TimeoutError(tally.latest.notes[-1])
        return tally.result()

    def _change(self, **changes: Any) -> Result:
        if changes.get("complete") and self._author:
            notes = (*changes.get("notes", self.result.notes), caveat(self._author))
            changes |= {"rests_on": self._author, "notes": notes}
        result = self.result.changed(solutions=(), seconds=time.perf_counter() - self._start, **changes)
        self.result = self._problem.answered(result)
        return self.result

    def _score(self, answer: Answer, at_least: int | None, at_most: int | None) -> int:
        """A solution's score, once it is known to be one that the solver was free to give."""
        score = self._problem.score(self._problem.value(answer))
        if (at_least is not None and score < at_least) or (at_most is not None and score > at_most):
            raise WrongAnswer(
                f"{self._solver} gave a model that contradicts a bound, or its own earlier UNSAT"
            )
        return score

    def _guess(self, formula: Formula, backend: Backend) -> tuple[int | None, bool]:
        """The best score that a short search finds, and whether the solver should find it just once."""
        problem, settings = self._problem, self._settings
        if not (problem.goal and settings.prune and isinstance(formula, Arithmetic)) or backend.prunes_itself:
            return None, False
        scores = [problem.score(problem.value(answer)) for answer in quick_solutions(formula)]
        best = max(scores, default=None)
        return best, best is not None and scores.count(best) == 1 and settings.wanted != 1

    def _optimise(self, session: Session, ceiling: int, guess: int | None) -> Iterator[Update]:
        """Ask for any improvement a few times, which is mostly enough, and then bisect.

        A guess is only the first bound to try. The solver still has to reach it, and to refute the next.
        """
        best: int | None = None
        steps = 0
        while best is None or best < ceiling:
            steps += 1
            if best is None:
                bound = guess
            else:
                bound = best + 1 if steps <= _GREEDY_STEPS else (best + ceiling + 1) // 2
            with closing(session.models(bound)) as models:
                answer = next(models, None)
            if answer is not None:
                self._problem.require(answer, self._solver)
                best = self._score(answer, bound, ceiling)
                shown = () if self._settings.listed == 0 else (self._problem.show(answer),)
                yield replace(self._change(count=1, best=self._problem.value(answer)), solutions=shown)
            elif bound is None:
                self._change(verdict="none", complete=True)
                return
            elif best is None:
                raise self._false_unsat()
            else:
                ceiling = bound - 1
        yield More(self._change(value=self.result.best, best=None))

    def _false_unsat(self) -> WrongAnswer:
        return WrongAnswer(f"{self._solver} said UNSAT of a formula that has a known solution")

    def _count(self, session: Session) -> None:
        count = session.count()
        note = (
            f"the count rests on the counter, {self._solver}: no solution was listed or checked, and the"
            " counter is probabilistic, so there is a small chance that it is wrong"
        )
        self._change(
            count=count, complete=True, verdict=verdict_for(count, True), notes=(*self.result.notes, note)
        )

    def _enumerate(self, session: Session, guess: int | None) -> Iterator[Update]:
        """If just one solution reaches the guess, one refutation shows it to be both best and unique."""
        problem, wanted, listed = self._problem, self._settings.wanted, self._settings.listed
        optimum = guess if self.result.value is None else problem.score(self.result.value)
        count, due = 0, 0.0
        fresh: list[Solution] = []
        values: set[int | str] = set()
        repeats = RepeatCheck(self._solver)

        def report(complete: bool) -> Update:
            repeats.check()
            if guess is not None:
                if count > 1:
                    raise WrongAnswer(f"{self._solver} found a solution that the short search missed")
                value = problem.score(guess)  # which undoes its sign
                self._change(value=value if complete else None, best=None if complete else value)
            if self._asks:
                self._change(values=tuple(sorted(values, key=Fraction)))
            result = self._change(count=count, complete=complete, verdict=verdict_for(count, complete))
            if not fresh:
                return More(result)
            result = result.changed(solutions=tuple(fresh))
            fresh.clear()
            return More(result) if due else result  # the first take the place of what optimising left

        with closing(repeats), closing(session.batches(optimum)) as batches:
            for answers in _pieces(batches, wanted):
                found = time.perf_counter()
                problem.require_all(answers, self._solver)
                repeats.add(problem.projected(answers))
                for answer in answers if problem.goal else ():
                    self._score(answer, optimum, optimum)
                if self._asks:
                    values.update(map(problem.asked, answers))
                fresh += map(problem.show, answers if listed is None else answers[: max(listed - count, 0)])
                count += len(answers)
                if (now := time.perf_counter()) > due or count <= _REPORT_EACH_UP_TO:
                    update = report(complete=False)
                    pause = _REPORT_SECONDS + _SEARCHING_PER_REPORTING * (time.perf_counter() - now)
                    yield update
                    due = time.perf_counter() + pause
                self.checking_seconds += time.perf_counter() - found
            if optimum is not None and not count:
                raise self._false_unsat()
            last = report(complete=count != wanted)
        yield last


def caveat(own: str) -> str:
    return f"the verdict rests on the clauses of {own}: if they lose a solution, nothing here would notice"


def _pieces(batches: Batches, wanted: int | None) -> Iterator[Sequence[Answer]]:
    """The first `wanted` answers, in pieces that are handled in a moment."""
    for batch in batches:
        batch = batch[:wanted]
        yield from (batch[at : at + _LARGEST_PIECE] for at in range(0, len(batch), _LARGEST_PIECE))
        if wanted is not None:
            wanted -= len(batch)
            if not wanted:
                return


def settle(problem: Problem, settings: Settings) -> Result:
    """The verdict, with no time limit. Raises TimeoutError if the solver gives up."""
    return Enumeration(problem, settings).finish()


def is_solvable(problem: Problem) -> bool:
    return settle(problem, Settings(wanted=1)).count > 0


def explanations(problem: Problem) -> Iterator[str]:
    """Why the problem has no solution, ever more exactly."""
    with suppress(TimeoutError):
        yield from problem.reasons(is_solvable)
