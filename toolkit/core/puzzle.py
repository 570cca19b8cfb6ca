"""The one interface through which the jobs see every kind of puzzle."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

from toolkit.core.errors import PuzzleError, WrongAnswer
from toolkit.core.results import Answer, Goal, Result, Solution

Solver = Callable[["Problem", int], Result]  # takes how many solutions are wanted


class Puzzle(ABC):
    """What a user poses: one or more problems, and a way to join their results."""

    kind: str
    statement: str  # as it is printed, which must read back as the same puzzle
    notes: tuple[str, ...] = ()
    how_to_pick = ""  # the flags that pick one of several problems

    @abstractmethod
    def problems(self) -> Sequence["Problem"]: ...

    @abstractmethod
    def combine(self, results: Sequence[Result]) -> Result: ...

    def changed(self, **fields: object) -> Self:
        """A copy with these fields changed. Every puzzle is a frozen dataclass."""
        return replace(self, **fields)  # type: ignore[type-var]

    def with_one_reading(self, solve: Solver) -> Self:
        """Choose among the meanings of its text, or refuse it, where only a solver can tell."""
        return self

    def stated_options(self) -> dict[str, Any]:
        """What a verdict depends on besides the statement, as JSON: options, or a word list's hash.

        `verify` shows these, and a sheet states them.
        """
        return {}

    def as_first_worded(self) -> Self:
        """A restored puzzle, with its statement and terms as the first certificates of version 2 had them."""
        return self

    def picked(self, choice: Mapping[str, Any]) -> Sequence["Problem"]:
        """The problems that flags such as `--rotation` pick: all of them, if the choice is empty."""
        if choice:
            raise PuzzleError(f"--{min(choice)} picks one of a grid's puzzles, and this is a {self.kind}")
        return self.problems()


class Problem(Puzzle):
    """A puzzle with one set of solutions, which one formula can describe."""

    goal: Goal | None = None
    given: Answer
    asks = False  # whether it wants the values of `asked` over all its solutions
    counts = False  # whether its question is how many solutions it has
    name = "puzzle"  # names its files, and tells it from the other problems of its puzzle

    def problems(self) -> Sequence["Problem"]:
        return [self]

    def combine(self, results: Sequence[Result]) -> Result:
        return results[0]

    @abstractmethod
    def accepts(self, answer: Answer) -> bool:
        """Whether the answer is a solution, by the rules alone and in exact arithmetic."""

    def accepts_all(self, answers: Sequence[Answer]) -> bool:
        """A kind may check a large table of answers at once."""
        return all(map(self.accepts, answers))

    def projected(self, answers: Sequence[Answer]) -> Sequence[Answer]:
        """As much of each answer as tells one solution from another."""
        return answers

    @abstractmethod
    def show(self, answer: Answer) -> Solution: ...

    def answer_in(self, solution: Solution) -> Answer:
        """The inverse of `show`."""
        return solution.unknowns()

    def value(self, answer: Answer) -> int:
        """The objective's value, for a problem with a goal."""
        raise NotImplementedError

    def asked(self, answer: Answer) -> int | str:
        """The value of what is asked for; a fraction is text, such as `7/2`."""
        raise NotImplementedError

    def answered(self, result: Result) -> Result:
        """The result with the answer to the puzzle's own question, if it has one."""
        return result

    def score(self, value: int) -> int:
        """An objective's value, signed so that larger is better."""
        return -value if self.goal == "min" else value

    def with_clues(self, answer: Answer, names: Iterable[str]) -> Self:
        """With these unknowns given too, as they are in the answer."""
        return self.changed(given={**self.given, **{name: answer[name] for name in names}})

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
        self.require_all([answer], solver)

    def require_all(self, answers: Sequence[Answer], solver: str) -> None:
        if not self.accepts_all(answers):
            raise WrongAnswer(f"{solver} gave a model that does not solve the puzzle")


def sort_key(solution: Solution) -> tuple[Any, ...]:
    """Order solutions by their letters' values, in order of first appearance."""
    return (*(solution.assignment or {}).values(), *(solution.wildcards or ()), *(solution.options or ()))
