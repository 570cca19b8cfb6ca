"""The one interface through which the jobs see every kind of puzzle."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Self

from toolkit.core.errors import WrongAnswer
from toolkit.core.results import Answer, Goal, Result, Solution


class Puzzle(ABC):
    """What a user poses: one or more problems, and a way to join their results."""

    kind: str
    statement: str
    notes: tuple[str, ...] = ()

    @abstractmethod
    def problems(self) -> Sequence["Problem"]: ...

    @abstractmethod
    def combine(self, results: Sequence[Result]) -> Result: ...


class Problem(Puzzle):
    """A puzzle with one set of solutions, which one formula can describe."""

    goal: Goal | None = None
    given: Answer
    name = "puzzle"  # names its files, and tells it from the other problems of its puzzle

    def problems(self) -> Sequence["Problem"]:
        return [self]

    def combine(self, results: Sequence[Result]) -> Result:
        return results[0]

    @abstractmethod
    def accepts(self, answer: Answer) -> bool:
        """Whether the answer is a solution, by the rules alone and in exact arithmetic."""

    @abstractmethod
    def show(self, answer: Answer) -> Solution: ...

    def answer_in(self, solution: Solution) -> Answer:
        """The inverse of `show`."""
        return solution.assignment or {}

    def value(self, answer: Answer) -> int:
        """The objective's value, for a problem with a goal."""
        raise NotImplementedError

    def score(self, value: int) -> int:
        """An objective's value, signed so that larger is better."""
        return -value if self.goal == "min" else value

    def pruned(self) -> Self:
        """The same solutions, with choices removed that cannot lead to one."""
        return self

    def reasons(self, solvable: Callable[["Problem"], bool]) -> Iterator[str]:
        """Ever more exact explanations of why there is no solution."""
        return iter(())

    def blank_result(self) -> Result:
        return Result(
            kind=self.kind, puzzle=self.statement, goal=self.goal, given=self.given or None, notes=self.notes
        )

    def require(self, answer: Answer, solver: str) -> None:
        if not self.accepts(answer):
            raise WrongAnswer(f"{solver} gave a model that does not solve the puzzle")


def sort_key(solution: Solution) -> tuple[Any, ...]:
    """Order solutions by their letters' values, in order of first appearance."""
    return (*(solution.assignment or {}).values(), *(solution.wildcards or ()), *(solution.options or ()))
