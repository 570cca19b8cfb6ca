"""The far side of a `Worker`: a keeper process, and its child that runs the jobs.

A solver may hold the GIL for ever, so only another process can end it. The keeper does nothing but
wait for its owner to write to the lifeline, or to die. Then it kills the child with everything that
it started, and removes their temporary files.
"""

import gc
import os
import signal
import tempfile
from contextlib import suppress
from multiprocessing.connection import Connection

from toolkit.core.errors import BackendError, PuzzleError

ITEM, DONE, FAILED = range(3)
# Clauses and solutions are a great many small objects, with no cycles for the collector to find.
RARE_COLLECTIONS = 100_000


def keep(channel: int, lifeline: int, scratch: str) -> None:
    with suppress(OSError):
        os.mkdir(scratch, 0o700)
        os.environ["TMPDIR"] = tempfile.tempdir = scratch  # a fork has the old choice cached
    child = os.fork()
    if child == 0:
        try:
            os.setpgid(0, 0)
            os.close(lifeline)
            _serve(Connection(channel))
        finally:
            os._exit(1)
    with suppress(OSError):
        os.setpgid(child, child)
    os.close(channel)
    os.read(lifeline, 1)
    with suppress(OSError):
        os.killpg(child, signal.SIGKILL)
    _, status = os.waitpid(child, 0)
    try:
        os.rmdir(scratch)
    except OSError:
        import shutil

        shutil.rmtree(scratch, ignore_errors=True)
    os._exit(os.WTERMSIG(status) if os.WIFSIGNALED(status) else 0)


def _serve(channel: Connection) -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's idle threads would only cost time
    gc.set_threshold(RARE_COLLECTIONS)
    while True:
        try:
            job, arguments = channel.recv()
            for item in job(*arguments):
                channel.send((ITEM, item))
        except (EOFError, ConnectionError):
            return
        except (PuzzleError, BackendError, MemoryError) as error:
            channel.send((FAILED, error))
        except Exception as error:
            import traceback

            place = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{os.path.basename(place.filename)}:{place.lineno}"
            summary = traceback.format_exception_only(error)[-1].strip().partition("\n")[0]
            channel.send((FAILED, BackendError(f"unexpected failure at {where}: {summary}")))
        else:
            channel.send((DONE, None))
