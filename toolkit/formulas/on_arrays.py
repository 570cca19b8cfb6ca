"""Functions of whole numbers, on NumPy arrays of integers below 2 ^ 62. An array brings its own methods."""

from toolkit.core.answers import Array


def remainder(dividend: Array, divisor: Array) -> Array:
    """A zero divisor counts as 1, and so gives 0."""
    return dividend % (divisor + (divisor == 0))


def square_root(value: Array) -> Array:
    """Rounded down, and 0 for a negative number."""
    natural = value.clip(0)
    root = _nearest_root(natural, 2)
    return root - (root * root > natural)


def is_power(degree: int, value: Array) -> Array:
    """For an odd degree, the value is not negative."""
    return (_nearest_root(value.clip(0), degree) ** degree == value).astype("int64")


def _nearest_root(natural: Array, degree: int) -> Array:
    """The root is below 2 ^ 31, so a float's error is far less than a half."""
    return (natural ** (1 / degree)).round().astype("int64")
