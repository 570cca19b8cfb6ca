"""What makes a candidate a puzzle: one solution, the right grade, and a second opinion."""

import re
from abc import abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from random import Random
from typing import Any, ClassVar

from toolkit.backends.registry import DEFAULT_SAT_SOLVER, backend_named
from toolkit.core.errors import BackendError, PuzzleError, brief
from toolkit.core.options import Option
from toolkit.core.puzzle import Problem
from toolkit.core.results import Answer, BatchLine, Solution
from toolkit.core.settings import Settings
from toolkit.core.steps import GRADES, Grade
from toolkit.core.text import listing
from toolkit.generators.clues import TOO_HARD, fewest_for_grade, grader, require_grade
from toolkit.generators.generator import (
    GROUP,
    Generator,
    ItsOptions,
    Oracle,
    Rejected,
    Task,
    TaskResult,
    attempted,
    seeded_randoms,
)
from toolkit.kinds.alphametic import display
from toolkit.kinds.alphametic.options import DigitOptions
from toolkit.kinds.alphametic.puzzle import Alphametic
from toolkit.render.terminal import drawn

GRADE = Option(None, str, "Make only easy, medium, hard or fiendish ones.", GROUP, "NAME")
SEARCH = Settings(backend="search")


def check_grade(grade: str | None) -> None:
    if grade is not None and grade not in GRADES:
        raise PuzzleError(f"the grade is {listing(list(GRADES), joiner='or')}, not {brief(grade)}")


def problem_in(line: BatchLine, oracle: Oracle) -> Problem:
    (problem,) = oracle.read(line).problems()
    return problem


def only_answer(problem: Problem, oracle: Oracle) -> Answer:
    """By direct search."""
    result = oracle.solve(problem, SEARCH)
    if result.verdict != "unique":
        raise Rejected("with several solutions" if result.count else "with no solution")
    return problem.answer_in(result.solutions[0])


def in_columns(line: BatchLine, oracle: Oracle) -> str:
    """As it would be set out on paper."""
    puzzle = oracle.read(line)
    figure = display.figure(puzzle) if isinstance(puzzle, Alphametic) else None
    return "\n".join(drawn(figure)) if figure else str(line["puzzle"])


@dataclass(kw_only=True)
class Setter(Generator[ItsOptions]):
    """A generator whose puzzles have grades, and are each confirmed by a solver that did not find them."""

    finder: ClassVar[str] = "search"
    confirmer: ClassVar[str] = DEFAULT_SAT_SOLVER  # unless the settings name one

    grade: Grade | None = GRADE.field()

    def __post_init__(self) -> None:
        check_grade(self.grade)
        backend = self.settings.backend or self.confirmer
        if backend_named(backend).name == self.finder:
            raise PuzzleError(f"{backend} does the screening, so another backend must confirm it")
        # Pruning reasons as the screen does, so the confirmation does without it.
        self.settings = replace(self.settings, backend=backend, prune=False)

    def arguments(self) -> dict[str, Any]:
        return {"search": self.name, **({"grade": self.grade} if self.grade else {})}

    @property
    def own_seed(self) -> str:
        """Batches of other kinds or grades are often joined, so they should not share puzzles."""
        return f"{self.name} {self.grade} {self.settings.seed}"

    def confirmed(self, problem: Problem, oracle: Oracle, answer: Answer | None = None) -> Solution:
        """Its one solution, which must be the answer if that is known."""
        result = oracle.solve(problem, self.settings)
        found = f"{self.finder} found {brief(problem.statement, 300)} unique"
        if result.verdict != "unique":
            raise BackendError(f"{found}, but {result.backend} says {result.verdict}")
        if answer is not None and result.solutions[0].unknowns() != answer:
            raise BackendError(f"{found}, but {result.backend} has another solution")
        return result.solutions[0]


@dataclass(kw_only=True)
class AlphameticSetter(Setter[DigitOptions]):
    reveal: bool = Option(
        False, bool, "Give away the fewest digits that bring a puzzle down to --grade.", GROUP
    ).field()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.reveal and not self.grade:
            raise PuzzleError("--reveal brings a puzzle down to a grade, so give --grade too")

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | ({"reveal": True} if self.reveal else {})

    def batch_line(self, text: str, oracle: Oracle, is_screened: bool = False) -> BatchLine:
        """Confirmed, graded, and with any clues. `is_screened` says that it is known to have one solution."""
        line = {"puzzle": text, **self.options.changed()}
        problem = problem_in(line, oracle)
        found = None if is_screened else only_answer(problem, oracle)
        answer = self.confirmed(problem, oracle, found).unknowns()
        if self.grade and not self.reveal:
            require_grade(oracle.grade(problem, answer, self.grade), self.grade)
        elif self.grade:
            grade_with = grader(problem, answer, self.grade, oracle)
            # A letter that stands in many places helps most, so those are tried first.
            letters = sorted(answer, key=text.count, reverse=True)
            if given := fewest_for_grade(letters, grade_with, self.grade):
                line["given"] = {letter: answer[letter] for letter in sorted(given)}
        return line | {"expect": {"count": 1, "assignment": answer}}

    def twin_keys(self, line: BatchLine) -> Iterable[Hashable]:
        """A whole search keeps all. In a lesson, no two share their numbers, or all their words but one."""
        if not self.reveal:
            return ()
        words, digits = sorted(re.split(" [+*=] ", line["puzzle"])), line["expect"]["assignment"]
        numbers = sorted(tuple(map(digits.get, word)) for word in words)
        return [tuple(numbers), *combinations(words, len(words) - 1)]

    def advice(self, tallies: Mapping[str, int]) -> str:
        could_help = Rejected(TOO_HARD).tally in tallies and not self.reveal
        return "--reveal makes hard ones easier." if could_help else ""

    def as_text(self, line: BatchLine, oracle: Oracle) -> str:
        """The clues are written as conditions, so that the text reads back with the same solution."""
        clues = "; ".join(f"{letter} = {digit}" for letter, digit in line.get("given", {}).items())
        text = self.laid_out(line, oracle)
        if "\n" in text:
            return "\n".join([text, *filter(None, [clues]), ""])
        return f"{text}; {clues}" if clues else text

    def laid_out(self, line: BatchLine, oracle: Oracle) -> str:
        return str(line["puzzle"])


@dataclass(kw_only=True)
class RandomSetter(Setter[ItsOptions]):
    """Draws its candidates at random, one in each task."""

    shared_flags: ClassVar[tuple[str, ...]] = ("backend", "seed")
    patience: ClassVar[int | None] = 100

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"seed": self.settings.seed}

    def tasks(self, oracle: Oracle) -> Iterator[Task]:
        chances = seeded_randoms(self.own_seed)
        return (partial(self._task, number, chance, oracle) for number, chance in enumerate(chances))

    def _task(self, number: int, chance: Random, oracle: Oracle) -> TaskResult:
        return attempted([partial(self.draw, number, chance, oracle)])

    @abstractmethod
    def draw(self, number: int, chance: Random, oracle: Oracle) -> BatchLine:
        """The candidate with this number, as a finished puzzle. Raises `Rejected`."""

    def summary(self, tallies: Mapping[str, int], finished: bool) -> str:
        return f"tried. Direct search found each one unique, and {self.settings.backend} confirmed it."
