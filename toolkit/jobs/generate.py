"""The job `generate`: run a generator, and keep a search's puzzles in a file from which it can resume.

Lines come in the order of the tasks, whatever the number of workers. They are appended first, and the state
beside the file is then replaced in one step. So the state never counts a line that is not there, and
whatever it does not count is cut off and found again.
"""

import json
import time
import zlib
from collections import Counter, abc
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from io import FileIO
from itertools import islice
from math import inf
from pathlib import Path
from typing import Any

from toolkit.backends.registry import needs_a_worker
from toolkit.core.errors import NoSolution, PuzzleError, require_positive
from toolkit.core.progress import Progress, silent
from toolkit.core.puzzle import Problem, Puzzle
from toolkit.core.results import Answer, BatchLine, Verdict
from toolkit.core.settings import Settings
from toolkit.core.steps import Grade
from toolkit.core.strict_json import parsed, part, record, require
from toolkit.core.text import listing
from toolkit.generators.generator import SCREENED, Generator, Oracle, Rejected, Task, TaskResult, rejections
from toolkit.inputs.sources import from_record
from toolkit.jobs.enumeration import settle
from toolkit.jobs.reading import read_source
from toolkit.jobs.solve import solve_source
from toolkit.runtime.files import explained, write_whole
from toolkit.runtime.pool import Pool
from toolkit.runtime.resumable import ResumableFile
from toolkit.runtime.worker import call

# The version also fixes how each search is cut into tasks, which `tasks_done` counts.
FORMAT, FORMAT_VERSION = "puzzlesat search", 1
_SAVE_SECONDS = 0.5
_BARREN = "tasks since the last puzzle"
_TWIN = Rejected("too like an earlier one")


@dataclass(frozen=True)
class Position:
    tasks_done: int = 0
    lines_into_task: int = 0  # of the next task's lines, how many are dealt with already
    lines: int = 0
    size: int = 0
    crc32: int = 0
    finished: bool = False
    tallies: Mapping[str, int] = field(default_factory=dict)


class SearchFile(ResumableFile):
    def __init__(self, path: Path | None, arguments: dict[str, Any]) -> None:
        super().__init__(path, "search")
        self.position = Position()
        self._arguments = arguments
        self._state: Path | None = None
        self._saved = 0.0

    def __exit__(self, *failure: object) -> None:
        try:
            self._save()
        finally:
            super().__exit__(*failure)

    def resume(self, path: Path, file: FileIO) -> None:
        self._state = path.with_name(path.name + ".state")
        if self._state.exists() and not self.is_new:
            self.position = self._stored_position(path, self._state)
            if zlib.crc32(file.read(self.position.size)) != self.position.crc32:
                raise PuzzleError(f"{path} has changed since its search stopped, so the search cannot resume")
        elif path.stat().st_size:
            raise PuzzleError(
                f"{path} exists, and has no {self._state.name} to resume from; it is left alone"
            )
        self._save()

    def _stored_position(self, path: Path, state_path: Path) -> Position:
        state = parsed(state_path.read_bytes())
        label = (state.get("format"), state.get("version")) if isinstance(state, dict) else (None, None)
        if None not in label and label != (FORMAT, FORMAT_VERSION):
            raise PuzzleError(f"{state_path} has a format that this release cannot read")
        try:
            require(None not in label, "the format")
            stored, position = part(state, "arguments", dict), record(Position, state.get("position"))
        except PuzzleError:
            raise PuzzleError(f"{state_path} is damaged; remove it and {path.name} to start again") from None
        if others := [x for x in {**stored, **self._arguments} if stored.get(x) != self._arguments.get(x)]:
            raise PuzzleError(
                f"{path} belongs to a search with other arguments ({others[0]}); choose another file"
            )
        return position

    def earlier(self) -> Iterator[BatchLine]:
        """The lines that it has so far."""
        if self.path:
            with explained("read", self.path), self.path.open("rb") as file:
                yield from map(json.loads, file)

    def add(self, lines: Sequence[BatchLine], **changes: Any) -> None:
        data = "".join(json.dumps(line) + "\n" for line in lines).encode()
        self.append(data)
        old = self.position
        crc32 = zlib.crc32(data, old.crc32)
        self.position = replace(
            old, lines=old.lines + len(lines), size=old.size + len(data), crc32=crc32, **changes
        )
        if time.monotonic() - self._saved > _SAVE_SECONDS:
            self._save()

    def _save(self) -> None:
        if self._state:
            self.sync(self.position.size)
            state = {"format": FORMAT, "version": FORMAT_VERSION, "arguments": self._arguments}
            write_whole(
                self._state, json.dumps(state | {"position": asdict(self.position)}, indent=1).encode()
            )
        self._saved = time.monotonic()


def _read(line: BatchLine) -> Puzzle:
    return read_source(from_record(line))


def _verdict(line: BatchLine, settings: Settings) -> Verdict:
    return solve_source(from_record(line), settings, isolated=True).verdict


def _grade(problem: Problem, answer: Answer, at_most: Grade | None) -> Grade | None:
    from toolkit.jobs.explain.explain import graded

    difficulty = graded(problem, answer, at_most)
    return difficulty.grade if difficulty else None


ORACLE = Oracle(_read, settle, _verdict, _grade)


def one_off(generator: Generator[Any], isolated: bool = False) -> BatchLine:
    """The puzzle of a generator that makes just one. Raises `NoSolution` if it cannot."""
    settings, (task,) = generator.settings, generator.tasks(ORACLE)
    result = call(task, seconds=settings.timeout, isolated=isolated or needs_a_worker(settings.backend))
    if not result.lines:
        raise NoSolution(f"no puzzle was made, as it is {rejections(result.tallies)[0].removeprefix('1 ')}")
    return result.lines[0]


def _run(number: int, task: Task, seconds: float | None) -> TaskResult:
    try:
        return call(task, seconds=seconds)
    except TimeoutError as stop:
        raise TimeoutError(str(stop) or f"time ran out on puzzle {number}; any before it are kept") from None


class SearchRun:
    """`position` says how far the search has got, with what earlier runs found."""

    def __init__(
        self, generator: Generator[Any], output: str | Path | None, limit: int | None, pool: Pool
    ) -> None:
        self.generator, self._pool = generator.for_its_input(), pool
        self._limit = 1 if limit is None and self.generator.patience else limit
        self._file = SearchFile(None if output is None else Path(output), self.generator.arguments())
        self._task_count: int | None = None
        self._twin_keys: set[Hashable] = set()

    @property
    def position(self) -> Position:
        return self._file.position

    @property
    def _has_given_up(self) -> bool:
        return self.position.tallies.get(_BARREN, 0) >= (self.generator.patience or inf)

    @property
    def _is_over(self) -> bool:
        return self._has_given_up if self.generator.patience else self.position.finished

    def count_tasks(self) -> None:
        """So that progress has a total. That can take long too, so it is for another thread."""
        if not self.generator.patience:
            self._task_count = sum(1 for _ in self.generator.tasks(ORACLE))

    def lines(self, progress: Progress = silent) -> abc.Generator[BatchLine, None, None]:
        """The lines that this run adds. The limit counts those already in the file too."""
        generator, limit = self.generator, self._limit
        require_positive("limit", limit, whole=True)
        seconds = generator.settings.timeout if "timeout" in generator.shared_flags else None
        with self._file:
            if self._is_over or (limit is not None and self.position.lines >= limit):
                return
            self._twin_keys = {each for line in self._file.earlier() for each in generator.twin_keys(line)}
            waiting = islice(generator.tasks(ORACLE), self.position.tasks_done, None)
            numbered = enumerate(waiting, self.position.tasks_done + 1)
            with closing(self._pool.run(partial(_run, *each, seconds) for each in numbered)) as results:
                for result in results:
                    new = self._take(result)
                    progress(f"{self.position.lines:,} found", self.position.tasks_done, self._task_count)
                    yield from new
                    if self.position.lines == limit:
                        return
                    if self._has_given_up:
                        break
            self._file.add([], finished=True)

    def _take(self, result: TaskResult) -> list[BatchLine]:
        """Keep the task's lines that are not out yet, up to the limit, but no near twins."""
        at = self.position
        tallies = Counter(at.tallies)
        if not at.lines_into_task:
            tallies.update(result.tallies)
            self.generator.audit(result, tallies, ORACLE)
        new: list[BatchLine] = []
        out = at.lines_into_task
        while out < len(result.lines) and at.lines + len(new) != self._limit:
            twin_keys = set(self.generator.twin_keys(result.lines[out]))
            if twin_keys & self._twin_keys:
                tallies[_TWIN.tally] += 1
            else:
                new.append(result.lines[out])
                self._twin_keys |= twin_keys
            out += 1
        if self.generator.patience:
            tallies[_BARREN] = 0 if new else tallies[_BARREN] + 1
        whole = out == len(result.lines)
        self._file.add(
            new, tasks_done=at.tasks_done + whole, lines_into_task=0 if whole else out, tallies=dict(tallies)
        )
        return new

    def report(self) -> str:
        """How it went, and why there are no more."""
        at, patience = self.position, self.generator.patience
        extent = "" if at.finished or patience else " before the limit"
        how = self.generator.summary(at.tallies, at.finished)
        sentences = [f"{at.lines:,} found{extent}, of {at.tallies.get(SCREENED, 0):,} {how}"]
        if self._has_given_up:
            sentences.append(f"It gave up after {patience} in a row that would not do.")
        if (reasons := rejections(at.tallies)) and (self._is_over or not patience):
            sentences.append(f"Thrown out: {listing(reasons)}.")
        if self._is_over:
            sentences.append(self.generator.advice(at.tallies))
        return " ".join(filter(None, sentences))
