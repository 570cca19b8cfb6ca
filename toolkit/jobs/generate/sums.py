"""`generate sums`: screen candidates by direct search, and confirm each survivor with a solver."""

import hashlib
from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from functools import partial
from itertools import compress, islice
from pathlib import Path
from typing import Any

from toolkit import data
from toolkit.backends.registry import DEFAULT_SAT_SOLVER, backend_named
from toolkit.core.errors import BackendError, PuzzleError, Unsupported, brief, require_positive
from toolkit.core.options import Options
from toolkit.core.puzzle import Problem
from toolkit.core.settings import Settings, only_settings
from toolkit.core.steps import GRADES
from toolkit.core.text import listing
from toolkit.core.wordlist import single_words
from toolkit.inputs.sources import Source, Words, word_list
from toolkit.jobs.enumeration import settle
from toolkit.jobs.generate.candidates import Candidate, doubly_true_sums, themed_sums
from toolkit.jobs.generate.ledger import BatchLine
from toolkit.jobs.generate.number_words import number_words
from toolkit.jobs.generate.screens import unique_sums
from toolkit.jobs.generate.searching import Search, TaskResult, run_search
from toolkit.runtime.pool import Pool

_CANDIDATES_PER_TASK = 1000


def generate_sums(
    words: Words | None = None,
    *,
    max_addends: int | None = None,
    doubly_true: bool = False,
    language: str = "en",
    largest: int = 100,
    base: int = 10,
    leading_zeros: bool = False,
    grade: str | None = None,
    output: str | Path | None = None,
    limit: int | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    **settings: Any,
) -> Generator[BatchLine, None, None]:
    """Yield a batch line for each sum of the words, or of number words, that has exactly one solution.

    With `output`, the lines also go to that file, and a search that was stopped resumes.
    """
    numbers = (largest, language) if doubly_true else None
    options = Options(kind="alphametic", base=base, leading_zeros=leading_zeros)
    search = SumSearch(words, numbers, max_addends, options, only_settings(settings), grade)
    return run_search(search, output, limit, Pool(jobs, scheduler))


def themed_lists() -> dict[str, Path]:
    """The word lists that ship with the package, by name."""
    return {path.stem: path for path in sorted(Path(next(iter(data.__path__)), "words").glob("*.txt"))}


class SumSearch(Search):
    def __init__(
        self,
        words: Words | None,
        numbers: tuple[int, str] | None,
        max_addends: int | None,
        options: Options,
        settings: Settings,
        grade: str | None = None,
    ) -> None:
        if grade is not None and grade not in GRADES:
            raise PuzzleError(f"the grade is {listing(list(GRADES), joiner='or')}, not {brief(grade)}")
        require_positive("the most addends", max_addends, whole=True)
        if max_addends == 1:
            raise PuzzleError("a sum has at least 2 addends")
        if (words is None) == (numbers is None):
            raise PuzzleError("give either a word list or --doubly-true")
        if backend_named(settings.backend or DEFAULT_SAT_SOLVER).screens:
            raise PuzzleError(f"{settings.backend} does the screening, so another backend must confirm it")
        self.notes: tuple[str, ...] = ()
        if numbers:
            self._words = number_words(*numbers)
        else:
            listed, notes = word_list(words or ())
            self._words, skipped = single_words(listed, "the word list")
            self.notes = notes + skipped
            if len(self._words) < 3:
                raise PuzzleError(f"a sum needs 3 different words, and the list has {len(self._words)}")
        self._candidates = doubly_true_sums if numbers else themed_sums
        self._most_addends = max_addends or len(self._words)
        self._options, self._grade = options, grade
        # Pruning reasons as the screen does, so the confirmation does without it.
        self._settings = replace(settings, backend=settings.backend or DEFAULT_SAT_SOLVER, prune=False)
        self.arguments = {
            "search": "doubly true sums" if numbers else "sums",
            "words": hashlib.sha256(" ".join(self._words).encode()).hexdigest(),
            "max_addends": max_addends,
            "base": options.base,
            "leading_zeros": options.leading_zeros,
        }
        if grade:
            self.arguments["grade"] = grade

    def tasks(self) -> Iterator[Callable[[], TaskResult]]:
        options = self._options
        candidates = self._candidates(self._words, self._most_addends, options.base, options.leading_zeros)
        while bundle := list(islice(candidates, _CANDIDATES_PER_TASK)):
            yield partial(_run_task, bundle, options, self._settings, self._grade)


def _run_task(
    candidates: list[Candidate], options: Options, settings: Settings, grade: str | None
) -> TaskResult:
    lines = []
    for *addends, total in compress(candidates, unique_sums(candidates, options.base, options.leading_zeros)):
        source = Source(f"{' + '.join(addends)} = {total}", options)
        problem = source.read().problems()[0]
        result = settle(problem, settings)
        if result.verdict != "unique":
            raise BackendError(
                f"search found {source.text} unique, but {result.backend} says {result.verdict}"
            )
        if grade and _grade_of(problem, settings) != grade:
            continue
        expect = {"count": 1, "assignment": result.solutions[0].assignment}
        lines.append({"puzzle": source.text, **options.changed(), "expect": expect})
    return TaskResult(lines, {"screened": len(candidates)})


def _grade_of(problem: Problem, settings: Settings) -> str | None:
    """None for a sum that is too large to explain."""
    from toolkit.jobs.explain.explain import explained

    try:
        difficulty = explained(problem, settings, confirm=False).difficulty
    except Unsupported:
        return None
    return difficulty.grade if difficulty else None
