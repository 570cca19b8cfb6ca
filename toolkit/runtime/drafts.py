"""Temporary files and folders whose names say which process owns them, so that a killed run's are cleared."""

import os
import re
import shutil
import time
import zlib
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

# A draft is unfinished. A spare is the finished thing that a draft is about to replace.
DRAFT, SPARE = "tmp", "old"
_OWNER = "(?P<machine>[0-9a-f]{8})-(?P<pid>[0-9]{1,9})-"
_NAME = re.compile(rf"\.(?P<target>.+)\.(?:{_OWNER})?[0-9a-f]{{12}}\.(?P<role>{DRAFT}|{SPARE})", re.DOTALL)
_LONGEST_TARGET = 50  # characters, of up to four bytes each: a file's name has at most 255 bytes
# Whether a process on another machine still lives cannot be known, so its draft is given this long.
_STRANGERS_SECONDS = 7 * 24 * 3600


def beside(path: Path, role: str = DRAFT) -> Path:
    """A new name in the same folder, from which dead runs' drafts have been cleared."""
    _clear_once(path.parent)
    owner = f"{_machine()}-{os.getpid()}"
    return path.with_name(f".{path.name[:_LONGEST_TARGET]}.{owner}-{os.urandom(6).hex()}.{role}")


def is_draft(path: Path) -> bool:
    return _NAME.fullmatch(path.name) is not None


def discard(path: Path) -> None:
    with suppress(OSError):
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink()


def clear_abandoned(folder: Path) -> None:
    with suppress(OSError):
        for parts in filter(None, map(_NAME.fullmatch, os.listdir(folder))):
            with suppress(OSError):
                _clear_if_abandoned(folder / parts[0], parts)


# Listing the folder for each of a batch's files would take quadratic time.
_clear_once = lru_cache(maxsize=64)(clear_abandoned)


def _clear_if_abandoned(path: Path, parts: re.Match[str]) -> None:
    if parts["machine"] == _machine():
        if _is_running(int(parts["pid"])):
            return
    elif time.time() - path.lstat().st_ctime < _STRANGERS_SECONDS:
        return
    target = path.with_name(parts["target"])
    if parts["role"] == DRAFT or target.exists():
        discard(path)
    elif len(target.name) < _LONGEST_TARGET:
        path.rename(target)  # the run was killed between taking the old one away and putting in the new


def _is_running(pid: int) -> bool:
    if pid == os.getpid():
        return True
    import psutil

    try:
        return bool(psutil.Process(pid).status() != psutil.STATUS_ZOMBIE)
    except psutil.Error as error:
        return not isinstance(error, psutil.NoSuchProcess)


@cache
def _machine() -> str:
    """Names the place where a process id has its meaning: the host, and on Linux the container."""
    place = os.uname().nodename if hasattr(os, "uname") else os.environ.get("COMPUTERNAME", "")
    with suppress(OSError):
        place += os.readlink("/proc/self/ns/pid")
    return f"{zlib.crc32(os.fsencode(place)):08x}"
