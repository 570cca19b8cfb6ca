"""`smt:COMMAND`: any program that solves an SMT-LIB 2 file. It starts afresh for each model."""

from toolkit.backends.programs import command_words, run_program
from toolkit.backends.session import BlockingSession
from toolkit.core.errors import PuzzleError, Undecided, WrongAnswer
from toolkit.core.results import Answer
from toolkit.formulas.arithmetic import Arithmetic
from toolkit.formulas.cnf import Cnf
from toolkit.formulas.smt_answers import read_smt_answer
from toolkit.formulas.smtlib import query, script_for

# Asking for values after `unsat` is an error, which some solvers report with exit code 1.
_EXITS_AFTER_UNSAT = (0, 1, 20)


class Solver(BlockingSession):
    def __init__(self, formula: Arithmetic | Cnf, command: str, seed: int) -> None:
        self._script = script_for(formula)
        self._words = command_words(command)
        self._blocked: dict[str, None] = {}

    def find(self, at_least: int | None) -> Answer | None:
        text = query(self._script, [*self._blocked, self._script.at_least(at_least)])
        reply = run_program(self._words, text, ".smt2")
        try:
            values = read_smt_answer(reply.text)
        except PuzzleError as error:
            raise reply.failure(self._words[0], error) from None
        except Undecided:
            raise Undecided(f"{self._words[0]} stopped without an answer") from None
        if values is None:
            if reply.exit_code not in _EXITS_AFTER_UNSAT:
                raise reply.failure(self._words[0], "its exit code does not match its answer")
            return None
        answer = self._script.answer(values)
        if self._script.blocking(answer) in self._blocked:
            raise WrongAnswer(f"{self._words[0]} gave a model that the formula forbids")
        return answer

    def forbid(self, answer: Answer) -> None:
        self._blocked[self._script.blocking(answer)] = None
