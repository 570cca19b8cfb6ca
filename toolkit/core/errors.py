"""The ways a job can fail, and checks of the values that flags, batches and callers give."""

_TYPE_NAMES = {str: "text", int: "a whole number", bool: "true or false"}


class PuzzleError(ValueError):
    """The input is wrong, ambiguous or past a limit. The message names the cause and the place."""


class Unsupported(PuzzleError):
    """The chosen backend or encoding cannot take this puzzle."""


class NotInstalled(PuzzleError):
    """The solver is missing on this machine."""


class FaultyEncoding(PuzzleError):
    """The user's own encoding raised an exception, or returned something malformed."""


class NoSolution(PuzzleError):
    """The job needs a solution, and the puzzle has none."""


class BackendError(RuntimeError):
    """A solver failed, or gave an answer that the puzzle rejects."""


class WrongAnswer(BackendError):
    """A solver's answer is shown to be false."""


class Undecided(Exception):
    """A solver stopped with neither a model nor a refutation."""


# What a job may end in without a fault of ours. In a batch, each spoils only its own line.
FAILURES = (PuzzleError, BackendError, TimeoutError, MemoryError)


def brief(text: object, width: int = 40) -> str:
    """Quote a piece of input so that it is safe and short in a one-line message."""
    quoted = repr(text)
    return quoted if len(quoted) <= width else quoted[: width - 1] + "…"


def require_type(name: str, value: object, wanted: type) -> None:
    if not isinstance(value, wanted) or (wanted is int and isinstance(value, bool)):
        raise PuzzleError(f"{name} must be {_TYPE_NAMES[wanted]}, not {brief(value)}")


def require_positive(name: str, value: float | None, whole: bool = False) -> None:
    """None stands for no limit, and passes."""
    if value is not None and not (type(value) in ((int,) if whole else (int, float)) and value > 0):
        raise PuzzleError(f"{name} must be a {'whole ' * whole}number above 0, not {brief(value)}")
