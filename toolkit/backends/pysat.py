"""The SAT solvers that PySAT builds in."""

import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import pysolvers
from pysat.solvers import Solver as PysatSolver
from pysat.solvers import SolverNames

from toolkit.backends.session import BlockingSession, shuffled
from toolkit.core.errors import Undecided
from toolkit.core.results import Answer
from toolkit.formulas.cnf import Clause, Cnf

# These crash or ignore assumptions when used twice, so each call gets a new instance.
_ONE_SHOT = ("kissat404",)
_PROVER = "cadical195"


@contextmanager
def interruptible() -> Iterator[None]:
    """On Ctrl-C, PySAT raises a plain exception and leaves the signal blocked."""
    try:
        yield
    except pysolvers.error as error:
        if "keyboard interrupt" not in str(error).lower():
            raise
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
        signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT))
        raise KeyboardInterrupt from None


class Solver(BlockingSession):
    def __init__(self, formula: Cnf, name: str, seed: int) -> None:
        self._formula, self._name = formula, getattr(SolverNames, name)[-1]
        self._clauses = shuffled(formula, seed)
        self._solver: Any = (
            None if name in _ONE_SHOT else PysatSolver(name=self._name, bootstrap_with=self._clauses)
        )
        self._switches: dict[int, int] = {}

    def find(self, at_least: int | None, assumed: Sequence[int] = ()) -> Answer | None:
        if self._solver is None:
            clauses = self._clauses + self._formula.at_least(at_least) + [(literal,) for literal in assumed]
            with PysatSolver(name=self._name, bootstrap_with=clauses) as solver:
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
        return self._formula.answer(set(solver.get_model()[: max(self._formula.facts, default=0)]))

    def forbid(self, answer: Answer) -> None:
        if self._solver is None:
            self._clauses.append(self._formula.blocking(answer))
        else:
            self._solver.add_clause(self._formula.blocking(answer))

    def stats(self) -> dict[str, int]:
        return {"conflicts": self._solver.accum_stats()["conflicts"]} if self._solver else {}

    def close(self) -> None:
        if self._solver is not None:
            self._solver.delete()


def refutation(clauses: Sequence[Clause]) -> str | None:
    """A DRAT proof that the clauses have no model, or None if they have one.

    The solver is new, because proofs taken after incremental solving can be invalid.
    """
    with PysatSolver(name=_PROVER, bootstrap_with=clauses, with_proof=True) as solver, interruptible():
        if solver.solve():
            return None
        steps = [step.strip() for step in solver.get_proof()]
    if "0" in steps:
        del steps[steps.index("0") :]
    return "\n".join([*steps, "0\n"])


def quickly_satisfied(clauses: Sequence[Clause], conflicts: int) -> bool:
    """Whether a short search finds a model. False proves nothing."""
    with PysatSolver(name=_PROVER, bootstrap_with=clauses) as solver, interruptible():
        solver.conf_budget(conflicts)
        return bool(solver.solve_limited())
