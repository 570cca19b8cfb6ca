"""Leave out of a plan all that its goal does not need."""

from collections.abc import Callable
from functools import partial

from toolkit.core.deduction import State
from toolkit.jobs.explain.plans import Move, Plan, Played, Player, Supposition, length

Goal = Callable[[State | None], bool]

_SHORTCUT_EFFORT = 10  # how much harder a shortcut may be than the move that it replaces


def is_refuted(end: State | None) -> bool:
    return end is None


def _states(player: Player, plan: Plan, state: State) -> list[State]:
    """The state before each move, taking each supposition's own steps on trust."""
    states = [state]
    for move in plan[:-1]:
        leaves: State = {}
        if isinstance(move, Supposition):
            leaves = {move.name: ~move.values}
        elif deduction := player.deduction(move, states[-1]):
            leaves = deduction.leaves
        states.append(player.board.narrowed(states[-1], leaves) or states[-1])
    return states


def _within(player: Player, plan: Plan, state: State, change: Callable[[Plan, State], Plan]) -> Plan:
    """Change the plan of each supposition."""
    changed = []
    for move, before in zip(plan, _states(player, plan, state), strict=False):
        if isinstance(move, Supposition) and (
            start := player.board.narrowed(before, {move.name: move.values})
        ):
            move = move._replace(plan=change(move.plan, start))
        changed.append(move)
    return tuple(changed)


def shortened(player: Player, plan: Plan, state: State, goal: Goal) -> Played:
    """Drop each move, from the last back, if the rest reach the goal without it and are not much harder."""
    states = _states(player, plan, state)
    tail = Played((), None, 0)
    for move, before in zip(reversed(plan), reversed(states), strict=False):
        with_it = player.play((move, *tail.plan), before)
        assert with_it
        without = player.play(tail.plan, before, with_it.cost)
        tail = without if without and goal(without.end) else with_it
    return tail


def trimmed(player: Player, plan: Plan, state: State, goal: Goal) -> Plan:
    """Shorten the plan at every depth, the deepest first, and join like suppositions."""
    plan = _within(player, plan, state, partial(trimmed, player, goal=is_refuted))
    played = player.play(_joined(player, plan, state), state)
    assert played
    return shortened(player, played.plan, state, goal).plan


def _joined(player: Player, plan: Plan, state: State) -> Plan:
    """Where one argument refutes two suppositions about an unknown, make them one."""
    joined: list[Move | Supposition] = []
    start = state  # before the last of them
    for move, before in zip(plan, _states(player, plan, state), strict=False):
        last = joined[-1] if joined else None
        if isinstance(move, Supposition) and isinstance(last, Supposition) and move.name == last.name:
            apart = player.play((last, move), start)
            both = [each._replace(values=last.values | move.values) for each in (last, move)]
            together = (apart and player.play((each,), start, apart.cost) for each in both)
            if better := next((x for x in together if x and x.end and len(x.plan) == 1), None):
                joined[-1] = better.plan[0]
                continue
        joined.append(move)
        start = before
    return tuple(joined)


def with_shortcuts(player: Player, plan: Plan, state: State, goal: Goal, allowance: float) -> Plan:
    """Put in any deduction that makes the rest shorter or simpler, while the allowance of work lasts."""
    stop, size = player.work + allowance, max(1, length(plan))

    def inner(plan: Plan, start: State) -> Plan:
        return with_shortcuts(player, plan, start, is_refuted, allowance * length(plan) / size / 2)

    best = player.play(_within(player, plan, state, inner), state)
    assert best
    at = len(best.plan) - 1
    while at >= 0 and player.work < stop:
        before = _states(player, best.plan[: at + 1], state)[-1]
        head, tail = best.plan[:at], player.play(best.plan[at:], before)
        assert tail
        for move in list(player.moves(before)):
            if move == tail.plan[0] or player.work > stop:
                continue
            # A shortcut must at least take the place of the move that it goes before.
            tried = player.play((move, *tail.plan[1:]), before, tail.cost + _SHORTCUT_EFFORT)
            if tried and goal(tried.end):
                shorter = shortened(player, tried.plan, before, goal)
                if shorter.cost < tail.cost and length(shorter.plan) <= length(tail.plan):
                    tail = shorter
        best = Played(head + tail.plan, None, 0)
        at -= 1
    return shortened(player, best.plan, state, goal).plan


def tightened(player: Player, plan: Plan, state: State, goal: Goal) -> Plan:
    """Let each move conclude only what settles a letter, or what a later move needs."""
    plan = _within(player, plan, state, partial(tightened, player, goal=is_refuted))
    states = _states(player, plan, state)
    for at in reversed(range(len(plan))):
        move = plan[at]
        if not isinstance(move, Move) or not (deduction := player.deduction(move, states[at])):
            continue
        spare = [
            x
            for x, left in deduction.leaves.items()
            if left.bit_count() > 1 or (left and x not in player.board.wanted)
        ]
        if not spare or len(deduction.leaves) == 1 or not (best := player.play(plan[at:], states[at])):
            continue
        for name in spare:
            quieter = move._replace(unsaid=move.unsaid | {name})
            played = player.play((quieter, *plan[at + 1 :]), states[at], best.cost)
            if played and goal(played.end) and played.plan[0] == quieter:
                move, plan = quieter, plan[:at] + played.plan
    return plan
