"""Arguments by size: with some digits for a letter, one side could not reach the other."""

from collections.abc import Hashable
from functools import partial
from typing import NamedTuple

from toolkit.core.deduction import Deduction, State, Wording, members, settled
from toolkit.kinds.alphametic.steps.lines import Line
from toolkit.kinds.alphametic.steps.sides import Side


class Reach(NamedTuple):
    """`small` must be at least `big` and the margin, and the argument is that it cannot be."""

    small: Side
    big: Side
    margin: int = 0

    def slack(self, state: State) -> int:
        return self.small.extreme(state, True).total - self.big.extreme(state, False).total - self.margin


def by_size(line: Line, state: State) -> dict[Hashable, Deduction]:
    unknown = [name for name in line.names if state[name].bit_count() > 1]
    if not unknown or line.relation == "!=":
        return {}
    reaches = [Reach(line.left, line.right, 1 if line.relation == ">" else 0)]
    if line.relation == "=":
        reaches.append(Reach(line.right, line.left))
    effort = 1 + (len(line.left.terms) + len(line.right.terms)) * line.toil / 4
    found: dict[Hashable, Deduction] = {}
    for direction, reach in enumerate(reaches):
        slack = reach.slack(state)
        if slack < 0:
            return {direction: Deduction({unknown[0]: 0}, effort, partial(_never, line, reach))}
        for name in unknown:
            values = members(state[name])
            weight = line.polynomial.get((name,))
            if line.toil == 1 and weight and abs(weight) * (values[-1] - values[0] + 1) <= slack:
                continue  # it could not use up the slack
            for side, order in ((reach.small, values), (reach.big, values[::-1])):
                if name in side.names and (gone := _failing(reach, state, name, order)):
                    wording = partial(_not_with, line, reach, name, gone)
                    found[name, direction, order[0] == values[0]] = Deduction(
                        {name: state[name] & ~gone}, effort, wording
                    )
    return found


def _failing(reach: Reach, state: State, name: str, order: tuple[int, ...]) -> int:
    """The longest run of values, from one end, that fail together."""
    gone, trial = 0, dict(state)
    for value in order:
        trial[name] = gone | 1 << value
        if reach.slack(trial) >= 0:
            break
        gone = trial[name]
    return gone


def _bound(line: Line, side: Side, state: State, greatest: bool) -> str:
    """`S + 1 is at most 9 + 1 = 10`."""
    known, extreme = settled(state, side.names), side.extreme(state, greatest)
    written = side.written(known, line.label)
    if len(known) == len(side.names):
        if (side is line.right and line.carry_out) or written.isdecimal():
            return f"it must {'be' if line.relation == '=' else 'compare with'} {extreme.total}"
        return side.worked(known)
    is_short = side is line.right and line.carry_out in known
    amount = extreme.total if is_short else side.worked(extreme.values)
    return (
        f"{'the carry' if written == 'carry' else written} is at {'most' if greatest else 'least'} {amount}"
    )


def _both(line: Line, reach: Reach, state: State, first: Side) -> str:
    sides = [reach.small, reach.big] if first is reach.small else [reach.big, reach.small]
    sides.sort(key=lambda side: _bound(line, side, state, True).startswith("it must"))
    one, other = (_bound(line, side, state, side is reach.small) for side in sides)
    if other.startswith("it must"):
        if one.startswith("it must"):
            return f"we would need {line.written(settled(state, line.names))}"
        return f"{one}, which is too {'small' if sides[0] is reach.small else 'big'}"
    return f"{one}, but {other}"


def _never(line: Line, reach: Reach, state: State) -> Wording:
    return Wording(
        line.claim(state), f"But {_both(line, reach, state, line.left)}.".replace(", but", ", while")
    )


def _not_with(line: Line, reach: Reach, name: str, gone: int, state: State) -> Wording:
    own, other = (reach.small, reach.big) if name in reach.small.names else (reach.big, reach.small)
    greatest, left = other is reach.small, members(state[name] & ~gone)
    if left and name not in other.names and len(settled(state, other.names)) < len(other.names):
        bound = _bound(line, other, state, greatest)
        if name == line.carry_out:
            carried = other.extreme(state, greatest).total // line.notation.base
            if carried == (left[-1] if greatest else left[0]):
                return Wording(line.claim(state), f"Now {bound}.")
        elif len(settled(state, own.names)) == len(own.names) - 1 and (line.toil == 1 and own is line.right):
            limit = other.extreme(state, greatest).total - own.total({**settled(state, own.names), name: 0})
            if own.polynomial.get((name,)) == 1:
                so = f", so {line.label(name)} is at {'most' if greatest else 'least'} {limit}"
                return Wording(
                    line.claim(state),
                    f"Now {bound}{so}{_passed_over(line, state, name, limit, left[-1] if greatest else left[0])}.",
                )
    trial = {**state, name: gone}
    return Wording(
        line.claim(state), f"If {_range(line, name, gone, state)}, then {_both(line, reach, trial, own)}."
    )


def _passed_over(line: Line, state: State, name: str, limit: int, nearest: int) -> str:
    """Why a bound gives more than it seems to."""
    if abs(limit - nearest) != 1:
        return ""
    owners = [x for x in state if state[x] == 1 << limit and {x, name} <= line.notation.distinct]
    if owners:
        return f", and {line.label(owners[0])} is already {limit}"
    return f", and {line.label(name)} cannot be {limit}"


def _range(line: Line, name: str, gone: int, state: State) -> str:
    values = members(gone)
    if len(values) <= 2 or name in line.notation.carries or gone == state[name]:
        return line.notation.says(name, gone, {name: gone})
    if values[0] == members(state[name])[0]:
        return f"{line.label(name)} is {values[-1]} or less"
    return f"{line.label(name)} is {values[0]} or more"
