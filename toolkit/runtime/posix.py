"""A worker's processes on Linux and macOS: a keeper, and its child that runs the jobs.

A solver may hold the GIL for ever, so only another process can end it. The keeper does nothing but
wait for its owner to write to the lifeline, or to die. Then it kills the child with everything that
it started, and removes their temporary files.
"""

import os
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from toolkit.runtime.serving import serve, use_scratch
from toolkit.runtime.usage import processes_under

assert sys.platform != "win32"

# Without this allowance, each time-out would eat into the next job's time, as its worker is new.
START_UP_SECONDS = 0.3
_SIGNALLED = 128  # the keeper exits with this plus the signal that its child died of, as a shell does
_BOOT = (
    "import sys; channel, lifeline, scratch, *sys.path[:] = sys.argv[1:]; "
    "from toolkit.runtime.posix import keep; keep(int(channel), int(lifeline), scratch)"
)


class ProcessTree:
    """A process that serves the channel, and all that it starts. A fork has our imports done already."""

    def __init__(self, channel: int, forked: bool) -> None:
        waited_on, self._lifeline = os.pipe()
        scratch = os.path.join(tempfile.gettempdir(), f"puzzlesat-{os.urandom(8).hex()}")
        try:
            self._keeper = (_Fork if forked else _spawn)(channel, waited_on, scratch)
        finally:
            os.close(waited_on)

    def members(self) -> list[Any]:
        return processes_under(self._keeper.pid, with_itself=False)

    def end(self) -> int:
        """Kill them all. Returns the exit code of the serving process, as `subprocess` gives it."""
        with suppress(OSError):
            os.write(self._lifeline, b"x")
        os.close(self._lifeline)
        code = self._keeper.wait()
        return _SIGNALLED - code if code > _SIGNALLED else code


def _spawn(channel: int, lifeline: int, scratch: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _BOOT, str(channel), str(lifeline), scratch, *sys.path],
        pass_fds=(channel, lifeline),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # Ctrl-C reaches only the owner, which then stops this
    )


class _Fork:
    def __init__(self, channel: int, lifeline: int, scratch: str) -> None:
        self.pid = os.fork()
        if self.pid == 0:
            try:
                os.setsid()
                signal.signal(signal.SIGTERM, signal.SIG_DFL)
                nowhere = os.open(os.devnull, os.O_RDWR)
                for descriptor in {*map(int, os.listdir("/dev/fd"))} - {channel, lifeline}:
                    os.dup2(nowhere, descriptor)
                keep(channel, lifeline, scratch)
            finally:
                os._exit(1)

    def wait(self) -> int:
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])


def keep(channel: int, lifeline: int, scratch: str) -> None:
    """Be the keeper."""
    use_scratch(scratch)
    child = os.fork()
    if child == 0:
        try:
            os.setpgid(0, 0)
            os.close(lifeline)
            serve(Connection(channel))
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
    os._exit(_SIGNALLED + os.WTERMSIG(status) if os.WIFSIGNALED(status) else 0)
