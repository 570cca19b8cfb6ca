"""OR-Tools' CP-SAT, on one thread."""

import queue
import threading
from contextlib import suppress
from typing import Any

from ortools.sat.python import cp_model

from toolkit.backends.session import Models, Session
from toolkit.core.errors import BackendError, Undecided, Unsupported
from toolkit.core.results import Answer
from toolkit.formulas.cnf import TRUE, Clause, Cnf
from toolkit.formulas.integer.presolve import in_columns, polynomial
from toolkit.formulas.integer.terms import Arithmetic, Linear, Product, Table, Term, linear

_TOO_LARGE = "cpsat cannot take this puzzle: its numbers do not fit 64 bits"


class CpSatSession(Session):
    def __init__(self, formula: Arithmetic | Cnf, name: str, seed: int) -> None:
        self._formula, self._seed = formula, seed
        self._conflicts = 0

    def build(self, at_least: int | None) -> tuple[Any, dict[Any, Any]]:
        """The model, and the variables that an answer is read from."""
        if isinstance(self._formula, Cnf):
            return _from_clauses(self._formula, at_least)
        return from_arithmetic(in_columns(polynomial(self._formula.at_least(at_least))))

    def configure(self, parameters: Any) -> None:
        # On puzzles, presolve and the LP relaxation cost more than they save.
        parameters.cp_model_presolve = False
        parameters.linearization_level = 0

    def models(self, at_least: int | None = None) -> Models:
        """CP-SAT enumerates helper variables too. Where they are free, each answer is blocked in turn."""
        formula, (model, shown) = self._formula, self.build(at_least)
        if not isinstance(formula, Cnf) or formula.is_parsimonious:
            yield from self._solve(model, shown, enumerates=True)
            return
        while found := list(self._solve(model, shown, enumerates=False)):
            yield found[0]
            _add_clause(model, shown, formula.blocking(found[0]))

    def _solve(self, model: Any, shown: dict[Any, Any], enumerates: bool) -> Models:
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.enumerate_all_solutions = enumerates
        solver.parameters.catch_sigint_signal = False
        solver.parameters.random_seed = self._seed % (1 << 31)
        self.configure(solver.parameters)
        # CP-SAT reports models to a callback, so a thread turns them into a stream.
        found: queue.Queue[Any] = queue.Queue(maxsize=256)

        class Collector(cp_model.CpSolverSolutionCallback):
            def on_solution_callback(self) -> None:
                found.put({key: self.value(variable) for key, variable in shown.items()})

        def solve() -> None:
            status = None
            try:
                status = solver.solve(model, Collector())
                self._conflicts += solver.num_conflicts
            finally:
                found.put(status)

        thread = threading.Thread(target=solve, daemon=True)
        thread.start()
        try:
            while isinstance(values := found.get(), dict):
                yield self._answer(values)
        finally:
            while thread.is_alive():
                solver.stop_search()
                with suppress(queue.Empty):
                    found.get_nowait()
                thread.join(0.001)
        if values == cp_model.MODEL_INVALID:
            raise _refusal(model.validate() or solver.solution_info())
        if values not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            raise Undecided("CP-SAT stopped without an answer")

    def _answer(self, values: dict[Any, int]) -> Answer:
        if isinstance(self._formula, Cnf):
            return self._formula.answer({variable for variable, value in values.items() if value})
        return values

    def stats(self) -> dict[str, int]:
        return {"conflicts": self._conflicts}


def _refusal(why: str) -> Exception:
    cause = why.partition("\n")[0]
    if "overflow" in cause or "kint64max" in cause:
        return Unsupported(_TOO_LARGE)
    return BackendError(f"CP-SAT refused the model: {cause}")


def _from_clauses(formula: Cnf, at_least: int | None) -> tuple[Any, dict[Any, Any]]:
    model = cp_model.CpModel()
    truths = {variable: model.new_bool_var("") for variable in range(1, formula.variables + 1)}
    for clause in (*formula.clauses, *formula.at_least(at_least)):
        _add_clause(model, truths, clause)
    return model, {variable: truths[variable] for variable in (TRUE, *formula.facts)}


def _add_clause(model: Any, truths: dict[Any, Any], clause: Clause) -> None:
    model.add_bool_or([truths[literal] if literal > 0 else ~truths[-literal] for literal in clause])


def from_arithmetic(formula: Arithmetic) -> tuple[Any, dict[Any, Any]]:
    model = cp_model.CpModel()
    values: dict[Term, Any] = {}
    settled = _settled_tables(formula)
    for term in formula.terms():
        if term.reach >> 62 or (
            isinstance(term, Linear) and any(abs(w) >> 62 for w in term.weights.values())
        ):
            raise Unsupported(_TOO_LARGE)
        if isinstance(term, Linear):
            parts = [values[part] for part in term.weights]
            values[term] = (
                cp_model.LinearExpr.weighted_sum(parts, list(term.weights.values())) + term.constant
            )
            continue
        values[term] = model.new_int_var(term.low, term.high, "")
        if isinstance(term, Product):
            model.add_multiplication_equality(values[term], [values[term.left], values[term.right]])
        elif isinstance(term, Table):
            _add_table(model, term, values[term.arguments[0]], values[term], settled.get(term))
    model.add_all_different([values[letter] for letter in formula.distinct])
    for term, sense in formula.constraints:
        value = values[term]
        model.add(value == 0 if sense == "==" else value != 0 if sense == "!=" else value >= 0)
    return model, {unknown.name: values[unknown] for unknown in formula.unknowns}


def _settled_tables(formula: Arithmetic) -> dict[Term, bool]:
    """The tables that a constraint says outright to hold, or not to."""
    settled: dict[Term, bool] = {}
    for total in (linear([(1, term)]) for term, sense in formula.constraints if sense == "=="):
        if list(total.weights.values()) == [1] and total.constant in (0, -1):
            settled |= {part: total.constant == -1 for part in total.weights if isinstance(part, Table)}
    return settled


def _add_table(model: Any, table: Table, argument: Any, holds: Any, settled: bool | None) -> None:
    """The argument gets a variable of its own: on a constant, CP-SAT ignores `only_enforce_if`."""
    whole = cp_model.Domain(table.arguments[0].low, table.arguments[0].high)
    inside = cp_model.Domain.from_intervals([list(run) for run in table.runs()])
    sides = {True: inside, False: inside.complement().intersection_with(whole)}
    if settled is not None and not sides[settled].is_empty():
        model.add(model.new_int_var_from_domain(sides[settled], "") == argument)
        return
    own = model.new_int_var_from_domain(whole, "")
    model.add(own == argument)
    model.add_linear_expression_in_domain(own, sides[True]).only_enforce_if(holds)
    model.add_linear_expression_in_domain(own, sides[False]).only_enforce_if(~holds)
