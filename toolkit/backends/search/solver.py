"""The backend `search`: a kernel for one plain sum, and trees of arrays for all else."""

from importlib import import_module

from toolkit.backends.search import kernel
from toolkit.backends.search.jit import ACCELERATOR, has_numba
from toolkit.backends.session import Batches, BulkSession
from toolkit.core.answer_tables import WORTH_A_BULK_CHECK, DigitTable
from toolkit.core.errors import Unsupported
from toolkit.core.results import Answer
from toolkit.formulas.exact_cover import ExactCover
from toolkit.formulas.integer.presolve import crowding
from toolkit.formulas.integer.terms import Arithmetic, Linear, Term

# Each is a small fraction of a second, after which Ctrl-C is seen and solutions are handed over.
_PLAIN_STEPS, _COMPILED_STEPS = 20_000, 2_000_000
_MOST_ROOM, _QUICK_ROOM = 4096, 500  # solutions
_SMALL_BASE = 10  # up to this, even the interpreted kernel is mostly done before NumPy could load
_MOST_IN_A_COLUMN = 5  # past this, carries are so wide that a column by itself rules out little

# The tables of which options go together, and of which items they cover, then take 50 MB each.
_MOST_OPTIONS, _MOST_MATRIX_CELLS = 20_000, 25_000_000


class SearchSession(BulkSession):
    def __init__(self, formula: Arithmetic | ExactCover, name: str, seed: int) -> None:
        if isinstance(formula, ExactCover) and not takes_cover(formula):
            raise Unsupported("this cover is too large for search; try xcover or a SAT solver")
        self._formula = formula

    @staticmethod
    def warm_up() -> None:
        ACCELERATOR.lose_patience()
        ACCELERATOR.call(kernel.advance, kernel.new_frame(1, 2), [0], 0, 0)
        for module in ("algorithm_x", "tree"):
            import_module(f"toolkit.backends.search.{module}")

    def batches(self, at_least: int | None = None) -> Batches:
        if isinstance(self._formula, ExactCover):
            from toolkit.backends.search.algorithm_x import CoverTree

            yield from CoverTree(self._formula).solutions()
            return
        formula = self._formula.at_least(at_least)
        total = _plain_sum(formula)
        if total and _suits_the_kernel(formula, total):
            yield from _solve_by_weights(formula, total)
        else:
            from toolkit.backends.search.tree import Tree, cases

            for case in cases(formula):
                yield from Tree(case).solutions()


def takes_cover(formula: ExactCover) -> bool:
    options = len(formula.options)
    return options <= _MOST_OPTIONS and options * formula.primary <= _MOST_MATRIX_CELLS


def is_crowded(total: Term, base: int) -> bool:
    return isinstance(total, Linear) and crowding(total, base) > _MOST_IN_A_COLUMN


def _suits_the_kernel(formula: Arithmetic, total: Linear) -> bool:
    """It prunes only from the left, so in a large base it pays only on long, crowded sums, and compiled."""
    if formula.base <= _SMALL_BASE:
        return True
    is_long = max(map(abs, total.weights.values()), default=0) >= formula.base**2
    return is_long and is_crowded(total, formula.base) and _fits(total, formula.base) and has_numba()


def _fits(total: Linear, base: int) -> bool:
    return kernel.fits_64_bits(sum(map(abs, total.weights.values())) + abs(total.constant), base)


def _plain_sum(formula: Arithmetic) -> Linear | None:
    """The one linear equation over different letters, if there is nothing else but given digits."""
    equations = formula.equations()
    if len(equations) != 1 or len(formula.constraints) != 1 + len(formula.fixed()):
        return None
    (total,) = equations
    if not isinstance(total, Linear) or not 0 < len(formula.distinct) == len(formula.unknowns):
        return None
    return total if total.weights.keys() <= set(formula.distinct) else None


def quick_solutions(formula: Arithmetic) -> list[Answer]:
    """All of a plain sum's, if a short search with nothing to load or compile finds them all. Else none."""
    if formula.base > _SMALL_BASE or not (total := _plain_sum(formula)):
        return []
    frame, found = _started(formula, total), [0] * _QUICK_ROOM * len(formula.unknowns)
    count = kernel.advance(frame, found, _QUICK_ROOM, _PLAIN_STEPS)
    return _answers(formula, found, count) if frame.state[kernel.DEPTH] < 0 else []


def _answers(formula: Arithmetic, found: list[int], count: int) -> list[Answer]:
    names = [letter.name for letter in formula.unknowns]
    rows = (found[at * len(names) : (at + 1) * len(names)] for at in range(count))
    return [dict(zip(names, row, strict=True)) for row in rows]


def _started(formula: Arithmetic, total: Linear) -> kernel.Frame:
    letters, base = formula.unknowns, formula.base
    fixed = formula.fixed()
    frame = kernel.new_frame(len(letters), base)
    for at, letter in enumerate(letters):
        frame.weight[at] = total.weights.get(letter, 0)
        frame.low[at] = max(letter.low, fixed.get(letter, 0))
        frame.high[at] = min(letter.high, fixed.get(letter, base))
    kernel.begin(frame, len(letters), base, -total.constant)
    return frame


def _solve_by_weights(formula: Arithmetic, total: Linear) -> Batches:
    frame, fits = _started(formula, total), _fits(total, formula.base)
    names, width = [letter.name for letter in formula.unknowns], len(formula.unknowns)
    room = 2
    while frame.state[kernel.DEPTH] >= 0:
        found = [0] * room * width
        steps = _COMPILED_STEPS if fits and ACCELERATOR.compiling else _PLAIN_STEPS
        count = ACCELERATOR.call(kernel.advance, frame, found, room, steps, fits_64_bits=fits)
        if count >= WORTH_A_BULK_CHECK:
            import numpy as np

            yield DigitTable(np.array(found[: count * width], np.int64).reshape(count, width), names)
        elif count:
            yield _answers(formula, found, count)
        if count == room:
            room = min(4 * room, _MOST_ROOM)
