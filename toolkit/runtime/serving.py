"""What a worker's process does: run each job that arrives and send back its items, or how it failed."""

import gc
import os
import signal
import sys
import tempfile
from contextlib import suppress
from typing import Any, Protocol

from toolkit.core.errors import BackendError, PuzzleError

ITEM, DONE, FAILED = range(3)
# Clauses and solutions are a great many small objects, with no cycles for the collector to find.
RARE_COLLECTIONS = 100_000


_FIRST_WINDOWS_ERROR = 0xC0000000


class Channel(Protocol):
    def send(self, message: Any, /) -> None: ...

    def recv(self) -> Any: ...


def use_scratch(folder: str) -> None:
    """Keep all temporary files, an outside solver's too, in a folder that goes when the worker does."""
    with suppress(OSError):
        os.mkdir(folder, 0o700)
        os.environ.update(TMPDIR=folder, TEMP=folder, TMP=folder)
        tempfile.tempdir = folder  # a fork has the old choice cached


def serve(channel: Channel) -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's idle threads would only cost time
    gc.set_threshold(RARE_COLLECTIONS)
    while True:
        try:
            job, arguments = channel.recv()
            for item in job(*arguments):
                channel.send((ITEM, item))
        except (EOFError, ConnectionError):
            return
        except (PuzzleError, BackendError, MemoryError, TimeoutError) as error:
            channel.send((FAILED, error))
        except Exception as error:
            channel.send((FAILED, unexpected(error)))
        else:
            channel.send((DONE, None))


def unexpected(error: Exception) -> BackendError:
    """A fault of our own, in one line that says where it is."""
    import traceback

    place = traceback.extract_tb(error.__traceback__)[-1]
    summary = traceback.format_exception_only(error)[-1].strip().partition("\n")[0]
    return BackendError(f"unexpected failure at {os.path.basename(place.filename)}:{place.lineno}: {summary}")


def crash_of(exit_code: int) -> str | None:
    """The signal or the Windows exception that ended it, or None if it exited by itself."""
    if sys.platform == "win32":
        return f"exception 0x{exit_code:08X}" if exit_code >= _FIRST_WINDOWS_ERROR else None
    return signal.strsignal(-exit_code) if exit_code < 0 else None
