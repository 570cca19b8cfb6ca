"""The job `prove`: solve, refute everything else, and keep the evidence once it verifies."""

import json
import time
from dataclasses import replace
from pathlib import Path

from toolkit.backends.registry import needs_a_worker
from toolkit.core.errors import BackendError
from toolkit.core.results import Result
from toolkit.core.settings import Settings
from toolkit.formulas.formats.dimacs import write_dimacs
from toolkit.inputs.sources import Source
from toolkit.jobs.certificates.claims import (
    FILE_NAME,
    FORMAT,
    FORMAT_VERSION,
    HISTORY,
    Finding,
    claim,
    quickest_to_prove,
)
from toolkit.jobs.certificates.folders import require_replaceable
from toolkit.jobs.certificates.verify import check
from toolkit.jobs.enumeration import caveat, explanations, settle
from toolkit.jobs.reading import read_source
from toolkit.jobs.solve import combined
from toolkit.kinds.registry import canonical_form, figure_of, restored
from toolkit.runtime.files import explained, whole_folder
from toolkit.runtime.worker import call


def prove_source(
    source: Source, folder: Path, settings: Settings, all: bool, isolated: bool = False
) -> Result:
    start = time.monotonic()
    require_replaceable(folder)
    settings = replace(settings, wanted=None if all else 2, listed=None)
    isolated = isolated or needs_a_worker(settings.backend)
    with whole_folder(folder) as draft:
        result = call(_write, source, settings, draft, seconds=settings.timeout, isolated=isolated)
        require_replaceable(folder)  # proving can take long, and the folder may have been used meanwhile
    return replace(result, seconds=round(time.monotonic() - start, 6))


def _missed(result: Result) -> str:
    if result.rests_on:
        lost = f"there is a solution that the clauses of {result.rests_on} lose, or {result.backend} missed"
        return f"{lost}; try `puzzlesat check`"
    return f"{result.backend} was wrong: there is a solution that it did not find"


def _write(source: Source, settings: Settings, folder: Path) -> Result:
    from toolkit.backends.pysat import refutation

    puzzle = read_source(source)
    # The claims are about the stored puzzle, as that is what `verify` will have.
    canonical = canonical_form(puzzle)
    stored = restored(puzzle.kind, canonical)
    encoder = quickest_to_prove(stored.problems()[0])
    results, findings, files = [], [], {}
    for problem, as_stored in zip(puzzle.problems(), stored.problems(), strict=True):
        result = settle(problem, settings)
        finding = Finding(as_stored, list(map(problem.answer_in, result.solutions)), result.complete)
        if finding.needs_refutation:
            formula = finding.formula(encoder)
            proof = refutation(formula.clauses)
            if proof is None:
                raise BackendError(_missed(result))
            files[f"{problem.name}.cnf"] = write_dimacs(formula.variables, formula.clauses)
            files[f"{problem.name}.drat"] = proof
        if result.rests_on:  # the caveat goes, as a pinned encoding is refuted too
            result = replace(
                result, rests_on=None, notes=tuple(x for x in result.notes if x != caveat(result.rests_on))
            )
        results.append(result if result.count else replace(result, reason=next(explanations(problem), None)))
        findings.append(finding)
    whole = combined(puzzle, results)
    certificate = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "puzzle": stored.statement,
        "options": stored.stated_options(),
        **claim(stored, findings),
        **{name: getattr(whole, name) for name in HISTORY},
        "refutations": [finding.problem.name for finding in findings if finding.needs_refutation],
        "encoder": encoder.name,
        "canonical": canonical,
    }
    lines = [f" {json.dumps(name)}: {json.dumps(value)}" for name, value in certificate.items()]
    files[FILE_NAME] = "{\n" + ",\n".join(lines) + "\n}\n"
    with explained("write in", folder.parent):
        for name, text in files.items():
            (folder / name).write_bytes(text.encode("ascii"))
    if not (verification := check(folder)).valid:
        raise BackendError(f"the new certificate does not verify: {verification.fault}")
    return replace(whole, figure=figure_of(puzzle))
