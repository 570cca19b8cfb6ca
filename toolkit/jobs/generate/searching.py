"""Drive a long search: tasks out, lines back in the tasks' order, whatever the number of workers."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from toolkit.core.errors import require_positive
from toolkit.jobs.generate.ledger import BatchLine, Position, SearchFile
from toolkit.runtime.pool import Pool
from toolkit.runtime.worker import call


class TaskResult(NamedTuple):
    lines: list[BatchLine]
    tallies: dict[str, int]
    samples: dict[bool, str] | None = None  # a puzzle that the screen kept, and one that it dropped


class Search(ABC):
    arguments: dict[str, Any]  # all that the results depend on

    @abstractmethod
    def tasks(self) -> Iterator[Callable[[], TaskResult]]:
        """The same tasks in the same order every time, made as they are needed."""

    def audit(self, outcome: TaskResult, tallies: Counter[str]) -> None:  # noqa: B027 (most need none)
        """Check a task's outcome before its lines go out."""


def run_search(
    search: Search,
    output: str | Path | None,
    limit: int | None,
    pool: Pool,
    watch: Callable[[Position], None] = lambda position: None,
) -> Generator[BatchLine, None, None]:
    """The lines that this run adds. `limit` counts those already in the file too."""
    require_positive("limit", limit, whole=True)
    with closing(SearchFile(None if output is None else Path(output), search.arguments)) as file:
        watch(file.position)
        if file.position.finished or (limit is not None and file.position.lines >= limit):
            return
        waiting = islice(search.tasks(), file.position.tasks_done, None)
        with closing(pool.run(partial(call, task) for task in waiting)) as outcomes:
            for outcome in outcomes:
                at = file.position
                tallies = Counter(at.tallies)
                if not at.lines_into_task:
                    tallies.update(outcome.tallies)
                    search.audit(outcome, tallies)
                new = outcome.lines[at.lines_into_task :][: None if limit is None else limit - at.lines]
                out = at.lines_into_task + len(new)
                whole = out == len(outcome.lines)
                file.record(
                    new,
                    tasks_done=at.tasks_done + whole,
                    lines_into_task=0 if whole else out,
                    tallies=dict(tallies),
                )
                watch(file.position)
                yield from new
                if file.position.lines == limit:
                    return
        file.record([], finished=True)
        watch(file.position)
