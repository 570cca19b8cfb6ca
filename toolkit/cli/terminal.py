"""Writing to the terminal: colour, tables, warnings and progress. Users' text is never markup."""

import json
import os
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import typer

from toolkit.core.integers import any_length
from toolkit.runtime.escaping import visible

_QUIET_SECONDS = 0.7
# Stands for Escape in our own colours until they are printed. No input can guess it.
_OUR_ESCAPE = f"\0{os.urandom(8).hex()}"


def paint(text: str, colour: str | None = None, *, bold: bool = False, dim: bool = False) -> str:
    """The text in colour, for `say`."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return text
    colours = typer.style("{}", fg=colour, bold=bold or None, dim=dim or None)
    return colours.replace("\x1b", _OUR_ESCAPE).format(text)


def _safe(text: str) -> str:
    return "\x1b".join(map(visible, text.split(_OUR_ESCAPE)))


def say(text: str, end: str = "\n") -> None:
    print(_safe(text), end=end, flush=True)


@any_length()
def say_json(value: object) -> None:
    print(json.dumps(value, check_circular=False), flush=True)


def warn(message: str) -> None:
    print(_safe(f"note: {message}"), file=sys.stderr, flush=True)


def complain(message: str) -> None:
    print(_safe(f"error: {message}"), file=sys.stderr, flush=True)


def label(value: object) -> str:
    """A batch line's id, or the like, on one line."""
    return value if isinstance(value, str) and value.isprintable() else json.dumps(value)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], right: Sequence[int] = ()) -> str:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    made = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for at, heading in enumerate(headings):
        made.add_column(heading, justify="right" if at in right else "left", no_wrap=True)
    for row in rows:
        made.add_row(*(Text(visible(cell)) for cell in row))
    console = Console(width=400, color_system=None, legacy_windows=False)
    with console.capture() as captured:
        console.print(made)
    return "\n".join(line.rstrip() for line in captured.get().splitlines())


class Meter:
    """Progress on standard error. It appears only on a terminal, and only once the work proves long."""

    def __init__(self, status: str) -> None:
        self._fields: dict[str, Any] = {"description": visible(status), "completed": 0, "total": None}
        self._display: Any = None
        self._lock = threading.RLock()
        self._timer = threading.Timer(_QUIET_SECONDS, self._appear)
        self._timer.daemon = True

    def __enter__(self) -> "Meter":
        if sys.stderr.isatty():
            self._timer.start()
        return self

    def __exit__(self, *failure: object) -> None:
        self._timer.cancel()
        if self._timer.is_alive():
            self._timer.join()
        if self._display:
            self._display.stop()

    def update(self, status: str, done: float = 0, total: float | None = None) -> None:
        with self._lock:
            self._fields = {"description": visible(status), "completed": done, "total": total}
            if self._display:
                self._display.update(self._display.task_ids[0], **self._fields)

    @contextmanager
    def aside(self, for_errors: bool = False) -> Iterator[None]:
        """Make room to print."""
        with self._lock:
            in_the_way = self._display and (for_errors or sys.stdout.isatty())
            if in_the_way:
                self._display.stop()
            yield
            if in_the_way:
                self._display.start()

    def _appear(self) -> None:
        from rich import progress
        from rich.console import Console

        display = progress.Progress(
            progress.SpinnerColumn(),
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(bar_width=24),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            progress.TimeRemainingColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
            speed_estimate_period=120,
        )
        with self._lock:
            display.add_task(**self._fields)
            display.start()
            self._display = display
