"""Bounded integer arithmetic: terms that know their least and greatest value.

Every width in every lowering comes from these bounds. Terms are compared by identity and may be
shared, so they form a graph, which `postorder` walks without recursion.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self

Run = tuple[int, int]  # the first and the last of some consecutive numbers


@dataclass(frozen=True, eq=False, repr=False)
class Term:
    low: int
    high: int

    @property
    def operands(self) -> Sequence["Term"]:
        return ()

    @property
    def reach(self) -> int:
        return max(-self.low, self.high)

    @property
    def width(self) -> int:
        """Bits that hold every value: unsigned if none is negative, else in two's complement."""
        if self.low >= 0:
            return max(1, self.high.bit_length())
        return 1 + max((~self.low).bit_length(), max(self.high, 0).bit_length())


@dataclass(frozen=True, eq=False, repr=False)
class Variable(Term):
    """Any whole number within its bounds, which are not negative. Helpers have no name."""

    name: str = ""


@dataclass(frozen=True, eq=False, repr=False)
class Linear(Term):
    weights: Mapping[Term, int]  # never of another Linear
    constant: int

    @property
    def operands(self) -> Sequence[Term]:
        return list(self.weights)


@dataclass(frozen=True, eq=False, repr=False)
class Binary(Term):
    left: Term
    right: Term

    @property
    def operands(self) -> Sequence[Term]:
        return self.left, self.right


class Product(Binary):
    pass


class Power(Binary):
    """Only ever used beside a constraint that the exponent is not negative."""


class Constraint(NamedTuple):
    """How a term compares with zero."""

    term: Term
    sense: Literal["==", "!=", ">="]


@dataclass(frozen=True, eq=False, repr=False)
class Computed(Term):
    """A function of other terms. `compute` takes any values within their bounds, and keeps to its own."""

    arguments: tuple[Term, ...]
    compute: Callable[..., int]
    # The same on NumPy arrays whose values fit 64 bits, which saves a search from calling `compute` for each.
    on_arrays: Callable[..., Any] | None = field(default=None, kw_only=True)

    @property
    def operands(self) -> Sequence[Term]:
        return self.arguments


@dataclass(frozen=True, eq=False, repr=False)
class Helper(Computed):
    """For a solver that cannot call `compute`, a new variable that constraints pin down.

    `definition(variable, *arguments)` gives them, made of variables, sums, products and tables. Wherever the
    formula's own constraints hold, they leave exactly one value to each variable that they bring in.
    """

    definition: Callable[..., Iterable[Constraint]]


@dataclass(frozen=True, eq=False, repr=False)
class Table(Computed):
    """1 if its one argument is in a set, and otherwise 0."""

    listing: Callable[[], Iterable[Run]]  # the set, in rising order; raises Unsupported if it is too large

    def runs(self) -> list[Run]:
        """The values within the argument's bounds that give 1."""
        low, high = self.arguments[0].low, self.arguments[0].high
        return [(max(a, low), min(b, high)) for a, b in self.listing() if max(a, low) <= min(b, high)]


@dataclass(frozen=True)
class Arithmetic:
    unknowns: Sequence[Variable]
    distinct: Sequence[Variable]  # each is less than the base
    constraints: Sequence[Constraint]
    base: int  # the weights are short when written in this base
    score: Term | None = None  # to maximise

    def terms(self) -> list[Term]:
        roots = [*self.unknowns, *(term for term, _ in self.constraints)]
        return list(postorder([*roots, self.score] if self.score else roots))

    def equations(self) -> list[Term]:
        """The terms that must be zero, apart from those that just fix one unknown."""
        return [term for term, sense in self.constraints if sense == "==" and not _lone_variable(term)]

    def fixed(self) -> dict[Term, int]:
        """The unknowns that a constraint gives outright."""
        zeros = [term for term, sense in self.constraints if sense == "==" and isinstance(term, Linear)]
        return {unknown: -term.constant for term in zeros if (unknown := _lone_variable(term))}

    def at_least(self, score: int | None) -> Self:
        if score is None or self.score is None:
            return self
        bound = Constraint(linear([(1, self.score)], -score), ">=")
        return replace(self, constraints=[*self.constraints, bound])

    def best_possible(self) -> int:
        return self.score.high if self.score else 0

    def size(self) -> dict[str, int]:
        return {"variables": len(self.unknowns), "constraints": len(self.constraints) + bool(self.distinct)}


def _lone_variable(term: Term) -> Term | None:
    """x, if the term is x plus a constant."""
    if isinstance(term, Linear) and list(term.weights.values()) == [1]:
        return next((part for part in term.weights if isinstance(part, Variable)), None)
    return None


def linear(weighted: Iterable[tuple[int, Term]], constant: int = 0) -> Linear:
    weights: dict[Term, int] = {}
    for weight, term in weighted:
        if isinstance(term, Linear):
            constant += weight * term.constant
            for inner, factor in term.weights.items():
                weights[inner] = weights.get(inner, 0) + weight * factor
        else:
            weights[term] = weights.get(term, 0) + weight
    weights = {term: weight for term, weight in weights.items() if weight}
    low = sum(weight * (term.low if weight > 0 else term.high) for term, weight in weights.items())
    high = sum(weight * (term.high if weight > 0 else term.low) for term, weight in weights.items())
    return Linear(constant + low, constant + high, weights, constant)


def number(value: int) -> Linear:
    return Linear(value, value, {}, value)


def is_number(term: Term) -> bool:
    return isinstance(term, Linear) and not term.weights


def variable(low: int, high: int) -> Term:
    """A new nameless variable. One that does not start at 0 is stored as its distance from `low`."""
    return linear([(1, Variable(0, high - low))], low) if low else Variable(0, high)


def minus(left: Term, right: Term) -> Linear:
    return linear([(1, left), (-1, right)])


def times(left: Term, right: Term) -> Term:
    for factor, other in ((left, right), (right, left)):
        if is_number(factor):
            return other if factor.low == 1 else linear([(factor.low, other)])
    corners = [a * b for a in (left.low, left.high) for b in (right.low, right.high)]
    low = max(min(corners), 0) if left is right else min(corners)
    return Product(low, max(corners), left, right)


def power(base: Term, exponent: Term) -> Term:
    least, most = max(exponent.low, 0), max(exponent.high, 0)
    if is_number(base) and (is_number(exponent) or base.low == 1):
        return number(base.low**most)
    if is_number(exponent):
        result: Term = number(1)
        for bit in f"{most:b}":
            result = times(result, result)
            result = times(result, base) if bit == "1" else result
        return result
    high = max(base.reach, 1) ** most
    return Power(base.low**least if base.low > 0 else -high if base.low < 0 else 0, high, base, exponent)


def postorder(roots: Sequence[Term]) -> Iterator[Term]:
    """Each term under the roots once, after its operands."""
    seen: set[Term] = set()
    waiting = [(root, False) for root in reversed(roots)]
    while waiting:
        term, ready = waiting.pop()
        if ready:
            yield term
        elif term not in seen:
            seen.add(term)
            waiting.append((term, True))
            waiting += [(operand, False) for operand in reversed(term.operands)]
