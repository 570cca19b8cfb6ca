"""Leave out of a plan all that its goal does not need."""

from collections.abc import Callable

from toolkit.core.deduction import State
from toolkit.jobs.explain.plans import Move, Plan, Played, Player, Supposition

Goal = Callable[[State | None], bool]


def is_refuted(end: State | None) -> bool:
    return end is None


def after(player: Player, move: Move | Supposition, state: State) -> State | None:
    """The state that a move leaves, taking a supposition's own steps on trust."""
    if isinstance(move, Supposition):
        return player.board.narrowed(state, {move.name: ~move.values})
    deduction = player.deduction(move, state)
    return player.board.narrowed(state, deduction.leaves) if deduction else state


def _states(player: Player, plan: Plan, state: State) -> list[State]:
    """The state before each move."""
    states = [state]
    for move in plan[:-1]:
        states.append(after(player, move, states[-1]) or states[-1])
    return states


def shortened(player: Player, plan: Plan, state: State, goal: Goal) -> Played:
    """Drop each move, from the last back, if the rest reach the goal without it and are not much harder."""
    states = _states(player, plan, state)
    tail = player.play(plan[-1:], states[-1])
    for at in reversed(range(len(plan) - 1)):
        assert tail
        whole = player.play((plan[at], *tail.plan), states[at])
        without = player.play(tail.plan, states[at])
        tail = without if without and whole and goal(without.end) and without.cost <= whole.cost else whole
    assert tail
    return tail


def trimmed(player: Player, plan: Plan, state: State, goal: Goal) -> Plan:
    """Shorten the plan at every depth, join like suppositions, and drop conclusions that go unused."""
    plan = _within(player, plan, state, lambda inner, start: shortened(player, inner, start, is_refuted).plan)
    plan = shortened(player, _joined(player, plan, state), state, goal).plan
    plan = _within(player, plan, state, lambda inner, start: trimmed(player, inner, start, is_refuted))
    return shortened(player, plan, state, goal).plan


def _within(player: Player, plan: Plan, state: State, change: Callable[[Plan, State], Plan]) -> Plan:
    changed = []
    for move, before in zip(plan, _states(player, plan, state), strict=False):
        if isinstance(move, Supposition) and (
            start := player.board.narrowed(before, {move.name: move.values})
        ):
            move = move._replace(plan=change(move.plan, start))
        changed.append(move)
    return tuple(changed)


def _joined(player: Player, plan: Plan, state: State) -> Plan:
    """Where one argument refutes two suppositions about an unknown, make them one."""
    joined: list[Move | Supposition] = []
    states: list[State] = []
    for move, before in zip(plan, _states(player, plan, state), strict=False):
        last = joined[-1] if joined else None
        if isinstance(move, Supposition) and isinstance(last, Supposition) and move.name == last.name:
            apart = player.play((last, move), states[-1])
            both = (each._replace(values=last.values | move.values) for each in (last, move))
            together = (player.play((each,), states[-1]) for each in both)
            if apart and (
                better := next(
                    (
                        x
                        for x in together
                        if x and x.end == apart.end and len(x.plan) == 1 and x.cost < apart.cost
                    ),
                    None,
                )
            ):
                joined[-1] = better.plan[0]
                continue
        joined.append(move)
        states.append(before)
    return tuple(joined)


def tightened(player: Player, plan: Plan, state: State, goal: Goal) -> Plan:
    """Let each move conclude only what settles an unknown, or what a later move needs."""
    plan = _within(player, plan, state, lambda inner, start: tightened(player, inner, start, is_refuted))
    states = _states(player, plan, state)
    for at in reversed(range(len(plan))):
        move, best = plan[at], player.play(plan[at:], states[at])
        if not (isinstance(move, Move) and best and (deduction := player.deduction(move, states[at]))):
            continue
        is_last = at == len(plan) - 1
        for name, values in deduction.leaves.items():
            if values.bit_count() > 1 or (goal is is_refuted and values and not is_last):
                quieter = move._replace(unsaid=move.unsaid | {name})
                played = player.play((quieter, *plan[at + 1 :]), states[at])
                if played and goal(played.end) and played.cost <= best.cost and played.plan[0] == quieter:
                    move, plan = quieter, plan[:at] + played.plan
    return plan
