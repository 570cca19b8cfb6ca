"""The job `verify`: check a certificate. It runs no solver, and believes nothing that it can rebuild."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from toolkit.core.errors import PuzzleError, brief, require_positive, require_type
from toolkit.core.puzzle import Problem, Puzzle, sort_key
from toolkit.core.results import Solution
from toolkit.core.strict_json import part
from toolkit.encodings.encoding import CnfEncoding
from toolkit.formulas.cnf import Cnf
from toolkit.formulas.formats.dimacs import write_dimacs
from toolkit.jobs.certificates.claims import (
    FILE_NAME,
    FORMAT,
    HISTORY,
    READABLE_VERSIONS,
    Finding,
    claim,
    pinned_encodings,
)
from toolkit.jobs.certificates.drat import checker_name, dratify_outcome, outside_fault
from toolkit.jobs.reading import read_version_1
from toolkit.kinds import version_1
from toolkit.kinds.registry import has_exact_verdict, restored
from toolkit.runtime.files import explained
from toolkit.runtime.worker import call

_MOST_THREADS = 8
_YOUR_READING = "that the puzzle shown above is the one that you meant"
_OUR_READING = "puzzlesat's reading of the puzzle text"
_PERHAPS_MISREAD = " (version 1 holds the puzzle as it was typed; if that was misread then, prove it again)"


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


def verify_folder(folder: Path, checker: str | None, timeout: float | None) -> Verification:
    require_positive("timeout", timeout)
    command = checker_command(checker)
    return call(check, folder, command, seconds=timeout, isolated=bool(command))


def checker_command(checker: str | None) -> list[str]:
    if checker is None:
        return []
    from toolkit.runtime.programs import command_words

    require_type("checker", checker, str)
    if not checker.strip():
        raise PuzzleError("the checker is a command, such as drat-trim")
    return command_words(checker)


def check(folder: Path, checker: Sequence[str] = ()) -> Verification:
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
    if stored["version"] not in READABLE_VERSIONS:
        raise PuzzleError(
            f"{folder} has certificate version {stored['version']}, which this release cannot read"
        )
    try:
        return _check_claims(stored, folder, checker)
    except (_Invalid, PuzzleError) as error:
        fault = str(error).partition("\n")[0]
        return Verification(False, fault + (_PERHAPS_MISREAD if stored["version"] == 1 else ""))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key could show one claim to a reader and another to this check."""
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a key is repeated")
    return dict(pairs)


class _Subject(NamedTuple):
    """What a certificate is about."""

    puzzle: Puzzle  # worded as the certificate words it
    statement: str
    options: dict[str, Any]
    encoder: CnfEncoding[Any]
    fields: dict[str, Any]  # what the certificate must say of it
    trusted: str


def _subject(stored: dict[str, Any]) -> _Subject:
    puzzle = restored(part(stored, "kind", str), stored.get("canonical"))
    name = part(stored, "encoder", str)
    encoder = next(
        (each for each in pinned_encodings(puzzle.kind, stored["version"]) if each.name == name), None
    )
    if encoder is None:
        raise _Invalid(f"{brief(name)} is not an encoding that certificates use for this {puzzle.kind}")
    is_current = (stored.get("puzzle"), stored.get("options")) == (puzzle.statement, puzzle.stated_options())
    worded = puzzle if is_current else puzzle.as_first_worded()
    fields = {"puzzle": worded.statement, "options": worded.stated_options(), "encoder": name}
    fields["canonical"] = stored["canonical"]
    return _Subject(worded, puzzle.statement, puzzle.stated_options(), encoder, fields, _YOUR_READING)


def _subject_of_version_1(stored: dict[str, Any]) -> _Subject:
    """It has the puzzle as it was typed."""
    options = part(stored, "options", dict)
    if strangers := options.keys() - version_1.OPTION_NAMES:
        raise _Invalid(f"no option is called {brief(min(strangers))}")
    puzzle = read_version_1({**options, "puzzle": stored.get("puzzle")})
    shown = {name: value for name, value in options.items() if name not in version_1.UNSHOWN_OPTIONS}
    fields = {"puzzle": stored["puzzle"], "options": options}
    encoder = pinned_encodings(puzzle.kind, 1)[0]
    return _Subject(puzzle, puzzle.statement, puzzle.stated_options() | shown, encoder, fields, _OUR_READING)


def _check_claims(stored: dict[str, Any], folder: Path, checker: Sequence[str]) -> Verification:
    subject = _subject_of_version_1(stored) if stored["version"] == 1 else _subject(stored)
    puzzle, problems = subject.puzzle, subject.puzzle.problems()
    stored_results = part(stored, "puzzles", list) if len(problems) > 1 else [stored]
    if len(stored_results) != len(problems) or not all(map(has_exact_verdict, problems)):
        raise _Invalid("its results do not match its puzzle")
    findings = [
        _finding(problem, stored_result)
        for problem, stored_result in zip(problems, stored_results, strict=True)
    ]
    refuted = [finding for finding in findings if finding.needs_refutation]
    names = [finding.problem.name for finding in refuted]
    expected = {"format": FORMAT, "version": stored["version"], "refutations": names}
    expected |= subject.fields | claim(puzzle, findings)
    if difference := next(_differences(stored, expected, ""), None):
        raise _Invalid(f"{difference[1:]} does not follow from the puzzle and the solutions")
    if strays := [p.name for p in folder.iterdir() if p.suffix in (".cnf", ".drat") and p.stem not in names]:
        raise _Invalid(f"{min(strays)} belongs to no claim")
    steps = sum(_check_refutation(finding, subject.encoder, folder, checker) for finding in refuted)
    checked = [
        f"each solution ({expected['count']}) obeys the puzzle's rules, in exact arithmetic",
        "the verdict, the count and any optimum follow from the solutions",
    ]
    trusted = [subject.trusted]
    if refuted:
        checkers = f"dratify and {checker_name(checker)}" if checker else "dratify"
        checked += [
            f"each CNF ({len(refuted)}) is the puzzle's encoding, plus only the stated blocking and bounds",
            f"each DRAT proof refutes its CNF: {steps:,} steps, checked by {checkers}",
        ]
        trusted += [
            f"the encoder ({subject.encoder.name}), which must lose no solution",
            f"one of the checkers, {checkers}" if checker else "the checker, dratify",
        ]
    return Verification(
        True,
        None,
        puzzle.kind,
        subject.statement,
        subject.options,
        stored["verdict"],
        tuple(checked),
        tuple(trusted),
    )


def _finding(problem: Problem, stored_result: Any) -> Finding:
    answers = []
    for number, stored in enumerate(part(stored_result, "solutions", list), 1):
        assignment = part(stored, "assignment", dict, {})
        wildcards, options = (tuple(part(stored, name, list, [])) for name in ("wildcards", "options"))
        answer = problem.answer_in(Solution("", assignment, wildcards, options))
        if not all(type(value) in (int, str) for value in answer.values()) or not problem.accepts(answer):
            raise _Invalid(f"solution {number} does not solve the {problem.name}")
        answers.append(answer)
    finding = Finding(problem, answers, part(stored_result, "complete", bool))
    if len({sort_key(problem.show(answer)) for answer in answers}) < len(answers):
        raise _Invalid("a solution is listed twice")
    if problem.goal and any(problem.value(answer) != finding.value for answer in answers):
        raise _Invalid("the solutions do not all reach the optimum")
    if len(answers) < 2 and not finding.complete:
        raise _Invalid("it claims no verdict")
    return finding


def _differences(stored: Any, expected: Any, place: str) -> Iterator[str]:
    if stored is expected:
        return
    if isinstance(stored, dict) and isinstance(expected, dict):
        for name in sorted(stored.keys() | expected.keys()):
            if name in stored and name in expected:
                yield from _differences(stored[name], expected[name], f"{place}.{name}")
            elif place or name not in HISTORY:
                yield f"{place}.{name}"
    elif isinstance(stored, list) and isinstance(expected, list) and len(stored) == len(expected):
        for at, pair in enumerate(zip(stored, expected, strict=True)):
            yield from _differences(pair[0], pair[1], f"{place}[{at}]")
    elif type(stored) is not type(expected) or stored != expected:
        yield place


def _as_dimacs(formula: Cnf) -> str:
    return write_dimacs(formula.variables, formula.clauses)


def _check_refutation(
    finding: Finding, encoder: CnfEncoding[Any], folder: Path, checker: Sequence[str]
) -> int:
    cnf, drat = (folder / f"{finding.problem.name}{suffix}" for suffix in (".cnf", ".drat"))
    with explained("read", cnf):
        stored = cnf.read_text("ascii", "replace")
    with explained("read", drat):
        proof = drat.read_text("ascii", "replace")
    expected = _as_dimacs(finding.formula(encoder))
    if len(stored) > len(expected):  # an earlier form is larger, and costly to build
        expected = _as_dimacs(finding.formula(encoder, as_first_pinned=True))
    if stored != expected:
        raise _Invalid(f"{cnf.name} is not the puzzle's encoding with the stated blocking and bounds")
    fault, steps = dratify_outcome(stored, proof, min(os.cpu_count() or 1, _MOST_THREADS))
    if fault is not None:
        raise _Invalid(f"{drat.name} does not refute {cnf.name}: {fault}")
    if checker and (fault := outside_fault(list(checker), cnf, drat)):
        raise _Invalid(f"{drat.name} is not confirmed: {fault}")
    return steps
