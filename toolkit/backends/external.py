"""Outside solvers: `exec:COMMAND` takes DIMACS, and `smt:COMMAND` SMT-LIB 2.

The program starts afresh for each model. No shell is involved, and nothing that it prints is trusted.
"""

import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from toolkit.backends.session import BlockingSession, shuffled
from toolkit.core.errors import BackendError, PuzzleError, Undecided, WrongAnswer, brief
from toolkit.core.results import Answer
from toolkit.formulas.cnf import Cnf
from toolkit.formulas.formats.dimacs import write_dimacs
from toolkit.formulas.formats.smtlib import query, read_smt_answer, script_for
from toolkit.formulas.formats.solver_output import false_clause, read_model
from toolkit.formulas.integer.terms import Arithmetic
from toolkit.runtime.serving import crash_of

INPUT, OUTPUT = "{input}", "{output}"
_SPARE_BYTES = 32 << 20


_WRITE_A_RESULT_FILE = ("minisat", "glucose")
_EXIT_SAT, _EXIT_UNSAT = 10, 20


# Asking for values after `unsat` is an error, which some solvers report with exit code 1.
_EXITS_AFTER_UNSAT = (0, 1, 20)


class Reply(NamedTuple):
    text: str
    exit_code: int
    complaint: str

    def failure(self, program: str, problem: object) -> BackendError:
        said = f"; it said {brief(self.complaint, 120)}" if self.complaint else ""
        return BackendError(f"{program} failed (exit code {self.exit_code}): {problem}{said}")


def command_words(command: str) -> list[str]:
    try:
        # A path with spaces needs no second layer of quotes.
        words = [command] if shutil.which(command) else _split(command)
        if len(words) == 1 and not shutil.which(words[0]):
            words = _split(words[0]) if " -" in words[0] else words
    except ValueError as error:
        raise PuzzleError(f"cannot read the command {brief(command)}: {error}") from None
    if not words:
        raise PuzzleError("a command must follow the colon, as in exec:cadical or smt:cvc5")
    if not shutil.which(words[0]):
        raise PuzzleError(f"the program {brief(words[0], 200)} is not installed, or is not executable")
    return words


def _split(command: str) -> list[str]:
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        # A backslash parts folders there, and an apostrophe is no quote: C:\Users\O'Neil.
        lexer.escape, lexer.quotes = "", '"'
    return list(lexer)


def _run_program(words: list[str], formula: str, suffix: str) -> Reply:
    """The file's name goes in place of {input}, or last. The answer is {output}, or standard output."""
    with tempfile.TemporaryDirectory(prefix="puzzlesat-") as name:
        given, result, out, err = (Path(name, each) for each in (f"formula{suffix}", "result", "out", "err"))
        given.write_text(formula, "ascii", newline="\n")
        words = words if any(INPUT in word for word in words) else [*words, INPUT]
        line = [word.replace(INPUT, str(given)).replace(OUTPUT, str(result)) for word in words]
        if sys.platform == "win32":
            line[0] = shutil.which(line[0]) or line[0]  # by itself, Windows would look only for an .exe
        with out.open("wb") as stdout, err.open("wb") as stderr:
            try:
                process = subprocess.Popen(line, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr)
            except OSError as error:
                raise BackendError(f"cannot start {words[0]}: {error.strerror}") from None
        exit_code = _wait(process, words[0], [result, out, err], len(formula) + _SPARE_BYTES)
        if crash := crash_of(exit_code):
            raise BackendError(f"{words[0]} crashed: {crash}")
        has_result = result.exists() and result.stat().st_size > 0
        answer = (result if has_result else out).read_text("ascii", "replace")
        return Reply(answer, exit_code, err.read_text("ascii", "replace").strip().rpartition("\n")[2])


def _wait(process: subprocess.Popen[bytes], program: str, outputs: list[Path], most_bytes: int) -> int:
    try:
        while True:
            try:
                return process.wait(0.02)
            except subprocess.TimeoutExpired:
                if sum(path.stat().st_size for path in outputs if path.exists()) > most_bytes:
                    raise BackendError(f"{program} prints far more than an answer") from None
    finally:
        process.kill()
        process.wait()


class DimacsProgram(BlockingSession):
    def __init__(self, formula: Cnf, command: str, seed: int) -> None:
        self._formula, self._clauses = formula, shuffled(formula, seed)
        self._words = command_words(command)
        if Path(self._words[0]).name.lower().startswith(_WRITE_A_RESULT_FILE) and INPUT not in command:
            self._words += [INPUT, OUTPUT]

    def find(self, at_least: int | None) -> Answer | None:
        variables, clauses = self._formula.variables, self._clauses + self._formula.at_least(at_least)
        reply = _run_program(self._words, write_dimacs(variables, clauses), ".cnf")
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


class SmtProgram(BlockingSession):
    def __init__(self, formula: Arithmetic | Cnf, command: str, seed: int) -> None:
        self._script = script_for(formula)
        self._words = command_words(command)
        self._blocked: dict[str, None] = {}

    def find(self, at_least: int | None) -> Answer | None:
        text = query(self._script, [*self._blocked, self._script.at_least(at_least)])
        reply = _run_program(self._words, text, ".smt2")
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
