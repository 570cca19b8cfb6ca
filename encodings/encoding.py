"""What an encoding is. A built-in one ends its file with one of these records, `ENCODING`."""

from collections.abc import Callable, Mapping
from typing import Generic, NamedTuple, TypeVar

from toolkit.core.puzzle import Problem
from toolkit.formulas.cnf import Cnf
from toolkit.formulas.exact_cover import ExactCover, NamedCover
from toolkit.formulas.integer.terms import Arithmetic

ItsProblem = TypeVar("ItsProblem", bound=Problem)


class ArithmeticEncoding(NamedTuple, Generic[ItsProblem]):
    name: str
    encode: Callable[[ItsProblem], Arithmetic]

    @property
    def makes(self) -> type[Arithmetic]:
        return Arithmetic


class CoverEncoding(NamedTuple, Generic[ItsProblem]):
    name: str
    as_cover: Callable[[ItsProblem], NamedCover]
    encode: Callable[[ItsProblem], ExactCover]  # the same with its items numbered, for a solver

    @property
    def makes(self) -> type[ExactCover]:
        return ExactCover


class CnfEncoding(NamedTuple, Generic[ItsProblem]):
    name: str
    encode: Callable[[ItsProblem, str | None], Cnf]  # also takes the method for at-most-one
    before_cnf: CoverEncoding[ItsProblem] | None = None  # if it goes through an exact cover
    # The first version of certificates that may use it. From then on, its clauses must never change.
    pinned_since: int | None = None
    # Whether, for this puzzle, a proof should use it in place of the kind's first pinned encoding.
    suits_a_proof: Callable[[ItsProblem], bool] | None = None
    as_first_pinned: Callable[[ItsProblem], Cnf] | None = None  # the clauses of early certificates, if larger

    @property
    def makes(self) -> type[Cnf]:
        return Cnf


Encoding = ArithmeticEncoding[ItsProblem] | CnfEncoding[ItsProblem] | CoverEncoding[ItsProblem]


class MaxSatFormula(NamedTuple):
    """For a problem that has no exact verdict."""

    encoding: str
    cnf: Cnf
    soft: Mapping[int, int]  # the weight of each literal that should hold
    problem: Problem  # as it was encoded, which may be without some of its text
    notes: tuple[str, ...]
