"""What a generator is. `jobs/generate.py` runs one, and the command line makes a command of it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from toolkit.core.options import Options
from toolkit.core.puzzle import Problem, Puzzle
from toolkit.core.results import Answer, BatchLine, Result, Verdict
from toolkit.core.settings import Settings
from toolkit.core.steps import Grade

ItsOptions = TypeVar("ItsOptions", bound=Options)
GROUP = "Options"  # in the help

# A search's tallies count the candidates, and each reason why some were thrown out.
SCREENED = "screened"
_REASON = "out: "


class Oracle(NamedTuple):
    """What a generator may ask of the solver, about a puzzle that it has made."""

    read: Callable[[BatchLine], Puzzle]
    solve: Callable[[Problem, Settings], Result]
    verdict: Callable[[BatchLine, Settings], Verdict]  # in a worker, so that Ctrl-C can stop it
    # Of a problem with this one answer. None if it cannot be explained, or is far harder than that grade.
    grade: Callable[[Problem, Answer, Grade | None], Grade | None]


class Rejected(Exception):
    """A candidate will not do. The message says why, to follow a number of them: `too hard`."""

    @property
    def tally(self) -> str:
        return f"{_REASON}{self}"


def rejections(tallies: Mapping[str, int]) -> list[str]:
    """Why candidates were thrown out, the commonest reason first."""
    counted = Counter(tallies).most_common()
    return [f"{times:,} {name.removeprefix(_REASON)}" for name, times in counted if name.startswith(_REASON)]


class TaskResult(NamedTuple):
    lines: list[BatchLine]
    tallies: dict[str, int]
    samples: dict[bool, str] | None = None  # a puzzle that the screen kept, and one that it dropped


Task = Callable[[], TaskResult]


def attempted(makers: Iterable[Callable[[], BatchLine]], screened: int = 1) -> TaskResult:
    """The lines that these make, of so many candidates, and why the others make none."""
    lines, tallies = [], Counter({SCREENED: screened})
    for make in makers:
        try:
            lines.append(make())
        except Rejected as rejected:
            tallies[rejected.tally] += 1
    return TaskResult(lines, dict(tallies))


def seeded_randoms(seed: object) -> Iterator[Random]:
    """One for each candidate, so that it is the same whichever worker makes it."""
    return (Random(f"{seed} {number}") for number in count())


@dataclass(kw_only=True)
class Generator(ABC, Generic[ItsOptions]):
    """Looks for puzzles, in tasks that run in parallel. A search that was stopped can resume.

    A subclass's docstring is its command's help, and each field that is an `Option` is a flag.
    """

    name: ClassVar[str]
    shared_flags: ClassVar[tuple[str, ...]]  # the puzzle options and the settings that it takes
    # Only if it draws candidates at random, and so never runs out: how many fail in a row before it gives up.
    patience: ClassVar[int | None] = None

    options: ItsOptions
    settings: Settings
    notes: tuple[str, ...] = ()  # warnings about its input

    @abstractmethod
    def arguments(self) -> dict[str, Any]:
        """All that the results depend on, as JSON."""

    @abstractmethod
    def tasks(self, oracle: Oracle) -> Iterator[Task]:
        """The same tasks in the same order every time, made as they are needed. Each goes to a worker."""

    @abstractmethod
    def summary(self, tallies: Mapping[str, int], finished: bool) -> str:
        """The end of the sentence "12 found, of 3,400 ..."."""

    def advice(self, tallies: Mapping[str, int]) -> str:
        """How to get more, when a search has ended."""
        return ""

    def for_its_input(self) -> "Generator[ItsOptions]":
        """Itself, or another that suits what it was given."""
        return self

    @property
    def is_one_off(self) -> bool:
        """Whether it has just one task, and so keeps no state."""
        return False

    def without(self, *fields: str) -> Self:
        """A copy for the tasks to take along, less the long input that they have no use for."""
        lean = copy(self)
        for name in fields:
            delattr(lean, name)
        return lean

    def audit(self, result: TaskResult, tallies: Counter[str], oracle: Oracle) -> None:
        """Check a task's result before its lines go out."""

    def twin_keys(self, line: BatchLine) -> Iterable[Hashable]:
        """A puzzle that shares one of these with an earlier one is its near twin, and is thrown out."""
        return ()

    def as_text(self, line: BatchLine, oracle: Oracle) -> str:
        """A puzzle that it made, for the terminal."""
        return str(line["puzzle"])

    def remarks(self, line: BatchLine) -> list[str]:
        """For the setter: what the batch line holds, and the printed puzzle does not."""
        return []
