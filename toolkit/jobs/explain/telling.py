"""Put a plan into words."""

from dataclasses import replace

from toolkit.core.deduction import Board, Differ, State, is_settled, members, settled
from toolkit.core.steps import Open, Step
from toolkit.jobs.explain.plans import Plan, Player, Supposition

_MOST_JOINED = 3


def told(player: Player, plan: Plan, state: State) -> tuple[tuple[Step, ...], State]:
    """The steps, and the state that they end in."""
    board = player.board
    steps: list[Step] = []
    topic, joined = None, 0
    for move in plan:
        if isinstance(move, Supposition):
            leaves: State = {move.name: state[move.name] & ~move.values}
            steps.append(_supposing(player, move, state))
            topic = None
        else:
            deduction = player.deduction(move, state)
            assert deduction
            leaves, tactic = deduction.leaves, move.tactic
            claim, argument = deduction.wording(state)
            ending = _conclusion(board, state, leaves)
            said = (tactic.topic, claim if tactic.advanced else "")
            if tactic.topic is not None and said == topic and joined < _MOST_JOINED:
                last, joined = steps.pop(), joined + 1
                text = _sentences(last.text, argument, ending)
                steps.append(replace(last, text=text, leaves={**last.leaves, **_open(board, leaves)}))
            else:
                text, joined = _sentences(claim, argument, ending), 1
                steps.append(
                    Step(
                        rule=tactic.rule,
                        text=text,
                        leaves=_open(board, leaves),
                        columns=tactic.columns,
                        facts=tactic.facts(),
                    )
                )
            # What follows from a letter outside these facts could not be confirmed against them.
            topic = None if _side_effects(board, state, leaves) else said
        state = board.struck(state, leaves)
        known = {name: board.symbols[at] for name, at in settled(state, board.wanted).items()}
        steps[-1] = replace(steps[-1], known=known)
    return tuple(steps), state


def _sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def _open(board: Board, leaves: State) -> Open:
    return {name: tuple(board.symbols[at] for at in members(values)) for name, values in leaves.items()}


def _supposing(player: Player, move: Supposition, state: State) -> Step:
    board, assumed = player.board, {move.name: move.values}
    leaves = {move.name: state[move.name] & ~move.values}
    opening = f"Suppose that {board.says(move.name, move.values, assumed)}."
    inner, _ = told(player, move.plan, board.struck(state, assumed))
    outcome = "That fails, as shown below." if inner else ""
    text = _sentences(opening, _left_over(board, state, assumed), outcome, _conclusion(board, state, leaves))
    facts = (Differ(board.distinct),)
    return Step(
        rule="suppose",
        text=text,
        leaves=_open(board, leaves),
        assume=_open(board, assumed),
        steps=inner,
        facts=facts,
    )


def _conclusion(board: Board, state: State, leaves: State) -> str:
    if not all(leaves.values()):
        return "That is impossible."
    names = sorted(leaves, key=lambda name: (name not in board.wanted, not is_settled(leaves[name])))
    parts = [board.says(name, leaves[name], state) for name in names]
    return _sentences(f"So {_clauses(parts)}.", _left_over(board, state, leaves))


def _clauses(parts: list[str]) -> str:
    if len(parts) == 1:
        return parts[0]
    comma = "; " if len(parts) > 2 and any("," in part for part in parts) else ", "
    last = " and " if len(parts) == 2 and all(" = " in part for part in parts) else f"{comma}and "
    return comma.join(parts[:-1]) + last + parts[-1]


def _side_effects(board: Board, state: State, leaves: State) -> State:
    """The letters that are left with one value or none, as others have taken the rest."""
    before = {**state, **leaves}
    after = board.struck(state, leaves)
    return {
        x: values
        for x, values in after.items()
        if values.bit_count() <= 1 and values != before[x] and not values & ~before[x]
    }


def _left_over(board: Board, state: State, leaves: State) -> str:
    effects = _side_effects(board, state, leaves)
    parts = [f"only {board.symbols[members(v)[0]]} for {board.label(x)}" for x, v in effects.items() if v]
    if empty := [f"nothing for {board.label(name)}" for name, values in effects.items() if not values]:
        return f"That leaves {_clauses(parts + empty)}, which is impossible."
    return f"That leaves {_clauses(parts)}." if parts else ""
