"""A worker's processes on Windows, held in a job object.

Whatever a process in the job starts is in the job too, and Windows kills them all when its one handle
is closed, which also happens if their owner is killed. Their scratch folder is then left as a draft,
for a later run to clear.
"""

import ctypes
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from ctypes import wintypes
from pathlib import Path
from typing import Any

import psutil

from toolkit.runtime import drafts
from toolkit.runtime.usage import processes_under

assert sys.platform == "win32"

# Without this allowance, each time-out would eat into the next job's time, as its worker is new.
START_UP_SECONDS = 1.5
_BOOT = (
    "import os, sys; channel, scratch, *sys.path[:] = sys.argv[1:]; "
    "from multiprocessing.connection import PipeConnection; "
    "from toolkit.runtime.serving import serve, use_scratch; "
    "os.set_handle_inheritable(int(channel), False); "
    "use_scratch(scratch); serve(PipeConnection(int(channel)))"
)
_DYING_SECONDS = 5

# From winnt.h and winbase.h.
_CREATE_SUSPENDED = 0x4
_PROCESS_TERMINATE, _PROCESS_SET_QUOTA = 0x1, 0x100
_EXTENDED_LIMIT_INFORMATION = 9
_DIE_ON_UNHANDLED_EXCEPTION, _KILL_ON_JOB_CLOSE = 0x400, 0x2000

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set_limits", ctypes.c_size_t * 2),
        ("process_limit", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("scheduling", wintypes.DWORD * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("memory_limits", ctypes.c_size_t * 4),
    )


class ProcessTree:
    """A process that serves the channel, and all that it starts. Windows cannot fork."""

    def __init__(self, channel: int, forked: bool) -> None:
        self._scratch = drafts.beside(Path(tempfile.gettempdir(), "puzzlesat"))
        self._job = _new_job()
        os.set_handle_inheritable(channel, True)
        self._server = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOT, str(channel), str(self._scratch), *sys.path],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": [channel]}),
            # Suspended, or a virtual environment's launcher could start Python outside the job.
            # Ctrl-C reaches only the owner, which then stops this.
            creationflags=_CREATE_SUSPENDED
            | subprocess.CREATE_NEW_PROCESS_GROUP
            | subprocess.CREATE_NO_WINDOW,
        )
        try:
            _enrol(self._job, self._server.pid)
            psutil.Process(self._server.pid).resume()
        except BaseException:
            self._server.kill()
            self.end()
            raise

    def members(self) -> list[Any]:
        return processes_under(self._server.pid, with_itself=True)

    def end(self) -> int:
        """Kill them all. Returns the exit code of the serving process."""
        members = self.members()
        _kernel.CloseHandle(self._job)
        exit_code = self._server.wait()
        with suppress(psutil.Error):
            psutil.wait_procs(members, _DYING_SECONDS)  # their files cannot be removed until they are gone
        drafts.discard(self._scratch)
        return exit_code


def _new_job() -> wintypes.HANDLE:
    job = wintypes.HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))
    limits = _Limits(flags=_KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION)  # no dialog box after a crash
    size = ctypes.sizeof(limits)
    _checked(_kernel.SetInformationJobObject(job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), size))
    return job


def _enrol(job: wintypes.HANDLE, pid: int) -> None:
    rights = _PROCESS_TERMINATE | _PROCESS_SET_QUOTA
    process = wintypes.HANDLE(_checked(_kernel.OpenProcess(rights, False, pid)))
    try:
        _checked(_kernel.AssignProcessToJobObject(job, process))
    finally:
        _kernel.CloseHandle(process)


def _checked(outcome: Any) -> Any:
    if not outcome:
        raise ctypes.WinError(ctypes.get_last_error())
    return outcome
