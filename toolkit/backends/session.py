"""What every backend offers: the models of one formula."""

import random
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from toolkit.core.results import Answer
from toolkit.formulas.cnf import Clause, Cnf

Models = Generator[Answer, None, None]
Batches = Generator[Sequence[Answer], None, None]


class Refutation(NamedTuple):
    """A DIMACS file that a solver called UNSAT, and its DRAT proof."""

    formula: Path
    proof: Path

    @classmethod
    def in_a_new_folder(cls) -> "Refutation":
        """Only for a worker, whose temporary files go when it does."""
        folder = Path(tempfile.mkdtemp())
        return cls(folder / "formula.cnf", folder / "proof.drat")


class Session(ABC):
    """One solver at work on one formula. `name` is the backend's, or an outside program's command."""

    keeps_refutations = False  # set it before solving, to have `refutations`

    @abstractmethod
    def __init__(self, formula: Any, name: str, seed: int) -> None: ...

    @staticmethod  # noqa: B027 (most solvers need none)
    def warm_up() -> None:
        """Load and compile now what would otherwise be loaded in the middle of a timed run."""

    @abstractmethod
    def models(self, at_least: int | None = None) -> Models:
        """Each model that scores at least this, once.

        The generator ends only on a real refutation; a solver that gives up raises `Undecided`.
        Taking just the first model leaves the session as it was.
        """

    def batches(self, at_least: int | None = None) -> Batches:
        """The same models, in groups that are not empty."""
        with closing(self.models(at_least)) as models:
            yield from ([answer] for answer in models)

    def count(self) -> int:
        """Only for a backend whose row says that it counts without listing."""
        raise NotImplementedError

    @property
    def gives_proofs(self) -> bool:
        return False

    def refutations(self) -> Iterator[Refutation]:
        """One for each stream of models that ended. Only if it gives proofs, and even once it is closed."""
        raise NotImplementedError

    def stats(self) -> dict[str, int]:
        return {}

    def close(self) -> None:  # noqa: B027 (most sessions hold nothing)
        pass


class BulkSession(Session):
    """Finds models far faster than they could be handled one by one."""

    @abstractmethod
    def batches(self, at_least: int | None = None) -> Batches: ...

    def models(self, at_least: int | None = None) -> Models:
        with closing(self.batches(at_least)) as batches:
            for batch in batches:
                yield from (batch[at] for at in range(len(batch)))


class BlockingSession(Session):
    """Enumerates by forbidding each model found, over the puzzle's own variables only."""

    @abstractmethod
    def find(self, at_least: int | None) -> Answer | None: ...

    @abstractmethod
    def forbid(self, answer: Answer) -> None: ...

    def models(self, at_least: int | None = None) -> Models:
        while (answer := self.find(at_least)) is not None:
            yield answer
            self.forbid(answer)


def shuffled(formula: Cnf, seed: int) -> list[Clause]:
    """SAT solvers share no seed option, but all depend on clause order. Seed 0 keeps ours."""
    clauses = list(formula.clauses)
    if seed:
        random.Random(seed).shuffle(clauses)
    return clauses
