"""Deduce from the fact that letters differ, as in Sudoku.

If A and B can only be 1 or 2, no other letter can be (a Hall set). If every digit is used, and only C can
still be 7, then C is 7 (a hidden single).
"""

from collections.abc import Hashable, Mapping
from functools import partial

from toolkit.core.deduction import Deduction, Differ, Fact, Rule, State, Wording, members
from toolkit.core.text import listing
from toolkit.kinds.alphametic.rules.notation import choices


class AllDifferent(Rule):
    name = "digits"
    least_effort = 2.5

    def __init__(self, letters: tuple[str, ...], pool: int) -> None:
        self.names, self._pool = letters, pool

    def deduce(self, state: State) -> Mapping[Hashable, Deduction]:
        unknown = [name for name in self.names if state[name].bit_count() > 1]
        found: dict[Hashable, Deduction] = {}
        sets = {state[name] for name in unknown}
        for shared in sorted({a | b for a in sets for b in sets}):
            inside = [name for name in unknown if not state[name] & ~shared]
            effort = 1.5 + shared.bit_count() / 2
            if len(inside) > shared.bit_count():
                crowd = inside[: shared.bit_count() + 1]
                return {"crowd": Deduction({crowd[0]: 0}, effort, partial(self._too_few, crowd, shared))}
            if len(inside) == shared.bit_count():
                leaves = {x: state[x] & ~shared for x in unknown if x not in inside and state[x] & shared}
                if leaves:
                    found[shared] = Deduction(leaves, effort, partial(self._used_up, inside, shared))
        if len(self.names) == self._pool.bit_count():
            for digit in members(self._pool):
                homes = [name for name in self.names if state[name] >> digit & 1]
                if not homes and unknown:
                    return {"crowd": Deduction({unknown[0]: 0}, 3, partial(self._one_place, digit, None))}
                if len(homes) == 1 and homes[0] in unknown:
                    wording = partial(self._one_place, digit, homes[0])
                    found["place", digit] = Deduction({homes[0]: 1 << digit}, 3, wording)
        return found

    def _too_few(self, crowd: list[str], shared: int, state: State) -> Wording:
        argument = f"{listing(crowd, len(crowd))} can only be {choices(shared)}."
        return Wording("", argument, f"That is too few digits for {len(crowd)} letters.")

    def _used_up(self, inside: list[str], shared: int, state: State) -> Wording:
        letters = listing(inside, len(inside))
        return Wording(
            "", f"{letters} can only be {choices(shared)}, so between them they use those digits up."
        )

    def _one_place(self, digit: int, home: str | None, state: State) -> Wording:
        count = len(self.names)
        who = f"Only {home} can still be {digit}" if home else f"But no letter can be {digit}"
        return Wording("", f"With {count} letters and {count} digits, every digit is used. {who}.")

    def facts(self) -> tuple[Fact, ...]:
        return (Differ(self.names),)
