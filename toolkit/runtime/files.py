"""Read files within their limits, and write files and folders whole, or not at all."""

import io
import os
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, cast

from toolkit.core import limits
from toolkit.core.errors import PuzzleError
from toolkit.core.options import checked_words
from toolkit.core.text import decode
from toolkit.runtime import drafts

# Windows moves nothing that is open, and a virus scanner opens each new file for a moment.
_WINDOWS_PAUSES = (0.01, 0.03, 0.1, 0.3, 1)


Words = str | Path | Iterable[str]


@contextmanager
def explained(action: str, path: Path | str) -> Iterator[None]:
    """Turn a refusal by the operating system into a one-line error."""
    try:
        yield
    except OSError as error:
        # Windows says only that permission is denied.
        opened_a_folder = isinstance(error, PermissionError) and action == "read" and os.path.isdir(path)
        cause = "it is a directory" if opened_a_folder and os.name == "nt" else error.strerror or error
        raise PuzzleError(f"cannot {action} {path}: {cause}") from None


def check_writable(path: Path) -> None:
    """Refuse a bad destination before the work is done, not after."""
    with explained("write", path):
        if path.is_dir():
            raise PuzzleError(f"cannot write {path}: it is a folder")
        if not path.parent.is_dir():
            raise PuzzleError(f"cannot write {path}: the folder {path.parent} does not exist")


def check_not_an_input(path: Path | None, inputs: Iterable[object]) -> None:
    """Refuse to write over one of the inputs, under whatever name or link.

    An input is a path, a file's name or an open file. Anything else, such as a puzzle's text, is passed over.
    """
    if path is not None and os.path.isfile(path) and any(_is_same_file(given, path) for given in inputs):
        raise PuzzleError(f"cannot write {path}: it is also an input; choose another file")


def _is_same_file(given: object, path: Path) -> bool:
    with suppress(OSError, ValueError):
        if isinstance(given, str | os.PathLike):
            return path.samefile(os.path.expanduser(given))
        if hasattr(given, "fileno"):
            return os.path.samestat(os.fstat(given.fileno()), path.stat())
    return False


def write_whole(path: Path, data: bytes) -> None:
    with explained("write", path):
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a device or a pipe must not be replaced
            return
        target = path.resolve()
        draft = drafts.beside(target)
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            _move(draft, target)
        finally:
            drafts.discard(draft)


@contextmanager
def whole_folder(path: Path) -> Iterator[Path]:
    """An empty folder that takes the place of `path` if the block ends well."""
    target = path.resolve()
    draft, old = drafts.beside(target), drafts.beside(target, drafts.SPARE)
    with explained("write", path):
        draft.mkdir(parents=True)
    try:
        yield draft
        with explained("write", path):
            if target.exists():
                _move(target, old)
            _move(draft, target)
    finally:
        if old.exists() and not target.exists():
            _move(old, target)
        drafts.discard(draft)
        drafts.discard(old)


def _move(source: Path, target: Path) -> None:
    if sys.platform == "win32":
        for pause in _WINDOWS_PAUSES:
            with suppress(PermissionError):
                return os.replace(source, target)
            time.sleep(pause)
        raise OSError("it is open in another program, or read-only")
    os.replace(source, target)


def word_list(words: Words) -> tuple[str | tuple[str, ...], tuple[str, ...]]:
    """A file's text or a list's entries, and any warning from reading the file."""
    if isinstance(words, Path):
        return read_file(words, limits.FILE_BYTES)
    listed = checked_words(words)
    size = len(listed) if isinstance(listed, str) else sum(map(len, listed))
    limits.check_bytes(size, limits.FILE_BYTES, "the word list")
    return listed, ()


def read_file(path: Path, limit: int | None = None) -> tuple[str, tuple[str, ...]]:
    with explained("read", path), path.open("rb") as file:
        return read_stream(file, str(path), limit)


def read_stream(stream: IO[bytes], name: str, limit: int | None = None) -> tuple[str, tuple[str, ...]]:
    data = stream.read(-1 if limit is None else limit + 1)
    if limit is not None:
        limits.check_bytes(len(data), limit, name)
    return decode(data, name)


def standard_input() -> io.BufferedReader:
    if sys.stdin is None:
        raise PuzzleError("standard input is closed")
    return cast(io.BufferedReader, sys.stdin.buffer)
