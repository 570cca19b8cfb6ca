"""Clauses over numbered variables, of which some say something about the puzzle."""

from collections.abc import Container, Iterable, Sequence
from itertools import combinations, pairwise
from math import comb
from typing import NamedTuple

from toolkit.core import limits
from toolkit.core.errors import WrongAnswer
from toolkit.core.results import Answer, Fact

Clause = Sequence[int]

TRUE, FALSE = 1, -1
_FEWEST_FOR_A_LADDER = 8  # below this, pairs take fewer clauses

# In place of a method for at-most-one: keep every count whole, for a format that can state it.
KEEP_COUNTS = "keep"


class Count(NamedTuple):
    """From `least` to `most` of the literals hold."""

    literals: Sequence[int]
    least: int
    most: int


class Cnf:
    """A formula whose models, projected onto `facts`, are the solutions one for one.

    Variable 1 is the constant true, so that circuits can fold constants and no clause is empty.
    """

    def __init__(self, at_most_one: str | None = None) -> None:
        self._at_most_one_method = at_most_one
        self.variables = 1
        self.clauses: list[Clause] = [(TRUE,)]
        self.counts: list[Count] = []  # only with KEEP_COUNTS
        self.facts: dict[int, Fact] = {}
        self.nested = False  # whether one solution's facts can be a subset of another's
        self.is_parsimonious = True  # whether each solution has just one model, helper variables included
        self.score_bits: list[int] = []  # the score to maximise, less `score_offset`, lowest bit first
        self.score_offset = 0
        self.stats: dict[str, int] = {}
        self.author: str | None = None  # the user's own encoding, if that wrote the clauses
        self.file: bytes | None = None  # the DIMACS that it was read from, for an outside solver
        self.notes: tuple[str, ...] = ()  # for the user, from the encoding

    def fresh(self, fact: Fact | None = None) -> int:
        self.variables += 1
        if fact:
            self.facts[self.variables] = fact
        return self.variables

    def add(self, literals: Iterable[int]) -> None:
        self.clauses.append(tuple(literals) or (FALSE,))

    def require(self, literals: Iterable[int]) -> None:
        """Add a clause without its false constants and repeats, unless it has a true one."""
        kept = dict.fromkeys(literals)
        kept.pop(FALSE, None)
        if TRUE not in kept:
            self.add(kept)

    def at_most_one(self, literals: Sequence[int], in_pairs: bool = True) -> None:
        """By the method chosen for the formula, if any. Pairs propagate best, but a ladder is linear."""
        if self._at_most_one_method == KEEP_COUNTS:
            self.between(literals, 0, 1)
        elif self._at_most_one_method is not None:
            self._at_most_one_by(self._at_most_one_method, literals)
        elif in_pairs or len(literals) < _FEWEST_FOR_A_LADDER:
            self.clauses.extend(combinations([-literal for literal in literals], 2))
        else:
            self._ladder(literals)

    def _at_most_one_by(self, method: str, literals: Sequence[int]) -> None:
        """PySAT's clauses. The literals do not always determine its helper variables."""
        from pysat.card import CardEnc, EncType

        if len(literals) < 2:
            return
        if method in ("pairwise", "totalizer"):  # the totalizer counts all the way up, not just to two
            limits.check_clauses(len(self.clauses) + comb(len(literals), 2))
        encoded = CardEnc.atmost(literals, 1, top_id=self.variables, encoding=getattr(EncType, method))
        self.is_parsimonious &= encoded.nv <= self.variables
        self.variables = max(self.variables, encoded.nv)
        self.clauses += map(tuple, encoded.clauses)

    def _ladder(self, literals: Sequence[int]) -> None:
        """Rung i says that one of the first i literals holds."""
        rungs = [self.fresh() for _ in literals]
        self.clauses.extend((-literal, rung) for literal, rung in zip(literals, rungs, strict=True))
        self.clauses.extend((-below, above) for below, above in pairwise(rungs))
        self.clauses.extend(zip((-rung for rung in rungs), literals, [FALSE, *rungs], strict=False))
        self.clauses.extend((-rung, -literal) for rung, literal in zip(rungs, literals[1:], strict=False))

    def between(self, literals: Sequence[int], least: int, most: int) -> None:
        """A unary counter: `reached[k]` holds just when k or more of the literals so far do."""
        if self._at_most_one_method == KEEP_COUNTS:
            self.counts.append(Count(literals, least, most))
            return
        reached = [TRUE]
        height = most + 1 if most < len(literals) else least
        for literal in literals:
            before = [*reached, FALSE]
            reached = [TRUE, *(self.fresh() for _ in range(min(len(reached), height)))]
            for k, now in enumerate(reached[1:], 1):
                self.add((-before[k], now))
                self.add((-before[k - 1], -literal, now))
                self.add((-now, before[k], literal))
                self.add((-now, before[k - 1]))
        self.add(reached[least : least + 1])
        if most < len(literals):
            self.add((-reached[most + 1],))

    def at_least(self, score: int | None) -> list[Clause]:
        """Clauses that demand this score or more. They need no new variables."""
        if score is None or score <= self.score_offset:
            return []
        bound = score - self.score_offset
        if bound >> len(self.score_bits):
            return [(FALSE,)]
        clauses: list[Clause] = []
        ahead: list[int] = []
        for place, bit in reversed(list(enumerate(self.score_bits))):
            if bound >> place & 1:
                clauses.append(tuple(dict.fromkeys((*ahead, bit))))
            else:
                ahead.append(bit)
        return clauses

    def blocking(self, answer: Answer) -> Clause:
        """The clause that forbids this answer and no other."""
        held = [-variable for variable, (name, value) in self.facts.items() if answer.get(name) == value]
        if self.nested:
            held += [variable for variable, (name, value) in self.facts.items() if answer.get(name) != value]
        return tuple(held) or (FALSE,)

    def answer(self, true: Container[int]) -> Answer:
        """Read a model, given as its true variables."""
        held = [fact for variable, fact in self.facts.items() if variable in true]
        answer = dict(held)
        if len(answer) < len(held):
            raise WrongAnswer("the model gives one unknown two values")
        return answer

    def best_possible(self) -> int:
        return self.score_offset + (1 << len(self.score_bits)) - 1

    def size(self) -> dict[str, int]:
        return {"variables": self.variables, "clauses": len(self.clauses), **self.stats}
