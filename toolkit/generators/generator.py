"""What a generator is. `jobs/generate.py` runs one, and the command line makes a command of it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from toolkit import data
from toolkit.core.options import Options
from toolkit.core.puzzle import Problem, Puzzle
from toolkit.core.results import BatchLine, Result, Verdict
from toolkit.core.settings import Settings

ItsOptions = TypeVar("ItsOptions", bound=Options)
GROUP = "Options"  # in the help


class Oracle(NamedTuple):
    """What a generator may ask of the solver, about a puzzle that it has made."""

    read: Callable[[BatchLine], Puzzle]
    solve: Callable[[Problem, Settings], Result]
    verdict: Callable[[BatchLine, Settings], Verdict]  # in a worker, so that Ctrl-C can stop it
    grade: Callable[[Problem, Settings], str | None]  # None if it is too large to explain


@dataclass(kw_only=True)
class Generator(ABC, Generic[ItsOptions]):
    """A subclass's docstring is its command's help, and each field that is an `Option` is a flag."""

    name: ClassVar[str]
    shared_flags: ClassVar[tuple[str, ...]]  # the puzzle options and the settings that it takes

    options: ItsOptions
    settings: Settings
    notes: tuple[str, ...] = ()  # warnings about its input

    def as_text(self, line: BatchLine) -> str:
        """A puzzle that it made, for the terminal."""
        return str(line["puzzle"])


class TaskResult(NamedTuple):
    lines: list[BatchLine]
    tallies: dict[str, int]
    samples: dict[bool, str] | None = None  # a puzzle that the screen kept, and one that it dropped


@dataclass(kw_only=True)
class Search(Generator[ItsOptions]):
    """Looks for many puzzles, in tasks that run in parallel. A search that was stopped can resume."""

    @abstractmethod
    def arguments(self) -> dict[str, Any]:
        """All that the results depend on, as JSON."""

    @abstractmethod
    def tasks(self, oracle: Oracle) -> Iterator[Callable[[], TaskResult]]:
        """The same tasks in the same order every time, made as they are needed. Each goes to a worker."""

    def audit(self, result: TaskResult, tallies: Counter[str], oracle: Oracle) -> None:
        """Check a task's result before its lines go out."""

    @abstractmethod
    def summary(self, tallies: Mapping[str, int], finished: bool) -> str:
        """The end of the sentence "12 found, of 3,400 ..."."""


@dataclass(kw_only=True)
class Composer(Generator[ItsOptions]):
    """Makes one puzzle from the user's text."""

    text: str

    @abstractmethod
    def compose(self, oracle: Oracle) -> BatchLine: ...

    def remarks(self, line: BatchLine) -> list[str]:
        """For the setter: what the batch line holds, and the printed puzzle does not."""
        return []


def themed_lists() -> dict[str, Path]:
    """The word lists that ship with the package, by name."""
    return {path.stem: path for path in sorted(Path(next(iter(data.__path__)), "words").glob("*.txt"))}
