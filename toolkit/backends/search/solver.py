"""The backend `search`: letter weights for one linear equation, and from the right for the rest."""

from collections.abc import Iterator

from toolkit.backends.search import kernel
from toolkit.backends.search.compiling import ACCELERATOR
from toolkit.backends.search.evaluation import Batch, Check, Column, satisfying
from toolkit.backends.search.modular import solve_from_the_right
from toolkit.backends.session import Models, Session
from toolkit.core.results import Answer
from toolkit.formulas.arithmetic import Arithmetic, Linear, Term, Variable

# Each is a small fraction of a second, after which Ctrl-C is seen and solutions are handed over.
_PLAIN_STEPS, _COMPILED_STEPS = 20_000, 2_000_000
_MOST_ROOM = 1024


class Solver(Session):
    def __init__(self, formula: Arithmetic, name: str, seed: int) -> None:
        self._formula = formula

    def models(self, at_least: int | None = None) -> Models:
        formula = self._formula.at_least(at_least)
        equations = formula.equations()
        total = equations[0] if len(equations) == 1 else None
        if (
            isinstance(total, Linear)
            and all(isinstance(part, Variable) for part in total.weights)
            and len(formula.distinct) == len(formula.unknowns)
        ):
            yield from _solve_by_weights(formula, total)
        else:
            yield from solve_from_the_right(formula)


def _solve_by_weights(formula: Arithmetic, total: Linear) -> Iterator[Answer]:
    letters, base = formula.unknowns, formula.base
    fixed = formula.fixed()
    frame = kernel.new_frame(len(letters), base)
    for at, letter in enumerate(letters):
        frame.weight[at] = total.weights.get(letter, 0)
        frame.low[at] = max(letter.low, fixed.get(letter, 0))
        frame.high[at] = min(letter.high, fixed.get(letter, base))
    kernel.begin(frame, len(letters), base, -total.constant)
    fits = kernel.fits_64_bits(sum(map(abs, frame.weight)) + abs(total.constant), base)
    others = [
        Check(constraint, letters) for constraint in formula.constraints if constraint.term is not total
    ]
    names = [letter.name for letter in letters]
    room = 2
    while frame.state[kernel.DEPTH] >= 0:
        found = [0] * room * len(letters)
        steps = _COMPILED_STEPS if fits and ACCELERATOR.compiling else _PLAIN_STEPS
        count = ACCELERATOR.call(kernel.advance, frame, found, room, steps, fits_64_bits=fits)
        columns: list[Column] = [
            found[at : count * len(letters) : len(letters)] for at in range(len(letters))
        ]
        inherited: dict[Term, Column] = dict(zip(letters[:-1], columns, strict=False))
        for at in satisfying(Batch(inherited, count, letters[-1], range(count), columns[-1]), others).parent:
            yield dict(zip(names, found[at * len(letters) : (at + 1) * len(letters)], strict=True))
        room = min(4 * room, _MOST_ROOM) if count == room else room
