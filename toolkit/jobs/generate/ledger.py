"""The output file of a long search, and the state beside it from which the search resumes.

Lines are appended first, and the state is then replaced in one step. So the state never counts a
line that is not there, and whatever it does not count is cut off and found again.
"""

import json
import os
import time
import zlib
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from toolkit.core.errors import PuzzleError
from toolkit.runtime.files import explained, write_whole
from toolkit.runtime.resumable import append, appending

# The version also fixes how each search is cut into tasks, which `tasks_done` counts.
FORMAT, FORMAT_VERSION = "puzzlesat search", 1
_SAVE_SECONDS = 0.5

BatchLine = dict[str, Any]


@dataclass(frozen=True)
class Position:
    tasks_done: int = 0
    lines_into_task: int = 0  # of the next task's lines, how many are out already
    lines: int = 0
    size: int = 0
    crc32: int = 0
    finished: bool = False
    tallies: Mapping[str, int] = field(default_factory=dict)


class SearchFile:
    """With no path it only keeps count."""

    def __init__(self, path: Path | None, arguments: dict[str, Any]) -> None:
        self.position = Position()
        self._path, self._arguments = path, arguments
        self._saved = 0.0
        if path is None:
            return
        with explained("write", path), ExitStack() as opened:
            is_new = not path.exists()
            self._file = opened.enter_context(appending(path, "search"))
            self._state = path.with_name(path.name + ".state")
            self._take_over(path, is_new)
            self._opened = opened.pop_all()

    def _take_over(self, path: Path, is_new: bool) -> None:
        if self._state.exists() and not is_new:
            self.position = self._stored_position(path)
            self._file.seek(0)
            if zlib.crc32(self._file.read(self.position.size)) != self.position.crc32:
                raise PuzzleError(f"{path} has changed since its search stopped, so the search cannot resume")
        elif path.stat().st_size:
            raise PuzzleError(
                f"{path} exists, and has no {self._state.name} to resume from; it is left alone"
            )
        self._save()

    def _stored_position(self, path: Path) -> Position:
        try:
            state = json.loads(self._state.read_bytes())
            if (state["format"], state["version"]) != (FORMAT, FORMAT_VERSION):
                raise PuzzleError(f"{self._state} has a format that this release cannot read")
            stored, position = dict(state["arguments"]), Position(**state["position"])
            if not all(type(value) is type(vars(Position())[name]) for name, value in vars(position).items()):
                raise TypeError
        except PuzzleError:
            raise
        except (ValueError, LookupError, TypeError):
            raise PuzzleError(f"{self._state} is damaged; remove it and {path.name} to start again") from None
        if others := [x for x in {**stored, **self._arguments} if stored.get(x) != self._arguments.get(x)]:
            raise PuzzleError(
                f"{path} belongs to a search with other arguments ({others[0]}); choose another file"
            )
        return position

    def record(self, lines: Sequence[BatchLine], **changes: Any) -> None:
        data = "".join(json.dumps(line) + "\n" for line in lines).encode()
        old = self.position
        if self._path:
            append(self._file, data)
        crc32 = zlib.crc32(data, old.crc32)
        self.position = replace(
            old, lines=old.lines + len(lines), size=old.size + len(data), crc32=crc32, **changes
        )
        if self._path and time.monotonic() - self._saved > _SAVE_SECONDS:
            self._save()

    def _save(self) -> None:
        with explained("write", str(self._path)):
            self._file.truncate(self.position.size)
            os.fsync(self._file.fileno())
        state = {"format": FORMAT, "version": FORMAT_VERSION, "arguments": self._arguments}
        write_whole(self._state, json.dumps(state | {"position": asdict(self.position)}, indent=1).encode())
        self._saved = time.monotonic()

    def close(self) -> None:
        if self._path:
            with self._opened:
                self._save()
