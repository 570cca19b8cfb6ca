"""Which folders hold certificates, which lines of a batch have none, and what may be replaced."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path

from toolkit.core.errors import PuzzleError
from toolkit.core.strict_json import list_of, parsed, part
from toolkit.core.text import listing
from toolkit.jobs.certificates.claims import FILE_NAME, FORMAT
from toolkit.runtime.drafts import is_draft
from toolkit.runtime.files import explained, whole_folder, write_whole

_LINE_FOLDERS = "line-*"
_INDEX = "batch.json"  # the numbers of all the batch's lines, proved or not
_INDEX_FORMAT = {"format": "puzzlesat batch of certificates", "version": 1}


def line_folder(parent: Path, line: int) -> Path:
    return parent / f"line-{line:04}"


def certificates_in(folder: Path) -> list[Path]:
    """The folder's own certificate, and those of a batch inside it."""
    with explained("read", folder):
        lines = sorted(_line_folders(folder), key=lambda path: (len(path.name), path.name))
        return [folder, *lines] if (folder / FILE_NAME).exists() or not lines else lines


def _line_folders(folder: Path) -> list[Path]:
    return [path for path in folder.glob(_LINE_FOLDERS) if path.is_dir()]


def write_index(folder: Path, lines: Sequence[int]) -> None:
    if _line_folders(folder):
        write_whole(folder / _INDEX, json.dumps(_INDEX_FORMAT | {"lines": lines}).encode() + b"\n")


def _indexed_lines(folder: Path) -> list[int] | None:
    with suppress(OSError, PuzzleError):
        stored = parsed((folder / _INDEX).read_bytes())
        if isinstance(stored, dict) and _INDEX_FORMAT.items() <= stored.items():
            return list_of(stored.get("lines"), int, "lines")
    return None


def missing_lines(folder: Path) -> str | None:
    """What to say of a batch's lines that have no certificate."""
    with explained("read", folder):
        numbers = [path.name.removeprefix("line-") for path in _line_folders(folder)]
    if not (present := {int(number) for number in numbers if number.isdecimal()}):
        return None
    lines = _indexed_lines(folder)
    if lines is not None:
        missing = [str(line) for line in lines if line not in present]
        return f"{folder} has no certificate for {_lines(missing)} of its batch" if missing else None
    spans = ((below + 1, above - 1) for below, above in pairwise([0, *sorted(present)]))
    gaps = [str(first) if first == last else f"{first} to {last}" for first, last in spans if first <= last]
    return (
        f"{folder} has no certificate for {f'{_lines(gaps)}, or ' if gaps else ''}any line after"
        f" {max(present)}; with no readable {_INDEX}, it is not known which lines its batch had"
    )


def _lines(numbers: list[str]) -> str:
    return listing([f"line {number}" for number in numbers])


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
        if _indexed_lines(folder) is not None:
            earlier.remove(folder / _INDEX)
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
    with suppress(OSError, PuzzleError):
        stored = parsed((folder / FILE_NAME).read_bytes())
        if part(stored, "format", str) == FORMAT:
            names = list_of(stored.get("refutations"), str, "refutations")
            return {FILE_NAME, *(name + suffix for name in names for suffix in (".cnf", ".drat"))}
    return set()
