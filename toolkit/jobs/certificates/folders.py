"""Which folders hold certificates, and which may be replaced by one."""

import json
from pathlib import Path

from toolkit.core.errors import PuzzleError
from toolkit.jobs.certificates.claims import FILE_NAME, FORMAT
from toolkit.runtime.files import explained

_LINE_FOLDERS = "line-*"


def line_folder(batch_folder: Path, line: int) -> Path:
    return batch_folder / f"line-{line:04}"


def certificates_in(folder: Path) -> list[Path]:
    """The folder itself, or the certificates of a batch inside it."""
    with explained("read", folder):
        return [folder] if (folder / FILE_NAME).exists() else sorted(folder.glob(_LINE_FOLDERS)) or [folder]


def require_batch_folder(folder: Path) -> None:
    with explained("write", folder):
        if folder.exists() and not all(path.match(_LINE_FOLDERS) for path in _contents(folder)):
            raise PuzzleError(
                f"{folder} holds something other than a batch's certificates, so it is left alone"
            )


def require_replaceable(folder: Path) -> None:
    """Only an empty folder, or one that holds a certificate and nothing else, may be replaced."""
    with explained("write", folder):
        if not folder.exists():
            return
        if folder.resolve() == Path.cwd():
            raise PuzzleError("a certificate needs a folder of its own, not the current one")
        if not {path.name for path in _contents(folder)} <= _own_files(folder):
            raise PuzzleError(f"{folder} holds something other than a certificate, so it is left alone")


def _contents(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if path.name != ".DS_Store"]


def _own_files(folder: Path) -> set[str]:
    try:
        stored = json.loads((folder / FILE_NAME).read_bytes())
        if stored["format"] != FORMAT:
            return set()
        return {FILE_NAME, *(name + suffix for name in stored["refutations"] for suffix in (".cnf", ".drat"))}
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return set()
