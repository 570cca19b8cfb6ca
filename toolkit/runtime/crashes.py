"""What an exit code says about how a process died."""

import signal
import sys

_FIRST_WINDOWS_ERROR = 0xC0000000


def crash_of(exit_code: int) -> str | None:
    """The signal or the Windows exception that ended it, or None if it exited by itself."""
    if sys.platform == "win32":
        return f"exception 0x{exit_code:08X}" if exit_code >= _FIRST_WINDOWS_ERROR else None
    return signal.strsignal(-exit_code) if exit_code < 0 else None
