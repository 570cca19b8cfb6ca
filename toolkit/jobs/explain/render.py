"""Put a proof into words."""

import re
from dataclasses import replace
from itertools import count, takewhile
from typing import NamedTuple

from toolkit.core.deduction import Board, State, Table, Worksheet, is_settled, least, members, set_of, settled
from toolkit.core.steps import Hint, Open, Step, as_text, capital, clauses
from toolkit.core.text import listing
from toolkit.jobs.explain.proof import Inference, Proof, Replayer, Supposition

_SHORT_SUPPOSITION = 3  # steps; after more, the reader is reminded where it began
_MOST_LEFT_UNTRIED = 2  # with more, a list of the values would not show why these are supposed
_LONGEST_LINE = 40  # words
_LONGEST_CONCLUSION = 30  # words; a longer one is set out as a table
_IS_WORKED_OUT = re.compile(r": (there is only |[\d +×]+( carried)? = )\d+\.$")  # as in "Units: 1 + 9 = 10."


class Rendered(NamedTuple):
    steps: tuple[Step, ...]
    end: State  # an unknown has no value, if they end in a contradiction


def render_steps(replayer: Replayer, proof: Proof, state: State) -> Rendered:
    return _rendered(replayer, proof, Worksheet(state), "")


def _rendered(replayer: Replayer, proof: Proof, sheet: Worksheet, prefix: str) -> Rendered:
    board, steps = replayer.board, []
    for number, inference in zip(count(1), proof):
        sheet = replace(sheet, number=f"{prefix}{number}")
        if isinstance(inference, Supposition):
            step, leaves = _supposition(replayer, inference, sheet, _opening(board, proof, number - 1, sheet))
        else:
            step, leaves = _inference(replayer, inference, sheet)
        before, sheet = sheet.state, sheet.after(leaves, board.struck(sheet.state, leaves))
        known = {name: board.symbols[at] for name, at in settled(sheet.state, board.wanted).items()}
        hint = Hint() if prefix else _hint(replayer, inference, before, sheet.state)
        steps.append(replace(step, known=known, hint=hint))
    return Rendered(tuple(steps), sheet.state)


def _hint(replayer: Replayer, part: Inference | Supposition, before: State, after: State) -> Hint:
    board = replayer.board
    news = {name: after[name] for name in settled(after, board.wanted) if after[name] != before[name]}
    finding = clauses(board.concludes(news, before))
    if isinstance(part, Supposition):
        return Hint(f"Try each case for {board.noun(part.name)}.", finding)
    # On a fresh worksheet, the words refer to no other step.
    deduction, rule = replayer.deduction(part, before), part.rule
    claim = " ".join(deduction.wording(Worksheet(before)).claim.split()) if deduction else ""
    if rule.where and (not claim or _IS_WORKED_OUT.search(claim)):
        return Hint(f"Look at {rule.where}.", finding)
    return Hint(" ".join(filter(None, [*rule.preambles, claim, board.advice(rule)])), finding)


def _inference(replayer: Replayer, inference: Inference, sheet: Worksheet) -> tuple[Step, State]:
    board, rule, deduction = replayer.board, inference.rule, replayer.deduction(inference, sheet.state)
    assert deduction
    leaves, (claim, argument, dead_end, conclusion) = (
        deduction.leaves,
        deduction.wording(replace(sheet, unsaid=inference.unsaid)),
    )
    news = [
        f"{each}\n" for each in rule.preambles if sheet.shown.setdefault(each, sheet.number) == sheet.number
    ]
    said = list(filter(None, [*news, claim, *argument]))
    ending: list[str | Table]
    if not all(leaves.values()):  # inside a supposition, its own closing words say what follows
        ending = [dead_end or "That is impossible." * ("." not in sheet.number)]
    else:
        told = _without_taken(board, leaves)
        parts = [conclusion] if conclusion else board.concludes(told, sheet.state, rule)
        is_restated = said == [claim] and claim.endswith(f" {clauses(parts)}.") and ":" not in claim
        ending = [
            *([] if is_restated else _conclusion(parts)),
            _left_over(board, sheet, leaves if conclusion else told),
        ]
    step = Step(
        rule=rule.name,
        text="\n".join(map(_broken, as_text([*said, *ending]).split("\n"))),
        leaves=_open(board, leaves),
        columns=rule.columns,
        facts=rule.facts(sheet.state),
    )
    return step, leaves


def _without_taken(board: Board, leaves: State) -> State:
    """ "So A = 6, and B is 5 or 6" would look wrong."""
    taken = set_of(settled(leaves, leaves.keys() & board.distinct).values())
    return {x: left & ~taken or left if x in board.distinct else left for x, left in leaves.items()}


def _supposition(
    replayer: Replayer, inference: Supposition, sheet: Worksheet, lead: str
) -> tuple[Step, State]:
    """It ends with its last step, and so that step says what has been learnt."""
    board, name, state = replayer.board, inference.name, sheet.state
    assumed, leaves = {name: inference.values}, {name: state[name] & ~inference.values}
    inside = sheet.after(assumed, board.struck(state, assumed))
    inner = _rendered(replayer, inference.proof, inside, f"{sheet.number}.").steps
    opening = [lead, _left_over(board, sheet, assumed)]
    closing = [_closing(board, inference, sheet, leaves[name], len(inner)), _left_over(board, sheet, leaves)]
    if inner:
        inner = (*inner[:-1], replace(inner[-1], text="\n".join([inner[-1].text, as_text(closing)])))
    step = Step(
        rule="suppose",
        text=as_text(opening if inner else opening + closing),
        leaves=_open(board, leaves),
        assume=_open(board, assumed),
        steps=inner,
    )
    return step, leaves


def _opening(board: Board, proof: Proof, at: int, sheet: Worksheet) -> str:
    """The first of a run of suppositions about one unknown says what the choices are."""
    first = proof[at]
    assert isinstance(first, Supposition)
    name, said = first.name, f"Suppose that {board.says(first.name, first.values)}"
    tried = [x.values if isinstance(x, Supposition) and x.name == name else 0 for x in proof]
    if (at and tried[at - 1]) or is_settled(sheet.state[name] & ~first.values):
        return f"{said}."
    if (sheet.state[name] & ~sum(takewhile(bool, tried[at:]))).bit_count() > _MOST_LEFT_UNTRIED:
        return f"{said}; other values come later."
    return f"{capital(board.says(name, sheet.state[name]))}{sheet.citing([name])}. {said}."


def _closing(board: Board, inference: Supposition, sheet: Worksheet, left: int, length: int) -> str:
    name = inference.name
    if length > _SHORT_SUPPOSITION or name not in board.wanted:
        learnt = board.says(name, left) if is_settled(left) else board.denies(name, inference.values)
        return f"So step {sheet.number} was wrong: {learnt}."
    rest = f", which leaves {board.symbols[least(left)]}" * is_settled(left)
    return f"So {board.denies(name, inference.values)}{rest}."


def _open(board: Board, leaves: State) -> Open:
    return {name: tuple(board.symbols[at] for at in members(values)) for name, values in leaves.items()}


def _broken(line: str) -> str:
    """A long line is broken between sentences, and first of all before its conclusion."""
    if len(line.split()) <= _LONGEST_LINE:
        return line
    ends = [found.end() for found in re.finditer(r"\. (?=So )" if ". So " in line else r"\. ", line)]
    if not ends:
        return line
    cut = min(ends, key=lambda at: abs(2 * at - len(line)))
    return f"{_broken(line[: cut - 1])}\n{_broken(line[cut:])}"


def _conclusion(parts: list[str]) -> list[str | Table]:
    if len(" ".join(parts).split()) > _LONGEST_CONCLUSION:
        return ["So:", [(part,) for part in parts]]
    return [f"So {clauses(parts)}."]


def _left_over(board: Board, sheet: Worksheet, leaves: State) -> str:
    """Of the letters that are left with one value or none, as others have taken the rest."""
    before = {**sheet.state, **leaves}
    after = board.struck(sheet.state, leaves)
    effects = {x: values for x, values in after.items() if values.bit_count() <= 1 and before[x] & ~values}
    parts = [f"{board.symbols[at]} for {board.noun(x)}" for x, at in settled(effects, effects).items()]
    nothing = [f"nothing for {board.noun(x)}" for x, values in effects.items() if not values][:1]
    said = (
        f"That leaves {'only ' * bool(parts)}{listing(parts + nothing, len(effects))}{sheet.citing(effects)}"
    )
    return f"{said}, which is impossible." if nothing else f"{said}." * bool(parts)
