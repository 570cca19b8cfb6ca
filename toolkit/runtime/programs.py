"""Run an outside program, with no shell, and on request hold it to limits that count only its own use."""

import os
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from toolkit.core.errors import BackendError, NotInstalled, PuzzleError, brief
from toolkit.runtime.usage import MAXRSS_BYTES, Gauge, Usage, processes_under

_POLL_SECONDS = 0.05
_LAUNCHER = Path(__file__).with_name("launcher.py")
_LAUNCH_SECONDS = 0.1  # the launcher's own start, which is not the program's


@dataclass
class Budget:
    """What a program may use over all its calls, and what it has used."""

    seconds: float
    bytes: float
    used: Usage = Usage()

    def require(self, more: Usage) -> None:
        if more.peak_bytes > self.bytes:
            raise MemoryError
        if self.used.seconds + more.seconds > self.seconds:
            raise TimeoutError


def command_words(command: str) -> list[str]:
    try:
        # A path with spaces needs no second layer of quotes.
        words = [command] if shutil.which(command) else _split(command)
        if len(words) == 1 and not shutil.which(words[0]):
            words = _split(words[0]) if " -" in words[0] else words
    except ValueError as error:
        raise PuzzleError(f"cannot read the command {brief(command)}: {error}") from None
    if not words:
        raise PuzzleError("a command must follow the colon, as in exec:cadical or smt:cvc5")
    if not shutil.which(words[0]):
        raise NotInstalled(f"the program {brief(words[0], 200)} is not installed, or is not executable")
    return words


def _split(command: str) -> list[str]:
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        # A backslash parts folders there, and an apostrophe is no quote: C:\Users\O'Neil.
        lexer.escape, lexer.quotes = "", '"'
    return list(lexer)


def run_program(
    line: list[str], out: Path, err: Path, watch: Callable[[], None], budget: Budget | None = None
) -> int:
    """Returns its exit code. `watch` is called as it runs, and may raise to stop it.

    Raises TimeoutError or MemoryError past the budget, which is charged either way.
    """
    program, report = line[0], err.with_name("usage")
    is_launched = budget is not None and sys.platform != "win32"
    if is_launched:
        line = [sys.executable, "-I", "-S", str(_LAUNCHER), str(report), *line]
    elif sys.platform == "win32":
        line = [shutil.which(program) or program, *line[1:]]  # Windows itself would look only for an .exe
    with out.open("wb") as stdout, err.open("wb") as stderr:
        try:
            process = subprocess.Popen(line, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr)
        except OSError as error:
            raise BackendError(f"cannot start {program}: {error.strerror}") from None
    if budget is None:
        return _wait(process, watch)
    gauge = Gauge(partial(processes_under, process.pid, with_itself=not is_launched))
    start, used = time.perf_counter() + _LAUNCH_SECONDS * is_launched, Usage()

    def measure() -> None:
        nonlocal used
        gauge.sample()
        used = Usage(max(time.perf_counter() - start, 0), gauge.cpu_seconds, gauge.peak_bytes)
        budget.require(used)
        watch()

    try:
        exit_code = _wait(process, measure)
        if is_launched:
            exit_code, exact = _reported(report, program)
            # `ru_maxrss` is that of the largest process, and the samples add up those that ran together.
            used = exact._replace(peak_bytes=max(exact.peak_bytes, used.peak_bytes))
        else:
            used = used._replace(seconds=time.perf_counter() - start)
        budget.require(used)
        return exit_code
    finally:
        budget.used = budget.used.then(used)


def _wait(process: subprocess.Popen[bytes], watch: Callable[[], None]) -> int:
    """What it leaves running is ended with the worker."""
    try:
        while True:
            watch()
            with suppress(subprocess.TimeoutExpired):
                return process.wait(_POLL_SECONDS)
    finally:
        process.kill()
        process.wait()


def _reported(report: Path, program: str) -> tuple[int, Usage]:
    match report.read_text("ascii").split() if report.exists() else []:
        case ["errno", number, *_]:
            raise BackendError(f"cannot start {program}: {os.strerror(int(number))}")
        case [exit_code, seconds, cpu_seconds, peak]:
            return int(exit_code), Usage(float(seconds), float(cpu_seconds), int(peak) * MAXRSS_BYTES)
    raise BackendError(f"{program} could not be measured, as the process that started it died")
