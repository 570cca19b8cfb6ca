"""Cross-check the answers to one puzzle."""

from collections.abc import Sequence
from dataclasses import replace

from toolkit.core.integers import any_length
from toolkit.core.puzzle import sort_key
from toolkit.core.results import Result
from toolkit.core.strict_json import digest
from toolkit.jobs.compare.results import Finding, Finished, Run

_FINGERPRINT_DIGITS = 12  # ample for the few solutions that a run keeps


def findings_in(result: Result) -> tuple[Finding, ...]:
    """One for each of the puzzle's problems."""
    return tuple(
        Finding(
            count=part.count,
            complete=part.complete,
            goal=part.goal,
            value=part.value,
            solutions=tuple(digest(sort_key(each))[:_FINGERPRINT_DIGITS] for each in part.solutions),
            is_distinct=bool(part.solutions),  # only a counter lists none
        )
        for part in result.puzzles or (result,)
    )


def cross_checked(finished: Sequence[Finished], expected_count: int | None, expected_by: str) -> list[Run]:
    """The runs of one puzzle, with those that the others show to be wrong marked so."""
    answered = [each for each in finished if each.findings]
    runs = [each.run for each in finished if not each.findings]
    for (run, _), fault in zip(
        answered, faults([each.findings for each in answered], expected_count, expected_by), strict=True
    ):
        runs.append(replace(run, status="wrong", detail=fault) if fault else run)
    return runs


@any_length()
def faults(
    answers: Sequence[Sequence[Finding]], expected_count: int | None, expected_by: str = "the batch"
) -> list[str | None]:
    """For each run's findings, how they are shown to be wrong."""
    found: list[str | None] = [None] * len(answers)
    for findings in zip(*answers, strict=False):
        found = [old or new for old, new in zip(found, _faults_in_one_problem(findings), strict=True)]
    for at, (finding, *others) in enumerate(answers):
        if expected_count is None or others or found[at]:
            continue
        if finding.count > expected_count or (finding.complete and finding.count < expected_count):
            found[at] = (
                f"it found {finding.count}, but {expected_by} expects {expected_count}; one of them is wrong"
            )
    return found


def _faults_in_one_problem(findings: Sequence[Finding]) -> list[str | None]:
    """Distinct, checked solutions convict any run that denies them. A bare count convicts no other run."""
    witnesses = [each for each in findings if each.solutions]
    best = max(map(_score, witnesses), default=0)
    leaders = [each for each in witnesses if _score(each) == best]
    known = max(
        [len({solution for each in leaders for solution in each.solutions}), *(x.checked for x in leaders)]
    )
    bare_counts = {x.count for x in findings if x.complete and x.count > x.checked and not x.has_repeats}
    has_full_list = any(each.complete and each.count == each.checked == known for each in findings)

    def fault(finding: Finding) -> str | None:
        if finding.has_repeats:
            return "it counted the same solution twice"
        if known and not finding.count:
            return "it said UNSAT, but another run found a checked solution"
        if finding.solutions and _score(finding) != best:
            return f"it gave the optimum {finding.value}, but another run found a better solution"
        if finding.complete and finding.count < known:
            return f"it counted {finding.count}, but {known} checked solutions are known"
        if finding.count > known and (has_full_list or len(bare_counts) > 1):
            other = known if has_full_list else min(bare_counts - {finding.count})
            return f"it counted {finding.count}, but another run found {other}; one of them is wrong"
        return None

    return list(map(fault, findings))


def _score(finding: Finding) -> int:
    value = finding.value or 0
    return -value if finding.goal == "min" else value
