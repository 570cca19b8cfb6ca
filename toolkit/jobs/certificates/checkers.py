"""Check that a DRAT proof refutes a formula: with dratify, and with any outside checker."""

import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from toolkit.core.errors import BackendError, brief

FORMULA, PROOF = "{cnf}", "{drat}"


class Outcome(NamedTuple):
    fault: str | None
    steps: int = 0


def dratify_outcome(dimacs: str, proof: str) -> Outcome:
    import cdclkit  # noqa: F401 (importing it gives dratify its compiled engine)
    import dratify

    try:
        # dratify keeps a literal after its reason is deleted, and would then take its opposite as RAT.
        # Without RAT every step is implied by the formula, and CaDiCaL's proofs need no more.
        outcome = dratify.check_proof(dratify.parse_dimacs(dimacs), proof, check_rat=False)
    except (ValueError, OverflowError) as error:
        return Outcome(f"it is not a DRAT proof: {error}")
    if not (outcome.ok and outcome.reached_empty):
        return Outcome(str(outcome.reason))
    return Outcome(None, outcome.steps)


def outside_fault(command: list[str], formula: Path, proof: Path) -> str | None:
    """Why the checker does not confirm the proof, if it does not. The files go in their places, or last.

    Raises `BackendError` if the checker did not get as far as a verdict, which says nothing of the proof.
    """
    name = checker_name(command)
    if not any(FORMULA in word or PROOF in word for word in command):
        command = [*command, FORMULA, PROOF]
    # A relative name that starts with a minus would be taken for a flag.
    files = str(formula.absolute()), str(proof.absolute())
    line = [word.replace(FORMULA, files[0]).replace(PROOF, files[1]) for word in command]
    try:
        done = subprocess.run(line, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError as error:
        raise BackendError(f"cannot start {command[0]}: {error.strerror}") from None
    lines = [text.strip() for text in done.stdout.decode("ascii", "replace").splitlines()]
    verdicts = [text for text in lines if text.startswith("s ")]
    # cake_lpr exits 0 when it fails, and some builds of drat-trim exit 1 when a formula is plainly false.
    ended_well = done.returncode == 0 or (done.returncode == 1 and "c trivial UNSAT" in lines)
    if ended_well and verdicts and all(text.startswith("s VERIFIED") for text in verdicts):
        return None
    said = [*done.stderr.decode("ascii", "replace").strip().splitlines(), *verdicts]
    words = f"said {brief(said[-1], 120)}" if said else "printed no line `s VERIFIED`"
    # With no `s` line, a refusal is an orderly exit: 0 from cake_lpr, or a silent 1.
    if not verdicts and done.returncode != 0 and (done.returncode != 1 or said):
        raise BackendError(f"the checker {name} failed with exit code {done.returncode}: it {words}")
    return f"{name} {words} (exit code {done.returncode})"


def checker_name(command: Sequence[str]) -> str:
    """The whole command, as its first word may be only `sh` or `python`."""
    return f"`{' '.join(command)}`"
