"""A file that a long job adds to as it goes, one job at a time."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import FileIO
from pathlib import Path

from toolkit.core.errors import PuzzleError
from toolkit.runtime.files import check_writable, explained


@contextmanager
def appending(path: Path, job: str) -> Iterator[FileIO]:
    """Open or create the file, unbuffered. The system frees the lock even if this process is killed."""
    check_writable(path)
    with ExitStack() as opened:
        with explained("write", path):
            if path.exists() and not path.is_file():
                raise PuzzleError(
                    f"cannot write {path}: a {job} needs an ordinary file, so that it can resume"
                )
            file = opened.enter_context(path.open("a+b", buffering=0))
            if not _lock(path.resolve(), file, opened):
                raise PuzzleError(f"another {job} is writing to {path}")
        yield file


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


def append(file: FileIO, data: bytes) -> None:
    with explained("write", os.fspath(file.name)):
        while data:
            data = data[file.write(data) :]
