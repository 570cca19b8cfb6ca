"""Which folders hold certificates, and which may be replaced by one."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from toolkit.core.errors import PuzzleError
from toolkit.jobs.certificates.claims import FILE_NAME, FORMAT
from toolkit.runtime.drafts import is_draft
from toolkit.runtime.files import explained, whole_folder

_LINE_FOLDERS = "line-*"


def line_folder(batch_folder: Path, line: int) -> Path:
    return batch_folder / f"line-{line:04}"


def certificates_in(folder: Path) -> list[Path]:
    """The folder itself, or the certificates of a batch inside it."""
    with explained("read", folder):
        return [folder] if (folder / FILE_NAME).exists() else sorted(folder.glob(_LINE_FOLDERS)) or [folder]


@contextmanager
def batch_folder(folder: Path) -> Iterator[Path]:
    """Where a batch's certificates go. An earlier batch's are replaced together, once the new batch ends."""
    if not _earlier_batch(folder):
        yield folder
        return
    with whole_folder(folder) as draft:
        yield draft
        if not _contents(draft):
            raise PuzzleError(f"nothing was proved, so {folder} still holds the earlier batch's certificates")
        _earlier_batch(folder)  # proving can take long, and the folder may have been used meanwhile


def _earlier_batch(folder: Path) -> list[Path]:
    with explained("write", folder):
        earlier = _contents(folder) if folder.exists() else []
        if not all(path.match(_LINE_FOLDERS) and path.is_dir() for path in earlier):
            raise PuzzleError(
                f"{folder} holds something other than a batch's certificates, so it is left alone"
            )
        if earlier:
            _require_elsewhere(folder)
    for path in earlier:
        require_replaceable(path)
    return earlier


def require_replaceable(folder: Path) -> None:
    """Only an empty folder, or one that holds a certificate and nothing else, may be replaced."""
    with explained("write", folder):
        if not folder.exists():
            return
        _require_elsewhere(folder)
        if not {path.name for path in _contents(folder)} <= _own_files(folder):
            raise PuzzleError(f"{folder} holds something other than a certificate, so it is left alone")


def _require_elsewhere(folder: Path) -> None:
    if folder.resolve() == Path.cwd():
        raise PuzzleError("certificates need a folder of their own, not the current one")


def _contents(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if path.name != ".DS_Store" and not is_draft(path)]


def _own_files(folder: Path) -> set[str]:
    try:
        stored = json.loads((folder / FILE_NAME).read_bytes())
        if stored["format"] != FORMAT:
            return set()
        return {FILE_NAME, *(name + suffix for name in stored["refutations"] for suffix in (".cnf", ".drat"))}
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return set()
