"""Choose the order of the unknowns that should leave the fewest partial assignments to try.

An equation prunes from the right, once its units, tens, … are decided, and from the left, once its
heaviest digits are. So each unknown has two shares in each constraint. The chance that a partial
assignment passes is put at the product of the two shares that are still open.
"""

from math import exp, log
from random import Random
from typing import NamedTuple

import numpy as np

from toolkit.core.answers import Array
from toolkit.formulas.arithmetic import Arithmetic, Computed, Linear, Power, Product, Term, Variable

_BEAM = 24  # how many of the best beginnings are kept
_LOOKAHEAD = 20  # what a surviving assignment is taken to cost later, in digits tried
_SAMPLES = 40
_TINY, _HUGE = 1e-100, 1e100  # keep every estimate a finite float


class _Stake(NamedTuple):
    """What an unknown means to a term."""

    fineness: float  # base ** -k, where k is the lowest column that it can change
    swing: int  # about how far it can move the value


class Order(NamedTuple):
    unknowns: list[Variable]
    heavy: list[list[bool]]  # by constraint and place: is this unknown as heavy as the later ones?


def choose_order(formula: Arithmetic, terms: list[Term]) -> Order:
    unknowns = [term for term in terms if isinstance(term, Variable)]
    fine, heavy = _shares(formula, terms, unknowns)
    order = _beam_search(formula, unknowns, fine, heavy)
    heavy = heavy[order]
    later, how_many = (each[::-1].cumsum(axis=0)[::-1] for each in (heavy, heavy > 0))
    return Order([unknowns[at] for at in order], (2 * heavy * how_many > later).T.tolist())


def _shares(formula: Arithmetic, terms: list[Term], unknowns: list[Variable]) -> tuple[Array, Array]:
    """By unknown and constraint, its share from the right and from the left."""
    stakes: dict[Term, dict[Term, _Stake]] = {}
    for term in terms:
        stakes[term] = _stakes_in(term, stakes, formula.base)
    place = {unknown: at for at, unknown in enumerate(unknowns)}
    fine, heavy = np.zeros((2, len(unknowns), len(formula.constraints)))
    for at, (term, _) in enumerate(formula.constraints):
        all_fineness = sum(stake.fineness for stake in stakes[term].values()) or 1
        all_swing = sum(stake.swing for stake in stakes[term].values()) or 1
        for unknown, stake in stakes[term].items():
            fine[place[unknown], at] = stake.fineness / all_fineness  # type: ignore[index]
            heavy[place[unknown], at] = stake.swing / all_swing  # type: ignore[index]
    return fine, heavy


def _stakes_in(term: Term, known: dict[Term, dict[Term, _Stake]], base: int) -> dict[Term, _Stake]:
    spread = term.high - term.low
    if isinstance(term, Linear):
        scaled = [(part, _fineness(weight, base), abs(weight)) for part, weight in term.weights.items()]
    elif isinstance(term, Product):
        pairs = (term.left, term.right), (term.right, term.left)
        scaled = [(factor, 1, (abs(other.low) + abs(other.high) + 1) // 2) for factor, other in pairs]
    elif isinstance(term, Power):
        exponent = dict.fromkeys(known[term.right], _Stake(1, spread))
        return {x: _Stake(stake.fineness, spread) for x, stake in known[term.left].items()} | exponent
    elif isinstance(term, Variable):
        return {term: _Stake(1, spread)}
    else:
        return {unknown: _Stake(1, spread) for part in term.operands for unknown in known[part]}
    stakes: dict[Term, _Stake] = {}
    for part, fineness, slope in scaled:
        for unknown, stake in known[part].items():
            fine, swing = stake.fineness * fineness, stake.swing * slope
            if unknown in stakes:
                fine, swing = max(fine, stakes[unknown].fineness), swing + stakes[unknown].swing
            stakes[unknown] = _Stake(fine, swing)
    return stakes


def _fineness(weight: int, base: int) -> float:
    fineness = 1.0
    while weight % base == 0 and fineness > _TINY:
        weight, fineness = weight // base, fineness / base
    return fineness


def _beam_search(formula: Arithmetic, unknowns: list[Variable], fine: Array, heavy: Array) -> list[int]:
    count, letters = len(unknowns), set(formula.distinct)
    sizes = np.array([unknown.high - unknown.low + 1 for unknown in unknowns], float)
    is_letter = np.array([unknown in letters for unknown in unknowns], np.intp)
    # Each letter that is decided leaves the next one fewer digits.
    crowding = 1 - np.arange(count + 1).clip(max=formula.base - 1)[:, None] * is_letter / formula.base
    choices = np.maximum(sizes * crowding, 1)

    # An equation's chance falls to one in its range, and an inequality's to a half.
    senses = [sense for _, sense in formula.constraints]
    least = np.array([_least_chance(term, sense) for term, sense in formula.constraints])
    fine = fine * [sense == "==" for sense in senses]
    whole = np.array([sense != "==" for sense in senses], float)

    tags = np.sqrt(np.arange(count) + np.pi) * (1 << 40) // 1  # their sums tell sets of unknowns apart
    is_open = np.ones((1, count))
    tried, space, alive = np.zeros(1), np.ones(1), np.ones(1)
    orders: list[list[int]] = [[]]
    for _ in range(count):
        parent, step = is_open.nonzero()
        digits = choices[len(letters) - (is_open @ is_letter).astype(np.intp)[parent], step]
        open_fine = (is_open @ fine + whole)[parent] - fine[step]
        open_heavy = (is_open @ heavy)[parent] - heavy[step]
        space = np.minimum(space[parent] * digits, _HUGE)
        tried = tried[parent] + alive[parent] * sizes[step]
        alive = space * (least + (1 - least) * open_fine * open_heavy).prod(axis=1)
        best = (tried + _LOOKAHEAD * alive).argsort(kind="stable")[: 3 * _BEAM]
        sets = ((is_open @ tags)[parent[best]] - tags[step[best]]).tolist()
        firsts = dict(zip(sets[::-1], best[::-1].tolist(), strict=True))
        kept = np.array([firsts[tag] for tag in dict.fromkeys(sets)][:_BEAM])
        parent, step, tried, space, alive = parent[kept], step[kept], tried[kept], space[kept], alive[kept]
        orders = [[*orders[at], last] for at, last in zip(parent.tolist(), step.tolist(), strict=True)]
        is_open = is_open[parent]
        is_open[np.arange(len(kept)), step] = 0
    return orders[0]


def _least_chance(term: Term, sense: str) -> float:
    if sense == "==":
        if isinstance(term, Linear) and len(term.weights) == 1:
            ((part, weight),) = term.weights.items()
            if isinstance(part, Computed) and len(part.arguments) == 1:
                return _sampled_chance(part, weight, term.constant)
        return max(exp(-log(term.high - term.low + 1)), _TINY)
    return 0.5 if sense == ">=" else 0.9


def _sampled_chance(function: Computed, weight: int, constant: int) -> float:
    """Cubes are far rarer than primes, and primes than even numbers."""
    chance, (argument,) = Random(0), function.arguments
    samples = (chance.randint(argument.low, argument.high) for _ in range(_SAMPLES))
    hits = sum(weight * function.compute(sample) + constant == 0 for sample in samples)
    return max(hits, 0.25) / _SAMPLES
