"""Search any arithmetic by backtracking: give one unknown after another its digits.

Each step extends thousands of partial assignments at once, as NumPy arrays. `variable_order.py` chooses
the order, and `evaluation.py` gives the congruences and bounds that prune.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import partial
from math import gcd
from typing import NamedTuple, assert_never

import numpy as np

from toolkit.backends.search.evaluation import (
    EXACT,
    UNKNOWN,
    Assignments,
    Bounds,
    TermAnalysis,
    Value,
    evaluate,
)
from toolkit.backends.search.variable_order import choose_order
from toolkit.core.answer_tables import Array, DigitTable
from toolkit.formulas.integer.terms import (
    Arithmetic,
    Computed,
    Constraint,
    Linear,
    Product,
    Term,
    Variable,
    linear,
    postorder,
)

# Digits tried in one step: few at first, to reach a solution soon, and then what the cache holds.
_FIRST_STEP, _LARGEST_STEP = 1 << 12, 1 << 17
_MOST_WAITING_DIGITS = 1 << 25  # in the blocks of all depths together
# With so few unknowns, so few assignments are sooner carried along than bounded.
_FEW_UNKNOWNS, _WORTH_BOUNDING = 10, 200

Check = Callable[[Assignments], Value]  # which assignments can still satisfy a constraint


class _Level(NamedTuple):
    digits: Array
    bits: Array | None  # the digits' bits, for a letter
    sieve: Check | None  # the check that is made before the children are built
    checks: list[Check]


class Tree:
    """A block of assignments has a line of `Assignments.used`, and then a line for each unknown so far."""

    def __init__(self, formula: Arithmetic) -> None:
        self._formula = formula
        terms = formula.terms()
        if not formula.unknowns:
            terms.append(Variable(0, 0))  # constraints are checked when an unknown gets its digit
        self._order = choose_order(formula, terms)
        self._analysis = TermAnalysis(formula, terms, self._order.unknowns)
        self._parts = [self._steps_to(term) for term, _ in formula.constraints]

    def _steps_to(self, root: Term) -> list[Term]:
        """The terms to work out, in order. A sum finds its own unknowns."""
        terms = [term for term in postorder([root]) if term not in self._analysis.place]
        factors = [part for term in terms if term not in self._analysis.sums for part in term.operands]
        return [*(part for part in dict.fromkeys([*factors, root]) if part in self._analysis.place), *terms]

    def solutions(self) -> Iterator[DigitTable]:
        formula, analysis = self._formula, self._analysis
        open_to_letters = {digit for x in formula.distinct for digit in range(x.low, x.high + 1)}
        if len(open_to_letters) < len(formula.distinct):
            return
        if len(open_to_letters) == len(formula.distinct) and _fails_casting_out(formula, open_to_letters):
            return
        barred = analysis.bits[[digit not in open_to_letters for digit in range(formula.base)]].sum()
        names = [unknown.name for unknown in formula.unknowns]
        lines = [1 + analysis.place[unknown] for unknown in formula.unknowns]
        levels: list[_Level] = []
        waiting = [np.array([[barred]], np.int64)]
        largest_step = min(_LARGEST_STEP, 2 * _MOST_WAITING_DIGITS // len(analysis.unknowns) ** 2)
        step = min(_FIRST_STEP, largest_step)
        while waiting:
            block = waiting.pop()
            depth = len(block) - 1
            if depth == len(analysis.unknowns):
                yield DigitTable(block[lines].T, names)
                continue
            if depth == len(levels):
                levels.append(self._level(depth))
            room = max(step // len(levels[depth].digits), 1)
            if block.shape[1] > room:
                waiting.append(block[:, room:])
                block, step = block[:, :room], min(step + step // 4, largest_step)
            children = _children(block, levels[depth])
            if children.shape[1]:
                waiting.append(children)

    def _level(self, depth: int) -> _Level:
        analysis = self._analysis
        worth_bounding = _WORTH_BOUNDING if len(analysis.unknowns) <= _FEW_UNKNOWNS else 0
        cheap: list[tuple[int, Check]] = []
        later: list[Check] = []
        costly: list[Check] = []
        for constraint, parts, heavy in zip(
            self._formula.constraints, self._parts, self._order.heavy, strict=True
        ):
            term, sense = constraint
            modulus = analysis.moduli[term][depth]
            before = analysis.moduli[term][depth - 1] if depth else UNKNOWN
            if modulus != before and (modulus == EXACT or sense == "=="):
                check = partial(_holds, constraint, parts, analysis)
                if any(isinstance(part, Computed) or part in analysis.wide for part in parts):
                    costly.append(check)
                elif sense == "==":
                    cheap.append(((modulus or term.high - term.low) // before, check))
                else:
                    cheap.append((0, check))
            if modulus != EXACT and heavy[depth]:
                later.append(partial(_can_hold, constraint, Bounds(parts, analysis, depth), worth_bounding))
        strongest_first = [check for _, check in sorted(cheap, key=lambda entry: -entry[0])]
        digits = np.arange(analysis.unknowns[depth].low, analysis.unknowns[depth].high + 1)
        bits = analysis.bits[digits] if analysis.is_letter[depth] else None
        return _Level(
            digits, bits, strongest_first[0] if cheap else None, [*strongest_first[1:], *later, *costly]
        )


def _fails_casting_out(formula: Arithmetic, digits: set[int]) -> bool:
    """When the letters take all of these digits, a sum is known modulo the differences of their weights."""
    for total in formula.equations():
        if isinstance(total, Linear) and formula.distinct:
            others = dict(total.weights)
            first, *rest = (others.pop(letter, 0) for letter in formula.distinct)
            modulus = gcd(*(weight - first for weight in rest), *others.values())
            if modulus and (total.constant + first * sum(digits)) % modulus:
                return True
    return False


def _children(parents: Array, level: _Level) -> Array:
    """Each way to give the next unknown a digit that passes the level's checks."""
    count = parents.shape[1]
    if level.bits is None:
        alive = np.ones((len(level.digits), count), bool)
    else:
        alive = (parents[0] & level.bits[:, None]) == 0
    if level.sieve:
        alive &= level.sieve(Assignments(parents[0], parents[1:], level.digits[:, None]))
    cells = alive.ravel().nonzero()[0]
    choice = cells // count
    children = np.empty((len(parents) + 1, len(cells)), np.int64)
    parents.take(cells - choice * count, axis=1, out=children[:-1], mode="clip")
    children[-1] = level.digits[choice]
    if level.bits is not None:
        children[0] |= level.bits[choice]
    for check in level.checks:
        if not children.shape[1]:
            break
        passed = check(Assignments(children[0], children[1:-1], children[-1]))
        if isinstance(passed, bool):
            children = children if passed else children[:, :0]
        elif not passed.all():
            children = children.compress(passed, axis=1)
    return children


def _holds(constraint: Constraint, parts: list[Term], analysis: TermAnalysis, rows: Assignments) -> Value:
    """Outright once the term is decided, and until then modulo what its open unknowns cannot change."""
    value = evaluate(parts, analysis, rows)[constraint.term]
    modulus = analysis.moduli[constraint.term][rows.depth]
    if modulus != EXACT:
        return value // modulus * modulus == value  # NumPy divides far faster than it finds remainders
    match constraint.sense:
        case "==":
            return value == 0
        case "!=":
            return value != 0
        case ">=":
            return value >= 0
        case _:
            assert_never(constraint.sense)


def _can_hold(constraint: Constraint, bounds: Bounds, worth_bounding: int, rows: Assignments) -> Value:
    if len(rows.newest) < worth_bounding:
        return True
    low, high = bounds.of_last(rows)
    match constraint.sense:
        case "==":
            return (low <= 0) & (high >= 0)
        case "!=":
            return (low != 0) | (high != 0)
        case ">=":
            return high >= 0
        case _:
            assert_never(constraint.sense)


def cases(formula: Arithmetic) -> Iterator[Arithmetic]:
    """Split on switches: terms that are 0 or 1, of which exactly one is 1. No solution is in two cases.

    A constraint that is multiplied by switches prunes nothing until they are decided, and misleads the
    choice of order. Within one case it is either a plain constraint or none at all.
    """
    switches = next(filter(None, map(_switches_in, formula.constraints)), None)
    if not switches:
        yield formula
        return
    for on in switches:
        kept = [_when(on, switches, constraint) for constraint in formula.constraints]
        yield replace(formula, constraints=[*filter(None, kept), Constraint(linear([(1, on)], -1), "==")])


def _switches_in(constraint: Constraint) -> Collection[Term]:
    total, sense = constraint
    if sense != "==" or not isinstance(total, Linear) or total.constant != -1:
        return ()
    are_switches = all(
        weight == 1 and (part.low, part.high) == (0, 1) and not isinstance(part, Variable)
        for part, weight in total.weights.items()
    )
    return total.weights.keys() if are_switches else ()


def _when(on: Term, switches: Collection[Term], constraint: Constraint) -> Constraint | None:
    """What is left of the constraint when this switch is on. None if it then always holds."""
    whole = linear([(1, constraint.term)])
    if whole.constant or list(whole.weights.values()) != [1] or constraint.sense == "!=":
        return constraint
    (product,) = whole.weights
    if not isinstance(product, Product):
        return constraint
    guard = linear([(1, product.left)])
    if guard.constant or not all(weight == 1 and part in switches for part, weight in guard.weights.items()):
        return constraint
    return Constraint(product.right, constraint.sense) if on in guard.weights else None
