"""Arguments by size: with some digits for a letter, one side could not reach the other."""

from collections.abc import Hashable
from functools import partial
from typing import NamedTuple

from toolkit.core.deduction import Deduction, State, Wording, members, settled
from toolkit.kinds.alphametic.steps.columns import Column
from toolkit.kinds.alphametic.steps.lines import Line
from toolkit.kinds.alphametic.steps.notation import capital, choices
from toolkit.kinds.alphametic.steps.sides import Side, single

_LONGEST_REPEATED = 24  # characters; a longer side is not written out again


class Reach(NamedTuple):
    """`short` must be at least `far` and the margin, and the argument is that it cannot be."""

    short: Side
    far: Side
    margin: int = 0

    def slack(self, state: State) -> int:
        return self.short.extreme(state, True).total - self.far.extreme(state, False).total - self.margin


def by_size(line: Line, state: State) -> dict[Hashable, Deduction]:
    unknown = line.unknown(state)
    if not unknown or line.relation == "!=":
        return {}
    reaches = [Reach(line.left, line.right, line.margin)]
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
            weight = abs(line.polynomial.get((name,), 0))
            if line.is_linear and weight * (values[-1] - values[0] + 1) <= slack:
                continue  # it could not use up the slack
            for end, (side, order) in enumerate(((reach.short, values), (reach.far, values[::-1]))):
                if name in side.names and (gone := _failing(reach, state, name, order)):
                    wording = partial(_not_with, line, reach, name, gone)
                    found[name, direction, end] = Deduction({name: state[name] & ~gone}, effort, wording)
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


def _is_known(side: Side, state: State) -> bool:
    return all(state[name].bit_count() == 1 for name in side.names)


def _bound(line: Line, side: Side, state: State, greatest: bool) -> str:
    """`S + 1 is at most 9 + 1 = 10`."""
    known, extreme = settled(state, side.names), side.extreme(state, greatest)
    written, limit = side.written(known, line.label), "at most" if greatest else "at least"
    if _is_known(side, state):
        letters = side.written({}, line.noun)
        return (
            side.worked(known, state)
            if not written.isdecimal() or letters == written
            else f"{letters} is {written}"
        )
    if isinstance(line, Column) and not line.is_cancelled and len(side.terms) > 1:
        return f"the column makes {limit} {side.worked(extreme.values, state)}"
    if len(written) > _LONGEST_REPEATED:
        written = "the left side" if side is line.left else "the right side"
    return f"{'the carry' if written == 'carry' else written} is {limit} {side.worked(extreme.values, state)}"


def _needed(line: Column, state: State, greatest: bool) -> str:
    """What the digit under the rule and the carry out ask of a column."""
    extreme = line.right.extreme(state, greatest)
    if _is_known(line.right, state):
        return f"we need {extreme.total}"
    limit = "at most" if greatest else "at least"
    unknown = [x for x in line.right.names if state[x].bit_count() > 1 and (greatest or extreme.values[x])]
    reasons = " and ".join(f"{line.noun(name)} is {limit} {extreme.values[name]}" for name in unknown)
    if reasons and not extreme.values.get(line.carry_out or "") and line.carry_out not in unknown:
        return reasons
    return f"we need {limit} {extreme.total}{f', as {reasons}' if reasons else ''}"


def _clash(line: Line, reach: Reach, state: State, first: Side) -> str:
    """How far each side can go, beginning with the one that was just supposed about."""
    left_is_short = reach.short is line.left
    left = _bound(line, line.left, state, left_is_short)
    if isinstance(line, Column):
        needed = _needed(line, state, not left_is_short)
        return f"{left}, but {needed}" if first is line.left else f"{needed}; but {left}"
    right = _bound(line, line.right, state, not left_is_short)
    if left.isdecimal() or right.isdecimal():
        is_short = left_is_short == right.isdecimal()
        return f"{right if left.isdecimal() else left}, which is too {'small' if is_short else 'big'}"
    return f"{left}, but {right}" if first is line.left else f"{right}, but {left}"


def _never(line: Line, reach: Reach, state: State) -> Wording:
    return Wording(line.claim(state), f"{capital(_clash(line, reach, state, line.left))}.")


def _not_with(line: Line, reach: Reach, name: str, gone: int, state: State) -> Wording:
    if direct := _directly(line, reach, name, gone, state):
        return Wording(line.claim(state), f"{capital(direct)}.")
    own, other = (line.left, line.right) if name in line.left.names else (line.right, line.left)
    if own.terms == (single(name),) and name not in other.names and not isinstance(line, Column):
        bound = _bound(line, other, state, other is reach.short)
        dead_end = f"But {line.label(name)} is {choices(state[name])}."
        return Wording(line.claim(state), "" if bound.isdecimal() else f"{capital(bound)}.", dead_end)
    clash = _clash(line, reach, {**state, name: gone}, own)
    return Wording(line.claim(state), f"If {_range(line, name, gone, state)}, then {clash}.")


def _directly(line: Line, reach: Reach, name: str, gone: int, state: State) -> str | None:
    """Where the bound on a column gives its carry out, or the digit under the rule, with no `if`."""
    left, greatest = members(state[name] & ~gone), reach.short is line.left
    if not (isinstance(line, Column) and left) or name in line.left.names or _is_known(line.left, state):
        return None
    nearest, total = left[-1] if greatest else left[0], line.left.extreme(state, greatest).total
    bound = _bound(line, line.left, state, greatest)
    if name == line.carry_out:
        return bound if total // line.notation.base == nearest else None
    known = settled(state, line.right.names)
    if len(known) < len(line.right.names) - 1:
        return None
    limit = total - line.right.total({**known, name: 0})
    follows = f"{line.label(name)} is at {'most' if greatest else 'least'} {limit}"
    if follows == line.notation.says(name, state[name] & ~gone, state[name]):
        return bound
    bound += f", so {follows}"
    owner = line.notation.owner(limit, state) if name in line.notation.distinct else None
    return f"{bound}, and {owner} is already {limit}" if owner and abs(limit - nearest) == 1 else bound


def _range(line: Line, name: str, gone: int, state: State) -> str:
    values = members(gone)
    if len(values) <= 2 or name in line.notation.carries or gone == state[name]:
        return line.notation.says(name, gone)
    if values[0] == members(state[name])[0]:
        return f"{line.label(name)} is {values[-1]} or less"
    return f"{line.label(name)} is {values[0]} or more"
