"""Checks of the values that flags, batches and callers give."""

from toolkit.core.errors import PuzzleError, brief

_TYPE_NAMES = {str: "text", int: "a whole number", bool: "true or false"}


def require_type(name: str, value: object, wanted: type) -> None:
    if not isinstance(value, wanted) or (wanted is int and isinstance(value, bool)):
        raise PuzzleError(f"{name} must be {_TYPE_NAMES[wanted]}, not {brief(value)}")


def require_positive(name: str, value: float | None, whole: bool = False) -> None:
    """None stands for no limit, and passes."""
    if value is not None and not (type(value) in ((int,) if whole else (int, float)) and value > 0):
        raise PuzzleError(f"{name} must be a {'whole ' * whole}number above 0, not {brief(value)}")
