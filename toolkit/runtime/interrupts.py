"""What Ctrl-C, Ctrl-Break and SIGTERM do to the command. It is imported first, so it imports little."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

INTERRUPTED = 130  # as a shell reports SIGINT


def exit_at_once() -> None:
    """For start-up and shut-down, when there is nothing to tidy."""
    _handle_with(lambda *_: os._exit(INTERRUPTED))


@contextmanager
def unwinding() -> Iterator[None]:
    """Within this, each raises KeyboardInterrupt, so that drafts are removed and finished work is kept."""
    arrived = False

    def interrupt(*_: object) -> None:
        nonlocal arrived
        arrived = True
        raise KeyboardInterrupt

    def unraisable(failure: "sys.UnraisableHookArgs") -> None:
        if failure.exc_type is KeyboardInterrupt:  # it fell in a finaliser, where Python would ignore it
            os._exit(INTERRUPTED)
        sys.__unraisablehook__(failure)

    sys.unraisablehook = unraisable
    _handle_with(interrupt)
    try:
        yield
    except Exception:
        if arrived:  # a library that is interrupted as it loads raises an error of its own instead
            raise KeyboardInterrupt from None
        raise
    finally:
        exit_at_once()


def _handle_with(handler: Callable[..., None]) -> None:
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:  # a background job ignores Ctrl-C
            signal.signal(number, handler)
