"""Put a proof into words."""

from dataclasses import replace
from typing import NamedTuple

from toolkit.core.deduction import Board, Rule, State, is_settled, members, settled
from toolkit.core.steps import Open, Step, clauses
from toolkit.jobs.explain.proof import Proof, Replayer, Supposition

_LONGEST_JOINED = 330  # characters: about four lines


class Rendered(NamedTuple):
    steps: tuple[Step, ...]
    end: State  # an unknown has no value, if they end in a contradiction


def render_steps(replayer: Replayer, proof: Proof, state: State) -> Rendered:
    board = replayer.board
    steps: list[Step] = []
    topic: object = None
    for inference in proof:
        if isinstance(inference, Supposition):
            leaves: State = {inference.name: state[inference.name] & ~inference.values}
            step, topic = _supposing(replayer, inference, state), None
        else:
            deduction = replayer.deduction(inference, state)
            assert deduction
            leaves, rule = deduction.leaves, inference.rule
            claim, argument, dead_end = deduction.wording(state)
            rest = _sentences(
                argument, _conclusion(board, state, leaves) if all(leaves.values()) else dead_end
            )
            # A premise that had to be worked out is the same only if it is worked out in the same words.
            its_topic = rule.topic and (rule.topic, claim if rule.advanced else "")
            if topic and its_topic == topic and len(steps[-1].text + rest) <= _LONGEST_JOINED:
                last = steps.pop()
                step = replace(
                    last, text=f"{last.text} {rest}", leaves={**last.leaves, **_open(board, leaves)}
                )
            else:
                step = _step(rule, _sentences(claim, rest), _open(board, leaves))
            # What follows from a letter outside these facts could not be confirmed against them.
            topic = None if _side_effects(board, state, leaves) else its_topic
        state = board.struck(state, leaves)
        known = {name: board.symbols[at] for name, at in settled(state, board.wanted).items()}
        steps.append(replace(step, known=known))
    return Rendered(tuple(steps), state)


def _step(rule: Rule, text: str, leaves: Open) -> Step:
    return Step(rule=rule.name, text=text, leaves=leaves, columns=rule.columns, facts=rule.facts())


def _sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def _open(board: Board, leaves: State) -> Open:
    return {name: tuple(board.symbols[at] for at in members(values)) for name, values in leaves.items()}


def _supposing(replayer: Replayer, inference: Supposition, state: State) -> Step:
    board, assumed = replayer.board, {inference.name: inference.values}
    leaves = {inference.name: state[inference.name] & ~inference.values}
    inner = render_steps(replayer, inference.proof, board.struck(state, assumed)).steps
    text = _sentences(
        f"Suppose that {board.says(inference.name, inference.values)}{board.home(inference.name)}.",
        _left_over(board, state, assumed),
        "The steps below show that this fails." if inner else "",
        _conclusion(board, state, leaves),
    )
    return Step(
        rule="suppose", text=text, leaves=_open(board, leaves), assume=_open(board, assumed), steps=inner
    )


def _conclusion(board: Board, state: State, leaves: State) -> str:
    names = sorted(leaves, key=lambda name: (name not in board.wanted, not is_settled(leaves[name])))
    parts = [board.says(name, leaves[name], state[name]) for name in names]
    return _sentences(f"So {clauses(parts)}.", _left_over(board, state, leaves))


def _side_effects(board: Board, state: State, leaves: State) -> State:
    """The letters that are left with one value or none, as others have taken the rest."""
    before = {**state, **leaves}
    after = board.struck(state, leaves)
    return {x: values for x, values in after.items() if values.bit_count() <= 1 and before[x] & ~values}


def _left_over(board: Board, state: State, leaves: State) -> str:
    effects = _side_effects(board, state, leaves)
    parts = [f"only {board.symbols[at]} for {board.label(x)}" for x, at in settled(effects, effects).items()]
    if empty := [f"nothing for {board.label(name)}" for name, values in effects.items() if not values]:
        return f"That leaves {clauses(parts + empty)}, which is impossible."
    return f"That leaves {clauses(parts)}." if parts else ""
