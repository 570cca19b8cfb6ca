"""Check the DRAT proofs behind a run's UNSAT answers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from toolkit.backends.session import Refutation
from toolkit.core import limits
from toolkit.formulas.formats.drat import proof_text
from toolkit.jobs.certificates.drat import checker_name, could_be_rat, dratify_outcome, outside_report
from toolkit.jobs.compare.results import ProofStatus

_MOST_BYTES = 128 * limits.MEGABYTE  # checking one takes up to 30 times its size in memory
_FRAT = b"o"  # such a proof, as CryptoMiniSat writes, starts with the original clauses


class Judgement(NamedTuple):
    status: ProofStatus | None  # None if there was nothing to refute
    reason: str | None = None


def judged(refutations: Iterable[Refutation], checker: Sequence[str]) -> Judgement:
    """The worst of their judgements."""
    worst = Judgement(None)
    for refutation in refutations:
        try:
            judgement = _by_us(refutation)
        except ValueError as error:  # the checker may know its format
            judgement = Judgement("unchecked" if checker else "invalid", f"it is not a DRAT proof: {error}")
        if checker and judgement.status != "invalid":
            judgement = _by_the_checker(refutation, checker, judgement)
        if judgement.status == "invalid":
            return judgement
        worst = worst if worst.status == "unchecked" else judgement
    return worst


def _by_us(refutation: Refutation) -> Judgement:
    """Raises ValueError if the proof is malformed."""
    if refutation.proof.stat().st_size > _MOST_BYTES:
        return Judgement("unchecked", f"the proof is over {_MOST_BYTES >> 20} MB; name a --checker")
    formula, data = refutation.formula.read_text("ascii", "replace"), refutation.proof.read_bytes()
    if data.startswith(_FRAT):
        return Judgement("unchecked", "the proof is FRAT, and not DRAT; name a --checker that reads it")
    # A solver may leave out the empty clause once unit propagation gives it.
    proof = proof_text(data) + "\n0\n"
    if (fault := dratify_outcome(formula, proof).fault) is None:
        return Judgement("valid")
    match could_be_rat(formula, proof):
        case None:
            return Judgement("unchecked", "dratify cannot take this formula or proof; name a --checker")
        case True:
            return Judgement("unchecked", "the proof has a RAT step; name a --checker, such as drat-trim")
    return Judgement("invalid", fault if data else "it wrote nothing to {proof}")


def _by_the_checker(refutation: Refutation, checker: Sequence[str], ours: Judgement) -> Judgement:
    """A checker that crashes says nothing of the proof."""
    report = outside_report(list(checker), *refutation)
    if report.confirms:
        return Judgement("valid")
    said = f"{checker_name(checker)} {report.summary}"
    return Judgement("invalid" if report.is_plain_refusal else ours.status, said)
