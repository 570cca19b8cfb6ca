"""Weighted MaxSAT, with PySAT's RC2."""

import threading
from collections.abc import Mapping

from pysat.examples.rc2 import RC2Stratified
from pysat.formula import WCNF

from toolkit.backends.pysat import interruptible
from toolkit.core.results import Answer
from toolkit.formulas.cnf import Cnf


def cheapest_model(formula: Cnf, soft: Mapping[int, int], name: str, seconds: float) -> Answer | None:
    """A model whose false soft literals weigh the least, or None if time runs out first."""
    if not soft:
        return {}
    weighted = WCNF()
    weighted.nv, weighted.hard = formula.variables, formula.clauses
    for literal, weight in soft.items():
        weighted.append([literal], weight)
    with RC2Stratified(weighted, solver=name, blo="div") as solver:
        timer = threading.Timer(seconds, solver.interrupt)
        timer.start()
        try:
            with interruptible():
                model = solver.compute(expect_interrupt=True)
        finally:
            timer.cancel()
            timer.join()
    return None if model is None else formula.answer(set(model))
