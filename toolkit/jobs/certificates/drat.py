"""Check that a DRAT proof refutes a formula: with dratify, and with any outside checker."""

import subprocess
import tempfile
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from toolkit.core.errors import BackendError, brief

FORMULA, PROOF = "{cnf}", "{drat}"
_RIGHT_PROOF = "p cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n", "1 0\n0\n"
_NO_VERDICTS = {"s TIMEOUT", "s MEMOUT", "s UNKNOWN"}
_SMALLEST_PIECE = 200_000  # characters of a proof; each piece has to load the formula again


class Outcome(NamedTuple):
    fault: str | None
    steps: int = 0


def dratify_outcome(dimacs: str, proof: str, threads: int = 1) -> Outcome:
    import cdclkit  # noqa: F401 (importing it gives dratify its compiled engine)
    import dratify

    try:
        formula = dratify.parse_dimacs(dimacs)
        pieces = min(threads, len(proof) // _SMALLEST_PIECE)
        is_shared = pieces > 1 and dratify.native_available()  # which releases the GIL
        if is_shared and (steps := steps_checked_in_pieces(formula, proof, pieces)) is not None:
            return Outcome(None, steps)
        outcome = _checked(formula, proof)
    except (ValueError, OverflowError) as error:
        return Outcome(f"it is not a DRAT proof: {error}")
    if not (outcome.ok and outcome.reached_empty):
        return Outcome(str(outcome.reason))
    return Outcome(None, outcome.steps)


def _checked(formula: Any, proof: Any) -> Any:
    import dratify

    # dratify keeps a literal after its reason is deleted, and would then take its opposite as RAT.
    # Without RAT every step is implied by the formula, and CaDiCaL's proofs need no more.
    return dratify.check_proof(formula, proof, check_rat=False)


def steps_checked_in_pieces(formula: Any, proof: str, pieces: int) -> int | None:
    """Check each piece against the clauses that those before it leave, without waiting for their verdict.

    None means only that this did not show the proof to be valid. The whole must then be checked.
    """
    from concurrent.futures import ThreadPoolExecutor

    import dratify

    live, checks = Counter(map(frozenset, formula.clauses)), []
    steps: list[tuple[str, tuple[int, ...]]] = []
    with ThreadPoolExecutor(pieces) as pool, suppress(ValueError, OverflowError):
        for text in _cut(proof, pieces):
            for kind, literals in steps:  # those of the piece before
                if kind == "a":
                    live[frozenset(literals)] += 1
                elif len(clause := frozenset(literals)) > 1 and live[clause]:
                    live[clause] -= 1
            steps, so_far = dratify.parse_proof(text), dratify.CNF(formula.nvars)
            # A new variable could be of any size, and the next piece would be given room for it.
            if max((max(literals, default=0) for _, literals in steps), default=0) >= 2 * formula.nvars:
                return None
            so_far.clauses = list(map(tuple, live.elements()))
            checks.append((len(steps), pool.submit(_checked, so_far, steps)))
        checked = 0
        for length, check in checks:
            outcome = check.result()
            checked += int(outcome.steps)
            if outcome.ok and outcome.reached_empty:
                return checked
            if (outcome.failed_step, outcome.steps) != (-1, length):
                return None
    return None


def _cut(text: str, pieces: int) -> list[str]:
    """At the ends of lines. A cut inside a clause leaves it open, which is an error to parse."""
    ends = [text.find("\n", len(text) * at // pieces) + 1 or len(text) for at in range(1, pieces + 1)]
    return [text[start:end] for start, end in pairwise([0, *ends])]


def could_be_rat(dimacs: str, proof: str) -> bool | None:
    """Whether the proof passes with RAT steps allowed. That shows nothing, but a failure does.

    None if dratify cannot take the formula, or variables so large. Raises ValueError if the text is no DRAT.
    """
    import dratify

    dratify.parse_proof(proof)
    with suppress(ValueError, OverflowError):
        return bool(dratify.check_proof(dratify.parse_dimacs(dimacs), proof, check_rat=True).ok)
    return None


class Report(NamedTuple):
    confirms: bool
    is_plain_refusal: bool  # a verdict line, or an orderly exit with no word at all
    summary: str


def outside_fault(command: list[str], formula: Path, proof: Path) -> str | None:
    """Why the checker does not confirm the proof, if it does not.

    Raises `BackendError` if it cannot run, which says nothing of the proof. A usage message or a traceback
    cannot be told from a complaint about the proof, so then it is tried on a proof that is surely right.
    """
    report = outside_report(command, formula, proof)
    if report.confirms:
        return None
    if not report.is_plain_refusal:
        require_working(command)
    return f"{checker_name(command)} {report.summary}"


def require_working(command: list[str]) -> None:
    with tempfile.TemporaryDirectory(prefix="puzzlesat-") as folder:
        files = Path(folder, "right.cnf"), Path(folder, "right.drat")
        for path, text in zip(files, _RIGHT_PROOF, strict=True):
            path.write_text(text, "ascii", newline="\n")
        if not (report := outside_report(command, *files)).confirms:
            raise BackendError(f"the checker {checker_name(command)} does not work: it {report.summary}")


def outside_report(command: list[str], formula: Path, proof: Path) -> Report:
    """The files go in their places, or last."""
    if not any(FORMULA in word or PROOF in word for word in command):
        command = [*command, FORMULA, PROOF]
    # A relative name that starts with a minus would be taken for a flag.
    files = str(formula.absolute()), str(proof.absolute())
    line = [word.replace(FORMULA, files[0]).replace(PROOF, files[1]) for word in command]
    try:
        done = subprocess.run(line, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError as error:
        raise BackendError(f"cannot start {command[0]}: {error.strerror}") from None
    lines = [text.strip() for text in done.stdout.decode("ascii", "replace").strip().splitlines()]
    verdicts = [text for text in lines if text.startswith("s ")]
    # cake_lpr exits 0 when it fails, and some builds of drat-trim exit 1 when a formula is plainly false.
    ended_well = done.returncode == 0 or (done.returncode == 1 and "c trivial UNSAT" in lines)
    said = [*lines, *done.stderr.decode("ascii", "replace").strip().splitlines(), *verdicts]
    words = f"said {brief(said[-1], 120)}" if said else "printed no line `s VERIFIED`"
    return Report(
        confirms=ended_well and bool(verdicts) and all(text.startswith("s VERIFIED") for text in verdicts),
        is_plain_refusal=bool(set(verdicts) - _NO_VERDICTS) or (not said and done.returncode in (0, 1)),
        summary=f"{words} (exit code {done.returncode})",
    )


def checker_name(command: Sequence[str]) -> str:
    """The whole command, as its first word may be only `sh` or `python`."""
    return f"`{' '.join(command)}`"
