"""Variable ordering: a beam search for the order that should leave the fewest partial assignments to try.

An equation prunes from the right, once its units, tens, … are decided, and from the left, once its
heaviest digits are. In 100A + 10B + C, C matters most from the right and A from the left. So each unknown
has two shares in each constraint. The chance that a partial assignment passes is estimated as the product
of the two shares that are still open.
"""

from random import Random
from typing import NamedTuple

import numpy as np

from toolkit.core.answer_tables import Array
from toolkit.formulas.integer.terms import (
    Arithmetic,
    Computed,
    Constraint,
    Linear,
    Power,
    Product,
    Term,
    Variable,
)

_BEAM = 8  # how many of the best beginnings are kept
_LOOKAHEAD = 20  # what a surviving assignment is taken to cost later, in digits tried
_SAMPLES = 40  # of a function, to see how often it holds
_TINY, _HUGE = 1e-290, 1e290  # keep every estimate a finite float

# What each unknown means to a term. Its fineness is base ** -k, where k is the lowest column that it
# can change, and its swing is about how far it can move the value.
Stakes = dict[Term, tuple[float, int]]


class Order(NamedTuple):
    unknowns: list[Variable]
    heavy: list[list[bool]]  # by constraint and place: is this unknown about as heavy as the later ones?


def choose_order(formula: Arithmetic, terms: list[Term]) -> Order:
    unknowns = [term for term in terms if isinstance(term, Variable)]
    fine, heavy = _shares(formula, terms, unknowns)
    order = _beam_search(formula, unknowns, fine, heavy)
    heavy = heavy[order]
    later, how_many = (each[::-1].cumsum(axis=0)[::-1] for each in (heavy, heavy > 0))
    return Order([unknowns[at] for at in order], (2 * heavy * how_many > later).T.tolist())


def _shares(formula: Arithmetic, terms: list[Term], unknowns: list[Variable]) -> tuple[Array, Array]:
    """By unknown and constraint, its share from the right and from the left."""
    known: dict[Term, Stakes] = {}
    for term in terms:
        known[term] = _stakes_in(term, known, formula.base)
    fine, heavy = [], []
    for term, sense in formula.constraints:
        stakes = [known[term].get(unknown, (0, 0)) for unknown in unknowns]
        all_fineness, all_swing = (sum(column) or 1 for column in zip(*stakes, strict=True))
        fine.append([fineness / all_fineness if sense == "==" else 0 for fineness, _ in stakes])
        heavy.append([swing / all_swing for _, swing in stakes])
    shape = len(formula.constraints), len(unknowns)
    return np.array(fine).reshape(shape).T, np.array(heavy).reshape(shape).T


def _stakes_in(term: Term, known: dict[Term, Stakes], base: int) -> Stakes:
    spread = term.high - term.low
    if isinstance(term, Variable):
        return {term: (1, spread)}
    if isinstance(term, Linear):
        scaled = [(part, _fineness(weight, base), abs(weight)) for part, weight in term.weights.items()]
    elif isinstance(term, Product):
        pairs = (term.left, term.right), (term.right, term.left)
        scaled = [(factor, 1, (abs(other.low) + abs(other.high) + 1) // 2) for factor, other in pairs]
    elif isinstance(term, Power):
        raised = {unknown: (fineness, spread) for unknown, (fineness, _) in known[term.left].items()}
        return raised | dict.fromkeys(known[term.right], (1, spread))
    else:  # of any other function, nothing is known until all of its unknowns are
        return {unknown: (1, spread) for part in term.operands for unknown in known[part]}
    stakes: Stakes = {}
    for part, its_fineness, slope in scaled:
        for unknown, (fineness, swing) in known[part].items():
            finest, so_far = stakes.get(unknown, (0, 0))
            stakes[unknown] = max(finest, fineness * its_fineness), so_far + swing * slope
    return stakes


def _fineness(weight: int, base: int) -> float:
    fineness = 1.0
    while weight % base == 0 and fineness > _TINY:
        weight, fineness = weight // base, fineness / base
    return fineness


def _beam_search(formula: Arithmetic, unknowns: list[Variable], fine: Array, heavy: Array) -> list[int]:
    """Each array has a line for each beginning, and then perhaps a column for each unknown to take next."""
    count, letters = len(unknowns), set(formula.distinct)
    sizes = np.array([unknown.high - unknown.low + 1 for unknown in unknowns], float)
    is_letter = np.array([unknown in letters for unknown in unknowns], np.intp)
    # By the number of letters decided, each of which leaves the next one fewer digits.
    choices = np.maximum(sizes * (1 - np.arange(count + 1)[:, None] * is_letter / formula.base), 1)
    least = np.array([_least_chance(constraint) for constraint in formula.constraints])
    heavy = heavy * (1 - least)
    has_no_right = np.array([sense != "==" for _, sense in formula.constraints])

    orders: dict[int, list[int]] = {0: []}  # by the set of their unknowns, as bits
    is_open, decided_letters = np.ones((1, count), bool), np.zeros(1, np.intp)
    tried, space, alive = np.zeros(1), np.ones(1), np.ones(1)
    for depth in range(count):
        open_fine = (is_open.dot(fine) + has_no_right)[:, None] - fine
        open_heavy = is_open.dot(heavy)[:, None] - heavy
        tried = tried[:, None] + alive[:, None] * sizes
        space = np.minimum(space[:, None] * choices[decided_letters], _HUGE) * is_open
        alive = space * (least + open_fine * open_heavy).prod(axis=2)
        ranking = np.where(is_open, tried + _LOOKAHEAD * alive, np.inf).argsort(axis=None, kind="stable")
        orders, kept = _extended(orders, ranking[: len(orders) * (count - depth)].tolist(), count)
        parent, step = np.divmod(kept, count)
        tried, space, alive = tried[parent, step], space[parent, step], alive[parent, step]
        is_open, decided_letters = is_open[parent], decided_letters[parent] + is_letter[step]
        is_open[np.arange(len(kept)), step] = False
    (order,) = orders.values()
    return order


def _extended(
    orders: dict[int, list[int]], ranking: list[int], count: int
) -> tuple[dict[int, list[int]], list[int]]:
    """The best longer orders, one for each set of unknowns, and where each was in the ranked array."""
    parents = list(orders.items())
    longer: dict[int, list[int]] = {}
    kept = []
    for cell in ranking[: 3 * _BEAM]:
        (members, order), step = parents[cell // count], cell % count
        if members | 1 << step not in longer:
            longer[members | 1 << step] = [*order, step]
            kept.append(cell)
            if len(kept) == _BEAM:
                break
    return longer, kept


def _least_chance(constraint: Constraint) -> float:
    """That the constraint holds, once all of its unknowns are decided."""
    term, sense = constraint
    if sense != "==":
        return 0.5 if sense == ">=" else 0.9
    if isinstance(term, Linear) and len(term.weights) == 1:
        ((part, weight),) = term.weights.items()
        if isinstance(part, Computed) and len(part.arguments) == 1:
            return _sampled_chance(part, weight, term.constant)
    return max(1 / (term.high - term.low + 1), _TINY)


def _sampled_chance(function: Computed, weight: int, constant: int) -> float:
    """Cubes are far rarer than primes, and primes than even numbers."""
    chance, (argument,) = Random(0), function.arguments
    samples = (chance.randint(argument.low, argument.high) for _ in range(_SAMPLES))
    hits = sum(weight * function.compute(sample) + constant == 0 for sample in samples)
    return max(hits, 0.25) / _SAMPLES
