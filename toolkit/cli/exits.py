"""The exit codes, and which result or failure gives which."""

from typing import TYPE_CHECKING

from toolkit.core.errors import NoSolution, PuzzleError
from toolkit.runtime import interrupts

if TYPE_CHECKING:
    from toolkit.core.results import Result

SOLVED, REFUTED, BAD_INPUT, OUT_OF_TIME, BACKEND_FAILED = range(5)
INTERRUPTED = interrupts.INTERRUPTED
PIPE_CLOSED = 141  # as a shell reports SIGPIPE


def exit_code_of(error: Exception) -> int:
    if isinstance(error, PuzzleError):
        return REFUTED if isinstance(error, NoSolution) else BAD_INPUT
    return OUT_OF_TIME if isinstance(error, TimeoutError) else BACKEND_FAILED


def describe(error: Exception) -> str:
    return str(error) or (
        "memory ran out" if isinstance(error, MemoryError) else "time ran out; nothing was written"
    )


def exit_code(result: "Result", require_unique: bool = False) -> int:
    if result.timed_out and result.verdict != "ranked":
        return OUT_OF_TIME
    return REFUTED if result.verdict == "none" or (require_unique and result.verdict != "unique") else SOLVED
