"""The job `compare`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from toolkit.core.settings import Settings, split_settings
from toolkit.inputs.sources import load
from toolkit.jobs.compare.contest import Contest
from toolkit.jobs.compare.files import Destinations
from toolkit.jobs.compare.journal import journal_at
from toolkit.jobs.compare.own_cnf import CnfFile
from toolkit.jobs.compare.records import Comparison
from toolkit.jobs.compare.rules import Rules
from toolkit.jobs.compare.subjects import Given, subjects_in, without_folders
from toolkit.runtime.tasks import Pool


def compare(
    puzzles: str | Path | Iterable[str | Path],
    *,
    backends: Sequence[str] = (),
    encodings: Sequence[str] = (),
    at_most_one: Sequence[str] = (),
    task: str | None = None,
    repeat: int = 1,
    seeds: int = 1,
    timeout: float = 60,
    memory: float = 4096,
    output: str | Path | None = None,
    plot: str | Path | None = None,
    scatter: str | Path | None = None,
    csv: str | Path | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    **keywords: Any,
) -> Comparison:
    """Time each backend on each puzzle. A `Path` is a puzzle, a batch, a CNF or a folder; `memory` is in MB.

    Each run is added to `output` as it ends, and the same call resumes from there.
    """
    settings, options = split_settings(keywords)
    files = Destinations(*(None if path is None else Path(path) for path in (output, plot, scatter, csv)))
    pool = Pool(jobs, scheduler)
    with contest_for(
        [puzzles] if isinstance(puzzles, str | Path) else puzzles,
        options,
        settings,
        files,
        task,
        backends=_names(backends or settings.backend),
        encodings=_names(encodings or settings.encoding),
        at_most_one=_names(at_most_one),
        repeat=repeat,
        seeds=seeds,
        timeout=timeout,
        memory=memory,
    ) as contest:
        contest.run(pool, lambda done, total: None)
    comparison = contest.outcome()
    files.write(comparison)
    return comparison


def _names(given: Sequence[str] | None) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given or ())


@contextmanager
def contest_for(
    puzzles: Iterable[Given],
    options: dict[str, Any],
    settings: Settings,
    files: Destinations,
    task: str | None,
    **choices: Any,
) -> Iterator[Contest]:
    """Check all that can be checked before the first run. `choices` are the other fields of `Rules`."""
    given = without_folders(puzzles)
    files.check([*given, options.get("register")])
    defaults = load("", **options)
    subjects = [subject for each in given for subject in subjects_in(each, defaults)]
    are_formulas = [isinstance(subject.source, CnfFile) for subject in subjects]
    if task is None:  # people who bring formulas ask only whether they are satisfiable
        task = "first" if are_formulas and all(are_formulas) else "unique"
    rules = Rules(settings=settings, task=task, **choices)
    with journal_at(files.runs, rules.conditions()) as journal:
        contest = Contest(subjects, rules, journal)
        if any(are_formulas) and (unused := defaults.options.changed()):
            contest.notes.append(f"the option {min(unused)} is for puzzles, and changes no CNF file")
        files.check_plan(contest.runs)
        yield contest
