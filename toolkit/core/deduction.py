"""What a kind offers so that its puzzles can be explained: a board of unknowns, and rules of deduction.

A state gives each unknown its domain: the set of values still open to it. A rule narrows domains, as a
propagator does in constraint programming, and can say why in words. A set of values is an integer, with
bit i for `Board.symbols[i]`. Facts speak of these positions too.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Literal, NamedTuple, Self

from toolkit.core.figures import Figure
from toolkit.core.text import listing

State = Mapping[str, int]  # the set of values still open to each unknown
Polynomial = Mapping[tuple[str, ...], int]  # each product of unknowns, with its coefficient
Table = list[tuple[str, ...]]  # a line for each case

MOST_CASES = 12  # the lines in one step's table
_MOST_CITED = 4


@lru_cache(maxsize=1 << 14)
def members(values: int) -> tuple[int, ...]:
    return tuple(at for at in range(values.bit_length()) if values >> at & 1)


def set_of(values: Iterable[int]) -> int:
    return sum(1 << value for value in set(values))


def least(values: int) -> int:
    return (values & -values).bit_length() - 1


def greatest(values: int) -> int:
    return values.bit_length() - 1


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


@dataclass(frozen=True)
class Among:
    """The polynomial is one of `nth(0)`, `nth(1)` and so on, which increase."""

    polynomial: Polynomial
    nth: Callable[[int], int]


@dataclass(frozen=True)
class Holds:
    """Any other test. It is confirmed by trying every value, so few of its unknowns may be open."""

    names: tuple[str, ...]
    test: Callable[[Mapping[str, int]], bool]


Fact = Compares | Differ | OneOf | Among | Holds


@dataclass(frozen=True)
class Worksheet:
    """What a reader has before a step: the open values, and which step struck each of the others."""

    state: State
    number: str = ""  # of the step that is being worded
    struck: tuple[tuple[str, State], ...] = ()  # each step that still counts, with the values that it struck
    shown: dict[Hashable, str] = field(default_factory=dict)  # working that a step has set out, and where
    unsaid: frozenset[str] = frozenset()  # unknowns that the step could narrow, but leaves alone

    def after(self, leaves: State, state: State) -> Self:
        gone = {name: self.state[name] & ~values for name, values in leaves.items()}
        return replace(self, state=state, struck=(*self.struck, (self.number, gone)))

    @property
    def known(self) -> dict[str, int]:
        return settled(self.state, self.state)

    def steps_against(self, values: State, latest: bool = False) -> str:
        """The steps that struck any of these values, or the latest for each unknown: `steps 2 and 4.1`."""
        each = ([at for at, gone in self.struck if gone.get(x, 0) & struck] for x, struck in values.items())
        cited = {at for numbers in each for at in (numbers[-1:] if latest else numbers)}
        numbers = list(dict.fromkeys(at for at, _ in self.struck if at in cited))
        if len(numbers) > _MOST_CITED:
            return f"steps {numbers[0]} to {numbers[-1]}"
        return f"step{'s' * (len(numbers) > 1)} {listing(numbers)}" if numbers else ""

    def citing(self, names: Iterable[str], values: int = -1) -> str:
        """Where these unknowns last lost any of these values: ` (step 2)`, or nothing."""
        steps = self.steps_against(dict.fromkeys(names, values), latest=True)
        return f" ({steps})" if steps else ""


class Wording(NamedTuple):
    claim: str  # the fact that a step starts from, if that can stand alone as a hint
    argument: Sequence[str | Table] = ()
    dead_end: str = ""  # what follows, if the step is a contradiction and that is not yet plain
    conclusion: str = ""  # what follows `So`, if a list of the values that are left would be less plain


class Deduction(NamedTuple):
    leaves: State  # the new domains of the unknowns that it narrows
    effort: float  # roughly, how many sums of single digits a reader must do to check it
    wording: Callable[[Worksheet], Wording]  # put off, as nearly all deductions are never shown


class Fault(NamedTuple):
    text: str
    names: tuple[str, ...]  # the unknowns that stand there


class Rule(ABC):
    """One way of arguing from a few facts."""

    name: str  # as a step reports it
    names: tuple[str, ...]  # its deductions depend on these unknowns alone
    least_effort: float = 0  # with more, it is not looked at while an easier rule has something good
    work = 1.0  # the time that `deduce` takes, beside that for one column of a sum
    advanced = False  # it is tried only where the others give nothing, and much is still open
    beats_supposing = False  # however little it strikes, supposing would be more work
    columns: tuple[int, ...] | None = None
    where = ""  # its place in the puzzle: `the tens column`
    preambles: tuple[str, ...] = ()  # what a reader must have been told, once, before its first step

    @abstractmethod
    def deduce(self, state: State) -> Mapping[Hashable, Deduction]:
        """Each deduction narrows something. Its key finds the same argument again in another state."""

    @abstractmethod
    def facts(self, state: State) -> tuple[Fact, ...]:
        """All that its deductions may rest on. Each step is confirmed from these alone."""


class Board(ABC):
    """A problem as a person works on it."""

    symbols: Sequence[int | str]
    start: State
    wanted: tuple[str, ...]  # the unknowns of an answer; any others are helpers, such as carries
    distinct: tuple[str, ...]
    rules: Sequence[Rule]
    scopes: Sequence[tuple[str, ...]]  # the unknowns that stand together, as in a column or a word
    orders_hints = True  # whether its steps find the letters in a more helpful order than their frequency

    @abstractmethod
    def says(self, name: str, values: int, before: int = 0) -> str:
        """That an unknown has one of these values, or has lost the others that it had `before`."""

    @abstractmethod
    def denies(self, name: str, values: int) -> str:
        """That an unknown has none of these values."""

    def concludes(self, leaves: State, state: State, rule: Rule | None = None) -> list[str]:
        """The statements that follow `So`."""
        return [self.says(name, values, state[name]) for name, values in leaves.items()]

    def noun(self, name: str) -> str:
        return name

    def advice(self, rule: Rule) -> str:
        """How to go about a rule's step, for one who has been told only the fact that it starts from."""
        return ""

    def labelled(self, figure: Figure) -> Figure:
        """The figure with any names that the steps use for its parts."""
        return figure

    def fault(self) -> Fault | None:
        """A place that the clues fill in wrongly."""
        return None

    def narrowed(self, state: State, leaves: State) -> State | None:
        """The state with each newly settled value struck from the other letters. None is a contradiction."""
        after = self.struck(state, leaves)
        return after if all(after.values()) else None

    def struck(self, state: State, leaves: State) -> State:
        """As `narrowed`, but stopping at the first unknown that is left with nothing."""
        after, fresh, distinct = {**state}, [], self.distinct
        for name, values in leaves.items():
            after[name] = values = values & after[name]
            if not values:
                return after
            if not values & values - 1 and name in distinct:  # as `is_settled`; this is the hottest loop
                fresh.append(name)
        for name in fresh:
            value = after[name]
            for other in distinct:
                if after[other] & value and other != name:
                    after[other] = values = after[other] ^ value
                    if not values:
                        return after
                    if not values & values - 1:
                        fresh.append(other)
        return after


Deductions = Mapping[Hashable, Deduction]


def led_in(
    deductions: Deductions, effort: float, lead: Callable[[Worksheet], Wording], tag: Hashable
) -> Deductions:
    """Deductions from a premise that has first to be worked out, with this much more effort."""

    def wording(inner: Callable[[Worksheet], Wording], sheet: Worksheet) -> Wording:
        first, rest = lead(sheet), inner(sheet)
        return Wording(first.claim, [*first.argument, *rest.argument], rest.dead_end, rest.conclusion)

    return {
        (tag, key): Deduction(each.leaves, each.effort + effort, partial(wording, each.wording))
        for key, each in deductions.items()
    }


def contradiction(name: str, effort: float, wording: Callable[[Worksheet], Wording]) -> Deductions:
    return {"contradiction": Deduction({name: 0}, effort, wording)}
