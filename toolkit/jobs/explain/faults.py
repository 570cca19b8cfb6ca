"""Where a puzzle's clues go wrong."""

from typing import NamedTuple

from toolkit.core.deduction import Board
from toolkit.jobs.explain.plans import Move, Player
from toolkit.jobs.explain.search import Search


class Fault(NamedTuple):
    text: str
    names: tuple[str, ...]  # the unknowns that stand there


def fault(board: Board) -> Fault | None:
    """The first place that fails as it stands, or else the one where the simplest deductions break down."""
    if found := board.fault():
        return Fault(*found)
    if start := board.narrowed(board.start, board.start):
        plan, end = Search(Player(board), None).deduce(start)
        if end is None:
            places = [move.tactic for move in plan if isinstance(move, Move) and move.tactic.where]
            if places:
                return Fault(f"the clues lead to a contradiction in {places[-1].where}", places[-1].names)
    return None
