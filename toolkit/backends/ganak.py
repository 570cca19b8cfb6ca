"""The model counter Ganak, which counts without finding the models."""

from pyganak import Counter

from toolkit.backends.session import Models, Session
from toolkit.core.integers import any_length
from toolkit.formulas.cnf import TRUE, Cnf


class GanakSession(Session):
    def __init__(self, formula: Cnf, name: str, seed: int) -> None:
        self._formula, self._seed = formula, seed

    def models(self, at_least: int | None = None) -> Models:
        raise NotImplementedError("ganak only counts")

    def count(self) -> int:
        counter = Counter(seed=self._seed % (1 << 31))
        counter.new_vars(self._formula.variables)
        counter.add_clauses(self._formula.clauses)
        counter.set_sampling_set(list(self._formula.facts) or [TRUE])
        with any_length():
            return int(counter.count())
