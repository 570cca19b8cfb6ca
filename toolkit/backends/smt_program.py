"""`smt:COMMAND`: any program that solves an SMT-LIB 2 file. It starts afresh for each model."""

import re

from toolkit.backends.programs import command_words, run_program
from toolkit.backends.session import BlockingSession
from toolkit.core.errors import Undecided, WrongAnswer, brief
from toolkit.core.results import Answer
from toolkit.formulas.arithmetic import Arithmetic
from toolkit.formulas.cnf import Cnf
from toolkit.formulas.smtlib import query, script_for

_VALUE = re.compile(r"\(\s*(\w+)\s+(?:#b([01]+)|#x([0-9a-fA-F]+)|\(_ bv(\d{1,9}) \d+\)|(true|false))\s*\)")


class Solver(BlockingSession):
    def __init__(self, formula: Arithmetic | Cnf, command: str, seed: int) -> None:
        self._script = script_for(formula)
        self._words = command_words(command)
        self._blocked: dict[str, None] = {}

    def find(self, at_least: int | None) -> Answer | None:
        text = query(self._script, [*self._blocked, self._script.at_least(at_least)])
        reply = run_program(self._words, text, ".smt2")
        # Only the first line counts: after an error, a solver goes on with part of the formula.
        status, _, rest = (part.strip() for part in reply.text.strip().partition("\n"))
        if status in ("unknown", "timeout"):
            raise Undecided(f"{self._words[0]} stopped without an answer")
        if status not in ("sat", "unsat"):
            raise reply.failure(self._words[0], f"expected sat or unsat, but got {brief(status, 120)}")
        if status == "unsat":
            # Asking for values after `unsat` is an error, which some solvers report with exit code 1.
            if reply.exit_code not in (0, 1, 20):
                raise reply.failure(self._words[0], "its exit code does not match its answer")
            return None
        values = {
            symbol: int(binary, 2)
            if binary
            else int(hexadecimal, 16)
            if hexadecimal
            else int(decimal or truth == "true")
            for symbol, binary, hexadecimal, decimal, truth in _VALUE.findall(rest)
        }
        answer = self._script.answer(values)
        if self._script.blocking(answer) in self._blocked:
            raise WrongAnswer(f"{self._words[0]} gave a model that the formula forbids")
        return answer

    def forbid(self, answer: Answer) -> None:
        self._blocked[self._script.blocking(answer)] = None
