"""The job `verify`: check a certificate. It runs no solver, and believes nothing that it can rebuild."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from toolkit.core.checks import require_positive
from toolkit.core.errors import PuzzleError, brief
from toolkit.core.options import NAMES
from toolkit.core.puzzle import Problem, sort_key
from toolkit.core.results import Solution
from toolkit.formulas.dimacs import write_dimacs
from toolkit.inputs.sources import from_released_record
from toolkit.jobs.certificates.claims import ENCODERS, FILE_NAME, FORMAT, HISTORY, Finding, claim
from toolkit.kinds.table import has_exact_verdict
from toolkit.runtime.files import explained
from toolkit.runtime.worker import call

_ENVELOPE = ("format", "version", "puzzle", "options", "refutations")


@dataclass(frozen=True)
class Verification:
    valid: bool
    fault: str | None = None
    kind: str | None = None
    puzzle: str | None = None
    options: dict[str, Any] | None = None
    verdict: str | None = None
    checked: tuple[str, ...] = ()
    trusted: tuple[str, ...] = ()


class _Invalid(Exception):
    pass


def verify(folder: str | Path, *, timeout: float | None = None) -> Verification:
    """Check a certificate. Raises `PuzzleError` if there is none, and `TimeoutError` if time runs out."""
    require_positive("timeout", timeout)
    return call(check, Path(folder), seconds=timeout, isolated=False)


def check(folder: Path) -> Verification:
    folder = folder.parent if folder.name == FILE_NAME else folder
    with explained("read", folder / FILE_NAME):
        data = (folder / FILE_NAME).read_bytes()
    try:
        stored = json.loads(data, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        return Verification(False, f"{FILE_NAME} is damaged: {error}")
    if (
        not isinstance(stored, dict)
        or stored.get("format") != FORMAT
        or type(stored.get("version")) is not int
    ):
        return Verification(False, f"{FILE_NAME} does not give its format and version")
    if stored["version"] not in ENCODERS:
        raise PuzzleError(
            f"{folder} has certificate version {stored['version']}, which this release cannot read"
        )
    try:
        return _check_claims(stored, folder)
    except (_Invalid, PuzzleError) as error:
        return Verification(False, str(error).partition("\n")[0])


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key could show one claim to a reader and another to this check."""
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a key is repeated")
    return dict(pairs)


def _check_claims(stored: dict[str, Any], folder: Path) -> Verification:
    options = _field(stored, "options", dict)
    if strangers := options.keys() - set(NAMES):
        raise _Invalid(f"no option is called {brief(min(strangers))}")
    puzzle = from_released_record({**options, "puzzle": stored.get("puzzle")}).read()
    problems = puzzle.problems()
    parts = _field(stored, "puzzles", list) if len(problems) > 1 else [stored]
    if len(parts) != len(problems) or not all(map(has_exact_verdict, problems)):
        raise _Invalid("its results do not match its puzzle")
    findings = [_finding(problem, part) for problem, part in zip(problems, parts, strict=True)]
    refuted = [finding for finding in findings if finding.needs_refutation]
    expected = claim(puzzle, findings) | {"refutations": [finding.problem.name for finding in refuted]}
    claimed = {name: value for name, value in stored.items() if name in expected or name not in _ENVELOPE}
    if difference := next(_differences(claimed, expected, ""), None):
        raise _Invalid(f"{difference[1:]} does not follow from the puzzle and the solutions")
    names = {finding.problem.name for finding in refuted}
    if strays := [p.name for p in folder.iterdir() if p.suffix in (".cnf", ".drat") and p.stem not in names]:
        raise _Invalid(f"{min(strays)} belongs to no claim")
    steps = sum(_check_refutation(finding, stored["version"], folder) for finding in refuted)
    checked = [f"each solution ({expected['count']}) obeys the puzzle's rules, in exact arithmetic"]
    checked.append("the verdict, the count and any optimum follow from the solutions")
    trusted = ["puzzlesat's reading of the puzzle text"]
    if refuted:
        checked.append(
            f"each CNF ({len(refuted)}) is the puzzle's encoding, plus only the stated blocking and bounds"
        )
        checked.append(f"each DRAT proof refutes its CNF: {steps:,} steps, checked by dratify")
        trusted += [
            f"the encoder (version {stored['version']}), which must lose no solution",
            "the checker, dratify",
        ]
    shown = {name: value for name, value in options.items() if name not in ("kind", "register")}
    verdict = stored["verdict"]
    return Verification(
        True, None, puzzle.kind, puzzle.statement, shown, verdict, tuple(checked), tuple(trusted)
    )


def _field(holder: Any, name: str, wanted: type, default: Any = None) -> Any:
    value = holder.get(name, default) if isinstance(holder, dict) else None
    if type(value) is not wanted:
        raise _Invalid(f"{name} is missing or damaged")
    return value


def _finding(problem: Problem, part: Any) -> Finding:
    answers = []
    for number, stored in enumerate(_field(part, "solutions", list), 1):
        assignment = _field(stored, "assignment", dict, {})
        wildcards, options = (tuple(_field(stored, name, list, [])) for name in ("wildcards", "options"))
        answer = problem.answer_in(Solution("", assignment, wildcards, options))
        if not all(type(value) in (int, str) for value in answer.values()) or not problem.accepts(answer):
            raise _Invalid(f"solution {number} does not solve the {problem.name}")
        answers.append(answer)
    finding = Finding(problem, answers, _field(part, "complete", bool))
    if len({sort_key(problem.show(answer)) for answer in answers}) < len(answers):
        raise _Invalid("a solution is listed twice")
    if problem.goal and any(problem.value(answer) != finding.value for answer in answers):
        raise _Invalid("the solutions do not all reach the optimum")
    if len(answers) < 2 and not finding.complete:
        raise _Invalid("it claims no verdict")
    return finding


def _differences(stored: Any, expected: Any, place: str) -> Iterator[str]:
    if isinstance(stored, dict) and isinstance(expected, dict):
        for name in sorted(stored.keys() | expected.keys()):
            if name in stored and name in expected:
                yield from _differences(stored[name], expected[name], f"{place}.{name}")
            elif name not in HISTORY:
                yield f"{place}.{name}"
    elif isinstance(stored, list) and isinstance(expected, list) and len(stored) == len(expected):
        for at, pair in enumerate(zip(stored, expected, strict=True)):
            yield from _differences(pair[0], pair[1], f"{place}[{at}]")
    elif type(stored) is not type(expected) or stored != expected:
        yield place


def _check_refutation(finding: Finding, version: int, folder: Path) -> int:
    import cdclkit  # noqa: F401 (importing it gives dratify its compiled engine)
    import dratify

    name = finding.problem.name
    with explained("read", folder / f"{name}.cnf"):
        stored = (folder / f"{name}.cnf").read_text("ascii", "replace")
    with explained("read", folder / f"{name}.drat"):
        proof = (folder / f"{name}.drat").read_text("ascii", "replace")
    formula = finding.formula(version)
    rebuilt = write_dimacs(formula.variables, formula.clauses)
    if stored != rebuilt:
        raise _Invalid(f"{name}.cnf is not the puzzle's encoding with the stated blocking and bounds")
    try:
        # dratify keeps a literal after its reason is deleted, and would then take its opposite as RAT.
        # Without RAT every step is implied by the formula, and CaDiCaL's proofs need no more.
        outcome = dratify.check_proof(dratify.parse_dimacs(rebuilt), proof, check_rat=False)
    except (ValueError, OverflowError) as error:
        raise _Invalid(f"{name}.drat is not a DRAT proof: {error}") from None
    if not (outcome.ok and outcome.reached_empty):
        raise _Invalid(f"{name}.drat does not refute {name}.cnf: {outcome.reason}")
    return outcome.steps
