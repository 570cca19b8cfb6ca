"""The ways a job can fail."""


class PuzzleError(ValueError):
    """The input is wrong, ambiguous or past a limit. The message names the cause and the place."""


class Unsupported(PuzzleError):
    """The chosen backend or encoding cannot take this puzzle."""


class NoSolution(PuzzleError):
    """The job needs a solution, and the puzzle has none."""


class BackendError(RuntimeError):
    """A solver failed, or gave an answer that the puzzle rejects."""


class WrongAnswer(BackendError):
    """A solver's answer is shown to be false."""


class Undecided(Exception):
    """A solver stopped with neither a model nor a refutation."""


def brief(text: object, width: int = 40) -> str:
    """Quote a piece of input so that it is safe and short in a one-line message."""
    quoted = repr(text)
    return quoted if len(quoted) <= width else quoted[: width - 1] + "…"
