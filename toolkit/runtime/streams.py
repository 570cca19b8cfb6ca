"""The command's standard streams: the same bytes on every system, and no failure passes in silence."""

import errno
import io
import os
import sys
from typing import Any

_STDIN, _STDOUT, _STDERR = range(3)
_VIRTUAL_TERMINAL = 0x4  # the mode in which a Windows console takes colours


class OutputFailed(Exception):
    """Not an OSError, which Typer would turn into exit code 1."""

    def __init__(self, error: OSError) -> None:
        cause = "it is closed" if error.errno == errno.EBADF else error.strerror
        super().__init__(f"cannot write to standard output: {cause}")
        # Windows calls a pipe with no reader an invalid argument.
        self.reader_left = error.errno == errno.EPIPE or (
            sys.platform == "win32" and error.errno == errno.EINVAL
        )


class _Stream(io.TextIOWrapper):
    """After a failure, whatever is left goes nowhere. A note that is lost changes no verdict."""

    def write(self, text: str) -> int:
        try:
            return super().write(text)
        except OSError as error:
            self._give_up(error)
            return len(text)

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        _send_nowhere(self.fileno(), os.O_WRONLY)
        if self.fileno() == _STDOUT:
            raise OutputFailed(error) from None


def prepare() -> None:
    # A closed stream's number would go to the next file opened, and with it whatever we print.
    for descriptor in (_STDIN, _STDOUT, _STDERR):
        try:
            os.fstat(descriptor)
        except OSError:
            _send_nowhere(descriptor, os.O_RDONLY)  # so writing to it still fails
    sys.stdout, sys.stderr = _reopened(_STDOUT, sys.stdout), _reopened(_STDERR, sys.stderr)
    if sys.stdout.isatty() and not _enable_colours():
        os.environ["NO_COLOR"] = "1"


def _reopened(descriptor: int, old: Any) -> _Stream:
    """Always buffered, as under PYTHONUNBUFFERED Python drops what a short write leaves over."""
    encoding = "utf-8" if old is None else old.encoding
    if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING"):
        encoding = "utf-8"  # redirected output would be in a code page that lacks most letters
    buffer = open(descriptor, "wb", closefd=False)  # noqa: SIM115 (it lasts as long as the process)
    by_line = descriptor == _STDERR or buffer.isatty()
    return _Stream(buffer, encoding, "backslashreplace", newline="\n", line_buffering=by_line)


def _send_nowhere(descriptor: int, mode: int) -> None:
    nowhere = os.open(os.devnull, mode)
    if nowhere != descriptor:
        os.dup2(nowhere, descriptor)
        os.close(nowhere)


def _enable_colours() -> bool:
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        kernel, mode = ctypes.WinDLL("kernel32"), ctypes.c_ulong()
        console = ctypes.c_void_p(msvcrt.get_osfhandle(_STDOUT))
        is_console = kernel.GetConsoleMode(console, ctypes.byref(mode))
        return bool(is_console and kernel.SetConsoleMode(console, mode.value | _VIRTUAL_TERMINAL))
    return True
