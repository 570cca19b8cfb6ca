"""A file that a long job adds to as it goes, and from which it resumes after being stopped."""

import os
import sys
from contextlib import ExitStack
from io import FileIO
from pathlib import Path
from typing import Self

from toolkit.core.errors import PuzzleError
from toolkit.runtime.files import check_writable, explained


class ResumableFile:
    """It is locked while it is open, and the system frees the lock even if this process is killed.

    With no path it keeps nothing, so that a job runs the same way with a file and without.
    """

    def __init__(self, path: Path | None, job: str) -> None:
        self.path, self._job = path, job
        self.is_new = False  # whether opening it made it
        self._file: FileIO | None = None
        self._opened = ExitStack()

    def __enter__(self) -> Self:
        if (path := self.path) is None:
            return self
        check_writable(path)
        with ExitStack() as opened:
            with explained("write", path):
                self.is_new = not path.exists()
                if not self.is_new and not path.is_file():
                    raise PuzzleError(
                        f"cannot write {path}: a {self._job} needs an ordinary file, so that it can resume"
                    )
                self._file = opened.enter_context(path.open("a+b", buffering=0))
                if not _lock(path.resolve(), self._file, opened):
                    raise PuzzleError(f"another {self._job} is writing to {path}")
            with explained("read", path):
                self._file.seek(0)
                self.resume(path, self._file)
            self._opened = opened.pop_all()
        return self

    def __exit__(self, *failure: object) -> None:
        self._opened.close()

    def resume(self, path: Path, file: FileIO) -> None:
        """Take in what an earlier job left, and cut off what it had not finished."""

    def append(self, data: bytes) -> None:
        with explained("write", str(self.path)):
            while data and self._file:
                data = data[self._file.write(data) :]

    def sync(self, size: int | None = None) -> None:
        """Make it safe from a power cut, after cutting it to this size."""
        if self._file:
            with explained("write", str(self.path)):
                if size is not None:
                    self._file.truncate(size)
                os.fsync(self._file.fileno())


def _lock(path: Path, file: FileIO, until: ExitStack) -> bool:
    import filelock

    if sys.platform == "win32":
        # There, a lock on the file itself would keep its readers out too.
        lock = filelock.FileLock(path.with_name(f".{path.name}.lock"), timeout=0, thread_local=False)
        try:
            until.enter_context(lock)
        except filelock.Timeout:
            return False
        return True
    return filelock.lock_descriptor(file.fileno(), blocking=False)
