"""Tactics that argue from one line, and what the others share with them."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial

from toolkit.core.deduction import Deduction, Fact, State, Tactic, Wording
from toolkit.kinds.alphametic.steps.columns import Column
from toolkit.kinds.alphametic.steps.lines import Line, facts_of
from toolkit.kinds.alphametic.steps.trying import by_trial

Deductions = Mapping[Hashable, Deduction]
Argument = Callable[[Line, State], Deductions]

_SIZE_OF_A_COLUMN = 16  # its unknowns times its terms


class OnLine(Tactic):
    def __init__(self, line: Line, argument: Argument, rule: str, columns: tuple[int] | None = None) -> None:
        self._line, self._argument = line, argument
        self.rule, self.columns = rule, columns
        self.names, self.topic, self.where = line.names, line, line.where
        if not isinstance(line, Column):
            self.work = max(1, len(line.names) * len(line.polynomial) / _SIZE_OF_A_COLUMN)
        self.least_effort = 1 if argument is by_trial else 1.5

    def deduce(self, state: State) -> Deductions:
        return self._argument(self._line, state)

    def facts(self) -> tuple[Fact, ...]:
        return facts_of(self._line)


def led_in(deductions: Deductions, effort: float, claim: Callable[[State], str], tag: Hashable) -> Deductions:
    """Deductions from a line that has first to be worked out, with this much more effort."""

    def wording(inner: Callable[[State], Wording], state: State) -> Wording:
        return inner(state)._replace(claim=claim(state))

    return {
        (tag, key): Deduction(each.leaves, each.effort + effort, partial(wording, each.wording))
        for key, each in deductions.items()
    }
