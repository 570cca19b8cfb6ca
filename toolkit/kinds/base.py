"""`Kind`: all that the jobs need of a kind of puzzle.

Each kind's `kind.py` fills it in, and is the one file of its package that may name an encoding or a
generator. All of them are loaded on every solve, so each method imports what it needs when it is called.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from toolkit.core import limits
from toolkit.core.description import Description
from toolkit.core.errors import Unsupported
from toolkit.core.figures import Figure
from toolkit.core.options import Options
from toolkit.core.puzzle import Problem, Puzzle
from toolkit.core.results import Answer, Result, Solution
from toolkit.core.settings import Settings

if TYPE_CHECKING:
    from toolkit.core.deduction import Board
    from toolkit.core.views import Offer
    from toolkit.encodings.encoding import Encoding, MaxSatFormula
    from toolkit.generators.generator import Generator
    from toolkit.generators.small_puzzles import SmallPuzzle

ItsPuzzle = TypeVar("ItsPuzzle", bound=Puzzle)
ItsProblem = TypeVar("ItsProblem", bound=Problem)  # what its encodings take: for a grid, each of its sums
ItsOptions = TypeVar("ItsOptions", bound=Options)


class Kind(ABC, Generic[ItsPuzzle, ItsProblem, ItsOptions]):
    name: str
    options: type[ItsOptions]  # its fields are the options that apply
    suffixes: tuple[str, ...] = ()  # a file that ends so is of this kind
    most_bytes = limits.PUZZLE_BYTES
    result_fields: tuple[str, ...] = ()  # those of its own that a certificate vouches for
    formats: ClassVar[Mapping[str, Callable[[Solution], str]]] = {}  # for `solve --format`
    explains = False  # whether it has a `board`

    @abstractmethod
    def read(self, text: str, options: ItsOptions) -> ItsPuzzle:
        """With no `--kind`, `detection.py` says which kind is to read a text."""

    @abstractmethod
    def encodings(self) -> "Iterator[Encoding[ItsProblem]]":
        """The default comes first."""

    @abstractmethod
    def store(self, puzzle: ItsPuzzle) -> dict[str, Any]:
        """The puzzle as strict JSON, from which `restore` rebuilds it with no reader."""

    @abstractmethod
    def restore(self, data: Any) -> ItsPuzzle: ...

    @abstractmethod
    def describe(self, result: Result) -> Description:
        """What the terminal shows above the verdict."""

    def figure(self, puzzle: ItsPuzzle) -> Figure | None:
        """The puzzle as it is drawn. A sheet needs it."""
        return None

    def board(self, problem: ItsProblem) -> "Board":
        """The unknowns and the rules of deduction, from which `explain` starts."""
        raise NotImplementedError

    def generators(self) -> "Iterable[type[Generator[Any]]]":
        """Each becomes a command under `generate`."""
        return ()

    def offer(self, problem: ItsProblem) -> "Offer":
        """The problem as the user's own encoding is given it."""
        raise Unsupported(f"your own encoding cannot take this {self.name}")

    def small_puzzles(self) -> "type[SmallPuzzle] | None":
        """Those on which `check` tries such an encoding."""
        return None

    # The rest is only for a kind in which some problems have no exact verdict, but only likely answers.

    exact_verdict_needs = ""  # what the user must add to get one

    def is_exact(self, puzzle: ItsPuzzle) -> bool:
        return True

    def rank(self, puzzle: ItsPuzzle, settings: Settings) -> Iterator[Result]:
        """The likeliest answers, again whenever they may have improved."""
        raise NotImplementedError

    def solving_path(self, puzzle: ItsPuzzle, reading: Result) -> Result:
        """The likeliest answer, with the steps by which a person might reach it."""
        raise NotImplementedError

    def to_maxsat(self, puzzle: ItsPuzzle, settings: Settings) -> "MaxSatFormula":
        """A formula whose cheapest model is a likely answer."""
        raise NotImplementedError

    def from_maxsat(self, puzzle: ItsPuzzle, answer: Answer) -> Result:
        """What a model of that formula says."""
        raise NotImplementedError
