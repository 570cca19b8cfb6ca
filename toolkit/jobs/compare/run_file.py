"""The run file: a line of JSON for each run, added as it ends, from which a comparison resumes.

Each line stands alone, with its version and conditions, so run files can be joined, or cut by the line.
"""

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from io import FileIO
from math import inf
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from toolkit.core.errors import PuzzleError, brief
from toolkit.core.integers import any_length
from toolkit.core.strict_json import list_of, part, require
from toolkit.jobs.compare.results import Finding, Finished, Run, Status
from toolkit.runtime.files import explained
from toolkit.runtime.resumable import append, appending

FORMAT, FORMAT_VERSION = "puzzlesat runs", 1
_LINE_START = json.dumps({"format": FORMAT}).encode()[:-1]
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"

Record = TypeVar("Record", Run, Finding)


@dataclass(frozen=True)
class Setup:
    """What a run was timed on."""

    machine: dict[str, Any]
    versions: dict[str, str | None]


class RunFile:
    """With no file, it keeps nothing."""

    def __init__(self, file: FileIO | None, conditions: dict[str, Any]) -> None:
        self._file, self._conditions = file, conditions
        self._stored: dict[object, list[tuple[Finished, Setup]]] = defaultdict(list)
        self.digests: set[str] = set()
        if file:
            self._read(file)

    def take(self, digest: str, planned: Run) -> tuple[Finished, Setup] | None:
        """This run, if it is done. Each line is given out once, as a puzzle may be in a batch twice."""
        stored = self._stored.get(_key(digest, planned), [])
        # A text that was read as another puzzle is run again. A CNF has no encoding, and may be renamed.
        fitting = (
            at for at, ((run, _), _) in enumerate(stored) if run.puzzle == planned.puzzle or not run.encoding
        )
        if (at := next(fitting, None)) is None:
            return None
        (run, findings), setup = stored.pop(at)
        run = replace(run, number=planned.number, id=planned.id, puzzle=planned.puzzle)
        return Finished(run, findings), setup

    @any_length()
    def add(self, digest: str, finished: Finished, setup: Setup) -> None:
        if self._file:
            line = {"format": FORMAT, "version": FORMAT_VERSION, **vars(finished.run), **self._conditions}
            line |= {
                "digest": digest,
                "findings": [vars(each) for each in finished.findings],
                **asdict(setup),
            }
            append(self._file, json.dumps(line).encode() + b"\n")
            with explained("write", os.fspath(self._file.name)):
                os.fsync(self._file.fileno())

    def _read(self, file: FileIO) -> None:
        file.seek(0)
        data = file.read()
        *lines, tail = re.split(rb"\r\n?|\n", data.removeprefix(_BYTE_ORDER_MARK))
        is_torn = _is_torn(tail)
        for number, line in enumerate(lines if is_torn else [*lines, tail], 1):
            if line.strip():
                self._take_in(line, f"{file.name}, line {number}")
        if is_torn:
            file.truncate(len(data) - len(tail))
        else:
            append(file, b"\n")

    def _take_in(self, text: bytes, place: str) -> None:
        line = _parsed(text)
        if not isinstance(line, dict) or line.get("format") != FORMAT:
            raise PuzzleError(f"{place} is not a run of `compare`, so the file is left alone")
        if line.get("version") != FORMAT_VERSION:
            raise PuzzleError(
                f"{place} has version {brief(line.get('version'))}, which this release cannot read"
            )
        for name, value in self._conditions.items():
            if line.get(name) != value:
                raise PuzzleError(
                    f"{place} was run with {name} {brief(line.get(name))}, not {brief(value)}; "
                    "give the same, or choose another file"
                )
        try:
            stored = list_of(line.get("findings"), dict, "findings")
            findings = tuple(_restored(Finding, {"is_distinct": False} | each) for each in stored)
            run, digest = _restored(Run, line), part(line, "digest", str)
            require((run.status == "ok") == bool(findings and run.seconds), "status")
            setup = Setup(part(line, "machine", dict), part(line, "versions", dict))
        except PuzzleError as error:
            raise PuzzleError(f"{place}: {error}; remove the line to do that run again") from None
        self._stored[_key(digest, run)].append((Finished(run, findings), setup))
        self.digests.add(digest)


@contextmanager
def open_run_file(path: Path | None, conditions: dict[str, Any]) -> Iterator[RunFile]:
    if path is None:
        yield RunFile(None, conditions)
        return
    is_new = not os.path.lexists(path)
    with appending(path, "comparison") as file:
        try:
            with explained("read", path):
                run_file = RunFile(file, conditions)
            yield run_file
        finally:
            if is_new and not os.fstat(file.fileno()).st_size:
                file.close()
                path.unlink(missing_ok=True)


def is_run_file(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        start = file.read(len(_BYTE_ORDER_MARK + _LINE_START)).removeprefix(_BYTE_ORDER_MARK)
        return path.suffix.lower() == ".jsonl" and _LINE_START.startswith(start[: len(_LINE_START)])
    return False


def _key(digest: str, run: Run) -> object:
    return digest, run.entrant, run.seed, run.repeat


@any_length()
def _parsed(line: bytes) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(line)
    return None


def _is_torn(tail: bytes) -> bool:
    """Whether what follows the last line end is nothing, or a line of ours that a crash cut short."""
    start = tail.rstrip(b"\0")[: len(_LINE_START)]  # a power cut can leave zeros
    return _LINE_START.startswith(start) and _parsed(tail) is None


def _restored(record: type[Record], stored: dict[str, Any]) -> Record:
    values = {}
    for name, wanted in get_type_hints(record).items():
        require(name in stored, name)
        value = values[name] = stored[name]
        if get_origin(wanted) is tuple:
            values[name] = tuple(list_of(value, str, name))
        elif wanted is Status:
            require(value in get_args(Status), name)
        elif float in get_args(wanted):
            require(value is None or (type(value) in (int, float) and 0 <= value < inf), name)
        elif wanted is not Any:
            require(isinstance(value, wanted), name)
    return record(**values)
