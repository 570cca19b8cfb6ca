"""Outside solvers: `exec:COMMAND` takes DIMACS, and `smt:COMMAND` SMT-LIB 2.

The program starts afresh for each model. No shell is involved, and nothing that it prints is trusted.
"""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from toolkit.backends.session import BlockingSession, Refutation, shuffled
from toolkit.core.errors import BackendError, PuzzleError, Undecided, WrongAnswer, brief
from toolkit.core.results import Answer
from toolkit.formulas.cnf import Cnf
from toolkit.formulas.formats.dimacs import write_dimacs
from toolkit.formulas.formats.smtlib import query, read_smt_answer, script_for
from toolkit.formulas.formats.solver_output import false_clause, read_model
from toolkit.formulas.integer.terms import Arithmetic
from toolkit.runtime.programs import Budget, command_words, run_program
from toolkit.runtime.serving import crash_of

INPUT, OUTPUT, PROOF = "{input}", "{output}", "{proof}"
_FORMULA_FILE, _PROOF_FILE = "formula.cnf", "proof.drat"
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


class Program(BlockingSession):
    budget: Budget | None = None  # set it to have the program measured, and held to limits
    _words: list[str]

    def _run(self, given: Path, formula: bytes) -> Reply:
        """The file's name goes in place of {input}, or last. The answer is {output}, or standard output."""
        result, proof, out, err = map(given.with_name, ("result", _PROOF_FILE, "out", "err"))
        given.write_bytes(formula)
        line = self._words if any(INPUT in word for word in self._words) else [*self._words, INPUT]
        for mark, path in ((INPUT, given), (OUTPUT, result), (PROOF, proof)):
            line = [word.replace(mark, str(path)) for word in line]

        def watch() -> None:
            printed = sum(path.stat().st_size for path in (result, out, err) if path.exists())
            if printed > len(formula) + _SPARE_BYTES:
                raise BackendError(f"{line[0]} prints far more than an answer")

        exit_code = run_program(line, out, err, watch, self.budget)
        if crash := crash_of(exit_code):
            raise BackendError(f"{line[0]} crashed: {crash}")
        has_result = result.exists() and result.stat().st_size > 0
        answer = (result if has_result else out).read_text("ascii", "replace")
        return Reply(answer, exit_code, err.read_text("ascii", "replace").strip().rpartition("\n")[2])


@contextmanager
def _scratch() -> Iterator[Path]:
    # A program that was stopped may still be writing there. The worker's own folder goes in any case.
    with tempfile.TemporaryDirectory(prefix="puzzlesat-", ignore_cleanup_errors=True) as name:
        yield Path(name)


class DimacsProgram(Program):
    def __init__(self, formula: Cnf, command: str, seed: int) -> None:
        self._formula, self._clauses = formula, shuffled(formula, seed)
        self._file = None if seed else formula.file
        self._words = command_words(command)
        if Path(self._words[0]).name.lower().startswith(_WRITE_A_RESULT_FILE) and INPUT not in command:
            self._words += [INPUT, OUTPUT]
        self._kept: list[Refutation] = []

    def find(self, at_least: int | None) -> Answer | None:
        variables, clauses = self._formula.variables, self._clauses + self._formula.at_least(at_least)
        is_as_given = len(clauses) == len(self._formula.clauses)
        data = self._file if self._file and is_as_given else write_dimacs(variables, clauses).encode()
        with _scratch() as folder:
            reply = self._run(folder / _FORMULA_FILE, data)
            try:
                model = read_model(reply.text, variables)
                if reply.exit_code not in (0, _EXIT_UNSAT if model is None else _EXIT_SAT):
                    raise PuzzleError("its exit code does not match its answer")
            except PuzzleError as error:
                raise reply.failure(self._words[0], error) from None
            if model is None:
                self._keep(folder, data)
                return None
        # Answers read an omitted fact as false, so the blocking clauses must be checked that way too.
        if number := false_clause(
            model | {-fact for fact in self._formula.facts if fact not in model}, clauses
        ):
            raise WrongAnswer(f"{self._words[0]} gave a model that makes clause {number} false")
        return self._formula.answer(model)

    def _keep(self, folder: Path, data: bytes) -> None:
        """The formula is written again, as the solver could have changed its copy."""
        if self.keeps_refutations and self.gives_proofs:
            kept = Refutation.in_a_new_folder()
            kept.formula.write_bytes(data)
            if (folder / _PROOF_FILE).is_file():
                (folder / _PROOF_FILE).replace(kept.proof)
            kept.proof.touch()
            self._kept.append(kept)

    @property
    def gives_proofs(self) -> bool:
        return any(PROOF in word for word in self._words)

    def refutations(self) -> Iterator[Refutation]:
        return iter(self._kept)

    def forbid(self, answer: Answer) -> None:
        self._clauses.append(self._formula.blocking(answer))


class SmtProgram(Program):
    def __init__(self, formula: Arithmetic | Cnf, command: str, seed: int) -> None:
        self._script = script_for(formula)
        self._words = command_words(command)
        self._blocked: dict[str, None] = {}

    def find(self, at_least: int | None) -> Answer | None:
        text = query(self._script, [*self._blocked, self._script.at_least(at_least)])
        with _scratch() as folder:
            reply = self._run(folder / "formula.smt2", text.encode("ascii"))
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
