"""Z3, given the same SMT-LIB text that `export` writes, and for long sums some bounds in its own dialect."""

from collections.abc import Iterator
from contextlib import suppress

import z3

from toolkit.backends.session import BlockingSession
from toolkit.core.errors import Undecided
from toolkit.core.results import Answer
from toolkit.formulas.cnf import Cnf
from toolkit.formulas.formats.smtlib import Script, script_for
from toolkit.formulas.integer.presolve import AtLeast, implied_bounds
from toolkit.formulas.integer.terms import Arithmetic

# Once glibc has freed a block this large, it keeps freed memory, and a new context takes 1 ms, not 10.
bytes(31 << 20)


class Z3Session(BlockingSession):
    def __init__(self, formula: Arithmetic | Cnf, name: str, seed: int) -> None:
        self._script = script_for(formula)
        # Only a new context gives the same models each time.
        self._context = context = z3.Context()
        # QF_FD goes straight to Z3's incremental SAT core, and is many times faster here than QF_BV.
        self._solver = z3.SolverFor("QF_FD", ctx=context)
        if seed:
            self._solver.set("random_seed", seed % (1 << 32))
        bounds = implied_bounds(formula) if isinstance(formula, Arithmetic) else ()
        hints = dict.fromkeys(line for bound in bounds for line in _spelled(bound, self._script))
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


def _spelled(bound: AtLeast, script: Script) -> Iterator[str]:
    """In Z3's dialect, with the order of each letter's steps said outright."""
    symbols = {name: symbol for symbol, name in script.names.items()}

    def reaches(name: str, digit: int) -> str:
        return f"(bvuge {symbols[name]} (_ bv{digit} {script.shown[symbols[name]]}))"

    literals = []
    for _, letter, digit, holds in bound.steps:
        literal = reaches(letter.name, digit)
        literals.append(literal if holds else f"(not {literal})")
        if digit < letter.high:
            yield f"(assert (=> {reaches(letter.name, digit + 1)} {literal}))"
    coefficients = " ".join(str(step.coefficient) for step in bound.steps)
    yield f"(assert ((_ pbge {bound.needed} {coefficients}) {' '.join(literals)}))"
