"""Where a puzzle's clues go wrong."""

from toolkit.core.deduction import Board, Fault
from toolkit.jobs.explain.chains import chain
from toolkit.jobs.explain.plans import Move, Player


def fault(board: Board) -> Fault | None:
    """The first place that fails as it stands, or else the one where the simplest deductions break down."""
    if found := board.fault():
        return found
    if start := board.narrowed(board.start, board.start):
        plan, end = chain(Player(board), start)
        if end is None:
            places = [move.rule for move in plan if isinstance(move, Move) and move.rule.where]
            if places:
                return Fault(f"the clues lead to a contradiction in {places[-1].where}", places[-1].names)
    return None
