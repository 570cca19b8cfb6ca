"""One record says all that the jobs need of a kind of puzzle."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from toolkit.core import limits
from toolkit.core.description import Description
from toolkit.core.figures import Figure
from toolkit.core.options import Options
from toolkit.core.puzzle import Puzzle
from toolkit.core.results import Result, Solution

if TYPE_CHECKING:
    from toolkit.core.deduction import Board


@dataclass(frozen=True, kw_only=True)
class Kind:
    """A function that takes `Any` takes this kind's own puzzle, or one of its problems."""

    name: str

    # Reading. With no `--kind`, `kinds/detection.py` says which kind a text is.
    read: Callable[[str, Options], Puzzle]
    options: tuple[str, ...]  # the names of those that apply
    suffixes: tuple[str, ...] = ()  # a file that ends so is of this kind
    most_bytes: int = limits.PUZZLE_BYTES

    # Solving.
    encodings: tuple[str, ...]  # files in `encodings/`; the first is the default
    is_exact: Callable[[Any], bool] = lambda problem: True  # if not, it is read by its language
    steps: Callable[[Any], "Board"] | None = None  # where an explanation of a problem starts

    # Storing: strict JSON, from which the puzzle is rebuilt with no reader.
    store: Callable[[Any], dict[str, Any]]
    restore: Callable[[Any], Puzzle]

    # Showing.
    describe: Callable[[Result], Description]
    figure: Callable[[Any], Figure | None] = lambda puzzle: None
    formats: Mapping[str, Callable[[Solution], str]] = field(default_factory=dict)  # for `solve --format`
