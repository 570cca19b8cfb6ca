"""What a kind offers so that its puzzles can be explained: a board of unknowns, and rules of deduction.

A state gives each unknown its domain: the set of values still open to it. A rule narrows domains, as a
propagator does in constraint programming, and can say why in words. A set of values is an integer, with
bit i for `Board.symbols[i]`. Facts speak of these positions too.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Literal, NamedTuple

State = Mapping[str, int]  # the set of values still open to each unknown
Polynomial = Mapping[tuple[str, ...], int]  # each product of unknowns, with its coefficient


@lru_cache(maxsize=1 << 14)
def members(values: int) -> tuple[int, ...]:
    return tuple(at for at in range(values.bit_length()) if values >> at & 1)


def set_of(values: Iterable[int]) -> int:
    return sum(1 << value for value in set(values))


def is_settled(values: int) -> bool:
    return values.bit_count() == 1


def settled(state: State, names: Iterable[str]) -> dict[str, int]:
    """The value of each of these unknowns that has just one left."""
    return {name: state[name].bit_length() - 1 for name in names if state[name].bit_count() == 1}


@dataclass(frozen=True)
class Compares:
    """How a polynomial, or its remainder on division by `modulus`, compares with zero."""

    polynomial: Polynomial
    sense: Literal["==", "!=", ">="] = "=="
    modulus: int | None = None


@dataclass(frozen=True)
class Differ:
    names: tuple[str, ...]


@dataclass(frozen=True)
class OneOf:
    """Together, the unknowns have the values in one of the rows."""

    names: tuple[str, ...]
    rows: Sequence[tuple[int, ...]]


Fact = Compares | Differ | OneOf


class Wording(NamedTuple):
    claim: str  # the fact that a step starts from, left out when the step before has just said it
    argument: str
    dead_end: str = "That is impossible."  # what follows, if the step is a contradiction


class Deduction(NamedTuple):
    leaves: State  # the new domains of the unknowns that it narrows
    effort: float  # roughly, how many small sums a reader must do to check it
    wording: Callable[[State], Wording]  # put off, as nearly all deductions are never shown


class Fault(NamedTuple):
    text: str
    names: tuple[str, ...]  # the unknowns that stand there


class Rule(ABC):
    """One way of arguing from a few facts."""

    name: str  # as a step reports it
    names: tuple[str, ...]  # its deductions depend on these unknowns alone
    least_effort: float = 0
    work = 1.0  # the time that `deduce` takes, beside that for one column of a sum
    advanced = False  # whether it takes more than one fact at a time
    columns: tuple[int, ...] | None = None
    where = ""  # its place in the puzzle: `the tens column`
    topic: Hashable = None  # neighbouring steps on one topic are told as one

    @abstractmethod
    def deduce(self, state: State) -> Mapping[Hashable, Deduction]:
        """Each deduction narrows something. Its key finds the same argument again in another state."""

    @abstractmethod
    def facts(self) -> tuple[Fact, ...]:
        """All that its deductions may rest on. Z3 confirms each step from these alone."""


class Board(ABC):
    """A problem as a person works on it."""

    symbols: Sequence[int | str]
    start: State
    wanted: tuple[str, ...]  # the unknowns of an answer; any others are helpers, such as carries
    distinct: tuple[str, ...]
    rules: Sequence[Rule]
    opening = ""  # what a reader must know before the first step
    orders_hints = False  # whether `solve --hint` follows the steps

    @abstractmethod
    def says(self, name: str, values: int, before: int = 0) -> str:
        """That an unknown has one of these values, or has lost the others that it had `before`."""

    def home(self, name: str) -> str:
        """What must follow `says` in a step that has not named the unknown's place."""
        return ""

    def label(self, name: str) -> str:
        return name

    def fault(self) -> Fault | None:
        """A place that the clues fill in wrongly."""
        return None

    def narrowed(self, state: State, leaves: State) -> State | None:
        """The state with each newly settled value struck from the other letters. None is a contradiction."""
        after = self.struck(state, leaves)
        return after if all(after.values()) else None

    def struck(self, state: State, leaves: State) -> State:
        """As `narrowed`, but stopping at the first unknown that is left with nothing."""
        after = dict(state)
        fresh = []
        for name, values in leaves.items():
            after[name] &= values
            if not after[name]:
                return after
            if is_settled(after[name]) and name in self.distinct:
                fresh.append(name)
        for name in fresh:
            value = after[name]
            for other in self.distinct:
                if after[other] & value and other != name:
                    after[other] ^= value
                    if not after[other]:
                        return after
                    if is_settled(after[other]):
                        fresh.append(other)
        return after


Deductions = Mapping[Hashable, Deduction]


def led_in(deductions: Deductions, effort: float, claim: Callable[[State], str], tag: Hashable) -> Deductions:
    """Deductions from a premise that has first to be worked out, with this much more effort."""

    def wording(inner: Callable[[State], Wording], state: State) -> Wording:
        return inner(state)._replace(claim=claim(state))

    return {
        (tag, key): Deduction(each.leaves, each.effort + effort, partial(wording, each.wording))
        for key, each in deductions.items()
    }
