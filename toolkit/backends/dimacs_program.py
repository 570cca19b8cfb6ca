"""`exec:COMMAND`: any program that solves a DIMACS file. It starts afresh for each model."""

from pathlib import Path

from toolkit.backends.programs import INPUT, OUTPUT, command_words, run_program
from toolkit.backends.session import BlockingSession, shuffled
from toolkit.core.errors import PuzzleError, WrongAnswer
from toolkit.core.results import Answer
from toolkit.formulas.cnf import Cnf
from toolkit.formulas.dimacs import false_clause, read_model, write_dimacs

_WRITE_A_RESULT_FILE = ("minisat", "glucose")
_EXIT_SAT, _EXIT_UNSAT = 10, 20


class Solver(BlockingSession):
    def __init__(self, formula: Cnf, command: str, seed: int) -> None:
        self._formula, self._clauses = formula, shuffled(formula, seed)
        self._words = command_words(command)
        if Path(self._words[0]).name.lower().startswith(_WRITE_A_RESULT_FILE) and INPUT not in command:
            self._words += [INPUT, OUTPUT]

    def find(self, at_least: int | None) -> Answer | None:
        variables, clauses = self._formula.variables, self._clauses + self._formula.at_least(at_least)
        reply = run_program(self._words, write_dimacs(variables, clauses), ".cnf")
        try:
            model = read_model(reply.text, variables)
            if reply.exit_code not in (0, _EXIT_UNSAT if model is None else _EXIT_SAT):
                raise PuzzleError("its exit code does not match its answer")
        except PuzzleError as error:
            raise reply.failure(self._words[0], error) from None
        if model is None:
            return None
        # Answers read an omitted fact as false, so the blocking clauses must be checked that way too.
        if number := false_clause(
            model | {-fact for fact in self._formula.facts if fact not in model}, clauses
        ):
            raise WrongAnswer(f"{self._words[0]} gave a model that makes clause {number} false")
        return self._formula.answer(model)

    def forbid(self, answer: Answer) -> None:
        self._clauses.append(self._formula.blocking(answer))
