"""The SAT solvers that PySAT builds in."""

import signal
import tempfile
import threading
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import pysolvers
from pysat.solvers import Solver, SolverNames

from toolkit.backends.session import BlockingSession, Models, Refutation, shuffled
from toolkit.core.errors import Undecided, WrongAnswer
from toolkit.core.results import Answer
from toolkit.formulas.cnf import Clause, Cnf
from toolkit.formulas.formats.dimacs import write_dimacs
from toolkit.formulas.formats.lrat import trimmed

# These crash or ignore assumptions when used twice, so each call gets a new instance.
_ONE_SHOT = ("kissat404",)
# The others give no proof, or one that is not always valid.
_WITH_PROOFS = ("cadical103", "cadical153", "cadical195", "cadical300", "glucose3", "glucose4", "glucose42")
_PROVER = "cadical195"
# On the hardest formulas, these save about a quarter of the conflicts and a third of the proof.
_FOR_SHORT_PROOFS = {"stabilizeonly": 1, "inprocessing": 0, "reverse": 1}

# A search is split in two once it has this many blocking clauses, and one more for each so many of
# the formula's own, which have to be loaded again.
_MOST_BLOCKED, _CLAUSES_PER_BLOCKED = 128, 100


class _Part(NamedTuple):
    """The models in which these literals hold."""

    literals: tuple[int, ...]
    found: list[Answer]


@contextmanager
def interruptible() -> Iterator[None]:
    """On Ctrl-C, PySAT raises a plain exception and leaves the signal blocked."""
    try:
        yield
    except pysolvers.error as error:
        if "keyboard interrupt" not in str(error).lower():
            raise
        if hasattr(signal, "pthread_sigmask"):  # Windows blocks no signals
            signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
        signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT))
        raise KeyboardInterrupt from None


class PysatSession(BlockingSession):
    def __init__(self, formula: Cnf, name: str, seed: int) -> None:
        self._formula, self._name = formula, getattr(SolverNames, name)[-1]
        self._is_one_shot, self._has_proofs = name in _ONE_SHOT, name in _WITH_PROOFS
        self._forbidden: list[Clause] = []  # these two only if it keeps refutations
        self._refuted: list[list[Clause]] = []  # what was added to the formula
        self._own_clauses = shuffled(formula, seed)
        self._variables = {fact: variable for variable, fact in formula.facts.items()}
        self._last_fact = max(formula.facts, default=0)
        self._solver: Any = None
        self._earlier_conflicts = 0
        self._restart([])

    def _restart(self, added: list[Clause]) -> None:
        """A new solver has none of the blocking clauses, nor what was learnt from them."""
        self._earlier_conflicts = self.stats().get("conflicts", 0)
        self.close()
        self._clauses = added + self._own_clauses
        self._switches: dict[int, int] = {}
        if not self._is_one_shot:
            self._solver = Solver(name=self._name, bootstrap_with=self._clauses)

    def models(self, at_least: int | None = None) -> Models:
        """Each blocking clause slows every later step, so a part with many is split, and each half is
        searched afresh with only its own."""
        most = _MOST_BLOCKED + len(self._own_clauses) // _CLAUSES_PER_BLOCKED
        waiting = [_Part((), [])]
        while waiting:
            literals, found = part = waiting.pop()
            if literals:
                self._restart([*((literal,) for literal in literals), *map(self._blocking, found)])
            while len(found) < most and (answer := self.find(at_least)) is not None:
                yield answer
                found.append(answer)
                if self.keeps_refutations:
                    self._forbidden.append(self._blocking(answer))
                self.forbid(answer)
            if len(found) == most:
                waiting += self._halves(part)
        if self.keeps_refutations:
            self._refuted.append(self._forbidden + self._formula.at_least(at_least))

    @property
    def gives_proofs(self) -> bool:
        return self._has_proofs

    def refutations(self) -> Iterator[Refutation]:
        """A new solver refutes each again, as a proof taken after incremental solving can be invalid."""
        for added in self._refuted:
            clauses, kept = self._own_clauses + added, Refutation.in_a_new_folder()
            if (proof := _own_refutation(clauses, self._name)) is None:
                raise WrongAnswer("asked again for a proof, it found a model")
            kept.formula.write_text(write_dimacs(self._formula.variables, clauses), "ascii")
            kept.proof.write_text(proof, "ascii")
            yield kept

    def _halves(self, part: _Part) -> list[_Part]:
        """Split on the fact that is closest to holding in half of the models so far."""
        times = Counter(fact for answer in part.found for fact in answer.items())
        name, value = fact = min(times, key=lambda each: abs(2 * times[each] - len(part.found)))
        variable = self._variables[fact]
        return [
            _Part((*part.literals, -variable), [each for each in part.found if each.get(name) != value]),
            _Part((*part.literals, variable), [each for each in part.found if each.get(name) == value]),
        ]

    def find(self, at_least: int | None, assumed: Sequence[int] = ()) -> Answer | None:
        if self._is_one_shot:
            clauses = self._clauses + self._formula.at_least(at_least) + [(literal,) for literal in assumed]
            with Solver(name=self._name, bootstrap_with=clauses) as solver:
                return self._solve(solver, [])
        return self._solve(self._solver, [*self._switch(at_least), *assumed])

    def _switch(self, at_least: int | None) -> list[int]:
        """An assumption that turns the bound on, so that what was learnt outlives it."""
        if at_least is None:
            return []
        if at_least not in self._switches:
            switch = self._switches[at_least] = self._formula.variables + len(self._switches) + 1
            for clause in self._formula.at_least(at_least) or [(switch,)]:
                self._solver.add_clause([-switch, *clause])
        return [self._switches[at_least]]

    def _solve(self, solver: Any, assumptions: list[int]) -> Answer | None:
        with interruptible():
            satisfiable = solver.solve(assumptions=assumptions)
        if satisfiable is None:
            raise Undecided(f"{self._name} stopped without an answer")
        if not satisfiable:
            return None
        return self._formula.answer(set(solver.get_model()[: self._last_fact]))

    def _blocking(self, answer: Answer) -> Clause:
        if self._formula.nested or not answer:
            return self._formula.blocking(answer)
        return [-self._variables[fact] for fact in answer.items()]  # the same, with no pass over all facts

    def forbid(self, answer: Answer) -> None:
        if self._is_one_shot:
            self._clauses.append(self._blocking(answer))
        else:
            self._solver.add_clause(self._blocking(answer))

    def stats(self) -> dict[str, int]:
        if self._solver is None:
            return {}
        return {"conflicts": self._earlier_conflicts + self._solver.accum_stats()["conflicts"]}

    def close(self) -> None:
        if self._solver is not None:
            self._solver.delete()
            self._solver = None


def _own_refutation(clauses: Sequence[Clause], name: str) -> str | None:
    """The DRAT proof just as this solver gives it, or None if the clauses have a model."""
    with Solver(name=name, bootstrap_with=clauses, with_proof=True) as solver, interruptible():
        return None if solver.solve() else "\n".join(solver.get_proof())


def refutation(clauses: Sequence[Clause]) -> str | None:
    """A short DRAT proof that the clauses have no model, or None if they have one.

    The solver is new, because proofs taken after incremental solving can be invalid.
    """
    with tempfile.TemporaryFile("w+", encoding="ascii") as lrat, Solver(name=_PROVER) as solver:
        # PySAT's `with_proof` starts the trace before any option can be set.
        solver.configure(_FOR_SHORT_PROOFS | {"lrat": 1, "binary": 0})
        trace = pysolvers.cadical195_tracepr(solver.solver.cadical, lrat)
        with interruptible():
            solver.append_formula(clauses)
            is_satisfiable = solver.solve()
        pysolvers.flushpr(trace)
        lrat.seek(0)
        return None if is_satisfiable else trimmed(lrat, clauses)


def quickly_satisfied(clauses: Sequence[Clause], conflicts: int) -> bool:
    """Whether a short search finds a model. False proves nothing."""
    with Solver(name=_PROVER, bootstrap_with=clauses) as solver, interruptible():
        solver.conf_budget(conflicts)
        return bool(solver.solve_limited())


def cheapest_model(formula: Cnf, soft: Mapping[int, int], name: str, seconds: float) -> Answer | None:
    """MaxSAT by RC2: a model whose false soft literals weigh the least, or None if time runs out first."""
    from pysat.examples.rc2 import RC2Stratified
    from pysat.formula import WCNF

    if not soft:
        return {}
    weighted = WCNF()
    weighted.nv, weighted.hard = formula.variables, formula.clauses
    for literal, weight in soft.items():
        weighted.append([literal], weight)
    with RC2Stratified(weighted, solver=name, blo="div") as solver:
        timer = threading.Timer(seconds, solver.interrupt)
        timer.start()
        try:
            with interruptible():
                model = solver.compute(expect_interrupt=True)
        finally:
            timer.cancel()
            timer.join()
    return None if model is None else formula.answer(set(model))
