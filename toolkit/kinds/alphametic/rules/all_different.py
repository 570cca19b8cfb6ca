"""Deduce from the fact that letters differ, as in Sudoku.

If A and B can only be 1 or 2, no other letter can be (a Hall set). If every digit is used, and only C can
still be 7, then C is 7 (a hidden single).
"""

from collections.abc import Hashable
from functools import partial

from toolkit.core.deduction import (
    Deduction,
    Deductions,
    Differ,
    Fact,
    Rule,
    State,
    Wording,
    Worksheet,
    contradiction,
    members,
)
from toolkit.core.text import listing
from toolkit.kinds.alphametic.rules.notation import choices

_LARGEST_SET = 4  # a reader does not notice more letters that share their digits


class AllDifferent(Rule):
    name = "digits"
    least_effort = 3
    work = 2

    def __init__(self, letters: tuple[str, ...], pool: int) -> None:
        self.names, self._pool = letters, pool

    def deduce(self, state: State) -> Deductions:
        unknown = [name for name in self.names if state[name].bit_count() > 1]
        if len(self.names) > self._pool.bit_count():
            return contradiction(self.names[0], 1, self._too_many)
        found: dict[Hashable, Deduction] = {}
        sets = {state[name] for name in unknown if state[name].bit_count() <= _LARGEST_SET}
        for shared in sorted({a | b for a in sets for b in sets}):
            if (size := shared.bit_count()) > _LARGEST_SET:
                continue
            inside = [name for name in unknown if not state[name] & ~shared]
            if len(inside) > size:
                return contradiction(inside[0], 1 + size, partial(self._too_few, inside[: size + 1], shared))
            if len(inside) == size:
                leaves = {x: state[x] & ~shared for x in unknown if x not in inside and state[x] & shared}
                if leaves:
                    found[shared] = Deduction(
                        leaves, 1 + size, partial(self._used_up, inside, leaves, shared)
                    )
        if len(self.names) == self._pool.bit_count() and unknown:
            once = twice = 0
            for name in self.names:
                twice |= once & state[name]
                once |= state[name]
            effort = 1.0 + len(unknown)
            for digit in members(self._pool & ~once):
                return contradiction(unknown[0], effort, partial(self._one_place, digit, None))
            for name in unknown:
                for digit in members(state[name] & ~twice):
                    found[name, digit] = Deduction(
                        {name: 1 << digit}, effort, partial(self._one_place, digit, name)
                    )
        return found

    def _too_many(self, sheet: Worksheet) -> Wording:
        return Wording(f"There are {len(self.names)} letters, and only {self._pool.bit_count()} digits.")

    def _too_few(self, crowd: list[str], shared: int, sheet: Worksheet) -> Wording:
        claim = f"{listing(crowd)} can only be {choices(shared)}{sheet.citing(crowd)}."
        return Wording(claim, dead_end=f"That is too few digits for {len(crowd)} letters.")

    def _used_up(self, inside: list[str], others: State, shared: int, sheet: Worksheet) -> Wording:
        claim = f"{listing(inside)} can only be {choices(shared)}{sheet.citing(inside)}."
        is_plain = all(left.bit_count() > 1 for left in others.values())
        conclusion = f"no other letter is {choices(shared)}" * is_plain
        return Wording(claim, ["Between them they use those up."], conclusion=conclusion)

    def _one_place(self, digit: int, home: str | None, sheet: Worksheet) -> Wording:
        others = [x for x in self.names if x != home and sheet.state[x].bit_count() > 1]
        steps = sheet.steps_against(dict.fromkeys(others, 1 << digit))
        who = f"Only {home} can still be {digit}" if home else f"But no letter can still be {digit}"
        count = len(self.names)
        claim = f"With {count} letters and {count} digits, every digit is used."
        return Wording(claim, [f"{who}{f' ({steps})' if steps else ''}."])

    def facts(self, state: State) -> tuple[Fact, ...]:
        return (Differ(self.names),)
