"""Z3, given the same SMT-LIB text that `export` writes, and for long sums some bounds in its own dialect."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise

import z3

from toolkit.backends.session import BlockingSession
from toolkit.core.errors import Undecided
from toolkit.core.results import Answer
from toolkit.formulas.arithmetic import Arithmetic, Linear, Variable
from toolkit.formulas.cnf import Cnf
from toolkit.formulas.rewriting import balanced_digits
from toolkit.formulas.smtlib import Script, script_for

_CROWDED_COLUMN = 9
_LARGEST_COEFFICIENT = 100_000

# Once glibc has freed a block this large, it keeps freed memory, and a new context takes 1 ms, not 10.
bytes(31 << 20)


class Solver(BlockingSession):
    def __init__(self, formula: Arithmetic | Cnf, name: str, seed: int, conflicts: int = 0) -> None:
        self._script = script_for(formula)
        # Only a new context gives the same models each time.
        self._context = context = z3.Context()
        # QF_FD goes straight to Z3's incremental SAT core, and is many times faster here than QF_BV.
        self._solver = z3.SolverFor("QF_FD", ctx=context)
        if seed:
            self._solver.set("random_seed", seed % (1 << 32))
        if conflicts:
            self._solver.set("max_conflicts", conflicts)
        hints = _weight_bounds(formula, self._script) if isinstance(formula, Arithmetic) else ()
        self._solver.from_string("\n".join([self._script.body, *hints]))
        self._shown = {
            symbol: (z3.BitVec(symbol, width, context) if width else z3.Bool(symbol, context), width)
            for symbol, width in self._script.shown.items()
        }
        self._switches: dict[int, z3.BoolRef] = {}

    def find(self, at_least: int | None) -> Answer | None:
        outcome = self._solver.check(*self._switch(at_least))
        if outcome == z3.unsat:
            return None
        if outcome != z3.sat:
            reason = self._solver.reason_unknown()
            if "keyboard" in reason or "cancel" in reason:
                raise KeyboardInterrupt
            raise Undecided(f"Z3 stopped without an answer: {reason}")
        model = self._solver.model()
        values = {}
        for symbol, (term, width) in self._shown.items():
            value = model.eval(term, model_completion=True)
            values[symbol] = value.as_long() if width else int(z3.is_true(value))
        return self._script.answer(values)

    def _switch(self, at_least: int | None) -> list[z3.BoolRef]:
        if at_least is None:
            return []
        if at_least not in self._switches:
            switch, bound = f"switch{len(self._switches)}", self._script.at_least(at_least)
            self._solver.from_string(f"(declare-const {switch} Bool)(assert (=> {switch} {bound}))")
            self._switches[at_least] = z3.Bool(switch, self._context)
        return [self._switches[at_least]]

    def forbid(self, answer: Answer) -> None:
        self._solver.from_string(f"(assert {self._script.blocking(answer)})")

    def stats(self) -> dict[str, int]:
        with suppress(z3.Z3Exception):
            return {"conflicts": self._solver.statistics().get_key_value("sat conflicts")}
        return {"conflicts": 0}  # Z3 leaves out a count that is zero


def _weight_bounds(formula: Arithmetic, script: Script) -> Iterator[str]:
    """Implied constraints: a crowded sum's total is at least zero, and at most zero.

    Adders hide from Z3 that a heavy letter is already too large. Pseudo-Boolean constraints on the
    literals `letter >= digit` show it. Weights are scaled down and rounded up, which only weakens them.
    """
    symbols = {name: symbol for symbol, name in script.names.items()}
    for total in formula.equations():
        if not isinstance(total, Linear):
            continue
        weights = {part: weight for part, weight in total.weights.items() if isinstance(part, Variable)}
        columns = [balanced_digits(weight, formula.base) for weight in weights.values()]
        crowding = sum(abs(digit) for column in columns for digit in column)
        if len(weights) < len(total.weights) or crowding <= _CROWDED_COLUMN * max(
            map(len, columns), default=0
        ):
            continue
        steps = {
            x: [
                f"(bvuge {symbols[x.name]} (_ bv{d} {script.shown[symbols[x.name]]}))"
                for d in range(x.low + 1, x.high + 1)
            ]
            for x in weights
        }
        yield from (
            f"(assert (=> {above} {below}))" for rungs in steps.values() for below, above in pairwise(rungs)
        )
        scale = max(1, max(map(abs, weights.values())) // _LARGEST_COEFFICIENT)
        for sign in (1, -1):
            needed, terms = -sign * total.constant // scale, []
            for letter, weight in weights.items():
                scaled = -(-sign * weight // scale)
                needed -= scaled * (letter.low if scaled > 0 else letter.high)
                terms += [
                    (abs(scaled), step if scaled > 0 else f"(not {step})") for step in steps[letter] if scaled
                ]
            if 0 < needed <= sum(coefficient for coefficient, _ in terms) < 1 << 31:
                coefficients, literals = (" ".join(map(str, column)) for column in zip(*terms, strict=True))
                yield f"(assert ((_ pbge {needed} {coefficients}) {literals}))"


def quick_count(formula: Arithmetic, most: int, conflicts: int) -> int | None:
    """The number of models, up to `most`, or None if one takes more conflicts than this to settle."""
    try:
        return sum(1 for _ in islice(Solver(formula, "z3", 0, conflicts).models(), most))
    except Undecided:
        return None
